//! Bash: take from 1 to M stones from a pile.

use lastmove_notation::{read_natural, read_piles, write_list};
use lastmove_search::explain::{Block, brief};
use lastmove_search::{
    Budget, Coordinate, Flow, Game, Kind, Moves, NoFormula, Notation, Outcome, Player, Result,
    Theorem, Turn, Value, bad_input, erase, win_if,
};
use lastmove_theory::{UBig, heap_bytes};

use crate::{Entry, piles};

pub(crate) const ENTRY: Entry = Entry {
    usage: "bash:M",
    chinese: &["巴什博弈"],
    summary: "Take 1 to M stones from a pile; the last stone wins",
    rules: "A move takes from 1 to M stones from a pile, with M at least 1. Whoever takes the last \
            stone wins.",
    position: "The size of the pile. Several sizes are played as their sum.",
    theorem: "The mover loses exactly when the pile is a multiple of M + 1: whatever they take, the \
              opponent takes the rest of M + 1. The Grundy value is the remainder. In misère play \
              on one pile, the mover loses exactly when the remainder is 1.",
    example: "bash:3 13",
    tested_as: &["bash:1", "bash:2", "bash:3", "bash:5"],
    python: Some(PYTHON),
    build: |most, budget| {
        let most = read_natural(most, "M, the most that a move may take", budget)?;
        if most.is_zero() {
            return Err(bad_input("expected an M of at least 1, found `0`"));
        }
        Ok(erase(Bash { period: &most + 1u8, most }))
    },
    ..Entry::USUAL
};

const PYTHON: &str = r#""""Take 1 to M stones from the pile. Whoever takes the last stone wins."""

M = 3


def moves(n):
    for take in range(1, min(M, n) + 1):
        yield n - take
"#;

struct Bash {
    most: UBig,
    period: UBig,
}

impl Game for Bash {
    type Position = UBig;

    fn moves(&self, pile: &UBig, moves: &mut Moves<'_, UBig>) -> Flow {
        let mut left = pile - pile.min(&self.most);
        while left < *pile {
            moves.to(&left)?;
            left += 1u8;
        }
        Ok(())
    }

    fn heap_bytes(&self, pile: &UBig) -> usize {
        heap_bytes(pile)
    }
}

impl Bash {
    /// The one take, if the pile allows it, that leaves this remainder.
    fn take_leaving(&self, pile: &UBig, remainder: &UBig) -> Option<UBig> {
        let possible = *remainder <= self.most && remainder <= pile;
        let take = possible.then(|| (pile - remainder) % &self.period)?;
        (!take.is_zero()).then_some(take)
    }

    fn losing_remainder(turn: Turn) -> UBig {
        turn.misere.into()
    }
}

impl Theorem for Bash {
    fn claim(&self, _: &UBig, turn: Turn) -> String {
        let above = if turn.misere { "1 above " } else { "" };
        let period = brief(&self.period);
        format!("Bash's theorem: the mover loses exactly on {above}a multiple of {period}")
    }

    fn grundy(&self, pile: &UBig, _: &Budget) -> Result<Option<UBig>> {
        Ok(Some(pile % &self.period))
    }

    fn moves_to_grundy(
        &self,
        pile: &UBig,
        target: &UBig,
        moves: &mut Moves<'_, UBig>,
    ) -> Result<Flow, NoFormula> {
        Ok(self.take_leaving(pile, target).map_or(Ok(()), |take| moves.to(pile - take)))
    }

    fn outcome(&self, pile: &UBig, turn: Turn, _: &Budget) -> Result<Option<Outcome>> {
        Ok(Some(win_if(pile % &self.period != Self::losing_remainder(turn))))
    }

    fn winning_moves(
        &self,
        pile: &UBig,
        turn: Turn,
        moves: &mut Moves<'_, UBig>,
    ) -> Result<Flow, NoFormula> {
        self.moves_to_grundy(pile, &Self::losing_remainder(turn), moves)
    }

    fn explain(&self, pile: &UBig, turn: Turn) -> Vec<Block> {
        let (most, period) = (brief(&self.most), brief(&self.period));
        let (lost, end) = match turn.misere {
            true => (format!("1 above a multiple of {period}"), "is left with the last stone"),
            false => (format!("a multiple of {period}"), "is left with nothing to take"),
        };
        let idea = format!(
            "A take of k can always be answered by a take of {period} - k, since both lie in 1 to \
             {most}. So whoever faces {lost} can be made to face another, round after round, and \
             {end}."
        );
        let (quotient, remainder) = (brief(&(pile / &self.period)), brief(&(pile % &self.period)));
        let division = format!("{} = {quotient} * {period} + {remainder}.", brief(pile));
        let verdict = match self.take_leaving(pile, &Self::losing_remainder(turn)) {
            Some(take) => format!(
                "The remainder is {remainder}, so take {}. That leaves {}, which is {lost}.",
                brief(&take),
                brief(&(pile - &take))
            ),
            None => format!("The remainder is {remainder}, so the mover faces {lost} and loses."),
        };
        vec![Block::Text(idea), Block::Text(format!("{division} {verdict}"))]
    }

    fn explain_grundy(&self, pile: &UBig) -> String {
        format!("{} mod {}", brief(pile), brief(&self.period))
    }

    fn stall(&self, pile: &UBig, moves: &mut Moves<'_, UBig>) -> Flow {
        if pile.is_zero() { Ok(()) } else { moves.to(pile - 1u8) }
    }
}

impl Notation for Bash {
    fn name(&self) -> String {
        format!("bash:{}", self.most)
    }

    fn write(&self, piles: &[UBig]) -> Vec<String> {
        write_list(&[&self.name()], piles)
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Vec<UBig>> {
        read_piles(words, "a pile", budget)
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        vec![Coordinate::new("n", Kind::Number)]
    }

    fn at(&self, values: Vec<Value>) -> Result<UBig> {
        piles::one_at(values)
    }

    fn say(&self, from: &UBig, to: &[UBig], pile: Option<usize>) -> String {
        piles::say_take(&(from - &to[0]), pile)
    }

    fn read_move(&self, piles: &[UBig], _: Player, text: &str) -> Result<(usize, Vec<UBig>)> {
        let (amount, index) = piles::read_take(piles, text)?;
        if amount > self.most {
            return Err(bad_input(format!("a move takes at most {}", brief(&self.most))));
        }
        Ok((index, vec![&piles[index] - amount]))
    }

    fn move_syntax(&self, piles: &[UBig]) -> String {
        format!("{} (at most {})", piles::take_syntax(piles), brief(&self.most))
    }

    fn picture(&self, piles: &[UBig]) -> Vec<Block> {
        piles::picture(piles)
    }
}
