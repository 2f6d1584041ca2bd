//! What a call may change, and where its result may come from.

use ruff_python_ast::{self as ast, Expr};

use super::super::outline::{Origin, Variable};
use super::{LAMBDA, Walker};
use crate::library::{self, Method};

/// The methods of Python's containers that change them, whether or not rules may use them.
const CHANGING_METHODS: &str = "add append appendleft clear difference_update discard extend extendleft \
    insert intersection_update move_to_end pop popitem popleft remove reverse rotate setdefault sort \
    subtract symmetric_difference_update update __delitem__ __iadd__ __next__ __setitem__";
/// The standard library's functions that change their first argument.
const CHANGING_FUNCTIONS: &str = "delitem heapify heappop heappush heappushpop heapreplace iadd iand \
    iconcat imul insort insort_left insort_right ior isub ixor next setattr setitem shuffle";
/// These reach variables without naming them.
const REFLECTING: &str = "exec globals locals vars";
/// These give a number, a string or the like.
const PLAIN: &str = "abs all any bin bit_count bit_length bool chr count factorial float format gcd hex \
    index input int isinstance isqrt join len ord pow print range repr round str";
/// These give a new container, with the items of their arguments.
const COPYING: &str =
    "bytearray copy Counter deque dict frozenset list OrderedDict set sorted split tuple";
/// These give one of their arguments, or an item of one.
const PICKING: &str = "choice get heappop max min next pop popleft setdefault sum";
/// These give something that is changed by being read.
const LAZY: &str = "accumulate chain combinations combinations_with_replacement compress count cycle \
    defaultdict dropwhile enumerate filter filterfalse from_iterable groupby islice iter map merge \
    pairwise permutations product repeat reversed starmap takewhile tee zip zip_longest";
const WRAPPING: &str = "cache lru_cache partial wraps";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it == name)
}

