use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use lastmove_catalog::{Catalog, ENTRIES, Entry, entry_named, split_words};
use lastmove_search::{
    Budget, Kind, Limits, Next, Outcome, Part, Player, Position, Ruleset, Shortcut, Source, Turn,
    Value,
};
use lastmove_solver::{Basis, Domain, Engine, Method, Purpose, Question, Range};
use lastmove_theory::UBig;

use crate::naive::{LegalMove, Naive, legal_moves};

const TURNS: [Turn; 4] = [
    Turn { mover: Player::Left, misere: false },
    Turn { mover: Player::Right, misere: false },
    Turn { mover: Player::Left, misere: true },
    Turn { mover: Player::Right, misere: true },
];

/// `LASTMOVE_GAME=nim,ring cargo test` takes only those.
pub fn chosen_games() -> impl Iterator<Item = Rc<dyn Ruleset>> {
    let chosen = std::env::var("LASTMOVE_GAME").ok();
    let is_chosen = move |entry: &&Entry| {
        chosen.as_ref().is_none_or(|it| it.split(',').any(|name| name == entry.name()))
    };
    let names = ENTRIES.iter().filter(is_chosen).flat_map(|entry| entry.tested_as);
    names.map(|name| Catalog::default().game(name, &Budget::default()).unwrap())
}

/// Scoring games have a test of their own.
pub fn all_games() -> impl Iterator<Item = Rc<dyn Ruleset>> {
    chosen_games().filter(|game| !game.convention().scoring)
}

/// Positions as (piles, largest number or length): the small ones, and the larger to draw from.
fn sizes(game: &dyn Ruleset) -> [&'static [(Option<usize>, u32)]; 2] {
    match game.coordinates().iter().map(|c| c.kind.clone()).collect::<Vec<_>>()[..] {
        [Kind::Text { .. }] => [&[(None, 9)], &[(None, 14)]],
        [Kind::List] => [
            &[(Some(1), 9), (Some(2), 7), (Some(3), 5), (Some(4), 3)],
            &[(Some(3), 12), (Some(5), 4)],
        ],
        [Kind::Number] => {
            [&[(None, 40), (Some(2), 9), (Some(3), 4)], &[(None, 300), (Some(3), 12)]]
        }
        _ => [&[(None, 6)], &[(None, 12)]],
    }
}

fn domain(game: &dyn Ruleset, (piles, to): (Option<usize>, u32)) -> Domain {
    Domain::new(
        &game.coordinates(),
        Range { to: Some(to.into()), piles, ..Range::default() },
        Purpose::Table,
    )
    .unwrap()
}

pub fn samples(game: &dyn Ruleset, random: &mut fastrand::Rng) -> Vec<Rc<dyn Part>> {
    let listed = entry_named(split_words(&game.name())[0]).unwrap().tested_on;
    if !listed.is_empty() {
        // Hackenbush lists both stalks and ground vertices.
        let read = listed.iter().map(|it| game.read(&split_words(it), &Budget::default()));
        let is_either =
            |read: &Result<_, _>| read.is_ok() || !game.name().starts_with("hackenbush");
        return read.filter(is_either).map(Result::unwrap).collect();
    }
    let [small, larger] = sizes(game);
    let mut values: Vec<Vec<Value>> = Vec::new();
    for domain in small.iter().map(|&size| domain(game, size)) {
        values.extend((0..domain.size()).map(|index| domain.values(index)));
    }
    for domain in larger.iter().map(|&size| domain(game, size)) {
        values.extend((0..4).map(|_| domain.values(random.u64(..domain.size()))));
    }
    let parts = values.into_iter().map(|values| game.at(values).unwrap());
    parts.chain(game.read(&[""], &Budget::default())).collect()
}

struct Examiner {
    naive: Naive,
    solvers: [Engine; 2],
    catalog: Catalog,
    budget: Budget,
}

impl Examiner {
    fn new() -> Self {
        let budget = Budget::new(Limits { time: Duration::MAX, ..Limits::default() });
        let solvers = [Method::Auto, Method::Search].map(|method| Engine::new(&budget, method));
        Self { naive: Naive::default(), solvers, catalog: Catalog::default(), budget }
    }

    fn examine(&mut self, position: &Position) {
        let moves = legal_moves(position);
        self.check_answers(position, &moves);
        self.check_notation(position, &moves);
        self.check_advice(position, &moves);
    }

