//! The signs that arrows are drawn with.

pub const DASHES: &str = "-–—−‐‑─";
pub const FORWARD_HEADS: &str = ">→⟶⇒⟹↦⟼➔➜➝➞➡⇨⇾";
pub const BACK_HEADS: &str = "<←⟵⇐⟸⬅⇦⇽";
pub const TWO_HEADS: &str = "↔⟷⇔⟺⇄⇆⇌";

/// Whether a name has an arrow in it, and so is likelier to be an edge.
pub fn has_arrow(name: &str) -> bool {
    let is_head = |it| [FORWARD_HEADS, BACK_HEADS, TWO_HEADS].iter().any(|all| all.contains(it));
    ["->", "<-", "=>"].iter().any(|arrow| name.contains(arrow))
        || name.contains(|it: char| !it.is_ascii() && is_head(it))
}

/// Whether a name is only punctuation, such as `-` or `.`.
pub fn is_only_signs(name: &str) -> bool {
    name.chars().all(|it| it.is_ascii_punctuation() || DASHES.contains(it) || "•·…".contains(it))
}
