//! `itertools`. All of it is lazy but for its pools, as in CPython.

use std::cell::RefCell;
use std::rc::Rc;

use super::builtins::{filter, keyed};
use super::{Builtin, MANY, def};
use crate::interpreter::iterate::Iter;
use crate::interpreter::{Args, Items, Run, Value, Vm};
use crate::program::Operator;
use crate::raise;

pub static FUNCTIONS: &[Builtin] = &[
    def("itertools.product", 0..=MANY, product).or_named(&["repeat"]),
    def("itertools.permutations", 1..=2, permutations).or_named(&["r"]),
    def("itertools.combinations", 1..=2, |vm, a| combinations(vm, a, 1)).or_named(&["r"]),
    def("itertools.combinations_with_replacement", 1..=2, |vm, a| combinations(vm, a, 0))
        .or_named(&["r"]),
    def("itertools.accumulate", 1..=2, accumulate).or_named(&["func", "initial"]),
    def("itertools.batched", 1..=2, batched).or_named(&["n", "strict"]),
    def("itertools.tee", 1..=2, |vm, a| vm.tee(&a[0], a.get(1).map_or(Ok(2), |it| it.count("n"))?)),
    def("itertools.chain", 0..=MANY, |vm, a| chain(vm, &vm.tuple(a.iter().cloned())?)),
    def("itertools.compress", 2..=2, |vm, a| {
        let (items, selectors) = (Value::Iterator(vm.iterate(&a[0])?), vm.iterate(&a[1])?);
        vm.unfused(move |vm| {
            let mut selector = None;
            let found = vm.find(&items, |_| {
                selector = vm.next(&selectors)?;
                Ok(selector.as_ref().is_none_or(Value::is_true))
            })?;
            Ok(selector.and(found))
        })
    }),
    def("itertools.count", 0..=2, |vm, a| {
        let mut next = a.either(0, "start").cloned().unwrap_or(Value::Int(0));
        let step = a.either(1, "step").cloned().unwrap_or(Value::Int(1));
        if !next.is_number() || !step.is_number() {
            raise!(TypeError, "a number is required");
        }
        // With a step of 1, CPython counts in a machine word, and so begins at 1 rather than True.
        if let (Some(start), Some(1)) = (next.as_small(), step.as_small()) {
            next = Value::Int(start);
        }
        vm.lazy(move |vm| {
            let after = vm.operate(Operator::Add, &next, &step)?;
            Ok(Some(std::mem::replace(&mut next, after)))
        })
    })
    .or_named(&["start", "step"]),
    def("itertools.cycle", 1..=1, |vm, a| {
        let (mut items, mut seen, mut places) =
            (Some(vm.iterate(&a[0])?), Items::new(vm)?, 0usize..);
        vm.lazy(move |vm| {
            if let Some(item) = next_or_drop(vm, &mut items)? {
                return seen.push(item.clone()).map(|()| Some(item));
            }
            Ok(places.next().and_then(|it| it.checked_rem(seen.len())).map(|it| seen[it].clone()))
        })
    }),
    def("itertools.dropwhile", 2..=2, |vm, a| {
        let (mut test, items) = (Some(a[0].clone()), Value::Iterator(vm.iterate(&a[1])?));
        vm.unfused(move |vm| {
            let test = test.take();
            vm.find(&items, |item| Ok(test.is_none() || !keyed(vm, test.as_ref(), item)?.is_true()))
        })
    }),
    def("itertools.takewhile", 2..=2, |vm, a| {
        let (test, items, mut has_failed) = (a[0].clone(), vm.iterate(&a[1])?, false);
        vm.unfused(move |vm| {
            let Some(item) = (if has_failed { None } else { vm.next(&items)? }) else {
                return Ok(None);
            };
            has_failed = !keyed(vm, Some(&test), &item)?.is_true();
            Ok((!has_failed).then_some(item))
        })
    }),
    def("itertools.filterfalse", 2..=2, |vm, a| filter(vm, a, false)),
    def("itertools.groupby", 1..=2, group_by).or_named(&["key"]),
    def("itertools.islice", 2..=4, slice),
    def("itertools.pairwise", 1..=1, |vm, a| {
        let (items, mut before) = (vm.iterate(&a[0])?, None);
        vm.lazy(move |vm| {
            let first = before.take().map_or_else(|| vm.next(&items), |it| Ok(Some(it)))?;
            let Some(first) = first else { return Ok(None) };
            before = vm.next(&items)?;
            before.clone().map(|second| vm.tuple([first, second])).transpose()
        })
    }),
    def("itertools.repeat", 1..=2, |vm, a| {
        let mut times = 0..a.either(1, "times").map_or(Ok(i64::MAX), Value::clamped)?;
        let item = a[0].clone();
        vm.lazy(move |_| Ok(times.next().map(|_| item.clone())))
    })
    .or_named(&["times"]),
    def("itertools.starmap", 2..=2, |vm, a| {
        let (function, rows) = (a[0].clone(), vm.iterate(&a[1])?);
        vm.unfused(move |vm| {
            vm.next(&rows)?.map(|row| vm.call_with(&function, &vm.collect(&row)?)).transpose()
        })
    }),
    def("itertools.zip_longest", 0..=MANY, |vm, a| {
        let mut columns =
            a.iter().map(|items| vm.iterate(items).map(Some)).collect::<Run<Vec<_>>>()?;
        let filler = a.keyword("fillvalue").cloned().unwrap_or(Value::None);
        vm.lazy(move |vm| {
            let row = columns
                .iter_mut()
                .map(|column| next_or_drop(vm, column))
                .collect::<Run<Vec<_>>>()?;
            let filled = row.iter().map(|item| item.as_ref().unwrap_or(&filler).clone());
            row.iter().any(Option::is_some).then(|| vm.tuple(filled)).transpose()
        })
    })
    .or_named(&["fillvalue"]),
];

