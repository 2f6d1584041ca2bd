//! The ring game: Left removes adjacent 1s and Right adjacent 0s, and a player with none has won.

use std::cmp::Ordering;

use lastmove_notation::{expected, fold, read_natural, tokens};

use crate::letters;
use crate::prelude::*;

macro_rules! reconstructed {
    () => {
        "These rules are reconstructed: the problem's statement could not be found, only its law, \
         and they agree with that law."
    };
}

pub(crate) const ENTRY: Entry = Entry {
    usage: "ring",
    chinese: &["环形游戏"],
    summary: "Left removes adjacent 1s from a ring, Right 0s (rules reconstructed)",
    rules: concat!(
        "There is a ring of 0s and 1s. Left (Robin) removes adjacent 1s, any number from one up, \
         and Right (Sunday) does the same with 0s; the ring then closes. A player with no piece \
         left on their turn has won. ",
        reconstructed!()
    ),
    position: "A string of 0 and 1, or `empty`. Left starts unless --first right is given.",
    theorem: "A mover with no piece has won, and one whose opponent has none has lost. With exactly \
              two runs the mover wins, by removing their own. Otherwise the mover wins exactly \
              when they have more pieces than the opponent: some run of theirs is then longer \
              than 1, and taking one piece from it keeps the runs and leaves the opponent no more.",
    example: "ring 01011",
    tested_as: &["ring"],
    python: Some(include_str!("ring.py")),
    build: |_, _| Ok(erase(Ring)),
    ..Entry::USUAL
};

struct Ring;

/// The digits `0` and `1`, in ASCII.
type Pieces = Vec<u8>;

fn piece_of(player: Player) -> u8 {
    if player == Player::Left { b'1' } else { b'0' }
}

/// Adjacent pieces, which may go round the end of the string.
#[derive(Clone, Copy)]
struct Stretch {
    start: usize,
    length: usize,
}

/// The longest stretches of equal pieces.
fn runs(ring: &[u8]) -> impl Iterator<Item = Stretch> {
    let head = ring.iter().take_while(|&piece| Some(piece) == ring.last()).count();
    let wrapped = if head == ring.len() { 0 } else { head };
    ring[wrapped..].chunk_by(|a, b| a == b).scan(wrapped, move |end, run| {
        let start = *end;
        *end += run.len();
        let length = run.len() + if *end == ring.len() { wrapped } else { 0 };
        Some(Stretch { start, length })
    })
}

/// Each move. Where in a run the pieces are taken makes no difference to the ring.
fn removals(ring: &[u8], mover: Player) -> impl Iterator<Item = (Stretch, Stretch)> {
    let own = runs(ring).filter(move |run| ring[run.start] == piece_of(mover));
    own.flat_map(|run| (1..=run.length).map(move |length| (run, Stretch { length, ..run })))
}

fn without(ring: &[u8], Stretch { start, length }: Stretch) -> Pieces {
    match (start + length).checked_sub(ring.len()) {
        Some(wrapped) => ring[wrapped..start].to_vec(),
        None => [&ring[..start], &ring[start + length..]].concat(),
    }
}

impl Game for Ring {
    type Position = Pieces;

    fn moves(&self, ring: &Pieces, moves: &mut Moves<Pieces>) -> Flow {
        removals(ring, moves.mover()).try_for_each(|(_, taken)| moves.to(without(ring, taken)))
    }

    fn convention(&self) -> Convention {
        Convention::NORMAL.partisan().misere()
    }

    /// Replaces the ring by its least rotation, in linear time.
    fn normalize(&self, ring: &mut Pieces) {
        let (mut best, mut rival, mut matched, n) = (0, 1, 0, ring.len());
        while rival < n && matched < n {
            match ring[(best + matched) % n].cmp(&ring[(rival + matched) % n]) {
                Ordering::Equal => matched += 1,
                Ordering::Less => (rival, matched) = (rival + matched + 1, 0),
                Ordering::Greater => {
                    let skipped = (best + matched).max(rival) + 1;
                    (best, rival, matched) = (rival, skipped, 0);
                }
            }
        }
        ring.rotate_left(best);
    }
}

