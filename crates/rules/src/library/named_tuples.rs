//! `namedtuple` and `NamedTuple`, and the methods of what they make.

use std::rc::Rc;

use super::attributes::missing;
use super::{ANY_NAME, Builtin, def};
use crate::interpreter::named_tuple::{Class, Layout, Origin, class_is_lost};
use crate::interpreter::value::Flavour;
use crate::interpreter::{Args, Items, OrderedTable, Run, Value, Vm};
use crate::raise;

pub static NAMED_TUPLE: Builtin = def("collections.namedtuple", 0..=2, |vm, a| {
    let names = match a.needed(1, "field_names")? {
        Value::Str(text) => {
            vm.allow_bytes(text.string.len().saturating_mul(32))?;
            text.string.replace(',', " ").split_whitespace().map(String::from).collect()
        }
        names => vm.collect(names)?.iter().map(|it| vm.str(it)).collect::<Run<_>>()?,
    };
    new_class(vm, names, a)
})
.or_named(&["typename", "field_names", "rename", "defaults", "module"]);

/// Its fields come as pairs of a name and a type.
pub static TYPED: Builtin = def("typing.NamedTuple", 2..=2, |vm, a| {
    let mut names = Vec::new();
    vm.each(&a[1], |pair| vm.str(&vm.unpack(&pair, 2, None)?[0]).map(|name| names.push(name)))?;
    new_class(vm, names, a)
});

pub static METHODS: &[Builtin] = &[
    def("namedtuple._replace", 1..=1, replace).or_named(ANY_NAME),
    def("namedtuple._asdict", 1..=1, |vm, a| {
        pair_up(vm, &vm.collect(&fields(vm, &a[0])?)?, &vm.collect(&a[0])?)
    }),
];

/// The methods that can also be called on the class.
pub static OF_CLASSES: &[Builtin] = &[def("namedtuple._make", 2..=2, |vm, a| {
    let (origin, width) = match &a[0] {
        Value::Class(class) => (Origin::Named(Rc::clone(class)), class.layout.fields.len()),
        Value::Tuple(tuple) if vm.in_layout(tuple, |_| Some(()))?.is_some() => {
            (tuple.origin.clone(), tuple.len())
        }
        other => return missing(other, "_make"),
    };
    let items = vm.collect(&a[1])?;
    if items.len() != width {
        raise!(TypeError, "expected {width} values, got {}", items.len());
    }
    Ok(items.with_origin(origin).into())
})];

fn new_class(vm: &Vm, mut fields: Vec<String>, a: Args<'_>) -> Run<Value> {
    let name = a.needed(0, "typename")?.text()?;
    if !is_name(name) {
        raise!(ValueError, "'{name}' cannot be the name of a class");
    }
    for place in 0..fields.len() {
        vm.spend_on(place)?;
        let field = &fields[place];
        if !is_name(field) || field.starts_with('_') || fields[..place].contains(field) {
            if !a.keyword("rename").is_some_and(Value::is_true) {
                raise!(
                    ValueError,
                    "'{field}' cannot name a field: it is repeated, a keyword, or does not begin with a letter"
                );
            }
            fields[place] = format!("_{place}");
        }
    }
    let defaults = a.given(2, "defaults").map_or_else(|| Items::new(vm), |it| vm.collect(it))?;
    if defaults.len() > fields.len() {
        raise!(TypeError, "there are more defaults than fields");
    }
    vm.class(name, fields, defaults)
}

fn is_name(text: &str) -> bool {
    const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
        elif else except finally for from global if import in is lambda nonlocal not or pass raise \
        return try while with yield";
    text.starts_with(|it: char| it.is_alphabetic() || it == '_')
        && text.chars().all(|it| it.is_alphanumeric() || it == '_')
        && !KEYWORDS.split(' ').any(|it| it == text)
}

pub fn replace(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let Value::Tuple(tuple) = &a[0] else { return missing(&a[0], "_replace") };
    let places = |layout: &Layout| {
        a.named.iter().map(|(name, _)| layout.place_of(name)).collect::<Option<Vec<_>>>()
    };
    let Some(places) = vm.in_layout(tuple, places)? else {
        fields(vm, &a[0]).or_else(|_| missing(&a[0], "_replace"))?;
        raise!(ValueError, "_replace() got a name that is no field");
    };
    let mut items = Items::copy(vm, tuple)?;
    places.into_iter().zip(a.named).for_each(|(place, (_, value))| items[place] = value.clone());
    Ok(items.with_origin(tuple.origin.clone()).into())
}

pub fn fields(vm: &Vm, of: &Value) -> Run<Value> {
    let fields = match of {
        Value::Class(class) => Some(class.layout.fields.clone()),
        Value::Tuple(tuple) => vm.in_layout(tuple, |it| Some(it.fields.clone()))?,
        _ => None,
    };
    let Some(fields) = fields else { return missing(of, "_fields") };
    vm.tuple(fields.into_iter().map(|it| vm.text(it)).collect::<Run<Vec<_>>>()?)
}

pub fn defaults(vm: &Vm, of: &Value) -> Run<Value> {
    let class = match of {
        Value::Class(class) => Some(class),
        Value::Tuple(tuple) => vm.class_of(tuple)?,
        _ => None,
    };
    let Some(class) = class else { return missing(of, "_field_defaults") };
    let names = vm.collect(&fields(vm, of)?)?;
    pair_up(vm, &names[names.len() - class.defaults.len()..], &class.defaults)
}

fn pair_up(vm: &Vm, keys: &[Value], values: &[Value]) -> Run<Value> {
    let mut table = OrderedTable::new(vm)?;
    keys.iter()
        .zip(values)
        .try_for_each(|(key, value)| table.insert(vm, key.clone(), value.clone()))?;
    Ok(Value::dict(table, Flavour::Plain))
}

pub fn is_instance(value: &Value, class: &Rc<Class>) -> Run<bool> {
    let Value::Tuple(tuple) = value else { return Ok(false) };
    match &tuple.origin {
        Origin::Named(own) => Ok(Rc::ptr_eq(own, class)),
        Origin::Position if tuple.len() == class.layout.fields.len() => {
            class_is_lost(&class.layout)
        }
        _ => Ok(false),
    }
}
