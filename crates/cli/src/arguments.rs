//! The commands and their arguments. The comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args, CommandFactory, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use lastmove_catalog::{ENTRIES, Entry};
use lastmove_notation::fold;

use crate::checkpoint::Resuming;
use crate::commands::judge::PROBLEMS;
use crate::commands::value::{MINUS, is_expression};
use crate::options::{Resources, Solving, Suggested, Verdicts, count, seconds};
use crate::output::conflicts::Stream;
use crate::range::Ranging;
use crate::stress::Feed;

/// Says who wins a two-player game, with which move, and why.
#[derive(Parser)]
#[command(name = "lastmove", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  lastmove solve nim 3 4 5 --explain
  lastmove solve nim 3 4 + bash:3 10^100
  lastmove table bash:3 --to 12 --explain
  lastmove table game.py --to 100 --plot game.svg
  lastmove law game.py
  lastmove check game.py --losing 'n % 4 == 0'
  lastmove check nim --program ./a.out
  lastmove value '{3|1} + {1|0}' --compare 2
  lastmove play nim 3 4 5
  lastmove judge P2197 < input.txt

A game is a name from `lastmove games`, or a Python file that yields the moves.
`lastmove games bash:3 --rules` prints such a file.

Exit status: 0 answered, 1 check found a counterexample, 2 bad input, 3 a limit was reached,
130 stopped by Ctrl-C.";

#[derive(Subcommand)]
pub enum Command {
    /// Say who wins a position, with which move, and on what ground
    Solve(Solve),
    /// Show who wins each small position of a game
    Table(Table),
    /// Count the losing positions in a range
    Count(Count),
    /// Prove or test a formula, or test a program, and find a smallest counterexample
    Check(Check),
    /// Find the law of a game, and prove it for all sizes where that can be done
    Law(Law),
    /// Give the canonical form of a partisan position, or of an expression such as '{2|1} + ^'
    Value(Value),
    /// Play a position against a perfect opponent
    Play(Play),
    /// Answer a contest problem in its judge's format, from standard input
    Judge(Judge),
    /// List the games, or show one game's rules, theorem and an example
    Games(Games),
    /// Print a script that completes these commands in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

impl Command {
    /// How the game is played, for a command that another program can call.
    pub fn solving(&mut self) -> Option<&mut Solving> {
        match self {
            Self::Solve(Solve { solving, .. })
            | Self::Table(Table { solving, .. })
            | Self::Count(Count { solving, .. })
            | Self::Check(Check { solving, .. })
            | Self::Value(Value { solving, .. })
            | Self::Law(Law { solving, .. }) => Some(solving),
            _ => None,
        }
    }

    /// The files that its flags would have it write.
    pub fn outputs(&self) -> Vec<Stream> {
        let named = match self {
            Self::Solve(it) => vec![("--dot", &it.dot), ("--checkpoint", &it.resuming.checkpoint)],
            Self::Table(it) => {
                vec![("--plot", &it.plot), ("--checkpoint", &it.resuming.checkpoint)]
            }
            Self::Count(it) => vec![("--checkpoint", &it.resuming.checkpoint)],
            Self::Law(it) => vec![
                ("--dot", &it.dot),
                ("--certificate", &it.certificate),
                ("--checkpoint", &it.resuming.checkpoint),
            ],
            Self::Value(it) => vec![("--plot", &it.plot)],
            Self::Check(_) | Self::Play(_) | Self::Judge(_) | Self::Games(_) => Vec::new(),
            Self::Completions { .. } => Vec::new(),
        };
        let given = named.into_iter().filter_map(|(flag, path)| Some((flag, path.clone()?)));
        let files = given.filter(|(flag, path)| *flag != "--dot" || path != Path::new("-"));
        files.map(|(flag, path)| Stream::Named(flag, path)).collect()
    }
}

fn game_names() -> Suggested {
    Suggested(ENTRIES.iter().map(Entry::name).collect())
}

#[derive(Args)]
#[command(mut_arg("checkpoint", |it| it.conflicts_with_all(["batch", "layout"])))]
pub struct Solve {
    /// A game from `lastmove games`, such as nim or bash:3, or a rules file
    #[arg(required_unless_present_any = ["batch", "layout"])]
    #[arg(value_parser = game_names(), hide_possible_values = true)]
    pub game: Option<String>,
    /// Its position, then any more games after a +, as in `nim 3 4 + bash:3 7`
    #[arg(allow_negative_numbers = true)]
    pub position: Vec<String>,
    /// Show the reasoning on these numbers
    #[arg(long)]
    pub explain: bool,
    /// Print one JSON object for each position
    #[arg(long)]
    pub json: bool,
    /// Demand the Grundy value
    #[arg(long)]
    pub grundy: bool,
    /// Demand the length of best play
    #[arg(long)]
    pub plies: bool,
    /// How many winning moves to list, or `all` [default: up to 3]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub max_moves: Option<usize>,
    /// Answer each position on standard input with a line
    #[arg(long)]
    pub batch: bool,
    /// How a batch is laid out; on its own, as a contest's input
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "contest")]
    #[arg(ignore_case = true)]
    pub layout: Option<Layout>,
    /// The words to print for a win, a loss and a draw of the mover, as in Yes,No
    #[arg(long, value_name = "WIN,LOSS[,DRAW]", allow_hyphen_values = true)]
    pub verdicts: Option<Verdicts>,
    /// Write the graph of a small game as DOT, to standard output or to FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "-", conflicts_with_all = ["batch", "layout"])]
    pub dot: Option<PathBuf>,
    #[command(flatten)]
    pub resuming: Resuming,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Layout {
    /// One position a line
    Lines,
    /// T, then T lines with a position each
    TLines,
    /// T, then T positions, each after a count of its piles or letters
    TCounted,
    /// Positions, each after its count, until the input ends
    Counted,
    /// Positions, each after its count, until a count of 0
    #[value(name = "counted-0")]
    CountedToZero,
    /// t-counted; or t-lines, if the game takes no list and T lines of one word follow
    Contest,
}