impl<'a> Walker<'a> {
    /// An attribute that is not called on the spot.
    pub(super) fn attribute(&mut self, dotted: &'a ast::ExprAttribute) -> Origin<'a> {
        let name = dotted.attr.as_str();
        self.unit().mentions.insert(name);
        self.unit().hands_on.insert(name);
        if !is_in(CHANGING_METHODS, name) {
            return self.origin(&dotted.value).item();
        }
        // After `add = TAKES.append`, a call of `add` changes what it holds.
        let object = self.change(&dotted.value, Origin::Mutable.holder());
        Origin::Either(vec![object.holder(), Origin::Function])
    }

    pub(super) fn call(&mut self, call: &'a ast::ExprCall) -> Origin<'a> {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let arguments = args.iter().chain(keywords.iter().map(|it| &it.value)).map(|argument| {
            let origin = self.origin(argument);
            self.remembered(origin)
        });
        let arguments = Vec::from_iter(arguments);
        let any = self.remembered(Origin::Either(arguments.clone()));
        match &*call.func {
            Expr::Name(name) => {
                let (name, callee) = (name.id.as_str(), self.read(&name.id));
                if self.functions.contains(name) {
                    self.own_call(name, call, 0, &arguments)
                } else if self.variable(name) != Variable::Global(name)
                    || self.outline.variables.contains(name)
                {
                    self.unknown_call(callee, any)
                } else {
                    self.library_call(name, call, any)
                }
            }
            Expr::Attribute(dotted) => {
                let name = dotted.attr.as_str();
                self.unit().mentions.insert(name);
                let is_of_type =
                    dotted.value.as_name_expr().is_some_and(|it| library::is_type(&it.id));
                let receiver = match is_in(CHANGING_METHODS, name) {
                    true if is_of_type => self.unknown_call(Origin::Plain, any.clone()),
                    true if is_in("extend extendleft update", name) => {
                        self.change(&dotted.value, any.clone().item())
                    }
                    true => self.change(&dotted.value, any.clone()),
                    false if Method::named(name).is_some() || self.functions.contains(name) => {
                        self.origin(&dotted.value)
                    }
                    // It may be a mistyped `append`.
                    false => self.change(&dotted.value, Origin::Plain),
                };
                let all = self.remembered(Origin::Either(vec![receiver, any]));
                let own =
                    self.functions.contains(name).then(|| self.own_call(name, call, 1, &arguments));
                Origin::Either(
                    own.into_iter().chain([self.library_call(name, call, all)]).collect(),
                )
            }
            other => {
                let callee = self.origin(other);
                Origin::Either(vec![self.unknown_call(callee, any), Origin::Function])
            }
        }
    }

    /// A call of a function of the file. A method's first place is taken by its object.
    fn own_call(
        &mut self,
        name: &'a str,
        call: &'a ast::ExprCall,
        first: usize,
        arguments: &[Origin<'a>],
    ) -> Origin<'a> {
        let placed = call.arguments.args.iter().take_while(|it| !it.is_starred_expr()).count();
        for (place, origin) in arguments.iter().enumerate() {
            let place = (place < placed).then_some(first + place);
            self.outline.flows.push((Variable::Argument(name, place), origin.clone()));
        }
        Origin::Variable(Variable::Result(name))
    }

    /// A call of whatever a variable holds, which may do anything to what it is given or has kept.
    fn unknown_call(&mut self, callee: Origin<'a>, arguments: Origin<'a>) -> Origin<'a> {
        let reach = Origin::Either(vec![callee.item(), arguments.clone(), arguments.item()]);
        let reach = self.remembered(reach);
        self.unit().changes.push(reach.clone());
        Origin::Either(vec![reach.clone(), reach.holder().holder()])
    }

    fn library_call(
        &mut self,
        name: &'a str,
        call: &'a ast::ExprCall,
        arguments: Origin<'a>,
    ) -> Origin<'a> {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        if let Some(object) = args.first().filter(|_| is_in(CHANGING_FUNCTIONS, name)) {
            self.change(object, arguments.clone());
        }
        if is_in(REFLECTING, name) {
            self.unit().changes.push(Origin::Anything);
        }
        // As in `map(f, rows)`, a function among the arguments may be called on the others or their items.
        let mut reach = vec![arguments.clone(), arguments.clone().item()];
        for argument in args.iter().chain(keywords.iter().map(|it| &it.value)) {
            let function = match argument {
                Expr::Lambda(_) => LAMBDA,
                Expr::Name(name) if self.functions.contains(&*name.id) => &name.id,
                Expr::Name(ast::ExprName { id, .. }) if is_in(CHANGING_FUNCTIONS, id) => {
                    self.unknown_call(Origin::Plain, arguments.clone());
                    continue;
                }
                _ => continue,
            };
            self.outline
                .flows
                .push((Variable::Argument(function, None), Origin::Either(reach[..2].to_vec())));
            reach.push(Origin::Variable(Variable::Result(function)));
        }
        let results = Origin::Either(reach.split_off(2));
        match name {
            // `count` is both a method and an iterator.
            _ if is_in(LAZY, name)
                && (name != "count" || call.func.is_name_expr() || args.len() != 1) =>
            {
                let items = Origin::Either(vec![arguments.item(), results]);
                let is_flat = is_in("chain filter islice iter map reversed", name);
                let items = if is_flat { items } else { items.holder() };
                Origin::Either(vec![items.holder(), Origin::Iterator])
            }
            _ if is_in(PLAIN, name) => Origin::Plain,
            _ if is_in(COPYING, name) => arguments.copy(),
            _ if is_in(PICKING, name)
                && (args.len() == 1 || call.func.is_attribute_expr())
                && name != "get" =>
            {
                arguments.item()
            }
            _ if is_in(PICKING, name) => Origin::Either(reach),
            _ if is_in(WRAPPING, name) => {
                Origin::Either(vec![Origin::Function, arguments.holder()])
            }
            "deepcopy" => Origin::Mutable.holder(),
            _ => {
                let parts = self.remembered(Origin::Either(vec![arguments.item(), results]));
                Origin::Either(vec![parts.clone(), parts.holder().holder()])
            }
        }
    }
}
