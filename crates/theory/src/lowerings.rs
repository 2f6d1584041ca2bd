//! Every way to lower a list of numbers so that it meets a condition, with no trial that fails.

use dashu_base::BitTest;
use dashu_int::UBig;

/// Visits each list with this sum whose numbers are at most `limits`.
pub fn each_with_sum<E>(
    limits: &[UBig],
    sum: &UBig,
    mut visit: impl FnMut(&Vec<UBig>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut list, mut spare, mut end) = (limits.to_vec(), sum.clone(), limits.len());
    loop {
        for (number, limit) in list[..end].iter_mut().zip(limits) {
            *number = limit.min(&spare).clone();
            spare -= &*number;
        }
        if !spare.is_zero() {
            return Ok(());
        }
        visit(&list)?;
        // The first number that can take 1 from those before it does, and they start again.
        end = 0;
        while end < list.len() && (spare.is_zero() || list[end] == limits[end]) {
            spare += &list[end];
            end += 1;
        }
        let Some(raised) = list.get_mut(end) else { return Ok(()) };
        *raised += 1u8;
        spare -= 1u8;
    }
}

/// Visits each way to lower at most `most` of the numbers so that every binary column has a
/// multiple of `most + 1` ones. With `ones_are_odd`, a list with no number above 1 needs one more.
///
/// Each takes a pass over the list for each column at most, and `poll` is called for each pass.
pub fn each_balancing<E>(
    numbers: &[UBig],
    most: usize,
    ones_are_odd: bool,
    poll: impl Fn() -> Result<(), E>,
    mut visit: impl FnMut(&Vec<UBig>) -> Result<(), E>,
) -> Result<(), E> {
    let width = numbers.iter().map(UBig::bit_len).max().unwrap_or(0).max(1);
    let (list, cuts) = (numbers.to_vec(), vec![None; numbers.len()]);
    let mut state = Balancing { numbers, ones_are_odd, list, cuts };
    let mut unset = width;
    loop {
        for bit in (0..unset).rev() {
            poll()?;
            let mut column = state.column(bit);
            if !column.begin(0, most) {
                return Ok(());
            }
            state.set(bit, &column);
        }
        visit(&state.list)?;
        unset = 0;
        loop {
            poll()?;
            let mut column = state.column(unset);
            if column.advance(most) {
                state.set(unset, &column);
                break;
            }
            unset += 1;
            if unset == width {
                return Ok(());
            }
        }
    }
}

/// Columns are chosen from the left. Any choice can be completed, so there is no dead end.
struct Balancing<'a> {
    numbers: &'a [UBig],
    ones_are_odd: bool,
    list: Vec<UBig>,
    /// The leftmost bit that each number has lost. To the right of it, the number is free.
    cuts: Vec<Option<usize>>,
}

/// The choices in one column.
struct Column {
    /// For each number with a 1 here that is not yet free: whether it loses that 1.
    cut: Vec<bool>,
    /// For each free number: whether it has a 1 here.
    raised: Vec<bool>,
    remainder: usize,
}

impl Balancing<'_> {
    fn column(&self, bit: usize) -> Column {
        let is_odd = bit == 0 && self.ones_are_odd && self.list.iter().all(|it| *it <= UBig::ONE);
        let mut column = Column { cut: Vec::new(), raised: Vec::new(), remainder: is_odd.into() };
        for ((number, now), &cut) in self.numbers.iter().zip(&self.list).zip(&self.cuts) {
            if cut > Some(bit) {
                column.raised.push(now.bit(bit));
            } else if number.bit(bit) {
                column.cut.push(!now.bit(bit));
            }
        }
        column
    }

    fn set(&mut self, bit: usize, column: &Column) {
        let (mut is_cut, mut is_raised) = (column.cut.iter(), column.raised.iter());
        for ((number, now), cut) in self.numbers.iter().zip(&mut self.list).zip(&mut self.cuts) {
            let has_one = if *cut > Some(bit) {
                is_raised.next() == Some(&true)
            } else {
                *cut = (number.bit(bit) && is_cut.next() == Some(&true)).then_some(bit);
                number.bit(bit) && cut.is_none()
            };
            if has_one { now.set_bit(bit) } else { now.clear_bit(bit) }
        }
    }
}

impl Column {
    /// Takes the first choice that cuts at least `least` numbers, if there is one.
    fn begin(&mut self, least: usize, most: usize) -> bool {
        let (ones, free) = (self.cut.len(), self.raised.len());
        let lacking =
            |cut: usize| (self.remainder + most + 1 - (ones - cut) % (most + 1)) % (most + 1);
        let Some(cut) = (least..=ones.min(most - free)).find(|&cut| lacking(cut) <= free) else {
            return false;
        };
        for (chosen, count) in [(&mut self.raised, lacking(cut)), (&mut self.cut, cut)] {
            chosen.fill(false);
            chosen[..count].fill(true);
        }
        true
    }

    fn advance(&mut self, most: usize) -> bool {
        let cut = self.cut.iter().filter(|&&is_cut| is_cut).count();
        next_subset(&mut self.raised) || next_subset(&mut self.cut) || self.begin(cut + 1, most)
    }
}

/// Goes on to the next subset of the same size. After the last, it returns to the first.
fn next_subset(chosen: &mut [bool]) -> bool {
    let movable = chosen.windows(2).position(|pair| pair == [true, false]);
    if let Some(index) = movable {
        chosen.swap(index, index + 1);
    }
    let end = movable.unwrap_or(chosen.len());
    chosen[..end].reverse();
    movable.is_some()
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::each_count;

    type Visit<'a> = &'a mut dyn FnMut(&Vec<UBig>) -> Result<(), Infallible>;

    fn assert_lists(
        limits: &[usize],
        is_wanted: impl Fn(&[usize]) -> bool,
        list: impl Fn(&[UBig], Visit) -> Result<(), Infallible>,
    ) {
        let big = |list: &[usize]| Vec::from_iter(list.iter().map(|&it| UBig::from(it)));
        let (mut expected, mut found) = (Vec::new(), Vec::new());
        let Ok(()) = each_count(limits, |counts| {
            expected.extend(is_wanted(counts).then(|| big(counts)));
            Ok::<(), Infallible>(())
        });
        let Ok(()) = list(&big(limits), &mut |it| {
            found.push(it.clone());
            Ok(())
        });
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{limits:?}");
    }

    #[test]
    fn each_list_is_visited_once() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..400 {
            let limits = Vec::from_iter((0..random.usize(..6)).map(|_| random.usize(..10)));
            let (sum, most, odd) = (random.usize(..20), random.usize(1..5), random.bool());
            let has_sum = |list: &[usize]| list.iter().sum::<usize>() == sum;
            assert_lists(&limits, has_sum, |it, visit| each_with_sum(it, &sum.into(), visit));
            let is_balanced = |list: &[usize]| {
                let units = usize::from(odd && list.iter().all(|&it| it <= 1));
                let column =
                    |bit: u32| list.iter().filter(|&it| it >> bit & 1 == 1).count() % (most + 1);
                list.iter().zip(&limits).filter(|(now, was)| now != was).count() <= most
                    && [0, 1, 2, 3].map(column) == [units, 0, 0, 0]
            };
            assert_lists(&limits, is_balanced, |it, visit| {
                each_balancing(it, most, odd, || Ok(()), visit)
            });
        }
    }
}
