//! Where a sequence begins to repeat.

/// From `preperiod` on, each item equals the one `period` places later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// How many items come before the first round.
    pub preperiod: usize,
    /// The length of a round.
    pub period: usize,
}

impl Period {
    /// The least period that fills the second half of the items at least twice, with its least preperiod.
    pub fn of<T: PartialEq>(items: &[T]) -> Option<Self> {
        let tail = &items[items.len() / 2..];
        // The borders of Knuth, Morris and Pratt: a list's least period is its length less its longest border.
        let mut borders = vec![0; tail.len()];
        for end in 1..tail.len() {
            let mut border = borders[end - 1];
            while border > 0 && tail[end] != tail[border] {
                border = borders[border - 1];
            }
            borders[end] = border + usize::from(tail[end] == tail[border]);
        }
        let period = tail.len() - borders.last()?;
        let last_break = (0..items.len() - period).rfind(|&at| items[at] != items[at + period]);
        (2 * period <= tail.len())
            .then(|| Self { preperiod: last_break.map_or(0, |it| it + 1), period })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_numbers_are_least() {
        let items = [[9, 9, 1].as_slice(), &[0, 0, 1].repeat(6)].concat();
        assert_eq!(Period::of(&items), Some(Period { preperiod: 2, period: 3 }));
        assert_eq!(Period::of(&Vec::from_iter(0..20)), None);
        assert_eq!(Period::of::<u8>(&[]), None);
    }
}
