//! From text to a syntax tree that is shallow enough to walk by recursion.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Mod};
use ruff_python_parser::{Mode, ParseError, parse_unchecked};

use super::Lowered;
use crate::source::{Refusal, Source, Span};

/// How deep statements and expressions may nest.
const MAX_DEPTH: usize = 500;

pub fn module(source: &Source) -> Lowered<ast::ModModule> {
    Ok(parse(source, Mode::Module)?.expect_module())
}

pub fn expression(source: &Source) -> Lowered<ast::Expr> {
    Ok(*parse(source, Mode::Expression)?.expect_expression().body)
}

fn parse(source: &Source, mode: Mode) -> Lowered<Mod> {
    let parsed = parse_unchecked(&source.text, mode.into());
    let error = parsed.errors().first().map(|error| {
        match unclosed_bracket(parsed.tokens())
            .filter(|it| it.start < error.location.start().into())
        {
            Some(span) => span.refuse("this bracket is never closed", "add the closing one"),
            None => syntax_error(source, error),
        }
    });
    let (tree, mut gauge) = (parsed.into_syntax(), Gauge::default());
    match &tree {
        Mod::Module(module) => gauge.visit_body(&module.body),
        Mod::Expression(expression) => gauge.visit_expr(&expression.body),
    }
    if let Some(span) = gauge.too_deep {
        // Dropping it would recurse just as deep.
        std::mem::forget(tree);
        let problem = format!("this nests more than {MAX_DEPTH} deep");
        return Err(span.refuse(problem, "give its parts names, or use a loop"));
    }
    error.map_or(Ok(tree), Err)
}

/// Finds a bracket that is never closed, which the parser itself reports only further on.
fn unclosed_bracket(tokens: &[Token]) -> Option<Span> {
    let mut open = Vec::new();
    for token in tokens {
        match token.kind() {
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => open.push(Span::of(token)),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}

fn syntax_error(source: &Source, error: &ParseError) -> Refusal {
    let span = Span::of(&error.location);
    let start = source.text.floor_char_boundary(span.start as usize);
    let rest = &source.text[start..];
    let before = source.text[..start].chars().next_back();
    let advice = match (before, rest.chars().next()) {
        (_, Some('\u{fffd}' | '\0')) => "save the file as UTF-8".into(),
        (_, Some(odd)) if !odd.is_ascii() => {
            format!("this is the character U+{:04X}; type it again in plain ASCII", odd as u32)
        }
        (Some('&'), Some('&')) | (Some('|'), Some('|')) | (_, Some('!' | '?')) => {
            "Python writes `and`, `or`, `not` and `a if test else b`".into()
        }
        (_, Some('=')) => "a comparison is written `==`".into(),
        _ => "write it as Python 3 would accept it".to_owned(),
    };
    span.refuse(format!("this is not valid Python: {}", error.error), advice)
}

#[derive(Default)]
struct Gauge {
    depth: usize,
    too_deep: Option<Span>,
}

impl Gauge {
    fn within(&mut self, span: Span, walk: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            self.too_deep.get_or_insert(span);
            return;
        }
        self.depth += 1;
        walk(self);
        self.depth -= 1;
    }
}

impl<'a> Visitor<'a> for Gauge {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        self.within(Span::of(statement), |gauge| visitor::walk_stmt(gauge, statement));
    }

    fn visit_expr(&mut self, expression: &'a ast::Expr) {
        self.within(Span::of(expression), |gauge| visitor::walk_expr(gauge, expression));
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        self.within(Span::of(pattern), |gauge| visitor::walk_pattern(gauge, pattern));
    }
}
