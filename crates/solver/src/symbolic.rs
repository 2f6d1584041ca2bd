//! A built-in game's symbolic rules: the same game as a rules file, which is the form that a proof can read.
//!
//! Positions pass between the two forms as coordinates.

use std::any::Any;
use std::mem::discriminant;
use std::rc::Rc;

use lastmove_search::explain::brief_list;
use lastmove_search::parameter::METHOD_PROOF;
use lastmove_search::{
    Budget, Context, Convention, Coordinate, Encodable, ErrorKind, Hint, Kind, Labelling, Part,
    Placed, Player, Position, Result, Ruleset, Value, Workspace, bad_input,
};
use lastmove_theory::{BitTest, UnsignedAbs};

use crate::answer::{Answer, Question};
use crate::engine::{Engine, Method};
use crate::finding::Finding;

/// From so many bits in a position, a built-in game that no theorem covers is worth a search for its law.
const BITS_FOR_A_LAW: usize = 22;

/// Gives the symbolic rules of a built-in game, loading them on first use. The error says why there are none.
pub type RulesFiles = Box<dyn Fn(&dyn Ruleset) -> Result<Rc<SymbolicRules>>>;

/// A built-in game that is played by its rules file. It has the name and the coordinates of the built-in game.
pub struct SymbolicRules {
    built_in: Rc<dyn Ruleset>,
    /// The file's game, in the parameters of its `moves`.
    file: Rc<dyn Ruleset>,
    /// The same in the built-in game's coordinates, which are those of the file's `start` if it has one.
    in_coordinates: Rc<dyn Ruleset>,
    /// A filter keeps out the coordinates that are no position, though a proof still asks for their shape.
    is_filtered: bool,
}

impl SymbolicRules {
    /// `None` if the two games have different kinds of coordinates.
    pub fn new(
        built_in: Rc<dyn Ruleset>,
        file: Rc<dyn Ruleset>,
        started: Option<Rc<dyn Ruleset>>,
        is_filtered: bool,
    ) -> Option<Self> {
        let in_coordinates = started.unwrap_or_else(|| Rc::clone(&file));
        let kinds = |game: &dyn Ruleset| {
            Vec::from_iter(game.coordinates().iter().map(|it| discriminant(&it.kind)))
        };
        let is_alike = kinds(&*built_in) == kinds(&*in_coordinates);
        is_alike.then_some(Self { built_in, file, in_coordinates, is_filtered })
    }

    /// A position of the built-in game, as one of the file's.
    fn restate(&self, part: &dyn Part) -> Result<Option<Rc<dyn Part>>> {
        let gives_part =
            |values: &Vec<Value>| part.ruleset().at(values.clone()).is_ok_and(|it| it.equals(part));
        match coordinates_of(part).filter(gives_part) {
            Some(values) => self.in_coordinates.at(values).map(Some),
            None => part.rules_arguments().map(|values| self.file.at(values)).transpose(),
        }
    }
}

/// The values for [`Ruleset::at`]. Several piles of a game on one pile are a list.
fn coordinates_of(part: &dyn Part) -> Option<Vec<Value>> {
    if part.pieces() == 1 {
        return part.values(0);
    }
    let piles = (0..part.pieces()).map(|piece| part.values(piece)).collect::<Option<Vec<_>>>()?;
    let is_one_pile =
        matches!(&part.ruleset().coordinates()[..], [only] if only.kind == Kind::Number);
    is_one_pile.then(|| vec![Value::Tuple(piles.concat())])
}

/// Whether a piece's largest number has more than `bits`, or half as many if it has several numbers.
pub(crate) fn exceeds(part: &dyn Part, piece: usize, bits: usize) -> bool {
    let values = part.values(piece).or_else(|| part.rules_arguments()).unwrap_or_default();
    let items = values.iter().flat_map(|value| match value {
        Value::Tuple(items) => &items[..],
        single => std::slice::from_ref(single),
    });
    let most = bits / items.clone().count().clamp(1, 2);
    items
        .into_iter()
        .any(|item| matches!(item, Value::Integer(it) if it.unsigned_abs().bit_len() > most))
}

impl Engine {
    /// Lets laws be proved for built-in games.
    pub fn set_rules_files(&mut self, files: RulesFiles) {
        self.rules_files = Some(files);
    }

    fn load_symbolic(&self, game: &dyn Ruleset) -> Result<Rc<SymbolicRules>> {
        match &self.rules_files {
            Some(files) => files(game),
            None => Err(bad_input(format!("{} has no rules file", game.name()))),
        }
    }

    /// The symbolic rules of a game that is not a rules file itself. Under [`Method::Proof`] it must have them.
    pub(crate) fn symbolic_rules(&self, game: &dyn Ruleset) -> Result<Option<Rc<SymbolicRules>>> {
        if game.encodable().is_some() {
            return Ok(None);
        }
        match self.load_symbolic(game) {
            Err(error)
                if matches!(error.kind(), ErrorKind::BadInput | ErrorKind::TooLarge)
                    && self.method != Method::Proof =>
            {
                Ok(None)
            }
            loaded => loaded.map(Some),
        }
    }

