//! Tokens on a directed graph, and what the benchmarks on graph files share.

use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::Targets;
use crate::timing::{LASTMOVE, Runs};

const ROUNDS: usize = 3;
const TARGET_MILLISECONDS: f64 = 3000.0;
/// Ten times the size may take this many times as long, since it no longer fits the cache.
const MAX_GROWTH: f64 = 30.0;

/// A name, and the edges of a graph on about so many vertices.
pub type Shape = (&'static str, fn(u32, &mut Rng) -> Vec<[u32; 2]>);

pub const PATH: Shape = ("a path", |n, _| (1..n).map(|it| [it - 1, it]).collect());
pub const RANDOM: Shape = ("random, 5 edges a vertex", |n, random| random_edges(n, 5 * n, random));
/// A path through every vertex, and edges that skip ahead along it.
pub const DEEP: Shape = ("a path with 4 chords a vertex", |n, random| {
    let chords =
        random_edges(n - 1, 4 * n, random).into_iter().map(|[a, b]| [a.min(b), a.max(b) + 1]);
    chords.chain(PATH.1(n, random)).collect()
});

pub fn random_edges(vertices: u32, edges: u32, random: &mut Rng) -> Vec<[u32; 2]> {
    (0..edges).map(|_| [random.u32(..vertices), random.u32(..vertices)]).collect()
}

pub fn run(folder: &Path) -> Result<Targets> {
    let cyclic: Shape = ("random, with dead ends", |n, random| {
        RANDOM.1(n, random).into_iter().map(|[from, to]| [from / 2, to]).collect()
    });
    time_game("graph", [100_000, 1_000_000], 1_000_000, &[PATH, DEEP, cyclic], folder)
}

/// Times `solve` from vertex 0 and `table`, with the reading of the file. The target is set at `target_size`.
pub fn time_game(
    game: &str,
    sizes: [u32; 2],
    target_size: u32,
    shapes: &[Shape],
    folder: &Path,
) -> Result<Targets> {
    let (file, output, mut targets) = (folder.join("graph.txt"), folder.join("output"), Vec::new());
    println!(
        "\n| {game} | Vertices | Edges | solve, ms | table, ms | MB |\n|---|--:|--:|--:|--:|--:|"
    );
    for (shape, edges_of) in shapes {
        let mut times = Vec::new();
        for vertices in sizes {
            let mut random = Rng::with_seed(1);
            let (edges, start) =
                write(&file, vertices, edges_of(vertices, &mut random), &mut random)?;
            let (mut solve, mut table) = (Runs::default(), Runs::default());
            let command = |verb: &str| {
                let mut command = Command::new(LASTMOVE);
                command.args([verb, "--header", "yes", game]).arg(&file);
                command
            };
            for _ in 0..ROUNDS {
                solve.add(command("solve").arg(start.to_string()), None, &output)?;
                table.add(command("table").args(["--format", "csv"]), None, &output)?;
            }
            let (time, megabytes) = (solve.median(), solve.megabytes);
            println!(
                "| {shape} | {vertices} | {edges} | {time:.0} | {:.0} | {megabytes:.0} |",
                table.median()
            );
            if vertices == target_size {
                targets.push((
                    time < TARGET_MILLISECONDS,
                    format!("{game}, {shape}: {vertices} vertices in under 3 s"),
                ));
            }
            times.push(time);
        }
        if sizes[1] == target_size {
            targets.push((
                times[1] < MAX_GROWTH * times[0],
                format!("{game}, {shape}: time grows with the size"),
            ));
        }
    }
    Ok(targets)
}

/// Shuffles the names and the lines, so that the order gives nothing away. Gives the number of edges and the name of vertex 0.
fn write(
    path: &Path,
    vertices: u32,
    mut edges: Vec<[u32; 2]>,
    random: &mut Rng,
) -> Result<(usize, u32)> {
    let mut names = Vec::from_iter(1..=vertices);
    random.shuffle(&mut names);
    random.shuffle(&mut edges);
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "{vertices} {}", edges.len())?;
    for &[from, to] in &edges {
        writeln!(file, "{} {}", names[from as usize], names[to as usize])?;
    }
    file.flush().map(|()| (edges.len(), names[0]))
}
