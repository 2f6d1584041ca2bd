//! Turns a checked function into the interpreter's steps.

mod expression;
mod statement;

use std::rc::Rc;

use super::code::{CONSTANT, Code, Label, Loop, Operand, Register, Step};
use super::{Run, Value, Vm, with_stack};
use crate::program::{Function, Passing, Slot};
use crate::source::Span;

/// Jumps that wait for their label.
type Jumps = Vec<usize>;

struct Assembler<'a> {
    vm: &'a Vm<'a>,
    function: &'a Function,
    code: Code,
    /// The first temporary that is not in use.
    free: Register,
    /// The variables that surely have a value here, and so need no check.
    bound: Vec<Slot>,
    /// The `break`s and `continue`s of each open loop.
    exits: Vec<(Jumps, Jumps)>,
    span: Span,
}

pub fn assemble(vm: &Vm, function: &Rc<Function>) -> Run<Rc<Code>> {
    let by_place = |passing| matches!(passing, Passing::PositionOnly | Passing::Either);
    let code = Code {
        function: Rc::clone(function),
        places: function.parameters.iter().take_while(|it| by_place(it.passing)).count(),
        registers: function.variables.len(),
        constants: Vec::new(),
        steps: Vec::new(),
        spans: Vec::new(),
        loops: Vec::new(),
    };
    let (free, bound) =
        (code.registers as Register, (0..function.parameters.len() as Slot).collect());
    let mut it =
        Assembler { vm, function, code, free, bound, exits: Vec::new(), span: function.span };
    for (slot, variable) in (0..).zip(&function.variables) {
        if variable.is_shared && function.captures.iter().all(|&(_, inner)| inner != slot) {
            it.emit(Step::Share(slot));
        }
    }
    it.block(&function.body)?;
    let none = it.constant(Value::None);
    it.emit(Step::Return(none));
    Ok(Rc::new(it.code))
}

impl Assembler<'_> {
    fn emit(&mut self, step: Step) -> usize {
        self.code.steps.push(step);
        self.code.spans.push(self.span);
        self.code.steps.len() - 1
    }

    /// Assembles something that has a place in the source.
    fn at<T>(&mut self, span: Span, assemble: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.span, span);
        let result = with_stack(|| assemble(self));
        self.span = outer;
        result
    }

    fn constant(&mut self, value: Value) -> Operand {
        self.code.constants.push(value);
        CONSTANT + self.code.constants.len() as Operand - 1
    }

    fn temporaries(&mut self, count: u32) -> Register {
        self.free += count;
        self.code.registers = self.code.registers.max(self.free as usize);
        self.free - count
    }

    fn here(&self) -> Label {
        self.code.steps.len() as Label
    }

    /// Points these jumps at the next step.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here();
        for jump in jumps {
            match &mut self.code.steps[jump] {
                Step::Jump(to)
                | Step::Branch { to, .. }
                | Step::BranchOn { to, .. }
                | Step::Next { done: to, .. } => *to = here,
                _ => unreachable!("only a jump waits for a label"),
            }
        }
    }

    fn repeat(&mut self, top: Label, is_while: bool) {
        let end = self.emit(Step::Repeat(top)) + 1;
        self.code.loops.push(Loop { steps: top as usize..end, span: self.span, is_while });
    }

    /// Whether a variable's register can stand for its value while other operands are worked out.
    fn is_plain(&self, slot: Slot) -> bool {
        let variable = &self.function.variables[slot as usize];
        !variable.is_shared && !variable.is_volatile
    }

    fn note_bound(&mut self, slot: Slot) {
        if !self.bound.contains(&slot) {
            self.bound.push(slot);
        }
    }
}
