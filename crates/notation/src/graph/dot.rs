//! Graphviz's language. Of the attributes, only an edge's `color` and `label` are kept.

use std::borrow::Cow;
use std::collections::HashSet;

use lastmove_search::{Budget, Context, Error, Lease, Result, bad_input, too_large};

use super::{Direction, Graph, Vertex};
use crate::{expected, quote};

const MOST_DEPTH: usize = 100;

#[derive(Clone, PartialEq)]
enum Token<'a> {
    /// A name without quotes, which may be a keyword.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    Sign(&'a str),
    End,
}

impl Token<'_> {
    fn is_keyword(&self, keyword: &str) -> bool {
        matches!(self, Self::Word(word) if word.eq_ignore_ascii_case(keyword))
    }
}

struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    /// How much text was left where the last token began.
    left: usize,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, rest: text, left: text.len() }
    }

    fn line(&self) -> usize {
        let read = &self.text[..self.text.len() - self.left];
        1 + read.matches(['\n', '\r']).count() - read.matches("\r\n").count()
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
            self.rest = self.rest.trim_start_matches(is_blank);
            self.left = self.rest.len();
            if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let end = comment.split_once("*/");
                self.rest = end.ok_or_else(|| bad_input("a comment is not closed"))?.1;
            } else {
                return Ok(());
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn next(&mut self) -> Result<Token<'a>> {
        self.skip_blanks()?;
        let is_letter = |c: char| {
            c.is_ascii_alphanumeric() || c == '_' || c == '.' || c > '\u{9f}' && !c.is_whitespace()
        };
        Ok(match self.rest.as_bytes() {
            [] => Token::End,
            [b'-', b'>' | b'-', ..] => Token::Sign(self.take(2)),
            [b'"', ..] => Token::Quoted(self.quoted()?),
            [b'<', ..] => Token::Quoted(self.html()?.into()),
            bytes => {
                let sign = usize::from(matches!(bytes, [b'-', b'0'..=b'9' | b'.', ..]));
                match self.rest[sign..].find(|c| !is_letter(c)).map_or(bytes.len(), |it| it + sign)
                {
                    0 => Token::Sign(self.take(self.rest.ceil_char_boundary(1))),
                    length => Token::Word(self.take(length)),
                }
            }
        })
    }

    fn quoted(&mut self) -> Result<Cow<'a, str>> {
        let mut is_escaped = false;
        let length = self.rest.bytes().skip(1).position(|byte| {
            let is_end = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        });
        let length = length.ok_or_else(|| bad_input("a quote is not closed"))?;
        let inside = &self.take(length + 2)[1..=length];
        Ok(match inside.contains('\\') {
            true => inside.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into(),
            false => inside.into(),
        })
    }

    fn html(&mut self) -> Result<&'a str> {
        let mut depth = 0;
        let end = self.rest.bytes().position(|byte| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        });
        let end = end.ok_or_else(|| bad_input("a `<` is not closed"))?;
        Ok(&self.take(end + 1)[1..end])
    }
}

/// Whether the text opens as DOT does, and not as an edge from a vertex named `graph`.
pub fn is_dot(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    let mut tokens =
        std::iter::from_fn(|| lexer.next().ok()).skip_while(|it| it.is_keyword("strict"));
    match tokens.next() {
        Some(first) if first.is_keyword("graph") => tokens.take(2).any(|it| it == Token::Sign("{")),
        first => first.is_some_and(|it| it.is_keyword("digraph")),
    }
}

pub fn read(graph: &mut Graph, text: &str, budget: &Budget) -> Result<()> {
    let (lexer, token, lease) = (Lexer::new(text), Token::End, Lease::new(budget));
    let mut parser = Parser {
        lexer,
        token,
        graph,
        budget,
        arrow: "--",
        seen: None,
        subgraphs: Vec::new(),
        lease,
    };
    parser.file().at(|| format!("line {}", parser.lexer.line()))
}

#[derive(Clone, Default)]
struct Attributes<'a> {
    color: Option<Cow<'a, str>>,
    label: Option<Cow<'a, str>>,
}

struct Parser<'a, 'g> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    graph: &'g mut Graph,
    budget: &'g Budget,
    arrow: &'static str,
    /// The edges so far, in a `strict` graph, which has none twice.
    seen: Option<HashSet<[Vertex; 2]>>,
    /// The vertices of each subgraph that is open.
    subgraphs: Vec<Vec<Vertex>>,
    lease: Lease,
}

