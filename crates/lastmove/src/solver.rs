use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use lastmove_search::{Budget, Error, Limits, Progress};
use lastmove_solver::{Method, Question};

use crate::{Answer, Move, Position};

/// Solves positions by the cheapest sound method, under a budget of time and memory.
///
/// It keeps the tables of its searches while it is asked about the same games, and frees them when
/// it is dropped.
///
/// ```
/// use std::time::Duration;
///
/// use lastmove::{ErrorKind, Method, Position, Solver};
///
/// let mut solver = Solver::new()
///     .method(Method::Search)
///     .time_limit(Duration::from_secs(10))
///     .memory_limit(1_000_000);
/// let small: Position = "nim 3 4 5".parse()?;
/// assert_eq!(solver.solve(&small)?.moves()[0].to().to_string(), "nim 1 4 5");
///
/// let huge: Position = "bash:3 10^100".parse()?;
/// assert_eq!(solver.solve(&huge).unwrap_err().kind(), ErrorKind::MemoryLimit);
/// # Ok::<(), lastmove::Error>(())
/// ```
pub struct Solver {
    inner: lastmove_solver::Solver,
    budget: Budget,
    question: Question,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that may spend 30 seconds on a question and hold 2 GB.
    pub fn new() -> Self {
        let budget = Budget::default();
        let inner = lastmove_solver::Solver::new(&budget, Method::Auto);
        Self { inner, budget, question: Question::default() }
    }

    /// Chooses which methods may be used.
    #[must_use]
    pub fn method(mut self, method: Method) -> Self {
        self.inner = lastmove_solver::Solver::new(&self.budget, method);
        self
    }

    /// Sets the time that each question may take.
    #[must_use]
    pub fn time_limit(self, time: Duration) -> Self {
        self.budget.set_limits(Limits { time, ..self.budget.limits() });
        self
    }

    /// Sets the bytes that tables, stacks and lists may hold at once.
    #[must_use]
    pub fn memory_limit(self, memory: usize) -> Self {
        self.budget.set_limits(Limits { memory, ..self.budget.limits() });
        self
    }

    /// Reports progress many times a second to `watcher`, which cancels by returning `Break`.
    #[must_use]
    pub fn watch(self, watcher: impl FnMut(Progress) -> ControlFlow<()> + 'static) -> Self {
        self.budget.watch(watcher);
        self
    }

    /// Demands the Grundy value. Asking it of a game that has none is an error.
    #[must_use]
    pub fn grundy(mut self, demanded: bool) -> Self {
        self.question.grundy = demanded;
        self
    }

    /// Demands the length of best play, which takes a search of every position that play can reach.
    #[must_use]
    pub fn plies(mut self, demanded: bool) -> Self {
        self.question.plies = demanded;
        self
    }

    /// Lists up to `count` winning moves, or as many as are found within the limits. Without this,
    /// an answer lists one, and up to two more if they are cheap to find.
    #[must_use]
    pub fn max_moves(mut self, count: usize) -> Self {
        self.question.max_moves = Some(count);
        self
    }

    /// Says who wins `position`, with which move, and on what ground.
    ///
    /// # Errors
    ///
    /// If a limit is reached, the game's own code fails, or the question has no meaning for the
    /// position. The solver stays usable.
    pub fn solve(&mut self, position: &Position) -> Result<Answer, Error> {
        self.budget.restart();
        Ok(Answer::new(self.inner.solve(&position.checked()?, self.question)?, position.mover()))
    }

    /// The canonical form of `position`, whoever is to move. An impartial game's is a nimber.
    ///
    /// ```
    /// use lastmove::Solver;
    ///
    /// let value = Solver::new().value(&"domineering 2x2 + hackenbush lr".parse()?)?;
    /// assert_eq!(value.to_string(), "{3/2|-1/2}");
    /// # Ok::<(), lastmove::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve). Values are for normal play without cycles.
    pub fn value(&mut self, position: &Position) -> Result<crate::Value, Error> {
        self.budget.restart();
        let value = self.inner.value_of(&position.checked()?)?;
        crate::Value::anew(|store| store.import(self.inner.store(), value))
    }

    /// The move of a perfect player: one that wins if any does, or else draws if any does, or else
    /// makes the win hard. There is none when the game is over.
    ///
    /// ```
    /// use lastmove::{Position, Solver};
    ///
    /// let mut solver = Solver::new();
    /// let mut position: Position = "bash:3 8".parse()?;
    /// let mut game = Vec::new();
    /// while let Some(made) = solver.best_move(&position)? {
    ///     position = made.to().clone();
    ///     game.push(position.to_string());
    /// }
    /// assert_eq!(game, ["bash:3 5", "bash:3 4", "bash:3 1", "bash:3 0"]);
    /// # Ok::<(), lastmove::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, Error> {
        self.budget.restart();
        let made = self.inner.best_move(&position.checked()?)?;
        Ok(made.map(|made| Move::new(made, position.mover())))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.budget.limits()).finish_non_exhaustive()
    }
}
