//! Whether `start` may change something that the moves depend on.

use std::collections::BTreeSet;

use ruff_python_ast::Stmt;

use super::outline::{Kind, Object, Outline};
use super::points_to::PointsTo;

/// It is `true` whenever there is doubt.
pub fn start_may_change_rules(body: &[Stmt]) -> bool {
    let outline = &Outline::of(body, &[]);
    let Some(objects) = PointsTo::solve(outline) else { return true };
    let reached_from = |names: &BTreeSet<&str>| {
        objects.reach(names.iter().filter_map(|name| outline.globals.get(name).copied()))
    };
    let reaches = objects.reaches();
    let units_run_by = |names: &BTreeSet<&str>| {
        let (mut waiting, mut units) = (Vec::from_iter(reached_from(names)), BTreeSet::new());
        while let Some(object) = waiting.pop() {
            if let Kind::Function(unit) = outline.objects[object]
                && units.insert(unit)
            {
                waiting.extend(&reaches[unit]);
            }
        }
        units
    };
    let mut read = BTreeSet::from(["moves", "left", "right", "result"]);
    read.extend(units_run_by(&read).into_iter().flat_map(|unit| &outline.units[unit].reads));
    let shared = reached_from(&read);
    let is_data = |&object: &Object| !matches!(outline.objects[object], Kind::Library { .. });
    units_run_by(&["start"].into()).into_iter().any(|index| {
        let unit = &outline.units[index];
        unit.assigns.iter().any(|name| read.contains(name))
            || objects.held(unit.changed).intersection(&shared).any(is_data)
            || reaches[index].intersection(&shared).any(|&it| outline.objects[it] == Kind::Iterator)
    })
}
