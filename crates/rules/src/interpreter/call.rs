//! Functions, and how arguments reach their parameters.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lastmove_search::Lease;
use lastmove_search::explain::plural;
use smallvec::SmallVec;

use super::assemble::assemble;
use super::code::Code;
use super::run::{Exit, Frame};
use super::value::OBJECT_BYTES;
use super::{Items, OrderedTable, Run, Value, Vm, with_stack};
use crate::library::{self, Builtin, Method};
use crate::program::{Function, Passing};
use crate::raise;

/// A function of the user's, with what it took from where it was defined.
pub struct Closure {
    pub(super) code: Rc<Code>,
    /// One for each parameter, and `Unbound` where there is none.
    pub defaults: Items,
    pub(super) cells: Items,
}

type Behaviour = dyn Fn(&Vm, Args<'_>) -> Run<Value>;

/// A function that the library made, such as a `partial` or a bound method.
pub struct Native {
    behaviour: Option<Box<Behaviour>>,
    /// The function that `@cache` wrapped.
    pub wrapped: Option<Value>,
    pub role: Role,
    _lease: Lease,
}

/// What a [`Native`] can do besides being called.
pub enum Role {
    Function,
    /// The results that `@cache` remembers, and whether its function might now give others.
    Cache(Rc<RefCell<OrderedTable>>, Rc<Cell<bool>>),
    /// What the key function from `cmp_to_key` gives: an object that `compare` puts in order.
    SortKey {
        compare: Value,
        object: Value,
    },
}

impl Drop for Native {
    fn drop(&mut self) {
        with_stack(|| (self.behaviour, self.wrapped, self.role) = (None, None, Role::Function));
    }
}

#[derive(Clone, Copy)]
pub struct Args<'a> {
    pub positional: &'a [Value],
    pub named: &'a [(Rc<str>, Value)],
}

impl<'a> Args<'a> {
    pub fn plain(positional: &'a [Value]) -> Self {
        Self { positional, named: &[] }
    }

    pub fn keyword(&self, name: &str) -> Option<&'a Value> {
        self.named.iter().find(|(it, _)| **it == *name).map(|(_, value)| value)
    }

    /// The argument at this place, or else with this name.
    pub fn either(&self, place: usize, name: &str) -> Option<&'a Value> {
        self.positional.get(place).or_else(|| self.keyword(name))
    }

    /// Like `either`, but an argument of `None` counts as left out.
    pub fn given(&self, place: usize, name: &str) -> Option<&'a Value> {
        self.either(place, name).filter(|value| !matches!(value, Value::None))
    }

    /// The argument of a function that takes just one.
    pub fn only(&self) -> Run<&'a Value> {
        let ([only], []) = (self.positional, self.named) else {
            raise!(TypeError, "this function takes one argument, by position")
        };
        Ok(only)
    }

    pub fn needed(&self, place: usize, name: &str) -> Run<&'a Value> {
        let Some(value) = self.either(place, name) else {
            raise!(TypeError, "missing the argument '{name}'")
        };
        Ok(value)
    }
}

impl std::ops::Deref for Args<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.positional
    }
}

impl Closure {
    pub fn function(&self) -> &Rc<Function> {
        &self.code.function
    }

    /// The value of each variable that it shares with the function that defined it.
    pub fn captured(&self) -> impl Iterator<Item = Value> {
        self.cells.iter().map(|it| {
            if let Value::Cell(cell) = it { cell.borrow().clone() } else { Value::Unbound }
        })
    }
}