#[derive(Args)]
pub struct Table {
    /// A game from `lastmove games`, such as nim or bash:3, or a rules file
    #[arg(value_parser = game_names(), hide_possible_values = true)]
    pub game: String,
    /// The graph, for a game on one: a file, edges such as a-b,b-c, or path:N, cycle:N or grid:RxC
    pub graph: Option<String>,
    #[command(flatten)]
    pub range: Ranging,
    /// Show Grundy values
    #[arg(long)]
    pub grundy: bool,
    /// Give each position's reason, from the end of the game backwards
    #[arg(long)]
    pub explain: bool,
    /// Draw a table of one or two numbers, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// How to print the table [default: text]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    #[command(flatten)]
    pub resuming: Resuming,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    /// An OEIS b-file of the Grundy values, or of the scores
    Bfile,
}

#[derive(Args)]
#[command(mut_arg("to", |to| to.required(true).help("The largest number, or the longest string")))]
pub struct Count {
    /// A game from `lastmove games`, such as nim or bash:3, or a rules file
    #[arg(value_parser = game_names(), hide_possible_values = true)]
    pub game: String,
    // Taken only so that the refusal can give advice.
    #[arg(hide = true)]
    pub rest: Vec<String>,
    #[command(flatten)]
    pub range: Ranging,
    /// Add up this Python expression over the losing positions
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub sum: Option<String>,
    /// Say which method ran
    #[arg(long)]
    pub explain: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub resuming: Resuming,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
#[command(group = ArgGroup::new("claim").required(true))]
#[command(mut_arg("piles", |piles| piles.help("How many piles a position has [default: 1 to 4 for a game on a list]")))]
pub struct Check {
    /// A game from `lastmove games`, such as nim or bash:3, or a rules file
    #[arg(value_parser = game_names(), hide_possible_values = true)]
    pub game: String,
    // Taken only so that the refusal can give advice.
    #[arg(hide = true)]
    pub rest: Vec<String>,
    /// A Python expression that should be true exactly where the mover loses
    #[arg(long, value_name = "EXPR", group = "claim", allow_hyphen_values = true)]
    pub losing: Option<String>,
    /// A Python expression that should give the Grundy value
    #[arg(long, value_name = "EXPR", group = "claim", allow_hyphen_values = true)]
    pub grundy: Option<String>,
    /// A shell command that reads positions and should print who wins each
    #[arg(long, value_name = "CMD", group = "claim")]
    pub program: Option<String>,
    /// How the program reads its input [default: found by trying each]
    #[arg(long, ignore_case = true, conflicts_with_all = ["losing", "grundy"])]
    pub layout: Option<Feed>,
    /// What the program prints for a win, a loss and a draw of the mover [default: the usual words]
    #[arg(long, value_name = "WIN,LOSS[,DRAW]", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["losing", "grundy"])]
    pub verdicts: Option<Verdicts>,
    /// The time for one run of the program
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["losing", "grundy"])]
    pub timeout: Duration,
    #[command(flatten)]
    pub range: Ranging,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
