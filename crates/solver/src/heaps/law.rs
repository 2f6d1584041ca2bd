//! What a sequence shows: its proved period, or else how far it has none.

use lastmove_heaps::{Period, Proof, Rare, Sequence};
use lastmove_search::{Result, Turn};

use super::explain::why_it_lasts;
use super::is_opening;
use crate::domain::Shape;
use crate::laws::{Discovery, Found};
use crate::solver::Solver;

/// With a longer preperiod and period, the values are not listed.
const MAX_LISTED: u64 = 200;
/// The most numbers in a list of a formula.
const MAX_IN_A_FORMULA: usize = 24;
/// Up to this, automata prove a period at once, and serve formulas and certificates too.
const LONGEST_FOR_AUTOMATA: u64 = 2000;

/// The Grundy values of a take-and-break game, as far as they were computed.
pub struct SequenceLaw {
    /// The last pile that the report speaks of.
    pub computed_to: u64,
    /// The period, if it is proved.
    pub period: Option<Period>,
    /// Why it holds for ever.
    pub argument: Option<String>,
    /// The theorem that could prove a period.
    pub theorem: Option<Proof>,
    /// The values until the end of the first period, if they are few.
    pub values: Option<Vec<u32>>,
    /// The first pile with the largest value, and that value.
    pub largest: (u64, u32),
    /// The rare values, in a game that has them and no period.
    pub rare: Option<Rare>,
}

impl Solver {
    /// Fills in the law of a take-and-break game, and says whether automata could add nothing to it.
    pub(crate) fn discover_sequence(&mut self, found: &mut Discovery, turn: Turn) -> Result<bool> {
        let ([member], false) = (&found.members[..], turn.misere) else { return Ok(false) };
        let (domain, (from, to)) = (&member.domain, member.domain.ends());
        let is_plain = domain.shape() == Shape::Row && domain.piles().is_none();
        if !is_plain || *from < 0.into() || is_opening(&*member.game) {
            return Ok(false);
        }
        let game = match self.heaps.meet(&*member.game, &self.budget) {
            Ok(Some(game)) => game,
            Ok(None) => return Ok(false),
            Err(error) => return found.stop_at(error).map(|()| true),
        };
        let (growth, name) = (self.heap_of(&game).growth, domain.names()[0].clone());
        let last =
            u64::try_from(to).ok().filter(|it| domain.is_bounded() && *it < Sequence::MAX_PILES);
        growth.grow_plainly(last.unwrap_or(u64::MAX), last).or_else(|it| found.stop_at(it))?;
        let sequence = growth.sequence();
        let (law, period) = (SequenceLaw::of(&sequence), sequence.period());
        if let Some(Period { preperiod, period, .. }) = period {
            let proved = |text| Found {
                text,
                proved_for: vec![0],
                is_proved: true,
                checked_to: law.computed_to.into(),
                obstacle: None,
            };
            found.losing = losing(&sequence, &name, preperiod, period).map(proved);
            found.grundy = grundy(&sequence, &name, preperiod, period).map(proved);
            let [preperiod, period] = [preperiod, period].map(|it| it as usize);
            found.period = Some(lastmove_proof::Period { preperiod, period });
        }
        let is_short = period.is_none_or(|it| it.preperiod + it.period <= LONGEST_FOR_AUTOMATA);
        let suits_automata = game.spelling.is_some() && !game.rules.splits() && is_short;
        (found.tabulated_to, found.sequence) = (Some(law.computed_to.into()), Some(law));
        Ok(!suits_automata || found.stopped.is_some())
    }
}

impl SequenceLaw {
    fn of(sequence: &Sequence) -> Self {
        let (rules, period) = (sequence.rules(), sequence.period());
        let listed = period.map(|it| it.preperiod + it.period).filter(|it| *it <= MAX_LISTED);
        Self {
            computed_to: period.map_or(sequence.piles(), |it| it.piles_needed) - 1,
            period,
            argument: period.map(|it| why_it_lasts(it.proof, rules.most_taken())),
            theorem: Proof::of(rules),
            values: listed.map(|end| (0..end).filter_map(|pile| sequence.get(pile)).collect()),
            largest: sequence.largest(),
            rare: period.is_none().then(|| sequence.rare()).flatten(),
        }
    }
}

/// Where the mover loses, if that is short to write.
fn losing(sequence: &Sequence, pile: &str, preperiod: u64, period: u64) -> Option<String> {
    let is_lost = |pile: u64| sequence.get(pile) == Some(0);
    // Who wins may repeat sooner, and from earlier on, than the values do.
    let repeats = |by: u64, at: u64| is_lost(at) == is_lost(at + by);
    let is_period = |by: &u64| (preperiod..preperiod + period).all(|at| repeats(*by, at));
    let period = (1..=period).filter(|it| period.is_multiple_of(*it)).find(is_period)?;
    let start = (0..preperiod).rfind(|&at| !repeats(period, at)).map_or(0, |at| at + 1);
    let few = |piles: std::ops::Range<u64>| {
        let lost = Vec::from_iter(piles.filter(|&it| is_lost(it)).take(MAX_IN_A_FORMULA + 1));
        (lost.len() <= MAX_IN_A_FORMULA).then_some(lost)
    };
    let mut residues = Vec::from_iter(few(start..start + period)?.iter().map(|it| it % period));
    residues.sort_unstable();
    let (early, by_residue) = (few(0..start)?, is_among(&format!("{pile} % {period}"), &residues));
    let only_adds = (0..start).all(|at| is_lost(at) || !residues.contains(&(at % period)));
    let extra =
        Vec::from_iter(early.iter().copied().filter(|it| !residues.contains(&(it % period))));
    Some(match (start, period) {
        (0, 1) => "True".into(),
        (0, _) => by_residue,
        _ if residues.is_empty() => is_among(pile, &early),
        (_, 1) => format!("{} or {pile} >= {start}", is_among(pile, &early)),
        _ if only_adds => format!("{} or {by_residue}", is_among(pile, &extra)),
        _ => format!("{} or {pile} >= {start} and {by_residue}", is_among(pile, &early)),
    })
}

/// The Grundy value, if that is short to write.
fn grundy(sequence: &Sequence, pile: &str, preperiod: u64, period: u64) -> Option<String> {
    if preperiod + period > MAX_IN_A_FORMULA as u64 {
        return None;
    }
    let value = |pile: u64| sequence.get(pile).map(u64::from);
    let early = Vec::from_iter((0..preperiod).filter_map(value));
    let round = Vec::from_iter((0..period).filter_map(|it| value(it + preperiod * period)));
    let late = match &round[..] {
        [only] => only.to_string(),
        _ if round.iter().copied().eq(0..period) => format!("{pile} % {period}"),
        _ => format!("{round:?}[{pile} % {period}]"),
    };
    Some(match &early[..] {
        [] => late,
        [first] => format!("{late} if {pile} > 0 else {first}"),
        _ => format!("{late} if {pile} >= {preperiod} else {early:?}[{pile}]"),
    })
}

fn is_among(number: &str, list: &[u64]) -> String {
    match list {
        [only] => format!("{number} == {only}"),
        _ => {
            format!("{number} in ({})", Vec::from_iter(list.iter().map(u64::to_string)).join(", "))
        }
    }
}
