//! The ladder of methods, from the cheapest down. A method that meets a abort hands over to the next.

use lastmove_search::{
    Attempt, Conditions, Context, Convention, Error, Outcome, Part, Position, Result, SearchAbort,
    Shortcut, Turn, Verdict, Walk, bad_input, win_if,
};
use lastmove_theory::{IBig, UBig};

use crate::answer::{Basis, Question};
use crate::laws::Need;
use crate::partisan::Reckoning;
use crate::solver::Solver;

/// An outcome with the way that it was found, which is also the way to find its moves.
pub(crate) struct Finding {
    pub outcome: Outcome,
    pub route: Route,
    /// The Grundy value, if the route gave it or it was demanded beside the route.
    pub grundy: Option<UBig>,
}

pub(crate) enum Route {
    /// The lone piece's theorem gave the outcome, and perhaps the length of best play.
    Theorem { plies: Option<u32> },
    /// The lone piece's proved law gave the outcome.
    Law,
    /// The pieces' Grundy values.
    Grundy(Values),
    /// The values of partisan pieces, as far as they were needed.
    Reckoning(Reckoning),
    /// A search labelled the positions.
    Labels(Labels, Verdict),
    /// A search scored the positions.
    Score(IBig),
}

/// Which search labels positions.
#[derive(Clone, Copy)]
pub(crate) struct Labels {
    pub walk: Walk,
    /// Whether it plays all the pieces as one game, or has just one.
    pub whole_sum: bool,
}

pub(crate) struct Values {
    /// For each piece, in the order of its place.
    pub of_pieces: Vec<(UBig, Basis)>,
    pub total: UBig,
}

impl Values {
    pub fn basis(&self) -> Basis {
        self.of_pieces.iter().map(|(_, basis)| *basis).reduce(Basis::and).unwrap_or(Basis::Search)
    }
}

impl Finding {
    pub fn new(outcome: Outcome, route: Route) -> Self {
        Self { outcome, route, grundy: None }
    }

    fn by_values(values: Values) -> Self {
        let (outcome, grundy) = (win_if(!values.total.is_zero()), Some(values.total.clone()));
        Self { outcome, route: Route::Grundy(values), grundy }
    }

    pub fn by_labels(labels: Labels, verdict: Verdict) -> Self {
        Self::new(verdict.outcome, Route::Labels(labels, verdict))
    }

    pub fn basis(&self) -> Basis {
        match &self.route {
            Route::Theorem { .. } => Basis::Theorem,
            Route::Law => Basis::Proof,
            Route::Grundy(values) => values.basis(),
            Route::Reckoning(reckoning) => reckoning.basis(),
            Route::Labels(..) | Route::Score(_) => Basis::Search,
        }
    }

    pub fn plies(&self) -> Option<u32> {
        match self.route {
            Route::Theorem { plies } => plies,
            Route::Labels(labels, Verdict { outcome, plies }) => {
                (labels.walk.is_exact() && outcome != Outcome::Draw).then_some(plies)
            }
            _ => None,
        }
    }

    pub fn score(&self) -> Option<IBig> {
        if let Route::Score(score) = &self.route { Some(score.clone()) } else { None }
    }

    pub fn ground(&self, position: &Position) -> String {
        let ground = match (&self.route, self.basis(), position.lone_piece()) {
            (Route::Reckoning(reckoning), ..) => return reckoning.ground(position),
            (_, Basis::Theorem, Some(piece)) => return piece.claim(0, position.turn()),
            (_, Basis::Theorem, None) => {
                "the Sprague-Grundy theorem: a sum loses exactly when its values xor to 0"
            }
            (_, Basis::Proof, Some(_)) => "a law that was proved from the rules, for all sizes",
            (_, Basis::Proof, None) => {
                "Grundy values that were proved for all sizes: a sum loses exactly when they xor to 0"
            }
            (Route::Grundy(_), ..) => "a search for Grundy values: the mover loses exactly on 0",
            (Route::Score(_), ..) => "a search for the best score",
            (Route::Labels(Labels { walk: Walk::Retrograde, .. }, _), ..) => {
                "a search backwards from the ends of the game, where endless play is a draw"
            }
            (Route::Labels(Labels { walk: Walk::Near, .. }, _), ..) => {
                "a search of the nearest positions, which force this result however the game grows"
            }
            _ => "a search: a position wins exactly when some move leaves a loss",
        };
        ground.into()
    }
}

