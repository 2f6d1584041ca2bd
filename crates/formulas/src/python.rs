//! Writes an expression as Python.

use crate::arithmetic::{Function, Operator, Relation};
use crate::expression::{Aggregate, Expression, Fold, Node, Order};
use crate::table::{Role, Table};

/// How tightly a piece of text holds together, from the loosest up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Bits,
    Sum,
    Product,
    Primary,
}

pub fn write(expression: &Expression, table: &Table) -> String {
    Writer { table }.text(expression, Binding::Choice)
}

fn tuple(parts: impl IntoIterator<Item = impl ToString>) -> String {
    let parts: Vec<_> = parts.into_iter().map(|part| part.to_string()).collect();
    format!("({}{})", parts.join(", "), if parts.len() == 1 { "," } else { "" })
}

fn tuple_or_single(parts: &[impl ToString]) -> String {
    match parts {
        [part] => part.to_string(),
        _ => tuple(parts.iter().map(ToString::to_string)),
    }
}

struct Writer<'a> {
    table: &'a Table,
}

impl Writer<'_> {
    /// The text, in parentheses if it is looser than `needed`.
    fn text(&self, expression: &Expression, needed: Binding) -> String {
        let (text, binding) = self.bare(expression);
        if binding < needed { format!("({text})") } else { text }
    }

    fn bare(&self, expression: &Expression) -> (String, Binding) {
        let primary = |text| (text, Binding::Primary);
        let loose = |part| self.text(part, Binding::Choice);
        match expression.node() {
            Node::Literal(value) => primary(value.to_string()),
            Node::Truth(truth) => primary(if *truth { "True" } else { "False" }.to_owned()),
            Node::Column(column) => {
                let column = &self.table.columns[*column];
                let is_fact = column.role == Role::Fact;
                (column.text.clone(), if is_fact { Binding::Comparison } else { Binding::Primary })
            }
            Node::Item => primary(self.item()),
            Node::Aggregate(aggregate) => primary(self.aggregate(aggregate)),
            Node::Call(method @ (Function::BitCount | Function::BitLength), x) => {
                primary(format!("{}.{}()", self.text(x, Binding::Primary), method.name()))
            }
            Node::Call(function, x) => primary(format!("{}({})", function.name(), loose(x))),
            Node::Binary(operator, x, y) => self.binary(*operator, x, y),
            Node::Lookup(entries, index) => {
                primary(format!("{}[{}]", tuple(entries), loose(index)))
            }
            Node::Compare(relation, x, y) => {
                (self.comparison(*relation, x, y), Binding::Comparison)
            }
            Node::Among { terms, members, wanted } => {
                let terms: Vec<_> = terms.iter().map(|it| self.text(it, Binding::Bits)).collect();
                let (verb, members) = match &members[..] {
                    [member] => (if *wanted { "==" } else { "!=" }, tuple_or_single(member)),
                    _ => (
                        if *wanted { "in" } else { "not in" },
                        tuple(members.iter().map(|member| tuple_or_single(member))),
                    ),
                };
                (format!("{} {verb} {members}", tuple_or_single(&terms)), Binding::Comparison)
            }
            Node::Not(x) => match *x.node() {
                // A fact is an equation whose left side holds no literal.
                Node::Column(_) => (loose(x).replacen(" == ", " != ", 1), Binding::Comparison),
                _ => (format!("not {}", self.text(x, Binding::Primary)), Binding::Not),
            },
            Node::And(x, y) => {
                let left = self.text(x, Binding::And);
                let text = match y.node() {
                    Node::Compare(Relation::Equal, shared, next) if ends_equal_to(x, shared) => {
                        format!("{left} == {}", self.text(next, Binding::Bits))
                    }
                    _ => format!("{left} and {}", self.text(y, Binding::And)),
                };
                (text, Binding::And)
            }
            Node::Or(x, y) => {
                let (x, y) = (self.text(x, Binding::Or), self.text(y, Binding::Or));
                (format!("{x} or {y}"), Binding::Or)
            }
            Node::Choice { test, then, otherwise } => {
                let (test, then) = (self.text(test, Binding::Or), self.text(then, Binding::Or));
                (format!("{then} if {test} else {}", loose(otherwise)), Binding::Choice)
            }
        }
    }

    fn comparison(&self, relation: Relation, x: &Expression, y: &Expression) -> String {
        let is_constant = |side: &Expression| match *side.node() {
            Node::Column(column) => self.table.columns[column].role == Role::Parameter,
            Node::Literal(_) => true,
            _ => false,
        };
        let is_equation = matches!(relation, Relation::Equal | Relation::Unequal);
        // Equations keep their order, since they may be links of a chain.
        if !is_equation && is_constant(x) && !is_constant(y) {
            return self.comparison(relation.mirrored(), y, x);
        }
        let needed = if is_equation { Binding::Bits } else { Binding::Sum };
        format!("{} {} {}", self.text(x, needed), symbol(relation), self.text(y, needed))
    }

    fn binary(&self, operator: Operator, x: &Expression, y: &Expression) -> (String, Binding) {
        let infix = |symbol, left, right, binding| {
            (format!("{} {symbol} {}", self.text(x, left), self.text(y, right)), binding)
        };
        // Few readers know how sums and the bitwise operators rank, so those get parentheses.
        let in_bits = |part: &Expression| match part.node() {
            Node::Binary(inner, ..) if *inner == operator => Binding::Bits,
            _ => Binding::Product,
        };
        match operator {
            Operator::Add => infix("+", Binding::Sum, Binding::Sum, Binding::Sum),
            Operator::Subtract => infix("-", Binding::Sum, Binding::Product, Binding::Sum),
            Operator::Multiply if matches!(y.node(), Node::Literal(_)) => {
                let (factor, x) = (self.text(y, Binding::Primary), self.text(x, Binding::Primary));
                (format!("{factor} * {x}"), Binding::Product)
            }
            Operator::Multiply => infix("*", Binding::Product, Binding::Primary, Binding::Product),
            Operator::Divide => infix("//", Binding::Product, Binding::Primary, Binding::Product),
            Operator::Modulo => infix("%", Binding::Product, Binding::Primary, Binding::Product),
            Operator::Xor => infix("^", in_bits(x), in_bits(y), Binding::Bits),
            Operator::BitAnd => infix("&", in_bits(x), in_bits(y), Binding::Bits),
            Operator::BitOr => infix("|", in_bits(x), in_bits(y), Binding::Bits),
            Operator::Distance => {
                (format!("abs({})", self.binary(Operator::Subtract, x, y).0), Binding::Primary)
            }
            Operator::Min | Operator::Max => {
                let (x, y) = (self.arguments(operator, x), self.arguments(operator, y));
                let name = operator.built_in().unwrap_or_default();
                (format!("{name}({x}, {y})"), Binding::Primary)
            }
        }
    }

    fn arguments(&self, operator: Operator, part: &Expression) -> String {
        match part.node() {
            Node::Binary(inner, x, y) if *inner == operator => {
                format!("{}, {}", self.arguments(operator, x), self.arguments(operator, y))
            }
            _ => self.text(part, Binding::Choice),
        }
    }

    fn aggregate(&self, aggregate: &Aggregate) -> String {
        let name = &self.table.lists[aggregate.list].name;
        let mut items = match aggregate.order {
            Order::Given => name.clone(),
            Order::Reversed => format!("{name}[::-1]"),
            Order::Ascending => format!("sorted({name})"),
            Order::Descending => format!("sorted({name})[::-1]"),
        };
        match aggregate.alternate {
            Some(0) => items += "[::2]",
            Some(start) => items += &format!("[{start}::2]"),
            None => {}
        }
        let mut enclosed = items.clone();
        if *aggregate.each.node() != Node::Item {
            let each = self.text(&aggregate.each, Binding::Or);
            items = format!("{each} for {} in {items}", self.item());
            enclosed = format!("[{items}]");
        }
        match aggregate.fold {
            Fold::Xor => format!("xor({items})"),
            Fold::Sum => format!("sum({items})"),
            Fold::Min => format!("min({enclosed}, default=0)"),
            Fold::Max => format!("max({enclosed}, default=0)"),
            Fold::Length => format!("len({enclosed})"),
            Fold::Count(counted) => format!("{enclosed}.count({counted})"),
            Fold::First => format!("{enclosed}[0]"),
            Fold::Last => format!("{enclosed}[-1]"),
        }
    }

    fn item(&self) -> String {
        let mut name = "p".to_owned();
        while !self.table.is_free(&name) {
            name.push('_');
        }
        name
    }
}

fn ends_equal_to(condition: &Expression, term: &Expression) -> bool {
    match condition.node() {
        Node::Compare(Relation::Equal, _, last) => last == term,
        Node::And(_, last) => ends_equal_to(last, term),
        _ => false,
    }
}

fn symbol(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "==",
        Relation::Unequal => "!=",
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Greater => ">",
        Relation::AtLeast => ">=",
    }
}
