//! Values outside any store, so that they can be kept, hashed and sent.
//!
//! A form has a line for each value in the canonical tree, and the last is the whole. A line is a
//! value's notation, or the numbers of its options' lines, as in `0 2|1`. Equal values have equal forms.

use std::collections::HashMap;
use std::rc::Rc;

use lastmove_render::value::Valuation;
use lastmove_render::{json, plot};
use lastmove_search::{Budget, Result, bad_input, too_large, value_error, value_store};
use lastmove_theory::{BitTest, IBig, UnsignedAbs};
use lastmove_values::{Dyadic, Side, Store, ValueId};

use super::Host;
use crate::failure::Failure;

const SIDES: [Side; 2] = [Side::Left, Side::Right];

/// Arithmetic on forms, under the usual limits.
pub struct Calculator {
    store: Store,
    _host: Rc<Host>,
}

impl Calculator {
    /// One that `host` can stop.
    pub fn new(host: Host) -> Self {
        let (host, budget) = (Rc::new(host), Budget::default());
        host.watch(&budget);
        Self { store: value_store(&budget), _host: host }
    }

    /// The sum of each value taken so many times.
    pub fn combine(&mut self, terms: &[(String, IBig)]) -> Result<String> {
        let mut total = ValueId::ZERO;
        for (form, count) in terms {
            let (mut unit, mut multiple) = (self.read(form)?, ValueId::ZERO);
            if *count < IBig::ZERO {
                unit = self.store.negate(unit).map_err(value_error)?;
            }
            let count = count.unsigned_abs();
            for bit in (0..count.bit_len()).rev().map(|place| count.bit(place)) {
                multiple = self.store.add(multiple, multiple).map_err(value_error)?;
                multiple = self
                    .store
                    .add(multiple, if bit { unit } else { ValueId::ZERO })
                    .map_err(value_error)?;
            }
            total = self.store.add(total, multiple).map_err(value_error)?;
        }
        write(&mut self.store, total)
    }

    /// The value with these options for Left and for Right.
    pub fn make(&mut self, options: [&[String]; 2]) -> Result<String> {
        let [left, right] =
            options.map(|forms| forms.iter().map(|it| self.read(it)).collect::<Result<Vec<_>>>());
        let made = self.store.make(&left?, &right?).map_err(value_error)?;
        write(&mut self.store, made)
    }

    /// Left's options, or Right's.
    pub fn options(&mut self, form: &str, is_left: bool) -> Result<Vec<String>> {
        let value = self.read(form)?;
        let options =
            self.store.options(value, SIDES[usize::from(!is_left)]).map_err(value_error)?;
        options.into_iter().map(|it| write(&mut self.store, it)).collect()
    }

    /// `<`, `=`, `>` or `||`.
    pub fn compare(&mut self, form: &str, other: &str) -> Result<String> {
        let (value, other) = (self.read(form)?, self.read(other)?);
        Ok(self.store.compare(value, other).map_err(value_error)?.to_string())
    }

    /// The value when each move is taxed by a number from 0 up.
    pub fn cool(&mut self, form: &str, by: &str) -> Result<String> {
        let (value, by) = (self.read(form)?, self.read(by)?);
        let by = self.store.as_number(by).filter(|it| **it >= Dyadic::ZERO).cloned();
        let by = by.ok_or_else(|| bad_input("a value is cooled by a number from 0 up"))?;
        let cooled = self.store.cool(value, &by).map_err(value_error)?;
        write(&mut self.store, cooled)
    }

    /// What `value --json` prints.
    pub fn describe(&mut self, form: &str) -> Result<Vec<u8>, Failure> {
        let mut text = Vec::new();
        json::write_value(&mut text, &self.valuation(form)?)?;
        Ok(text)
    }

    /// The picture of its thermograph.
    pub fn draw(&mut self, form: &str, format: plot::Format) -> Result<Vec<u8>, Failure> {
        Ok(plot::thermograph(&self.valuation(form)?, format)?)
    }

    fn valuation(&mut self, form: &str) -> Result<Valuation> {
        let value = self.read(form)?;
        Valuation::new(&mut self.store, value, None, None)
    }

    fn read(&mut self, form: &str) -> Result<ValueId> {
        let (mut values, damaged) = (Vec::new(), || bad_input("the value is damaged"));
        for line in form.lines() {
            let options = |side: &str| {
                let option = |line: &str| values.get(line.parse::<usize>().ok()?).copied();
                side.split_whitespace().map(option).collect::<Option<Vec<_>>>().ok_or_else(damaged)
            };
            let value = match line.split_once('|') {
                Some((left, right)) => {
                    self.store.make(&options(left)?, &options(right)?).map_err(value_error)?
                }
                None => self.store.read(line).map_err(value_error)?.value,
            };
            values.push(value);
        }
        values.pop().ok_or_else(damaged)
    }
}

/// The form of a value. Its lines go by height and then by their text, which no store's order affects.
pub(super) fn write(store: &mut Store, value: ValueId) -> Result<String> {
    let (mut levels, mut places, mut form) = (Vec::new(), HashMap::new(), String::new());
    sort_by_height(store, value, &mut HashMap::new(), &mut levels)?;
    for level in levels {
        let lines = level.into_iter().map(|it| Ok((line(store, it, &places)?, it)));
        let mut lines = lines.collect::<Result<Vec<_>>>()?;
        lines.sort_unstable();
        for (line, value) in lines {
            places.insert(value, places.len());
            form.extend([&line, "\n"]);
        }
    }
    Ok(form)
}

fn sort_by_height(
    store: &mut Store,
    value: ValueId,
    heights: &mut HashMap<ValueId, usize>,
    levels: &mut Vec<Vec<ValueId>>,
) -> Result<usize> {
    if let Some(&known) = heights.get(&value) {
        return Ok(known);
    }
    let mut height = 0;
    if store.as_closed(value).is_none() {
        for side in SIDES {
            for option in store.options(value, side).map_err(value_error)? {
                height = height.max(1 + sort_by_height(store, option, heights, levels)?);
            }
        }
    }
    levels.resize_with(levels.len().max(height + 1), Vec::new);
    levels[height].push(value);
    heights.insert(value, height);
    Ok(height)
}

fn line(store: &mut Store, value: ValueId, places: &HashMap<ValueId, usize>) -> Result<String> {
    if store.as_closed(value).is_some() {
        return store
            .write(value)
            .map_err(value_error)?
            .ok_or_else(|| too_large("a number is too long to write"));
    }
    let [left, right] = SIDES.map(|side| -> Result<String> {
        let mut options = Vec::from_iter(
            store.options(value, side).map_err(value_error)?.iter().map(|it| places[it]),
        );
        options.sort_unstable();
        Ok(Vec::from_iter(options.iter().map(usize::to_string)).join(" "))
    });
    Ok(format!("{}|{}", left?, right?))
}
