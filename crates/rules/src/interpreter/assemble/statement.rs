//! Statements and assignment.

use super::{Assembler, Jumps};
use crate::interpreter::Run;
use crate::interpreter::code::{Label, Operand, Step};
use crate::program::{Action, Collector, Expression, Form, Operator, Statement, Target};

impl Assembler<'_> {
    /// Assembles a block that may be skipped, so the variables that it binds may be unbound after it.
    pub(super) fn block(&mut self, block: &[Statement]) -> Run<()> {
        let bound = self.bound.len();
        for Statement { span, action } in block {
            let free = self.free;
            self.at(*span, |it| it.statement(action))?;
            self.free = free;
        }
        self.bound.truncate(bound);
        Ok(())
    }

    fn statement(&mut self, action: &Action) -> Run<()> {
        let step = match action {
            Action::Evaluate(expression) => return self.operand(expression).map(drop),
            Action::Assign(targets, value) => return self.assignment(targets, value),
            Action::Update(target, operator, value) => {
                return self.update(target, *operator, value);
            }
            Action::Delete(of, key) => {
                Step::Set { of: self.operand(of)?, key: self.subscript(key)?, value: None }
            }
            Action::If(branches, otherwise) => {
                let mut ends = Jumps::new();
                for (index, (test, block)) in branches.iter().enumerate() {
                    let skips = self.branch(test, false)?;
                    self.block(block)?;
                    if index + 1 < branches.len() || !otherwise.is_empty() {
                        ends.push(self.emit(Step::Jump(0)));
                    }
                    self.land(skips);
                }
                self.block(otherwise)?;
                self.land(ends);
                return Ok(());
            }
            Action::While { test, body, otherwise } => {
                let top = self.here();
                let done = self.branch(test, false)?;
                return self.rest_of_loop(top, done, [body, otherwise], self.bound.len(), true);
            }
            Action::For { target, items, body, otherwise } => {
                let bound = self.bound.len();
                let (top, done) = self.loop_head(target, items)?;
                return self.rest_of_loop(top, vec![done], [body, otherwise], bound, false);
            }
            Action::Break | Action::Continue => {
                let jump = self.emit(Step::Jump(0));
                let (breaks, continues) = self.exits.last_mut().expect("lowering saw a loop");
                if let Action::Break = action { breaks } else { continues }.push(jump);
                return Ok(());
            }
            Action::Return(value) => Step::Return(self.operand(value)?),
            Action::Yield(value) => Step::Yield(self.operand(value)?),
            Action::Fail(class, message) => {
                let message = message.as_ref().map(|it| self.operand(it)).transpose()?;
                Step::Fail { class: class.as_str().into(), message }
            }
        };
        self.emit(step);
        Ok(())
    }

    /// Gives the top of the loop, and the jump that leaves it.
    pub(super) fn loop_head(&mut self, target: &Target, items: &Expression) -> Run<(Label, usize)> {
        let (iterator, span) = (self.temporaries(1), items.span);
        let items = self.operand(items)?;
        self.at(span, |it| it.emit(Step::Iterate { to: iterator, items }));
        let to = match *target {
            Target::Local(slot) if self.is_plain(slot) => slot,
            _ => self.temporaries(1),
        };
        let next = self.at(span, |it| it.emit(Step::Next { to, iterator, done: 0 }));
        self.store(target, to)?;
        Ok((next as Label, next))
    }

    fn rest_of_loop(
        &mut self,
        top: Label,
        done: Jumps,
        [body, otherwise]: [&[Statement]; 2],
        bound: usize,
        is_while: bool,
    ) -> Run<()> {
        self.exits.push(Default::default());
        self.block(body)?;
        let (breaks, continues) = self.exits.pop().unwrap_or_default();
        self.land(continues);
        self.repeat(top, is_while);
        self.bound.truncate(bound);
        self.land(done);
        self.block(otherwise)?;
        self.land(breaks);
        Ok(())
    }

    fn assignment(&mut self, targets: &[Target], value: &Expression) -> Run<()> {
        match (targets, &value.form) {
            (&[Target::Local(slot)], _) if self.is_plain(slot) => {
                self.compute(value, slot)?;
                self.note_bound(slot);
            }
            // `a, b = b, a % b` needs no tuple.
            (
                [Target::Several { targets, starred: None }],
                Form::Display(Collector::Tuple, values),
            ) if targets.len() == values.len() && values.iter().all(|it| !it.is_spread) => {
                let first = self.temporaries(values.len() as u32);
                (first..).zip(values).try_for_each(|(to, it)| self.compute(&it.value, to))?;
                (first..).zip(targets).try_for_each(|(from, target)| self.store(target, from))?;
            }
            _ => {
                let from = self.temporaries(1);
                self.compute(value, from)?;
                targets.iter().try_for_each(|target| self.store(target, from))?;
            }
        }
        Ok(())
    }

    fn update(&mut self, target: &Target, operator: Operator, value: &Expression) -> Run<()> {
        let mut to = self.temporaries(1);
        let (left, item) = match target {
            &Target::Local(slot) => (self.operand(&Form::Local(slot).at(self.span))?, None),
            &Target::Global(global) => (self.operand(&Form::Global(global).at(self.span))?, None),
            Target::Item(of, key) => {
                let (of, key) = (self.operand(of)?, self.subscript(key)?);
                self.emit(Step::Get { to, of, key });
                (to, Some((of, key)))
            }
            Target::Several { .. } => unreachable!("the parser allows one target"),
        };
        if let &Target::Local(slot) = target
            && self.is_plain(slot)
        {
            to = slot;
        }
        let right = self.operand(value)?;
        self.emit(Step::Binary { to, operator, in_place: true, left, right });
        match item {
            Some((of, key)) => _ = self.emit(Step::Set { of, key, value: Some(to) }),
            None => self.store(target, to)?,
        }
        Ok(())
    }

    pub(super) fn store(&mut self, target: &Target, from: Operand) -> Run<()> {
        let step = match target {
            &Target::Local(cell) if self.function.variables[cell as usize].is_shared => {
                Step::StoreShared { cell, from }
            }
            &Target::Local(to) => {
                // What `:=` assigns may be skipped, even where the statement around it is not.
                if self.is_plain(to) {
                    self.note_bound(to);
                }
                if to == from {
                    return Ok(());
                }
                Step::Copy { to, from }
            }
            &Target::Global(global) => Step::StoreGlobal { global, from },
            Target::Item(of, key) => {
                Step::Set { of: self.operand(of)?, key: self.subscript(key)?, value: Some(from) }
            }
            Target::Several { targets, starred } => {
                let (count, starred) = (targets.len() as u32, starred.map(|it| it as u32));
                let to = self.temporaries(count);
                self.emit(Step::Unpack { to, from, count, starred });
                return (to..).zip(targets).try_for_each(|(from, target)| self.store(target, from));
            }
        };
        self.emit(step);
        Ok(())
    }
}
