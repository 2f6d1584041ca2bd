//! The typed queries, requests, hosts, and what a solver keeps.

use std::cell::{Cell, RefCell};
use std::io::{Cursor, Read};
use std::ops::ControlFlow;
use std::rc::Rc;

use lastmove::{
    Basis, CheckQuery, CountQuery, Error, ErrorKind, Flow, Game, GameSpec, Hint, Host, Input,
    LawQuery, Method, Moves, Note, Outcome, Progress, Request, Rules, SolveQuery, Solver, Status,
    TableQuery, ValueQuery, Verdict,
};
use serde_json::{Value, json};

const TAKES: &str =
    "TAKES = (1, 3, 4)\ndef moves(n):\n    return [n - k for k in TAKES if k <= n]\n";

fn run(solver: &mut Solver, request: &Value) -> Result<Value, Error> {
    solver.run(&Request::from_json(&request.to_string())?).map(|response| json!(response))
}

/// A host with one file, `game.py` or `edges`.
#[derive(Clone, Default)]
struct Page {
    file: Rc<RefCell<String>>,
    notes: Rc<RefCell<Vec<String>>>,
    cancels: Rc<Cell<bool>>,
}

impl Host for Page {
    fn open(&self, path: &str, _: Input) -> Result<Option<Box<dyn Read>>, Error> {
        Ok(["game.py", "edges"]
            .contains(&path)
            .then(|| Box::new(Cursor::new(self.file.borrow().clone())) as _))
    }

    fn note(&self, note: &Note) {
        self.notes.borrow_mut().push(note.text.clone());
    }

