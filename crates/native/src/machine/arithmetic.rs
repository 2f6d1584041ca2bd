//! Python's arithmetic as instructions. What does not fit, or would raise, traps.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::translate::{Number, Translator};
use crate::operation::{Operation, UNBOUNDED};

/// Below this, the floor of a float's square root is exact.
const EXACT_ROOTS: i64 = 1 << 52;

/// A helper's result that stands for none.
const NOTHING: i64 = i64::MIN;

extern "C" fn power(a: i64, b: i64) -> i64 {
    Operation::Power.apply(a, b).unwrap_or(NOTHING)
}

extern "C" fn gcd(a: i64, b: i64) -> i64 {
    Operation::Gcd.apply(a, b).unwrap_or(NOTHING)
}

extern "C" fn floor_phi(a: i64, b: i64) -> i64 {
    Operation::FloorPhi.apply(a, b).unwrap_or(NOTHING)
}

extern "C" fn zeckendorf_low(a: i64, b: i64) -> i64 {
    Operation::ZeckendorfLow.apply(a, b).unwrap_or(NOTHING)
}

impl Translator<'_> {
    pub(super) fn compute(&mut self, operation: Operation, left: Number, right: Number) -> Number {
        let (a, b, sure) = (left.value, right.value, operation.bounds(left.bounds, right.bounds));
        let ins = self.out.ins();
        let value = match operation {
            Operation::Add if sure.is_some() => ins.iadd(a, b),
            Operation::Subtract if sure.is_some() => ins.isub(a, b),
            Operation::Multiply if sure.is_some() => ins.imul(a, b),
            Operation::Add | Operation::Subtract | Operation::Multiply => {
                let (value, overflows) = match operation {
                    Operation::Add => ins.sadd_overflow(a, b),
                    Operation::Subtract => ins.ssub_overflow(a, b),
                    _ => ins.smul_overflow(a, b),
                };
                self.trap_if(overflows);
                value
            }
            Operation::FloorDivide | Operation::Modulo => {
                self.divide(operation == Operation::Modulo, left, right)
            }
            Operation::ShiftLeft => {
                self.trap_unless_below(right, 64);
                let value = self.out.ins().ishl(a, b);
                let back = self.out.ins().sshr(value, b);
                let is_cut = self.out.ins().icmp(IntCC::NotEqual, back, a);
                self.trap_if(is_cut);
                value
            }
            Operation::ShiftRight => {
                self.trap_unless_below(right, 64);
                self.out.ins().sshr(a, b)
            }
            Operation::And => ins.band(a, b),
            Operation::Or => ins.bor(a, b),
            Operation::Xor => ins.bxor(a, b),
            Operation::Min => ins.smin(a, b),
            Operation::Max => ins.smax(a, b),
            Operation::Power => self.call_helper(power, a, b),
            Operation::Gcd => self.call_helper(gcd, a, b),
            Operation::FloorPhi => self.call_helper(floor_phi, a, b),
            Operation::ZeckendorfLow => self.call_helper(zeckendorf_low, a, b),
            Operation::Less => self.compare(IntCC::SignedLessThan, a, b),
            Operation::LessOrEqual => self.compare(IntCC::SignedLessThanOrEqual, a, b),
            Operation::Equal => self.compare(IntCC::Equal, a, b),
            Operation::NotEqual => self.compare(IntCC::NotEqual, a, b),
            Operation::Isqrt => {
                self.trap_unless_below(left, EXACT_ROOTS);
                let real = self.out.ins().fcvt_from_sint(F64, a);
                let root = self.out.ins().sqrt(real);
                self.out.ins().fcvt_to_sint_sat(I64, root)
            }
            Operation::BitLength => {
                let (size, width) = (ins.iabs(a), self.out.ins().iconst(I64, 64));
                let zeros = self.out.ins().clz(size);
                self.out.ins().isub(width, zeros)
            }
            Operation::BitCount => {
                let size = ins.iabs(a);
                self.out.ins().popcnt(size)
            }
        };
        Number { value, bounds: sure.unwrap_or(UNBOUNDED) }
    }

    fn compare(&mut self, how: IntCC, a: Value, b: Value) -> Value {
        let holds = self.out.ins().icmp(how, a, b);
        self.out.ins().uextend(I64, holds)
    }

    fn call_helper(&mut self, helper: extern "C" fn(i64, i64) -> i64, a: Value, b: Value) -> Value {
        let value = self.call(helper as *const (), &[a, b]);
        let has_none = self.out.ins().icmp_imm_s(IntCC::Equal, value, NOTHING);
        self.trap_if(has_none);
        value
    }

    fn trap_unless_below(&mut self, number: Number, end: i64) {
        if number.bounds.0 < 0 || number.bounds.1 >= end {
            let is_outside =
                self.out.ins().icmp_imm_s(IntCC::UnsignedGreaterThanOrEqual, number.value, end);
            self.trap_if(is_outside);
        }
    }

    fn divide(&mut self, wants_rest: bool, left: Number, right: Number) -> Value {
        let (a, b, (least, most)) = (left.value, right.value, right.bounds);
        if least == most && least > 0 && least.count_ones() == 1 {
            return match wants_rest {
                true => self.out.ins().band_imm_s(a, least - 1),
                false => self.out.ins().sshr_imm_s(a, i64::from(least.ilog2())),
            };
        }
        if least <= 0 {
            let is_zero = self.out.ins().icmp_imm_s(IntCC::Equal, b, 0);
            self.trap_if(is_zero);
        }
        // Small numbers that are not negative divide much faster, and need no correction.
        let (wide, after) = (self.cold_block(), self.out.create_block());
        let either = self.out.ins().bor(a, b);
        let high_bits = self.out.ins().ushr_imm_s(either, 32);
        self.leave_if(high_bits, wide);
        let (x, y) = (self.out.ins().ireduce(I32, a), self.out.ins().ireduce(I32, b));
        let narrow = if wants_rest { self.out.ins().urem(x, y) } else { self.out.ins().udiv(x, y) };
        let narrow = self.out.ins().uextend(I64, narrow);
        self.out.ins().jump(after, &[narrow.into()]);
        self.out.switch_to_block(wide);
        let wide = self.divide_wide(wants_rest, a, b);
        self.out.ins().jump(after, &[wide.into()]);
        self.out.switch_to_block(after);
        self.out.append_block_param(after, I64)
    }

    fn divide_wide(&mut self, wants_rest: bool, a: Value, b: Value) -> Value {
        let may_overflow = self.out.ins().icmp_imm_s(IntCC::Equal, a, i64::MIN);
        self.trap_if(may_overflow);
        let quotient = self.out.ins().sdiv(a, b);
        let whole = self.out.ins().imul(quotient, b);
        let rest = self.out.ins().isub(a, whole);
        let signs = self.out.ins().bxor(rest, b);
        let signs = self.out.ins().sshr_imm_s(signs, 63);
        // All ones where the machine rounded up towards 0.
        let is_high = self.out.ins().select(rest, signs, rest);
        if wants_rest {
            let correction = self.out.ins().band(is_high, b);
            return self.out.ins().iadd(rest, correction);
        }
        self.out.ins().iadd(quotient, is_high)
    }
}
