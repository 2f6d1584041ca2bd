//! Positions with their right answers: small ones in order, large ones at random, and smaller ones
//! near a given one.

use fastrand::Rng;
use lastmove_search::{Budget, Outcome, Position, Result, Ruleset, Turn, Value, win_if};
use lastmove_solver::{Domain, Question, Solver};
use lastmove_theory::{BitTest, IBig, UBig};

/// What a large position may cost before it counts as out of reach.
const MOST_STEPS: u64 = 5_000_000;

#[derive(Clone)]
pub struct Case {
    pub values: Vec<Value>,
    pub position: Position,
    pub outcome: Outcome,
    pub score: Option<IBig>,
}

pub struct Oracle<'a> {
    pub game: &'a dyn Ruleset,
    pub domains: &'a [Domain],
    pub turn: Turn,
    pub solver: &'a mut Solver,
    pub budget: &'a Budget,
}

impl Case {
    pub fn weight(&self) -> IBig {
        Domain::weight(&self.values)
    }
}

impl Oracle<'_> {
    /// `None` if `--where` leaves the position out.
    pub fn case(&mut self, values: Vec<Value>) -> Result<Option<Case>> {
        let position = self.domains[0].position(self.game, &values, self.turn, self.budget)?;
        let Some(position) = position else { return Ok(None) };
        let (outcome, score) = self.solver.in_domain(&position, |solver| {
            if !position.convention().scoring {
                return Ok((solver.outcome(&position)?, None));
            }
            let answer =
                solver.solve(&position, Question { max_moves: Some(0), ..Question::default() })?;
            Ok((answer.outcome, answer.score))
        })?;
        Ok(Some(Case { values, position, outcome, score }))
    }

    /// As [`case`](Self::case), but the outer `None` is a position that is out of reach.
    pub fn case_in_reach(&mut self, values: Vec<Value>) -> Result<Option<Option<Case>>> {
        let case = self.budget.try_within(MOST_STEPS, || self.case(values))?;
        self.budget.poll_now()?;
        Ok(case.ok())
    }

    /// Small cases that win and lose by turns. Zeros come last, since programs often fail on them.
    pub fn probes(&mut self, count: usize) -> Result<Vec<Case>> {
        let (mut random, mut cases) = (Rng::with_seed(1), Vec::<Case>::new());
        for attempt in 0..2000u64 {
            // Where `--where` takes few small positions, it looks ever further.
            let doublings = if cases.len() < count { attempt.saturating_sub(400) / 20 } else { 0 };
            let span = UBig::from(6 + attempt / 40) << doublings as usize;
            let values = self.random_values(&span, None, &mut random);
            if cases.len() < 16 * count
                && (attempt < 400 || cases.len() < count)
                && cases.iter().all(|case| case.values != values)
            {
                let Some(case) = self.case_in_reach(values)? else { break };
                cases.extend(case);
            }
        }
        cases.sort_by_cached_key(|case| {
            (numbers(&case.values).contains(&IBig::ZERO), case.weight() < 4.into())
        });
        let (mut wins, mut others): (Vec<_>, Vec<_>) =
            cases.into_iter().rev().partition(|case| case.outcome == Outcome::Win);
        let by_turns = (0..count).filter_map(|turn| match win_if(turn % 2 == 0) {
            Outcome::Win => wins.pop().or_else(|| others.pop()),
            _ => others.pop().or_else(|| wins.pop()),
        });
        Ok(by_turns.collect())
    }

    /// A position with each number and length at most `span` above the lower end. Lists have `piles`
    /// numbers, or else one of the range's lengths.
    pub fn random_values(&self, span: &UBig, piles: Option<usize>, random: &mut Rng) -> Vec<Value> {
        let domain = &self.domains[random.usize(..self.domains.len())];
        let (from, to) = domain.ends();
        let top = to.clone().min(from + span);
        let draw = |random: &mut Rng| {
            let width = (&top - from).into_parts().1 + 1u8;
            let bytes = Vec::from_iter((0..width.bit_len() / 8 + 8).map(|_| random.u8(..)));
            // Programs fail at the end of the range, and where a machine's integers end.
            let edge = match random.u8(..12) {
                0 => Some(top.clone()),
                below @ (1 | 2) => {
                    Some((IBig::ONE << top.bit_len().saturating_sub(1)) - (below - 1))
                }
                _ => None,
            };
            edge.filter(|it| (from..=&top).contains(&it))
                .unwrap_or_else(|| from + UBig::from_le_bytes(&bytes) % width)
        };
        let values = domain.values(0).into_iter().enumerate().map(|(index, value)| match value {
            Value::Integer(_) if domain.is_flag(index) => Value::Integer(random.u8(..2).into()),
            Value::Integer(_) => Value::Integer(draw(random)),
            Value::Tuple(items) => Value::Tuple(
                (0..piles.unwrap_or(items.len())).map(|_| Value::Integer(draw(random))).collect(),
            ),
            Value::Text(_) => {
                let length = usize::try_from(draw(random)).unwrap_or(0);
                Value::Text((0..length).filter_map(|_| random.choice(domain.letters())).collect())
            }
        });
        values.collect()
    }

    /// Where the winning move leads, if that is in the range. Chance alone finds few large losses.
    pub fn after_best_move(&mut self, case: &Case) -> Result<Option<Case>> {
        let best = self.budget.try_within(MOST_STEPS, || self.solver.best_move(&case.position))?;
        let Ok(Some(best)) = best else { return Ok(None) };
        let words = best.to.short_words();
        let reached = Vec::from_iter(words.iter().filter_map(|word| word.parse::<IBig>().ok()));
        if reached.len() != numbers(&case.values).len() || !self.holds(&reached) {
            return Ok(None);
        }
        Ok(self.case_in_reach(with_numbers(&case.values, &mut reached.into_iter()))?.flatten())
    }

    /// Lighter positions of the range, the boldest steps first.
    pub fn lighter_than(&self, values: &[Value]) -> Vec<Vec<Value>> {
        let (own, from) = (numbers(values), self.domains[0].ends().0);
        let bits = own.iter().map(|it| (it - from).bit_len()).max().unwrap_or(0);
        // A loss often stays one only if all its numbers change together.
        let mut lists = vec![Vec::from_iter(own.iter().map(|number| from + (number - from) / 2u8))];
        for bit in (0..bits).rev() {
            let step = IBig::ONE << bit;
            lists.push(own.iter().map(|number| number & !&step).collect());
            for index in 0..own.len() {
                let mut lowered = own.clone();
                lowered[index] -= &step;
                lists.push(lowered);
            }
        }
        lists.dedup();
        lists.retain(|list| *list != own && self.holds(list));
        let lowered = lists.into_iter().map(|list| with_numbers(values, &mut list.into_iter()));
        let mut all = Vec::from_iter(self.shorter_than(values).into_iter().chain(lowered));
        all.retain(|it| Domain::weight(it) <= Domain::weight(values));
        all
    }

    fn shorter_than(&self, values: &[Value]) -> Vec<Vec<Value>> {
        let (mut all, domain) = (Vec::new(), &self.domains[0]);
        for (index, value) in values.iter().enumerate() {
            let shorter: Vec<Value> = match value {
                Value::Tuple(items) if Some(items.len()) > domain.piles() => {
                    without_each(items).map(Value::Tuple).collect()
                }
                Value::Text(text) if IBig::from(text.chars().count()) > *domain.ends().0 => {
                    let letters = Vec::from_iter(text.chars());
                    without_each(&letters).map(|it| Value::Text(String::from_iter(it))).collect()
                }
                _ => Vec::new(),
            };
            all.extend(
                shorter
                    .into_iter()
                    .map(|it| [&values[..index], &[it], &values[index + 1..]].concat()),
            );
        }
        all.dedup();
        all
    }

    fn holds(&self, numbers: &[IBig]) -> bool {
        let (from, to) = self.domains[0].ends();
        numbers.iter().all(|number| (from..=to).contains(&number))
    }
}

fn without_each<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).map(|index| [&items[..index], &items[index + 1..]].concat())
}

fn numbers(values: &[Value]) -> Vec<IBig> {
    let each = values.iter().flat_map(|value| match value {
        Value::Integer(number) => vec![number.clone()],
        Value::Text(_) => Vec::new(),
        Value::Tuple(items) => numbers(items),
    });
    each.collect()
}

fn with_numbers(values: &[Value], numbers: &mut impl Iterator<Item = IBig>) -> Vec<Value> {
    let replaced = values.iter().map(|value| match value {
        Value::Integer(old) => Value::Integer(numbers.next().unwrap_or_else(|| old.clone())),
        Value::Text(_) => value.clone(),
        Value::Tuple(items) => Value::Tuple(with_numbers(items, numbers)),
    });
    replaced.collect()
}
