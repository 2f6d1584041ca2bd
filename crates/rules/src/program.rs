//! The checked program: what is left of Python once names are resolved and sugar is gone.
//!
//! It stays a tree of structured statements, so that one reading serves an interpreter, a compiler
//! and a translation to logic. Every variable is a number, every library function is known, and
//! there is no jump but `break`, `continue` and `return`. A comprehension that is used up on the spot
//! stays in its function as a [`Collect`], so such code needs no closure and no iterator object.

use std::rc::Rc;

use lastmove_native::Operation;
use lastmove_theory::IBig;

use crate::library::{Builtin, Method};
use crate::source::{Source, Span};

/// An index into a function's variables.
pub type Slot = u32;
/// An index into a file's top-level names.
pub type Global = u32;
pub type Block = Vec<Statement>;

/// A `def`, a `lambda`, a lazy generator expression, a formula, or a file's top level.
pub struct Function {
    pub name: String,
    pub source: Rc<Source>,
    pub span: Span,
    /// They take the first slots, in order.
    pub parameters: Vec<Parameter>,
    pub variables: Vec<Variable>,
    /// Each variable of the enclosing function that this one uses, and the slot that it has here.
    pub captures: Vec<(Slot, Slot)>,
    pub body: Block,
    pub is_generator: bool,
}

pub struct Parameter {
    pub name: String,
    pub span: Span,
    pub passing: Passing,
    pub annotation: Annotation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    PositionOnly,
    Either,
    /// `*rest`.
    Rest,
    NameOnly,
}

/// What an annotation says, as far as a position cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotation {
    Integer,
    Truth,
    Text,
    Tuple,
    /// A list, or lists inside each other to this depth.
    List(u8),
    /// The parameter has no annotation.
    Missing,
    Other,
}

pub struct Variable {
    pub name: String,
    /// A nested function uses it too.
    pub is_shared: bool,
    /// `:=` assigns it, so it can change in the middle of an expression.
    pub is_volatile: bool,
}

pub struct Statement {
    pub span: Span,
    pub action: Action,
}

pub enum Action {
    Evaluate(Expression),
    Assign(Vec<Target>, Expression),
    /// `target += value` and the like.
    Update(Target, Operator, Expression),
    Delete(Expression, Key),
    /// The first block whose test holds, or else the last.
    If(Vec<(Expression, Block)>, Block),
    While {
        test: Expression,
        body: Block,
        otherwise: Block,
    },
    For {
        target: Target,
        items: Expression,
        body: Block,
        otherwise: Block,
    },
    Break,
    Continue,
    Return(Expression),
    Yield(Expression),
    /// `raise` or a failed `assert`: the exception's name and its message.
    Fail(String, Option<Expression>),
}

pub enum Target {
    Local(Slot),
    Global(Global),
    Item(Box<Expression>, Key),
    /// Unpacks, and gives what is left over to the target at `starred`.
    Several {
        targets: Vec<Target>,
        starred: Option<usize>,
    },
}

pub enum Key {
    Item(Box<Expression>),
    /// Start, stop and step, each `None` if it was left out.
    Slice(Box<[Expression; 3]>),
}

pub struct Expression {
    pub span: Span,
    pub form: Form,
}

pub enum Form {
    Constant(Constant),
    Local(Slot),
    Global(Global),
    /// `target := value`.
    Named(Target, Box<Expression>),
    Unary(Unary, Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    Compare(Box<Expression>, Vec<(Comparison, Expression)>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    /// The test, and the values if it holds and if it does not.
    Choose(Box<[Expression; 3]>),
    /// A tuple, list, set or dict written out. A dict's elements are pairs.
    Display(Collector, Vec<Element>),
    Collect(Box<Collect>),
    Item(Box<Expression>, Key),
    Call(Callee, Arguments),
    /// A method that is not called on the spot.
    Bind(Box<Expression>, Rc<Method>),
    /// A function, and the default of each parameter.
    Closure(Rc<Function>, Vec<Option<Expression>>),
}

#[derive(Clone)]
pub enum Constant {
    None,
    Truth(bool),
    Integer(IBig),
    Float(f64),
    Text(String),
    Builtin(&'static Builtin),
    /// A name from `typing`, which is good only for annotations.
    Type,
}

pub struct Element {
    pub value: Expression,
    /// `*value`, or `**value` in a dict.
    pub is_spread: bool,
}

/// A comprehension that is evaluated in place: to its end, or until `any` or `all` has its answer.
pub struct Collect {
    pub into: Collector,
    /// The variables that its clauses bind.
    pub slots: Vec<Slot>,
    pub clauses: Vec<Clause>,
    pub element: Expression,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collector {
    Tuple,
    List,
    Set,
    Dict,
    Sum,
    Any,
    All,
}

pub enum Clause {
    For(Target, Expression),
    If(Expression),
}

pub enum Callee {
    Builtin(&'static Builtin),
    /// The receiver is the first argument.
    Method(Rc<Method>),
    Value(Box<Expression>),
}

pub struct Arguments {
    pub positional: Vec<Element>,
    pub named: Vec<(Rc<str>, Expression)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unary {
    Not,
    Negate,
    Plus,
    Invert,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    /// One side is `None`, `True` or `False`.
    Is,
    IsNot,
}

impl Function {
    /// What a generator expression is called.
    pub const EXPRESSION: &str = "a generator";

    pub fn is_expression(&self) -> bool {
        self.name == Self::EXPRESSION
    }
}

impl Operator {
    pub const ALL: [Self; 12] = [
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::FloorDivide,
        Self::Modulo,
        Self::Power,
        Self::ShiftLeft,
        Self::ShiftRight,
        Self::And,
        Self::Or,
        Self::Xor,
    ];

    /// What a routine calls it. Routines have no floats, and so no `/`.
    pub fn operation(self) -> Option<Operation> {
        Some(match self {
            Self::Add => Operation::Add,
            Self::Subtract => Operation::Subtract,
            Self::Multiply => Operation::Multiply,
            Self::Divide => return None,
            Self::FloorDivide => Operation::FloorDivide,
            Self::Modulo => Operation::Modulo,
            Self::Power => Operation::Power,
            Self::ShiftLeft => Operation::ShiftLeft,
            Self::ShiftRight => Operation::ShiftRight,
            Self::And => Operation::And,
            Self::Or => Operation::Or,
            Self::Xor => Operation::Xor,
        })
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"][self as usize]
    }
}

impl Form {
    pub fn at(self, span: Span) -> Expression {
        Expression { span, form: self }
    }

    /// A call of a library function with plain arguments.
    pub fn call(builtin: &'static Builtin, arguments: Vec<Expression>) -> Self {
        Self::Call(Callee::Builtin(builtin), Arguments::plain(arguments))
    }
}

impl Constant {
    pub fn at(self, span: Span) -> Expression {
        Form::Constant(self).at(span)
    }
}

impl Action {
    pub fn at(self, span: Span) -> Statement {
        Statement { span, action: self }
    }
}

impl Arguments {
    pub fn plain(values: Vec<Expression>) -> Self {
        Self { positional: values.into_iter().map(Element::from).collect(), named: Vec::new() }
    }
}

impl From<Expression> for Element {
    fn from(value: Expression) -> Self {
        Self { value, is_spread: false }
    }
}
