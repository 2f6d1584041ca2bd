//! Tables by plain search, for guesses to be made from and tested on.

use lastmove_proof::{DRAW, LOSS, WIN};
use lastmove_search::{Budget, MeteredVec, NO_LABEL, Outcome, Result, Ruleset, Turn, too_large};

use super::optional;
use crate::answer::Question;
use crate::domain::Domain;
use crate::solver::{Method, Solver};

/// About how many positions the table of each round has: of one number, of several, and of strings.
const POSITIONS: [[u64; 4]; 3] = [
    [320, 5120, 81_920, 1_310_720],
    [6400, 102_400, 1_638_400, 13_000_000],
    [500, 4000, 32_000, 250_000],
];
const STEPS: [u64; 4] = [20_000_000, 40_000_000, 80_000_000, 160_000_000];

const MOST_SHOWN: usize = 12;

/// The label of a position that the range leaves out.
pub(super) const LEFT_OUT: u32 = 0;

pub(super) struct Survey {
    pub domain: Domain,
    /// In the domain's order: [`LOSS`], [`WIN`] or [`DRAW`], or one more than the Grundy value.
    pub labels: MeteredVec<u32>,
}

impl Survey {
    /// The round's table of positions like those of `like`, unless it costs too much.
    pub fn take(
        game: &dyn Ruleset,
        like: &Domain,
        (turn, wants_values): (Turn, bool),
        round: usize,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let kind = if like.letters().is_empty() { usize::from(like.names().len() > 1) } else { 2 };
        let domain = like.with_about(POSITIONS[kind][round])?;
        optional(budget, STEPS[round], || {
            let labels =
                Solver::new(budget, Method::Search).labels(game, &domain, turn, wants_values)?;
            Ok(Self { domain, labels })
        })
    }

    /// In a table of outcomes, the lightest losses, as far as no lighter one can lie outside it.
    pub fn first_losing(&self) -> Vec<Vec<String>> {
        let Self { domain, labels } = self;
        let lost = (0..labels.len()).filter(|it| labels[*it] == LOSS);
        let mut lost =
            Vec::from_iter(lost.map(|it| (Domain::weight(&domain.values(it as u64)), it)));
        lost.retain(|it| it.0 < domain.least_weight() + domain.levels());
        lost.sort();
        lost.iter().take(MOST_SHOWN).map(|it| domain.words(it.1)).collect()
    }
}

impl Solver {
    fn labels(
        &mut self,
        game: &dyn Ruleset,
        domain: &Domain,
        turn: Turn,
        wants_values: bool,
    ) -> Result<MeteredVec<u32>> {
        let (budget, mut all) = (self.budget.clone(), MeteredVec::new(&self.budget));
        let most = if wants_values { NO_LABEL } else { 1 };
        let bulk = self.in_bulk(game, domain, turn, wants_values, &mut |_, labels| {
            labels.iter().try_for_each(|&it| {
                all.push(if it == NO_LABEL { LEFT_OUT } else { it.min(most) + 1 })
            })
        })?;
        let question = Question { grundy: wants_values, ..Question::default() };
        for index in bulk.done..domain.size() {
            let Some(position) = domain.position(game, &domain.values(index), turn, &budget)?
            else {
                all.push(LEFT_OUT)?;
                continue;
            };
            let finding = self.in_domain(&position, |solver| solver.find(&position, question))?;
            all.push(match (finding.grundy.filter(|_| wants_values), finding.outcome) {
                (Some(value), _) => {
                    u32::try_from(value + 1u8).map_err(|_| too_large("a value is too large"))?
                }
                (_, outcome) => label_of(outcome),
            })?;
        }
        Ok(all)
    }
}

pub(super) fn label_of(outcome: Outcome) -> u32 {
    match outcome {
        Outcome::Loss => LOSS,
        Outcome::Win => WIN,
        Outcome::Draw => DRAW,
    }
}
