//! The arrow or the dash between two vertices.

use std::ops::Range;

use super::letters::{Letter, is_gap, trimmed};
use crate::graph::arrows::{BACK_HEADS, DASHES, FORWARD_HEADS, TWO_HEADS};

/// What a sign between two vertices says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// `-` or `--`
    Dash,
    /// `->`
    Forward,
    /// `<-`
    Back,
    /// `<->`
    Both,
}

/// The one sign that parts a line, and its place. An arrow wins over a dash, so that `x-y -> z`
/// begins with the name `x-y`.
pub fn find(letters: &[Letter]) -> Option<(Link, Range<usize>)> {
    let is_word = !letters.iter().any(is_gap);
    let (mut found, mut start) = (Vec::new(), 0);
    while start < letters.len() {
        let (link, length) = read(&letters[start..]);
        let place = start..start + length;
        start += length.max(1);
        let (Some(link), before, after) = (link, &letters[..place.start], &letters[place.end..])
        else {
            continue;
        };
        let stands_out =
            is_word || before.last().is_some_and(is_gap) && after.first().is_some_and(is_gap);
        // In `a--b c` and `<a> <b>` the signs are part of a name.
        let is_plain_arrow = link != Link::Dash && letters[place.clone()] != [('>', false)];
        if (stands_out || is_plain_arrow) && !before.is_empty() && !trimmed(after).is_empty() {
            found.push(((link != Link::Dash, link == Link::Dash && length > 1), link, place));
        }
    }
    let best = found.iter().map(|it| it.0).max()?;
    found.retain(|it| it.0 == best);
    found.pop().filter(|_| found.is_empty()).map(|(_, link, place)| (link, place))
}

/// The link that the letters begin with, if any, and how many of them to pass.
fn read(letters: &[Letter]) -> (Option<Link>, usize) {
    let mut length = 0;
    let mut take = |signs: &[&str]| {
        let is_sign = |it: &&Letter| !it.1 && signs.iter().any(|signs| signs.contains(it.0));
        let count = letters[length..].iter().take_while(is_sign).count();
        length += count;
        count > 0
    };
    let has_two_heads = take(&[TWO_HEADS]);
    let (back, _, forward) = (take(&[BACK_HEADS]), take(&[DASHES, "="]), take(&[FORWARD_HEADS]));
    let sign = &letters[..length];
    let link = match (back, forward) {
        _ if has_two_heads => Some(Link::Both),
        // `a < b` is as likely to order its ends as to point back.
        (true, _) if sign.iter().all(|it| "<>".contains(it.0)) => None,
        (true, true) => Some(Link::Both),
        (true, false) => Some(Link::Back),
        (false, true) => Some(Link::Forward),
        _ => (length > 0 && sign.iter().all(|it| it.0 != '=')).then_some(Link::Dash),
    };
    (link, length)
}
