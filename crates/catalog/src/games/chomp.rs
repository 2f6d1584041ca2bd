//! Chomp: eat a square of a chocolate bar and all beyond it, but never the poisoned corner.

mod bar;
mod sieve;

use lastmove_notation::{
    EMPTY, expected, fold, read_natural, read_naturals, read_tokens, tokens, write_list,
};

use self::bar::{Bar, Square};
use crate::board;
use crate::prelude::*;

pub(crate) const ENTRY: Entry = Entry {
    usage: "chomp",
    chinese: &["毒巧克力游戏"],
    summary: "Eat a square of a bar and all beyond it; the poisoned corner loses",
    rules: "A move eats one square of a chocolate bar, with every square below it and to its right. \
            The top left square is poisoned and may not be eaten, so whoever is left with it loses.",
    position: "The length of each row, longest first. `RxC` stands for R rows of length C, so \
               `4x7` is a full bar and `9 3x1` is `9 1 1 1`.",
    theorem: "A bar shaped like an L is Nim on its two arms, so a square is won by eating b2. Two \
              rows a >= b lose exactly when a = b + 1. With h = ceil(b/2), their Grundy value is \
              a - 1 + h if a - b is even, and otherwise the less of a - 1 - h and 3(a - b - 1)/2. \
              Two columns are the same. Every rectangle but the bare corner is a win (Gale): a good \
              reply to eating the last square would have been a good first move. That names no \
              move, so search finds one, as it solves all other bars.",
    example: "chomp 7 5 4 2",
    tested_as: &["chomp"],
    tested_on: &[
        "empty",
        "5x5",
        "3x8",
        "2x13",
        "9x2",
        "12 6x1",
        "11 2 2",
        "3 3 2 8x1",
        "3 2",
        "2 2 1",
        "3 3 1",
    ],
    is_searched: true,
    restriction: Some("all(rows[i] >= rows[i + 1] for i in range(len(rows) - 1))"),
    python: Some(include_str!("chomp.py")),
    build: |_, _| Ok(erase(Chomp)),
    ..Entry::USUAL
};

/// More equal rows than this are written as `RxC`, and are not listed as coordinates.
const MAX_REPEATS: usize = 1000;

struct Chomp;

impl Game for Chomp {
    type Position = Bar;

    fn moves(&self, bar: &Bar, moves: &mut Moves<Bar>) -> Flow {
        bar.squares().skip(1).try_for_each(|square| moves.to(bar.bitten(&square)))
    }

    fn normalize(&self, bar: &mut Bar) {
        if bar.height() > bar.width() {
            *bar = bar.transposed();
        }
    }

    fn heap_bytes(&self, bar: &Bar) -> usize {
        bar.heap_bytes()
    }
}

/// The bars whose Grundy values are known.
enum Family {
    /// An L, by the squares beside the corner and those below it.
    Arms(UBig, UBig),
    /// The lengths of two rows, or of two columns if it is `transposed`.
    Pair { long: UBig, short: UBig, transposed: bool },
}

impl Family {
    fn of(bar: &Bar) -> Option<Self> {
        let pair = |bar: &Bar, transposed| {
            Some(Self::Pair { long: bar.width(), short: bar.length(&UBig::ONE), transposed })
        };
        if !bar.has(&(UBig::ONE, UBig::ONE)) {
            let arm = |length: UBig| length.max(UBig::ONE) - 1u8;
            Some(Self::Arms(arm(bar.width()), arm(bar.height())))
        } else if bar.height() == UBig::from(2u8) {
            pair(bar, false)
        } else if bar.width() == UBig::from(2u8) {
            pair(&bar.transposed(), true)
        } else {
            None
        }
    }

    fn value(&self) -> UBig {
        match self {
            Self::Arms(across, down) => across ^ down,
            Self::Pair { long, short, .. } => {
                let (gap, half) = (long - short, (short + 1u8) / 2u8);
                match gap.bit(0) {
                    false => long + half - 1u8,
                    true => (long - half - 1u8).min(gap / 2u8 * 3u8),
                }
            }
        }
    }

