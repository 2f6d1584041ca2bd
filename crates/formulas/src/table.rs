//! The samples as columns of machine integers.

use std::collections::BTreeSet;

use lastmove_search::{Budget, Kind, Result, Value};

use crate::Vocabulary;
use crate::expression::{Expression, Formula, Node};

/// Further coordinates are left out: no box in so many could be sampled.
const MAX_COORDINATES: usize = 16;
const MAX_PARAMETERS: usize = 4;
const MAX_LETTERS: usize = 6;
/// How many rows count as the smallest, at most.
const MAX_SMALL_ROWS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Number,
    Flag,
    Parameter,
    /// A count taken of a string.
    Measure,
    /// A comparison made of a string.
    Fact,
}

pub struct Column {
    pub text: String,
    pub role: Role,
    pub values: Vec<i64>,
}

pub struct List {
    pub name: String,
    items: Vec<i64>,
    bounds: Vec<usize>,
}

impl List {
    pub fn at(&self, row: usize) -> &[i64] {
        &self.items[self.bounds[row]..self.bounds[row + 1]]
    }

    pub fn mean_length(&self) -> usize {
        self.items.len().div_ceil(self.bounds.len())
    }
}

#[derive(Default)]
pub struct Table {
    pub columns: Vec<Column>,
    pub lists: Vec<List>,
    pub labels: Vec<i64>,
    /// The rows, smallest first, on which a formula may make exceptions.
    pub smallest: Vec<usize>,
    pub is_small: Vec<bool>,
    /// How far the numbers go before they thin out.
    pub reach: i64,
    taken_names: Vec<String>,
}

impl Table {
    pub fn read<L: Copy + Into<i64>>(
        vocabulary: &Vocabulary,
        samples: &[(Vec<Value>, L)],
        budget: &Budget,
    ) -> Result<Self> {
        let coordinates = &vocabulary.coordinates;
        let mut table = Self { taken_names: vocabulary.shadowed.clone(), ..Self::default() };
        table.taken_names.extend(coordinates.iter().map(|it| it.name.clone()));
        let mut rows = Vec::new();
        for (position, label) in samples {
            budget.spend_on(position.len() * 8)?;
            if position.len() == coordinates.len()
                && position.iter().zip(coordinates).all(|(value, it)| suits(value, &it.kind))
            {
                rows.push(position);
                table.labels.push((*label).into());
            }
        }
        let own = coordinates.len().saturating_sub(vocabulary.parameters);
        let parameters = (own..coordinates.len()).take(MAX_PARAMETERS);
        for index in (0..own).take(MAX_COORDINATES).chain(parameters) {
            let (name, kind) = (&coordinates[index].name, &coordinates[index].kind);
            let values = rows.iter().map(|position| &position[index]);
            budget.spend_on(rows.len() * 8)?;
            let role = match kind {
                Kind::List => {
                    table.add_list(name, values, budget)?;
                    continue;
                }
                Kind::Text { .. } => {
                    table.add_text(name, &values.map(text).collect::<Vec<_>>(), budget)?;
                    continue;
                }
                Kind::Flag => Role::Flag,
                Kind::Number if index < own => Role::Number,
                Kind::Number => Role::Parameter,
            };
            let values = values.filter_map(integer).collect();
            table.columns.push(Column { text: name.clone(), role, values });
        }
        table.find_smallest();
        table.find_reach();
        Ok(table)
    }

    pub fn rows(&self) -> usize {
        self.labels.len()
    }

    /// Whether `name` still means the built-in, if there is one.
    pub fn is_free(&self, name: &str) -> bool {
        !self.taken_names.iter().any(|taken| taken == name)
    }

    /// The columns that have one of `roles`, as terms.
    pub fn terms(&self, roles: &[Role]) -> Vec<Formula> {
        let columns = self.columns.iter().enumerate().filter(|(_, it)| roles.contains(&it.role));
        columns.map(|(index, _)| Expression::from(Node::Column(index)).costing(1)).collect()
    }

