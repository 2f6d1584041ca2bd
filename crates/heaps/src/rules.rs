//! What a move may take from a pile, and what it may leave.

use std::fmt;
use std::ops::RangeInclusive;

/// How many piles a move leaves in place of one. None of them is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaves {
    /// The move takes the whole pile: 1 in an octal digit.
    Nothing,
    /// 2 in an octal digit.
    One,
    /// 4 in an octal digit.
    Two,
}

impl Leaves {
    /// In the order of an octal digit's bits.
    pub const ALL: [Self; 3] = [Self::Nothing, Self::One, Self::Two];
}

/// A set of amounts, collected from numbers or from ranges. A range up to `u64::MAX` has no end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amounts(Vec<RangeInclusive<u64>>);

impl Amounts {
    /// The members as ascending ranges that do not touch.
    pub fn ranges(&self) -> &[RangeInclusive<u64>] {
        &self.0
    }

    /// The members that are at most `most`, ascending.
    pub fn up_to(&self, most: u64) -> impl Iterator<Item = u64> + '_ {
        let reached = self.0.iter().take_while(move |range| *range.start() <= most);
        reached.flat_map(move |range| *range.start()..=most.min(*range.end()))
    }

    /// Whether `amount` is a member.
    pub fn contains(&self, amount: u64) -> bool {
        let at = self.0.partition_point(|range| *range.end() < amount);
        self.0.get(at).is_some_and(|range| range.contains(&amount))
    }

    /// The largest member.
    pub fn largest(&self) -> Option<u64> {
        self.0.last().map(|range| *range.end())
    }

    fn without_zero(self) -> Self {
        self.0.into_iter().map(|range| 1.max(*range.start())..=*range.end()).collect()
    }
}

impl FromIterator<RangeInclusive<u64>> for Amounts {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<u64>>>(ranges: I) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, last| {
            let touches = *next.start() <= last.end().saturating_add(1);
            if touches {
                *last = *last.start()..=*last.end().max(next.end());
            }
            touches
        });
        Self(ranges)
    }
}

impl FromIterator<u64> for Amounts {
    fn from_iter<I: IntoIterator<Item = u64>>(amounts: I) -> Self {
        amounts.into_iter().map(|amount| amount..=amount).collect()
    }
}

/// A take-and-break game. Games with the same moves are equal, however they were written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    amounts: [Amounts; 3],
    unequal: bool,
}

impl Rules {
    /// The amounts that may be taken to leave no pile, one and two. Only a split can take 0, so 0 is
    /// dropped from the first two.
    pub fn new(nothing: Amounts, one: Amounts, two: Amounts) -> Self {
        Self { amounts: [nothing.without_zero(), one.without_zero(), two], unequal: false }
    }

    /// The game in which a move takes any of `amounts`.
    pub fn subtraction(amounts: Amounts) -> Self {
        Self::new(amounts.clone(), amounts, Amounts::default())
    }

    /// Grundy's game: a move splits a pile into two of different sizes.
    pub fn grundys_game() -> Self {
        Self::new(Amounts::default(), Amounts::default(), Amounts(vec![0..=0])).only_unequal()
    }

    /// The same game, but for the moves that leave two equal piles.
    pub fn only_unequal(self) -> Self {
        Self { unequal: self.splits(), ..self }
    }

    /// Reads a code such as `0.77`, `.77` or `4.3`.
    pub fn octal(code: &str) -> Result<Self, CodeError> {
        let (whole, fraction) = code.split_once('.').unwrap_or((code, ""));
        let characters = || whole.chars().chain(fraction.chars());
        if let Some(stranger) = characters().find(|it| !it.is_digit(8)) {
            return Err(CodeError::Digit(stranger));
        }
        let first = match whole {
            "" if fraction.is_empty() => return Err(CodeError::Empty),
            "" | "0" => 0,
            "4" => 4,
            _ => return Err(CodeError::Start(whole.to_owned())),
        };
        let digits = || [first].into_iter().chain(fraction.bytes().map(|it| it - b'0'));
        let [nothing, one, two] = [1, 2, 4].map(|bit| {
            (0u64..).zip(digits()).filter(|(_, digit)| digit & bit != 0).map(|it| it.0).collect()
        });
        Ok(Self::new(nothing, one, two))
    }

    /// The amounts that a move may take if it `leaves` so many piles.
    pub fn amounts(&self, leaves: Leaves) -> &Amounts {
        &self.amounts[leaves as usize]
    }

    /// The octal digit for `amount`.
    pub fn digit(&self, amount: u64) -> u8 {
        (0..3).map(|bit| u8::from(self.amounts[bit].contains(amount)) << bit).sum()
    }

    /// Whether some move leaves two piles.
    pub fn splits(&self) -> bool {
        self.amounts(Leaves::Two).largest().is_some()
    }

    /// Whether the two piles that a move leaves must differ.
    pub fn is_unequal(&self) -> bool {
        self.unequal
    }

    /// The most that a move takes.
    pub fn most_taken(&self) -> u64 {
        self.amounts.iter().filter_map(Amounts::largest).max().unwrap_or(0)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.amounts.iter().map(|it| size_of_val(it.ranges())).sum()
    }
}

/// What is wrong with an octal code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodeError {
    /// It has no digit.
    Empty,
    /// This is not an octal digit.
    Digit(char),
    /// This stands before the point, and is neither 0 nor 4.
    Start(String),
}

impl fmt::Display for CodeError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "an octal code needs digits, as in 0.77"),
            Self::Digit(it) => write!(out, "`{}` is not an octal digit, 0 to 7", it.escape_debug()),
            Self::Start(it) => write!(out, "an octal code starts with `0.` or `4.`, not `{it}`"),
        }
    }
}

impl std::error::Error for CodeError {}
