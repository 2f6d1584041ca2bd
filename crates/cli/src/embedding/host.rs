//! What the calling program brings: rules that are in no file, and a way to stop the work.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use lastmove_notation::{did_you_mean, quote};
use lastmove_rules::{Foreign, RulesFile, Script, Setting, Tuning};
use lastmove_search::{Budget, Coordinate, Kind, Part, Result, bad_input};

/// The variable of a [`Lent`] text that is given its `call_back`.
pub const CALL_BACK: &str = "_call_back";

/// The program that asks.
pub struct Host {
    lent: Vec<Lent>,
    should_stop: Box<dyn Fn() -> bool>,
    /// Each game that has been made, with its place in `lent`.
    loaded: RefCell<Vec<(usize, RulesFile)>>,
}

/// The text of a rules file, or one that defines a function `_formula`.
pub struct Lent {
    /// What stands for it among the arguments. A game's word is a path.
    pub word: String,
    /// What answers call it.
    pub name: String,
    /// The Python text.
    pub text: String,
    /// Its own `NAME=VALUE`s.
    pub settings: Vec<String>,
    /// Its positions are given as the parameters of `start`.
    pub wants_start: bool,
    /// How many values a formula takes, unless it takes any number.
    pub arity: Option<usize>,
    /// What the text calls as [`CALL_BACK`].
    pub call_back: Option<Foreign>,
}

/// Why a text is outside the subset, if it is. It is an error if it is inside, but cannot be what was meant.
pub fn vet(name: &str, text: &str) -> Result<Option<String>> {
    let Err(refusal) = Script::run(name, text, &[], &Budget::default()) else { return Ok(None) };
    match Script::lint(name, text) {
        Err(slip) if slip.to_string() == refusal.to_string() => Err(slip),
        _ => Ok(Some(refusal.to_string())),
    }
}

impl Host {
    /// `should_stop` is asked many times a second.
    pub fn new(lent: Vec<Lent>, should_stop: impl Fn() -> bool + 'static) -> Self {
        Self { lent, should_stop: Box::new(should_stop), loaded: RefCell::default() }
    }

    pub(crate) fn watch(self: &Rc<Self>, budget: &Budget) {
        // The host's games hold the budget, so a strong link back would free neither.
        let host = Rc::downgrade(self);
        budget.watch(move |_| match host.upgrade().is_some_and(|host| (host.should_stop)()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
    }

    /// The game that `word` stands for and whether it wants `start`, with `settings` over its own.
    pub(crate) fn game(
        &self,
        word: &str,
        settings: &[Setting],
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Option<(RulesFile, bool)>> {
        let Some(place) = self.lent.iter().position(|it| it.word == word) else { return Ok(None) };
        let Lent { name, text, wants_start, .. } = &self.lent[place];
        let texts = self.lent[place].settings.iter().cloned();
        let all = texts.chain(settings.iter().map(Setting::text)).map(|it| Setting::parse(&it));
        let all = all.collect::<Result<Vec<_>>>()?;
        let rules = RulesFile::load(name, text, &all, tuning, budget)?;
        let constants = Vec::from_iter(rules.script().constants().iter().map(String::as_str));
        if let Some(unknown) = all.iter().map(Setting::name).find(|it| !constants.contains(it)) {
            let (advice, unknown) = (did_you_mean(unknown, &constants), quote(unknown));
            return Err(bad_input(format!("there is no constant {unknown} in {name}{advice}")));
        }
        if *wants_start && rules.started(budget)?.is_none() {
            return Err(bad_input(format!("there is no function `start` in {name}")));
        }
        self.lent[place].connect(rules.script(), budget)?;
        self.loaded.borrow_mut().push((place, rules.clone()));
        Ok(Some((rules, *wants_start)))
    }

    /// The script whose word stands in `text`, and the text with a call of its formula there.
    pub(crate) fn formula(
        &self,
        text: &str,
        (names, coordinates): (&[String], &[Coordinate]),
        budget: &Budget,
    ) -> Result<Option<(Rc<Script>, String)>> {
        let Some(lent) = self.lent.iter().find(|it| text.contains(&it.word)) else {
            return Ok(None);
        };
        let script = Script::run(&lent.name, &lent.text, &[], budget)?;
        lent.connect(&script, budget)?;
        // A list is one value, unless the function's parameters show that it wants the items.
        let spreads = lent.arity != Some(names.len());
        let arguments = names.iter().zip(coordinates).map(|(name, coordinate)| {
            let is_list = coordinate.kind == Kind::List || *name != coordinate.name;
            format!("{}{name}", if spreads && is_list { "*" } else { "" })
        });
        let call = format!("_formula({})", Vec::from_iter(arguments).join(", "));
        Ok(Some((script, text.replace(&lent.word, &call))))
    }

    /// The lent text that a part is a position of, by its place, and the game made from it.
    pub(super) fn owner(&self, part: &dyn Part) -> Option<(usize, RulesFile)> {
        self.loaded.borrow().iter().find(|(_, rules)| rules.owns(part)).cloned()
    }

    pub(super) fn wants_start(&self) -> bool {
        self.lent.iter().any(|it| it.wants_start)
    }
}

impl Lent {
    fn connect(&self, script: &Script, budget: &Budget) -> Result<()> {
        self.call_back.iter().try_for_each(|function| script.lend(CALL_BACK, function, budget))
    }
}