    fn check_answers(&mut self, position: &Position, moves: &[LegalMove]) {
        let (truth, name) = (
            self.naive.truth(position),
            format!("{} {:?}", position.words().join(" "), position.parameters()),
        );
        let winning: Vec<&LegalMove> =
            moves.iter().filter(|m| !self.naive.truth(&m.to).wins).collect();
        let cheapest = winning.iter().filter_map(|m| m.cost.clone()).min();
        let has_values = Shortcut::Grundy.is_sound(position.convention().into());
        let all = Question { max_moves: Some(usize::MAX), ..Question::default() };
        let questions = [
            Question { explain: true, ..Question::default() },
            all,
            Question { grundy: has_values, ..all },
            Question { plies: true, ..all },
        ];
        for (engine, question) in [0, 1].into_iter().flat_map(|s| questions.map(|q| (s, q))) {
            let answer = self.solvers[engine].solve(position, question).unwrap();
            let context = format!("{name}, engine {engine}, {question:?}");
            assert_eq!(answer.outcome == Outcome::Win, truth.wins, "{context}");
            assert!(engine == 0 || answer.basis == Basis::Search, "{context}");
            assert!(answer.grundy.is_some() || !question.grundy, "{context}");
            assert!(
                answer.grundy.is_none_or(|g| has_values && g == truth.grundy.into()),
                "{context}"
            );
            assert!(answer.plies.map_or(!question.plies, |it| it == truth.plies), "{context}");
            assert_eq!(answer.explanation.is_empty(), !question.explain, "{context}");

            let found: Vec<&LegalMove> = (answer.moves.iter())
                .map(|made| *winning.iter().find(|m| m.to == made.to).expect(&context))
                .collect();
            let distinct = |moves: &[&LegalMove]| {
                moves.iter().map(|m| m.to.words()).collect::<BTreeSet<_>>().len()
            };
            assert_eq!(distinct(&found), found.len(), "{context}");
            assert_eq!(
                found.len(),
                distinct(&winning).min(question.max_moves.unwrap_or(3)),
                "{context}"
            );
            if question.plies {
                assert!(found.is_sorted_by_key(|m| self.naive.truth(&m.to).plies), "{context}");
            } else if position.lone_piece().is_some() {
                assert!(found.is_sorted_by_key(|m| m.cost.clone()), "{context}");
            }
            assert_eq!(answer.cost, position.lone_piece().and(cheapest.clone()), "{context}");
        }
    }

    /// What is written reads back as the same position, and what is said as the same move.
    fn check_notation(&mut self, position: &Position, moves: &[LegalMove]) {
        let words = position.words();
        let borrowed: Vec<&str> = words.iter().map(String::as_str).collect();
        let read = self.catalog.position(&borrowed, position.turn(), &self.budget).unwrap();
        assert_eq!(read.words(), words);
        let options = |moves: &[LegalMove]| moves.iter().map(|m| m.to.words()).collect::<Vec<_>>();
        assert_eq!(options(&legal_moves(&read)), options(moves));
        for LegalMove { part, say, to, .. } in moves {
            let typed = position.parts()[*part].read_move(position.turn().mover, say).unwrap();
            assert!(position.after(*part, typed) == *to, "{words:?}: {say}");
        }
    }

    /// Whatever is typed or advised is legal, and a theorem's moves to a value are all of them.
    fn check_advice(&mut self, position: &Position, moves: &[LegalMove]) {
        let name = format!("{} {:?}", position.words().join(" "), position.parameters());
        let reached = |source| {
            let mut reached = Vec::new();
            for place in position.places() {
                let listed = position.moves_at(place, source, &self.budget, |step| {
                    reached.push(position.after(place.part, step.after()));
                    Ok(Next::Continue(()))
                });
                listed.unwrap()?;
            }
            Some(reached)
        };
        let is_legal = |to: &Position| moves.iter().any(|m| m.to == *to);
        assert!(reached(Source::Stalling).unwrap().iter().all(is_legal), "{name}");

        let targets: Vec<UBig> = (0..18u8).map(UBig::from).collect();
        if let Some(piece) = position.lone_piece()
            && !position.turn().misere
            && let Some(value) = piece.theorem_grundy(0, &self.budget).unwrap()
        {
            for target in targets.iter().filter(|&target| *target != value) {
                let Some(found) = reached(Source::ToGrundy(target)) else { continue };
                let on_target = |m: &&LegalMove| *target == self.naive.truth(&m.to).grundy.into();
                let expected: BTreeSet<_> =
                    moves.iter().filter(on_target).map(|m| m.to.words()).collect();
                assert_eq!(
                    found.iter().map(Position::words).collect::<BTreeSet<_>>(),
                    expected,
                    "{name}"
                );
            }
        }

        let truth = self.naive.truth(position);
        match self.solvers[0].best_move(position).unwrap() {
            None => assert!(moves.is_empty(), "{name}"),
            Some(best) => {
                let after = self.naive.truth(&best.to);
                assert!(is_legal(&best.to) && after.wins != truth.wins, "{name}");
                assert!(truth.wins || after.plies + 1 == truth.plies, "{name} gives in early");
            }
        }
    }
}

#[test]
fn every_game_agrees_with_naive_search() {
    for game in all_games() {
        let parts = samples(&*game, &mut fastrand::Rng::with_seed(5));
        for turn in TURNS {
            let mut examiner = Examiner::new();
            for part in &parts {
                let position = Position::new(vec![Rc::clone(part)], turn).unwrap();
                if position.turn() == turn {
                    examiner.naive.truth(&position);
                }
            }
            // All that play can reach, which takes in the stages that a table does not list.
            for position in examiner.naive.met.clone() {
                examiner.examine(&position);
            }
        }
    }
}

