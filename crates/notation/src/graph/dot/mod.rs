//! Graphviz's language. Of the attributes, only an edge's `color` and `label` are kept.

mod lexer;

use std::borrow::Cow;

use foldhash::HashMap;
use lastmove_search::{Budget, Context, Error, Lease, Result, bad_input, too_large};

use self::lexer::{Lexer, Token};
use super::{Direction, Graph, NO_LABEL, Vertex};
use crate::{expected, quote};

const MAX_DEPTH: usize = 100;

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
    let mut parser = Parser {
        lexer: Lexer::new(text),
        token: Token::End,
        graph,
        budget,
        arrow: "--",
        is_strict: false,
        known: HashMap::default(),
        keys: HashMap::default(),
        open: Vec::new(),
        lease: Lease::new(budget),
    };
    parser.file().at(|| format!("line {}", parser.lexer.line()))
}

/// What is said of an edge. A colour or a label is its number among the graph's labels, and is
/// [`NO_LABEL`] where it is set to nothing.
#[derive(Clone, Copy, Default)]
struct Attributes {
    color: Option<u32>,
    label: Option<u32>,
    /// Edges with the same ends and the same `key` are one.
    key: Option<u32>,
}

impl Attributes {
    fn or(self, other: Self) -> Self {
        Self { color: self.color.or(other.color), label: self.label.or(other.label), ..self }
    }

    fn shown(self) -> u32 {
        self.color.filter(|&it| it != NO_LABEL).or(self.label).unwrap_or(NO_LABEL)
    }
}

/// The graph or a subgraph. One that is named again in the same parent goes on where it stopped.
#[derive(Default)]
struct Scope<'a> {
    vertices: Vec<Vertex>,
    /// What `edge [...]` has set here. The rest comes from the scopes round it.
    defaults: Attributes,
    subgraphs: HashMap<Cow<'a, str>, Scope<'a>>,
}

/// What stands on one side of an arrow.
enum Side<'a> {
    Vertices(Vec<Vertex>),
    /// It means the vertices that this subgraph has when the statement ends.
    Subgraph(Cow<'a, str>),
}

