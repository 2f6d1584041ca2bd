//! Games as plain trees, which know nothing of canonical forms.

use std::collections::HashMap;

use fastrand::Rng;
use lastmove_values::{Outcome, Side, Store, ValueId};

/// A place in a [`Forest`].
pub type Tree = usize;

#[derive(Default)]
pub struct Forest {
    pub options: Vec<[Vec<Tree>; 2]>,
    places: HashMap<[Vec<Tree>; 2], Tree>,
    sums: HashMap<(Tree, Tree), Tree>,
    wins: HashMap<(Tree, usize), bool>,
}

impl Forest {
    pub fn tree(&mut self, left: Vec<Tree>, right: Vec<Tree>) -> Tree {
        *self.places.entry([left, right]).or_insert_with_key(|options| {
            self.options.push(options.clone());
            self.options.len() - 1
        })
    }

    pub fn sum(&mut self, a: Tree, b: Tree) -> Tree {
        if let Some(&known) = self.sums.get(&(a, b)) {
            return known;
        }
        let [left, right] = [0, 1].map(|side| {
            let in_a = self.options[a][side].clone().into_iter().map(|option| (option, b));
            let in_b = self.options[b][side].clone().into_iter().map(|option| (a, option));
            in_a.chain(in_b).map(|(a, b)| self.sum(a, b)).collect()
        });
        let sum = self.tree(left, right);
        self.sums.insert((a, b), sum);
        sum
    }

    pub fn negative(&mut self, tree: Tree) -> Tree {
        let [left, right] = (self.options[tree].clone())
            .map(|options| options.into_iter().map(|option| self.negative(option)).collect());
        self.tree(right, left)
    }

    fn wins(&mut self, tree: Tree, mover: usize) -> bool {
        if let Some(&known) = self.wins.get(&(tree, mover)) {
            return known;
        }
        let wins =
            self.options[tree][mover].clone().into_iter().any(|to| !self.wins(to, 1 - mover));
        self.wins.insert((tree, mover), wins);
        wins
    }

    pub fn outcome(&mut self, tree: Tree) -> Outcome {
        match (self.wins(tree, 0), self.wins(tree, 1)) {
            (true, true) => Outcome::Next,
            (true, false) => Outcome::Left,
            (false, true) => Outcome::Right,
            (false, false) => Outcome::Previous,
        }
    }

    /// A tree with the canonical options of a value.
    pub fn plant(&mut self, store: &mut Store, value: ValueId) -> Tree {
        self.plant_once(store, value, &mut HashMap::new())
    }

    fn plant_once(
        &mut self,
        store: &mut Store,
        value: ValueId,
        seen: &mut HashMap<ValueId, Tree>,
    ) -> Tree {
        if let Some(&known) = seen.get(&value) {
            return known;
        }
        let [left, right] = Side::BOTH.map(|side| {
            let options = store.options(value, side).unwrap();
            options.into_iter().map(|option| self.plant_once(store, option, seen)).collect()
        });
        let tree = self.tree(left, right);
        seen.insert(value, tree);
        tree
    }
}

/// Random games, each as a tree and as a value.
pub struct Samples {
    pub rng: Rng,
    pub forest: Forest,
    pub store: Store,
    values: Vec<ValueId>,
}

impl Samples {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            forest: Forest::default(),
            store: Store::unlimited(),
            values: Vec::new(),
        }
    }

    pub fn game(&mut self, depth: usize) -> (Tree, ValueId) {
        let hot = self.rng.bool();
        self.game_around(depth, hot.then_some(0))
    }

    pub fn value(&mut self, depth: usize) -> ValueId {
        self.game(depth).1
    }

    /// Options drawn blindly mostly make numbers, so a game with a `score` lets each move gain.
    fn game_around(&mut self, depth: usize, score: Option<i64>) -> (Tree, ValueId) {
        if depth == 0 || self.rng.u8(..8) == 0 {
            let quarters =
                score.map_or(0, |score| 4 * score + self.rng.i64(0..2) * self.rng.i64(0..4));
            let value = self.store.intern(lastmove_values::Closed {
                number: lastmove_values::Dyadic::new(quarters, 2),
                ups: (self.rng.i8(-2..3) * self.rng.i8(0..2)).into(),
                star: (self.rng.u8(..4) * self.rng.u8(..2)).into(),
            });
            let value = value.unwrap();
            return (self.forest.plant(&mut self.store, value), value);
        }
        let [left, right] = [1, -1].map(|gain| {
            let count = [0, 1, 1, 1, 1, 2, 2, 2, 2, 3][self.rng.usize(..10)];
            let options = (0..count).map(|_| {
                let score = score.map(|score| score + gain * self.rng.i64(0..2));
                self.game_around(depth - 1, score)
            });
            options.collect::<(Vec<_>, Vec<_>)>()
        });
        (self.forest.tree(left.0, right.0), self.store.make(&left.1, &right.1).unwrap())
    }

    /// The text of a game that ends in nimbers of some size.
    pub fn nimbers_in_braces(&mut self, depth: usize) -> String {
        if depth == 0 || self.rng.u8(..3) == 0 {
            let lead = ["", "", "", "^", "v", "^^", "vv", "1", "-1"][self.rng.usize(..9)];
            return format!("{lead}*{}", self.rng.u8(8..14) * self.rng.u8(..2));
        }
        let [left, right] = [0; 2].map(|_| {
            let options = (0..self.rng.u8(1..4)).map(|_| self.nimbers_in_braces(depth - 1));
            Vec::from_iter(options).join(",")
        });
        format!("{{{left}|{right}}}")
    }

    /// The value of a tree, from its options alone.
    pub fn value_of(&mut self, tree: Tree) -> ValueId {
        while self.values.len() <= tree {
            let [left, right] = (self.forest.options[self.values.len()].each_ref())
                .map(|options| options.iter().map(|&it| self.values[it]).collect::<Vec<_>>());
            self.values.push(self.store.make(&left, &right).unwrap());
        }
        self.values[tree]
    }

    /// The outcome of the difference, by search.
    pub fn difference(&mut self, a: Tree, b: Tree) -> Outcome {
        let negative = self.forest.negative(b);
        let difference = self.forest.sum(a, negative);
        self.forest.outcome(difference)
    }

    /// Whether a value's canonical form equals a tree, by search.
    pub fn is_value_of(&mut self, value: ValueId, tree: Tree) -> bool {
        let canonical = self.forest.plant(&mut self.store, value);
        self.difference(tree, canonical) == Outcome::Previous
    }
}
