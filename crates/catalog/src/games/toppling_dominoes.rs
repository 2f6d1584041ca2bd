//! Toppling Dominoes: a player pushes over one of their dominoes, and with it all those beyond.

use std::hash::{Hash, Hasher};

use lastmove_notation::{fold, tokens};
use lastmove_search::explain::Block;
use lastmove_search::{
    Budget, Convention, Coordinate, Flow, Game, Moves, Notation, Player, Result, Theorem, Value,
    bad_input, erase,
};

use crate::Entry;
use crate::strip::{OWNERS, Strip, may_take};

pub(crate) const ENTRY: Entry = Entry {
    usage: "toppling-dominoes",
    chinese: &["推骨牌游戏"],
    summary: "Topple one of your dominoes left or right, with all beyond it",
    rules: "Dominoes stand in a row. A player topples one of their own, or one that is either's, to \
            the left or to the right. It is removed, with every domino on that side of it. Whoever \
            cannot move loses.",
    position: "A string of `l` (Left's), `r` (Right's) and `e` (either's), or `empty`. Several \
               strings are a sum.",
    theorem: "None is used. Whatever is left of a row is a stretch of it, so a row of n dominoes \
              takes a search of at most n^2 / 2 positions.",
    example: "toppling-dominoes lrrlrrl",
    tested_as: &["toppling-dominoes"],
    tested_on: &["lr", "e", "rl l", "llrl", "lrrlrrl", "elrerl", "rlelrrle", "llr er empty"],
    is_searched: true,
    build: |_, _| Ok(erase(TopplingDominoes)),
    ..Entry::USUAL
};

const STRIP: Strip = Strip { row: "row", place: "domino", letters: OWNERS };

struct TopplingDominoes;

#[derive(Clone, Eq)]
struct Row {
    dominoes: Vec<u8>,
    /// How the last move went. It is no part of the position, but two players' moves can leave
    /// the same row, and each must be told in its own words.
    fell_left: bool,
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.dominoes == other.dominoes
    }
}

impl Hash for Row {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.dominoes.hash(hasher);
    }
}

impl Row {
    fn new(dominoes: Vec<u8>) -> Self {
        Self { dominoes, fell_left: false }
    }

    fn toppled(&self, place: usize, fell_left: bool) -> Self {
        let rest = if fell_left { &self.dominoes[place + 1..] } else { &self.dominoes[..place] };
        Self { dominoes: rest.to_vec(), fell_left }
    }
}

impl Game for TopplingDominoes {
    type Position = Row;

    fn moves(&self, row: &Row, moves: &mut Moves<'_, Row>) -> Flow {
        let (mover, length) = (moves.mover(), row.dominoes.len());
        // The moves that leave least come first, since those are the quickest to settle.
        let pushes = (0..length).flat_map(|kept| [(kept, false), (length - 1 - kept, true)]);
        (pushes.filter(|&(place, _)| may_take(mover, row.dominoes[place])))
            .try_for_each(|(place, to_left)| moves.to(row.toppled(place, to_left)))
    }

    fn convention(&self) -> Convention {
        Convention::NORMAL.partisan()
    }

    fn normalize(&self, Row { dominoes, .. }: &mut Row) {
        if dominoes.iter().rev().lt(dominoes.iter()) {
            dominoes.reverse();
        }
    }
}

impl Theorem for TopplingDominoes {}

impl Notation for TopplingDominoes {
    fn name(&self) -> String {
        ENTRY.usage.into()
    }

    fn write(&self, rows: &[Row]) -> Vec<String> {
        Strip::write(self.name(), rows.iter().map(|row| &row.dominoes))
    }

    fn read(&self, words: &[&str], _: &Budget) -> Result<Vec<Row>> {
        Ok(STRIP.read(words)?.into_iter().map(Row::new).collect())
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        STRIP.coordinates()
    }

    fn at(&self, values: Vec<Value>) -> Result<Row> {
        STRIP.at(values).map(Row::new)
    }

    fn say(&self, from: &Row, to: &[Row], piece: Option<usize>) -> String {
        let kept = to[0].dominoes.len();
        let (place, side) = match to[0].fell_left {
            true => (from.dominoes.len() - kept, "left"),
            false => (kept + 1, "right"),
        };
        format!("{} to the {side}", STRIP.say(format!("topple domino {place}"), piece))
    }

    fn read_move(&self, rows: &[Row], mover: Player, text: &str) -> Result<(usize, Vec<Row>)> {
        let lengths = Vec::from_iter(rows.iter().map(|row| row.dominoes.len()));
        let fillers = ["topple", "to", "the", "left", "right", "l", "r"];
        let (piece, place) = STRIP.read_place(&lengths, text, &fillers)?;
        if !may_take(mover, rows[piece].dominoes[place]) {
            return Err(bad_input(format!("domino {} is {}'s", place + 1, mover.opponent())));
        }
        let says = |words: [&str; 2]| tokens(&fold(text)).flatten().any(|it| words.contains(&&*it));
        match (says(["left", "l"]), says(["right", "r"])) {
            (to_left, to_right) if to_left == to_right => {
                Err(bad_input("say which way it falls: `left` or `right`"))
            }
            (to_left, _) => Ok((piece, vec![rows[piece].toppled(place, to_left)])),
        }
    }

    fn move_syntax(&self, rows: &[Row]) -> String {
        STRIP.move_syntax("a domino's number and the way that it falls: `2 left`", rows.len())
    }

    fn picture(&self, rows: &[Row]) -> Vec<Block> {
        STRIP.picture(rows.iter().map(|row| &row.dominoes))
    }
}
