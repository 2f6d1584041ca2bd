//! Sums with a part whose theorem gives only the winner.

use lastmove_catalog::{Catalog, split_words};
use lastmove_search::{
    Budget, ErrorKind, Flow, Game, Limits, Moves, Notation, Outcome, Position, Result, Theorem,
    Turn, part_of, win_if,
};
use lastmove_solver::{Answer, Basis, Engine, Method, Question};

fn solve(text: &str, method: Method, budget: &Budget) -> Result<Answer> {
    let position = Catalog::default().position(&split_words(text), Turn::default(), budget)?;
    Engine::new(budget, method).solve(&position, Question { explain: true, ..Question::default() })
}

#[test]
fn search_supplies_the_value() {
    let parts = [
        "wythoff 9 20",
        "moore:2 3 5 6 2",
        "fibonacci-nim 30",
        "chomp 4x5",
        "discard-nim 5 6 3 9",
        "cram 3x4",
    ];
    for (index, part) in parts.iter().enumerate() {
        let text = format!("{part} + {} + nim 3", parts[(index + 1) % parts.len()]);
        let [auto, search] = [Method::Auto, Method::Search]
            .map(|method| solve(&text, method, &Budget::default()).unwrap());
        assert_eq!(
            (auto.basis, auto.grundy, auto.moves.len()),
            (Basis::Search, search.grundy, search.moves.len()),
            "{text}"
        );
    }
}

#[test]
fn huge_numbers_are_no_obstacle_to_a_short_search() {
    let answer =
        solve("discard-nim 1e30 2e30 5 + nim 1e40", Method::Auto, &Budget::default()).unwrap();
    assert_eq!((answer.outcome, answer.basis), (Outcome::Win, Basis::Search));
}

#[test]
fn a_lost_part_needs_no_search() {
    for part in
        ["wythoff 165580141 267914296", "moore:2 1e30 1e30 1e30", "chomp 1e30+1 1e30", "cram 30x30"]
    {
        let budget = Budget::default();
        let lost = solve(part, Method::Auto, &budget).unwrap();
        let lost = lost.moves.first().map_or(&lost.position, |made| &made.to).words().join(" ");
        let answer = solve(&format!("{lost} + nim 3"), Method::Auto, &budget).unwrap();
        assert_eq!((answer.basis, answer.grundy), (Basis::Theorem, Some(3u8.into())), "{part}");
        assert!(
            answer.moves.iter().any(|made| made.to.words().ends_with(&["nim".into(), "0".into()]))
        );
        assert!(budget.steps() < 2_000_000, "{part}");
    }
}

#[test]
fn a_hopeless_part_is_named_at_once() {
    for part in [
        "wythoff 1e30 1e29",
        "moore:2 1e30 1e29 7",
        "fibonacci-nim 1e30",
        "chomp 1e9x2e9",
        "cram 30x31",
    ] {
        let budget = Budget::default();
        let error = solve(&format!("nim 3 + {part}"), Method::Auto, &budget).err().expect(part);
        let (message, name) = (error.to_string(), split_words(part)[0]);
        assert!(message.starts_with(&format!("the theorem for {name} ")), "{message}");
        assert!(
            message.contains("gives only the winner") && message.contains("limit"),
            "{message}"
        );
        assert!(error.kind() == ErrorKind::TooLarge && budget.steps() < 1_000_000, "{message}");
    }
}

#[test]
fn a_part_that_meets_a_limit_is_named_with_it() {
    for part in ["wythoff 5000 7000", "chomp 9x12"] {
        let budget = Budget::new(Limits { memory: 200_000, ..Limits::default() });
        let error = solve(&format!("nim 3 + {part}"), Method::Auto, &budget).err().expect(part);
        let (message, name) = (error.to_string(), split_words(part)[0]);
        assert_eq!(error.kind(), ErrorKind::MemoryLimit, "{message}");
        assert!(message.starts_with(&format!("the theorem for {name} ")), "{message}");
        assert!(
            message
                .contains("only the winner, not the Grundy value, and the memory limit of 0.2 MB")
        );
    }
}

/// Take 1 or 2, with a theorem that knows no Grundy value at all.
struct OneOrTwo;

impl Game for OneOrTwo {
    type Position = u64;

    fn moves(&self, &pile: &u64, moves: &mut Moves<'_, u64>) -> Flow {
        (pile.saturating_sub(2)..pile).try_for_each(|left| moves.to(left))
    }
}

impl Theorem for OneOrTwo {
    fn outcome(&self, pile: &u64, _: Turn, _: &Budget) -> Result<Option<Outcome>> {
        Ok(Some(win_if(!pile.is_multiple_of(3))))
    }
}

impl Notation for OneOrTwo {
    fn name(&self) -> String {
        "one-or-two".into()
    }

    fn write(&self, piles: &[u64]) -> Vec<String> {
        [self.name()].into_iter().chain(piles.iter().map(u64::to_string)).collect()
    }

    fn say(&self, from: &u64, to: &[u64], _: Option<usize>) -> String {
        format!("take {}", from - to[0])
    }
}

#[test]
fn a_loss_by_theorem_has_the_value_zero() {
    let budget = Budget::default();
    let nim = Catalog::default().part(&["nim", "1"], &budget).unwrap();
    let parts = vec![part_of(&std::rc::Rc::new(OneOrTwo), vec![3 << 50]), nim];
    let position = Position::new(parts, Turn::default()).unwrap();
    let question = Question { explain: true, ..Question::default() };
    let answer = Engine::new(&budget, Method::Auto).solve(&position, question).unwrap();
    assert_eq!((answer.basis, answer.grundy), (Basis::Theorem, Some(1u8.into())));
    assert!(answer.moves_cut_short && answer.moves[0].say.starts_with("in game 2"));
    assert!(format!("{:?}", answer.explanation).contains("a loss by its theorem"));
}
