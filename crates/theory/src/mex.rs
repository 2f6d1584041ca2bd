/// Finds the minimum excludant: the least natural number missing from a list.
///
/// It keeps its scratch space, so a search that takes a mex for each position allocates once.
#[derive(Default)]
pub struct Mex {
    present: Vec<bool>,
}

impl Mex {
    /// Takes time linear in the length of `values`, however large they are.
    pub fn of(&mut self, values: &[u32]) -> usize {
        // With n values the answer is at most n, so larger ones cannot matter.
        self.present.clear();
        self.present.resize(values.len(), false);
        for &value in values {
            if let Some(present) = self.present.get_mut(value as usize) {
                *present = true;
            }
        }
        self.present.iter().take_while(|&&present| present).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_least_missing_number() {
        let mut mex = Mex::default();
        assert_eq!(mex.of(&[]), 0);
        assert_eq!(mex.of(&[2, 0, 1]), 3);
        assert_eq!(mex.of(&[1, 2]), 0);
        assert_eq!(mex.of(&[0, 0, u32::MAX, 1, 3]), 2);
    }
}
