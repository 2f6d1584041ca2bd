//! Mends a condition that is wrong on a few small positions.

use crate::arithmetic::Relation;
use crate::formula::{Formula, literal_cost};
use crate::samples::{Role, Samples};

/// Mends `rule` on the rows that it gets `wrong`, by listing their coordinates.
pub fn mend(rule: Formula, wrong: &[usize], samples: &Samples) -> Option<Formula> {
    let terms = samples.terms(&[Role::Number, Role::Flag]);
    if terms.is_empty() {
        return None;
    }
    let (mut missing, mut extra) = (Vec::new(), Vec::new());
    for &row in wrong {
        let key =
            terms.iter().map(|term| term.expression.at(samples, row)).collect::<Option<_>>()?;
        if samples.labels[row] == 0 { &mut extra } else { &mut missing }.push(key);
    }
    Some(rule.and(Formula::among(&terms, extra).negated()).or(Formula::among(&terms, missing)))
}

/// The cheapest test of `term` that holds for the values `yes` and not for `no`, both ascending.
pub fn set_test(term: &Formula, yes: &[i64], no: &[i64]) -> Formula {
    if yes.is_empty() || no.is_empty() {
        return Formula::truth(!yes.is_empty());
    }
    let mut tests = vec![listed(term, yes), listed(term, no).negated()];
    if yes.last() < no.first() {
        tests.push(below(term, no[0]));
    } else if no.last() < yes.first() {
        tests.push(below(term, yes[0]).negated());
    }
    // An equation reads best, whatever its literal.
    let cheapest = match (yes, no) {
        ([_], _) => 0,
        (_, [_]) => 1,
        _ => (0..tests.len()).min_by_key(|&index| tests[index].cost).unwrap_or(0),
    };
    tests.swap_remove(cheapest)
}

/// Mends `rule` for the values of `term` at which it is wrong, given `(value, said, label)` for
/// every known value, ascending.
pub fn mend_along(rule: Formula, term: &Formula, known: &[(i64, bool, bool)]) -> Formula {
    let values = |test: &dyn Fn(i64, bool, bool) -> bool| -> Vec<i64> {
        known
            .iter()
            .filter(|&&(value, said, label)| test(value, said, label))
            .map(|row| row.0)
            .collect()
    };
    let (extra, outside) = (values(&|_, said, is| said && !is), values(&|_, _, is| !is));
    // A run at the very start is shorter as a bound than as a list.
    let add = |rule: Formula, missing: Vec<i64>| match (missing.last(), outside.first()) {
        (Some(last), Some(&first)) if missing.len() > 1 && *last < first => {
            rule.or(below(term, last + 1))
        }
        _ => rule.or(listed(term, &missing)),
    };
    let start = extra.last().map_or(0, |last| last + 1);
    let by_list = rule.clone().and(listed(term, &extra).negated());
    let by_list = add(by_list, values(&|_, said, is| is && !said));
    let by_bound = below(term, start).negated().and(rule);
    let by_bound = add(by_bound, values(&|value, said, is| is && (!said || value < start)));
    if extra.is_empty() || by_list.cost < by_bound.cost { by_list } else { by_bound }
}

pub fn below(term: &Formula, bound: i64) -> Formula {
    term.expression.compare(Relation::Less, bound).costing(term.cost + 1 + literal_cost(bound))
}

fn listed(term: &Formula, values: &[i64]) -> Formula {
    Formula::among(std::slice::from_ref(term), values.iter().map(|&value| vec![value]).collect())
}