#[test]
fn every_position_that_coordinates_give_has_its_coordinates() {
    for game in chosen_games().filter(|game| !game.coordinates().is_empty()) {
        let mut parts = samples(&*game, &mut fastrand::Rng::with_seed(5));
        // One move reaches the stages of a game that have no coordinates.
        for part in parts.clone() {
            let moves = legal_moves(&Position::new(vec![part], TURNS[0]).unwrap());
            parts.extend(moves.iter().map(|made| Rc::clone(&made.to.parts()[0])));
        }
        for piece in parts.iter().flat_map(|part| (0..part.pieces()).map(|index| part.only(index)))
        {
            if let Some(values) = piece.values(0) {
                assert!(game.at(values).unwrap().equals(&*piece), "{:?}", piece.words());
            }
        }
        let domain = match &game.coordinates()[..] {
            vertices @ [only] if only.choices.is_some() => {
                Domain::new(vertices, Range::default(), Purpose::Table).unwrap()
            }
            _ => domain(&*game, sizes(&*game)[0][0]),
        };
        let listed = (0..domain.size()).filter_map(|index| game.at(domain.values(index)).ok());
        let listed = Vec::from_iter(listed);
        assert!(!listed.is_empty(), "{}", game.name());
        for part in listed {
            let again = part.values(0).map(|values| game.at(values).unwrap());
            assert!(again.is_some_and(|again| again.equals(&*part)), "{:?}", part.words());
        }
    }
}

#[test]
fn every_sum_agrees_with_naive_search() {
    let mut random = fastrand::Rng::with_seed(6);
    let is_small = |part: &Rc<dyn Part>| {
        let mut naive = Naive::default();
        naive.truth(&Position::new(vec![Rc::clone(part)], TURNS[0]).unwrap());
        naive.met.len() <= 14
    };
    let small: Vec<Vec<Rc<dyn Part>>> = all_games()
        .map(|game| samples(&*game, &mut random).into_iter().filter(is_small).collect())
        .filter(|parts: &Vec<_>| !parts.is_empty())
        .collect();
    let mut examined = 0;
    for _ in 0..600 {
        let games = (0..random.usize(2..=3)).map(|_| &small[random.usize(..small.len())]);
        let games: Vec<_> = games.collect();
        let parts = games.iter().map(|parts| Rc::clone(&parts[random.usize(..parts.len())]));
        let parts: Vec<_> = parts.collect();
        // A misère game and a normal one make no sum unless the whole is made misère.
        if let Ok(position) = Position::new(parts, TURNS[random.usize(..4)]) {
            let mut examiner = Examiner::new();
            examiner.examine(&position);
            legal_moves(&position).iter().take(2).for_each(|made| examiner.examine(&made.to));
            examined += 1;
        }
    }
    assert!(examined > 400);
}

#[test]
fn every_example_is_answered_as_its_entry_says() {
    let budget = Budget::default();
    for entry in ENTRIES {
        assert!(!entry.tested_as.is_empty(), "{}", entry.usage);
        let words = split_words(entry.example);
        let position = Catalog::default().position(&words, TURNS[0], &budget).unwrap();
        let answer = Engine::new(&budget, Method::Auto).solve(&position, Question::default());
        assert_eq!(answer.unwrap().basis == Basis::Search, entry.is_searched, "{}", entry.usage);
    }
}

#[test]
fn whatever_is_typed_is_a_legal_move_or_is_refused() {
    let mut random = fastrand::Rng::with_seed(7);
    let vocabulary = split_words(
        "0 1 2 3 4 5 9 1 2 3 -1 1e30 all take from pile keep but discard none to x 1-2 :",
    );
    for game in all_games() {
        let (parts, mut accepted) = (samples(&*game, &mut random), 0);
        for _ in 0..2000 {
            let part = &parts[random.usize(..parts.len())];
            let position = Position::new(vec![Rc::clone(part)], TURNS[random.usize(..2)]).unwrap();
            // A legal move with a word or two changed, or else any words.
            let legal = legal_moves(&position);
            let model = random.choice(&legal).filter(|_| random.bool());
            let mut words = model.map_or(vec![""; random.usize(..4)], |it| split_words(&it.say));
            for word in &mut words {
                if word.is_empty() || random.u8(..4) == 0 {
                    *word = vocabulary[random.usize(..vocabulary.len())];
                }
            }
            let Ok(typed) = part.read_move(position.turn().mover, &words.join(" ")) else {
                continue;
            };
            // A ring may come back turned, which is the same ring.
            let letters =
                |position: &Position| BTreeSet::from_iter(rotations(&position.words().join(" ")));
            let typed = letters(&position.after(0, typed));
            assert!(
                legal.iter().any(|made| letters(&made.to) == typed),
                "{:?}: {words:?}",
                position.words()
            );
            accepted += 1;
        }
        assert!(accepted > 50, "{}", game.name());
    }
}

fn rotations(words: &str) -> Vec<String> {
    match words.strip_prefix("ring ") {
        Some(ring) => {
            (0..ring.len()).map(|cut| format!("{}{}", &ring[cut..], &ring[..cut])).collect()
        }
        None => vec![words.to_owned()],
    }
}
