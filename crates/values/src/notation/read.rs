//! From text to a value.
//!
//! ```text
//! group   = list {bars list}
//! list    = [sum {"," sum}]
//! sum     = term {("+" | "-") term}
//! term    = {"+" | "-"} (operand | switch) {marks | switch}
//! switch  = "+-" operand
//! operand = number | "{" group "}" | "(" group ")" | marks
//! marks   = (("^" | "v" | "*") [count] | ("Tiny" | "Miny") operand) [marks]
//! ```

use lastmove_theory::IBig;

use super::MAX_TEXT;
use super::scanner::Scanner;
use crate::closed::Closed;
use crate::error::{Result, too_large};
use crate::store::{MAX_DEPTH, Side, Store, ValueId};

/// A value that was read.
pub struct Reading {
    /// The value.
    pub value: ValueId,
    /// How the text was taken where custom allows two meanings, and how to write the other.
    pub notes: Vec<String>,
}

const MAX_NOTES: usize = 3;

/// Each arrow, with the ups that it is worth.
const ARROWS: [(char, i8); 10] = [
    ('^', 1),
    ('v', -1),
    ('↑', 1),
    ('↓', -1),
    ('⇑', 2),
    ('⇓', -2),
    ('⤊', 3),
    ('⤋', -3),
    ('⟰', 4),
    ('⟱', -4),
];

/// The names of tiny and miny, with the player whom each favours.
const TINIES: [(&str, Side); 4] =
    [("tiny", Side::Left), ("miny", Side::Right), ("⧾", Side::Left), ("⧿", Side::Right)];

impl Store {
    /// The value of an expression such as `{2|1||0} + ^*`. An error points at the character.
    pub fn read(&mut self, text: &str) -> Result<Reading> {
        if text.chars().nth(MAX_TEXT).is_some() {
            return Err(too_large(format!("an expression has at most {MAX_TEXT} characters")));
        }
        let mut reader =
            Reader { store: self, scanner: Scanner::new(text), depth: 0, notes: Vec::new() };
        let group = reader.group()?;
        if reader.scanner.peek_word().is_some() {
            let what = if matches!(&group, Group::List(list) if list.is_empty()) {
                "a value"
            } else {
                "`+`, `-` or the end"
            };
            return Err(reader.scanner.expected(what));
        }
        Ok(Reading { value: reader.single(0, group)?, notes: reader.notes })
    }
}

pub(super) struct Reader<'a> {
    pub store: &'a mut Store,
    pub scanner: Scanner<'a>,
    depth: usize,
    notes: Vec<String>,
}

/// What stands between two brackets.
enum Group {
    /// It has bars.
    Game(ValueId),
    List(Vec<ValueId>),
}

