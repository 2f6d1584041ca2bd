//! The oracle: plain recursion over a position's legal moves, with no theorem, no normal form and
//! none of the engine's searches.

use std::collections::HashMap;

use lastmove_search::{Budget, Next, Position};
use lastmove_theory::UBig;

pub struct LegalMove {
    pub part: usize,
    pub say: String,
    pub cost: Option<UBig>,
    pub to: Position,
}

pub fn legal_moves(position: &Position) -> Vec<LegalMove> {
    let mut moves = Vec::new();
    let listed = position.each_move(&Budget::default(), |place, step| {
        let to = position.after(place.part, step.after());
        moves.push(LegalMove { part: place.part, say: step.say(), cost: step.cost(), to });
        Ok(Next::Continue(()))
    });
    listed.unwrap();
    moves
}

#[derive(Clone, Copy)]
pub struct Truth {
    pub wins: bool,
    pub plies: u32,
    /// It means something only in impartial normal play.
    pub grundy: usize,
}

#[derive(Default)]
pub struct Naive {
    known: HashMap<Position, Truth>,
    /// Every position met, in the order in which they were finished.
    pub met: Vec<Position>,
}

impl Naive {
    pub fn truth(&mut self, position: &Position) -> Truth {
        if let Some(&truth) = self.known.get(position) {
            return truth;
        }
        let options: Vec<Truth> = legal_moves(position).iter().map(|m| self.truth(&m.to)).collect();
        let fastest_win = options.iter().filter(|o| !o.wins).map(|o| o.plies + 1).min();
        let slowest_loss = options.iter().map(|o| o.plies + 1).max();
        let truth = Truth {
            wins: fastest_win.is_some() || options.is_empty() && position.turn().misere,
            plies: fastest_win.or(slowest_loss).unwrap_or(0),
            grundy: (0..).find(|&value| options.iter().all(|o| o.grundy != value)).unwrap(),
        };
        self.known.insert(position.clone(), truth);
        self.met.push(position.clone());
        truth
    }
}