    fn progress(&self, _: Progress) -> ControlFlow<()> {
        if self.cancels.get() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[test]
fn every_query_takes_rules_as_text() -> Result<(), Error> {
    let mut solver = Solver::new();
    let game = solver.load(GameSpec::source("takes.py", TAKES))?;
    let values = solver.table(&TableQuery::new(&game).to(6).grundy())?;
    let values = Vec::from_iter(values.rows().map(|row| row.value.unwrap().to_string()));
    assert_eq!(values.concat(), "0101232");
    let count = solver.count(&CountQuery::new(&game).from(1).to("7*10^30").sum("2"))?;
    assert_eq!(count.sum().unwrap().to_string(), format!("4{}", "0".repeat(30)));
    assert!(solver.check(&CheckQuery::new(&game).losing("n % 7 in (0, 2)"))?.is_proved());
    let law = solver.law(&LawQuery::new(&game).misere())?;
    assert_eq!(
        (law.status(), law.losing().unwrap().to_string()),
        (Status::Proved, "n % 7 in (1, 3)".into())
    );
    let answer = solver.solve(&game.at("10^100")?)?;
    assert_eq!((answer.outcome(), answer.basis()), (Outcome::Win, Basis::Proof));
    assert_eq!(solver.evaluate(&ValueQuery::new(game.at("5")?))?.value()?.to_string(), "*3");
    let varied =
        solver.law(&LawQuery::new(GameSpec::source("takes.py", TAKES).set("TAKES", "[1, 2]")))?;
    assert_eq!(varied.losing().unwrap().to_string(), "n % 3 == 0");
    Ok(())
}

/// It has a built-in game's name, and other rules: a move takes one stone.
struct Nim;

impl Game for Nim {
    type Position = u64;

    fn moves(&self, &pile: &u64, moves: &mut Moves<u64>) -> Flow {
        pile.checked_sub(1).into_iter().try_for_each(|rest| moves.to(rest))
    }
}

#[test]
fn a_game_in_rust_is_searched_and_never_taken_for_a_built_in_one() -> Result<(), Error> {
    let (mut solver, game) = (Solver::new(), Rules::with_coordinates(Nim, ["n"], |[n]| n));
    assert_eq!(solver.count(&CountQuery::new(&game).to(10))?.losing(), 6.into());
    let check = solver.check(&CheckQuery::new(&game).losing("n % 2 == 0"))?;
    assert!(!check.is_proved() && check.counterexample().is_none() && check.checked_to().is_some());
    assert!(solver.law(&LawQuery::new(&game)).unwrap_err().to_string().contains("rules in Python"));
    assert!(
        solver
            .table(&TableQuery::new(&Rules::new(Nim)))
            .unwrap_err()
            .to_string()
            .contains("with_coordinates")
    );
    Ok(())
}

#[test]
fn a_proved_law_is_kept_and_a_changed_file_is_read_again() -> Result<(), Error> {
    let page = Page::default();
    page.file.replace(TAKES.into());
    let (mut solver, mut query) =
        (Solver::with_host(page.clone()), SolveQuery::new("game.py 10^30+1"));
    query.explain = true;
    let mut ask = || {
        let answer = solver.answer(&query).unwrap();
        (
            answer.outcome(),
            answer.trace().iter().find(|it| it.verdict == Verdict::Answered).unwrap().strategy,
        )
    };
    page.file.replace("def moves(n): return range(n // 2, n)".into());
    assert_eq!([ask(), ask()], [(Outcome::Win, "law search"), (Outcome::Win, "proved law")]);
    page.file.replace(TAKES.into());
    assert_eq!(ask().0, Outcome::Loss);

    for (edges, outcome) in [("a b", Outcome::Win), ("a b\nb c", Outcome::Loss)] {
        page.file.replace(edges.into());
        assert_eq!(solver.answer(&SolveQuery::new("graph edges a"))?.outcome(), outcome);
    }
    Ok(())
}

#[test]
fn a_law_for_one_range_does_not_answer_for_another() -> Result<(), Error> {
    let mut solver = Solver::new();
    let game = solver.load(GameSpec::source(
        "game.py",
        "def moves(n): return [n - 2] * (n > 1) + [n * n] * (n == 1)",
    ))?;
    let even = solver.count(&CountQuery::new(&game).to(100).filter("n % 2 == 0"))?;
    let all = solver.count(&CountQuery::new(&game).to(100))?;
    assert_eq!(
        [even.losing(), even.drawn(), all.losing(), all.drawn()],
        [26, 0, 26, 50].map(Into::into)
    );
    Ok(())
}

#[test]
fn memory_that_earlier_games_hold_is_freed_for_the_next() -> Result<(), Error> {
    let mut solver = Solver::new().memory_limit(30_000_000);
    for pile in 0..8 {
        let text = format!("LIST = [{pile}] * 400_000\ndef moves(n): return range(LIST[0], n)");
        let count = solver.count(&CountQuery::new(GameSpec::source("game.py", text)).to(9))?;
        assert_eq!(count.losing(), (pile + 1).into());
    }
    Ok(())
}

#[test]
fn an_error_is_data() {
    let error = Solver::new()
        .load(GameSpec::source("game.py", "def moves(n):\n    return open(n)\n"))
        .unwrap_err();
    let span = error.span().unwrap();
    assert_eq!(
        (error.kind(), &*span.source, span.line, span.columns.clone()),
        (ErrorKind::BadInput, "game.py", 2, 11..15)
    );

    let huge = SolveQuery::new("bash:3 10^100");
    let error =
        Solver::new().method(Method::Search).memory_limit(100_000).answer(&huge).unwrap_err();
    assert!(matches!(error.hint(), Some(Hint::Raise(limit)) if limit.name == "memory_limit"));
    assert!(
        error
            .spelled(|parameter| parameter.name.to_uppercase())
            .contains("; MEMORY_LIMIT raises it")
    );
    let error = Solver::new().method(Method::Search).step_limit(1000).answer(&huge).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::GaveUp);
}

#[test]
fn a_host_hears_notes_and_can_cancel() {
    let page = Page::default();
    let mut solver = Solver::with_host(page.clone());
    let response =
        run(&mut solver, &json!({"count": {"game": "nim", "to": 3, "where": "False"}})).unwrap();
    assert_eq!(response["notes"], json!([{"is_warning": true, "text": page.notes.borrow()[0]}]));
    page.cancels.set(true);
    let request = json!({"solve": {"position": "bash:3 10^9"}, "options": {"method": "search"}});
    assert_eq!(run(&mut solver, &request).unwrap_err().kind(), ErrorKind::Cancelled);
    page.cancels.set(false);
    // The options of a request do not outlast it.
    let response = run(&mut solver, &json!({"solve": {"position": "bash:3 10^9"}})).unwrap();
    assert_eq!(
        [&response["winner"], &response["basis"], &response["notes"]],
        [&json!("second"), &json!("theorem"), &Value::Null]
    );
}

#[test]
fn a_bad_request_is_refused_by_name() {
    let cases = [
        (json!({"count": {"game": "nim", "to": 3, "wher": "False"}}), "`wher`"),
        (json!({"count": {"game": {"name": "nim", "sorce": ""}, "to": 3}}), "`sorce`"),
        (json!({"count": {"game": "nim", "to": 3}, "option": {}}), "`option`"),
        (json!({"count": {"game": "nim", "to": 3}, "law": {"game": "nim"}}), "`law`"),
        (json!({"count": {"game": "nim", "to": 1e30}}), "in a string"),
        (json!({"count": {"game": "nim"}}), "`to`"),
        (json!({"solve": {}}), "expected a game"),
        (json!({"solve": {"position": "nim 1"}, "options": {"method": "guess"}}), "`method`"),
        (json!({"solve": {"position": "game.py 1"}}), "cannot read game.py"),
        (json!({"check": {"game": "nim"}}), "one of `losing`"),
        (json!({"check": {"game": "nim", "program": "true"}}), "trusted"),
        (json!({"law": {"game": "kayles"}, "options": {"checkpoint": "values"}}), "trusted"),
    ];
    for (request, phrase) in cases {
        let error = run(&mut Solver::new(), &request).unwrap_err();
        assert!(
            error.kind() == ErrorKind::BadInput && error.to_string().contains(phrase),
            "{request}: {error}"
        );
    }
}
