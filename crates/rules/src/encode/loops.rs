//! Encodes a loop with an existential quantifier over its rounds.
//!
//! Each of its variables must be known as a function of the round. A first pass guesses those functions,
//! and a wrong guess becomes a fault, which the prover must show never happens.

use lastmove_logic::{Cases, Formula, Linear, Predicate, Symbol};
use lastmove_native::{Atom, Label, Statement, Variable};
use lastmove_theory::IBig;

use super::reader::{Event, Flow, Halt, Jump, Reader, Step};

const IRREGULAR: &str = "a loop changes a variable by more than a constant step";

/// How a loop's variables go from round to round.
enum Progress {
    /// Each variable grows by its own constant. The rounds are 0, 1, 2 and so on.
    Steps(Vec<IBig>),
    /// `Factor(base, start)`: the loop has one variable, which begins at `start` and is multiplied by
    /// `base`. The rounds are the powers of `base`.
    Factor(u32, IBig),
}

impl Reader<'_> {
    pub fn repeat(
        &mut self,
        label: Label,
        variables: &[(Variable, Atom)],
        body: &[Statement],
    ) -> Step<Flow> {
        let (logic, mark, round) = (self.logic, self.mark, self.logic.variable());
        let firsts = Vec::from_iter(variables.iter().map(|(_, first)| self.value(*first)));
        let before = self.values.clone();
        let progress = self.guess_progress(label, variables, &firsts, body)?;
        (self.values, self.mark) = (before, mark);
        let progress = progress.ok_or_else(|| Halt::Unsupported(self.why(IRREGULAR)))?;
        let (now, is_round, next_round) = (
            self.values_in(&round.into(), &progress, &firsts)?,
            progress.is_round(round, self),
            progress.after(round),
        );
        variables.iter().zip(now).for_each(|((it, _), value)| self.values[*it as usize] = value);
        let mut flow = self.run(body)?;
        self.mark = mark;

        let next = self.values_in(&next_round, &progress, &firsts)?;
        for jump in flow.take_jumps_to(label) {
            for (found, guessed) in jump.values.iter().zip(&next).filter(|(a, b)| a != b) {
                let gap = logic.pair(found, guessed, |a, b| Some((a.clone() - b).into()));
                let is_wrong = logic.and([jump.when, logic.is_true(&self.or_too_many(gap)?)]);
                self.fault(is_wrong, IRREGULAR, &mut flow);
            }
        }

        let leaves = logic.or(flow.jumps.iter().map(|it| it.when));
        let (earlier, ends) = (logic.variable(), logic.and([is_round, leaves]));
        let ends_earlier = logic.substitute(ends, &[(round, earlier.into())]);
        let has_ended =
            logic.exists(&[earlier], logic.and([logic.less(earlier, round), ends_earlier]));
        let is_reached = logic.and([is_round, logic.not(has_ended)]);
        let (goes_on, ever_ends) = (logic.not(leaves), logic.exists(&[round], ends));
        let is_orderly = logic.holds_downwards(goes_on, round);
        let events = flow.events.into_iter().map(|Event { when, rounds, deed }| {
            // If this round goes on, then so did all before it.
            let is_implied = is_orderly && logic.and([when, goes_on]) == when;
            let when = logic.and([when, if is_implied { is_round } else { is_reached }]);
            Event { when, rounds: [round].into_iter().chain(rounds).collect(), deed }
        });
        let mut whole = Flow { events: events.collect(), jumps: Vec::new() };
        self.fault(logic.not(ever_ends), "a loop may never end", &mut whole);

        let last_round = logic.the(None, |last| {
            let is_last =
                logic.substitute(logic.and([is_reached, leaves]), &[(round, last.into())]);
            logic.or([is_last, logic.and([logic.not(ever_ends), logic.equal(last, 0)])])
        });
        // What follows the loop may read any of its variables as the last round left it.
        let last = [(round, last_round)];
        for value in self.values.iter_mut().filter(|it| logic.varies(it, round)) {
            *value = logic.substitute_cases(value, &last);
        }
        let is_only_way = flow.jumps.len() == 1;
        for Jump { when, target, values } in flow.jumps {
            let when = match is_only_way {
                true => Formula::TRUE,
                false => logic.exists(&[round], logic.and([is_reached, when])),
            };
            let values = values.iter().map(|it| logic.substitute_cases(it, &last)).collect();
            whole.jumps.push(Jump { when, target, values });
        }
        Ok(whole)
    }

    fn guess_progress(
        &mut self,
        label: Label,
        variables: &[(Variable, Atom)],
        firsts: &[Cases],
        body: &[Statement],
    ) -> Step<Option<Progress>> {
        // A difference has no known sign, so nothing about it is taken for granted.
        let unknown = |_| Linear::from(self.logic.variable()) - self.logic.variable();
        let unknowns = Vec::from_iter(variables.iter().map(unknown));
        for ((variable, _), unknown) in variables.iter().zip(&unknowns) {
            self.values[*variable as usize] = unknown.into();
        }
        let repeats = self.run(body)?.take_jumps_to(label);
        let Some(repeat) = repeats.first() else {
            return Ok(Some(Progress::Steps(vec![IBig::ZERO; variables.len()])));
        };
        let nexts = repeat.values.iter().map(Cases::linear).collect::<Option<Vec<_>>>();
        let Some(nexts) = nexts else { return Ok(None) };
        let step = |(next, now): (&&Linear, &Linear)| ((*next).clone() - now).constant().cloned();
        let steps = nexts.iter().zip(&unknowns).map(step).collect::<Option<_>>();
        Ok(steps.map(Progress::Steps).or_else(|| {
            let ([next], [first]) = (&nexts[..], firsts) else { return None };
            let factor = next.terms().values().next()?;
            let is_product = **next == unknowns[0].clone() * factor;
            let factor = u32::try_from(factor).ok().filter(|it| is_product && *it >= 2)?;
            Some(Progress::Factor(factor, first.linear()?.constant()?.clone()))
        }))
    }

    fn values_in(&self, round: &Linear, progress: &Progress, firsts: &[Cases]) -> Step<Vec<Cases>> {
        let steps = match progress {
            Progress::Factor(_, first) => return Ok(vec![(round.clone() * first).into()]),
            Progress::Steps(steps) => steps,
        };
        let each = firsts.iter().zip(steps).map(|(first, step)| {
            self.or_too_many(self.logic.map(first, |it| Some((round.clone() * step + it).into())))
        });
        each.collect()
    }
}

impl Progress {
    fn is_round(&self, round: Symbol, reader: &Reader<'_>) -> Formula {
        match *self {
            Self::Steps(_) => Formula::TRUE,
            Self::Factor(base, _) => reader.logic.holds(Predicate::Power(base), vec![round.into()]),
        }
    }

    fn after(&self, round: Symbol) -> Linear {
        match *self {
            Self::Steps(_) => Linear::from(round) + 1,
            Self::Factor(factor, _) => Linear::from(round) * &factor.into(),
        }
    }
}