impl Vm<'_> {
    /// A function that captures nothing and has no defaults.
    pub fn closure(&self, function: &Rc<Function>) -> Run<Value> {
        let (code, defaults, cells) =
            (assemble(self, function)?, Items::new(self)?, Items::new(self)?);
        Ok(Value::Function(Rc::new(Closure { code, defaults, cells })))
    }

    pub fn native(
        &self,
        wrapped: Option<Value>,
        behaviour: impl Fn(&Vm, Args<'_>) -> Run<Value> + 'static,
    ) -> Run<Value> {
        self.native_as(Role::Function, wrapped, behaviour)
    }

    pub fn native_as(
        &self,
        role: Role,
        wrapped: Option<Value>,
        behaviour: impl Fn(&Vm, Args<'_>) -> Run<Value> + 'static,
    ) -> Run<Value> {
        let (behaviour, _lease) =
            (Some(Box::new(behaviour) as Box<Behaviour>), self.lease(2 * OBJECT_BYTES)?);
        Ok(Value::Native(Rc::new(Native { behaviour, wrapped, role, _lease })))
    }

    /// `function`, with some of its arguments already given.
    pub fn partial(&self, function: Value, first: Args<'_>) -> Run<Value> {
        let (first, keywords) = (Items::copy(self, &first)?, first.named.to_vec());
        self.native(None, move |vm, rest| {
            let positional: SmallVec<[Value; 4]> = first.iter().chain(&*rest).cloned().collect();
            let kept = keywords.iter().filter(|(name, _)| rest.keyword(name).is_none());
            let named: Vec<_> = kept.chain(rest.named).cloned().collect();
            vm.call(&function, Args { positional: &positional, named: &named })
        })
    }

    pub fn call_with(&self, function: &Value, positional: &[Value]) -> Run<Value> {
        self.call(function, Args::plain(positional))
    }

    pub fn call(&self, function: &Value, args: Args<'_>) -> Run<Value> {
        match function {
            Value::Function(closure) => {
                let mut frame = Frame::new(self, closure)?;
                self.pass(closure, args, &mut frame.registers)?;
                if closure.function().is_generator {
                    return self.generator(frame);
                }
                let (Exit::Returned(value) | Exit::Yielded(value)) =
                    self.nested(|| self.run(&mut frame))?;
                Ok(value)
            }
            Value::Builtin(builtin) => self.nested(|| self.call_builtin(builtin, args)),
            Value::Native(native) => match &native.behaviour {
                Some(behaviour) => self.nested(|| behaviour(self, args)),
                None => Ok(Value::None),
            },
            Value::Class(class) => self.instance(class, args),
            _ => raise!(TypeError, "'{}' object is not callable", function.type_name()),
        }
    }

    #[inline]
    pub fn call_builtin(&self, builtin: &Builtin, args: Args<'_>) -> Run<Value> {
        if !args.named.is_empty() || !builtin.arity.contains(&args.len()) {
            let names = args.named.iter().map(|(name, _)| &**name);
            if let Err(problem) = library::check_call(builtin, Some(args.len()), names) {
                raise!(TypeError, "{problem}");
            }
        }
        (builtin.run)(self, args)
    }

    pub fn method_of(&self, receiver: &Value, method: &Method) -> Run<&'static Builtin> {
        if let Value::Tuple(tuple) = receiver
            && tuple.is_named_tuple()
            && self.field(receiver, method.name)?.is_some()
        {
            raise!(
                Unsupported,
                "a call of the field `{}`; put its value in a variable first",
                method.name
            );
        }
        let Some(builtin) = method.of(receiver) else {
            raise!(
                AttributeError for receiver,
                "'{}' object has no attribute '{}'",
                receiver.type_name(),
                method.name
            );
        };
        Ok(builtin)
    }

    /// `receiver.method`, where it is not called on the spot. A field may have a method's name.
    pub fn bind(&self, receiver: &Value, method: &Method) -> Run<Value> {
        if let Some(value) = self.field(receiver, method.name)? {
            return Ok(value);
        }
        let function = Value::Builtin(self.method_of(receiver, method)?);
        self.partial(function, Args::plain(std::slice::from_ref(receiver)))
    }

    fn pass(&self, closure: &Closure, args: Args<'_>, slots: &mut [Value]) -> Run<()> {
        let Function { name, parameters, .. } = &**closure.function();
        let places = closure.code.places;
        let (placed, rest) = args.split_at(args.len().min(places));
        slots[..placed.len()].clone_from_slice(placed);
        if placed.len() == parameters.len() && rest.is_empty() && args.named.is_empty() {
            return Ok(());
        }
        if parameters.get(places).is_some_and(|it| it.passing == Passing::Rest) {
            slots[places] = Items::copy(self, rest)?.into();
        } else if !rest.is_empty() {
            raise!(
                TypeError,
                "{name}() takes {}, but got {}",
                plural(places, "argument"),
                args.len()
            );
        }
        for (key, value) in args.named {
            let by_name = |passing| matches!(passing, Passing::Either | Passing::NameOnly);
            match parameters.iter().position(|it| it.name == **key && by_name(it.passing)) {
                Some(slot) if matches!(slots[slot], Value::Unbound) => slots[slot] = value.clone(),
                Some(_) => raise!(TypeError, "{name}() got multiple values for argument '{key}'"),
                None => raise!(TypeError, "{name}() got an unexpected keyword argument '{key}'"),
            }
        }
        for (index, (slot, parameter)) in slots.iter_mut().zip(parameters).enumerate() {
            match (&slot, closure.defaults.get(index)) {
                (Value::Unbound, None | Some(Value::Unbound)) => {
                    raise!(TypeError, "{name}() is missing the argument '{}'", parameter.name)
                }
                (Value::Unbound, Some(default)) => *slot = default.clone(),
                _ => {}
            }
        }
        Ok(())
    }
}
