//! What the games on piles share: how a take is said and typed, and how piles are shown.

use lastmove_notation::{expected, read_natural, tokens};
use lastmove_search::explain::{Block, brief, plural};
use lastmove_search::{Budget, Result, bad_input};
use lastmove_theory::UBig;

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
fn pile_index(piles: &[UBig], number: Option<UBig>) -> Result<usize> {
    let Some(number) = number else {
        let mut filled = (0..piles.len()).filter(|&index| !piles[index].is_zero());
        return match (filled.next(), filled.next()) {
            (Some(only), None) => Ok(only),
            (None, _) => Err(bad_input("there is nothing to take")),
            _ => Err(bad_input("say which pile to take from")),
        };
    };
    let index = usize::try_from(&number).ok().and_then(|number| number.checked_sub(1));
    index.filter(|&index| index < piles.len()).ok_or_else(|| {
        let count = plural(piles.len(), "pile");
        bad_input(format!("there is no pile {}: this game has {count}, from 1", brief(&number)))
    })
}

/// Each pile with its number, and its stones drawn if they fit on a line.
pub fn picture(piles: &[UBig]) -> Vec<Block> {
    const MOST_DRAWN: usize = 50;
    let drawn = |pile: &UBig| {
        let count = usize::try_from(pile).ok().filter(|&count| count <= MOST_DRAWN);
        let fives = (0..count.unwrap_or(0)).map(|i| if i > 0 && i % 5 == 0 { " o" } else { "o" });
        fives.collect::<String>()
    };
    let rows = (1..).zip(piles).map(|(n, pile)| [n.to_string(), pile.to_string(), drawn(pile)]);
    vec![Block::table(["pile", "stones", ""], piles.len(), rows)]
}

/// The name of the pile at `index`.
pub fn pile_name(index: usize) -> String {
    format!("pile {}", index + 1)
}
