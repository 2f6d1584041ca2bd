//! Finds the layout that a program reads, by trying each on a few small cases.

use lastmove_notation::quote;
use lastmove_search::{Outcome, Result, bad_input};

use super::cases::Case;
use super::feed::Feed;
use super::process::Ending;
use super::program::{Program, Trial, agrees};
use super::verdicts::{Meaning, Reply};
use crate::failure::remark;

/// Each hang costs the whole timeout.
const MOST_HANGS: usize = 3;
/// How many cases are tried one by one on a layout that is in doubt.
const MOST_ALONE: usize = 8;

/// How well a layout suits a program that is not right on every probe.
struct Fit {
    feed: Feed,
    replies: Vec<Reply>,
    /// A program that is always wrong has read its input as surely as one that is always right.
    agreement: usize,
    takes_all_at_once: bool,
    /// How many probes got more answers than one.
    wordy: usize,
}

/// The candidate that suits the program best. `probes` has wins and losses by turns.
pub fn layout(program: &mut Program, candidates: &[Feed], probes: &[Case]) -> Result<Feed> {
    if probes.is_empty() && candidates.len() > 1 {
        return Err(bad_input("no position was found on which to try the layouts; give --layout"));
    }
    let (mut fits, mut hangs) = (Vec::<Fit>::new(), 0);
    // The program's fault may lie on the very case that is tried first.
    for round in 0..probes.len().min(3) {
        for &feed in candidates {
            let probes =
                Vec::from_iter(probes.iter().filter(|it| feed.can_hold(&it.values)).cloned());
            if hangs == MOST_HANGS || probes.is_empty() {
                continue;
            }
            let first = program.try_on(feed, &probes[(round + hangs) % probes.len()..][..1])?;
            refuse_if_not_started(&first)?;
            hangs += usize::from(first.run.ending == Ending::TimedOut && fits.is_empty());
            if first.is_well_formed {
                match fit(program, feed, &probes)? {
                    Some(fit) => fits.push(fit),
                    None => return Ok(feed),
                }
            }
        }
        if let Some(best) = fits.iter().rev().max_by_key(|it| (it.agreement, it.takes_all_at_once))
        {
            refuse_if_not_understood(program, best)?;
            return Ok(best.feed);
        }
    }
    if candidates.len() > 1 {
        remark("note", "the program answered in none of the layouts; --layout chooses one");
    }
    Ok(candidates[0])
}

/// `None` if the layout is surely the program's own.
fn fit(program: &mut Program, feed: Feed, probes: &[Case]) -> Result<Option<Fit>> {
    let (mut takes_all_at_once, mut is_sure_if_right, mut wordy) = (true, true, 0);
    if !feed.is_single() {
        let together = program.try_on(feed, probes)?;
        if together.fault.is_none() {
            return Ok(None);
        }
        takes_all_at_once = together.is_well_formed;
        // A program that goes on to a second case must be tested so, even if it then goes wrong.
        let verdicts = together.replies.iter().filter(|it| it.meaning != Some(Meaning::Move));
        is_sure_if_right = verdicts.count() > 1;
    }
    let (mut replies, mut right, few) =
        (Vec::new(), 0usize, &probes[..probes.len().min(MOST_ALONE)]);
    for case in few.chunks(1) {
        let mut alone = program.try_on(feed, case)?;
        wordy += usize::from(alone.replies.len() > 1);
        if alone.is_well_formed {
            right += usize::from(agrees(&alone.replies[0], &case[0]));
            replies.append(&mut alone.replies);
        } else if alone.run.ending == Ending::TimedOut {
            break;
        }
    }
    if is_sure_if_right && right == few.len() {
        return Ok(None);
    }
    let wrong = replies.iter().filter(|it| it.meaning.is_some()).count() - right;
    Ok(Some(Fit { feed, replies, agreement: right.abs_diff(wrong), takes_all_at_once, wordy }))
}

/// The shell has its own statuses for a command that is missing or cannot be run, and Python its words.
fn refuse_if_not_started(trial: &Trial) -> Result<()> {
    match trial.run.ending {
        Ending::Exited(status)
            if matches!(status.code(), Some(126 | 127 | 9009))
                || !status.success() && trial.run.complaint.contains("can't open file") =>
        {
            Err(bad_input(format!("--program could not be started: {}", trial.run.complaint)))
        }
        _ => Ok(()),
    }
}

/// Which of two strange words means a win is not guessed, since the guess could hide the fault.
fn refuse_if_not_understood(program: &Program, Fit { replies, wordy, .. }: &Fit) -> Result<()> {
    if *wordy > 0 && *wordy * 2 >= replies.len() {
        return Err(bad_input(
            "the program prints more than a verdict for a position; pass its output through a filter",
        ));
    }
    // Without a word for a loss, numbers such as 1 and 2 may well name the players.
    let names_loss = replies
        .iter()
        .any(|it| matches!(it.meaning, Some(Meaning::NoWin | Meaning::Is(Outcome::Loss))));
    let strange = replies
        .iter()
        .filter(|it| it.meaning.is_none() || it.meaning == Some(Meaning::Move) && !names_loss);
    if strange.count() * 3 < replies.len().max(1) {
        return Ok(());
    }
    let mut words = Vec::from_iter(replies.iter().map(|reply| quote(&reply.text)));
    words.sort_unstable();
    words.dedup();
    words.truncate(4);
    let advice = match program.vocabulary.given {
        Some(_) => "which are not the words of --verdicts",
        None => "so name its words for a win and a loss of the mover: --verdicts WIN,LOSS",
    };
    Err(bad_input(format!("the program prints {}, {advice}", words.join(" and "))))
}