    /// A few squares that include every bite to the value `target`. They come from solving each case
    /// of the formula for the length that changes.
    fn candidates(&self, target: &UBig) -> Vec<Square> {
        let (long, short, transposed) = match self {
            Self::Arms(across, down) => {
                let cut_to = |other: &UBig| (other ^ target) + 1u8;
                return vec![(UBig::ZERO, cut_to(down)), (cut_to(across), UBig::ZERO)];
            }
            Self::Pair { long, short, transposed } => (long, short, *transposed),
        };
        let [long, short, target] = [long, short, target].map(|it| IBig::from(it.clone()));
        let (above, gap) = (&target + 1u8, &target * 2u8 / 3u8 + 1u8);
        let (half, new_half) = ((&short + 1u8) / 2u8, (&above - &long).max(&long - &above));
        let first_row = [&above - &half, &above + &half, short + &gap, &above * 2u8 / 3u8];
        let second_row = [&new_half * 2u8, new_half * 2u8 - 1u8, long - gap];
        let mut squares = Vec::new();
        for (row, lengths) in [(UBig::ZERO, &first_row[..]), (UBig::ONE, &second_row)] {
            let columns = lengths.iter().filter_map(|it| UBig::try_from(it.clone()).ok());
            squares.extend(
                columns.map(|it| if transposed { (it, row.clone()) } else { (row.clone(), it) }),
            );
        }
        squares.sort();
        squares.dedup();
        squares
    }
}

/// Those of `squares` that may be eaten, and leave a bar known to have the value `target`.
fn bites_to(bar: &Bar, mut squares: Vec<Square>, target: &UBig) -> Vec<Square> {
    squares.retain(|square| {
        is_edible(bar, square)
            && Family::of(&bar.bitten(square)).is_some_and(|left| left.value() == *target)
    });
    squares
}

fn is_edible(bar: &Bar, square: &Square) -> bool {
    bar.has(square) && *square != Square::default()
}

/// The bites that leave a lost L, two lost rows or two lost columns.
fn known_wins(bar: &Bar) -> Vec<Square> {
    let squares = match Family::of(bar) {
        Some(family) => family.candidates(&UBig::ZERO),
        None => {
            [(1u8, 1u8), (2, 0), (0, 2)].map(|(row, column)| (row.into(), column.into())).into()
        }
    };
    bites_to(bar, squares, &UBig::ZERO)
}

fn give(bar: &Bar, squares: &[Square], moves: &mut Moves<Bar>) -> Flow {
    squares.iter().try_for_each(|square| moves.to(bar.bitten(square)))
}

impl Theorem for Chomp {
    fn claim(&self, bar: &Bar, _: Turn) -> String {
        match Family::of(bar) {
            Some(Family::Arms(..)) => "the theorem of the L: its two arms are piles of Nim",
            Some(Family::Pair { .. }) => {
                "the two-row theorem: two rows or columns lose exactly when they differ by 1"
            }
            None if known_wins(bar).is_empty() => {
                "Gale's strategy stealing: every rectangle but the bare corner is a win"
            }
            None => {
                "a known loss one bite away: an even L, or two rows or columns that differ by 1"
            }
        }
        .into()
    }

    fn own_search(&self, budget: &Budget) -> Option<Box<dyn OwnSearch<Bar>>> {
        Some(Box::new(sieve::Sieve::new(budget)))
    }

    fn grundy(&self, bar: &Bar, _: &Budget) -> Result<Option<UBig>> {
        Ok(Family::of(bar).map(|family| family.value()))
    }

    fn moves_to_grundy(&self, bar: &Bar, target: &UBig, moves: &mut Moves<Bar>) -> Listed {
        let candidates = Family::of(bar).ok_or(NoFormula)?.candidates(target);
        Ok(give(bar, &bites_to(bar, candidates, target), moves))
    }

