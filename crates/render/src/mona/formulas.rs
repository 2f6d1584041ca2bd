//! Each formula of the logic as one predicate of its free variables, so that shared ones are written once.

use std::collections::{BTreeMap, BTreeSet};

use lastmove_logic::{Formula, Linear, Node, Predicate, Symbol};
use lastmove_proof::{Automaton, Certificate};
use lastmove_search::{Budget, Result, too_large};
use lastmove_theory::{IBig, UBig, UnsignedAbs};

use super::arithmetic::{Arithmetic, constant, needs_other_digits};
use super::automaton;
use super::text::{Text, applied};

pub fn name_of(symbol: Symbol) -> String {
    format!("x{}", symbol.index())
}

/// The predicates of a program, each after those that it calls.
pub struct Translation<'a> {
    certificate: &'a Certificate,
    arithmetic: Arithmetic,
    automata: Text,
    formulas: Text,
    written_automata: Vec<&'a Automaton>,
    names: BTreeMap<Formula, String>,
    /// For each symbol that is a function, the call that gives it its value.
    definitions: BTreeMap<Symbol, String>,
}

/// The numbers that an atom works out before its test. Each is a function of those before it.
#[derive(Default)]
struct Steps {
    bound: Vec<(String, String)>,
    symbols: BTreeSet<Symbol>,
}

impl Steps {
    fn bind(&mut self, definition: impl FnOnce(&str) -> String) -> String {
        let name = format!("y{}", self.bound.len());
        self.bound.push((name.clone(), definition(&name)));
        name
    }

    fn then(self, test: &str) -> String {
        let each = self.bound.iter().map(|(name, it)| format!("ex2 {name}: {it} &\n  "));
        String::from_iter(each) + test
    }
}

/// Terms that are only added, since sets stand for no negative number.
#[derive(Default)]
struct Sum {
    terms: Vec<(Symbol, UBig)>,
    offset: UBig,
}

impl Sum {
    /// What is added, and what is subtracted, once each coefficient has been changed.
    fn sides(linear: &Linear, change: impl Fn(&IBig) -> IBig) -> [Self; 2] {
        let (mut sides, offset) = (<[Self; 2]>::default(), change(linear.offset()));
        for (symbol, factor) in linear.terms() {
            let factor = change(factor);
            sides[usize::from(factor < IBig::ZERO)].terms.push((*symbol, factor.unsigned_abs()));
        }
        sides[usize::from(offset < IBig::ZERO)].offset = (&offset).unsigned_abs();
        sides
    }

    fn shown(&self) -> String {
        let terms = self.terms.iter().map(|(symbol, factor)| match factor.is_one() {
            true => name_of(*symbol),
            false => format!("{factor} * {}", name_of(*symbol)),
        });
        Vec::from_iter(terms.chain(self.constant().map(UBig::to_string))).join(" + ")
    }

    fn constant(&self) -> Option<&UBig> {
        (self.terms.is_empty() || !self.offset.is_zero()).then_some(&self.offset)
    }
}

impl<'a> Translation<'a> {
    pub fn new(certificate: &'a Certificate, budget: &Budget) -> Self {
        Self {
            certificate,
            arithmetic: Arithmetic::new(budget),
            automata: Text::new(budget),
            formulas: Text::new(budget),
            written_automata: Vec::new(),
            names: BTreeMap::new(),
            definitions: BTreeMap::new(),
        }
    }

    /// The arithmetic, the automata and the formulas.
    pub fn finish(self) -> [Text; 3] {
        [self.arithmetic.text, self.automata, self.formulas]
    }

    /// The formula's predicate, applied to its own variables.
    pub fn call(&mut self, formula: Formula) -> Result<String> {
        self.call_renamed(formula, |it| it)
    }

    fn call_renamed(
        &mut self,
        formula: Formula,
        rename: impl Fn(Symbol) -> Symbol,
    ) -> Result<String> {
        let free = self.certificate.logic.free(formula);
        if !self.names.contains_key(&formula) {
            let (about, body) = self.body(formula)?;
            let (name, parameters) = (format!("f{}", self.names.len()), free.iter().copied());
            self.formulas.predicate(
                &about,
                &name,
                &Vec::from_iter(parameters.map(name_of)),
                &body,
            )?;
            self.names.insert(formula, name);
        }
        Ok(applied(
            &self.names[&formula],
            &Vec::from_iter(free.into_iter().map(rename).map(name_of)),
        ))
    }

    /// An atom in the usual notation, or nothing for any other formula, and the code.
    fn body(&mut self, formula: Formula) -> Result<(String, String)> {
        let code = match &*self.certificate.logic.node(formula) {
            Node::AtMostZero(gap) => return self.comparison(gap, false),
            Node::Zero(gap) => return self.comparison(gap, true),
            Node::Residue(of, modulus, least, most) => {
                return self.residue(of, *modulus, [*least, *most]);
            }
            Node::Holds(predicate, arguments) => return self.holds(*predicate, arguments),
            Node::Not(inner) => format!("~{}", self.call(*inner)?),
            Node::And(parts) => self.joined(parts, "&", "true")?,
            Node::Or(parts) => self.joined(parts, "|", "false")?,
            Node::Exists(bound, inner) => {
                format!("ex2 {}: {}", name_of(*bound), self.call(*inner)?)
            }
        };
        Ok((String::new(), code))
    }

