//! Toads and Frogs: toads go right and frogs left, by a step or by a jump over one of the others.

use std::rc::Rc;

use lastmove_search::explain::Block;
use lastmove_search::{
    Budget, Convention, Coordinate, Flow, Game, Leaves, Moves, Notation, Outlook, Player, Regions,
    Result, Sign, Summands, Theorem, Value, bad_input, erase, too_large,
};

use crate::Entry;
use crate::board::{Cells, MAX_CELLS, each_cell};
use crate::strip::Strip;

pub(crate) const ENTRY: Entry = Entry {
    usage: "toads-and-frogs",
    chinese: &["蟾蜍与青蛙"],
    summary: "Toads step or jump to the right, and frogs to the left",
    rules: "Left moves a toad to the right, and Right a frog to the left: one square on if that is \
            empty, or over one animal of the other kind onto an empty square. Whoever cannot move \
            loses.",
    position: "A string of up to 128 of `t` (toad), `f` (frog) and `.`, or `empty`. Several strings \
               are a sum.",
    theorem: "None is known. Animals that can never move again are left out of the search, and a \
              row falls in two at `ttff`, which nothing can pass.",
    example: "toads-and-frogs ttt..ff",
    tested_as: &["toads-and-frogs"],
    tested_on: &[
        "t.f",
        "t.",
        ".tf.",
        "tt..ff",
        "t.tfftf",
        "ft.tff.f",
        "t.ttff.f.t",
        "tff.t.ttf",
        "t.f .f",
    ],
    is_searched: true,
    build: |_, _| Ok(erase(ToadsAndFrogs)),
    ..Entry::USUAL
};

const STRIP: Strip = Strip { row: "row", place: "square", letters: "tf." };
const MAX_SQUARES_OF_A_SMALL_ROW: u32 = 9;

struct ToadsAndFrogs;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Row {
    toads: Cells,
    frogs: Cells,
    length: u32,
}

impl Row {
    fn new(letters: Vec<u8>) -> Result<Self> {
        if letters.len() > MAX_CELLS {
            return Err(too_large(format!("a row may have at most {MAX_CELLS} squares")));
        }
        let with = |it| letters.iter().rev().fold(0, |set, &own| set << 1 | Cells::from(own == it));
        Ok(Self { toads: with(b't'), frogs: with(b'f'), length: letters.len() as u32 })
    }

    fn letters(&self) -> Vec<u8> {
        let letter = |at| b".tf"[((self.toads >> at & 1) + 2 * (self.frogs >> at & 1)) as usize];
        (0..self.length).map(letter).collect()
    }

    fn empty(self) -> Cells {
        !Cells::MAX.unbounded_shl(self.length) & !(self.toads | self.frogs)
    }

    /// The row from behind, with toads for frogs: the same game with the players exchanged.
    fn negative(self) -> Self {
        let turned = |set: Cells| set.reverse_bits().unbounded_shr(Cells::BITS - self.length);
        Self { toads: turned(self.frogs), frogs: turned(self.toads), ..self }
    }

    fn options(self, mover: Player) -> impl Iterator<Item = Self> {
        let seen = move |row: Self| if mover == Player::Left { row } else { row.negative() };
        let row @ Self { toads, frogs, .. } = seen(self);
        let steps = each_cell(toads & row.empty() >> 1).map(|from| 0b11 << from);
        let jumps = each_cell(toads & frogs >> 1 & row.empty() >> 2).map(|from| 0b101 << from);
        jumps.chain(steps).map(move |ends: Cells| seen(Self { toads: toads ^ ends, ..row }))
    }

    fn stretch(self, start: u32, end: u32) -> Self {
        let cut = |set: Cells| (set & !Cells::MAX.unbounded_shl(end)).unbounded_shr(start);
        Self { toads: cut(self.toads), frogs: cut(self.frogs), length: end - start }
    }

    /// Without the frogs that have reached the left end, and the `tff` that are stuck there.
    fn without_dead_start(mut self) -> Self {
        loop {
            let is_stuck = self.toads & 1 == 1 && self.frogs & 0b110 == 0b110;
            match (self.frogs.trailing_ones(), is_stuck) {
                (0, false) => return self,
                (dead, _) => self = self.stretch(dead.max(1), self.length),
            }
        }
    }

