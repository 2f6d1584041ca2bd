//! The iterators of `itertools.tee`, which read one source at their own paces.

use std::cell::OnceCell;
use std::rc::Rc;

use lastmove_search::Lease;

use super::iterate::Iter;
use super::value::OBJECT_BYTES;
use super::{Run, Value, Vm, with_stack};
use crate::raise;

#[derive(Clone)]
pub struct Branch {
    source: Rc<Iter>,
    /// `None` once it has been given to `tee` itself.
    link: Option<Rc<Link>>,
}

/// The items form a chain, so that those which every branch has passed are freed.
struct Link {
    next: OnceCell<(Value, Rc<Link>)>,
    _lease: Lease,
}

impl Link {
    fn new(vm: &Vm) -> Run<Rc<Self>> {
        Ok(Rc::new(Self { next: OnceCell::new(), _lease: vm.lease(OBJECT_BYTES)? }))
    }
}

/// A long chain is freed in a loop, since recursion would take a stack as long.
impl Drop for Link {
    fn drop(&mut self) {
        let mut rest = self.next.take();
        while let Some((item, link)) = rest {
            with_stack(|| drop(item));
            rest = Rc::into_inner(link).and_then(|mut link| link.next.take());
        }
    }
}

impl Branch {
    pub fn new(vm: &Vm, source: Rc<Iter>) -> Run<Self> {
        Ok(Self { source, link: Some(Link::new(vm)?) })
    }

    /// A branch at the same place, in exchange for this one.
    pub fn hand_over(&mut self) -> Run<Self> {
        self.link()?;
        Ok(Self { source: Rc::clone(&self.source), link: self.link.take() })
    }

    pub fn next(&mut self, vm: &Vm) -> Run<Option<Value>> {
        let link = Rc::clone(self.link()?);
        if link.next.get().is_none() {
            let after = Link::new(vm)?;
            let Some(item) = vm.next(&self.source)? else { return Ok(None) };
            link.next.get_or_init(|| (item, after));
        }
        let Some((item, after)) = link.next.get().cloned() else { return Ok(None) };
        self.link = Some(after);
        Ok(Some(item))
    }

    fn link(&self) -> Run<&Rc<Link>> {
        let Some(link) = &self.link else {
            raise!(
                Unsupported,
                "versions of Python disagree on a result of tee() that was given to tee() again; use only the new results, as in `a, b = tee(a)`"
            );
        };
        Ok(link)
    }
}
