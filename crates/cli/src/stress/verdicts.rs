//! What a program's output says about who wins.

use lastmove_search::{Outcome, Player, win_if};
use lastmove_theory::{IBig, UBig};

use crate::options::Verdicts;

const FIRST: &[&str] = &["first", "1st", "alice", "john", "takahashi", "先手"];
const SECOND: &[&str] = &["second", "2nd", "bob", "brother", "aoki", "后手"];
const LEFT: &[&str] = &["left", "robin"];
const RIGHT: &[&str] = &["right", "sunday"];
const WINS: &[&str] = &["win", "wins", "won", "winning", "winner", "w"];
const LOSES: &[&str] = &["lose", "loses", "loss", "lost", "losing", "loser", "l"];

/// One answer of the program's.
#[derive(Clone)]
pub struct Reply {
    pub text: String,
    pub meaning: Option<Meaning>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Meaning {
    Is(Outcome),
    /// `No` to "does the first player win?", which a draw deserves too.
    NoWin,
    /// Numbers that are a winning move, or a Grundy value above 0.
    Move,
    Score(IBig),
}

pub struct Vocabulary {
    pub given: Option<Verdicts>,
    pub mover: Player,
    pub is_scoring: bool,
}

impl Vocabulary {
    /// The answers in `output`, which should number `wanted`. A program that `is_single` answers once.
    pub fn read(&self, output: &str, wanted: usize, is_single: bool) -> Vec<Reply> {
        let lines = output.lines().map(without_case_number).filter(|line| !line.is_empty());
        let mut replies = Vec::from_iter(lines.map(|line| self.reply(line)));
        // Lines of numbers under a verdict in words are the winning move.
        let is_numbers = |it: &Reply| !it.text.contains(char::is_alphabetic);
        if replies.len() > wanted && replies.iter().filter(|it| !is_numbers(it)).count() == wanted {
            replies.retain(|reply| !is_numbers(reply));
        }
        if is_single && replies.iter().skip(1).all(is_numbers) {
            replies.truncate(1);
        }
        if replies.len() == 1 && wanted > 1 {
            let words = Vec::from_iter(output.split_whitespace().map(|word| self.reply(word)));
            if words.iter().all(|word| word.meaning.is_some()) {
                return words;
            }
        }
        replies
    }

    fn reply(&self, text: &str) -> Reply {
        let meaning = match &self.given {
            Some(given) => given_meaning(given, text).map(Meaning::Is),
            None if self.is_scoring
                && let Ok(score) = text.parse() =>
            {
                Some(Meaning::Score(score))
            }
            None => self.usual_meaning(&text.to_lowercase()),
        };
        Reply { text: text.into(), meaning }
    }

    /// Reads `Yes`, `Bob`, `The first player wins.` and `Alice loses`.
    fn usual_meaning(&self, text: &str) -> Option<Meaning> {
        let is_filler = |word: &str| ["", "the", "player", "will", "is"].contains(&word);
        let words = text.split([' ', '\t', '.', '!', ',', ':']).filter(|word| !is_filler(word));
        let mut words: Vec<&str> = words.collect();
        let is_number = |word: &&str| word.parse::<UBig>().is_ok();
        if words.iter().all(is_number) && !matches!(words[..], [] | ["0" | "1"]) {
            return Some(Meaning::Move).filter(|_| !text.contains('.'));
        }
        // A winning move may follow on the same line.
        while words.len() > 1 && words.pop_if(|word| is_number(word)).is_some() {}
        let is_mover = |word| match word {
            _ if FIRST.contains(word) || SECOND.contains(word) => Some(FIRST.contains(word)),
            _ if LEFT.contains(word) || RIGHT.contains(word) => {
                Some(LEFT.contains(word) == (self.mover == Player::Left))
            }
            _ => None,
        };
        let wins =
            |word| (WINS.contains(word) || LOSES.contains(word)).then(|| WINS.contains(word));
        Some(match &words[..] {
            ["yes" | "true" | "1"] => Meaning::Is(Outcome::Win),
            ["no" | "false" | "0" | "-1"] => Meaning::NoWin,
            ["draw" | "tie"] => Meaning::Is(Outcome::Draw),
            [word] => Meaning::Is(win_if(is_mover(word).or_else(|| wins(word))?)),
            [who, fate] => Meaning::Is(win_if(is_mover(who)? == wins(fate)?)),
            _ => return None,
        })
    }
}

/// The line is one of the words, in any case, or else begins with one.
fn given_meaning(given: &Verdicts, text: &str) -> Option<Outcome> {
    let find = |fits: &dyn Fn(&str) -> bool| {
        [Outcome::Win, Outcome::Loss, Outcome::Draw].into_iter().find(|&it| fits(given.word(it)))
    };
    let lower = text.to_lowercase();
    let begins = |word: &str| {
        lower
            .strip_prefix(&word.to_lowercase())
            .is_some_and(|it| it.starts_with([' ', '.', '!', ',', ':']))
    };
    (find(&|word| word == text).or_else(|| find(&|word| word.to_lowercase() == lower)))
        .or_else(|| find(&begins))
}

/// Drops `Case #3:` or `Game 3:`.
fn without_case_number(line: &str) -> &str {
    let is_label = |label: &str| {
        let name = label.trim_end_matches(|it: char| it.is_ascii_digit() || "# ".contains(it));
        ["case", "game", "test", "scenario"].contains(&&*name.trim().to_lowercase())
    };
    line.split_once(':').filter(|(label, _)| is_label(label)).map_or(line, |(_, rest)| rest).trim()
}