    fn outcome(&self, bar: &Bar, turn: Turn, _: &Budget) -> Result<Option<Outcome>> {
        let wins = !turn.misere && (bar.is_rectangle() || !known_wins(bar).is_empty());
        Ok((wins && Family::of(bar).is_none()).then_some(Outcome::Win))
    }

    fn winning_moves(&self, bar: &Bar, _: Turn, moves: &mut Moves<Bar>) -> Listed {
        let flow = give(bar, &known_wins(bar), moves);
        // Any other bite from a square leaves a rectangle, or leaves b2 to the opponent.
        let is_square = bar.is_rectangle() && bar.width() == bar.height();
        if is_square || flow.is_err() { Ok(flow) } else { Err(NoFormula) }
    }

    fn explain(&self, bar: &Bar, _: Turn) -> Vec<Block> {
        let mut blocks = Vec::from_iter(Family::of(bar).as_ref().map(explain_family));
        match known_wins(bar).first() {
            Some(square) => {
                blocks.push(Block::Text(format!("Eating {} leaves a loss.", brief(&name(square)))));
                blocks.extend(Family::of(&bar.bitten(square)).as_ref().map(explain_family));
            }
            None if blocks.is_empty() => blocks.push(Block::text(
                "Suppose that eating only the last square loses, to some reply. That reply would \
                 have eaten the last square too, so the mover can play it at once and win. Either \
                 way some move wins. The argument does not say which, so search finds it.",
            )),
            None => {}
        }
        blocks
    }

    fn explain_grundy(&self, bar: &Bar) -> String {
        match Family::of(bar) {
            Some(Family::Arms(across, down)) => format!("{} xor {}", brief(&across), brief(&down)),
            _ => "the two-row formula".into(),
        }
    }

    fn stall(&self, bar: &Bar, moves: &mut Moves<Bar>) -> Flow {
        let last = bar.last_square().filter(|square| is_edible(bar, square));
        give(bar, last.as_slice(), moves)
    }
}

fn explain_family(family: &Family) -> Block {
    let value = brief(&family.value());
    Block::Text(match family {
        Family::Arms(across, down) => format!(
            "A bite from an L shortens one arm, so the arms are Nim piles of {} and {}, which xor \
             to {value}. Equal arms lose: the opponent copies each bite in the other arm.",
            brief(across),
            brief(down)
        ),
        Family::Pair { long, short, transposed } => format!(
            "The two {} have {} and {} squares, which gives the Grundy value {value}. They lose \
             exactly when they differ by 1: every bite spoils that, and one more restores it.",
            if *transposed { "columns" } else { "rows" },
            brief(long),
            brief(short)
        ),
    })
}

/// `c2`, or by numbers where the column would take more than two letters.
fn name((row, column): &Square) -> String {
    match (u16::try_from(row), u16::try_from(column)) {
        (Ok(row), Ok(column @ ..702)) => board::cell_name(row.into(), column.into()),
        _ => format!("row {} column {}", row + 1u8, column + 1u8),
    }
}

fn read_square(text: &str) -> Result<Square> {
    let (mut square, mut next) = ([None, None], 0);
    for token in tokens(text) {
        let word = token?;
        match (&*word, board::read_cell(&word)) {
            ("eat" | "bite" | "take", _) => {}
            ("row", _) => next = 0,
            ("column", _) => next = 1,
            _ if square[next].is_some() => return Err(expected("the end of the move", &word)),
            (_, Some((row, column))) if square == [None, None] => {
                square = [Some(row.into()), Some(column.into())];
            }
            _ => {
                let number = read_natural(&word, "a square such as `b2`", &Budget::default())?;
                if number.is_zero() {
                    return Err(bad_input("rows and columns count from 1"));
                }
                square[next] = Some(number - 1u8);
                next = 1 - next;
            }
        }
    }
    let [row, column] = square;
    row.zip(column).ok_or_else(|| bad_input("name a square, as in `b2`"))
}