impl Solver {
    pub(crate) fn find_with_known_laws(
        &mut self,
        position: &Position,
        question: Question,
    ) -> Result<Finding> {
        let convention = position.convention();
        if question.grundy
            && let Some(obstacle) = Shortcut::Grundy.obstacle(convention.into())
        {
            return Err(no_grundy(obstacle));
        }
        if convention.scoring {
            return self.find_score(position, question);
        }
        let demanded = match question.grundy.then(|| self.values(position)).transpose() {
            Err(SearchAbort::Failed(error)) => return Err(error),
            Err(_) => return Err(no_grundy(cyclic_obstacle(Shortcut::Grundy, convention))),
            Ok(values) => values,
        };
        if question.plies {
            let grundy = demanded.map(|values| values.total);
            return Ok(Finding { grundy, ..self.find_plies(position)? });
        }
        if let Some(values) = demanded {
            return Ok(Finding::by_values(values));
        }
        if let Some(piece) = position.lone_piece() {
            if let Some(finding) = self.find_by_theorem(position, piece)? {
                return Ok(finding);
            }
        } else if let Some(finding) = self.find_by_values(position)? {
            return Ok(finding);
        }
        self.find_labels(position, Walk::Quick)
    }

    fn find_by_theorem(&self, position: &Position, piece: &dyn Part) -> Result<Option<Finding>> {
        if let Some((heap, pile)) = self.pile(piece, 0, position.turn())? {
            let (total, basis) = heap.value(&pile)?;
            let of_pieces = vec![(total.clone(), basis)];
            return Ok(Some(Finding::by_values(Values { of_pieces, total })));
        }
        if let Some(it) = self.covered(piece, 0, position.turn(), Need::Outcomes)? {
            return Ok(Some(match it.law.value(&it.numbers)? {
                Some(total) => Finding::by_values(Values {
                    of_pieces: vec![(total.clone(), Basis::Proof)],
                    total,
                }),
                None => Finding::new(it.law.outcome(&it.numbers)?, Route::Law),
            }));
        }
        if !self.workspace.uses_theorems() {
            return Ok(None);
        }
        if Shortcut::Grundy.is_sound(position.convention().into())
            && let Some(total) = piece.theorem_grundy(0, &self.budget)?
        {
            let of_pieces = vec![(total.clone(), Basis::Theorem)];
            return Ok(Some(Finding::by_values(Values { of_pieces, total })));
        }
        self.find_by_outcome_theorem(piece, position.turn())
    }

    fn find_by_outcome_theorem(&self, piece: &dyn Part, turn: Turn) -> Result<Option<Finding>> {
        let Some(outcome) = piece.theorem_outcome(0, turn, &self.budget)? else { return Ok(None) };
        let plies = piece.theorem_plies(0, turn, &self.budget)?;
        Ok(Some(Finding::new(outcome, Route::Theorem { plies })))
    }

    fn find_plies(&mut self, position: &Position) -> Result<Finding> {
        if let Some(piece) = position.lone_piece().filter(|_| self.workspace.uses_theorems())
            && let Some(finding) = self.find_by_outcome_theorem(piece, position.turn())?
            && (finding.plies().is_some() || finding.outcome == Outcome::Draw)
        {
            return Ok(finding);
        }
        self.find_labels(position, Walk::Thorough)
    }

    /// Gives `None` where Grundy values are not sound.
    fn find_by_values(&mut self, position: &Position) -> Result<Option<Finding>> {
        if !Shortcut::Grundy.is_sound(position.convention().into()) {
            return Ok(None);
        }
        match self.values(position) {
            Ok(values) => Ok(Some(Finding::by_values(values))),
            Err(SearchAbort::Failed(error)) => Err(error),
            Err(SearchAbort::Cycle | SearchAbort::Split) => Ok(None),
        }
    }

    pub(crate) fn values(&mut self, position: &Position) -> Attempt<Values> {
        let (mut of_pieces, mut total) = (Vec::new(), UBig::ZERO);
        for place in position.places() {
            let (value, basis) = self.value(&*position.parts()[place.part], place.piece)?;
            total ^= &value;
            of_pieces.push((value, basis));
        }
        Ok(Values { of_pieces, total })
    }

