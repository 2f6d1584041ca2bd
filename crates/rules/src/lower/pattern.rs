//! `match`, as the `if` that it stands for.

use ruff_python_ast::{self as ast, Pattern, Singleton};

use super::{Lowered, Lowering};
use crate::library;
use crate::program::{Action, Block, Comparison, Constant, Expression, Form, Slot, Target};
use crate::source::Span;

/// What the patterns of one case capture: each name, and the hidden variable that holds its value.
type Captures<'a> = Vec<(&'a ast::Identifier, Slot)>;

impl Lowering {
    pub(super) fn choice(&mut self, choice: &ast::StmtMatch, block: &mut Block) -> Lowered<()> {
        let (span, subject) = (Span::of(choice), self.scope().hidden("the subject"));
        let value = self.expression(&choice.subject)?;
        block.push(Action::Assign(vec![Target::Local(subject)], value).at(span));
        let mut branches = Vec::new();
        for case in &choice.cases {
            let mut captures = Captures::new();
            let mut tests = vec![self.pattern(&case.pattern, subject, &mut captures)?];
            for (name, slot) in captures {
                let span = Span::of(name);
                let target = self.volatile(name, span)?;
                tests.push(assigning(target, Form::Local(slot).at(span)));
            }
            tests.extend(case.guard.as_deref().map(|guard| self.expression(guard)).transpose()?);
            branches.push((Form::And(tests).at(Span::of(case)), self.block(&case.body)?));
        }
        block.push(Action::If(branches, Block::new()).at(span));
        Ok(())
    }

    fn pattern<'a>(
        &mut self,
        pattern: &'a Pattern,
        subject: Slot,
        captures: &mut Captures<'a>,
    ) -> Lowered<Expression> {
        let span = Span::of(pattern);
        let compare =
            |how, with| Form::Compare(Form::Local(subject).at(span).into(), vec![(how, with)]);
        let test = match pattern {
            Pattern::MatchValue(it) => compare(Comparison::Equal, self.expression(&it.value)?),
            Pattern::MatchSingleton(it) => {
                let value = match it.value {
                    Singleton::None => Constant::None,
                    truth => Constant::Truth(truth == Singleton::True),
                };
                compare(Comparison::Is, value.at(span))
            }
            Pattern::MatchStar(it) => {
                captures.extend(it.name.as_ref().map(|name| (name, subject)));
                Form::Constant(Constant::Truth(true))
            }
            Pattern::MatchAs(it) => {
                captures.extend(it.name.as_ref().map(|name| (name, subject)));
                match &it.pattern {
                    Some(inner) => return self.pattern(inner, subject, captures),
                    None => Form::Constant(Constant::Truth(true)),
                }
            }
            Pattern::MatchOr(it) => {
                let mut inner = Captures::new();
                let tests = it.patterns.iter().map(|it| self.pattern(it, subject, &mut inner));
                let tests = tests.collect::<Lowered<_>>()?;
                if !inner.is_empty() {
                    return Err(span.refuse(
                        "`|` between patterns that capture is not supported",
                        "write a case for each",
                    ));
                }
                Form::Or(tests)
            }
            Pattern::MatchSequence(it) => self.sequence(&it.patterns, subject, span, captures)?,
            Pattern::MatchMapping(_) | Pattern::MatchClass(_) => {
                return Err(
                    span.refuse("this kind of pattern is not supported", "test it with `if`")
                );
            }
        };
        Ok(test.at(span))
    }

    fn sequence<'a>(
        &mut self,
        patterns: &'a [Pattern],
        subject: Slot,
        span: Span,
        captures: &mut Captures<'a>,
    ) -> Lowered<Form> {
        let whole = || Form::Local(subject).at(span);
        let number = |n: usize| Constant::Integer(n.into()).at(span);
        let starred = patterns.iter().position(Pattern::is_match_star);
        let (how, least) = match starred {
            Some(_) => (Comparison::GreaterOrEqual, patterns.len() - 1),
            None => (Comparison::Equal, patterns.len()),
        };
        let length = Form::call(&library::SEQUENCE_LENGTH, vec![whole()]).at(span);
        let slots: Vec<Slot> = patterns.iter().map(|_| self.scope().hidden("a part")).collect();
        let targets = slots.iter().map(|&slot| Target::Local(slot)).collect();
        let mut tests = vec![
            Form::Compare(length.into(), vec![(how, number(least))]).at(span),
            assigning(Target::Several { targets, starred }, whole()),
        ];
        for (pattern, slot) in patterns.iter().zip(slots) {
            tests.push(self.pattern(pattern, slot, captures)?);
        }
        Ok(Form::And(tests))
    }
}

/// A test that always holds, and assigns on the way.
fn assigning(target: Target, value: Expression) -> Expression {
    let span = value.span;
    Form::Or(vec![Form::Named(target, value.into()).at(span), Constant::Truth(true).at(span)])
        .at(span)
}
