//! Attributes that are looked up while the rules run: the fields of named tuples, and a few of data.

use lastmove_notation::nearest;

use super::{Builtin, Method, def, named_tuples};
use crate::interpreter::call::Role;
use crate::interpreter::value::Flavour;
use crate::interpreter::{Run, Value, Vm};
use crate::raise;

/// `value.name`, where the name is no method's.
pub static ATTRIBUTE: Builtin = def("an attribute", 2..=2, |vm, a| get(vm, &a[0], a[1].text()?));

/// The attributes that any file may read.
pub const OF_DATA: [&str; 8] =
    ["_fields", "_field_defaults", "default_factory", "maxlen", "obj", "start", "stop", "step"];

/// A field, some data, or a bound method.
pub fn get(vm: &Vm, of: &Value, name: &str) -> Run<Value> {
    if let Some(value) = vm.field(of, name)? {
        return Ok(value);
    }
    match (of, name) {
        (Value::Tuple(_) | Value::Class(_), "_fields") => named_tuples::fields(vm, of),
        (Value::Tuple(_) | Value::Class(_), "_field_defaults") => named_tuples::defaults(vm, of),
        (Value::Dict(dict), "default_factory") if let Flavour::Default(make) = &dict.flavour => {
            Ok(make.clone())
        }
        (Value::Deque(deque), "maxlen") => {
            Ok(deque.borrow().max_length.map_or(Value::None, Value::from))
        }
        (Value::Native(it), "obj") if let Role::SortKey { object, .. } = &it.role => {
            Ok(object.clone())
        }
        (Value::Range(range), "start") => vm.integer(range.start.clone()),
        (Value::Range(range), "stop") => vm.integer(range.stop.clone()),
        (Value::Range(range), "step") => vm.integer(range.step.clone()),
        _ => Method::named(name).map_or_else(|| missing(of, name), |method| vm.bind(of, &method)),
    }
}

pub fn missing<T>(of: &Value, name: &str) -> Run<T> {
    let advice = match nearest(name, Method::names()) {
        Some(meant) if meant != name && !matches!(of, Value::Tuple(_)) => {
            format!(" (did you mean `{meant}`?)")
        }
        _ => String::new(),
    };
    raise!(AttributeError for of, "'{}' object has no attribute '{name}'{advice}", of.type_name())
}
