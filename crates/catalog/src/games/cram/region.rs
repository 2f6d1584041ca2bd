//! A connected region of free cells as a bitboard, normalised under reflection and rotation.

use crate::board::{Cells, DOWN, RIGHT, Shape, Touch, each_cell, tile};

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
    /// [`tile::SHAPE`] if the region fits it, and otherwise its bounding rectangle.
    pub shape: Shape,
}

impl Region {
    #[inline]
    pub fn new(shape: Shape, cells: Cells) -> Self {
        if shape == tile::SHAPE {
            return Self { cells: least_on_tile(cells as u64).into(), shape };
        }
        let (shape, [cells]) = shape.crop(cells, [cells]);
        if let Some(word) = tile::pack(shape, cells) {
            return Self { cells: least_on_tile(word).into(), shape: tile::SHAPE };
        }
        let (shape, [cells]) = shape.least_image([cells]);
        Self { cells, shape }
    }

    pub fn size(self) -> u32 {
        self.cells.count_ones()
    }

    /// Its cells, if it lies on a [`tile`].
    #[inline]
    pub fn word(self) -> Option<u64> {
        (self.shape == tile::SHAPE).then_some(self.cells as u64)
    }

    /// Runs `work` on its shape and cells. On a [`tile`] that compiles to steps on one word.
    #[inline(always)]
    fn with<T>(self, work: impl Fn(Shape, Cells) -> T) -> T {
        match self.word() {
            Some(word) => work(tile::SHAPE, word.into()),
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

    /// Estimates the work of solving the region. Dead ends lower it, since the region splits there.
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
        // A quick filter: are the bits a palindrome? It also passes a few asymmetric regions.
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
fn least_on_tile(cells: u64) -> u64 {
    let used_columns =
        [32, 16, 8].iter().fold(cells, |used_columns, by| used_columns | used_columns >> by) as u8;
    let cells = cells >> (cells.trailing_zeros() / 8 * 8 + used_columns.trailing_zeros());
    let (rows, columns) =
        (cells.ilog2() / 8 + 1, used_columns.ilog2() - used_columns.trailing_zeros() + 1);
    let least = |cells: u64, rows: u32, columns: u32| {
        let flipped = cells.swap_bytes() >> (8 * (8 - rows));
        let turned = |cells: u64| cells.reverse_bits() >> (8 * (8 - rows) + 8 - columns);
        cells.min(flipped).min(turned(cells)).min(turned(flipped))
    };
    let lying = if rows <= columns { least(cells, rows, columns) } else { u64::MAX };
    if rows < columns { lying } else { lying.min(least(tile::transpose(cells), columns, rows)) }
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
            let region = Region::new(tile::SHAPE, cells);
            let (shape, [image]) = least((tile::SHAPE, [cells]));
            assert_eq!(least((region.shape, [region.cells])), (shape, [image]));
            assert!(Region::new(shape, image) == region);
        }
    }
}
