//! The moves of a pile of any size, from the game's description and not from its rules.

use lastmove_heaps::Leaves;
use lastmove_search::{Budget, Listing, Next, Place, Position, Result, Source, Step};
use lastmove_theory::UBig;

use super::Heap;

impl Heap {
    /// Streams the moves of `pile`, which stands at `place`: those to the value `target`, or else all.
    pub fn moves(
        &self,
        (position, place): (&Position, Place),
        pile: &UBig,
        target: Option<&UBig>,
        budget: &Budget,
        mut sink: impl FnMut(&dyn Step) -> Result<Next>,
    ) -> Result<Listing> {
        let Ok(target) = target.map(u32::try_from).transpose() else {
            return Ok(Listing::Complete);
        };
        if target.is_some() {
            self.reach(pile)?;
        }
        let next =
            self.each_cut(self.growth.representative(pile), target, budget, |taken, smaller| {
                for pieces in
                    self.spellings(pile, [smaller.into(), pile - taken - smaller], budget)?
                {
                    let leaves = Vec::from_iter(pieces.into_iter().map(|it| vec![it.into()]));
                    let listing =
                        position.moves_at(place, Source::Given(&leaves), budget, &mut sink)?;
                    if listing == Some(Listing::Stopped) {
                        return Ok(Next::Break(()));
                    }
                }
                Ok(Next::Continue(()))
            })?;
        Ok(if next.is_break() { Listing::Stopped } else { Listing::Complete })
    }

    /// The ways in which the rules give the move that leaves two parts, of which 0 is no part.
    fn spellings(&self, pile: &UBig, parts: [UBig; 2], budget: &Budget) -> Result<Vec<Vec<UBig>>> {
        match &self.game.spelling {
            Some(spelling) => spelling.of(pile, parts, budget),
            None => Ok(vec![parts[usize::from(parts[0].is_zero())..].to_vec()]),
        }
    }

    /// Whether a rules file gives just these pieces as a move of `pile`.
    pub fn allows(&self, pile: &UBig, pieces: &[UBig], budget: &Budget) -> Result<bool> {
        let parts = [0, 1].map(|place| pieces.get(place).cloned().unwrap_or_default());
        Ok(self.spellings(pile, parts, budget)?.iter().any(|it| it == pieces))
    }

    /// Gives each move as what it takes, and the smaller part of a split or else 0.
    fn each_cut(
        &self,
        pile: u64,
        target: Option<u32>,
        budget: &Budget,
        mut sink: impl FnMut(u64, u64) -> Result<Next>,
    ) -> Result<Next> {
        let rules = &self.game.rules;
        let is_wanted = |a: u64, b: u64| {
            let sequence = self.growth.sequence();
            target.is_none() || sequence.get(a).zip(sequence.get(b)).map(|(a, b)| a ^ b) == target
        };
        let whole = rules.amounts(Leaves::Nothing).contains(pile).then_some(pile);
        for taken in rules.amounts(Leaves::One).up_to(pile.saturating_sub(1)).chain(whole) {
            budget.poll()?;
            if is_wanted(0, pile - taken) && sink(taken, 0)?.is_break() {
                return Ok(Next::Break(()));
            }
        }
        let period = self.growth.sequence().period();
        let (start, length) = period.map_or((u64::MAX, 0), |it| (it.preperiod, it.period));
        for taken in rules.amounts(Leaves::Two).up_to(pile) {
            let rest = pile - taken;
            // Once both parts are past the preperiod, a whole period without a move shows that none follows.
            let mut horizon = start + length;
            for smaller in 1..=rest.saturating_sub(rules.is_unequal().into()) / 2 {
                budget.poll()?;
                if smaller > horizon {
                    break;
                }
                if is_wanted(smaller, rest - smaller) {
                    horizon = horizon.max(smaller + length);
                    if sink(taken, smaller)?.is_break() {
                        return Ok(Next::Break(()));
                    }
                }
            }
        }
        Ok(Next::Continue(()))
    }
}
