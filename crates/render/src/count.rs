//! A count as text.

use std::io::{self, Write};
use std::slice;

use lastmove_search::Spelling;
use lastmove_search::explain::plural;
use lastmove_solver::Count;

use crate::layout::{STRONG, paint};
use crate::subject::{by_basis, extent, heading, write_method};

/// The game, the count and any sum, a line each.
pub fn write_text(out: &mut dyn Write, count: &Count, spelling: Spelling) -> io::Result<()> {
    writeln!(out, "{}, {}:", heading(&count.subject), by_basis(count.basis))?;
    let extent = extent(slice::from_ref(&count.domain), count.domain.ends().1, spelling);
    let drawn =
        if !count.drawn.is_zero() { format!(", and draws {}", count.drawn) } else { String::new() };
    let (losing, all) = (paint(STRONG, &count.losing), plural(&count.positions, "position"));
    writeln!(out, "The mover loses {losing} of {all} {extent}{drawn}.")?;
    let mut sums = count.sum.iter().map(|sum| paint(STRONG, sum));
    sums.try_for_each(|sum| writeln!(out, "Over the losing positions, the sum is {sum}."))?;
    write_method(out, &count.trace, count.method.as_deref())
}