    fn joined(&mut self, parts: &[Formula], sign: &str, of_none: &str) -> Result<String> {
        let calls = parts.iter().map(|it| self.call(*it)).collect::<Result<Vec<_>>>()?;
        let lines = Vec::from_iter(calls.chunks(4).map(|it| it.join(&format!(" {sign} "))));
        Ok(if parts.is_empty() { of_none.into() } else { lines.join(&format!("\n  {sign} ")) })
    }

    fn comparison(&mut self, gap: &Linear, is_equation: bool) -> Result<(String, String)> {
        let (mut steps, [left, right]) = (Steps::default(), Sum::sides(gap, IBig::clone));
        let (a, b) = (self.sum(&left, &mut steps)?, self.sum(&right, &mut steps)?);
        let (sign, test) = match is_equation {
            true => ("=", format!("{a} = {b}")),
            false => ("<=", format!("{}({a}, {b})", self.arithmetic.at_most()?)),
        };
        Ok((format!("{} {sign} {}", left.shown(), right.shown()), steps.then(&test)))
    }

    fn residue(&mut self, of: &Linear, modulus: u64, ends: [u64; 2]) -> Result<(String, String)> {
        // A product costs MONA a state for each unit of its factor, so -1 is better than modulus - 1.
        let nearest_zero =
            |it: &IBig| if *it > IBig::from(modulus / 2) { it - modulus } else { it.clone() };
        let (mut steps, [left, right]) = (Steps::default(), Sum::sides(of, nearest_zero));
        let (a, b) = (self.sum(&left, &mut steps)?, self.sum(&right, &mut steps)?);
        let (plus, at_most) = (self.arithmetic.plus()?, self.arithmetic.at_most()?);
        let congruent = self.arithmetic.congruent(modulus)?;
        let [least, most] = ends.map(|it| constant(&it.into()));
        let test = format!(
            "ex2 Rest: {at_most}({least}, Rest) & {at_most}(Rest, {most}) &\n  \
             ex2 Total: {plus}({b}, Rest, Total) & {congruent}({a}, Total)"
        );
        let [least, most] = ends;
        let about = format!("{least} <= ({}) % {modulus} <= {most}", difference(&left, &right));
        Ok((about, steps.then(&test)))
    }

    fn holds(&mut self, predicate: Predicate, arguments: &[Linear]) -> Result<(String, String)> {
        let name = match predicate {
            Predicate::Xor => self.arithmetic.xor()?,
            Predicate::And => self.arithmetic.and()?,
            Predicate::Power(base) => self.arithmetic.power(base)?,
            Predicate::Given(number) => self.given(number as usize)?,
            Predicate::Shift | Predicate::LeastTerm => return Err(needs_other_digits()),
        };
        let (mut steps, mut values, mut shown) = (Steps::default(), Vec::new(), Vec::new());
        for argument in arguments {
            let [added, taken] = Sum::sides(argument, IBig::clone);
            let mut value = self.sum(&added, &mut steps)?;
            if taken.constant() != Some(&UBig::ZERO) {
                // No set is a negative difference, so the predicate fails there, as it should.
                let (less, plus) = (self.sum(&taken, &mut steps)?, self.arithmetic.plus()?);
                value = steps.bind(|it| format!("{plus}({it}, {less}, {value})"));
            }
            values.push(value);
            shown.push(difference(&added, &taken));
        }
        let about = if shown == values { String::new() } else { applied(&name, &shown) };
        Ok((about, steps.then(&applied(&name, &values))))
    }

    fn given(&mut self, number: usize) -> Result<String> {
        let set = self.certificate.given.get(number);
        let set = set.ok_or_else(|| too_large("the proof lacks one of its automata"))?;
        let known = self.written_automata.iter().position(|it| it.is_same(set));
        let name = format!("set{}", known.unwrap_or(self.written_automata.len()));
        if known.is_none() {
            automaton::write(&mut self.automata, &name, set)?;
            self.written_automata.push(set);
        }
        Ok(name)
    }

    /// The name of the sum's value.
    fn sum(&mut self, sum: &Sum, steps: &mut Steps) -> Result<String> {
        let mut parts = Vec::new();
        for (symbol, factor) in &sum.terms {
            let mut part = self.symbol(*symbol, steps)?;
            if !factor.is_one() {
                let factor = u64::try_from(factor)
                    .map_err(|_| too_large("a factor is too large for a certificate"))?;
                let times = self.arithmetic.times(factor)?;
                part = steps.bind(|it| format!("{times}({part}, {it})"));
            }
            parts.push(part);
        }
        parts.extend(sum.constant().map(constant));
        let plus = self.arithmetic.plus()?;
        let total =
            parts.into_iter().reduce(|a, b| steps.bind(|it| format!("{plus}({a}, {b}, {it})")));
        Ok(total.unwrap_or_else(|| constant(&UBig::ZERO)))
    }

    fn symbol(&mut self, symbol: Symbol, steps: &mut Steps) -> Result<String> {
        if !self.definitions.contains_key(&symbol) {
            let Some((value, definition)) = self.certificate.logic.definition(symbol) else {
                return Ok(name_of(symbol));
            };
            let call = self.call_renamed(definition, |it| if it == value { symbol } else { it })?;
            self.definitions.insert(symbol, call);
        }
        if steps.symbols.insert(symbol) {
            steps.bound.push((name_of(symbol), self.definitions[&symbol].clone()));
        }
        Ok(name_of(symbol))
    }
}

fn difference(added: &Sum, taken: &Sum) -> String {
    match taken.constant() == Some(&UBig::ZERO) {
        true => added.shown(),
        false => format!("{} - {}", added.shown(), taken.shown().replace('+', "-")),
    }
}
