//! What the games on piles share: how a take is said and typed, and how piles are shown.

use lastmove_notation::{expected, read_natural, read_naturals, tokens};
use lastmove_search::explain::{Block, brief};
use lastmove_search::{Budget, Result, Value, bad_input};
use lastmove_theory::{UBig, heap_bytes};

use crate::typed;

/// `take 2`, or among several piles `take 2 from pile 1`.
pub fn say_take(amount: &UBig, pile: Option<usize>) -> String {
    match pile {
        Some(index) => format!("take {amount} from pile {}", index + 1),
        None => format!("take {amount}"),
    }
}

/// How to type a take.
pub fn take_syntax(piles: &[UBig]) -> String {
    match piles {
        [_] => "how many to take".into(),
        _ => "how many to take, then the pile: `2 1` takes 2 from pile 1".into(),
    }
}

/// The amount and the pile's index in `take 2 from pile 1`, `pile 1 take all` or just `2 1`.
pub fn read_take(piles: &[UBig], text: &str) -> Result<(UBig, usize)> {
    let (mut amount, mut pile, mut names_pile) = (None, None, false);
    for token in tokens(text) {
        match &*token? {
            "take" | "remove" => names_pile = false,
            "from" | "pile" | "heap" => names_pile = true,
            "stone" | "stones" => {}
            word if pile.is_none() && (names_pile || amount.is_some()) => {
                pile = Some(read_natural(word, "a pile", &Budget::default())?);
                names_pile = false;
            }
            word if amount.is_some() => return Err(expected("the end of the move", word)),
            "all" => amount = Some(None),
            word => amount = Some(Some(read_natural(word, "an amount", &Budget::default())?)),
        }
    }
    let amount = amount.ok_or_else(|| bad_input("say how many to take"))?;
    let index = pile_index(piles, pile)?;
    let size = &piles[index];
    let amount = amount.unwrap_or_else(|| size.clone());
    if size.is_zero() {
        return Err(bad_input(format!("pile {} is empty", index + 1)));
    }
    if amount.is_zero() {
        return Err(bad_input("a move takes at least 1"));
    }
    if amount > *size {
        return Err(bad_input(format!("pile {} has only {}", index + 1, brief(size))));
    }
    Ok((amount, index))
}

/// The pile may go unnamed when only one has stones.
pub fn pile_index(piles: &[UBig], number: Option<UBig>) -> Result<usize> {
    let Some(number) = number else {
        let mut filled = (0..piles.len()).filter(|&index| !piles[index].is_zero());
        return match (filled.next(), filled.next()) {
            (Some(only), None) => Ok(only),
            (None, _) => Err(bad_input("there is nothing to take")),
            _ => Err(bad_input("say which pile to take from")),
        };
    };
    typed::index_of(&number, piles.len(), "pile")
}

/// Each pile with its number, and its stones drawn if they fit on a line.
pub fn picture(piles: &[UBig]) -> Vec<Block> {
    picture_of(piles, "pile", "stones")
}

/// The same, with other names for a pile and for its stones.
pub fn picture_of(piles: &[UBig], pile: &str, stones: &str) -> Vec<Block> {
    const MAX_DRAWN: usize = 50;
    let drawn = |pile: &UBig| {
        let count = usize::try_from(pile).ok().filter(|&count| count <= MAX_DRAWN);
        let fives = (0..count.unwrap_or(0)).map(|i| if i > 0 && i % 5 == 0 { " o" } else { "o" });
        fives.collect::<String>()
    };
    let rows = (1..).zip(piles).map(|(n, pile)| [n.to_string(), pile.to_string(), drawn(pile)]);
    vec![Block::table([pile, stones, ""], piles.len(), rows)]
}

/// The name of the pile at `index`.
pub fn pile_name(index: usize) -> String {
    format!("pile {}", index + 1)
}

/// What a list of piles holds on the heap.
pub fn list_bytes(piles: &[UBig]) -> usize {
    16 + size_of_val(piles) + piles.iter().map(heap_bytes).sum::<usize>()
}

/// The position of a game on one pile, from its coordinate.
pub fn one_at(values: Vec<Value>) -> Result<UBig> {
    let [pile] = Value::unpack(values)?;
    pile.into_natural()
}

/// The position of a game on exactly two piles.
pub fn read_two(words: &[&str], budget: &Budget) -> Result<[UBig; 2]> {
    let piles = read_naturals(words, "a pile", budget)?;
    piles.try_into().map_err(|piles: Vec<UBig>| {
        bad_input(format!("expected two numbers, found {}", piles.len()))
    })
}

/// The same, from its two coordinates.
pub fn two_at(values: Vec<Value>) -> Result<[UBig; 2]> {
    let [a, b] = Value::unpack(values)?;
    Ok([a.into_natural()?, b.into_natural()?])
}

/// The position of a game whose one coordinate is a list of piles.
pub fn list_at(values: Vec<Value>) -> Result<Vec<UBig>> {
    let [piles] = Value::unpack(values)?;
    piles.into_naturals()
}

/// A row of marks under their numbers, each row after its label.
pub fn strip<'a>(labels: [&str; 2], cells: impl Iterator<Item = (usize, &'a str)>) -> Block {
    let [mut head, mut row] = labels.map(|label| vec![label.to_owned()]);
    for (number, mark) in cells {
        head.push(number.to_string());
        row.push(mark.to_owned());
    }
    Block::Table { head, rows: vec![row], omitted: 0 }
}
