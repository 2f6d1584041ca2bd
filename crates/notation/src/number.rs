//! Whole numbers, in the forms that contest limits are written in.
//!
//! ```text
//! number = digits | [digits "*"] power [("+" | "-") digits]
//! power  = digits ("^" | "**") digits | digits ["." digits] "e" ["+"] digits
//! ```

use std::sync::LazyLock;

use lastmove_search::{Budget, Context, Error, Result, too_large};
use lastmove_theory::{BitTest, IBig, UBig};

use crate::text::{expected, quote};

/// The most decimal digits that a number may have.
pub const MAX_DIGITS: usize = 2_000_000;

enum Fault {
    Malformed,
    Negative,
    Fractional,
    TooLong,
}

/// Reads a [folded](crate::fold) token as a number from 0 up. `what` names it in errors: `a pile`.
pub fn read_natural(token: &str, what: &str, budget: &Budget) -> Result<UBig> {
    if let Ok(small) = token.parse::<u64>() {
        return Ok(small.into());
    }
    let number = number(token.strip_prefix('+').unwrap_or(token));
    let number = number.map_err(|fault| fault.into_error(token, what));
    let joins_games = |(_, rest): (_, &str)| rest.starts_with(char::is_alphabetic);
    if token.split_once('+').is_some_and(joins_games) {
        return number.reword(|message| message + "; a sum needs a space on each side of +");
    }
    let number = number?;
    budget.spend_on(number.bit_len())?;
    Ok(number)
}

/// Reads a [folded](crate::fold) token as a number that may have a minus sign.
pub fn read_integer(token: &str, what: &str, budget: &Budget) -> Result<IBig> {
    let is_number = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit());
    let Some(size) = token.strip_prefix('-').filter(is_number) else {
        return read_natural(token, what, budget).map(IBig::from);
    };
    // The sign belongs to the power alone, so in -10^9+7 it turns the offset round.
    let size = size.replace("e+", "e");
    let is_offset = |at: &usize| !size[..*at].ends_with(['e', '^', '*']);
    let size = match size.find(['+', '-']).filter(is_offset).map(|at| size.split_at(at)) {
        Some((power, offset)) if offset.starts_with('+') => format!("{power}-{}", &offset[1..]),
        Some((power, offset)) => format!("{power}+{}", &offset[1..]),
        None => size,
    };
    let size = read_natural(&size, what, budget);
    size.map(|size| -IBig::from(size)).map_err(|error| match error.kind() {
        lastmove_search::ErrorKind::BadInput => Fault::Malformed.into_error(token, what),
        _ => error,
    })
}

impl Fault {
    fn into_error(self, token: &str, what: &str) -> Error {
        match self {
            Self::Malformed => expected(&format!("{what} (a number such as 12 or 10^18)"), token),
            Self::Negative => expected(&format!("{what} (a number from 0 up)"), token),
            Self::Fractional => expected(&format!("{what} (a whole number)"), token),
            Self::TooLong => too_large(format!(
                "{} is too large: a number has at most {MAX_DIGITS} digits",
                quote(token)
            )),
        }
    }
}

