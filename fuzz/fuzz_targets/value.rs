//! An expression that is read is written in a form that reads back, in any store.

#![no_main]

use lastmove_fuzz::STEPS;
use lastmove_values::{Fault, Meter, Result, Store, ValueId};

/// Steps and bytes that are left.
struct Allowance(usize, usize);

fn draw(left: &mut usize, amount: usize) -> Result<()> {
    *left = left.checked_sub(amount).ok_or_else(|| Fault::Stopped("spent".into()))?;
    Ok(())
}

impl Meter for Allowance {
    fn spend(&mut self, steps: usize) -> Result<()> {
        draw(&mut self.0, steps)
    }

    fn claim(&mut self, bytes: usize) -> Result<()> {
        draw(&mut self.1, bytes)
    }
}

fn store() -> Store {
    Store::new(Allowance(4 * STEPS as usize, 1_000_000))
}

fn read(store: &mut Store, written: &str) -> Result<ValueId> {
    let reading = store.read(written).map_err(|error| match error.into_fault() {
        Fault::BadInput(message) => panic!("{written}: {message}"),
        limit => limit,
    })?;
    Ok(reading.value)
}

fn examine(text: &str) -> Result<()> {
    let (mut own, mut other) = (store(), store());
    let value = own.read(text)?.value;
    let Some(written) = own.write(value)? else { return Ok(()) };
    assert_eq!(read(&mut own, &written)?, value, "{written}");
    let elsewhere = read(&mut other, &written)?;
    assert_eq!(other.write(elsewhere)?.as_ref(), Some(&written));
    assert_eq!(read(&mut own, &format!("-({written})"))?, own.negate(value)?, "{written}");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|text: &str| drop(examine(text)));
