//! What the games on piles share: how a take is said and typed, and how piles are shown.

use lastmove_notation::{expected, read_natural, tokens};

use crate::prelude::*;
use crate::typed;

/// `take 2`, or among several piles `take 2 from pile 1`.
pub fn say_take(amount: &UBig, pile: Option<usize>) -> String {
    match pile {
        Some(index) => format!("take {amount} from pile {}", index + 1),
        None => format!("take {amount}"),
    }
}

/// The take that turns one list of piles into the other, in words.
pub fn say_change(from: &[UBig], to: &[UBig]) -> String {
    let index = from.iter().zip(to).take_while(|(before, after)| before == after).count();
    say_take(&(&from[index] - &to[index]), (from.len() > 1).then_some(index))
}

/// The piles after the take that a person typed.
pub fn after_take<P: Clone + AsMut<[UBig]>>(piles: &P, text: &str) -> Result<P> {
    let mut next = piles.clone();
    let (amount, index) = read_take(next.as_mut(), text)?;
    next.as_mut()[index] -= amount;
    Ok(next)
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

/// The index of the pile with this number. The number may be left out if only one pile has stones.
fn pile_index(piles: &[UBig], number: Option<UBig>) -> Result<usize> {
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

/// [`picture`] with other words for a pile and for its stones.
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