impl<'a> Parser<'a, '_> {
    fn advance(&mut self) -> Result<Token<'a>> {
        self.budget.poll()?;
        Ok(std::mem::replace(&mut self.token, self.lexer.next()?))
    }

    fn eat(&mut self, sign: &str) -> Result<bool> {
        let is_there = self.token == Token::Sign(sign) || self.token.is_keyword(sign);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    fn expected(&self, what: &str) -> Error {
        match &self.token {
            Token::Word(found) | Token::Sign(found) => expected(what, found),
            Token::Quoted(found) => expected(what, found),
            Token::End => bad_input(format!("expected {what}, found the end of the file")),
        }
    }

    fn name(&mut self, what: &str) -> Result<Cow<'a, str>> {
        let mut name = match &mut self.token {
            Token::Word(word) => Cow::Borrowed(*word),
            Token::Quoted(text) => std::mem::take(text),
            _ => return Err(self.expected(what)),
        };
        self.advance()?;
        while self.eat("+")? {
            let Token::Quoted(more) = &self.token else { return Err(self.expected("a string")) };
            name.to_mut().push_str(more);
            self.advance()?;
        }
        Ok(name)
    }

    fn file(&mut self) -> Result<()> {
        self.advance()?;
        self.seen = self.eat("strict")?.then(HashSet::new);
        (self.graph.direction, self.arrow) = match self.advance()?.is_keyword("digraph") {
            true => (Some(Direction::Directed), "->"),
            false => (Some(Direction::Undirected), "--"),
        };
        self.block(Attributes::default())?;
        self.eat(";")?;
        if self.token == Token::End { Ok(()) } else { Err(self.expected("only one graph")) }
    }

    /// A name, if there is one, and statements in braces.
    fn block(&mut self, mut defaults: Attributes<'a>) -> Result<()> {
        if self.token != Token::Sign("{") {
            self.name("`{`")?;
        }
        if !self.eat("{")? {
            return Err(self.expected("`{`"));
        }
        while !self.eat("}")? {
            if self.eat("edge")? {
                self.attributes(&mut defaults)?;
            } else if self.eat("node")? || self.eat("graph")? {
                self.attributes(&mut Attributes::default())?;
            } else if !self.eat(";")? {
                self.statement(&defaults)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, defaults: &Attributes<'a>) -> Result<()> {
        let mut from = Vec::new();
        self.side(&mut from, defaults, "a statement or `}`")?;
        let (mut to, mut own) = (Vec::new(), Vec::new());
        while self.eat(self.arrow)? {
            self.side(&mut to, defaults, "a vertex")?;
            let start = self.graph.edges.len();
            for edge in from.iter().flat_map(|&from| to.iter().map(move |&to| [from, to])) {
                self.add_edge(edge)?;
            }
            own.push(start..self.graph.edges.len());
            std::mem::swap(&mut from, &mut to);
        }
        if matches!(self.token, Token::Sign("->" | "--")) {
            let kind = if self.arrow == "->" { "digraph" } else { "graph" };
            return Err(self.expected(&format!("`{}` in a `{kind}`", self.arrow)));
        }
        let mut attributes = defaults.clone();
        self.attributes(&mut attributes)?;
        if let Some(label) = attributes.color.or(attributes.label) {
            own.into_iter().flatten().try_for_each(|edge| self.graph.set_label(edge, &label))?;
        }
        Ok(())
    }

    fn add_edge(&mut self, [from, to]: [Vertex; 2]) -> Result<()> {
        self.budget.poll()?;
        if let Some(seen) = &mut self.seen {
            let key = if self.arrow == "->" || from < to { [from, to] } else { [to, from] };
            if !seen.insert(key) {
                return Ok(());
            }
            self.lease.grow(3 * size_of_val(&key))?;
        }
        self.graph.add_edge([from, to])
    }

    /// What stands on one side of an arrow: vertices or a subgraph. `name = value` gives no vertex.
    fn side(
        &mut self,
        vertices: &mut Vec<Vertex>,
        defaults: &Attributes<'a>,
        what: &str,
    ) -> Result<()> {
        vertices.clear();
        if self.eat("subgraph")? || self.token == Token::Sign("{") {
            if self.subgraphs.len() == MOST_DEPTH {
                return Err(too_large(format!("subgraphs nest at most {MOST_DEPTH} deep")));
            }
            self.subgraphs.push(Vec::new());
            self.block(defaults.clone())?;
            *vertices = self.subgraphs.pop().unwrap_or_default();
            vertices.sort_unstable();
            vertices.dedup();
        } else {
            loop {
                let name = self.name(what)?;
                if self.eat("=")? {
                    return self.name("a value").map(drop);
                }
                if name.is_empty() || name.contains(char::is_control) {
                    return Err(bad_input(format!("{} cannot be a vertex's name", quote(&name))));
                }
                vertices.push(self.graph.names.add(&name)?);
                while self.eat(":")? {
                    self.name("a port")?;
                }
                if !self.eat(",")? {
                    break;
                }
            }
        }
        if let Some(open) = self.subgraphs.last_mut() {
            open.extend_from_slice(vertices);
        }
        Ok(())
    }

    fn attributes(&mut self, into: &mut Attributes<'a>) -> Result<()> {
        while self.eat("[")? {
            while !self.eat("]")? {
                let key = self.name("an attribute or `]`")?;
                let value = if self.eat("=")? { Some(self.name("a value")?) } else { None };
                match &*key {
                    "color" => into.color = value,
                    "label" => into.label = value,
                    "dir"
                        if value.is_some_and(|it| it != "forward")
                            && self.graph.notes.is_empty() =>
                    {
                        self.graph.notes.push(
                            "`dir` only changes how an edge is drawn, and was ignored".into(),
                        );
                    }
                    _ => {}
                }
                let _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(())
    }
}
