//! Sets of cells on a board of 8 by 8, a byte to a row, where every symmetry is a few instructions.

use lastmove_search::Sign;

use super::{Cells, Shape};

/// The side of the board.
pub const SIDE: usize = 8;

/// The board.
pub const SHAPE: Shape = Shape::new(SIDE, SIDE).unwrap();

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The same cells in the top left corner of this board, if their rectangle fits there.
#[inline]
pub fn pack(shape: Shape, cells: Cells) -> Option<u64> {
    let (rows, columns) = (shape.rows(), shape.columns());
    let row_at = |row: usize| (cells >> (row * columns)) as u64 & ((1 << columns) - 1);
    (rows.max(columns) <= SIDE)
        .then(|| (0..rows).fold(0, |all, row| all | row_at(row) << (SIDE * row)))
}

#[inline]
fn neighbours(cells: u64) -> u64 {
    cells << SIDE | cells >> SIDE | cells << 1 & !FIRST_COLUMN | (cells & !FIRST_COLUMN) >> 1
}

/// The connected parts that have more than one cell.
#[inline]
pub fn regions(mut cells: u64) -> impl Iterator<Item = u64> {
    cells &= neighbours(cells);
    std::iter::from_fn(move || {
        let mut region = (cells != 0).then(|| cells & cells.wrapping_neg())?;
        while let more @ 1.. = neighbours(region) & cells & !region {
            region |= more;
        }
        cells ^= region;
        Some(region)
    })
}

/// The cells, moved as far up and to the left as they go.
#[inline]
fn cornered(cells: u64) -> u64 {
    let columns = [32, 16, 8].into_iter().fold(cells, |all, shift| all | all >> shift);
    cells >> ((cells.trailing_zeros() & !7) + columns.trailing_zeros())
}

#[inline]
fn least_reflection(cells: u64) -> u64 {
    let upside_down = |cells: u64| cells.swap_bytes() >> (cells.leading_zeros() & !7);
    let (own, turned) = (cornered(cells), cornered(cells.reverse_bits()));
    own.min(upside_down(own)).min(turned).min(upside_down(turned))
}

/// Swaps blocks of 1, 2 and 4 cells a side across the diagonal.
#[inline]
pub fn transpose(cells: u64) -> u64 {
    let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
    swaps.into_iter().fold(cells, |cells, (shift, mask): (u32, u64)| {
        let moved = (cells ^ cells >> shift) & mask;
        cells ^ moved ^ moved << shift
    })
}

/// Replaces the cells by their least image. Transposing exchanges the players, as in Domineering.
#[inline]
pub fn orient(cells: &mut u64) -> Sign {
    Sign::choose(cells, least_reflection(*cells), least_reflection(transpose(*cells)))
}
