//! The games that `law` looks at: one, one for each length of a list, or one for each value of some constants.

use lastmove_notation::{did_you_mean, quote};
use lastmove_rules::Script;
use lastmove_search::{Budget, Kind, Result, bad_input};
use lastmove_solver::{Domain, Member, Purpose, Range};
use lastmove_theory::IBig;

use crate::arguments::Law;
use crate::range::Scope;
use crate::shelf::only_game;

/// The lengths of list that are looked at. A formula is not guessed from the last.
const LENGTHS: [usize; 5] = [1, 2, 3, 4, 5];
/// By how many constants vary: the values that a formula is guessed from, and those that it is tested on.
const VALUES: [(&[u8], &[u8]); 3] = [
    (&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 17, 24, 30, 41], &[13, 14, 15, 16, 18, 27, 36, 50]),
    (&[1, 2, 3, 4, 5, 6], &[8, 9, 11]),
    (&[1, 2, 3, 5], &[7]),
];
const FEWEST_GAMES: usize = 3;
const MAX_HELD_OUT: usize = 8;

impl Law {
    pub fn wants_automaton(&self) -> bool {
        self.dot.is_some() || self.certificate.is_some()
    }

    /// Whether the period of a take-and-break game would answer it.
    fn may_be_a_period(&self) -> bool {
        let is_one_pile = self.vary.is_empty() && self.range.piles.is_none();
        is_one_pile && !self.wants_automaton() && !self.solving.turn().misere
    }
}

/// The games, and the names of the constants that vary.
pub fn members(arguments: &Law, budget: &Budget) -> Result<(Vec<Member>, Vec<String>)> {
    let game = only_game(&arguments.game, &arguments.rest)?;
    let scope = |settings: &[String]| {
        let mut shelf = arguments.solving.shelf_of_rules(settings)?;
        if arguments.may_be_a_period() {
            shelf = shelf.keeping_take_and_break();
        }
        Scope::on(shelf, game, &arguments.range, &arguments.solving, budget)
    };
    let (own, mut names) = (scope(&[])?, Vec::new());
    for name in arguments.vary.iter().map(|it| it.trim().to_owned()) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let Some(script) = own.script().filter(|_| !names.is_empty()) else {
        return Ok((of_each_length(&own)?, names));
    };
    let mut members = Vec::new();
    for (parameters, is_held_out) in
        choices(script, &names, &own.range.variables(&own.game.coordinates()))?
    {
        let scope = scope(&Vec::from_iter(
            names.iter().zip(&parameters).map(|(name, it)| format!("{name}={it}")),
        ))?;
        members.push(Member {
            domain: scope.domain(Purpose::Table)?,
            game: scope.game,
            parameters,
            is_held_out,
        });
    }
    Ok((members, names))
}

fn of_each_length(scope: &Scope) -> Result<Vec<Member>> {
    let coordinates = scope.game.coordinates();
    let member = |piles, is_held_out| {
        let domain =
            Domain::new(&coordinates, Range { piles, ..scope.range.clone() }, Purpose::Table)?;
        Ok(Member { game: scope.game.clone(), domain, parameters: Vec::new(), is_held_out })
    };
    if scope.range.piles.is_some() || coordinates.iter().all(|it| it.kind != Kind::List) {
        return Ok(vec![member(scope.range.piles, false)?]);
    }
    LENGTHS.iter().map(|&piles| member(Some(piles), piles == LENGTHS[LENGTHS.len() - 1])).collect()
}

/// Values for the constants, each with whether it is held out.
///
/// They keep the order that the file's integers have, since rules with `L <= R` may mean nothing otherwise.
fn choices(
    script: &Script,
    names: &[String],
    coordinates: &[String],
) -> Result<Vec<(Vec<IBig>, bool)>> {
    let integers = Vec::from_iter(
        script.constants().iter().filter(|it| script.integer(it).is_some()).map(String::as_str),
    );
    if let Some(name) =
        names.iter().find(|it| !integers.contains(&it.as_str()) || coordinates.contains(it))
    {
        let advice = did_you_mean(name, &integers);
        return Err(bad_input(format!(
            "--vary: there is no integer constant {} in the rules{advice}",
            quote(name)
        )));
    }
    let Some((seen, unseen)) = VALUES.get(names.len() - 1) else {
        return Err(bad_input(format!("--vary takes at most {} constants", VALUES.len())));
    };
    let every = names.iter().fold(vec![Vec::new()], |lists: Vec<Vec<u8>>, _| {
        let values = || seen.iter().chain(*unseen);
        lists.iter().flat_map(|list| values().map(move |it| [&list[..], &[*it]].concat())).collect()
    });
    let keeps_order = |values: &&Vec<u8>| {
        let new = |name: &str| {
            names
                .iter()
                .position(|it| it == name)
                .map(|it| values[it].into())
                .or(script.integer(name))
        };
        let is_kept = |a: &str, b: &str| script.integer(a) >= script.integer(b) || new(a) <= new(b);
        integers.iter().all(|a| integers.iter().all(|b| is_kept(a, b)))
    };
    let (mut guessed, mut held_out): (Vec<_>, Vec<_>) = every
        .iter()
        .filter(keeps_order)
        .partition(|values| values.iter().all(|it| seen.contains(it)));
    if guessed.len() + held_out.len() < FEWEST_GAMES {
        let advice = "vary them too, or move them with --set";
        return Err(bad_input(format!(
            "--vary keeps the order of the file's constants, and the others leave it too few values; {advice}"
        )));
    }
    held_out = held_out
        .iter()
        .copied()
        .rev()
        .step_by(held_out.len().div_ceil(MAX_HELD_OUT).max(1))
        .rev()
        .collect();
    if held_out.is_empty() {
        held_out.extend(guessed.pop());
    }
    let marked =
        guessed.into_iter().map(|it| (it, false)).chain(held_out.into_iter().map(|it| (it, true)));
    Ok(marked
        .map(|(values, is_held_out)| {
            (values.iter().map(|it| IBig::from(*it)).collect(), is_held_out)
        })
        .collect())
}