/// The counts that decide a ring: the mover's pieces, the opponent's pieces, and the runs.
#[derive(Clone, Copy)]
pub struct Census {
    own: usize,
    other: usize,
    runs: usize,
}

impl Census {
    /// Counts a ring of the digits `0` and `1`, in ASCII.
    pub fn of(ring: &[u8], mover: Player) -> Self {
        let own = ring.iter().filter(|&&piece| piece == piece_of(mover)).count();
        Self { own, other: ring.len() - own, runs: runs(ring).count() }
    }

    /// Whether the mover wins.
    pub fn wins(self) -> bool {
        self.own == 0 || self.other > 0 && (self.runs == 2 || self.own > self.other)
    }

    /// What the opponent sees after the mover takes `taken` from `run`.
    fn after(self, run: Stretch, taken: Stretch) -> Self {
        let closed = if taken.length == run.length { 2 } else { 0 };
        let runs = self.runs.saturating_sub(closed);
        Self { own: self.other, other: self.own - taken.length, runs }
    }
}

impl Theorem for Ring {
    fn claim(&self, ring: &Pieces, turn: Turn) -> String {
        let Census { own, other, runs } = Census::of(ring, turn.mover);
        let case = match (own, other, runs) {
            (0, _, _) | (_, 0, _) => "a player with no piece left has won".into(),
            (_, _, 2) => "with exactly two runs, the mover wins".into(),
            _ => {
                format!("past two runs, the mover needs more pieces, and has {own} against {other}")
            }
        };
        format!("the ring theorem: {case}")
    }

    fn outcome(&self, ring: &Pieces, turn: Turn, _: &Budget) -> Result<Option<Outcome>> {
        Ok(Some(win_if(Census::of(ring, turn.mover).wins())))
    }

    fn winning_moves(&self, ring: &Pieces, turn: Turn, moves: &mut Moves<Pieces>) -> Listed {
        let census = Census::of(ring, turn.mover);
        // The proof's own move comes first: one piece from a longer run.
        let by_proof = |(run, taken): &(Stretch, Stretch)| taken.length == 1 && run.length > 1;
        let all = || removals(ring, turn.mover);
        Ok((all().filter(by_proof).chain(all().filter(|removal| !by_proof(removal))))
            .filter(|&(run, taken)| !census.after(run, taken).wins())
            .try_for_each(|(_, taken)| moves.to(without(ring, taken))))
    }

    fn explain(&self, ring: &Pieces, turn: Turn) -> Vec<Block> {
        let (mover, opponent) = (turn.mover, turn.mover.opponent());
        let Census { own, other, runs } = Census::of(ring, mover);
        let race = "Whoever leaves just two runs loses, for the opponent removes their own and has \
                    won. A mover with more pieces than the opponent has a run longer than 1, and \
                    takes one piece from it: the runs stay, and the opponent does not have more. \
                    Any move by a player without more leaves the opponent with more.";
        let counts =
            format!("{mover}, to move, has {} and {opponent} has {other}", plural(own, "piece"));
        let verdict = match (own, other, runs) {
            (_, 0, _) => {
                format!("{opponent} has no piece left, and so wins as soon as their turn comes.")
            }
            (_, _, 2) => {
                format!("{mover} removes their only run, and then wins for having no piece.")
            }
            _ if own > other => format!("{race} {counts}: more, so {mover} wins."),
            _ => format!("{race} {counts}: not more, so {opponent} wins."),
        };
        let intro = format!("Going round the ring, equal pieces form {}.", plural(runs, "run"));
        vec![Block::Text(intro), table_of_runs(ring), Block::Text(verdict)]
    }

    fn stall(&self, ring: &Pieces, moves: &mut Moves<Pieces>) -> Flow {
        let singles = removals(ring, moves.mover()).filter(|(_, taken)| taken.length == 1);
        let of_longest_run = singles.max_by_key(|(run, _)| run.length);
        of_longest_run.map_or(Ok(()), |(_, taken)| moves.to(without(ring, taken)))
    }
}

fn places(ring: &[u8], Stretch { start, length }: Stretch) -> String {
    match length {
        1 => (start + 1).to_string(),
        _ => format!("{} to {}", start + 1, (start + length - 1) % ring.len() + 1),
    }
}