fn number(text: &str) -> Result<UBig, Fault> {
    if let Some(rest) = text.strip_prefix('-') {
        let numeric = rest.starts_with(|c: char| c.is_ascii_digit());
        return Err(if numeric { Fault::Negative } else { Fault::Malformed });
    }
    let text = text.replace("**", "^").replace("e+", "e");
    if !text.contains(['^', 'e']) {
        return match text.split_once(['.', '/']) {
            Some((_, below)) => digits(below).and(Err(Fault::Fractional)),
            None => digits(&text),
        };
    }
    if let Some((_, exponent)) = text.split_once("e-").or(text.split_once("^-")) {
        return digits(exponent).and(Err(Fault::Fractional));
    }
    let (product, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let mut value = match product.split_once('*') {
        Some((factor, rest)) => digits(factor)? * power(rest)?,
        None => power(product)?,
    };
    if let Some(added) = offset.strip_prefix('+') {
        value += digits(added)?;
    } else if let Some(taken) = offset.strip_prefix('-') {
        let taken = digits(taken)?;
        if taken > value {
            return Err(Fault::Negative);
        }
        value -= taken;
    }
    static TOO_LONG: LazyLock<UBig> = LazyLock::new(|| UBig::from(10u8).pow(MAX_DIGITS));
    match value.bit_len() > 3 * MAX_DIGITS && value >= *TOO_LONG {
        true => Err(Fault::TooLong),
        false => Ok(value),
    }
}

fn power(text: &str) -> Result<UBig, Fault> {
    if let Some((base, exponent)) = text.split_once('^') {
        return raise(digits(base)?, &digits(exponent)?);
    }
    let (mantissa, exponent) = text.split_once('e').ok_or(Fault::Malformed)?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let (mantissa, exponent) = (digits(&format!("{whole}{fraction}"))?, digits(exponent)?);
    let places = UBig::from(fraction.bytes().filter(u8::is_ascii_digit).count());
    if exponent < places {
        return Err(Fault::Fractional);
    }
    Ok(mantissa * raise(10u8.into(), &(exponent - places))?)
}

/// Judges the size from logarithms first, so that an absurd power costs nothing.
fn raise(base: UBig, exponent: &UBig) -> Result<UBig, Fault> {
    if base <= UBig::ONE {
        return Ok(if exponent.is_zero() { UBig::ONE } else { base });
    }
    let exponent = usize::try_from(exponent).map_err(|_| Fault::TooLong)?;
    let shift = base.bit_len().saturating_sub(64);
    let log10 = (&base >> shift).to_f64().value().log10() + shift as f64 * 2f64.log10();
    if log10 * exponent as f64 > MAX_DIGITS as f64 + 0.5 {
        return Err(Fault::TooLong);
    }
    Ok(base.pow(exponent))
}

/// Decimal digits, which `_` or `'` may group.
fn digits(text: &str) -> Result<UBig, Fault> {
    let groups = text.split(['_', '\'']);
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !groups.clone().all(is_digits) {
        return Err(Fault::Malformed);
    }
    let digits: String = groups.collect();
    match digits.trim_start_matches('0') {
        "" => Ok(UBig::ZERO),
        long if long.len() > MAX_DIGITS => Err(Fault::TooLong),
        digits => digits.parse().map_err(|_| Fault::Malformed),
    }
}

#[cfg(test)]
mod tests {
    use lastmove_search::ErrorKind;

    use super::*;

    fn read(token: &str) -> Result<UBig> {
        read_natural(token, "a pile", &Budget::default())
    }

    #[test]
    fn reads_every_form() {
        for (token, value) in [
            ("007", 7u128),
            ("+7", 7),
            ("1_000_000", 1_000_000),
            ("1'000", 1000),
            ("1e18", 10u128.pow(18)),
            ("1e+06", 1_000_000),
            ("2.5e9", 2_500_000_000),
            ("1.50e1", 15),
            ("10^30", 10u128.pow(30)),
            ("10**30", 10u128.pow(30)),
            ("2*10^5", 200_000),
            ("2^64-1", u64::MAX.into()),
            ("1e9+7", 1_000_000_007),
            ("18446744073709551616", 1 << 64),
            ("1^999999999999999999999999", 1),
            ("0^0", 1),
        ] {
            assert_eq!(read(token).unwrap(), value.into(), "{token}");
        }
    }

    #[test]
    fn names_what_is_wrong() {
        for (tokens, reason) in [
            ("-4 -1e9 2^3-9", "from 0 up"),
            ("3.5 3.0 .5 1/2 1e-3 2^-1 1.25e1", "a whole number"),
            ("x 0x10 3+4 3-1 2*3 1e e5 2^ ^2 2^3^2 1__0 _1 1e5+ - 1.2.3e9 3. ٣", "such as"),
            ("4+bash:3", "a space on each side"),
        ] {
            for token in tokens.split(' ') {
                let error = read(token).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::BadInput);
                let message = error.to_string();
                assert!(message.contains(reason) && message.contains(token), "{message}");
            }
        }
    }

    #[test]
    fn the_limit_on_digits_is_exact() {
        assert!(read("1e2000000-1").is_ok());
        let long = "1".repeat(MAX_DIGITS + 1);
        for token in ["1e2000000", "9^999999999999", "1e99999999999999999999999", &long] {
            assert_eq!(read(token).unwrap_err().kind(), ErrorKind::TooLarge);
        }
    }
}
