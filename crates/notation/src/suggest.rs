/// The name that a [folded](crate::fold) word was most likely meant to be, if any is close.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_TYPO: usize = 64;
    if word.is_empty() || word.len() > LONGEST_TYPO {
        return None;
    }
    let close = names.into_iter().filter_map(|name| {
        let plain = name.to_lowercase();
        let distance = strsim::damerau_levenshtein(word, &plain);
        let overlaps = word.len() >= 3 && (plain.contains(word) || word.contains(&plain));
        (overlaps || distance <= plain.len().div_ceil(3)).then_some((distance, name))
    });
    close.min().map(|(_, name)| name)
}

/// `; did you mean NAME?`, or else the whole list, as the end of a message.
pub fn did_you_mean(word: &str, names: &[&str]) -> String {
    match nearest(word, names.iter().copied()) {
        Some(name) => format!("; did you mean `{name}`?"),
        None => format!("; expected one of {}", names.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_close() {
        let names = ["bash", "nim", "discard-nim", "P2197"];
        for (word, meant) in [
            ("nimm", Some("nim")),
            ("bsah", Some("bash")),
            ("discard", Some("discard-nim")),
            ("discardnim", Some("discard-nim")),
            ("p2179", Some("P2197")),
            ("chess", None),
        ] {
            assert_eq!(nearest(word, names), meant, "{word}");
        }
    }
}
