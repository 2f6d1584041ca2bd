//! The adapter for partisan games on a row of letters. Several rows are played as their sum.

use std::borrow::Cow;
use std::fmt;
use std::hash::Hash;

use lastmove_notation::{EMPTY, expected, fold, quote, read_natural, read_tokens, tokens};

use crate::letters;
use crate::prelude::*;

/// The letters of a piece that is Left's, Right's, or either's.
pub const OWNERS: &str = "lre";

/// Whether the player may take a piece with this one of the [`OWNERS`].
pub fn may_take(player: Player, letter: u8) -> bool {
    letter != if player == Player::Left { b'r' } else { b'l' }
}

/// The rules of a partisan game in which a move is made at one place of a row.
pub trait StripGame {
    type Row: Clone + Eq + Hash;

    const NAME: &str;
    /// What a row is called.
    const ROW: &str;
    /// What a place in a row is called.
    const PLACE: &str;
    const LETTERS: &str;
    /// How to type a move in a single row. See [`Notation::move_syntax`].
    const MOVE_SYNTAX: &str;
    /// The words that a typed move may have besides its row and place.
    const FILLERS: &[&str];
    /// What to add to the refusal of a row that is written as a tree.
    const TREE_ADVICE: &str = "";

    fn from_letters(letters: Vec<u8>) -> Result<Self::Row>;
    fn to_letters(row: &Self::Row) -> Cow<'_, [u8]>;
    /// The row after each of a player's moves.
    fn moves(row: &Self::Row, mover: Player) -> impl Iterator<Item = Self::Row>;
    /// See [`Game::normalize`].
    fn normalize(_row: &mut Self::Row) {}
    /// A move in words. `of_row` is ` of row 2` among several rows, and otherwise empty.
    fn say(from: &Self::Row, to: &Self::Row, of_row: &str) -> String;
    /// The row after the typed move `text`, which names the index `place`, if that move is legal.
    fn move_at(row: &Self::Row, place: usize, mover: Player, text: &str) -> Result<Self::Row>;
}

/// A [`StripGame`] with its notation. The game's file implements [`Theorem`] for it.
pub struct Strip<G>(pub G);

impl<G: StripGame> Strip<G> {
    /// Brackets may enclose rows. A bracket that touches a letter, as in CGSuite's tree `l(r;r)`,
    /// marks a branch, which a row cannot have.
    fn refuse_branches(words: &[&str]) -> Result<()> {
        let text = words.join(" ");
        let mut before = ',';
        for sign in fold(&text).chars().filter(|it| !it.is_whitespace()) {
            if before.is_alphabetic() && "([{".contains(sign)
                || ")]}".contains(before) && sign.is_alphabetic()
            {
                let (text, row, advice) = (quote(&text), G::ROW, G::TREE_ADVICE);
                return Err(bad_input(format!(
                    "{text} branches, but a {row} is one string of letters; put only spaces between two of them{advice}"
                )));
            }
            before = sign;
        }
        Ok(())
    }

    fn read_letters(row: &str) -> Result<Vec<u8>> {
        let what = fmt::from_fn(|f| {
            let letters = Vec::from_iter(G::LETTERS.chars().map(|letter| format!("`{letter}`")));
            write!(f, "a {} of the letters {}", G::ROW, letters.join(", "))
        });
        letters::check(row, |letter| G::LETTERS.contains(letter), what).map(|()| row.into())
    }
}

impl<G: StripGame> Game for Strip<G> {
    type Position = G::Row;

    fn moves(&self, row: &G::Row, moves: &mut Moves<G::Row>) -> Flow {
        G::moves(row, moves.mover()).try_for_each(|option| moves.to(option))
    }

    fn convention(&self) -> Convention {
        Convention::NORMAL.partisan()
    }

    fn normalize(&self, row: &mut G::Row) {
        G::normalize(row);
    }
}

impl<G: StripGame> Notation for Strip<G> {
    fn name(&self) -> String {
        G::NAME.into()
    }

