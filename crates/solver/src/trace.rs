//! The record of which strategies were tried, and what came of each.

use std::fmt;

/// What came of a strategy that applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It gave the answer.
    Answered,
    /// It answered a smaller query for another strategy, such as one game of a sum.
    AnsweredPart,
    /// It met a limit, or used up its turn.
    GaveUp,
    /// It ran to its end without an answer.
    Failed,
}

/// One decision of the scheduler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The strategy's name.
    pub strategy: &'static str,
    /// What came of it.
    pub verdict: Verdict,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::Answered => "answered",
            Verdict::AnsweredPart => "answered a part",
            Verdict::GaveUp => "gave up",
            Verdict::Failed => "failed",
        };
        write!(f, "{} {verdict}", self.strategy)
    }
}

/// The decisions as a sentence.
pub fn describe(trace: &[Decision]) -> String {
    format!("Strategies: {}.", Vec::from_iter(trace.iter().map(Decision::to_string)).join("; "))
}

/// Keeps each different decision once, in the order in which they first came.
#[derive(Default)]
pub(crate) struct Tracer {
    /// `None` unless a trace was asked for.
    decisions: Option<Vec<Decision>>,
    /// How many strategies are running, one inside another.
    depth: usize,
}

impl Tracer {
    pub fn new(is_on: bool) -> Self {
        Self { decisions: is_on.then(Vec::new), depth: 0 }
    }

    pub fn enter(&mut self) {
        self.depth += 1;
    }

    pub fn leave(&mut self, strategy: &'static str, verdict: impl FnOnce() -> Option<Verdict>) {
        self.depth -= 1;
        let verdict = match verdict() {
            Some(verdict) if self.depth == 0 => verdict,
            Some(Verdict::Answered) => Verdict::AnsweredPart,
            _ => return,
        };
        let decision = Decision { strategy, verdict };
        tracing::debug!("{decision}");
        if let Some(decisions) = self.decisions.as_mut().filter(|all| !all.contains(&decision)) {
            decisions.push(decision);
        }
    }

    pub fn into_trace(self) -> Vec<Decision> {
        self.decisions.unwrap_or_default()
    }
}