pub static FROM_ITERABLE: Builtin =
    def("itertools.chain.from_iterable", 1..=1, |vm, a| chain(vm, &a[0]));

/// The next item. An iterator that has none is dropped, so that it is not asked again.
fn next_or_drop(vm: &Vm, items: &mut Option<Rc<Iter>>) -> Run<Option<Value>> {
    let item = items.as_ref().map_or(Ok(None), |items| vm.next(items))?;
    items.take_if(|_| item.is_none());
    Ok(item)
}

fn batched(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let (size, is_strict) =
        (a.needed(1, "n")?.count("n")?, a.keyword("strict").is_some_and(Value::is_true));
    if size == 0 {
        raise!(ValueError, "n must be at least one");
    }
    let items = Value::Iterator(vm.iterate(&a[0])?);
    vm.lazy(move |vm| {
        let mut batch = Items::new(vm)?;
        vm.find(&items, |item| batch.push(item.clone()).map(|()| batch.len() == size))?;
        if is_strict && (1..size).contains(&batch.len()) {
            raise!(ValueError, "the last batch is incomplete");
        }
        Ok((!batch.is_empty()).then(|| batch.into()))
    })
}

/// The tuples that `pick` makes of `places`, as `advance` moves those on. There are none without them.
fn arrangements(
    vm: &Vm,
    mut places: Option<Vec<usize>>,
    pick: impl Fn(&Vm, &[usize]) -> Run<Value> + 'static,
    advance: impl Fn(&mut [usize]) -> Option<()> + 'static,
) -> Run<Value> {
    let lease = vm.lease(places.as_ref().map_or(0, |it| size_of_val(&it[..])))?;
    vm.lazy(move |vm| {
        let _held = &lease;
        let Some(current) = &mut places else { return Ok(None) };
        vm.spend_on(current.len())?;
        let tuple = pick(vm, current)?;
        if advance(current).is_none() {
            places = None;
        }
        Ok(Some(tuple))
    })
}

fn product(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let times = a.keyword("repeat").map_or(Ok(1), |times| times.count("repeat"))?;
    let pools =
        a.iter().filter(|_| times > 0).map(|items| vm.collect(items)).collect::<Run<Vec<_>>>()?;
    let (width, sizes) =
        (pools.len().saturating_mul(times), Vec::from_iter(pools.iter().map(|it| it.len())));
    vm.allow_bytes(width.saturating_mul(size_of::<Value>()))?;
    let first = (width == 0 || !sizes.contains(&0)).then(|| vec![0; width]);
    let pick = move |vm: &Vm, places: &[usize]| {
        vm.tuple(places.iter().zip(pools.iter().cycle()).map(|(&place, pool)| pool[place].clone()))
    };
    arrangements(vm, first, pick, move |places| {
        let moved = (0..width).rfind(|&it| places[it] + 1 < sizes[it % sizes.len()])?;
        places[moved] += 1;
        places[moved + 1..].fill(0);
        Some(())
    })
}

/// Each place is at least `gap` past the one before.
fn combinations(vm: &Vm, a: Args<'_>, gap: usize) -> Run<Value> {
    let (width, pool) = (a.needed(1, "r")?.count("r")?, vm.collect(&a[0])?);
    let size = pool.len();
    let exists = width == 0 || (width - 1) * gap < size;
    vm.allow_bytes(if exists { width.saturating_mul(size_of::<Value>()) } else { 0 })?;
    let first = exists.then(|| (0..width).map(|index| index * gap).collect());
    let pick = move |vm: &Vm, places: &[usize]| vm.tuple(places.iter().map(|&it| pool[it].clone()));
    arrangements(vm, first, pick, move |places| {
        let moved = (0..width).rfind(|&it| places[it] + 1 + (width - 1 - it) * gap < size)?;
        places[moved] += 1;
        (moved + 1..width).for_each(|later| places[later] = places[later - 1] + gap);
        Some(())
    })
}

