//! In words: how the values were found, and why a period answers.

use lastmove_heaps::{Period, Proof};
use lastmove_search::Result;
use lastmove_search::explain::{Block, brief};
use lastmove_theory::UBig;

use super::Heap;
use crate::answer::{Answer, Move};

impl Heap {
    pub(super) fn method(&self) -> String {
        let shape = match self.game.spelling {
            Some(_) => "the rules proved to be a take-and-break game, and its ",
            None => "",
        };
        let period = self.growth.sequence().period().map(|_| ", until their period was proved");
        format!("{shape}Grundy values computed pile by pile{}", period.unwrap_or_default())
    }

    /// The basis of an answer by the period, in a few words.
    pub fn why(&self) -> String {
        let Period { preperiod, period, .. } = self.period();
        format!("the Grundy values are proved to have period {period} from pile {preperiod} on")
    }

    fn period(&self) -> Period {
        self.growth.sequence().period().expect("the basis is a proof")
    }

    /// The reasoning of an answer by the period.
    pub fn explain(&self, pile: &UBig, answer: &Answer) -> Result<Vec<Block>> {
        let period = self.period();
        let (start, length) = (period.preperiod, period.period);
        let proof = format!(
            "As far as pile {}, the Grundy values have period {length} from pile {start} on. {}",
            period.piles_needed - 1,
            why_it_lasts(period.proof, self.game.rules.most_taken())
        );
        let value = self.value(pile)?.0;
        let own = match *pile >= (start + length).into() {
            true => {
                let (rounds, like) = ((pile - start) / length, start + (pile - start) % length);
                let (pile, rounds) = (brief(pile), brief(&rounds));
                format!(
                    "{pile} = {like} + {rounds} * {length}, so it has the value of {like}: {value}."
                )
            }
            false => format!("The value of {pile} is {value}."),
        };
        let verdict = match answer.moves.first() {
            Some(Move { say, to, .. }) => {
                let mut left = Vec::new();
                for place in to.places() {
                    let values = to.parts()[place.part].values(place.piece).unwrap_or_default();
                    for part in values.into_iter().filter_map(|it| it.into_natural().ok()) {
                        left.push(format!("{} has value {}", brief(&part), self.value(&part)?.0));
                    }
                }
                let left =
                    if left.is_empty() { "nothing is left".into() } else { left.join(" and ") };
                format!("That is not 0, so the mover wins: {say}. Then {left}, which makes 0.")
            }
            None => "So no move leaves the value 0, and the mover loses.".into(),
        };
        Ok(vec![Block::Text(proof), Block::Text(format!("{own} {verdict}"))])
    }
}

/// Why a period that has held so far holds for ever, in a game whose moves take at most `most`.
pub(super) fn why_it_lasts(proof: Proof, most: u64) -> String {
    match proof {
        Proof::Window => format!(
            "A value depends only on the {most} before it, and so many in a row have come again, so \
             all later ones repeat."
        ),
        Proof::GuySmith => format!(
            "The values that were computed span twice the preperiod, twice the period and the \
             {most} that a move can take. So the larger part of any later split lies where they \
             repeat, and by the theorem of Guy and Smith they repeat for ever."
        ),
    }
}
