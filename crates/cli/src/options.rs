//! The flags that several commands share, and the values that flags take.

use std::ffi::OsStr;
use std::rc::Rc;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{BoolishValueParser, PossibleValue, StringValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use lastmove_notation::{fold, read_natural};
use lastmove_rules::{Compile, Tuning};
use lastmove_search::{Budget, Limits, Outcome, Player, Turn, bad_input};
use lastmove_solver::{Method, Solver};

use crate::embedding::Host;
use crate::shelf::Shelf;

// How the game is played, and what may be spent on it.
#[derive(Args)]
pub struct Solving {
    /// Whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,
    /// Who starts a partisan game
    #[arg(long, value_name = "PLAYER", default_value = "left", ignore_case = true)]
    first: PlayerName,
    /// Replace a constant of a rules file with a Python literal
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Give positions as the parameters of the rules file's `start`
    #[arg(long)]
    start: bool,
    /// Whether the first line of a graph's edge list is a header [default: judged by the rest]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// Which methods may be used
    #[arg(long, default_value = "auto", ignore_case = true)]
    method: MethodName,
    /// When a rules file is compiled to machine code
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    #[arg(env = "LASTMOVE_COMPILE")]
    compile: When,
    #[command(flatten)]
    resources: Resources,
    /// The program that asks, unless it is a person.
    #[arg(skip)]
    pub host: Option<Rc<Host>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PlayerName {
    Left,
    Right,
}

#[derive(Clone, Copy, ValueEnum)]
enum When {
    Auto,
    #[value(alias = "on")]
    Always,
    #[value(alias = "off")]
    Never,
}

impl Solving {
    pub fn turn(&self) -> Turn {
        let mover = match self.first {
            PlayerName::Left => Player::Left,
            PlayerName::Right => Player::Right,
        };
        Turn { mover, misere: self.misere }
    }

    pub fn budget(&self) -> Budget {
        self.budget_from(Limits::default())
    }

    /// The budget, with `defaults` for the limits that were not given.
    pub fn budget_from(&self, defaults: Limits) -> Budget {
        let budget = self.resources.budget(defaults);
        match &self.host {
            Some(host) => host.watch(&budget),
            None => crate::progress::watch(&budget),
        }
        budget
    }

    pub fn shelf(&self) -> lastmove_search::Result<Shelf> {
        let shelf = self.shelf_with(&self.set, matches!(self.method, MethodName::Proof))?;
        Ok(match (self.misere, self.method) {
            (false, _) => shelf.keeping_take_and_break(),
            (true, MethodName::Auto) => shelf.with_stand_ins(),
            (true, _) => shelf,
        })
    }

    /// A shelf on which a built-in game is its rules file, with `settings` over those of the flags.
    pub fn shelf_of_rules(&self, settings: &[String]) -> lastmove_search::Result<Shelf> {
        let name = |setting: &String| setting.split('=').next().map(|it| it.trim().to_owned());
        let kept = self.set.iter().filter(|own| settings.iter().all(|it| name(it) != name(own)));
        let shelf = self.shelf_with(&Vec::from_iter(kept.chain(settings).cloned()), true)?;
        Ok(shelf.for_ranges().varying(settings.len()))
    }

    fn shelf_with(&self, settings: &[String], wants_rules: bool) -> lastmove_search::Result<Shelf> {
        let mut shelf = Shelf::new(settings, self.start, self.tuning(), wants_rules, self.header)?;
        shelf.host = self.host.clone();
        Ok(shelf)
    }

    pub fn solver_for_laws(&self, budget: &Budget) -> lastmove_search::Result<Solver> {
        match self.method {
            MethodName::Search => {
                Err(bad_input("--method search rules laws out; `table` works by search alone"))
            }
            _ => Ok(self.tuned(Solver::new(budget, Method::Auto))),
        }
    }

    pub fn tuning(&self) -> Tuning {
        let compile = match self.compile {
            When::Auto => Compile::Auto,
            When::Always => Compile::Always,
            When::Never => Compile::Never,
        };
        Tuning { compile, threads: self.resources.threads.map_or(usize::MAX, |it| it as usize) }
    }

    pub fn solver(&self, budget: &Budget) -> Solver {
        let method = match self.method {
            MethodName::Auto => Method::Auto,
            MethodName::Search => Method::Search,
            MethodName::Proof => Method::Proof,
        };
        self.tuned(Solver::new(budget, method))
    }

    fn tuned(&self, mut solver: Solver) -> Solver {
        let Tuning { compile, threads } = self.tuning();
        solver.set_threads(threads);
        if compile == Compile::Never {
            solver.forgo_shapes();
        }
        solver
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// The cheapest that is sound
    Auto,
    /// From the rules alone, with no theorem or law
    Search,
    /// By a law that is proved from the rules in this run
    Proof,
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// The time for each position, table, count, check, law or move [default: 30; none for judge or a b-file]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// The memory for tables and lists, as in 500MB or 4GiB [default: 2GB]
    #[arg(long, value_name = "SIZE", value_parser = size, allow_negative_numbers = true)]
    memory_limit: Option<usize>,
    /// The most threads to use; only dense tables and take-and-break games use more than one [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
}

impl Resources {
    /// The budget, with `defaults` for the limits that were not given.
    pub fn budget(&self, defaults: Limits) -> Budget {
        Budget::new(Limits {
            time: self.time_limit.unwrap_or(defaults.time),
            memory: self.memory_limit.unwrap_or(defaults.memory),
        })
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let text = fold(text);
    let seconds = text.strip_suffix('s').unwrap_or(&text).parse::<f64>().ok();
    let seconds = seconds.filter(|&seconds| seconds > 0.0).ok_or("expected seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::parse_size(&*fold(text)).ok().filter(|&bytes| bytes > 0);
    let bytes = bytes.ok_or("expected a size such as 500MB or 4GiB")?;
    Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
}

/// A count, where anything past a machine word is as good as all.
pub fn count(text: &str) -> Result<usize, lastmove_search::Error> {
    match &*fold(text) {
        "all" => Ok(usize::MAX),
        text => {
            let count = read_natural(text, "a count", &Budget::default())?;
            Ok(usize::try_from(count).unwrap_or(usize::MAX))
        }
    }
}

/// The user's own words for the outcomes.
#[derive(Clone)]
pub struct Verdicts([String; 3]);

impl Verdicts {
    pub fn word(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::Win => &self.0[0],
            Outcome::Loss => &self.0[1],
            Outcome::Draw => &self.0[2],
        }
    }
}

impl FromStr for Verdicts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words: Vec<String> =
            text.split([',', '，']).map(|word| word.trim().into()).collect();
        if words.len() == 2 {
            words.push("draw".into());
        }
        let usable = |word: &String| !word.is_empty() && !word.contains(char::is_control);
        let words = words.iter().all(usable).then(|| words.try_into().ok()).flatten();
        words.map(Self).ok_or("expected two or three words with commas between, as in Yes,No")
    }
}

/// Takes any word, and offers these to shell completion. The command checks it, with better advice.
#[derive(Clone)]
pub struct Suggested(pub Vec<&'static str>);

impl TypedValueParser for Suggested {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}
