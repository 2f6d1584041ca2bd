//! Expressions, as values and as tests.

use std::rc::Rc;

use super::{Assembler, Jumps, assemble};
use crate::interpreter::code::{Call, Called, Operand, Register, Step, Subscript};
use crate::interpreter::{Run, Value};
use crate::program::{
    Arguments, Callee, Clause, Collect, Collector, Comparison, Element, Expression, Form, Key,
    Unary,
};

impl Assembler<'_> {
    /// An operand that holds the expression's value until the end of the statement.
    pub(super) fn operand(&mut self, expression: &Expression) -> Run<Operand> {
        match &expression.form {
            Form::Constant(constant) => {
                let value = self.vm.constant(constant)?;
                Ok(self.constant(value))
            }
            &Form::Local(slot) if self.is_plain(slot) => {
                if !self.bound.contains(&slot) {
                    self.at(expression.span, |it| it.emit(Step::Require(slot)));
                }
                Ok(slot)
            }
            Form::Display(Collector::Tuple, items)
                if items
                    .iter()
                    .all(|it| !it.is_spread && matches!(it.value.form, Form::Constant(_))) =>
            {
                let first = self.code.constants.len();
                items.iter().try_for_each(|it| self.operand(&it.value).map(drop))?;
                let tuple = self.vm.tuple(self.code.constants.split_off(first))?;
                Ok(self.constant(tuple))
            }
            _ => {
                let to = self.temporaries(1);
                self.compute(expression, to).map(|()| to)
            }
        }
    }

    /// Puts the value in `to`. Only the last step writes there, so the expression may read it.
    pub(super) fn compute(&mut self, expression: &Expression, to: Register) -> Run<()> {
        let free = self.free;
        self.at(expression.span, |it| it.last_step(expression, to).map(|step| it.emit(step)))?;
        self.free = free;
        Ok(())
    }

    fn last_step(&mut self, expression: &Expression, to: Register) -> Run<Step> {
        let copy = |from| Step::Copy { to, from };
        Ok(match &expression.form {
            &Form::Local(cell) if self.function.variables[cell as usize].is_shared => {
                Step::LoadShared { to, cell }
            }
            &Form::Local(slot) => {
                if !self.bound.contains(&slot) {
                    self.emit(Step::Require(slot));
                }
                copy(slot)
            }
            Form::Constant(_) => copy(self.operand(expression)?),
            &Form::Global(global) => Step::LoadGlobal { to, global },
            Form::Named(target, value) => {
                let (from, bound) = (self.temporaries(1), self.bound.len());
                self.compute(value, from)?;
                self.store(target, from)?;
                self.bound.truncate(bound);
                copy(from)
            }
            &Form::Unary(operator, ref operand) => {
                Step::Unary { to, operator, operand: self.operand(operand)? }
            }
            &Form::Binary(operator, ref sides) => {
                let (left, right) = (self.operand(&sides[0])?, self.operand(&sides[1])?);
                Step::Binary { to, operator, in_place: false, left, right }
            }
            Form::Compare(first, links) => self.chain(first, links, to)?,
            Form::And(parts) => copy(self.first_that_is(false, parts)?),
            Form::Or(parts) => copy(self.first_that_is(true, parts)?),
            Form::Choose(parts) => {
                let (result, skips) = (self.temporaries(1), self.branch(&parts[0], false)?);
                self.compute(&parts[1], result)?;
                let end = self.emit(Step::Jump(0));
                self.land(skips);
                self.compute(&parts[2], result)?;
                self.land([end]);
                copy(result)
            }
            Form::Display(kind, items) if items.iter().any(|it| it.is_spread) => {
                copy(self.spread(*kind, items)?)
            }
            &Form::Display(kind, ref items) => {
                Step::Build { to, kind, items: self.operands(items)?.into() }
            }
            Form::Collect(collect) => copy(self.collect(collect)?),
            Form::Item(of, key) => {
                Step::Get { to, of: self.operand(of)?, key: self.subscript(key)? }
            }
            Form::Call(callee, arguments) => {
                Step::Call { to, call: Box::new(self.call(callee, arguments)?) }
            }
            Form::Bind(receiver, method) => {
                Step::Bind { to, receiver: self.operand(receiver)?, method: Rc::clone(method) }
            }
            Form::Closure(function, defaults) => {
                let defaults = defaults.iter().map(|default| match default {
                    Some(default) => self.operand(default),
                    None => Ok(self.constant(Value::Unbound)),
                });
                Step::Close {
                    to,
                    defaults: defaults.collect::<Run<_>>()?,
                    code: assemble(self.vm, function)?,
                }
            }
        })
    }

    /// Jumps if the test's truth is `when`, and otherwise goes on.
    pub(super) fn branch(&mut self, test: &Expression, when: bool) -> Run<Jumps> {
        let free = self.free;
        let jumps = self.at(test.span, |it| match &test.form {
            Form::Unary(Unary::Not, inner) => it.branch(inner, !when),
            Form::And(parts) => it.branch_on_parts(false, parts, when),
            Form::Or(parts) => it.branch_on_parts(true, parts, when),
            Form::Compare(left, links) if links.len() == 1 => {
                let (how, left, right) = (links[0].0, it.operand(left)?, it.operand(&links[0].1)?);
                Ok(vec![it.emit(Step::BranchOn { how, left, right, when, to: 0 })])
            }
            _ => it.operand(test).map(|test| vec![it.emit(Step::Branch { test, when, to: 0 })]),
        });
        self.free = free;
        jumps
    }

    /// A part whose truth is `decisive` decides the whole.
    fn branch_on_parts(&mut self, decisive: bool, parts: &[Expression], when: bool) -> Run<Jumps> {
        let (last, others) = parts.split_last().expect("`and` and `or` have parts");
        let mut decided = Jumps::new();
        for part in others {
            decided.extend(self.branch(part, decisive)?);
        }
        let mut jumps = self.branch(last, when)?;
        if when == decisive {
            jumps.extend(decided)
        } else {
            self.land(decided)
        }
        Ok(jumps)
    }

    fn first_that_is(&mut self, when: bool, parts: &[Expression]) -> Run<Register> {
        let (test, mut ends) = (self.temporaries(1), Jumps::new());
        for part in parts {
            self.compute(part, test)?;
            ends.push(self.emit(Step::Branch { test, when, to: 0 }));
        }
        self.land(ends);
        Ok(test)
    }

    fn chain(
        &mut self,
        first: &Expression,
        links: &[(Comparison, Expression)],
        to: Register,
    ) -> Run<Step> {
        let mut left = self.operand(first)?;
        if let &[(how, ref right)] = links {
            return Ok(Step::Compare { to, how, left, right: self.operand(right)? });
        }
        let (test, mut ends) = (self.temporaries(1), Jumps::new());
        for &(how, ref right) in links {
            let right = self.operand(right)?;
            self.emit(Step::Compare { to: test, how, left, right });
            ends.push(self.emit(Step::Branch { test, when: false, to: 0 }));
            left = right;
        }
        self.land(ends);
        Ok(Step::Copy { to, from: test })
    }

    fn operands(&mut self, items: &[Element]) -> Run<Vec<Operand>> {
        items.iter().map(|item| self.operand(&item.value)).collect()
    }

    /// An empty container to add to. A tuple is built as a list.
    fn container(&mut self, kind: Collector) -> Register {
        let (to, kind) =
            (self.temporaries(1), if kind == Collector::Tuple { Collector::List } else { kind });
        self.emit(Step::Build { to, kind, items: Box::new([]) });
        to
    }

    fn spread(&mut self, kind: Collector, items: &[Element]) -> Run<Register> {
        let to = self.container(kind);
        for &Element { ref value, is_spread } in items {
            let item = self.operand(value)?;
            self.emit(Step::Add { to, item, is_spread });
        }
        if kind == Collector::Tuple {
            self.emit(Step::Freeze(to));
        }
        Ok(to)
    }

    fn collect(&mut self, Collect { into, slots, clauses, element }: &Collect) -> Run<Register> {
        let to = match into {
            Collector::Sum | Collector::Any | Collector::All => {
                let empty = if *into == Collector::Sum {
                    Value::Int(0)
                } else {
                    (*into == Collector::All).into()
                };
                let (to, from) = (self.temporaries(1), self.constant(empty));
                self.emit(Step::Copy { to, from });
                to
            }
            &kind => self.container(kind),
        };
        // Each run has variables of its own, since a lambda may keep them.
        for &slot in slots.iter().filter(|&&it| self.function.variables[it as usize].is_shared) {
            self.emit(Step::Forget(slot));
            self.emit(Step::Share(slot));
        }
        let (mut open, bound) = (Vec::<(_, usize, Jumps)>::new(), self.bound.len());
        for clause in clauses {
            match (clause, open.last_mut()) {
                (Clause::For(target, items), _) => {
                    let (top, done) = self.loop_head(target, items)?;
                    open.push((top, done, Jumps::new()));
                }
                (Clause::If(test), Some((.., skips))) => skips.extend(self.branch(test, false)?),
                (Clause::If(_), None) => unreachable!("the first clause is a `for`"),
            }
        }
        let mut answered = Jumps::new();
        if let Collector::Any | Collector::All = into {
            let skips = self.branch(element, *into == Collector::All)?;
            let from = self.constant((*into == Collector::Any).into());
            self.emit(Step::Copy { to, from });
            answered.push(self.emit(Step::Jump(0)));
            self.land(skips);
        } else {
            let item = self.operand(element)?;
            self.emit(match into {
                Collector::Sum => Step::AddToSum { sum: to, item },
                _ => Step::Add { to, item, is_spread: false },
            });
        }
        for (top, done, skips) in open.into_iter().rev() {
            self.land(skips);
            self.repeat(top, false);
            self.land([done]);
        }
        self.land(answered);
        self.bound.truncate(bound);
        match into {
            Collector::Tuple => _ = self.emit(Step::Freeze(to)),
            Collector::Sum => _ = self.emit(Step::FinishSum(to)),
            _ => {}
        }
        Ok(to)
    }

    pub(super) fn subscript(&mut self, key: &Key) -> Run<Subscript> {
        Ok(match key {
            Key::Item(index) => Subscript::Item(self.operand(index)?),
            Key::Slice(it) => Subscript::Slice([
                self.operand(&it[0])?,
                self.operand(&it[1])?,
                self.operand(&it[2])?,
            ]),
        })
    }

    fn call(&mut self, callee: &Callee, Arguments { positional, named }: &Arguments) -> Run<Call> {
        let function = match callee {
            Callee::Builtin(builtin) => Called::Builtin(builtin),
            Callee::Method(method) => Called::Method(Rc::clone(method)),
            Callee::Value(function) => Called::Value(self.operand(function)?),
        };
        let is_spread = positional.iter().any(|it| it.is_spread);
        let receivers = usize::from(matches!(callee, Callee::Method(_)));
        // CPython unpacks a lone `*items` only after it has evaluated the named arguments.
        let unpacks_last = is_spread && positional.len() == receivers + 1 && !named.is_empty();
        let mut operands = if is_spread && !unpacks_last {
            vec![self.spread(Collector::Tuple, positional)?]
        } else {
            self.operands(positional)?
        };
        let named = named.iter().map(|(name, value)| Ok((Rc::clone(name), self.operand(value)?)));
        let named = named.collect::<Run<_>>()?;
        if unpacks_last {
            let to = self.container(Collector::Tuple);
            for (&item, &Element { is_spread, .. }) in operands.iter().zip(positional) {
                self.emit(Step::Add { to, item, is_spread });
            }
            self.emit(Step::Freeze(to));
            operands = vec![to];
        }
        Ok(Call { function, positional: operands, is_spread, named })
    }
}
