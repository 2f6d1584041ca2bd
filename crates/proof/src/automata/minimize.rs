//! Minimises an automaton by Moore's partition refinement.

use foldhash::HashMap;
use lastmove_search::{Budget, Lease, MeteredVec, Result};

use super::States;

pub(super) fn minimal(
    next: &[u32],
    labels: &[u32],
    letters: usize,
    budget: &Budget,
) -> Result<States> {
    let mut lease = Lease::new(budget);
    lease.grow(size_of_val(next) + 48 * labels.len())?;
    let (mut classes, mut count) = (labels.to_vec(), 0);
    let mut rows = Vec::with_capacity(next.len() + labels.len());
    loop {
        rows.clear();
        for (targets, class) in next.chunks(letters).zip(&classes) {
            budget.spend_on(4 * letters)?;
            rows.push(*class);
            rows.extend(targets.iter().map(|it| classes[*it as usize]));
        }
        let mut seen = HashMap::with_capacity_and_hasher(2 * count, Default::default());
        for (row, class) in rows.chunks(letters + 1).zip(&mut classes) {
            let fresh = seen.len() as u32;
            *class = *seen.entry(row).or_insert(fresh);
        }
        if std::mem::replace(&mut count, seen.len()) == count {
            break;
        }
    }

    // Breadth-first numbering is canonical, so equivalent automata get identical tables.
    let mut states = States { next: MeteredVec::new(budget), labels: Vec::new(), dead: None };
    let (mut numbers, mut members) = (vec![None; count], vec![0]);
    numbers[classes[0] as usize] = Some(0);
    while let Some(&member) = members.get(states.labels.len()) {
        let own = states.labels.len() as u32;
        for &target in &next[member * letters..][..letters] {
            states.next.push(*numbers[classes[target as usize] as usize].get_or_insert_with(
                || {
                    members.push(target as usize);
                    members.len() as u32 - 1
                },
            ))?;
        }
        if labels[member] == 0 && states.next[own as usize * letters..].iter().all(|it| *it == own)
        {
            states.dead = Some(own);
        }
        states.labels.push(labels[member]);
    }
    Ok(states)
}