struct Parser<'a, 'g> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    graph: &'g mut Graph,
    budget: &'g Budget,
    arrow: &'static str,
    /// In a `strict` graph, an edge that is given again is the same edge.
    is_strict: bool,
    /// The index and the attributes of each edge that can be given again, by its ends and its key.
    known: HashMap<([Vertex; 2], Option<u32>), (u32, Attributes)>,
    keys: HashMap<Cow<'a, str>, u32>,
    /// The graph, and then each subgraph that is open.
    open: Vec<Scope<'a>>,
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
        self.is_strict = self.eat("strict")?;
        (self.graph.direction, self.arrow) = match self.advance()?.is_keyword("digraph") {
            true => (Some(Direction::Directed), "->"),
            false => (Some(Direction::Undirected), "--"),
        };
        self.title()?;
        self.block(Scope::default())?;
        self.eat(";")?;
        if self.token == Token::End { Ok(()) } else { Err(self.expected("only one graph")) }
    }

    fn title(&mut self) -> Result<Option<Cow<'a, str>>> {
        (self.token != Token::Sign("{")).then(|| self.name("`{`")).transpose()
    }

    fn scope(&mut self) -> &mut Scope<'a> {
        self.open.last_mut().expect("a statement stands in a graph")
    }

    /// Adds the statements in braces to a scope.
    fn block(&mut self, scope: Scope<'a>) -> Result<Scope<'a>> {
        if !self.eat("{")? {
            return Err(self.expected("`{`"));
        }
        if self.open.len() > MAX_DEPTH {
            return Err(too_large(format!("subgraphs nest at most {MAX_DEPTH} deep")));
        }
        self.open.push(scope);
        while !self.eat("}")? {
            if self.eat("edge")? {
                self.scope().defaults = self.attributes(true)?.or(self.scope().defaults);
            } else if self.eat("node")? || self.eat("graph")? {
                self.attributes(false)?;
            } else if !self.eat(";")? {
                self.statement()?;
            }
        }
        Ok(self.open.pop().unwrap_or_default())
    }

    fn statement(&mut self) -> Result<()> {
        let mut sides = vec![self.side("a statement or `}`")?];
        while self.eat(self.arrow)? {
            sides.push(self.side("a vertex")?);
        }
        if matches!(self.token, Token::Sign("->" | "--")) {
            let kind = if self.arrow == "->" { "digraph" } else { "graph" };
            return Err(self.expected(&format!("`{}` in a `{kind}`", self.arrow)));
        }
        let own = self.attributes(sides.len() > 1)?;
        if sides.len() == 1 {
            return Ok(());
        }
        let with_defaults = self.open.iter().rfold(own, |all, scope| all.or(scope.defaults));
        let mut tails = Vec::new();
        for side in sides {
            let heads = match side {
                Side::Vertices(vertices) => vertices,
                Side::Subgraph(name) => distinct(self.scope().subgraphs[&name].vertices.clone()),
            };
            self.budget.spend_on(size_of_val(&heads[..]))?;
            for edge in tails.iter().flat_map(|&tail| heads.iter().map(move |&head| [tail, head])) {
                self.add_edge(edge, own, with_defaults)?;
            }
            tails = heads;
        }
        Ok(())
    }

    /// A new edge takes the defaults. One that is given again takes only its statement's own attributes.
    fn add_edge(
        &mut self,
        edge: [Vertex; 2],
        own: Attributes,
        with_defaults: Attributes,
    ) -> Result<()> {
        self.budget.poll()?;
        let (mut index, mut attributes) = (self.graph.edges.len(), with_defaults);
        if self.is_strict || own.key.is_some() {
            let [from, to] = edge;
            let ends = if self.arrow == "->" || from < to { edge } else { [to, from] };
            let identity = (ends, own.key.filter(|_| !self.is_strict));
            let known = self.known.entry(identity).or_insert((index as u32, attributes));
            // A strict graph drops a second edge that has a key of its own.
            if own.key.is_none() || own.key == known.1.key {
                known.1 = Attributes { key: known.1.key, ..own.or(known.1) };
            }
            if known.0 as usize == index {
                self.lease.grow(2 * (size_of_val(&identity) + size_of_val(known)))?;
            }
            (index, attributes) = (known.0 as usize, known.1);
        }
        if index == self.graph.edges.len() {
            self.graph.add_edge(edge)?;
        }
        if attributes.shown() != NO_LABEL || index < self.graph.label_of.len() {
            self.graph.make_room_for_labels(index + 1)?;
            self.graph.label_of[index] = attributes.shown();
        }
        Ok(())
    }

    /// Vertices or a subgraph. `name = value` gives no vertex.
    fn side(&mut self, what: &str) -> Result<Side<'a>> {
        if self.eat("subgraph")? || self.token == Token::Sign("{") {
            return self.subgraph();
        }
        let mut vertices = Vec::new();
        loop {
            let is_bare = matches!(self.token, Token::Word(_));
            let name = self.name(what)?;
            if self.eat("=")? {
                return self.name("a value").map(|_| Side::Vertices(Vec::new()));
            }
            if name.is_empty() || name.contains(char::is_control) {
                return Err(bad_input(format!("{} cannot be a vertex's name", quote(&name))));
            }
            if is_bare && begins_with_a_numeral(&name) {
                let name = quote(&name);
                return Err(bad_input(format!(
                    "Graphviz reads {name} as two vertices; put it in quotes"
                )));
            }
            vertices.push(self.graph.names.add(&name)?);
            while self.eat(":")? {
                self.name("a port")?;
            }
            if !self.eat(",")? {
                self.enclose(&vertices)?;
                return Ok(Side::Vertices(vertices));
            }
        }
    }

    fn subgraph(&mut self) -> Result<Side<'a>> {
        let name = self.title()?;
        let scope =
            name.as_ref().and_then(|it| self.scope().subgraphs.remove(it)).unwrap_or_default();
        let known = scope.vertices.len();
        let scope = self.block(scope)?;
        self.enclose(&scope.vertices[known..])?;
        let Some(name) = name else { return Ok(Side::Vertices(distinct(scope.vertices))) };
        self.lease.grow(2 * size_of_val(&scope))?;
        self.scope().subgraphs.insert(name.clone(), scope);
        Ok(Side::Subgraph(name))
    }

    /// Puts vertices in the subgraph that is open, if one is.
    fn enclose(&mut self, vertices: &[Vertex]) -> Result<()> {
        if let [_, .., scope] = &mut self.open[..] {
            self.lease.grow(size_of_val(vertices))?;
            scope.vertices.extend_from_slice(vertices);
        }
        Ok(())
    }

    /// The lists in square brackets. Only those of an edge are kept.
    fn attributes(&mut self, is_of_edge: bool) -> Result<Attributes> {
        let mut found = Attributes::default();
        while self.eat("[")? {
            while !self.eat("]")? {
                let key = self.name("an attribute or `]`")?;
                let value = if self.eat("=")? { self.name("a value")? } else { "".into() };
                let mut label =
                    || if value.is_empty() { Ok(NO_LABEL) } else { self.graph.labels.add(&value) };
                match &*key {
                    _ if !is_of_edge => {}
                    "color" => found.color = Some(label()?),
                    "label" => found.label = Some(label()?),
                    "key" => {
                        let next = self.keys.len() as u32;
                        found.key = Some(*self.keys.entry(value).or_insert(next));
                    }
                    "dir" if value != "forward" && self.graph.notes.is_empty() => {
                        let note = "`dir` only changes how an edge is drawn, and was ignored";
                        self.graph.notes.push(note.into());
                    }
                    _ => {}
                }
                let _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(found)
    }
}

fn distinct(mut vertices: Vec<Vertex>) -> Vec<Vertex> {
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}

/// Whether a word such as `2a` or `1.2.3` goes on after a number.
fn begins_with_a_numeral(word: &str) -> bool {
    let is_numeric = |it: char| it.is_ascii_digit() || it == '.' || it == '-';
    word.starts_with(is_numeric) && (!word.chars().all(is_numeric) || word.matches('.').count() > 1)
}
