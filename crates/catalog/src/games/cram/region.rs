//! Connected free cells as bits, in one form for all their reflections and rotations.

use crate::board::{Cells, DOWN, RIGHT, Shape, Touch, each_cell};

/// A region that fits this frame is kept in it, where one machine word does the work.
pub const CHESSBOARD: Shape = Shape::new(8, 8).unwrap();

/// The cells that have a neighbour above, on the left, on the right and below.
#[inline(always)]
fn neighboured(shape: Shape, cells: Cells) -> [Cells; 4] {
    let (above, left) = (cells & shape.shift(cells, DOWN), cells & shape.shift(cells, RIGHT));
    [above, left, left >> 1, above.unbounded_shr(shape.columns() as u32)]
}

/// The free cells that have a free neighbour.
#[inline(always)]
pub fn coverable(shape: Shape, free: Cells) -> Cells {
    free & shape.neighbours(free, Touch::Sides)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region {
    pub cells: Cells,
    /// [`CHESSBOARD`], or else its least rectangle.
    pub shape: Shape,
}

impl Region {
    #[inline]
    pub fn new(shape: Shape, cells: Cells) -> Self {
        if shape == CHESSBOARD {
            return Self { cells: least_on_chessboard(cells as u64).into(), shape };
        }
        let (shape, [cells]) = shape.crop(cells, [cells]);
        let (rows, columns) = (shape.rows(), shape.columns());
        if rows.max(columns) <= 8 {
            let row_at = |row: usize| (cells >> (row * columns)) as u64 & ((1 << columns) - 1);
            let word = (0..rows).fold(0, |word, row| word | row_at(row) << (8 * row));
            return Self { cells: least_on_chessboard(word).into(), shape: CHESSBOARD };
        }
        let (shape, [cells]) = shape.least_image([cells]);
        Self { cells, shape }
    }

    pub fn size(self) -> u32 {
        self.cells.count_ones()
    }

    /// Its cells, if it lies on the chessboard.
    #[inline]
    pub fn word(self) -> Option<u64> {
        (self.shape == CHESSBOARD).then_some(self.cells as u64)
    }

    /// Runs `work` on its shape and cells. On the chessboard that compiles to steps on one word.
    #[inline(always)]
    fn with<T>(self, work: impl Fn(Shape, Cells) -> T) -> T {
        match self.word() {
            Some(word) => work(CHESSBOARD, word.into()),
            None => work(self.shape, self.cells),
        }
    }

    pub fn dominoes(self) -> impl Iterator<Item = Cells> {
        let [lower, right, ..] = neighboured(self.shape, self.cells);
        let lying = |ends, step: usize| {
            each_cell(ends).map(move |end| -> Cells { 1 << end | 1 << (end - step) })
        };
        lying(right, 1).chain(lying(lower, self.shape.columns()))
    }

    /// How much work it looks to solve. A dead end helps, since the region falls apart there.
    #[inline]
    pub fn difficulty(self) -> u32 {
        self.with(
            #[inline(always)]
            |shape, cells| {
                let [above, left, right, below] = neighboured(shape, cells);
                let inner = above & below | left & right | (above | below) & (left | right);
                above.count_ones() + left.count_ones() + 2 * cells.count_ones() + inner.count_ones()
            },
        )
    }

    /// Whether the mover loses, if the mirror strategy says.
    #[inline]
    pub fn loses_by_symmetry(self) -> Option<bool> {
        let Self { cells, shape } = self;
        // This quick test takes the rows as one line, so it lets a few others through.
        let reads_both_ways = match self.word() {
            Some(word) => {
                word.reverse_bits() >> word.leading_zeros() == word >> word.trailing_zeros()
            }
            None => {
                cells.reverse_bits() >> cells.leading_zeros() == cells >> cells.trailing_zeros()
            }
        };
        if !reads_both_ways {
            return None;
        }
        let (shape, [cells]) = shape.crop(cells, [cells]);
        let (rows, columns) = (shape.rows(), shape.columns());
        let has_centre = cells >> ((rows - 1) / 2 * columns + (columns - 1) / 2) & 1 == 1;
        match rows % 2 + columns % 2 {
            _ if shape.half_turn(cells) != cells => None,
            1 if has_centre => Some(false),
            2 if has_centre => None,
            _ => Some(true),
        }
    }
}

/// The least image of some cells, moved into the corner. Each byte is a row.
fn least_on_chessboard(cells: u64) -> u64 {
    let shadow = [32, 16, 8].iter().fold(cells, |shadow, by| shadow | shadow >> by) as u8;
    let cells = cells >> (cells.trailing_zeros() / 8 * 8 + shadow.trailing_zeros());
    let (rows, columns) = (cells.ilog2() / 8 + 1, shadow.ilog2() - shadow.trailing_zeros() + 1);
    let least = |cells: u64, rows: u32, columns: u32| {
        let flipped = cells.swap_bytes() >> (8 * (8 - rows));
        let turned = |cells: u64| cells.reverse_bits() >> (8 * (8 - rows) + 8 - columns);
        cells.min(flipped).min(turned(cells)).min(turned(flipped))
    };
    let lying = if rows <= columns { least(cells, rows, columns) } else { u64::MAX };
    if rows < columns { lying } else { lying.min(least(transposed(cells), columns, rows)) }
}

/// Swaps blocks of 1, 2 and 4 cells a side across the diagonal.
fn transposed(cells: u64) -> u64 {
    let swaps = [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0xf0f0_f0f0, 28)];
    swaps.iter().fold(cells, |cells, &(mask, distance): &(u64, u32)| {
        let differences = (cells ^ cells >> distance) & mask;
        cells ^ differences ^ differences << distance
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_gives_one_image_for_all_eight() {
        let mut random = fastrand::Rng::with_seed(1);
        let least = |(shape, [cells]): (Shape, [Cells; 1])| {
            let (shape, cropped) = shape.crop(cells, [cells]);
            shape.least_image(cropped)
        };
        for _ in 0..2000 {
            let word = (0..random.u32(1..5)).fold(u64::MAX, |word, _| word & random.u64(..));
            let cells = Cells::from(word | 1 << random.u32(..64));
            let region = Region::new(CHESSBOARD, cells);
            let (shape, [image]) = least((CHESSBOARD, [cells]));
            assert_eq!(least((region.shape, [region.cells])), (shape, [image]));
            assert!(Region::new(shape, image) == region);
        }
    }
}