    fn add_list<'a>(
        &mut self,
        name: &str,
        values: impl Iterator<Item = &'a Value>,
        budget: &Budget,
    ) -> Result<()> {
        let mut list = List { name: name.to_owned(), items: Vec::new(), bounds: vec![0] };
        for value in values {
            if let Value::Tuple(items) = value {
                budget.spend_on(items.len() * 8)?;
                list.items.extend(items.iter().filter_map(integer));
            }
            list.bounds.push(list.items.len());
        }
        self.lists.push(list);
        Ok(())
    }

    fn add_text(&mut self, name: &str, texts: &[&str], budget: &Budget) -> Result<()> {
        let (mut letters, has_len) = (BTreeSet::new(), self.is_free("len"));
        for text in texts {
            budget.spend_on(text.len())?;
            letters.extend(text.chars().filter(|letter| !letter.is_control()));
        }
        let mut add = |text: String, role, measure: &dyn Fn(&str) -> usize| -> Result<()> {
            let measured = |it: &&str| budget.spend_on(it.len()).map(|()| measure(it) as i64);
            let values = texts.iter().map(measured).collect::<Result<_>>()?;
            self.columns.push(Column { text, role, values });
            Ok(())
        };
        if has_len {
            add(format!("len({name})"), Role::Measure, &|it| it.chars().count())?;
        }
        for letter in letters.into_iter().take(MAX_LETTERS) {
            let escape = if matches!(letter, '"' | '\\') { "\\" } else { "" };
            let literal = format!("\"{escape}{letter}\"");
            let count = |it: &str| it.chars().filter(|&other| other == letter).count();
            add(format!("{name}.count({literal})"), Role::Measure, &count)?;
            add(format!("{name}[:1] == {literal}"), Role::Fact, &|it| {
                it.starts_with(letter).into()
            })?;
            add(format!("{name}[-1:] == {literal}"), Role::Fact, &|it| {
                it.ends_with(letter).into()
            })?;
        }
        add(format!("{name}[:1] == {name}[-1:]"), Role::Fact, &|it| {
            (it.chars().next() == it.chars().next_back()).into()
        })
    }

    fn find_smallest(&mut self) {
        let size = |row: usize| {
            let own =
                self.columns.iter().filter(|it| matches!(it.role, Role::Number | Role::Measure));
            let numbers = own.map(|column| column.values[row].unsigned_abs());
            let items = self.lists.iter().flat_map(|list| list.at(row));
            numbers.chain(items.map(|item| item.unsigned_abs() + 1)).fold(0, u64::saturating_add)
        };
        let mut sizes: Vec<_> = (0..self.rows()).map(|row| (size(row), row)).collect();
        let count = (self.rows() / 16).min(MAX_SMALL_ROWS);
        if count < sizes.len() {
            sizes.select_nth_unstable(count);
        }
        sizes.truncate(count);
        sizes.sort_unstable();
        self.smallest = sizes.into_iter().map(|(_, row)| row).collect();
        self.is_small = vec![false; self.rows()];
        for &row in &self.smallest {
            self.is_small[row] = true;
        }
    }

    fn find_reach(&mut self) {
        let mut seen = [false; 512];
        let columns = self.columns.iter().map(|column| &column.values);
        for &value in columns.chain(self.lists.iter().map(|list| &list.items)).flatten() {
            if let Some(seen) = usize::try_from(value).ok().and_then(|at| seen.get_mut(at)) {
                *seen = true;
            }
        }
        self.reach = seen.iter().filter(|&&seen| seen).count() as i64;
    }
}

fn integer(value: &Value) -> Option<i64> {
    if let Value::Integer(number) = value { number.try_into().ok() } else { None }
}

fn text(value: &Value) -> &str {
    if let Value::Text(text) = value { text } else { "" }
}

fn suits(value: &Value, kind: &Kind) -> bool {
    match (kind, value) {
        (Kind::Number | Kind::Flag, _) => integer(value).is_some(),
        (Kind::List, Value::Tuple(items)) => items.iter().all(|item| integer(item).is_some()),
        (Kind::Text { .. }, Value::Text(_)) => true,
        _ => false,
    }
}
