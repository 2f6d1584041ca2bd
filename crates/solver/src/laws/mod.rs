//! Laws: found from tables, proved, kept, and used where search cannot go.
//!
//! Every attempt is bounded in steps, so that a run gives the same result on any machine.

mod by_law;
mod count;
mod discover;
mod fit;
mod frame;
mod law_search;
mod probe;
mod readable;
mod sample_table;
mod settle;
mod space;

use lastmove_logic::{Supported, Unsupported};
use lastmove_proof::Law;
use lastmove_search::{Budget, Result, is_limit};

pub use self::discover::{Certainty, Discovery, Found, Member, Proof, Status};
use self::law_search::{LawSearch, Restriction};
use self::sample_table::SampleTables;
pub(crate) use self::settle::Settled;
use self::space::Space;

/// How many rounds of ever larger tables a quick look takes, and a thorough one.
const QUICK: usize = 2;
const THOROUGH: usize = sample_table::TABLES + 1;

/// Begins the line that follows the message of a limit.
pub const NO_LAW: &str = "\nNo law can answer: ";
const TOO_HARD: &str = "the proof grew too large to finish";

/// What a solver has proved, and how far it has tried.
#[derive(Default)]
pub(crate) struct Laws {
    searches: Vec<LawSearch>,
    sample_tables: SampleTables,
}

/// What is wanted of a law.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Outcomes,
    Values,
    /// Values, unless the first tables show them growing.
    BoundedValues,
}

impl Laws {
    /// Those that are proved so far.
    fn known<'a>(&'a self, space: &'a Space, need: Need) -> impl Iterator<Item = &'a Law> {
        self.searches.iter().filter(|it| it.space.is(space)).filter_map(move |it| it.law(need))
    }

    /// The place of its search.
    fn search(
        &mut self,
        space: &Space,
        restriction: &Restriction,
        budget: &Budget,
    ) -> Result<usize> {
        let known = self
            .searches
            .iter()
            .position(|it| it.space.is(space) && it.restriction.is(restriction));
        if known.is_none() {
            self.searches.push(LawSearch::new(space.clone(), restriction.clone(), budget)?);
        }
        Ok(known.unwrap_or(self.searches.len() - 1))
    }

    /// The searches for whose positions play is sound and ends, the widest first; or why there is none.
    fn grounded(
        &mut self,
        space: &Space,
        asked: Option<&Restriction>,
        budget: &Budget,
    ) -> Result<Supported<Vec<usize>>> {
        let (mut grounded, mut obstacle) = (Vec::new(), None);
        for restriction in [&Restriction::from(0)].into_iter().chain(asked) {
            let search = self.search(space, restriction, budget)?;
            match &self.searches[search].founded {
                Ok(_) => grounded.push(search),
                Err(why) => obstacle = Some(why.clone()),
            }
        }
        Ok(obstacle.filter(|_| grounded.is_empty()).map_or(Ok(grounded), Err))
    }

    /// A law for all positions, or else for those that `asked` takes.
    fn seek(
        &mut self,
        space: &Space,
        asked: Option<&Restriction>,
        (need, rounds): (Need, usize),
        budget: &Budget,
    ) -> Result<Supported<Law>> {
        let searches = match self.grounded(space, asked, budget)? {
            Ok(searches) => searches,
            Err(why) => return Ok(Err(why)),
        };
        let mut why = Unsupported::because("no law was looked for");
        for round in 0..=rounds {
            for &search in &searches {
                match self.searches[search].advance(
                    (need, round),
                    &mut self.sample_tables,
                    budget,
                )? {
                    Ok(law) => return Ok(Ok(law)),
                    Err(obstacle) => why = obstacle,
                }
            }
        }
        Ok(Err(why))
    }
}

/// Runs work that may be given up. Only the end of the caller's own time is an error.
pub(crate) fn optional<T>(
    budget: &Budget,
    steps: u64,
    work: impl FnOnce() -> Result<T>,
) -> Result<Option<T>> {
    match budget.within(steps, work) {
        Err(error) if is_limit(&error) => budget.poll_now().map(|()| None),
        done => done.map(Some),
    }
}
