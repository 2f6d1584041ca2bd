//! `--start`: a game spoken of in the numbers that a problem gives.

use std::any::Any;
use std::rc::Rc;

use lastmove_search::{
    Budget, Convention, Coordinate, Notation, Part, Result, Ruleset, Statable, Value, part_of,
};

use super::key::Key;
use super::moves::Packed;
use super::signature::Entry;
use super::{Rules, words};
use crate::interpreter::{self, Run, Vm};
use crate::raise;

#[derive(Clone)]
pub struct Start {
    pub(super) rules: Rc<Rules>,
    pub entry: Rc<Entry>,
    pub budget: Budget,
}

impl Start {
    fn given(&self, values: Vec<Value>) -> Result<Vec<Key>> {
        let signature = &self.entry.signature;
        match &values[..] {
            [Value::Tuple(piles)] if signature.is_one_pile() => {
                piles.chunks(1).map(|pile| signature.of_values(pile)).collect()
            }
            _ => Ok(vec![signature.at(values)?]),
        }
    }

    pub(super) fn call(&self, vm: &Vm, given: &Key) -> Run<interpreter::Value> {
        vm.call_with(&self.entry.callable, &self.entry.signature.arguments(vm, given)?)
    }

    fn part(&self, given: &[Key], budget: &Budget) -> Result<Rc<dyn Part>> {
        let (vm, signature, mut pieces) =
            (self.rules.script.vm(budget), &self.entry.signature, Vec::new());
        for key in given {
            let mut made = Packed::default();
            let mut run = || {
                let position = self.call(&vm, key)?;
                let packed =
                    self.rules.pack(&vm, &position, &mut made).and_then(|()| match made.points {
                        Some(_) => raise!(TypeError, "`start` cannot score points"),
                        None => Ok(()),
                    });
                packed.map_err(|fault| fault.through(self.entry.site()))
            };
            run().map_err(|fault| {
                let failed = |message| self.rules.failed_at(key, true, message);
                fault.into_error(&signature.during(key), budget.steps(), failed)
            })?;
            pieces.append(&mut made.pieces);
        }
        Ok(part_of(&self.rules, pieces))
    }
}

impl Ruleset for Start {
    fn name(&self) -> String {
        self.rules.name()
    }

    fn convention(&self) -> Convention {
        self.rules.convention
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        self.entry.signature.coordinates()
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Rc<dyn Part>> {
        self.part(&words::read(&self.entry.signature, words, budget)?, budget)
    }

    fn at(&self, values: Vec<Value>) -> Result<Rc<dyn Part>> {
        self.part(&self.given(values)?, &self.budget)
    }

    fn identity(&self) -> Rc<dyn Any> {
        self.rules.clone()
    }

    fn statable(&self) -> Option<Rc<dyn Statable>> {
        Some(Rc::new(self.clone()))
    }

    fn write(&self, values: Vec<Value>) -> Result<Vec<String>> {
        Ok(self.given(values)?.iter().flat_map(words::write).collect())
    }
}
