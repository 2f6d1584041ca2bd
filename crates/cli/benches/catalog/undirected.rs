//! Green Hackenbush, and geography on the shapes that are hard for a matching.

use std::io::Result;
use std::path::Path;

use crate::Targets;
use crate::graphs::{DEEP, PATH, RANDOM, Shape, random_edges, time_game};

const ODD_CYCLE: Shape =
    ("an odd cycle", |n, _| (0..n - 1).map(|it| [it, (it + 1) % (n - 1)]).collect());
const GRID: Shape = ("a grid", |n, _| {
    let side = n.isqrt();
    let across = (0..side * side).filter(|it| (it + 1) % side != 0).map(|it| [it, it + 1]);
    across.chain((0..side * side - side).map(|it| [it, it + side])).collect()
});
const HOLED_GRID: Shape = ("a grid with gaps", |n, random| {
    GRID.1(n, random).into_iter().filter(|_| random.u8(..10) > 0).collect()
});
const SPARSE: Shape =
    ("random, 1.5 edges a vertex", |n, random| random_edges(n, n / 2 * 3, random));
const UNBALANCED: Shape = ("bipartite, 49 to 51", |n, random| {
    let few = n / 100 * 49;
    (0..5 * n).map(|_| [random.u32(..few), random.u32(few..n)]).collect()
});
/// Every vertex has three edges, and every blossom is nested in others.
const TRIANGLES: Shape = ("triangles joined at random", |n, random| {
    let mut corners = Vec::from_iter(0..n / 3 * 3);
    let sides = Vec::from_iter(corners.iter().map(|it| [*it, it / 3 * 3 + (it + 1) % 3]));
    random.shuffle(&mut corners);
    [&sides, corners.as_chunks().0].concat()
});

pub fn run(folder: &Path) -> Result<Targets> {
    let sizes = [100_000, 1_000_000];
    let bushes = [PATH, ODD_CYCLE, DEEP, RANDOM];
    let mut targets = time_game("green-hackenbush", sizes, sizes[1], &bushes, folder)?;
    let maps = [RANDOM, SPARSE, UNBALANCED, GRID, HOLED_GRID, ODD_CYCLE, TRIANGLES];
    targets.extend(time_game("geography", sizes, sizes[0], &maps, folder)?);
    Ok(targets)
}
