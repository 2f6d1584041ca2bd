//! `check --program`: every small position in order, then large ones at random.

mod cases;
mod detect;
mod feed;
mod process;
mod program;
mod verdicts;

use fastrand::Rng;
pub use feed::Feed;
use lastmove_render::check::ProgramTest;
use lastmove_search::{Budget, Next, Outcome, Result};
use lastmove_solver::{Check, Claimed, Counterexample, Domain, Purpose, Question};
use lastmove_theory::{BitTest, IBig, UBig};

use self::cases::{Case, Oracle};
use self::program::{Fault, Program};
use self::verdicts::Vocabulary;
use crate::arguments;
use crate::range::Scope;

const PROBES: usize = 24;
/// The most cases in one run.
const MOST_AT_ONCE: usize = 1000;
/// The longest random list, where `--piles` is not given.
const MOST_PILES: usize = 20;
/// How many random positions may be out of reach before no larger ones are drawn.
const MOST_MISSES: usize = 3;
/// The most runs spent on making a large counterexample smaller.
const MOST_SHRINKS: usize = 1000;

struct Stress<'a> {
    program: Program<'a>,
    oracle: Oracle<'a>,
    feed: Feed,
    waiting: Vec<Case>,
    fault: Option<Fault>,
    /// No lighter position of the range fails.
    is_least: bool,
    checked_to: Option<IBig>,
    tried: u64,
    /// How many positions have been gone through in order.
    visited: u64,
    report: ProgramTest,
}

pub fn run(
    arguments: &arguments::Check,
    scope: &Scope,
    budget: &Budget,
) -> Result<(Check, ProgramTest)> {
    let (game, turn) = (&*scope.game, arguments.solving.turn());
    let mut check = Check::begin(game, scope.domains(Purpose::Program)?, turn);
    let mut solver = arguments.solving.solver(budget);
    let mut oracle = Oracle { game, domains: &check.domains, turn, solver: &mut solver, budget };
    let (given, is_scoring) = (arguments.verdicts.clone(), game.convention().scoring);
    let mut program = Program {
        command: arguments.program.as_deref().unwrap_or_default(),
        timeout: arguments.timeout,
        vocabulary: Vocabulary { given, mover: turn.mover, is_scoring },
        budget: budget.clone(),
        wants_least: true,
        words_seen: [None, None],
    };
    let mut candidates = Feed::candidates(&check.domains[0].values(0));
    match arguments.layout {
        Some(Feed::Contest) => candidates.truncate(1),
        Some(feed) => candidates = vec![feed],
        None => {}
    }
    let feed = detect::layout(&mut program, &candidates, &oracle.probes(PROBES)?)?;
    let mut stress = Stress {
        program,
        oracle,
        feed,
        waiting: Vec::new(),
        fault: None,
        is_least: false,
        checked_to: None,
        tried: 0,
        visited: 0,
        report: ProgramTest { layout: feed.name(), ..ProgramTest::default() },
    };
    let ended = stress.test(scope.range.to.is_some());
    let Stress {
        program: Program { words_seen, .. },
        fault,
        is_least,
        checked_to,
        tried,
        mut report,
        ..
    } = stress;
    (check.checked_to, check.positions) = (checked_to, tried);
    check.end(ended, fault.is_some())?;
    if let [Some(win), Some(loss)] = words_seen {
        report.verdicts = Some([win, loss]);
    }
    if let Some(Fault { cases, culprit, mut deed, complaint, .. }) = fault {
        budget.restart();
        let question = Question { max_moves: Some(1), ..Question::default() };
        let answer = solver.solve(&cases[culprit].position, question)?;
        if cases.len() > 1 {
            deed += &format!(
                ", in case {} of the input below; it gets that case right alone",
                culprit + 1
            );
        }
        let (words, claimed) = (game.write(cases[culprit].values.clone())?, Claimed::Did(deed));
        check.counterexample = Some(Counterexample { words, claimed, answer, is_least });
        (report.input, report.complaint) = (program::input(feed, &cases), complaint);
    }
    Ok((check, report))
}

