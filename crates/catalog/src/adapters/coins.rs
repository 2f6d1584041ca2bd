//! The adapter for coin-turning games. A move turns some coins of a row, and the rightmost of them
//! goes from head to tail. So each head plays as a game of its own, and their values add by xor.

use lastmove_notation::fold;

use crate::prelude::*;
use crate::{letters, typed};

/// What the entry of a coin-turning game has unless it says otherwise.
pub const COIN_ENTRY: Entry = Entry {
    position: "A string of H and T, or `empty`. Places count from 1, on the left.",
    tested_on: &["empty", "T", "H", "TH", "HHT", "HHHHHH"],
    ..Entry::USUAL
};

/// Which coins a move may turn beside its head. Places count from 1.
pub trait CoinGame {
    const NAME: &str;
    /// The rule, as the end of the sentence "A move turns ...".
    const RULE: &str;
    /// The value of a head, as the end of the sentence "A head is worth ...".
    const WORTH: &str;
    /// Why it is worth that.
    const REASON: &str;

    /// The other coins of each move with this head, in increasing order.
    fn others(head: usize) -> impl Iterator<Item = impl IntoIterator<Item = usize>>;

    /// Whether [`others`](Self::others) has these places, which increase and are below `head`.
    fn allows(head: usize, others: &[usize]) -> bool;

    /// The Grundy value of a lone head.
    fn value(head: usize) -> usize;

    /// Those of [`others`](Self::others) whose values xor to `value`.
    fn others_worth(
        head: usize,
        value: usize,
    ) -> impl Iterator<Item = impl IntoIterator<Item = usize>>;
}

/// A [`CoinGame`] with its notation and its theorem.
pub struct CoinRow<T>(pub T);

/// Whether each coin shows a head.
type Coins = Vec<bool>;

/// The places of the heads, from the right.
fn heads(coins: &[bool]) -> impl Iterator<Item = usize> {
    (1..=coins.len()).rev().filter(|place| coins[place - 1])
}

fn turned(coins: &[bool], head: usize, others: impl IntoIterator<Item = usize>) -> Coins {
    let mut next = coins.to_vec();
    others.into_iter().chain([head]).for_each(|place| next[place - 1] ^= true);
    next
}

impl<T: CoinGame> Game for CoinRow<T> {
    type Position = Coins;

    fn moves(&self, coins: &Coins, moves: &mut Moves<Coins>) -> Flow {
        heads(coins).try_for_each(|head| {
            T::others(head).try_for_each(|others| moves.to(turned(coins, head, others)))
        })
    }

    fn normalize(&self, coins: &mut Coins) {
        let last_head = heads(coins).next();
        coins.truncate(last_head.unwrap_or(0));
    }

    fn heap_bytes(&self, coins: &Coins) -> usize {
        16 + coins.len()
    }
}

impl<T: CoinGame> CoinRow<T> {
    fn value(coins: &[bool]) -> usize {
        let worth = |(place, &is_head)| T::value(place) * usize::from(is_head);
        (1..).zip(coins).map(worth).fold(0, |xor, value| xor ^ value)
    }

    /// The rows one move away that have this value.
    fn options_worth(coins: &[bool], value: usize) -> impl Iterator<Item = Coins> {
        let change = Self::value(coins) ^ value;
        heads(coins).flat_map(move |head| {
            let others = T::others_worth(head, T::value(head) ^ change);
            others.map(move |others| turned(coins, head, others))
        })
    }
}

impl<T: CoinGame> Theorem for CoinRow<T> {
    fn claim(&self, _: &Coins, _: Turn) -> String {
        format!("the coin-turning theorem: the heads' values xor, and a head is worth {}", T::WORTH)
    }

    fn grundy(&self, coins: &Coins, _: &Budget) -> Result<Option<UBig>> {
        Ok(Some(Self::value(coins).into()))
    }

    fn moves_to_grundy(&self, coins: &Coins, target: &UBig, moves: &mut Moves<Coins>) -> Listed {
        let Ok(target) = usize::try_from(target) else { return Ok(Ok(())) };
        Ok(Self::options_worth(coins, target).try_for_each(|next| moves.to(next)))
    }

    fn explain(&self, coins: &Coins, _: Turn) -> Vec<Block> {
        let idea = format!(
            "Two heads in one place would cancel, as two equal games do. So each head plays as a \
             game of its own, and is worth {}: {}.",
            T::WORTH,
            T::REASON
        );
        let mut places = Vec::from_iter(heads(coins));
        places.reverse();
        let values = Vec::from_iter(places.iter().map(|&head| UBig::from(T::value(head))));
        let verdict = match Self::options_worth(coins, 0).next() {
            Some(next) => {
                let turned = differences(coins, &next);
                format!(
                    "The xor is {}, and turning a coin changes it by that coin's value. So {}, \
                     worth {}, to leave 0.",
                    Self::value(coins),
                    say_turn(&turned),
                    brief_list(turned.iter().map(|&place| T::value(place)), " xor ")
                )
            }
            None => "The xor is 0, and every move changes it, so the mover loses.".into(),
        };
        let name = |index: usize| format!("head {}", places[index]);
        vec![Block::Text(idea), Block::binary(&values, None, name), Block::Text(verdict)]
    }

