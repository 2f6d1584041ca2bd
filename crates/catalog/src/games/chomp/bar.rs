//! A bitten bar of any size.

use std::iter::{once, successors};

use lastmove_theory::{UBig, heap_bytes};

/// A row and a column, counted from 0 at the poisoned corner.
pub type Square = (UBig, UBig);

/// A union of rectangles that all hold the top left corner.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Bar {
    /// The height and width of each. The heights rise and the widths fall.
    rectangles: Vec<(UBig, UBig)>,
}

impl Bar {
    /// The bar with these runs of rows, each a count and a length, longest first.
    pub fn of(runs: impl IntoIterator<Item = (UBig, UBig)>) -> Self {
        let (mut bar, mut height) = (Self::default(), UBig::ZERO);
        for (count, length) in runs {
            height += count;
            bar.add(&height, &length);
        }
        bar
    }

    /// Adds a rectangle that is no shorter and no wider than the last.
    fn add(&mut self, height: &UBig, width: &UBig) {
        match self.rectangles.last_mut() {
            _ if height.is_zero() || width.is_zero() => {}
            Some(last) if last.0 == *height => {}
            Some(last) if last.1 == *width => last.0 = height.clone(),
            _ => self.rectangles.push((height.clone(), width.clone())),
        }
    }

    /// Each run of equal rows, as its count and its length.
    pub fn runs(&self) -> impl Iterator<Item = (UBig, &UBig)> {
        self.tops().zip(&self.rectangles).map(|(top, (height, width))| (height - top, width))
    }

    /// The first row of each run, and then the row below the bar.
    fn tops(&self) -> impl Iterator<Item = UBig> {
        once(UBig::ZERO).chain(self.rectangles.iter().map(|(height, _)| height.clone()))
    }

    pub fn height(&self) -> UBig {
        self.rectangles.last().map_or(UBig::ZERO, |(height, _)| height.clone())
    }

    pub fn width(&self) -> UBig {
        self.length(&UBig::ZERO)
    }

    pub fn length(&self, row: &UBig) -> UBig {
        let index = self.rectangles.partition_point(|(height, _)| height <= row);
        self.rectangles.get(index).map_or(UBig::ZERO, |(_, width)| width.clone())
    }

    pub fn is_rectangle(&self) -> bool {
        self.rectangles.len() == 1
    }

    pub fn has(&self, (row, column): &Square) -> bool {
        *column < self.length(row)
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let below = |end: UBig| {
            successors(Some(UBig::ZERO), |it| Some(it + 1u8)).take_while(move |it| *it < end)
        };
        below(self.height())
            .flat_map(move |row| below(self.length(&row)).map(move |column| (row.clone(), column)))
    }

    pub fn last_square(&self) -> Option<Square> {
        self.rectangles.last().map(|(height, width)| (height - 1u8, width - 1u8))
    }

    /// The missing squares at which the last bite may have been taken.
    pub fn notches(&self) -> impl Iterator<Item = Square> {
        self.tops().zip(self.rectangles.iter().map(|(_, width)| width.clone()).chain([UBig::ZERO]))
    }

    /// What is left without the square and all beyond it.
    pub fn bitten(&self, (row, column): &Square) -> Self {
        let mut bar = Self::default();
        self.rectangles.iter().for_each(|(height, width)| bar.add(height.min(row), width));
        for (height, width) in self.rectangles.iter().filter(|(height, _)| height > row) {
            bar.add(height, width.min(column));
        }
        bar
    }

    /// The bar with rows and columns exchanged, which plays the same.
    pub fn transposed(&self) -> Self {
        let transposed = self.rectangles.iter().rev().map(|it| (it.1.clone(), it.0.clone()));
        Self { rectangles: transposed.collect() }
    }

    pub fn heap_bytes(&self) -> usize {
        let digits = self.rectangles.iter().map(|it| heap_bytes(&it.0) + heap_bytes(&it.1));
        16 + self.rectangles.capacity() * size_of::<Square>() + digits.sum::<usize>()
    }
}
