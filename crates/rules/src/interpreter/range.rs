//! `range`, on integers of any size.

use dashu_base::DivEuclid;
use lastmove_theory::IBig;

#[derive(Clone)]
pub struct Range {
    pub start: IBig,
    pub stop: IBig,
    /// Never 0.
    pub step: IBig,
}

impl Range {
    /// About what its numbers take on the heap.
    #[inline]
    pub fn bytes(&self) -> usize {
        let words = [&self.start, &self.stop, &self.step].map(|it| it.as_sign_words().1.len());
        8 * words.iter().sum::<usize>()
    }

    pub fn is_empty(&self) -> bool {
        if self.step > IBig::ZERO { self.start >= self.stop } else { self.start <= self.stop }
    }

    pub fn length(&self) -> IBig {
        let (span, step) = match self.step > IBig::ZERO {
            true => (&self.stop - &self.start, self.step.clone()),
            false => (&self.start - &self.stop, -&self.step),
        };
        ((span - 1u8).div_euclid(step) + 1u8).max(IBig::ZERO)
    }

    pub fn at(&self, index: &IBig) -> IBig {
        &self.start + index * &self.step
    }

    pub fn contains(&self, number: &IBig) -> bool {
        let offset = number - &self.start;
        let index = &offset / &self.step;
        &index * &self.step == offset && index >= IBig::ZERO && index < self.length()
    }

    pub fn reversed(&self) -> Self {
        let start = self.at(&(self.length() - 1u8));
        Self { start, stop: &self.start - &self.step, step: -&self.step }
    }

    /// A key that is equal for two ranges exactly when they have the same items.
    pub fn signature(&self) -> [IBig; 3] {
        let length = self.length();
        let if_longer =
            |than: u8, part: &IBig| if length > than.into() { part.clone() } else { IBig::ZERO };
        [if_longer(0, &self.start), if_longer(1, &self.step), length.clone()]
    }

    /// The indices that a slice picks from a sequence of this length.
    pub fn of_slice(start: Option<IBig>, stop: Option<IBig>, step: IBig, length: &IBig) -> Self {
        let forwards = step > IBig::ZERO;
        let (least, most) =
            if forwards { (IBig::ZERO, length.clone()) } else { (IBig::NEG_ONE, length - 1u8) };
        let bound = |given: Option<IBig>, is_least: bool| match given {
            None if is_least => least.clone(),
            None => most.clone(),
            Some(index) if index < IBig::ZERO => (index + length).max(least.clone()),
            Some(index) => index.min(most.clone()),
        };
        Self { start: bound(start, forwards), stop: bound(stop, !forwards), step }
    }
}
