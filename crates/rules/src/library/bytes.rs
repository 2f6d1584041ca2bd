//! `bytes` and `bytearray`.

use std::cell::RefMut;

use memchr::memmem;

use super::lists::none;
use super::{Builtin, copy, def};
use crate::interpreter::bytes::Bytes;
use crate::interpreter::subscript::{bound, place};
use crate::interpreter::{Args, Run, Value, Vm};
use crate::raise;

/// A literal such as `b"\x01"`, from a string with one letter for each byte.
pub static LITERAL: Builtin = def("a bytes literal", 1..=1, |vm, a| {
    Ok(Bytes::of(vm, &Vec::from_iter(a[0].text()?.chars().map(|letter| letter as u8)))?.into())
});

pub static OF_BYTES: &[Builtin] = &[
    def("bytes.count", 2..=4, |vm, a| {
        let (bytes, wanted) = (a[0].bytes()?, a[1].byte_pattern(vm)?);
        let Some((bytes, _)) = window(vm, &bytes, a)? else { return Ok(Value::Int(0)) };
        if let [byte] = wanted[..] {
            return Ok(memchr::memchr_iter(byte, bytes).count().into());
        }
        memmem::find_iter(bytes, &wanted[..])
            .try_fold(0usize, |count, _| vm.poll().map(|()| count + 1))
            .map(Value::from)
    }),
    def("bytes.find", 2..=4, |vm, a| {
        Ok(locate(vm, a, memmem::find)?.map_or(Value::Int(-1), Value::from))
    }),
    def("bytes.rfind", 2..=4, |vm, a| {
        Ok(locate(vm, a, memmem::rfind)?.map_or(Value::Int(-1), Value::from))
    }),
    def("bytes.index", 2..=4, |vm, a| found(locate(vm, a, memmem::find)?).map(Value::from)),
    def("bytes.rindex", 2..=4, |vm, a| found(locate(vm, a, memmem::rfind)?).map(Value::from)),
    def("bytes.startswith", 2..=4, |vm, a| has_end(vm, a, <[u8]>::starts_with)),
    def("bytes.endswith", 2..=4, |vm, a| has_end(vm, a, <[u8]>::ends_with)),
    def("bytes.replace", 3..=4, |vm, a| {
        let (bytes, old, new) = (a[0].bytes()?, a[1].bytes()?, a[2].bytes()?);
        let most = usize::try_from(a.get(3).map_or(Ok(-1), Value::clamped)?).unwrap_or(usize::MAX);
        let (mut all, mut done) = (Bytes::of(vm, &[])?, 0);
        for start in memmem::find_iter(&bytes, &old[..]).take(most) {
            all.extend(vm, &bytes[done..start])?;
            all.extend(vm, &new)?;
            done = start + old.len();
        }
        all.extend(vm, &bytes[done..]).map(|()| all.like(&a[0]))
    }),
    def("bytes.join", 2..=2, |vm, a| {
        let (parts, mut all) = (vm.collect(&a[1])?, Bytes::of(vm, &[])?);
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                all.extend(vm, &a[0].bytes()?)?;
            }
            all.extend(vm, &part.bytes()?)?;
        }
        Ok(all.like(&a[0]))
    }),
    def("bytes.decode", 1..=2, |vm, a| {
        let bytes = a[0].bytes()?;
        match str::from_utf8(&bytes) {
            Ok(text) if can_encode(text, a.either(1, "encoding"))? => vm.text(text),
            _ => raise!(UnicodeDecodeError, "these bytes are not text in that encoding"),
        }
    })
    .or_named(&["encoding"]),
    def("bytes.hex", 1..=1, |vm, a| {
        let mut text = String::new();
        a[0].bytes()?.iter().try_for_each(|byte| vm.append(&mut text, &format!("{byte:02x}")))?;
        vm.text(text)
    }),
];

