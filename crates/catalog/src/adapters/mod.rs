//! Adapters turn the rules of a game into a [`Game`](lastmove_search::Game) with a
//! [`Notation`](lastmove_search::Notation). There is one for each common kind of position.

mod coins;
mod one_pile;
mod pile_list;
mod strip;

pub use coins::{COIN_ENTRY, CoinGame, CoinRow};
pub use one_pile::{OnePile, OnePileGame, reduce_pile, take_one};
pub use pile_list::{Layout, List, Pair, PileGame, Piles};
pub use strip::{OWNERS, Strip, StripGame, may_take};