    fn write(&self, rows: &[G::Row]) -> Vec<String> {
        let words = rows.iter().map(|row| letters::word(&G::to_letters(row)));
        [self.name()].into_iter().chain(words).collect()
    }

    fn read(&self, words: &[&str], _: &Budget) -> Result<Vec<G::Row>> {
        Self::refuse_branches(words)?;
        let mut rows = read_tokens(words)?;
        rows.extend(rows.is_empty().then(Cow::default));
        let rows = rows.iter().map(|row| Self::read_letters(if row == EMPTY { "" } else { row }));
        rows.collect::<Result<Vec<_>>>()?.into_iter().map(G::from_letters).collect()
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        vec![Coordinate::new(G::ROW, Kind::Text { alphabet: G::LETTERS.into() })]
    }

    fn at(&self, values: Vec<Value>) -> Result<G::Row> {
        let [row] = Value::unpack(values)?;
        G::from_letters(Self::read_letters(&row.into_text()?)?)
    }

    fn values(&self, row: &G::Row) -> Option<Vec<Value>> {
        Some(letters::values(&G::to_letters(row)))
    }

    fn say(&self, from: &G::Row, to: &[G::Row], piece: Option<usize>) -> String {
        let of_row = piece.map(|index| format!(" of {} {}", G::ROW, index + 1));
        G::say(from, &to[0], &of_row.unwrap_or_default())
    }

    fn read_move(
        &self,
        rows: &[G::Row],
        mover: Player,
        text: &str,
    ) -> Result<(usize, Vec<G::Row>)> {
        let (mut place, mut row, mut names_row) = (None, None, false);
        for token in tokens(&fold(text)) {
            let token = token?;
            names_row |= token == G::ROW;
            if [G::ROW, G::PLACE, "of", "in"].iter().chain(G::FILLERS).any(|word| *word == token) {
                continue;
            }
            let is_row = std::mem::take(&mut names_row) || place.is_some();
            if (if is_row { &mut row } else { &mut place }).replace(token.to_string()).is_some() {
                return Err(expected("no more than one move", &token));
            }
        }
        let row = match (row, rows.len()) {
            (Some(row), count) => read_index(&row, G::ROW, count)?,
            (None, 1) => 0,
            (None, _) => return Err(bad_input(format!("add `of {} 1`, or another", G::ROW))),
        };
        let place = place.ok_or_else(|| bad_input(format!("give the {}'s number", G::PLACE)))?;
        let place = read_index(&place, G::PLACE, G::to_letters(&rows[row]).len())?;
        Ok((row, vec![G::move_at(&rows[row], place, mover, text)?]))
    }

    fn move_syntax(&self, rows: &[G::Row]) -> String {
        match rows {
            [_] => G::MOVE_SYNTAX.into(),
            _ => format!("{0}, and then which {1}: `of {1} 2`", G::MOVE_SYNTAX, G::ROW),
        }
    }

    /// Draws each row under the numbers of its places, and cuts a long row short.
    fn picture(&self, rows: &[G::Row]) -> Vec<Block> {
        const PER_LINE: usize = 20;
        const MAX_DRAWN: usize = 140;
        let mut blocks = Vec::new();
        for (number, row) in (1..).zip(rows.iter().map(G::to_letters)) {
            let (shown, rest) = row.split_at(row.len().min(MAX_DRAWN));
            let name = if rows.len() == 1 { G::ROW.into() } else { format!("{} {number}", G::ROW) };
            for (first, line) in (1..).step_by(PER_LINE).zip(shown.chunks(PER_LINE)) {
                blocks.push(letters::numbered([G::PLACE, &name], first, line));
            }
            if !rest.is_empty() {
                blocks.push(Block::Text(format!("... and {} more", rest.len())));
            }
        }
        blocks
    }
}

fn read_index(token: &str, noun: &str, count: usize) -> Result<usize> {
    let number = read_natural(token, &format!("the {noun}'s number"), &Budget::default())?;
    match usize::try_from(number) {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ if count == 0 => Err(bad_input(format!("there is no {noun} left there"))),
        _ => Err(expected(&format!("the {noun}'s number, from 1 to {count}"), token)),
    }
}