fn permutations(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let pool = vm.collect(&a[0])?;
    let width = a.given(1, "r").map_or(Ok(pool.len()), |width| width.count("r"))?;
    let first = (width <= pool.len()).then(|| (0..pool.len()).collect());
    let pick = move |vm: &Vm, places: &[usize]| {
        vm.tuple(places[..width].iter().map(|&it| pool[it].clone()))
    };
    // With the unused places in falling order, the next whole permutation changes a used one.
    arrangements(vm, first, pick, move |places| {
        places[width..].reverse();
        let moved = places.windows(2).rposition(|pair| pair[0] < pair[1])?;
        places.swap(moved, places.iter().rposition(|&place| place > places[moved])?);
        places[moved + 1..].reverse();
        Some(())
    })
}

fn accumulate(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let (items, function) = (vm.iterate(&a[0])?, a.given(1, "func").cloned());
    let (mut initial, mut total) = (a.given(MANY, "initial").cloned(), None);
    vm.unfused(move |vm| {
        let Some(item) = initial.take().map_or_else(|| vm.next(&items), |it| Ok(Some(it)))? else {
            return Ok(None);
        };
        total = Some(match (total.take(), &function) {
            (None, _) => item,
            (Some(total), None) => vm.operate(Operator::Add, &total, &item)?,
            (Some(total), Some(function)) => vm.call_with(function, &[total, item])?,
        });
        Ok(total.clone())
    })
}

fn chain(vm: &Vm, parts: &Value) -> Run<Value> {
    let (parts, mut part) = (vm.iterate(parts)?, None::<Rc<Iter>>);
    vm.lazy(move |vm| {
        loop {
            if let Some(part) = &part
                && let Some(item) = vm.next(part)?
            {
                return Ok(Some(item));
            }
            let Some(next) = vm.next(&parts)? else { return Ok(None) };
            part = Some(vm.iterate(&next)?);
        }
    })
}

fn slice(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let bound = |place, otherwise| {
        a.given(place, "").map_or(Ok(otherwise), |it| it.count("a bound of islice()"))
    };
    let (mut wanted, stop) =
        if a.len() == 2 { (0, bound(1, MANY)?) } else { (bound(1, 0)?, bound(2, MANY)?) };
    let (step, items, mut taken) = (bound(3, 1)?, vm.iterate(&a[0])?, 0);
    if step == 0 {
        raise!(ValueError, "the step of islice() must be above 0");
    }
    vm.lazy(move |vm| {
        while taken < wanted {
            if vm.next(&items)?.is_none() {
                return Ok(None);
            }
            taken += 1;
        }
        if taken >= stop {
            return Ok(None);
        }
        (taken, wanted) = (taken + 1, wanted.saturating_add(step).min(stop));
        vm.next(&items)
    })
}

/// The groups share one source, so a group is empty once the next has begun.
struct Groups {
    items: Rc<Iter>,
    key: Option<Value>,
    /// The item that has been read but not given, with its key.
    waiting: RefCell<Option<(Value, Value)>>,
    /// The number and key of the group that is open.
    open: RefCell<(usize, Option<Value>)>,
}

impl Groups {
    /// The key of the next item, and whether that belongs to the open group.
    fn peek(&self, vm: &Vm) -> Run<Option<(Value, bool)>> {
        if self.waiting.borrow().is_none()
            && let Some(item) = vm.next(&self.items)?
        {
            self.waiting.replace(Some((keyed(vm, self.key.as_ref(), &item)?, item)));
        }
        let Some((key, _)) = self.waiting.borrow().clone() else { return Ok(None) };
        let belongs =
            self.open.borrow().1.as_ref().map_or(Ok(false), |open| vm.equal(open, &key))?;
        Ok(Some((key, belongs)))
    }
}

fn group_by(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let (items, key) = (vm.iterate(&a[0])?, a.given(1, "key").cloned());
    let groups =
        Rc::new(Groups { items, key, waiting: RefCell::default(), open: RefCell::default() });
    vm.unfused(move |vm| {
        groups.open.borrow_mut().0 += 1;
        let key = loop {
            match groups.peek(vm)? {
                None => return Ok(None),
                Some((_, true)) => drop(groups.waiting.take()),
                Some((key, false)) => break key,
            }
        };
        groups.open.borrow_mut().1 = Some(key.clone());
        let (groups, number) = (Rc::clone(&groups), groups.open.borrow().0);
        let members = vm.lazy(move |vm| {
            let is_open = groups.open.borrow().0 == number;
            let belongs = is_open && matches!(groups.peek(vm)?, Some((_, true)));
            Ok(belongs.then(|| groups.waiting.take()).flatten().map(|(_, item)| item))
        })?;
        vm.tuple([key, members]).map(Some)
    })
}
