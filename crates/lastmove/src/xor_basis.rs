use std::fmt;

use crate::Nimber;

/// Numbers that are independent over xor: no nonempty set of them xors to 0.
///
/// Adding or looking up a number takes at most one xor for each member.
///
/// ```
/// use lastmove::{Nimber, XorBasis};
///
/// let mut basis: XorBasis = [6u8, 5].into_iter().collect();
/// assert!(!basis.insert(3u8), "3 is 6 xor 5");
/// assert!(basis.insert(8u8));
///
/// assert_eq!(basis.members(), [6u8, 5, 8].map(Nimber::from));
/// assert_eq!(basis.express(13u8), Some(vec![1, 2]));
/// assert!(!basis.spans(1u8));
/// assert_eq!(basis.greatest().to_u64(), Some(14));
/// ```
#[derive(Clone, Default)]
pub struct XorBasis {
    span: lastmove_theory::XorBasis,
    members: Vec<Nimber>,
}

impl XorBasis {
    /// A basis with no members.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `value` if no members xor to it, and says whether it did.
    pub fn insert(&mut self, value: impl Into<Nimber>) -> bool {
        let value = value.into();
        let is_new = self.span.insert(&value.0).is_ok();
        self.members.extend(is_new.then_some(value));
        is_new
    }

    /// The numbers that were added, in that order. Their count is the rank.
    pub fn members(&self) -> &[Nimber] {
        &self.members
    }

    /// Whether some members xor to `value`. It takes none to give 0.
    pub fn spans(&self, value: impl Into<Nimber>) -> bool {
        self.span.express(&value.into().0).is_some()
    }

    /// The indices of the members that xor to `value`, in increasing order, if some do.
    pub fn express(&self, value: impl Into<Nimber>) -> Option<Vec<usize>> {
        Some(self.span.express(&value.into().0)?.iter().collect())
    }

    /// The greatest xor of members.
    pub fn greatest(&self) -> Nimber {
        Nimber(self.span.greatest_in_span())
    }
}

impl<T: Into<Nimber>> Extend<T> for XorBasis {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}

impl<T: Into<Nimber>> FromIterator<T> for XorBasis {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut basis = Self::new();
        basis.extend(values);
        basis
    }
}

impl fmt::Debug for XorBasis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.members).finish()
    }
}
