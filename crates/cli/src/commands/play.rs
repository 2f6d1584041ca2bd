//! A game against perfect play.

use std::io::Write;

use lastmove_catalog::Catalog;
use lastmove_notation::{expected, fold, nearest};
use lastmove_render::{position_line, write_blocks, write_paragraph};
use lastmove_search::explain::Block;
use lastmove_search::{Budget, Context, Outcome, Position, Result, bad_input};
use lastmove_solver::{Move, Solver};

use crate::arguments::Play;
use crate::failure::{Done, Failure};
use crate::input::Keyboard;
use crate::progress;

const COMMANDS: [&str; 4] = ["hint", "undo", "help", "quit"];

struct Match<'a> {
    position: Position,
    /// The positions in which the person has moved.
    history: Vec<Position>,
    solver: Solver,
    budget: Budget,
    keyboard: Keyboard,
    out: &'a mut dyn Write,
}

/// What the person did with their turn.
enum Choice {
    Moved,
    Undid,
    Quit,
}

pub fn run(play: &Play, out: &mut dyn Write) -> Done {
    let budget = play.solving.budget();
    let words = super::words(Some(&play.game), &play.position);
    let position = Catalog::default().position(&words, play.solving.turn(), &budget)?;
    let mut solver = play.solving.solver(&budget);
    // A position that is out of reach is refused now, and not in the middle of the game.
    solver.outcome(&position)?;
    progress::erase();
    let (history, keyboard) = (Vec::new(), Keyboard::open()?);
    Match { position, history, solver, budget, keyboard, out }.play(!play.second)
}

impl Match<'_> {
    fn play(&mut self, mut your_turn: bool) -> Done {
        self.introduce(your_turn)?;
        let mut syntax_shown = String::new();
        loop {
            self.budget.restart();
            if let Some(outcome) = self.position.ending(&self.budget)? {
                return self.conclude(your_turn, outcome);
            }
            if !your_turn {
                let Move { say, to } = self.best_move()?;
                writeln!(self.out, "I {}.", own_words(&say))?;
                (self.position, your_turn) = (to, true);
                continue;
            }
            self.show()?;
            // How a move is typed changes in a game with stages.
            if syntax_shown != self.syntax() {
                syntax_shown = self.syntax();
                write_paragraph(self.out, "", &syntax_shown)?;
            }
            match self.ask()? {
                Choice::Moved => your_turn = false,
                Choice::Undid => {}
                Choice::Quit => return Ok(writeln!(self.out, "Goodbye.")?),
            }
        }
    }

    fn introduce(&mut self, you_start: bool) -> Done {
        let (turn, partisan) = (self.position.turn(), self.position.convention().partisan);
        let you = if you_start { turn.mover } else { turn.mover.opponent() };
        let side = if partisan { format!("are {you}, and ") } else { String::new() };
        let order = if you_start { "first" } else { "second" };
        let fate = if turn.misere { "wins" } else { "loses" };
        writeln!(self.out, "You {side}move {order}. Whoever cannot move {fate}.")?;
        if !you_start {
            self.show()?;
        }
        Ok(())
    }

    fn conclude(&mut self, your_turn: bool, for_mover: Outcome) -> Done {
        let stuck = if your_turn { "You have" } else { "I have" };
        let result = match if your_turn { for_mover } else { for_mover.reversed() } {
            Outcome::Win => "You win.",
            Outcome::Draw => "It is a draw.",
            Outcome::Loss => "I win.",
        };
        Ok(writeln!(self.out, "\n{stuck} no move in {}. {result}", position_line(&self.position))?)
    }

    fn show(&mut self) -> Done {
        let parts = self.position.parts();
        writeln!(self.out, "\nPosition: {}", position_line(&self.position))?;
        for (number, part) in (1..).zip(parts) {
            let title =
                (parts.len() > 1).then(|| Block::Text(format!("Game {number}: {}", part.name())));
            write_blocks(self.out, &title.into_iter().chain(part.picture()).collect::<Vec<_>>())?;
        }
        Ok(writeln!(self.out)?)
    }

    fn syntax(&self) -> String {
        let moves = match self.position.parts() {
            [only] => format!("Type {}.", only.move_syntax()),
            parts => {
                let each =
                    (1..).zip(parts).map(|(n, part)| format!("\n`{n}:` {}.", part.move_syntax()));
                format!(
                    "Type the game's number and a colon, then the move.{}",
                    each.collect::<String>()
                )
            }
        };
        format!("{moves}\nOr type hint, undo, help or quit.")
    }

    /// Asks until the person moves, takes a move back or leaves.
    fn ask(&mut self) -> Result<Choice, Failure> {
        while let Some(line) = self.keyboard.read("Your move> ", self.out)? {
            match fold(&line).trim() {
                "" => {}
                "quit" | "q" | "exit" => break,
                "help" | "?" => self.help()?,
                "hint" | "h" => self.hint()?,
                "undo" | "u" => match self.history.pop() {
                    Some(earlier) => {
                        self.position = earlier;
                        return Ok(Choice::Undid);
                    }
                    None => writeln!(self.out, "There is no move of yours to undo.")?,
                },
                text => match read_move(&self.position, text) {
                    Ok(next) => {
                        self.history.push(std::mem::replace(&mut self.position, next));
                        return Ok(Choice::Moved);
                    }
                    Err(why) => match nearest(text, COMMANDS) {
                        Some(command) => {
                            writeln!(self.out, "Did you mean `{command}`? Try again.")?
                        }
                        None => writeln!(self.out, "That is not a legal move: {why}. Try again.")?,
                    },
                },
            }
        }
        Ok(Choice::Quit)
    }

    fn help(&mut self) -> Done {
        let syntax = self.syntax();
        Ok(write_paragraph(self.out, "", &syntax)?)
    }

    fn hint(&mut self) -> Done {
        let Move { say, .. } = self.best_move()?;
        let prospect = match self.solver.outcome(&self.position)? {
            Outcome::Win => "You can win",
            Outcome::Draw => "No move wins, but you can hold a draw",
            Outcome::Loss => "Every move loses against perfect play. To hold out",
        };
        Ok(writeln!(self.out, "{prospect}: {say}.")?)
    }

    fn best_move(&mut self) -> Result<Move, Failure> {
        self.out.flush()?;
        self.budget.restart();
        let best = self.solver.best_move(&self.position)?;
        progress::erase();
        self.budget.restart();
        Ok(best.expect("a game that is not over has a move"))
    }
}

/// A move in a sum begins with its game, which does not follow "I".
fn own_words(say: &str) -> String {
    if say.starts_with("in game") { format!("move {say}") } else { say.to_owned() }
}

/// The position after a typed move, which in a sum begins `2:` or `in game 2:`.
fn read_move(position: &Position, text: &str) -> Result<Position> {
    let parts = position.parts();
    let (index, text) = match text.split_once(':') {
        Some((game, rest)) => {
            let number = game.trim_start_matches("in").trim().trim_start_matches("game").trim();
            let number = number.parse().ok().filter(|number| (1..=parts.len()).contains(number));
            (
                number
                    .ok_or_else(|| expected(&format!("a game from 1 to {}", parts.len()), game))?
                    - 1,
                rest,
            )
        }
        None if parts.len() == 1 => (0, text),
        None => return Err(bad_input("begin with the game's number and a colon, as in `1: 2`")),
    };
    let part = parts[index].read_move(position.turn().mover, text);
    let part = if parts.len() > 1 { part.at(|| format!("in game {}", index + 1)) } else { part };
    Ok(position.after(index, part?))
}
