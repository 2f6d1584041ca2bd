use dashu_base::BitTest;
use dashu_int::UBig;
use foldhash::HashMap;

/// Numbers that are independent over xor: no nonempty subset of them xors to 0.
///
/// Each operation takes at most one xor for each member.
#[derive(Clone, Default)]
pub struct XorBasis {
    /// The span in echelon form, by the length in bits of each row.
    rows: HashMap<usize, Row>,
}

#[derive(Clone)]
struct Row {
    value: UBig,
    made_of: UBig,
}

/// Some members of a basis, each known by the order in which it was inserted.
#[derive(Debug, PartialEq, Eq)]
pub struct Members(UBig);

impl Members {
    /// Whether the member inserted at `index` is among them.
    pub fn contains(&self, index: usize) -> bool {
        self.0.bit(index)
    }

    /// Their indices, from the least.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.0.bit_len()).filter(|&index| self.contains(index))
    }
}

impl XorBasis {
    /// The number of members.
    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// Adds `value` if it is independent of the members, and otherwise returns those that xor to it.
    pub fn insert(&mut self, value: &UBig) -> Result<(), Members> {
        let mut row = self.reduce(value);
        if row.value.is_zero() {
            return Err(Members(row.made_of));
        }
        row.made_of.set_bit(self.rank());
        self.rows.insert(row.value.bit_len(), row);
        Ok(())
    }

    /// The members that xor to `value`, if some do.
    pub fn express(&self, value: &UBig) -> Option<Members> {
        let row = self.reduce(value);
        row.value.is_zero().then_some(Members(row.made_of))
    }

    /// The least number that is not an xor of members.
    pub fn least_outside_span(&self) -> UBig {
        // The span holds everything below 2^k exactly when it has rows of each length up to k.
        let covered = (1..).take_while(|length| self.rows.contains_key(length));
        UBig::ONE << covered.count()
    }

    /// The greatest xor of members.
    pub fn greatest_in_span(&self) -> UBig {
        let mut rows = Vec::from_iter(self.rows.values().map(|row| &row.value));
        rows.sort_unstable();
        rows.into_iter().rev().fold(UBig::ZERO, |best, row| (&best ^ row).max(best))
    }

    fn reduce(&self, value: &UBig) -> Row {
        let mut rest = Row { value: value.clone(), made_of: UBig::ZERO };
        while let Some(row) = self.rows.get(&rest.value.bit_len()) {
            rest.value ^= &row.value;
            rest.made_of ^= &row.made_of;
        }
        rest
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn agrees_with_the_span_built_by_brute_force() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut basis = XorBasis::default();
            let mut members = Vec::new();
            let mut span = BTreeSet::from([0u32]);
            for _ in 0..8 {
                let value = random.u32(..32);
                match basis.insert(&value.into()) {
                    Ok(()) => {
                        assert!(!span.contains(&value));
                        span = span.iter().flat_map(|&x| [x, x ^ value]).collect();
                        members.push(value);
                    }
                    Err(used) => assert_eq!(used.iter().fold(0, |x, i| x ^ members[i]), value),
                }
                assert_eq!(basis.greatest_in_span(), UBig::from(*span.last().unwrap()));
                let least = (0..).find(|x| !span.contains(x)).unwrap();
                assert_eq!(basis.least_outside_span(), UBig::from(least));
                assert_eq!(basis.express(&least.into()), None);
            }
        }
    }
}
