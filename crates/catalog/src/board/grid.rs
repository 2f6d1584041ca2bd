//! A board as people write and see it.

use std::fmt;

use lastmove_notation::{EMPTY, expected, fold, quote, read_natural};
use lastmove_search::explain::{Block, plural};
use lastmove_search::{Budget, Result, bad_input, too_large};

/// A cell that is open to play.
pub const FREE: u8 = b'.';
/// A cell that is out of play.
pub const BLOCKED: u8 = b'#';

/// A rectangle of letters. Cells are numbered from 0, row by row from the top left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    /// How many rows it has: 0 if it has no cells.
    pub rows: usize,
    /// How many columns it has: 0 if it has no cells.
    pub columns: usize,
    /// The letter in each cell.
    pub cells: Vec<u8>,
}

impl Grid {
    /// Reads `ROWSxCOLUMNS`, or rows of `letters` joined by `/` or `|`, of at most `max_cells` cells.
    pub fn read(words: &[&str], letters: &str, max_cells: usize) -> Result<Self> {
        let text = words.join(" ");
        let text = fold(&text);
        let text = text.trim();
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return Self::read_size(text, max_cells);
        }
        if text.is_empty() || text == EMPTY {
            return Ok(Self::default());
        }
        if !text.contains(['/', '|']) && text.contains(char::is_whitespace) {
            return Err(expected("one board, with its rows joined by `/`", text));
        }
        let text = text.replace(char::is_whitespace, "");
        if let Some(stray) = text.chars().find(|&c| !letters.contains(c) && !"/|".contains(c)) {
            let letters = Vec::from_iter(letters.chars().map(|c| format!("`{c}`"))).join(" or ");
            return Err(expected(&format!("a cell ({letters})"), &stray.to_string()));
        }
        let rows: Vec<&str> = text.split(['/', '|']).collect();
        let columns = rows[0].len();
        if let Some(index) = rows.iter().position(|row| row.is_empty()) {
            return Err(bad_input(format!("row {} of the board has no cells", index + 1)));
        }
        if let Some(index) = rows.iter().position(|row| row.len() != columns) {
            return Err(bad_input(format!(
                "row {} has {}, but row 1 has {columns}; fill a short row with `#`",
                index + 1,
                plural(rows[index].len(), "cell")
            )));
        }
        if rows.len() * columns > max_cells {
            return Err(too_many_cells(&format!("{}x{columns}", rows.len()), max_cells));
        }
        Ok(Self { rows: rows.len(), columns, cells: rows.concat().into_bytes() })
    }

    fn read_size(text: &str, max_cells: usize) -> Result<Self> {
        let sides = text.split_once('x').or_else(|| text.split_once('*'));
        let (rows, columns) = sides.ok_or_else(|| expected("ROWSxCOLUMNS, as in `3x4`", text))?;
        let side = |text: &str, what| -> Result<usize> {
            let side = read_natural(text.trim(), what, &Budget::default())?;
            Ok(usize::try_from(side).unwrap_or(usize::MAX))
        };
        let (rows, columns) =
            (side(rows, "a number of rows")?, side(columns, "a number of columns")?);
        match rows.saturating_mul(columns) {
            0 => Ok(Self::default()),
            count if count > max_cells => Err(too_many_cells(text, max_cells)),
            count => Ok(Self { rows, columns, cells: vec![FREE; count] }),
        }
    }

    /// A cell's name: `b3` is in the second column and the third row from the top.
    pub fn name(&self, cell: usize) -> String {
        cell_name(cell / self.columns, cell % self.columns)
    }

    /// The cells that a typed move names, as in `cover a1 and b1`, `a1-b1` or `a1b1`. Its other
    /// words must be `fillers`.
    pub fn read_cells(&self, text: &str, fillers: &[&str]) -> Result<Vec<usize>> {
        let text = fold(text);
        let words = text.split(|c: char| !c.is_alphanumeric());
        let mut cells = Vec::new();
        for mut word in words.filter(|word| !fillers.contains(word)) {
            while !word.is_empty() {
                let digits = word.trim_start_matches(|c: char| c.is_ascii_lowercase());
                let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
                if digits.len() == word.len() || rest.len() == digits.len() {
                    return Err(expected("a cell such as `a1`", word));
                }
                cells.push(self.find(&word[..word.len() - rest.len()])?);
                word = rest;
            }
        }
        Ok(cells)
    }

    fn find(&self, name: &str) -> Result<usize> {
        match read_cell(name) {
            Some((row, column)) if row < self.rows && column < self.columns => {
                Ok(row * self.columns + column)
            }
            _ => Err(bad_input(match self.cells.len().checked_sub(1) {
                Some(last) => format!(
                    "there is no cell {}: the board runs from a1 to {}",
                    quote(name),
                    self.name(last)
                ),
                None => "the board has no cells".into(),
            })),
        }
    }

    /// The board with its rows and columns named.
    pub fn picture(&self) -> Vec<Block> {
        picture(self.rows, self.columns, |row, column| self.cells[row * self.columns + column])
    }
}

/// Writes the board as [`Grid::read`] reads it.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cells.iter().all(|&cell| cell == FREE) {
            return write!(f, "{}x{}", self.rows, self.columns);
        }
        let rows = self.cells.chunks(self.columns).map(String::from_utf8_lossy);
        f.write_str(&Vec::from_iter(rows).join("/"))
    }
}

fn too_many_cells(size: &str, max_cells: usize) -> lastmove_search::Error {
    too_large(format!("a board may have at most {max_cells} cells, and {} has more", quote(size)))
}

/// The name of a cell, from its row and column counted from 0.
pub fn cell_name(row: usize, column: usize) -> String {
    format!("{}{}", column_name(column), row + 1)
}

/// The row and column of a cell, from the name that [`cell_name`] gives it.
pub fn read_cell(name: &str) -> Option<(usize, usize)> {
    let digits = name.trim_start_matches(|c: char| c.is_ascii_lowercase());
    let column =
        name.bytes().take_while(u8::is_ascii_lowercase).try_fold(0usize, |sum, letter| {
            sum.checked_mul(26)?.checked_add(usize::from(letter - b'a') + 1)
        })?;
    Some((digits.parse::<usize>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}

/// `a` to `z`, then `aa`, as in a spreadsheet.
fn column_name(column: usize) -> String {
    let last = char::from(b'a' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_name(column / 26 - 1)) }
}

/// Draws a rectangle of letters with its rows and columns named. A huge one is cut short.
pub fn picture(rows: usize, columns: usize, letter: impl Fn(usize, usize) -> u8) -> Vec<Block> {
    const MAX_DRAWN: usize = 128;
    const COLUMNS_IN_A_BAND: usize = 26;
    let (height, width) = (rows.min(MAX_DRAWN), columns.min(MAX_DRAWN));
    let band = |first: usize| {
        let shown = first..width.min(first + COLUMNS_IN_A_BAND);
        let line = |row: usize| {
            let cells = shown.clone().map(|column| char::from(letter(row, column)).to_string());
            [(row + 1).to_string()].into_iter().chain(cells).collect()
        };
        Block::Table {
            head: [String::new()].into_iter().chain(shown.clone().map(column_name)).collect(),
            rows: (0..height).map(line).collect(),
            omitted: rows - height,
        }
    };
    let rest = (columns > width)
        .then(|| Block::Text(format!("... and {}", plural(columns - width, "more column"))));
    (0..width).step_by(COLUMNS_IN_A_BAND).map(band).chain(rest).collect()
}