#[command(mut_arg("to", |to| to.help("The largest number, or the longest string, in the tables that a law is guessed from")))]
#[command(mut_arg("piles", |piles| piles.help("How many piles a position has [default: 1 to 5 for a game on a list]")))]
pub struct Law {
    /// A rules file, or a game from `lastmove games` that has one
    #[arg(value_parser = game_names(), hide_possible_values = true)]
    pub game: String,
    // Taken only so that the refusal can give advice.
    #[arg(hide = true)]
    pub rest: Vec<String>,
    #[command(flatten)]
    pub range: Ranging,
    /// Look as hard for the Grundy values as for who wins
    #[arg(long)]
    pub grundy: bool,
    /// Look for a formula in these constants of the rules, as in M or L,R
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub vary: Vec<String>,
    /// Write the proof as a program for the prover MONA
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    /// Write the proved automaton as DOT, to standard output or to FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "-")]
    pub dot: Option<PathBuf>,
    /// Say how the law was proved
    #[arg(long)]
    pub explain: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub resuming: Resuming,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
#[command(mut_arg("first", |first| first.hide(true)), mut_arg("misere", |misere| misere.hide(true)))]
pub struct Value {
    /// A game and its position, or an expression, then any more after a +; `-` reads an expression from standard input
    #[arg(required = true, value_name = "GAME POSITION | EXPR", allow_negative_numbers = true)]
    #[arg(value_parser = game_names(), hide_possible_values = true)]
    pub sum: Vec<String>,
    /// Compare it with an expression, or with a game and its position in one argument
    #[arg(long, value_name = "EXPR", allow_negative_numbers = true)]
    pub compare: Option<String>,
    /// Cool it first, by a number from 0 up
    #[arg(long, value_name = "TEMPERATURE", allow_negative_numbers = true)]
    pub cool: Option<String>,
    /// Draw its thermograph, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub struct Play {
    /// A game from `lastmove games`, such as nim or bash:3, or a rules file
    #[arg(value_parser = game_names(), hide_possible_values = true)]
    pub game: String,
    /// Its position, then any more games after a +
    #[arg(allow_negative_numbers = true)]
    pub position: Vec<String>,
    /// Move second: lastmove starts
    #[arg(long)]
    pub second: bool,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub struct Judge {
    /// The problem's number on Luogu
    #[arg(value_parser = Suggested(PROBLEMS.iter().map(|problem| problem.name).collect()))]
    pub problem: String,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args)]
pub struct Games {
    /// The game to describe
    #[arg(value_parser = game_names(), hide_possible_values = true)]
    pub name: Option<String>,
    /// Print the game as a rules file, to start a variant from
    #[arg(long, requires = "name", conflicts_with = "json")]
    pub rules: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

/// Reads the arguments, or ends the process with help or an error.
pub fn parse(arguments: impl Iterator<Item = OsString>) -> Command {
    let mut command = Arguments::parse_from(as_clap_wants(arguments)).command;
    let (game, position) = match &mut command {
        Command::Solve(Solve { game, position, .. }) => (game.as_mut(), position),
        Command::Play(Play { game, position, .. }) => (Some(game), position),
        _ => return command,
    };
    for word in game.into_iter().chain(position).filter(|it| it.starts_with(NO_FLAG)) {
        word.remove(0);
    }
    command
}

/// Marks a word that clap would take for flags. No argument can hold this character.
const NO_FLAG: char = '\0';

/// Reads the arguments after the program's name, as another program gives them.
pub fn try_parse(words: &[String]) -> Result<Command, clap::Error> {
    let words = ["lastmove"].into_iter().chain(words.iter().map(String::as_str));
    Arguments::try_parse_from(words).map(|it| it.command)
}

/// Lets commands and flags be in any case, and `--layout NAME` and `--dot FILE` do without `=`.
fn as_clap_wants(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut plain: Vec<OsString> = Vec::new();
    let mut flags_have_ended = false;
    for (index, argument) in arguments.enumerate() {
        let Some(word) = argument.to_str().filter(|_| !flags_have_ended) else {
            plain.push(argument);
            continue;
        };
        flags_have_ended = word == "--";
        let (name, value) = word.split_at(word.find('=').unwrap_or(word.len()));
        let is_value = plain.get(1).is_some_and(|command| command == "value");
        if is_negated_position(word, &plain) {
            plain.push(format!("{NO_FLAG}{word}").into());
            continue;
        }
        match plain.last_mut() {
            Some(flag) if flag == "--layout" && Layout::from_str(word, true).is_ok() => {
                flag.push(format!("={word}"));
            }
            Some(flag) if flag == "--dot" && is_dot_file(word) => flag.push(format!("={word}")),
            _ if word.starts_with("--") || index == 1 && !word.starts_with('-') => {
                plain.push(format!("{}{value}", fold(name)).into());
            }
            _ if is_value && is_negated_expression(word) => {
                plain.push(format!("{MINUS}{}", &word[1..]).into());
            }
            _ => plain.push(argument),
        }
    }
    plain
}

/// Clap lets a negative integer through, and would take any other such word for flags.
fn is_negated_expression(word: &str) -> bool {
    let is_digits = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit());
    word.strip_prefix('-').is_some_and(|rest| !is_digits(rest) && is_expression(rest))
}

/// Whether a word such as `-10^3` or `-1,2`, after the arguments `before`, belongs to a position.
fn is_negated_position(word: &str, before: &[OsString]) -> bool {
    let ([_, command, .., last], [b'-', b'0'..=b'9', ..]) = (before, word.as_bytes()) else {
        return false;
    };
    let takes_value = |flag: &str| {
        let all = Arguments::command();
        let mut flags = all.find_subcommand(command).into_iter().flat_map(|it| it.get_arguments());
        flags.any(|it| {
            it.get_long() == Some(flag)
                && it.get_action().takes_values()
                && !it.is_require_equals_set()
        })
    };
    (command == "solve" || command == "play")
        && !last.to_str().and_then(|it| it.strip_prefix("--")).is_some_and(takes_value)
}

fn is_dot_file(word: &str) -> bool {
    let extension = Path::new(word).extension().unwrap_or_default();
    !word.starts_with("--") && ["dot", "gv"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lastmove", &mut script);
    script
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definitions_are_consistent() {
        Arguments::command().debug_assert();
    }
}
