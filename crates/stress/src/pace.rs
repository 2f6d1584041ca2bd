//! How long the program takes, and so how many cases one run should have.

use std::time::Duration;

/// A program must cope with this many cases in one run.
pub const USUAL_CASES: usize = 1000;
/// A quick program gets longer runs, since starting it would otherwise take most of the time.
const MAX_CASES: usize = 16_000;
/// A run that ends sooner is never suspected of hanging.
const MIN_PATIENCE: Duration = Duration::from_millis(100);

pub struct Pace {
    timeout: Duration,
    fastest: Duration,
    slowest: Duration,
    max_cases: usize,
    /// How many cases fit well within the timeout.
    pub cases_at_once: usize,
}

impl Pace {
    pub fn new(timeout: Duration) -> Self {
        let (fastest, slowest) = (timeout, Duration::ZERO);
        Self { timeout, fastest, slowest, max_cases: MAX_CASES, cases_at_once: USUAL_CASES }
    }

    pub fn forbid_long_runs(&mut self) {
        self.max_cases = USUAL_CASES;
        self.cases_at_once = self.cases_at_once.min(USUAL_CASES);
    }

    /// Takes note of a run that ended normally.
    pub fn note(&mut self, cases: usize, elapsed: Duration) {
        (self.fastest, self.slowest) = (self.fastest.min(elapsed), self.slowest.max(elapsed));
        let (work, aim) = (self.work_in(elapsed), self.timeout / 4);
        if work > aim {
            self.cases_at_once = ((cases as f64 * aim.div_duration_f64(work)) as usize).max(1);
        } else if work < aim / 4 {
            self.cases_at_once = self.cases_at_once.max(2 * cases).min(self.max_cases);
        }
    }

    /// The time of a run, less the time that the program takes to start.
    pub fn work_in(&self, elapsed: Duration) -> Duration {
        elapsed.saturating_sub(self.fastest)
    }

    /// After this long, a run has probably hung. Only the whole timeout makes that a fault.
    pub fn patience(&self) -> Duration {
        (self.slowest * 3).max(MIN_PATIENCE).min(self.timeout)
    }
}
