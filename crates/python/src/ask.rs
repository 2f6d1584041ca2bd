//! One request, answered with the GIL released by a solver that may be kept for the next.

use std::cell::RefCell;
use std::collections::HashMap;

use lastmove::{AnyReport, Error, Request, Response, Solver};
use pyo3::prelude::*;

use crate::cells::Cells;
use crate::convert::{self, Values};
use crate::forms;
use crate::host::Caller;
use crate::terms::{self, Reached};

/// How many solvers a thread keeps, and the bytes that each but the latest may hold.
const MAX_KEPT: usize = 16;
const MAX_IDLE_BYTES: usize = 16_000_000;
/// A larger table is not written out as text.
const MAX_WRITTEN: usize = 20_000;

thread_local! {
    /// The solvers that are kept for Python's games, each by its key, the latest last. A solver cannot change threads.
    static KEPT: RefCell<Vec<(u64, Solver, Caller)>> = const { RefCell::new(Vec::new()) };
}

fn take_kept(key: u64) -> Option<(Solver, Caller)> {
    let take = |kept: &RefCell<Vec<(u64, Solver, Caller)>>| {
        let index = kept.borrow().iter().position(|(own, ..)| *own == key)?;
        let (_, solver, caller) = kept.borrow_mut().remove(index);
        Some((solver, caller))
    };
    KEPT.try_with(take).ok()?
}

/// Drops the solver that this thread keeps under `key`.
#[pyfunction]
pub fn forget(key: u64) {
    take_kept(key);
}

/// What a request found.
#[derive(Default, IntoPyObject)]
pub struct Reply {
    /// The command's JSON. A table has `cells` instead, and a value `form`.
    json: Option<String>,
    /// What the command prints for people.
    text: String,
    /// The position that an answer is about, and then the one that each of its moves reaches.
    positions: Vec<Reached>,
    /// Where a check failed, as the arguments of `start`.
    counterexample: Option<Values>,
    cells: Option<Cells>,
    form: Option<String>,
    notes: Vec<String>,
    has_read_files: bool,
}

/// Answers a request in JSON. With a `key`, what the solver learns is kept for the next request with that key.
/// Large tables are kept only with `keeps_large`.
#[pyfunction]
pub fn ask(
    py: Python<'_>,
    request: &str,
    call_backs: HashMap<String, Py<PyAny>>,
    key: Option<u64>,
    keeps_large: bool,
) -> PyResult<Reply> {
    if call_backs.is_empty() {
        return py.detach(|| answer(request, Caller::default(), key, keeps_large));
    }
    // A function that is called back would have to win the GIL again for every position.
    let mut caller = Caller::default();
    caller.call_backs =
        HashMap::from_iter(call_backs.into_iter().map(|(name, it)| (name, convert::foreign(it))))
            .into();
    answer(request, caller, None, false)
}

fn answer(request: &str, caller: Caller, key: Option<u64>, keeps_large: bool) -> PyResult<Reply> {
    let kept = key.and_then(take_kept);
    KEPT.with_borrow_mut(|all| all.retain(|(_, solver, _)| solver.memory() <= MAX_IDLE_BYTES));
    let (mut solver, caller) = kept.unwrap_or_else(|| (Solver::with_host(caller.clone()), caller));
    let reply = Request::from_json(request).and_then(|request| described(solver.run(&request)?));
    let reply = Reply { has_read_files: caller.has_read_files.take(), ..caller.outcome(reply)? };
    if let Some(key) = key.filter(|_| keeps_large || solver.memory() <= MAX_IDLE_BYTES) {
        KEPT.with_borrow_mut(|all| {
            all.push((key, solver, caller));
            all.drain(..all.len().saturating_sub(MAX_KEPT));
        });
    }
    Ok(reply)
}

fn described(Response { report, notes, .. }: Response) -> Result<Reply, Error> {
    let mut reply =
        Reply { notes: notes.into_iter().map(|note| note.text).collect(), ..Reply::default() };
    match report {
        AnyReport::Table(table) => {
            reply.text = if table.inner.outcomes.len() <= MAX_WRITTEN {
                table.to_string()
            } else {
                String::new()
            };
            reply.cells = Some(Cells::new(table.inner));
            return Ok(reply);
        }
        AnyReport::Value(mut found) => {
            reply.form = Some(forms::write(&mut found.store, found.id)?);
            return Ok(reply);
        }
        AnyReport::Solve(ref answer) => reply.positions = terms::positions(&answer.inner),
        AnyReport::Check(ref check) if let Some(wrong) = &check.inner.counterexample => {
            reply.positions = terms::positions(&wrong.answer);
            reply.counterexample = Some(terms::guessed(&wrong.words, false));
        }
        _ => {}
    }
    Ok(Reply { json: serde_json::to_string(&report).ok(), text: report.to_string(), ..reply })
}
