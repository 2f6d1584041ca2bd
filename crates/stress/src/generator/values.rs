//! A position's values as a flat list of numbers, whatever its shape.

use lastmove_search::Value;
use lastmove_solver::Domain;
use lastmove_theory::IBig;

/// The integers in `values`, in order.
pub fn numbers(values: &[Value]) -> Vec<IBig> {
    let each = values.iter().flat_map(|value| match value {
        Value::Integer(number) => vec![number.clone()],
        Value::Text(_) => Vec::new(),
        Value::Tuple(items) => numbers(items),
    });
    each.collect()
}

/// `values`, with its integers replaced in order.
pub fn with_numbers(values: &[Value], numbers: impl IntoIterator<Item = IBig>) -> Vec<Value> {
    fn replace(values: &[Value], numbers: &mut impl Iterator<Item = IBig>) -> Vec<Value> {
        let replaced = values.iter().map(|value| match value {
            Value::Integer(old) => Value::Integer(numbers.next().unwrap_or_else(|| old.clone())),
            Value::Text(_) => value.clone(),
            Value::Tuple(items) => Value::Tuple(replace(items, numbers)),
        });
        replaced.collect()
    }
    replace(values, &mut numbers.into_iter())
}

/// Whether every number and length lies between the domain's ends, and every flag is 0 or 1.
pub fn is_in_range(values: &[Value], domain: &Domain) -> bool {
    let (from, to) = domain.ends();
    let fits = |number: &IBig| (from..=to).contains(&number);
    values.iter().enumerate().all(|(index, value)| match value {
        Value::Integer(flag) if domain.is_flag(index) => flag.is_zero() || flag.is_one(),
        Value::Integer(number) => fits(number),
        Value::Text(text) => fits(&text.chars().count().into()),
        Value::Tuple(items) => numbers(items).iter().all(fits),
    })
}
