//! How many positions of a domain lose.

use lastmove_proof::Tally;
use lastmove_search::{Context, NO_LABEL, Outcome, Result, Ruleset, Turn, is_limit, too_large};
use lastmove_theory::{IBig, UBig};

use crate::answer::{Basis, Question};
use crate::domain::Domain;
use crate::laws::NO_LAW;
use crate::range::Expression;
use crate::solver::{Method, Solver};
use crate::subject::Subject;

/// The most positions that are counted one by one.
const MAX_POSITIONS: u64 = 1_000_000_000_000;
/// A count of up to so many positions is first tried one by one, for so many steps.
const MAX_SEARCHED_FIRST: u64 = 300_000_000;
const STEPS_FOR_SEARCH: u64 = 50_000_000;

/// What a count found.
pub struct Count {
    /// The game, and how it is played.
    pub subject: Subject,
    /// The positions.
    pub domain: Domain,
    /// `Theorem` only if a theorem decided every position.
    pub basis: Basis,
    /// How many positions the domain has.
    pub positions: UBig,
    /// How many of them the mover loses.
    pub losing: UBig,
    /// How many are drawn.
    pub drawn: UBig,
    /// The total weight of the losing positions, if a weight was given.
    pub sum: Option<IBig>,
    /// How the rules were run, if there is more than one way.
    pub method: Option<String>,
}

impl Solver {
    /// Counts the losing positions, and adds up their weights. The budget is for the whole count.
    ///
    /// `twin` is the same game as a rules file, from which a law can be proved.
    pub fn count(
        &mut self,
        (game, twin): (&dyn Ruleset, Option<&dyn Ruleset>),
        domain: Domain,
        turn: Turn,
        weight: Option<Expression<IBig>>,
    ) -> Result<Count> {
        let (budget, size, weight) = (self.budget.clone(), domain.size(), weight.as_ref());
        if let Some(count) = self.count_by_sequence(game, &domain, turn, weight)? {
            return Ok(count);
        }
        let needs_law = size > MAX_POSITIONS || self.method == Method::Proof;
        let (rules, mut note) = (twin.unwrap_or(game), String::new());
        if self.method != Method::Search && (needs_law || rules.encodable().is_some()) {
            if !needs_law && size <= MAX_SEARCHED_FIRST {
                match budget
                    .within(STEPS_FOR_SEARCH, || self.count_each(game, &domain, turn, weight))
                {
                    Err(error) if is_limit(&error) && !budget.is_spent() => {}
                    counted => return counted,
                }
            }
            let is_thorough = needs_law || size > MAX_SEARCHED_FIRST;
            match self.count_by_law(rules, (&domain, turn), weight, is_thorough)? {
                Ok([lost, won, Tally { count: drawn, .. }]) => {
                    return Ok(Count {
                        subject: Subject::of(game, turn),
                        domain,
                        basis: Basis::Proof,
                        positions: &lost.count + won.count + &drawn,
                        losing: lost.count,
                        drawn,
                        sum: weight.map(|_| lost.sum),
                        method: Some("the automaton of a proved law, digit by digit".into()),
                    });
                }
                Err(why) => note = format!("{NO_LAW}{why}."),
            }
        }
        let counted = match (needs_law, self.method) {
            (_, Method::Proof) => Err(too_large("--method proof cannot answer")),
            (true, _) => Err(too_large("a count goes through at most 10^12 positions; lower --to")),
            _ => self.count_each(game, &domain, turn, weight),
        };
        let lacks_note =
            counted.as_ref().is_err_and(|it| is_limit(it) && !it.to_string().contains(NO_LAW));
        if lacks_note { counted.reword(|message| format!("{message}{note}")) } else { counted }
    }

    fn count_each(
        &mut self,
        game: &dyn Ruleset,
        domain: &Domain,
        turn: Turn,
        weight: Option<&Expression<IBig>>,
    ) -> Result<Count> {
        let size = domain.size();
        let (mut positions, mut losing, mut drawn, mut sum) = (0, 0, 0, IBig::ZERO);
        let bulk = self.in_bulk(game, domain, turn, false, &mut |first, labels| {
            positions += u64::from(labels.iter().map(|&it| u32::from(it != NO_LABEL)).sum::<u32>());
            losing += u64::from(labels.iter().map(|&it| u32::from(it == 0)).sum::<u32>());
            let Some(weight) = &weight else { return Ok(()) };
            for (along, _) in (0..).zip(labels).filter(|(_, label)| **label == 0) {
                let mut point = first.to_vec();
                point[first.len() - 1] += along;
                sum += domain.evaluate(weight, &point, IBig::from)?;
            }
            Ok(())
        })?;
        let (mut basis, mut last) = (bulk.basis, None);
        for index in bulk.done..size {
            self.budget.set_share(index, size);
            let values = domain.values(index);
            let Some(position) = domain.position(game, &values, turn, &self.budget)? else {
                continue;
            };
            let finding =
                self.in_domain(&position, |solver| solver.find(&position, Question::default()))?;
            (positions, basis, last) = (positions + 1, basis.and(finding.basis()), Some(position));
            drawn += u64::from(finding.outcome == Outcome::Draw);
            if finding.outcome == Outcome::Loss {
                losing += 1;
                sum += weight.as_ref().map_or(Ok(IBig::ZERO), |weight| weight.at(&values))?;
            }
        }
        let basis = if positions == 0 { Basis::Search } else { basis };
        let method = bulk.method.or_else(|| self.method(&last?));
        let (subject, sum) = (Subject::of(game, turn), weight.map(|_| sum));
        let ([positions, losing, drawn], domain) =
            ([positions, losing, drawn].map(UBig::from), domain.clone());
        Ok(Count { subject, domain, basis, positions, losing, drawn, sum, method })
    }
}