fn table_of_runs(ring: &[u8]) -> Block {
    let rows = runs(ring).map(|run| {
        let piece = ring[run.start];
        let owner = if piece == piece_of(Player::Left) { Player::Left } else { Player::Right };
        let pieces = brief(&char::from(piece).to_string().repeat(run.length));
        [places(ring, run), pieces, run.length.to_string(), owner.to_string()]
    });
    Block::table(["places", "run", "length", "owner"], runs(ring).count(), rows)
}

/// Reads a [folded](lastmove_notation::fold) token as pieces of a ring.
pub fn read_pieces(token: &str) -> Result<&[u8]> {
    letters::check(token, |digit| matches!(digit, '0' | '1'), "a ring of 0s and 1s")?;
    Ok(token.as_bytes())
}

impl Notation for Ring {
    fn name(&self) -> String {
        "ring".into()
    }

    fn write(&self, pieces: &[Pieces]) -> Vec<String> {
        vec![self.name(), letters::word(&pieces[0])]
    }

    fn read(&self, words: &[&str], _: &Budget) -> Result<Vec<Pieces>> {
        let what = "one ring (a sum is written `ring 01 + ring 10`) and no more";
        Ok(vec![read_pieces(&letters::read_one_row(words, what)?)?.to_vec()])
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        vec![Coordinate::new("ring", Kind::Text { alphabet: "01".into() })]
    }

    fn at(&self, values: Vec<Value>) -> Result<Pieces> {
        let [ring] = Value::unpack(values)?;
        Ok(read_pieces(&ring.into_text()?)?.to_vec())
    }

    fn values(&self, ring: &Pieces) -> Option<Vec<Value>> {
        Some(letters::values(ring))
    }

    fn say(&self, ring: &Pieces, to: &[Pieces], _: Option<usize>) -> String {
        let (left, length) = (&to[0], ring.len() - to[0].len());
        let same = ring.iter().zip(left).take_while(|(before, after)| before == after).count();
        let within = Stretch { start: same, length };
        let round_the_end = || runs(ring).last().map(|run| Stretch { length, ..run });
        let taken = (without(ring, within) == *left).then_some(within).or_else(round_the_end);
        let noun = if length == 1 { "piece" } else { "pieces" };
        format!("remove {noun} {}", places(ring, taken.unwrap_or(within)))
    }

    fn read_move(
        &self,
        rows: &[Pieces],
        mover: Player,
        text: &str,
    ) -> Result<(usize, Vec<Pieces>)> {
        let (ring, mut ends) = (&rows[0], Vec::new());
        for token in tokens(&fold(text).replace('-', " ").replace("..", " ")) {
            let token = token?;
            if !matches!(&*token, "remove" | "take" | "piece" | "pieces" | "to") {
                let place = read_natural(&token, "a place", &Budget::default())?;
                let place = usize::try_from(place).ok().filter(|n| (1..=ring.len()).contains(n));
                let range = format!("a place from 1 to {}", ring.len());
                ends.push(place.ok_or_else(|| expected(&range, &token))? - 1);
            }
        }
        let (&[start @ last] | &[start, last]) = &ends[..] else {
            return Err(bad_input("give one place, or the first and the last"));
        };
        let length = (last + ring.len() - start) % ring.len() + 1;
        let mut covered = (start..start + length).map(|index| index % ring.len());
        if let Some(index) = covered.find(|&index| ring[index] != piece_of(mover)) {
            let (theirs, own) = (char::from(ring[index]), char::from(piece_of(mover)));
            let place = index + 1;
            return Err(bad_input(format!(
                "piece {place} is a {theirs}, and {mover} removes {own}s"
            )));
        }
        Ok((0, vec![without(ring, Stretch { start, length })]))
    }

    fn move_syntax(&self, _: &[Pieces]) -> String {
        "the place of a piece, or the first and last of several: `4 5` (Left removes 1s, Right 0s)"
            .into()
    }

    fn picture(&self, rings: &[Pieces]) -> Vec<Block> {
        let ring = &rings[0];
        if ring.len() > MAX_ROWS {
            return vec![table_of_runs(ring)];
        }
        vec![letters::numbered(["place", "piece"], 1, ring)]
    }

    fn caveat(&self) -> Option<&'static str> {
        Some(reconstructed!())
    }
}