pub static OF_ARRAYS: &[Builtin] = &[
    def("bytearray.append", 2..=2, |vm, a| none(array(&a[0])?.extend(vm, &[a[1].byte()?])))
        .changing(),
    def("bytearray.extend", 2..=2, |vm, a| {
        let more = Bytes::collect(vm, &a[1])?;
        none(array(&a[0])?.extend(vm, &more))
    })
    .changing(),
    def("bytearray.insert", 3..=3, |vm, a| {
        let mut bytes = array(&a[0])?;
        let at = bound(Some(&Value::Int(a[1].clamped()?)), bytes.len(), 0)?;
        none(bytes.splice(vm, at..at, &[a[2].byte()?]))
    })
    .changing(),
    def("bytearray.pop", 1..=2, |vm, a| {
        let mut bytes = array(&a[0])?;
        let at = place(a.get(1).unwrap_or(&Value::Int(-1)), bytes.len(), &a[0])?;
        let byte = Value::Int(bytes[at].into());
        bytes.splice(vm, at..at + 1, &[]).map(|()| byte)
    })
    .changing(),
    def("bytearray.remove", 2..=2, |vm, a| {
        let mut bytes = array(&a[0])?;
        let at = found(memchr::memchr(a[1].byte()?, &bytes))?;
        none(
            vm.budget
                .spend_on(at)
                .map_err(Into::into)
                .and_then(|()| bytes.splice(vm, at..at + 1, &[])),
        )
    })
    .changing(),
    def("bytearray.reverse", 1..=1, |vm, a| {
        array(&a[0])?.reverse();
        none(vm.spend_on(a[0].bytes()?.len() / 8))
    })
    .changing(),
    def("bytearray.clear", 1..=1, |vm, a| {
        *array(&a[0])? = Bytes::of(vm, &[])?;
        Ok(Value::None)
    })
    .changing(),
    def("bytearray.copy", 1..=1, |vm, a| copy::copy(vm, &a[0])),
];

/// The arguments of `bytes()` and `bytearray()`: a length, some items, or a string and its encoding.
pub fn new(vm: &Vm, a: Args<'_>) -> Run<Bytes> {
    match (a.first(), a.either(1, "encoding")) {
        (None, None) => Bytes::of(vm, &[]),
        (Some(text), encoding @ Some(_)) => encode(vm, text.text()?, encoding),
        (Some(length), _) if length.is_integer() => {
            Bytes::repeated(vm, &[0], length.count("the length")?)
        }
        (Some(items), _) => Bytes::collect(vm, items),
        (None, _) => raise!(TypeError, "an encoding needs a string"),
    }
}

pub fn encode(vm: &Vm, text: &str, encoding: Option<&Value>) -> Run<Bytes> {
    if !can_encode(text, encoding)? {
        raise!(UnicodeEncodeError, "this text is not ASCII");
    }
    Bytes::of(vm, text.as_bytes())
}

fn can_encode(text: &str, encoding: Option<&Value>) -> Run<bool> {
    match &*encoding.map_or(Ok("utf-8"), Value::text)?.to_ascii_lowercase() {
        "utf-8" | "utf8" => Ok(true),
        "ascii" => Ok(text.is_ascii()),
        _ => raise!(Unsupported, "this encoding; use 'utf-8' or 'ascii'"),
    }
}

fn array(value: &Value) -> Run<RefMut<'_, Bytes>> {
    let Value::ByteArray(bytes) = value else {
        raise!(TypeError, "expected a bytearray, found '{}'", value.type_name());
    };
    Ok(bytes.borrow_mut())
}

/// The part between the optional start and end, and the index at which it begins.
fn window<'b>(vm: &Vm, bytes: &'b [u8], a: Args<'_>) -> Run<Option<(&'b [u8], usize)>> {
    let (start, end) =
        (bound(a.get(2), bytes.len(), 0)?, bound(a.get(3), bytes.len(), bytes.len())?);
    let is_past_end = a.given(2, "").map_or(Ok(0), Value::clamped)? > bytes.len() as i64;
    vm.budget.spend_on(end.saturating_sub(start) / 8)?;
    Ok(bytes.get(start..end).filter(|_| !is_past_end).map(|part| (part, start)))
}

fn locate(vm: &Vm, a: Args<'_>, find: fn(&[u8], &[u8]) -> Option<usize>) -> Run<Option<usize>> {
    let (bytes, wanted) = (a[0].bytes()?, a[1].byte_pattern(vm)?);
    Ok(window(vm, &bytes, a)?.and_then(|(part, start)| Some(start + find(part, &wanted)?)))
}

fn found(place: Option<usize>) -> Run<usize> {
    place.map_or_else(|| raise!(ValueError, "it is not among the bytes"), Ok)
}

fn has_end(vm: &Vm, a: Args<'_>, has: fn(&[u8], &[u8]) -> bool) -> Run<Value> {
    let bytes = a[0].bytes()?;
    let window = window(vm, &bytes, a)?;
    for end in if let Value::Tuple(ends) = &a[1] { &ends[..] } else { &a[1..2] } {
        let end = end.bytes()?;
        vm.budget.spend_on(end.len())?;
        if window.is_some_and(|(part, _)| has(part, &end)) {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}
