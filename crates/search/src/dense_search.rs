//! Hands a search over to a dense table once it has gone on long enough to repay one.

use std::rc::Rc;

use crate::convention::Player;
use crate::dense::{Labelling, Placed, Slot};
use crate::engine::{Attempt, SearchAbort, Tables};
use crate::error::{ErrorKind, Result};
use crate::theorem::Theorem;
use crate::workspace::Workspace;

/// A question about one position.
pub(crate) struct Query<'a, G: Theorem> {
    pub game: &'a Rc<G>,
    pub position: &'a G::Position,
    pub mover: Player,
    pub labelling: Labelling,
}

impl<G: Theorem + 'static> Query<'_, G> {
    fn slot<'w>(&self, workspace: &'w mut Workspace) -> &'w mut Slot<G::Position> {
        &mut workspace.tables(self.game).dense[self.labelling.slot()]
    }

    /// The answer of `plain`, or else what `read` makes of a dense table's label.
    pub fn answer<T>(
        &self,
        workspace: &mut Workspace,
        read: fn(i64) -> T,
        plain: impl Fn(&mut Tables<G::Position>) -> Attempt<T>,
    ) -> Attempt<T> {
        let Some(rules) = G::compiled(self.game) else { return plain(workspace.tables(self.game)) };
        let budget = workspace.budget().clone();
        if let Slot::Warming(spent) = *self.slot(workspace)
            && workspace.allows_dense()
            && let Some(warm_up) = rules.warm_up(self.position, self.labelling, &budget)
        {
            if let Some(left @ 1..) = warm_up.checked_sub(spent) {
                let before = budget.steps();
                let found = budget.within(left, || plain(workspace.tables(self.game)));
                let taken = budget.steps() - before;
                *self.slot(workspace) = Slot::Warming(spent + taken);
                let ran_out = matches!(&found, Err(SearchAbort::Failed(it)) if it.kind() == ErrorKind::GaveUp);
                if !ran_out || budget.is_spent() {
                    return found;
                }
            }
            let table = Rc::clone(&rules).table(self.position, self.labelling, &budget)?;
            *self.slot(workspace) =
                table.map_or(Slot::Unfit, |it| Slot::Ready(it, self.position.clone()));
        }
        let slot = self.slot(workspace);
        if let Slot::Ready(table, like) = slot
            && let Some(point) = rules.point(self.position, like, self.mover)
        {
            match table.label(&point)? {
                Some(label) => return Ok(read(label)),
                None => *slot = Slot::Unfit,
            }
        }
        plain(workspace.tables(self.game))
    }

    /// The label, if a dense table already has it.
    pub fn recall(&self, workspace: &mut Workspace) -> Option<i64> {
        let Slot::Ready(table, like) = self.slot(workspace) else { return None };
        table.known(&G::compiled(self.game)?.point(self.position, like, self.mover)?)
    }

    /// A table for a whole range of positions like this one, and this one's point in it.
    pub fn table(&self, workspace: &Workspace) -> Result<Option<Placed>> {
        let Some(rules) = G::compiled(self.game) else { return Ok(None) };
        let Some(point) = rules.point(self.position, self.position, self.mover) else {
            return Ok(None);
        };
        Ok(rules
            .table(self.position, self.labelling, workspace.budget())?
            .map(|table| (table, point)))
    }
}

/// How a game that can be compiled has been searched, in words.
pub(crate) fn method<G: Theorem + 'static>(
    game: &Rc<G>,
    workspace: &mut Workspace,
) -> Option<String> {
    let rules = G::compiled(game)?;
    let mut dense = workspace.tables(game).dense.iter().rev().filter_map(|slot| match slot {
        Slot::Ready(table, _) => table.method(),
        _ => None,
    });
    Some(dense.next().unwrap_or_else(|| rules.method()))
}
