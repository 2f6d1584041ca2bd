//! What the games on a row of letters share. Each word is one piece of a sum.

use lastmove_notation::{EMPTY, expected, fold, quote, read_natural, read_tokens, tokens};
use lastmove_search::explain::Block;
use lastmove_search::{Budget, Coordinate, Kind, Player, Result, Value, bad_input};

/// The letters of a piece that is Left's, Right's, or either's.
pub const OWNERS: &str = "lre";

/// Whether the player may take a piece with this one of the [`OWNERS`].
pub fn may_take(player: Player, letter: u8) -> bool {
    letter != if player == Player::Left { b'r' } else { b'l' }
}

/// How one game writes its rows.
pub struct Strip {
    /// What a row is called.
    pub row: &'static str,
    /// What a place in it is called.
    pub place: &'static str,
    pub letters: &'static str,
}

impl Strip {
    pub fn read(&self, words: &[&str]) -> Result<Vec<Vec<u8>>> {
        self.refuse_branches(words)?;
        let rows = read_tokens(words)?;
        if rows.is_empty() {
            return Ok(vec![Vec::new()]);
        }
        rows.iter().map(|row| self.read_row(if row == EMPTY { "" } else { row })).collect()
    }

    /// Brackets may stand round rows. Joined to one, as in CGSuite's tree `l(r;r)`, they mean more.
    fn refuse_branches(&self, words: &[&str]) -> Result<()> {
        let text = words.join(" ");
        let mut before = ',';
        for sign in fold(&text).chars().filter(|it| !it.is_whitespace()) {
            if before.is_alphabetic() && "([{".contains(sign)
                || ")]}".contains(before) && sign.is_alphabetic()
            {
                let advice = match self.place {
                    "edge" => ", and write a tree as a graph: `g-a:blue,a-b:red,a-c:red g`",
                    _ => "",
                };
                return Err(bad_input(format!(
                    "{} branches, but a {} is one string of letters; put only spaces between two of them{advice}",
                    quote(&text),
                    self.row
                )));
            }
            before = sign;
        }
        Ok(())
    }

    fn read_row(&self, row: &str) -> Result<Vec<u8>> {
        let Some((index, stray)) = row.chars().enumerate().find(|it| !self.letters.contains(it.1))
        else {
            return Ok(row.into());
        };
        let letters = Vec::from_iter(self.letters.chars().map(|it| format!("`{it}`"))).join(", ");
        Err(bad_input(format!(
            "expected a {} of the letters {letters}, found {} at place {} of {}",
            self.row,
            quote(&stray.to_string()),
            index + 1,
            quote(row)
        )))
    }

    pub fn write(name: String, rows: impl Iterator<Item = impl AsRef<[u8]>>) -> Vec<String> {
        let word = |row: &[u8]| match row {
            [] => EMPTY.into(),
            _ => String::from_utf8_lossy(row).into_owned(),
        };
        [name].into_iter().chain(rows.map(|row| word(row.as_ref()))).collect()
    }

    pub fn coordinates(&self) -> Vec<Coordinate> {
        vec![Coordinate::new(self.row, Kind::Text { alphabet: self.letters.into() })]
    }

    pub fn at(&self, values: Vec<Value>) -> Result<Vec<u8>> {
        let [row] = Value::unpack(values)?;
        self.read_row(&row.into_text()?)
    }

    /// A move in words, with its row if there are several.
    pub fn say(&self, action: String, piece: Option<usize>) -> String {
        match piece {
            Some(piece) => format!("{action} of {} {}", self.row, piece + 1),
            None => action,
        }
    }

    /// The row and the place, counted from 0, that a typed move names among rows of these lengths.
    /// Of other words it takes only `fillers`.
    pub fn read_place(
        &self,
        lengths: &[usize],
        text: &str,
        fillers: &[&str],
    ) -> Result<(usize, usize)> {
        let (mut place, mut row, mut names_row) = (None, None, false);
        for token in tokens(&fold(text)) {
            let token = token?;
            names_row |= token == self.row;
            if [self.row, self.place, "of", "in"].iter().chain(fillers).any(|it| *it == token) {
                continue;
            }
            let is_row = std::mem::take(&mut names_row) || place.is_some();
            if (if is_row { &mut row } else { &mut place }).replace(token.to_string()).is_some() {
                return Err(expected("no more than one move", &token));
            }
        }
        let row = match (row, lengths.len()) {
            (Some(row), count) => read_index(&row, self.row, count)?,
            (None, 1) => 0,
            (None, _) => return Err(bad_input(format!("add `of {} 1`, or another", self.row))),
        };
        let place = place.ok_or_else(|| bad_input(format!("give the {}'s number", self.place)))?;
        Ok((row, read_index(&place, self.place, lengths[row])?))
    }

    /// How to type a move: `one` for a single row.
    pub fn move_syntax(&self, one: &str, rows: usize) -> String {
        match rows {
            1 => one.into(),
            _ => format!("{one}, and then which {0}: `of {0} 2`", self.row),
        }
    }

    /// Each row under the numbers of its places. Of a long one, the first.
    pub fn picture(&self, rows: impl ExactSizeIterator<Item = impl AsRef<[u8]>>) -> Vec<Block> {
        const IN_A_BAND: usize = 20;
        const MAX_DRAWN: usize = 140;
        let (is_alone, mut blocks) = (rows.len() == 1, Vec::new());
        for (number, row) in (1..).zip(rows) {
            let (shown, rest) = row.as_ref().split_at(row.as_ref().len().min(MAX_DRAWN));
            let name = if is_alone { self.row.into() } else { format!("{} {number}", self.row) };
            for (first, band) in (1..).step_by(IN_A_BAND).zip(shown.chunks(IN_A_BAND)) {
                let places = (first..first + band.len()).map(|place| place.to_string());
                let letters = band.iter().map(|&letter| char::from(letter).to_string());
                blocks.push(Block::Table {
                    head: [self.place.into()].into_iter().chain(places).collect(),
                    rows: vec![[name.clone()].into_iter().chain(letters).collect()],
                    omitted: 0,
                });
            }
            blocks.extend(
                (!rest.is_empty()).then(|| Block::Text(format!("... and {} more", rest.len()))),
            );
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
