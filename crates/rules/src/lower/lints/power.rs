//! `10^9`, which is a power on the command line and in a problem's statement, but is 3 in Python.

use ruff_python_ast::{self as ast, Expr, Operator};

use super::super::Lowered;
use crate::source::Span;

/// Refuses a `^` that stands where people write a power, and where a xor would be odd.
pub fn check(xor: &ast::ExprBinOp, text: &str) -> Lowered<()> {
    if xor.op != Operator::BitXor {
        return Ok(());
    }
    // `^` binds loosely, so in `2*10^5+7` the numbers beside it are inside its operands.
    let (mut base, mut exponent, mut before) = (&*xor.left, &*xor.right, None);
    while let Some((operator, operand)) = last_operand(base) {
        (base, before) = (operand, operator.or(before));
    }
    while let Expr::BinOp(ast::ExprBinOp { left: operand, .. })
    | Expr::UnaryOp(ast::ExprUnaryOp { operand, .. }) = exponent
    {
        exponent = operand;
    }
    let span = Span { start: Span::of(base).start, end: Span::of(exponent).end };
    let between = &text[Span::of(base).end as usize..Span::of(exponent).start as usize];
    let decimal =
        |number: &Expr| text[Span::of(number).range()].replace('_', "").parse::<u64>().ok();
    let Some(radix) = decimal(base).filter(|radix| {
        *radix >= 2 && matches!(between.replace(' ', "").as_str(), "^" | "^-" | "^(")
    }) else {
        return Ok(());
    };
    let is_tight = !between.contains(char::is_whitespace);
    let is_power = match (before, decimal(exponent)) {
        (_, Some(0 | 1)) => false,
        // `a % 4 ^ 2` and `1 ^ 2 ^ 3` are everyday xors.
        (
            Some(
                Operator::Mod
                | Operator::FloorDiv
                | Operator::BitXor
                | Operator::BitAnd
                | Operator::LShift
                | Operator::RShift,
            ),
            power,
        ) => power.is_some_and(|power| {
            is_tight && (radix == 10 || power >= 10) || radix == 10 && power >= 5
        }),
        (_, Some(power)) => is_tight || radix == 10 || radix == 2 && power >= 8,
        (_, None) => radix == 10 || radix == 2 && is_tight,
    };
    if !is_power {
        return Ok(());
    }
    let (radix_text, power) = (
        &text[Span::of(base).range()],
        exponent.as_number_literal_expr().map_or("k", |it| &text[Span::of(it).range()]),
    );
    Err(span.refuse(
        "in Python `^` is xor, and not a power",
        format!(
            "write `{radix_text}**{power}` for the power; for a xor, write `{radix:#x} ^ {power}`"
        ),
    ))
}

fn last_operand(expression: &Expr) -> Option<(Option<Operator>, &Expr)> {
    match expression {
        Expr::BinOp(it) => Some((Some(it.op), &it.right)),
        Expr::UnaryOp(it) => Some((None, &it.operand)),
        _ => None,
    }
}