impl Stress<'_> {
    fn test(&mut self, is_bounded: bool) -> Result<()> {
        let size = self.oracle.domains.iter().fold(0, |sum: u64, it| sum.saturating_add(it.size()));
        let (usual, most) = if self.feed.is_single() { (200, 1000) } else { (10_000, 200_000) };
        let is_whole = self.try_in_order(if is_bounded && size <= most { size } else { usual })?;
        if self.fault.is_none() && (!is_whole || self.oracle.domains.len() > 1) {
            self.program.wants_least = false;
            self.try_at_random()?;
            self.program.wants_least = true;
            self.shrink()?;
        }
        // A wider range must not be tested less than a narrower one.
        if self.fault.is_none() && !is_whole && is_bounded {
            self.try_in_order(most)?;
        }
        Ok(())
    }

    /// Goes on through ever larger boxes, until `enough` positions are done. Says if it reached the last.
    fn try_in_order(&mut self, enough: u64) -> Result<bool> {
        let (domains, done_before) = (self.oracle.domains, std::mem::take(&mut self.visited));
        let (last, mut is_any_lighter) = (domains[0].levels() - 1, true);
        for level in 0..=last {
            if !std::mem::take(&mut is_any_lighter) {
                break;
            }
            for domain in domains {
                let room = self.lightest().map_or(u64::MAX.into(), |it| it - domain.least_weight());
                let Some(most) = u64::try_from(room).ok().filter(|&most| most >= level) else {
                    continue;
                };
                is_any_lighter = true;
                let next = domain.each_at_level(level, most, &mut |point| {
                    if self.visited >= enough && self.fault.is_none() && self.tried > 0 {
                        return Ok(Next::Break(()));
                    }
                    self.visited += 1;
                    self.oracle.budget.set_share(self.visited, enough.max(self.visited));
                    let case = (self.visited > done_before)
                        .then(|| self.oracle.case(domain.values_at(point)));
                    self.offer(case.transpose()?.flatten()).map(Next::Continue)
                })?;
                if next.is_break() {
                    self.run_waiting()?;
                    if self.fault.is_none() {
                        level.checked_sub(1).into_iter().for_each(|level| self.note_checked(level));
                    }
                    return Ok(false);
                }
            }
            if level == last || self.fault.is_some() || self.is_due(2) {
                self.run_waiting()?;
                match &self.fault {
                    None => self.note_checked(level),
                    Some(fault) if fault.cases.len() > 1 => return Ok(false),
                    Some(_) => {}
                }
            }
        }
        self.is_least = self.fault.is_some();
        Ok(true)
    }

    fn note_checked(&mut self, level: u64) {
        self.checked_to = self.checked_to.take().max(Some(self.oracle.domains[0].ends().0 + level));
    }

    /// Tries positions of ever more bits, as far as the range goes and the solver reaches.
    fn try_at_random(&mut self) -> Result<()> {
        let (from, to) = self.oracle.domains[0].ends();
        let (span, mut random) = ((to - from).into_parts().1, Rng::with_seed(2));
        let least_bits = self.checked_to.as_ref().map_or(0, |it| (it - from).bit_len());
        let (rounds, before, mut misses) =
            (if self.feed.is_single() { 100 } else { 1000 }, self.tried, 0);
        let mut largest = from.clone();
        for round in 1..=rounds {
            let bits =
                least_bits + ((span.bit_len() - least_bits) * round).div_ceil(rounds * 3 / 4);
            let is_long = self.oracle.domains.len() > 1 && random.bool() && misses == 0;
            let piles = is_long.then(|| random.usize(1..=1 + MOST_PILES * round / rounds));
            let reach = (UBig::ONE << bits).min(span.clone());
            let Some(case) =
                self.oracle.case_in_reach(self.oracle.random_values(&reach, piles, &mut random))?
            else {
                misses += 1;
                if misses == MOST_MISSES { break } else { continue }
            };
            let lost = match &case {
                Some(case) if case.outcome == Outcome::Win => self.oracle.after_best_move(case)?,
                _ => None,
            };
            largest = from + reach;
            self.waiting
                .extend(case.into_iter().chain(lost).filter(|it| self.feed.can_hold(&it.values)));
            // Runs stay short here, so that a program which is too slow shows it on one case.
            if self.feed.is_single() || round % (rounds / 25) == 0 {
                self.run_random(before, &largest)?;
            }
            if self.fault.is_some() {
                return Ok(());
            }
        }
        self.run_random(before, &largest)
    }

    fn run_random(&mut self, tried_before: u64, largest: &IBig) -> Result<()> {
        self.run_waiting()?;
        (self.report.random, self.report.largest) = (self.tried - tried_before, largest.clone());
        Ok(())
    }

    fn shrink(&mut self) -> Result<()> {
        let mut runs = 0;
        'smaller: while let Some([case]) = self.fault.as_ref().map(|fault| &fault.cases[..])
            && runs < MOST_SHRINKS
        {
            for values in self.oracle.lighter_than(&case.values) {
                let case = self.oracle.case_in_reach(values)?.flatten();
                let Some(case) = case.filter(|it| self.feed.can_hold(&it.values)) else { continue };
                runs += 1;
                if let Some(fault) = self.program.try_on(self.feed, &[case])?.fault {
                    // Each of these has cost the whole timeout.
                    runs += if fault.is_timeout { MOST_SHRINKS / 2 } else { 0 };
                    self.fault = Some(fault);
                    continue 'smaller;
                }
                if runs >= MOST_SHRINKS || self.fault.as_ref().is_some_and(|it| it.is_timeout) {
                    break;
                }
            }
            break;
        }
        Ok(())
    }

    fn lightest(&self) -> Option<IBig> {
        self.fault.as_ref().map(|fault| fault.cases[fault.culprit].weight())
    }

    fn offer(&mut self, case: Option<Case>) -> Result<()> {
        self.waiting.extend(case.filter(|it| self.feed.can_hold(&it.values)));
        if self.is_due(1) { self.run_waiting() } else { Ok(()) }
    }

    /// Whether `1 / share` of a run's cases wait. Runs start small, so that an early hang is cheap.
    fn is_due(&self, share: usize) -> bool {
        let most = if self.feed.is_single() { 1 } else { MOST_AT_ONCE };
        self.waiting.len() * share >= (self.tried as usize).clamp(1, most)
    }

    fn run_waiting(&mut self) -> Result<()> {
        let (mut cases, lightest) = (std::mem::take(&mut self.waiting), self.lightest());
        cases.retain(|case| lightest.as_ref().is_none_or(|it| Domain::weight(&case.values) < *it));
        cases.sort_by_cached_key(Case::weight);
        for cases in cases.chunks(if self.feed.is_single() { 1 } else { MOST_AT_ONCE }) {
            let found = self.program.first_fault(self.feed, cases)?;
            self.tried += cases.len() as u64;
            if found.is_some() {
                self.fault = found;
                break;
            }
        }
        Ok(())
    }
}
