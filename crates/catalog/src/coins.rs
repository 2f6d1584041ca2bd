//! What the games on a row of coins share. A move turns some coins, and the rightmost of them goes
//! from head to tail. So each head plays as a game of its own, and a row's value is the xor of theirs.

use lastmove_notation::{EMPTY, expected, fold, quote, read_tokens};
use lastmove_search::explain::{Block, MAX_ROWS, brief_list};
use lastmove_search::{
    Budget, Coordinate, Flow, Game, Kind, Moves, NoFormula, Notation, Player, Result, Theorem,
    Turn, Value, bad_input,
};
use lastmove_theory::UBig;

use crate::{piles, typed};

/// Which coins a move may turn beside its head. Places count from 1.
pub trait Turning {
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

/// The game that a rule for turning gives.
pub struct Row<T>(pub T);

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

impl<T: Turning> Game for Row<T> {
    type Position = Coins;

    fn moves(&self, coins: &Coins, moves: &mut Moves<'_, Coins>) -> Flow {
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

impl<T: Turning> Row<T> {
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

impl<T: Turning> Theorem for Row<T> {
    fn claim(&self, _: &Coins, _: Turn) -> String {
        format!("the coin-turning theorem: the heads' values xor, and a head is worth {}", T::WORTH)
    }

    fn grundy(&self, coins: &Coins, _: &Budget) -> Result<Option<UBig>> {
        Ok(Some(Self::value(coins).into()))
    }

    fn moves_to_grundy(
        &self,
        coins: &Coins,
        target: &UBig,
        moves: &mut Moves<'_, Coins>,
    ) -> Result<Flow, NoFormula> {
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
    let coin = |(index, letter): (usize, char)| match letter {
        'h' | 'H' => Ok(true),
        't' | 'T' => Ok(false),
        _ => Err(bad_input(format!(
            "expected a row of H and T, found {} at place {} of {}",
            quote(&letter.to_string()),
            index + 1,
            quote(text)
        ))),
    };
    text.chars().enumerate().map(coin).collect()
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

fn letter(is_head: bool) -> &'static str {
    if is_head { "H" } else { "T" }
}

impl<T: Turning> Notation for Row<T> {
    fn name(&self) -> String {
        T::NAME.into()
    }

    fn write(&self, rows: &[Coins]) -> Vec<String> {
        let letters: String = rows[0].iter().copied().map(letter).collect();
        vec![self.name(), if letters.is_empty() { EMPTY.into() } else { letters }]
    }

    fn read(&self, words: &[&str], _: &Budget) -> Result<Vec<Coins>> {
        // A plain row needs no splitting or folding, which would cost more than its theorem.
        if let [word] = words
            && word.bytes().fold(true, |all, it| all & (it == b'H' || it == b'T'))
        {
            return Ok(vec![word.bytes().map(|it| it == b'H').collect()]);
        }
        let tokens = read_tokens(words)?;
        match &tokens[..] {
            [word] if word == EMPTY => Ok(vec![Coins::new()]),
            // Several strings could be one row or a sum of rows, but single letters are a list.
            [_, next, ..] if tokens.iter().any(|token| token.chars().count() > 1) => {
                Err(expected("one row of coins (a sum is written with +) and no more", next))
            }
            _ => Ok(vec![read_coins(&tokens.concat())?]),
        }
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        vec![Coordinate::new("coins", Kind::Text { alphabet: "HT".into() })]
    }

    fn at(&self, values: Vec<Value>) -> Result<Coins> {
        let [coins] = Value::unpack(values)?;
        read_coins(&coins.into_text()?)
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
        vec![piles::strip(["place", "coin"], (1..).zip(coins.iter().copied().map(letter)))]
    }
}