    pub(crate) fn value(&mut self, part: &dyn Part, piece: usize) -> Attempt<(UBig, Basis)> {
        if self.workspace.uses_theorems()
            && let Some(value) = part.theorem_grundy(piece, &self.budget)?
        {
            return Ok((value, Basis::Theorem));
        }
        if let Some((heap, pile)) = self.pile(part, piece, Turn::default())? {
            return Ok(heap.value(&pile)?);
        }
        if let Some(it) = self.covered(part, piece, Turn::default(), Need::Values)?
            && let Some(value) = it.law.value(&it.numbers)?
        {
            return Ok((value, Basis::Proof));
        }
        if self.workspace.uses_theorems()
            && let Some(outcome) = part.theorem_outcome(piece, Turn::default(), &self.budget)?
        {
            return self.value_beyond_theorem(part, piece, outcome);
        }
        Ok((part.search_grundy(piece, &mut self.workspace)?, Basis::Search))
    }

    fn find_labels(&mut self, position: &Position, walk: Walk) -> Result<Finding> {
        let mut labels = Labels { walk, whole_sum: position.lone_piece().is_none() };
        // Once a cycle has forced the whole graph to be built, it answers every question inside it.
        let built = Labels { walk: Walk::Retrograde, ..labels };
        if let Some(verdict) = self.recall(position, built)? {
            return Ok(Finding::by_labels(built, verdict));
        }
        if walk == Walk::Quick
            && let Some(finding) = self.find_by_reckoning(position, false)?
        {
            return Ok(finding);
        }
        loop {
            let found =
                match position.lone_piece().filter(|_| !labels.whole_sum && !walk.is_exact()) {
                    Some(piece) if piece.can_grow() => self.label_growing(position, piece, labels),
                    _ => self.label(position, labels).map(|verdict| (labels, verdict)),
                };
            match found {
                Ok((labels, verdict)) => return Ok(Finding::by_labels(labels, verdict)),
                Err(SearchAbort::Failed(error)) => return Err(error),
                Err(SearchAbort::Cycle) => labels.walk = Walk::Retrograde,
                Err(SearchAbort::Split) => {
                    if labels.walk == Walk::Quick
                        && let Some(finding) = self.find_by_values(position)?
                    {
                        return Ok(finding);
                    }
                    if labels.walk == Walk::Quick
                        && let Some(finding) = self.find_by_reckoning(position, true)?
                    {
                        return Ok(finding);
                    }
                    labels.whole_sum = true;
                }
            }
        }
    }

    pub(crate) fn label(&mut self, position: &Position, labels: Labels) -> Attempt<Verdict> {
        match position.lone_piece().filter(|_| !labels.whole_sum) {
            Some(piece) => {
                piece.search_verdict(0, labels.walk, position.turn(), &mut self.workspace)
            }
            None => self.workspace.search_sum(position, labels.walk),
        }
    }

    /// The label that this search has already given the position.
    pub(crate) fn recall(
        &mut self,
        position: &Position,
        labels: Labels,
    ) -> Result<Option<Verdict>> {
        let (walk, workspace) = (labels.walk, &mut self.workspace);
        match position.lone_piece().filter(|_| !labels.whole_sum) {
            Some(piece) => Ok(piece.recall_verdict(0, walk, position.turn(), workspace)),
            None => workspace.recall_sum(position, walk),
        }
    }

    fn find_score(&mut self, position: &Position, question: Question) -> Result<Finding> {
        if question.plies {
            return Err(bad_input("a scoring game has no length of best play, only a score"));
        }
        let score = self.score(position)?;
        let outcome = if score.is_zero() { Outcome::Draw } else { win_if(score > IBig::ZERO) };
        Ok(Finding::new(outcome, Route::Score(score)))
    }

    pub(crate) fn score(&mut self, position: &Position) -> Result<IBig> {
        let convention = position.convention();
        let no_score = |obstacle| bad_input(format!("there is no best score in {obstacle}"));
        if let Some(obstacle) = Shortcut::Score.obstacle(convention.into()) {
            return Err(no_score(obstacle));
        }
        let piece = position.lone_piece().expect("a scoring game is never part of a sum");
        match piece.search_score(0, position.turn().mover, &mut self.workspace) {
            Ok(score) => Ok(score),
            Err(SearchAbort::Failed(error)) => Err(error),
            Err(_) => Err(no_score(cyclic_obstacle(Shortcut::Score, convention))).reword(|message| {
                format!("{message}, as they can from {}; count the turns in the position, to end it", position.brief())
            }),
        }
    }
}

fn cyclic_obstacle(shortcut: Shortcut, convention: Convention) -> &'static str {
    shortcut.obstacle(Conditions { convention, cyclic: true }).unwrap_or("this game")
}

fn no_grundy(obstacle: &str) -> Error {
    bad_input(format!("there is no Grundy value in {obstacle}"))
}
