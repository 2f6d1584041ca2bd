//! The input is a rules file. Compiled and interpreted, it has the same moves or the same error along
//! a short play, and the same small table.

#![no_main]

use std::collections::BTreeSet;
use std::rc::Rc;

use lastmove_fuzz::{STEPS, borrowed, budget, python};
use lastmove_rules::Text;
use lastmove_rules::{Compile, RulesFile, Tuning};
use lastmove_search::{
    Kind, Next, Outcome, Player, Position, Ruleset, Turn, Value, Workspace, is_limit,
};
use lastmove_solver::{Domain, Engine, Method, Purpose, Question, Range};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

const PLIES: usize = 4;
const TABLE_TO: u32 = 4;

/// Each position one move away, with the points that the move scores.
type Moves = BTreeSet<(Vec<String>, String)>;

fn load(text: &str, compile: Compile) -> Option<Rc<dyn Ruleset>> {
    let (budget, tuning) = (budget(), Tuning { compile, threads: 1 });
    let file =
        budget.within(STEPS, || RulesFile::load(Text::new("game.py", text), &[], tuning, &budget));
    Some(file.ok()?.ruleset())
}

/// There is none if a limit was met.
fn moves(game: &dyn Ruleset, words: &[String], mover: Player) -> Option<Result<Moves, String>> {
    let (budget, mut all) = (budget(), Moves::new());
    let part = game.read(&borrowed(&words[1..]), &budget).ok()?;
    let position = Position::new(vec![part], Turn { mover, misere: false }).ok()?;
    let listed = budget.within(STEPS, || {
        position.each_move(&budget, |_, step| {
            all.insert((step.after().words(), step.gain().to_string()));
            Ok(Next::Continue(()))
        })
    });
    // The cross-check would hide a fault of the compiler.
    let method = position.parts()[0].method(&mut Workspace::new(budget, false)).unwrap_or_default();
    assert!(!method.contains("disagreed"), "at {words:?}: {method}");
    match listed {
        Ok(_) => Some(Ok(all)),
        Err(error) => (!is_limit(&error)).then(|| Err(error.to_string())),
    }
}

fn table(game: &dyn Ruleset) -> Option<Vec<Option<Outcome>>> {
    let (budget, range) = (budget(), Range { to: Some(TABLE_TO.into()), ..Range::default() });
    let domain = Domain::new(&game.coordinates(), range, Purpose::Table).ok()?;
    let mut engine = Engine::new(&budget, Method::Search);
    let table = || engine.tabulate(game, domain, Turn::default(), Question::default());
    Some(budget.within(STEPS, table).ok()?.outcomes)
}

fn examine(text: &str) -> Option<()> {
    let (exact, fast) = (load(text, Compile::Never)?, load(text, Compile::Always)?);
    let mut random = fastrand::Rng::with_seed(text.len() as u64);
    let mut number = || Value::Integer(random.u8(..10).into());
    let start = exact.coordinates().into_iter().map(|coordinate| match coordinate.kind {
        Kind::Number => number(),
        Kind::List => Value::Tuple(vec![number(), number()]),
        Kind::Flag => Value::Integer(1.into()),
        Kind::Text { alphabet } => Value::Text(alphabet.repeat(2)),
    });
    let mut words = exact.at(start.collect()).ok()?.words();
    for mover in [Player::Left, Player::Right].into_iter().cycle().take(PLIES) {
        let expected = moves(&*exact, &words, mover)?;
        assert_eq!(moves(&*fast, &words, mover)?, expected, "at {words:?}");
        let Some((next, _)) = random.choice(expected.ok()?) else { break };
        words = next;
    }
    assert_eq!(table(&*exact)?, table(&*fast)?);
    Some(())
}

fuzz_target!(|text: &str| {
    examine(text);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|_| random.u8(..4) > 0);
    match text.and_then(|it| python::mutate(it, &mut random)).filter(|it| it.len() <= most) {
        Some(changed) => {
            data[..changed.len()].copy_from_slice(changed.as_bytes());
            changed.len()
        }
        None => fuzzer_mutate(data, size, most),
    }
});