impl Reader<'_> {
    pub fn doubt(&mut self, note: String) {
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn group(&mut self) -> Result<Group> {
        // Left's options in each game that is still open, with its bars. They get fewer inwards.
        let mut open: Vec<(Vec<ValueId>, usize)> = Vec::new();
        loop {
            let mut list = self.list()?;
            let (start, bars) = (self.scanner.at, self.bars());
            if bars == 0 && open.is_empty() {
                return Ok(Group::List(list));
            }
            while let Some((left, _)) = open.pop_if(|(_, inner)| bars == 0 || *inner < bars) {
                list = vec![self.store.make(&left, &list)?];
            }
            if bars == 0 {
                return Ok(Group::Game(list[0]));
            }
            if open.last().is_some_and(|&(_, outer)| outer == bars) {
                let problem =
                    "two dividers have as many bars; give the outer one more, or add braces";
                return Err(self.scanner.wrong(start, problem));
            }
            open.push((list, bars));
        }
    }

    fn bars(&mut self) -> usize {
        let mut bars = 0;
        while let Some(bar @ ('|' | '‖' | '⦀')) = self.scanner.peek() {
            bars += 1 + usize::from(bar != '|') + usize::from(bar == '⦀');
            self.scanner.advance();
        }
        bars
    }

    /// It leaves the scanner past any spaces.
    fn list(&mut self) -> Result<Vec<ValueId>> {
        let mut list = Vec::new();
        match self.scanner.peek_word() {
            None | Some('|' | '‖' | '⦀' | '}' | ')') => return Ok(list),
            // Print shows an empty side as a dot.
            Some('·') => {
                self.scanner.advance();
                self.scanner.peek_word();
                return Ok(list);
            }
            _ => {}
        }
        loop {
            let mut sum = self.term()?;
            while let Some(sign @ ('+' | '-')) = self.scanner.peek_word() {
                self.scanner.advance();
                let term = self.term()?;
                sum = if sign == '+' {
                    self.store.add(sum, term)
                } else {
                    self.store.subtract(sum, term)
                }?;
            }
            list.push(sum);
            if !self.scanner.take(",") {
                return Ok(list);
            }
        }
    }

    fn term(&mut self) -> Result<ValueId> {
        let mut is_negative = false;
        while let Some(sign @ ('+' | '-')) =
            self.scanner.peek_word().filter(|_| !self.sees_switch())
        {
            is_negative ^= sign == '-';
            self.scanner.advance();
        }
        let mut term = if self.sees_switch() { self.switch() } else { self.operand() }?;
        if is_negative {
            term = self.store.negate(term)?;
        }
        loop {
            self.scanner.peek_word();
            let next = if self.sees_switch() {
                if self.scanner.sees("+") {
                    self.doubt("+- is read as ±; to add a negative, write + - or just -".into());
                }
                self.switch()?
            } else if self.sees_mark() {
                self.marks()?
            } else {
                return Ok(term);
            };
            term = self.store.add(term, next)?;
        }
    }

    fn sees_switch(&self) -> bool {
        self.scanner.sees("+-") || self.scanner.sees("±")
    }

    fn switch(&mut self) -> Result<ValueId> {
        let _ = self.scanner.take("+-") || self.scanner.take("±");
        let left = match self.scanner.peek_word() {
            Some('{' | '(') => match self.brackets()? {
                Group::Game(game) => vec![game],
                Group::List(list) => list,
            },
            _ => vec![self.operand()?],
        };
        let right: Result<Vec<_>> = left.iter().map(|&option| self.store.negate(option)).collect();
        self.store.make(&left, &right?)
    }

    fn operand(&mut self) -> Result<ValueId> {
        let (first, start) = (self.scanner.peek_word(), self.scanner.at);
        match first {
            Some('{') => match self.brackets()? {
                Group::Game(game) => Ok(game),
                Group::List(_) => Err(self
                    .scanner
                    .wrong(start, "these braces need a `|` between Left's options and Right's")),
            },
            Some('(') => self.brackets().and_then(|group| self.single(start, group)),
            _ if self.sees_mark() => self.marks(),
            _ => self.plain_number(),
        }
    }

    #[inline(never)]
    fn plain_number(&mut self) -> Result<ValueId> {
        if !self.sees_number() {
            return Err(self.scanner.expected("a value"));
        }
        let number = self.number()?;
        self.store.number(number)
    }

    fn brackets(&mut self) -> Result<Group> {
        let is_brace = self.scanner.sees("{");
        if self.depth == MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.scanner.advance();
        self.depth += 1;
        let group = self.group()?;
        self.depth -= 1;
        match self.scanner.take(if is_brace { "}" } else { ")" }) {
            true => Ok(group),
            false => Err(self.scanner.expected(if is_brace { "`,`, `|` or `}`" } else { "`)`" })),
        }
    }

    #[cold]
    fn too_deep(&self) -> crate::Error {
        let problem = format!("brackets may nest {MAX_DEPTH} deep at most");
        self.scanner.too_large(self.scanner.at, &problem)
    }

    fn single(&self, start: usize, group: Group) -> Result<ValueId> {
        match group {
            Group::Game(game) => Ok(game),
            Group::List(list) => match list[..] {
                [value] => Ok(value),
                [] => Err(self.scanner.wrong(start, "expected a value, such as 1/2, ^* or {1|0}")),
                _ => Err(self.scanner.wrong(start, "a list of options needs a `|`, as in {0,*|0}")),
            },
        }
    }

    fn sees_mark(&self) -> bool {
        let next = self.scanner.peek();
        next == Some('*')
            || ARROWS.iter().any(|&(arrow, _)| next == Some(arrow))
            || TINIES.iter().any(|(name, _)| self.scanner.sees(name))
    }

    fn marks(&mut self) -> Result<ValueId> {
        let (mut sum, mut has_star) = (ValueId::ZERO, false);
        while self.scanner.peek_word().is_some() && self.sees_mark() {
            self.refuse_arithmetic(has_star)?;
            has_star |= self.scanner.sees("*");
            let mark = match TINIES.iter().find(|(name, _)| self.scanner.take(name)) {
                Some(&(_, side)) => self.tiny(side)?,
                None => self.arrow_or_star()?,
            };
            sum = self.store.add(sum, mark)?;
        }
        Ok(sum)
    }

    #[inline(never)]
    fn arrow_or_star(&mut self) -> Result<ValueId> {
        let (mark, start) = (self.scanner.peek(), self.scanner.at);
        let follows_number = self.scanner.behind().is_some_and(char::is_numeric);
        self.scanner.advance();
        let closed = match ARROWS.iter().find(|&&(arrow, _)| mark == Some(arrow)) {
            Some(&(_, ups @ (1 | -1))) => {
                Closed { ups: IBig::from(self.count()?) * ups, ..Closed::default() }
            }
            Some(&(_, ups)) => Closed { ups: ups.into(), ..Closed::default() },
            None => Closed { star: self.count()?, ..Closed::default() },
        };
        if mark == Some('*') {
            self.refuse_scaled_power(start, follows_number)?;
        }
        self.store.intern(closed)
    }

    fn tiny(&mut self, side: Side) -> Result<ValueId> {
        if !matches!(self.scanner.peek_word(), Some('(' | '{')) && !self.sees_number() {
            return Err(self.scanner.expected("`(`, as in Tiny(2)"));
        }
        let threat = self.operand()?;
        let mut tiny = self.store.negate(threat)?;
        for _ in 0..2 {
            tiny = self.store.make(&[ValueId::ZERO], &[tiny])?;
        }
        if side == Side::Left { Ok(tiny) } else { self.store.negate(tiny) }
    }
}
