//! Sets of cells as bits, and the geometry of the rectangle that they lie in.

/// A set of cells: bit `row * columns + column`.
pub type Cells = u128;

/// The most cells that a [`Shape`] has.
pub const MAX_CELLS: usize = Cells::BITS as usize;

/// A step to a neighbour, as rows down and columns to the right: each -1, 0 or 1.
pub type Direction = (i8, i8);

/// The step to the next row.
pub const DOWN: Direction = (1, 0);
/// The step to the next column.
pub const RIGHT: Direction = (0, 1);

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// The four that share a side.
    Sides,
    /// The eight that share a side or a corner.
    Corners,
}

impl Touch {
    /// The step to each neighbour.
    pub fn directions(self) -> &'static [Direction] {
        const ALL: &[Direction] =
            &[(-1, 0), (0, -1), RIGHT, DOWN, (-1, -1), (-1, 1), (1, -1), (1, 1)];
        if self == Self::Sides { &ALL[..4] } else { ALL }
    }
}

/// For each width, the first column of a board that is as tall as can be.
static FIRST_COLUMN: [Cells; MAX_CELLS + 1] = {
    let (mut masks, mut width) = ([0; MAX_CELLS + 1], 1);
    while width <= MAX_CELLS {
        let mut cell = 0;
        while cell < MAX_CELLS {
            masks[width] |= 1 << cell;
            cell += width;
        }
        width += 1;
    }
    masks
};

/// The number of each cell in a set, from the least up.
pub fn each_cell(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The set of the cells that hold `letter`, given the letter of each cell.
pub fn cells_with(letter: u8, letters: &[u8]) -> Cells {
    letters.iter().rev().fold(0, |set, &own| set << 1 | Cells::from(own == letter))
}

fn first_cells(count: usize) -> Cells {
    Cells::MAX.unbounded_shr((MAX_CELLS - count) as u32)
}

/// A rectangle of at most [`MAX_CELLS`] cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    /// The rectangle, unless it has too many cells.
    pub const fn new(rows: usize, columns: usize) -> Option<Self> {
        match rows.saturating_mul(columns) {
            0 => Some(Self { rows: 0, columns: 0 }),
            1..=MAX_CELLS => Some(Self { rows: rows as u8, columns: columns as u8 }),
            _ => None,
        }
    }

    /// Its height.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// Its width.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// Every cell.
    #[inline]
    pub fn all(self) -> Cells {
        first_cells(self.rows() * self.columns())
    }

    /// Moves each cell one step. Those that leave the board are lost.
    #[inline]
    pub fn shift(self, cells: Cells, (down, right): Direction) -> Cells {
        let inner = !FIRST_COLUMN[self.columns()];
        let cells = match right {
            0 => cells,
            1.. => cells << 1 & inner,
            _ => (cells & inner) >> 1,
        };
        let cells = match down {
            0 => cells,
            1.. => cells.unbounded_shl(self.columns.into()),
            _ => (cells & self.all()).unbounded_shr(self.columns.into()),
        };
        cells & self.all()
    }

    /// Every cell that is next to one of these.
    #[inline]
    pub fn neighbours(self, cells: Cells, touch: Touch) -> Cells {
        let beside = self.shift(cells, RIGHT) | self.shift(cells, (0, -1));
        let wide = if touch == Touch::Sides { cells } else { cells | beside };
        beside | self.shift(wide, DOWN) | self.shift(wide, (-1, 0))
    }

    /// The cells with all their neighbours.
    #[inline]
    pub fn spread(self, cells: Cells, touch: Touch) -> Cells {
        cells | self.neighbours(cells, touch)
    }

    /// All that can be reached from `seed` through the cells `within`.
    #[inline]
    pub fn flood(self, mut seed: Cells, within: Cells, touch: Touch) -> Cells {
        loop {
            let grown = seed | self.spread(seed, touch) & within;
            if grown == seed {
                return seed;
            }
            seed = grown;
        }
    }

    /// The connected parts of a set.
    #[inline]
    pub fn regions(self, mut cells: Cells, touch: Touch) -> impl Iterator<Item = Cells> {
        std::iter::from_fn(move || {
            let seed = (cells != 0).then(|| cells & cells.wrapping_neg())?;
            let region = self.flood(seed, cells, touch);
            cells ^= region;
            Some(region)
        })
    }

    /// The bounding rectangle of `kept`, and each of `sets` restricted to `kept` and moved into it.
    pub fn crop<const N: usize>(self, kept: Cells, sets: [Cells; N]) -> (Self, [Cells; N]) {
        if kept == 0 {
            return (Self::default(), [0; N]);
        }
        let width = u32::from(self.columns);
        let (top, bottom) = (kept.trailing_zeros() / width, kept.ilog2() / width);
        let used_columns =
            (top..=bottom).fold(0, |used_columns, row| used_columns | kept >> (row * width));
        let used_columns = used_columns & first_cells(self.columns());
        let (first, last) = (used_columns.trailing_zeros(), used_columns.ilog2());
        let shape = Self { rows: (bottom - top + 1) as u8, columns: (last - first + 1) as u8 };
        let moved = sets.map(|set| {
            let set = (set & kept) >> (top * width + first);
            if shape.columns == self.columns {
                return set;
            }
            let row_at = |row: u32| set >> (row * width) & first_cells(shape.columns());
            (0..=bottom - top).fold(0, |all, row| all | row_at(row) << (row * (last - first + 1)))
        });
        (shape, moved)
    }

    /// The set turned through half a circle.
    #[inline]
    pub fn half_turn(self, cells: Cells) -> Cells {
        cells.reverse_bits().unbounded_shr((MAX_CELLS - self.rows() * self.columns()) as u32)
    }

    /// The set with its rows in the opposite order.
    #[inline]
    pub fn upside_down(self, cells: Cells) -> Cells {
        let (width, row) = (u32::from(self.columns), first_cells(self.columns()));
        (0..u32::from(self.rows))
            .fold(0, |all: Cells, at| all.unbounded_shl(width) | cells >> (at * width) & row)
    }

    /// Exchanges rows and columns, in the rectangle and in each of `sets`.
    pub fn transpose<const N: usize>(self, sets: [Cells; N]) -> (Self, [Cells; N]) {
        let (rows, columns) = (self.rows(), self.columns());
        let moved = sets.map(|set| {
            let mut moved = 0;
            for row in 0..rows {
                let cells = each_cell(set >> (row * columns) & first_cells(columns));
                cells.for_each(|column| moved |= 1 << (column * rows + row));
            }
            moved
        });
        (Self { rows: self.columns, columns: self.rows }, moved)
    }

    /// The least of the four reflections of `sets`, taken together.
    pub fn least_reflection<const N: usize>(self, sets: [Cells; N]) -> [Cells; N] {
        let flipped = sets.map(|set| self.upside_down(set));
        let turned = |sets: [Cells; N]| sets.map(|set| self.half_turn(set));
        sets.min(flipped).min(turned(sets)).min(turned(flipped))
    }

    /// The least of the eight images of `sets` under reflection and transposition. It is never
    /// taller than it is wide.
    pub fn least_image<const N: usize>(self, sets: [Cells; N]) -> (Self, [Cells; N]) {
        let least = |(shape, sets): (Self, [Cells; N])| (shape, shape.least_reflection(sets));
        match self.rows.cmp(&self.columns) {
            std::cmp::Ordering::Less => least((self, sets)),
            std::cmp::Ordering::Equal => least((self, sets)).min(least(self.transpose(sets))),
            std::cmp::Ordering::Greater => least(self.transpose(sets)),
        }
    }
}