/// The count and length of the rows that each word gives.
fn read_runs(words: &[&str], budget: &Budget) -> Result<Vec<(UBig, UBig)>> {
    let text = words.join(" ").replace('×', "x");
    if !fold(&text).contains('x') {
        let rows = read_naturals(words, "a row's length", budget)?;
        return Ok(rows.into_iter().map(|length| (UBig::ONE, length)).collect());
    }
    let text = Vec::from_iter(fold(&text).split('x').map(str::trim)).join("x");
    let run = |token: &str| {
        let (count, length) = token.split_once('x').unwrap_or(("1", token));
        let count = read_natural(count, "a number of rows", budget)?;
        Ok((count, read_natural(length, "a row's length", budget)?))
    };
    read_tokens(&[&text])?.iter().map(|token| run(token)).collect()
}

fn longest_first(runs: Vec<(UBig, UBig)>) -> Result<Bar> {
    match runs.windows(2).find(|it| it[0].1 < it[1].1) {
        Some([(_, above), (_, below)]) => Err(bad_input(format!(
            "the rows go longest first, but {} follows {}; a full bar is written ROWSxCOLUMNS",
            brief(below),
            brief(above)
        ))),
        _ => Ok(Bar::of(runs)),
    }
}

impl Notation for Chomp {
    fn name(&self) -> String {
        "chomp".into()
    }

    fn write(&self, pieces: &[Bar]) -> Vec<String> {
        let words = pieces[0].runs().flat_map(|(count, length)| match usize::try_from(&count) {
            Ok(count @ ..=MAX_REPEATS) => vec![length.to_string(); count],
            _ => vec![format!("{count}x{length}")],
        });
        write_list(&["chomp"], &Vec::from_iter(words))
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Vec<Bar>> {
        Ok(vec![longest_first(read_runs(words, budget)?)?])
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        vec![Coordinate::new("rows", Kind::List)]
    }

    fn at(&self, values: Vec<Value>) -> Result<Bar> {
        let [rows] = Value::unpack(values)?;
        longest_first(rows.into_naturals()?.into_iter().map(|length| (UBig::ONE, length)).collect())
    }

    fn values(&self, bar: &Bar) -> Option<Vec<Value>> {
        let mut rows = Vec::new();
        for (count, length) in bar.runs() {
            let count = usize::try_from(count).ok().filter(|&count| count <= MAX_REPEATS)?;
            rows.resize(rows.len() + count, length.clone().into());
        }
        Some(vec![Value::Tuple(rows)])
    }

    fn say(&self, from: &Bar, to: &[Bar], _: Option<usize>) -> String {
        let eaten = to[0].notches().find(|square| from.has(square));
        format!("eat {}", name(&eaten.unwrap_or_default()))
    }

    fn read_move(&self, pieces: &[Bar], _: Player, text: &str) -> Result<(usize, Vec<Bar>)> {
        let (bar, square) = (&pieces[0], read_square(text)?);
        if is_edible(bar, &square) {
            return Ok((0, vec![bar.bitten(&square)]));
        }
        let why = if bar.has(&square) { "is poisoned" } else { "is not in the bar" };
        Err(bad_input(format!("{} {why}", brief(&name(&square)))))
    }

    fn move_syntax(&self, _: &[Bar]) -> String {
        "the square to eat, as in `c2` or `row 2 column 3`".into()
    }

    fn picture(&self, pieces: &[Bar]) -> Vec<Block> {
        const MAX_DRAWN: usize = 52;
        let bar = &pieces[0];
        let letter = |row: usize, column: usize| match (row, column) {
            (0, 0) => b'x',
            _ if bar.has(&(row.into(), column.into())) => b'o',
            _ => b' ',
        };
        match [bar.height(), bar.width()].map(usize::try_from) {
            [Ok(0), _] => vec![Block::text(EMPTY)],
            [Ok(rows @ ..=MAX_DRAWN), Ok(columns @ ..=MAX_DRAWN)] => {
                board::picture(rows, columns, letter)
            }
            _ => {
                let runs =
                    bar.runs().map(|(count, length)| [count.to_string(), length.to_string()]);
                vec![Block::table(["rows", "of length"], bar.runs().count(), runs)]
            }
        }
    }
}
