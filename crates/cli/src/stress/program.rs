//! The user's program, and whether it answers some cases rightly.

use std::time::Duration;

use lastmove_notation::quote;
use lastmove_search::explain::{brief, plural};
use lastmove_search::{Budget, Outcome, Result};

use super::cases::Case;
use super::feed::Feed;
use super::process::{self, Ending, Run};
use super::verdicts::{Meaning, Reply, Vocabulary};

pub struct Program<'a> {
    pub command: &'a str,
    pub timeout: Duration,
    pub vocabulary: Vocabulary,
    pub budget: Budget,
    /// Whether the first fault among some cases is wanted, and not just any.
    pub wants_least: bool,
    /// What it has rightly printed for a win and for a loss.
    pub words_seen: [Option<String>; 2],
}

/// What came of one run.
pub struct Trial {
    pub run: Run,
    pub replies: Vec<Reply>,
    /// It ended normally, with one answer for each case.
    pub is_well_formed: bool,
    pub fault: Option<Fault>,
}

/// An input on which the program fails.
#[derive(Clone)]
pub struct Fault {
    pub cases: Vec<Case>,
    /// The case that is answered wrongly, or the last if the whole run failed.
    pub culprit: usize,
    /// The end of the sentence "The program ...".
    pub deed: String,
    pub complaint: String,
    pub is_timeout: bool,
}

impl Program<'_> {
    pub fn try_on(&mut self, feed: Feed, cases: &[Case]) -> Result<Trial> {
        let run = process::run(self.command, &input(feed, cases), self.timeout, &self.budget)?;
        let replies = match run.ending {
            Ending::Exited(_) => self.vocabulary.read(&run.output, cases.len(), feed.is_single()),
            _ => Vec::new(),
        };
        let mishap = self.mishap(&run, replies.len(), cases.len());
        let is_well_formed = mishap.is_none();
        let wrong = mishap.map(|deed| (cases.len() - 1, deed)).or_else(|| {
            let index =
                cases.iter().zip(&replies).position(|(case, reply)| !agrees(reply, case))?;
            Some((index, misjudgement(&replies[index])))
        });
        for (case, reply) in cases.iter().zip(&replies).filter(|_| wrong.is_none()) {
            if case.outcome != Outcome::Draw
                && !matches!(reply.meaning, Some(Meaning::Score(_) | Meaning::Move))
            {
                self.words_seen[usize::from(case.outcome == Outcome::Loss)] =
                    Some(reply.text.clone());
            }
        }
        let fault = wrong.map(|(culprit, deed)| Fault {
            cases: cases.to_vec(),
            culprit,
            deed,
            complaint: run.complaint.clone(),
            is_timeout: run.ending == Ending::TimedOut,
        });
        Ok(Trial { run, replies, is_well_formed, fault })
    }

    /// The first case that fails alone; or else few cases that fail together.
    pub fn first_fault(&mut self, feed: Feed, cases: &[Case]) -> Result<Option<Fault>> {
        let Some(fault) = self.try_on(feed, cases)?.fault else { return Ok(None) };
        if cases.len() == 1 {
            return Ok(Some(fault));
        }
        // If the largest case is too slow alone, halving would only wait for the timeout again and again.
        if fault.is_timeout
            && !self.wants_least
            && let Some(slow) = self.try_on(feed, &cases[cases.len() - 1..])?.fault
        {
            return Ok(Some(slow));
        }
        let (early, late) = cases.split_at(cases.len() / 2);
        for half in [early, late] {
            if let Some(smaller) = self.first_fault(feed, half)? {
                return Ok(Some(smaller));
            }
        }
        // Many cases may simply take longer than one.
        if fault.is_timeout { Ok(None) } else { self.thin_out(feed, fault).map(Some) }
    }

    /// Drops the cases that a fault can do without.
    fn thin_out(&mut self, feed: Feed, mut fault: Fault) -> Result<Fault> {
        let mut chunk = fault.cases.len() / 2;
        while chunk > 0 {
            let mut start = 0;
            while start + chunk <= fault.cases.len() && chunk < fault.cases.len() {
                let rest = [&fault.cases[..start], &fault.cases[start + chunk..]].concat();
                match self.try_on(feed, &rest)?.fault {
                    Some(smaller) => fault = smaller,
                    None => start += chunk,
                }
            }
            chunk /= 2;
        }
        Ok(fault)
    }

    fn mishap(&self, run: &Run, answers: usize, cases: usize) -> Option<String> {
        Some(match run.ending {
            Ending::TimedOut => {
                format!("did not end within {} s (--timeout)", self.timeout.as_secs_f64())
            }
            Ending::Flooded => "did not stop printing".into(),
            Ending::Exited(status) if !status.success() => format!("crashed ({status})"),
            Ending::Exited(_) if answers == cases => return None,
            Ending::Exited(_) if answers == 0 => "printed no answer".into(),
            Ending::Exited(_) => format!(
                "printed {} for {}: {}",
                plural(answers, "answer"),
                plural(cases, "position"),
                quote(&run.output.trim().replace('\n', " / "))
            ),
        })
    }
}

pub fn input(feed: Feed, cases: &[Case]) -> String {
    feed.write(&Vec::from_iter(cases.iter().map(|case| &case.values[..])))
}

pub fn agrees(reply: &Reply, case: &Case) -> bool {
    match &reply.meaning {
        Some(Meaning::Is(outcome)) => *outcome == case.outcome,
        Some(Meaning::Move) => case.outcome == Outcome::Win,
        Some(Meaning::NoWin) => case.outcome != Outcome::Win,
        Some(Meaning::Score(score)) => Some(score) == case.score.as_ref(),
        None => false,
    }
}

fn misjudgement(reply: &Reply) -> String {
    let meaning = match &reply.meaning {
        Some(Meaning::Is(Outcome::Win) | Meaning::Move) => "says that the mover wins",
        Some(Meaning::Is(Outcome::Loss)) => "says that the mover loses",
        Some(Meaning::Is(Outcome::Draw)) => "says that it is a draw",
        Some(Meaning::NoWin) => "says that the mover does not win",
        Some(Meaning::Score(score)) => return format!("gives the score {}", brief(score)),
        None => "is no verdict",
    };
    format!("printed {}, which {meaning}", quote(&reply.text))
}
