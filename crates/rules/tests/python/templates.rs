//! Random text from templates, in which `$` and a letter stands for an expression of that kind.

use fastrand::Rng;

/// A kind's letter, its plain forms and its compound ones.
pub type Kind = (char, &'static [&'static str], &'static [&'static str]);

pub struct Grammar {
    pub kinds: &'static [Kind],
    /// `@` on a line of its own is a block, and `@@` one inside a loop.
    pub statements: &'static [&'static str],
}

/// `LASTMOVE_SEED=7 cargo test` tries other programs.
pub fn seeded() -> Rng {
    Rng::with_seed(std::env::var("LASTMOVE_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

impl Grammar {
    pub fn block(&self, level: usize, in_loop: bool, random: &mut Rng) -> String {
        let mut text = String::new();
        for _ in 0..random.usize(1..=3) {
            let template = match random.u8(..8) {
                0 if in_loop => random.choice(["if $B: break", "if $B: continue"]),
                1 | 2 if level < 3 => self.pick(|it| it.contains('@'), random),
                _ => self.pick(|it| !it.contains('@'), random),
            };
            for line in template.unwrap().lines() {
                text += &match line {
                    "@" | "@@" => self.block(level + 1, in_loop || line == "@@", random),
                    _ => format!("{}{}\n", "    ".repeat(level), self.expand(line, 2, random)),
                };
            }
        }
        text
    }

    fn pick(&self, fits: impl Fn(&str) -> bool, random: &mut Rng) -> Option<&'static str> {
        random.choice(Vec::from_iter(self.statements.iter().copied().filter(|it| fits(it))))
    }

    pub fn expand(&self, template: &str, depth: u32, random: &mut Rng) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (_, plain, compound) =
                self.kinds.iter().find(|kind| piece.starts_with(kind.0)).unwrap();
            let is_plain = depth == 0 || !piece.starts_with('A') && random.u8(..4) == 0;
            let forms = if is_plain || compound.is_empty() { plain } else { compound };
            let form = self.expand(random.choice(*forms).unwrap(), depth.saturating_sub(1), random);
            // Python forbids `:=` in the iterable of a comprehension.
            let is_forbidden = form.contains(":=") && template.contains(" for ");
            text += if is_forbidden { plain[0] } else { &form };
            text += &piece[1..];
        }
        text
    }
}