    fn explain_grundy(&self, coins: &Coins) -> String {
        match heads(coins).next() {
            Some(_) => format!("its heads: {}", brief_list(heads(coins).map(T::value), " xor ")),
            None => "no heads".into(),
        }
    }
}

fn differences(from: &[bool], to: &[bool]) -> Vec<usize> {
    (1..=from.len()).filter(|place| from[place - 1] != to[place - 1]).collect()
}

fn say_turn(places: &[usize]) -> String {
    match *places {
        [only] => format!("turn coin {only}"),
        [first, last] => format!("turn coins {first} and {last}"),
        [first, middle, last] if last - first > 2 => {
            format!("turn coins {first}, {middle} and {last}")
        }
        _ => format!("turn coins {} to {}", places[0], places[places.len() - 1]),
    }
}

fn read_coins(text: &str) -> Result<Coins> {
    letters::check(text, |letter| matches!(letter, 'h' | 'H' | 't' | 'T'), "a row of H and T")?;
    Ok(text.bytes().map(|letter| letter.eq_ignore_ascii_case(&b'H')).collect())
}

/// The places in `2 5` or `2 to 5`, in increasing order.
fn read_places(text: &str, count: usize) -> Result<Vec<usize>> {
    let places = |text: &str| -> Result<Vec<usize>> {
        let numbers =
            typed::read_numbers(text, "a place", &["turn", "flip", "coin", "coins", "and"])?;
        numbers.iter().map(|number| Ok(typed::index_of(number, count, "coin")? + 1)).collect()
    };
    let text = fold(text).replace("..", "-").replace("to", "-");
    let mut all = match text.split_once('-') {
        None => places(&text)?,
        Some((first, last)) => match (&places(first)?[..], &places(last)?[..]) {
            (&[first], &[last]) => (first.min(last)..=first.max(last)).collect(),
            _ => return Err(bad_input("give the first and the last place, as in `2 to 5`")),
        },
    };
    all.sort_unstable();
    match all.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(bad_input(format!("coin {} is named twice", pair[0]))),
        None => Ok(all),
    }
}

fn to_letters(coins: &[bool]) -> Vec<u8> {
    coins.iter().map(|&is_head| if is_head { b'H' } else { b'T' }).collect()
}

impl<T: CoinGame> Notation for CoinRow<T> {
    fn name(&self) -> String {
        T::NAME.into()
    }

    fn write(&self, rows: &[Coins]) -> Vec<String> {
        vec![self.name(), letters::word(&to_letters(&rows[0]))]
    }

    fn read(&self, words: &[&str], _: &Budget) -> Result<Vec<Coins>> {
        // A plain row needs no splitting or folding, which would cost more than its theorem.
        if let [word] = words
            && word.bytes().fold(true, |all, it| all & (it == b'H' || it == b'T'))
        {
            return Ok(vec![word.bytes().map(|it| it == b'H').collect()]);
        }
        let what = "one row of coins (a sum is written with +) and no more";
        Ok(vec![read_coins(&letters::read_one_row(words, what)?)?])
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        vec![Coordinate::new("coins", Kind::Text { alphabet: "HT".into() })]
    }

    fn at(&self, values: Vec<Value>) -> Result<Coins> {
        let [coins] = Value::unpack(values)?;
        read_coins(&coins.into_text()?)
    }

    fn values(&self, coins: &Coins) -> Option<Vec<Value>> {
        Some(letters::values(&to_letters(coins)))
    }

    fn say(&self, from: &Coins, to: &[Coins], _: Option<usize>) -> String {
        say_turn(&differences(from, &to[0]))
    }

    fn read_move(&self, rows: &[Coins], _: Player, text: &str) -> Result<(usize, Vec<Coins>)> {
        let (coins, mut others) = (&rows[0], read_places(text, rows[0].len())?);
        match others.pop() {
            None => Err(bad_input("say which coins to turn")),
            Some(head) if !coins[head - 1] => Err(bad_input(format!(
                "the rightmost coin turned must be a head, and {head} is a tail"
            ))),
            Some(head) if !T::allows(head, &others) => {
                Err(bad_input(format!("a move turns {}", T::RULE)))
            }
            Some(head) => Ok((0, vec![turned(coins, head, others)])),
        }
    }

    fn move_syntax(&self, _: &[Coins]) -> String {
        format!("the places to turn, as `4`, `3 4` or `3 to 4`: {}, the rightmost a head", T::RULE)
    }

    fn picture(&self, rows: &[Coins]) -> Vec<Block> {
        let coins = &rows[0];
        if coins.len() > MAX_ROWS {
            let places = brief_list(heads(coins), ", ");
            return vec![Block::Text(format!("The heads, from the right: {places}"))];
        }
        vec![letters::numbered(["place", "coin"], 1, &to_letters(coins))]
    }
}