    /// The game itself if it is a rules file, and otherwise its symbolic rules.
    pub fn as_rules_file(&self, game: &Rc<dyn Ruleset>) -> Result<Rc<dyn Ruleset>> {
        Ok(if game.encodable().is_some() { Rc::clone(game) } else { self.load_symbolic(&**game)? })
    }

    /// Whether a law about a range of this game's positions is worth a try.
    pub(crate) fn may_prove(&self, game: &dyn Ruleset) -> Result<bool> {
        let has_strings = game.coordinates().iter().any(|it| matches!(it.kind, Kind::Text { .. }));
        let is_worth_loading = !has_strings || self.method == Method::Proof;
        Ok(game.encodable().is_some() || is_worth_loading && self.symbolic_rules(game)?.is_some())
    }

    /// The position with symbolic rules in place of each built-in game that needs a law, if any does.
    pub(crate) fn restate(
        &mut self,
        position: &Position,
        question: Question,
    ) -> Result<Option<Position>> {
        let mut parts = None;
        for (index, part) in position.parts().iter().enumerate() {
            if !self.needs_law(&**part, position, question)? {
                continue;
            }
            let Some(rules) = self.symbolic_rules(&*part.ruleset())? else { continue };
            match rules.restate(&**part)? {
                Some(restated) => {
                    parts.get_or_insert_with(|| position.parts().to_vec())[index] = restated
                }
                None if self.method == Method::Proof => {
                    let problem = format!(
                        "no proof covers a position such as `{}`",
                        brief_list(part.words(), " ")
                    );
                    return Err(bad_input(problem).hinting(Hint::LeaveOut(METHOD_PROOF)));
                }
                None => {}
            }
        }
        parts.map(|parts| Position::new(parts, position.turn())).transpose()
    }

    /// Whether a part is of a built-in game, and nothing cheaper than a law can answer for it.
    fn needs_law(
        &mut self,
        part: &dyn Part,
        position: &Position,
        question: Question,
    ) -> Result<bool> {
        if part.is_encodable() || part.is_take_and_break() && !position.turn().misere {
            return Ok(false);
        }
        if self.method == Method::Proof {
            return Ok(true);
        }
        // A built-in game's theorem gives every Grundy value that has a law, so only outcomes are worth a proof.
        let wants_values = question.grundy || position.lone_piece().is_none();
        let is_large = || (0..part.pieces()).any(|piece| exceeds(part, piece, BITS_FOR_A_LAW));
        Ok(!wants_values && is_large() && !part.has_own_search(&mut self.workspace))
    }

    /// Puts an answer about a restated position back in the games that were `asked` about.
    pub(crate) fn restore(&self, answer: &mut Answer, asked: &Position) -> Result<()> {
        for made in answer.moves.iter_mut().chain(&mut answer.cycle) {
            let mut parts = made.to.parts().to_vec();
            for (reached, own) in
                parts.iter_mut().zip(asked.parts()).filter(|(reached, _)| reached.is_encodable())
            {
                // Coordinates give only the first position of a game with `start`, so the rest stay as they are.
                if let Some(rules) = self.symbolic_rules(&*own.ruleset())?
                    && Rc::ptr_eq(&rules.file, &rules.in_coordinates)
                    && let Some(Ok(restored)) =
                        coordinates_of(&**reached).map(|values| own.ruleset().at(values))
                {
                    *reached = restored;
                }
            }
            made.to = Position::new(parts, made.to.turn())?;
        }
        answer.position = asked.clone();
        Ok(())
    }

    /// Who wins a restated position, whose laws are proved.
    pub(crate) fn find_restated(
        &mut self,
        restated: Position,
        question: Question,
    ) -> Result<Finding> {
        let finding = self.find_with_known_laws(&restated, question)?;
        Ok(Finding { restated: Some(restated), ..finding })
    }
}

impl Ruleset for SymbolicRules {
    fn name(&self) -> String {
        self.built_in.name()
    }

    fn convention(&self) -> Convention {
        self.file.convention()
    }

    fn caveat(&self) -> Option<&'static str> {
        self.built_in.caveat()
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        self.built_in.coordinates()
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Rc<dyn Part>> {
        let restated = self.restate(&*self.built_in.read(words, budget)?)?;
        restated.ok_or_else(|| bad_input("the rules file has no such position"))
    }

    fn at(&self, mut values: Vec<Value>) -> Result<Rc<dyn Part>> {
        if !self.is_filtered {
            // The built-in game checks the position. It also takes letters in several spellings, and the file in one.
            let part = self.built_in.at(values.clone())?;
            if let ([Value::Text(_)], Some(respelled)) = (&values[..], coordinates_of(&*part)) {
                values = respelled;
            }
        }
        self.in_coordinates.at(values)
    }

    fn write(&self, values: Vec<Value>) -> Result<Vec<String>> {
        self.built_in.write(values)
    }

    fn identity(&self) -> Rc<dyn Any> {
        self.in_coordinates.identity()
    }

    fn encodable(&self) -> Option<Rc<dyn Encodable>> {
        self.in_coordinates.encodable()
    }

    fn dense(
        &self,
        like: Vec<Value>,
        mover: Player,
        labelling: Labelling,
        workspace: &Workspace,
    ) -> Result<Option<Placed>> {
        self.in_coordinates.dense(like, mover, labelling, workspace)
    }
}