    fn regions(self) -> impl Iterator<Item = Self> {
        let walls = self.toads & self.toads >> 1 & self.frogs >> 2 & self.frogs >> 3;
        let ends = each_cell(walls).map(|wall| wall as u32).chain([self.length]);
        let stretches = ends
            .scan(0, move |start, end| Some(self.stretch(std::mem::replace(start, end + 4), end)));
        (stretches.map(|row| row.without_dead_start().negative().without_dead_start().negative()))
            .filter(|row| row.empty() != 0 && row.toads | row.frogs != 0)
    }

    /// The most moves that the toads can make.
    fn toads_reach(self) -> u32 {
        each_cell(self.toads).map(|toad| ((self.frogs | self.empty()) >> toad).count_ones()).sum()
    }
}

impl Game for ToadsAndFrogs {
    type Position = Row;

    fn moves(&self, row: &Row, moves: &mut Moves<'_, Row>) -> Flow {
        row.options(moves.mover()).try_for_each(|option| moves.to(option))
    }

    fn convention(&self) -> Convention {
        Convention::NORMAL.partisan()
    }
}

impl Theorem for ToadsAndFrogs {
    fn summands(game: &Rc<Self>, row: &Row, sum: &mut Summands<'_>) -> Result<()> {
        sum.add_regions(game, row.regions())
    }
}

impl Regions for ToadsAndFrogs {
    type Region = Row;

    fn options(&self, row: &Row, mover: Player, leaves: &mut impl Leaves<Row>) -> Result<()> {
        row.options(mover).try_for_each(|option| leaves.add(option.regions()))
    }

    fn orient(&self, row: &mut Row) -> Sign {
        Sign::choose(row, *row, row.negative())
    }

    fn outlook(&self, row: &Row) -> Option<Outlook> {
        (row.length > MAX_SQUARES_OF_A_SMALL_ROW)
            .then(|| Outlook::of_moves(row.toads_reach(), row.negative().toads_reach()))
    }
}

impl Notation for ToadsAndFrogs {
    fn name(&self) -> String {
        ENTRY.usage.into()
    }

    fn write(&self, rows: &[Row]) -> Vec<String> {
        Strip::write(self.name(), rows.iter().map(Row::letters))
    }

    fn read(&self, words: &[&str], _: &Budget) -> Result<Vec<Row>> {
        STRIP.read(words)?.into_iter().map(Row::new).collect()
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        STRIP.coordinates()
    }

    fn at(&self, values: Vec<Value>) -> Result<Row> {
        Row::new(STRIP.at(values)?)
    }

    fn say(&self, from: &Row, to: &[Row], piece: Option<usize>) -> String {
        let animal = if from.toads == to[0].toads { "frog" } else { "toad" };
        let square = (to[0].empty() & !from.empty()).trailing_zeros() + 1;
        STRIP.say(format!("move the {animal} on square {square}"), piece)
    }

    fn read_move(&self, rows: &[Row], mover: Player, text: &str) -> Result<(usize, Vec<Row>)> {
        let lengths = Vec::from_iter(rows.iter().map(|row| row.length as usize));
        let (piece, square) =
            STRIP.read_place(&lengths, text, &["move", "the", "toad", "frog", "on"])?;
        let (row, number) = (rows[piece], square + 1);
        let (own, animal) =
            if mover == Player::Left { (row.toads, "toad") } else { (row.frogs, "frog") };
        if own >> square & 1 == 0 {
            return Err(bad_input(format!(
                "{mover} moves {animal}s, and square {number} has none"
            )));
        }
        let option = row.options(mover).find(|option| option.empty() >> square & 1 == 1);
        let stuck =
            || bad_input(format!("the {animal} on square {number} can neither step nor jump"));
        Ok((piece, vec![option.ok_or_else(stuck)?]))
    }

    fn move_syntax(&self, rows: &[Row]) -> String {
        STRIP.move_syntax("the square of the animal to move (Left has the toads)", rows.len())
    }

    fn picture(&self, rows: &[Row]) -> Vec<Block> {
        STRIP.picture(rows.iter().map(Row::letters))
    }
}
