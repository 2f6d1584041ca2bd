//! Named tuples: ordinary tuples that also know their class.
//!
//! A position keeps only a tuple's items. So a tuple that comes from a position has a field if every
//! class of its length that has such a field puts it in the same place.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lastmove_search::Lease;

use super::value::OBJECT_BYTES;
use super::{Args, Items, Run, Value, Vm};
use crate::raise;

/// What `namedtuple` makes.
pub struct Class {
    pub layout: Rc<Layout>,
    /// The defaults of the last fields.
    pub defaults: Items,
}

/// What equal calls of `namedtuple` have in common.
pub struct Layout {
    pub name: String,
    pub fields: Vec<String>,
    /// Whether such a tuple has been part of a position.
    pub is_in_position: Cell<bool>,
    _lease: Lease,
}

/// Every layout that a file has made.
pub type Layouts = RefCell<Vec<Rc<Layout>>>;

/// What is known of a tuple's class.
#[derive(Clone)]
pub enum Origin {
    Plain,
    /// It came from a position, and may have been a named tuple before that.
    Position,
    Named(Rc<Class>),
}

impl Layout {
    pub fn place_of(&self, field: &str) -> Option<usize> {
        self.fields.iter().position(|it| it == field)
    }
}

impl Vm<'_> {
    pub fn class(&self, name: &str, fields: Vec<String>, defaults: Items) -> Run<Value> {
        let mut layouts = self.globals.layouts.borrow_mut();
        self.spend_on(layouts.len())?;
        let layout = match layouts.iter().find(|it| it.name == name && it.fields == fields) {
            Some(known) => Rc::clone(known),
            None => {
                let bytes = fields.iter().map(|it| OBJECT_BYTES + it.len()).sum::<usize>();
                let _lease = self.lease(2 * OBJECT_BYTES + name.len() + bytes)?;
                let is_in_position = Cell::new(false);
                layouts.push(Rc::new(Layout { name: name.into(), fields, is_in_position, _lease }));
                Rc::clone(&layouts[layouts.len() - 1])
            }
        };
        Ok(Value::Class(Rc::new(Class { layout, defaults })))
    }

    /// A call of the class.
    pub fn instance(&self, class: &Rc<Class>, args: Args<'_>) -> Run<Value> {
        let Layout { name, fields, .. } = &*class.layout;
        if args.len() > fields.len() {
            raise!(TypeError, "{name} has {} fields, but got {}", fields.len(), args.len());
        }
        if let Some((key, _)) =
            args.named.iter().find(|(key, _)| !fields[args.len()..].iter().any(|it| **it == **key))
        {
            raise!(TypeError, "{name}() got an unexpected or repeated argument '{key}'");
        }
        let mut items = Items::copy(self, &args)?;
        for (place, field) in fields.iter().enumerate().skip(args.len()) {
            let default = (place + class.defaults.len()).checked_sub(fields.len());
            let Some(value) = args.keyword(field).or(default.map(|it| &class.defaults[it])) else {
                raise!(TypeError, "{name}() is missing the argument '{field}'");
            };
            items.push(value.clone())?;
        }
        Ok(items.with_origin(Origin::Named(Rc::clone(class))).into())
    }

    /// What `read` finds in the tuple's layout, if it has one.
    pub fn in_layout<T: PartialEq>(
        &self,
        tuple: &Items,
        read: impl Fn(&Layout) -> Option<T>,
    ) -> Run<Option<T>> {
        match &tuple.origin {
            Origin::Plain => Ok(None),
            Origin::Named(class) => Ok(read(&class.layout)),
            Origin::Position => {
                let layouts = self.globals.layouts.borrow();
                let fitting = layouts.iter().filter(|it| it.fields.len() == tuple.len());
                let mut readings = fitting.filter_map(|it| Some((it, read(it)?)));
                let Some((layout, first)) = readings.next() else { return Ok(None) };
                if readings.any(|(_, other)| other != first) {
                    return class_is_lost(layout);
                }
                Ok(Some(first))
            }
        }
    }

    /// The value of a field, if this is a tuple that has it.
    pub fn field(&self, of: &Value, name: &str) -> Run<Option<Value>> {
        let Value::Tuple(tuple) = of else { return Ok(None) };
        Ok(self.in_layout(tuple, |it| it.place_of(name))?.map(|place| tuple[place].clone()))
    }

    /// The class of a named tuple, and `None` for a tuple that is surely plain.
    pub fn class_of<'t>(&self, tuple: &'t Items) -> Run<Option<&'t Rc<Class>>> {
        match &tuple.origin {
            Origin::Plain => Ok(None),
            Origin::Named(class) => Ok(Some(class)),
            Origin::Position => {
                let layouts = self.globals.layouts.borrow();
                let could_be =
                    |it: &&Rc<Layout>| it.is_in_position.get() && it.fields.len() == tuple.len();
                layouts.iter().find(could_be).map_or(Ok(None), |it| class_is_lost(it))
            }
        }
    }
}

pub fn class_is_lost<T>(layout: &Layout) -> Run<T> {
    raise!(
        Unsupported,
        "a position does not keep the class of a named tuple; name it again, as in `p = {}(*p)`",
        layout.name
    )
}
