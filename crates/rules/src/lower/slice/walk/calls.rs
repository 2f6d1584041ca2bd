//! What a call may change, and what its result may hold.
//!
//! A library function is taken to keep, return and call all that it is given, unless a list here says less.

use ruff_python_ast::{self as ast, Expr};

use super::super::super::imports::is_standard;
use super::super::outline::{Flow, Kind, Variable, Which};
use super::{NOTHING, Walker};
use crate::library::{self, Method};

/// The methods and functions of the standard library that change a container, whether or not rules may use them.
const CHANGING_METHODS: &str = "add append appendleft clear difference_update discard extend extendleft \
    insert intersection_update move_to_end pop popitem popleft remove reverse rotate setdefault sort \
    subtract symmetric_difference_update update __delitem__ __iadd__ __next__ __setitem__";
const CHANGING_FUNCTIONS: &str = "call delitem heapify heappop heappush heappushpop heapreplace iadd iand \
    iconcat imul insort insort_left insort_right ior isub ixor methodcaller setattr getattr setitem shuffle";
/// These reach variables without naming them.
const REFLECTING: &str = "exec globals locals vars";
/// These give a number, a string or the like, and call nothing.
const PLAIN: &str = "abs all any bin bisect bisect_left bisect_right bit_count bit_length bool ceil chr comb \
    factorial find float floor format gcd hex index input int isinstance isqrt join lcm len lower ord pow print \
    range read readline repr round rstrip sqrt str strip upper";
/// These give a new container of the items that their arguments have.
const COPYING: &str = "bytearray copy Counter deque frozenset keys list readlines set sorted split splitlines tuple values";
/// Given one argument, these give one of its items, or what `+` makes of them.
const PICKING: &str = "choice max min next sum";
/// These give an iterator over what their arguments hold, or over tuples of that, but never over an argument.
const ITERATING: &str = "combinations combinations_with_replacement compress count cycle dropwhile enumerate \
    filter filterfalse islice items iter map pairwise permutations product reversed takewhile zip";
/// These too give something that is changed by being read.
const LAZY: &str = "accumulate batched chain defaultdict elements from_iterable groupby merge repeat starmap tee zip_longest";
/// These give a new container.
const NEW: &str = "choices divmod fromkeys most_common nlargest nsmallest OrderedDict sample";
/// Other packages' functions that only look at their arguments. Any unknown one may change them.
const LOOKING: &str = "array asarray debug imshow info plot pprint scatter TestCase warning write";
/// These give a function.
const WRAPPING: &str =
    "attrgetter cache cmp_to_key itemgetter lru_cache methodcaller partial wraps";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it == name)
}

/// Whether the function is in none of the lists above, and so may change its arguments.
fn is_unknown(function: &str) -> bool {
    !is_standard(function)
        && !is_in(LOOKING, function)
        && Method::named(function).is_none()
        && !is_in(LAZY, function)
}

/// What one call is given.
#[derive(Default)]
struct Given {
    placed: Vec<Variable>,
    /// The arguments that are passed by name, or after one that is spread.
    unplaced: Variable,
    /// The first is a function such as `int`, as in `map(int, words)`.
    begins_with_plain: bool,
}

impl<'a> Walker<'a> {
    /// Whether the name is a built-in or a plain import, and so says which function it is.
    pub(super) fn is_library(&self, name: &str) -> bool {
        self.owner(name).is_none() && !self.own_names.contains(name)
    }

    /// Whether it is a module or one of its members, such as `np.random`.
    fn is_in_library(&self, written: &Expr) -> bool {
        match written {
            Expr::Attribute(dotted) => self.is_in_library(&dotted.value),
            other => other.as_name_expr().is_some_and(|it| self.is_library(&it.id)),
        }
    }

    /// A function of the library as a value, or a module. `is_member` if it is surely a member of a module.
    pub(super) fn library_value(&mut self, name: &str, is_member: bool) -> Variable {
        let changes_arguments = is_in(CHANGING_FUNCTIONS, name)
            || is_in(CHANGING_METHODS, name)
            || is_member && is_unknown(name);
        let gives_iterator = is_in(ITERATING, name) || is_in(LAZY, name);
        self.make(Kind::Library { changes_arguments, gives_iterator }, NOTHING)
    }

    /// An attribute that is not called on the spot: a field, or a method that holds its object.
    pub(super) fn attribute(&mut self, dotted: &'a ast::ExprAttribute) -> Variable {
        let (owner, is_member) = (self.value(&dotted.value), self.is_in_library(&dotted.value));
        let (fields, method) = (self.items(owner), self.library_value(&dotted.attr, is_member));
        self.flow(Flow::Store(method, owner));
        self.either([fields, method])
    }

    pub(super) fn call(&mut self, call: &'a ast::ExprCall) -> Variable {
        match &*call.func {
            Expr::Name(name) if self.is_library(&name.id) => {
                let callee = self.read(&name.id);
                let given = self.given(call, &name.id);
                // Scripts often read their input with `eval`, which is harmless.
                let is_code = |it: &Expr| it.is_string_literal_expr() || it.is_f_string_expr();
                self.unit().reflects |=
                    name.id == "eval" && call.arguments.args.iter().any(is_code);
                // A function may also assign it, with `global`.
                let own = self.own_call(callee, &given);
                let result = self.function_call(&name.id, given);
                self.either([own, result])
            }
            Expr::Attribute(dotted) => self.method_call(dotted, call),
            other => {
                let (callee, given) = (self.value(other), self.given(call, ""));
                self.call_of_value(callee, &given)
            }
        }
    }

    /// The function that a decorator makes of another.
    pub(super) fn decorated(&mut self, decorator: &'a Expr, function: Variable) -> Variable {
        let name = match decorator.as_call_expr().map_or(decorator, |call| &call.func) {
            Expr::Name(name) if self.is_library(&name.id) => name.id.as_str(),
            other => other.as_attribute_expr().map_or("", |dotted| &dotted.attr),
        };
        let callee = self.value(decorator);
        if !["cache", "lru_cache"].contains(&name) {
            self.touch(function);
            return self
                .call_of_value(callee, &Given { placed: vec![function], ..Given::default() });
        }
        // A cache acts as its function does, and keeps the results.
        let result = self.own_call(function, &Given::default());
        self.flow(Flow::Keep(function, result));
        function
    }

    /// `callee` is the name of the library function, if it is one.
    fn given(&mut self, call: &'a ast::ExprCall, callee: &str) -> Given {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let is_used_up = [PLAIN, COPYING, PICKING].iter().any(|list| is_in(list, callee));
        let (placed, spread) =
            args.split_at(args.iter().take_while(|it| !it.is_starred_expr()).count());
        let placed = placed.iter().map(|argument| match argument {
            Expr::Generator(it) if is_used_up => self.comprehension(&it.generators, vec![&it.elt]),
            _ => self.value(argument),
        });
        let placed = placed.collect();
        let named = keywords.iter().map(|it| {
            if it.arg.is_some() { self.value(&it.value) } else { self.iterated(&it.value) }
        });
        let mut unplaced = Vec::from_iter(named);
        unplaced.push(self.values(spread));
        let first = args.first().and_then(Expr::as_name_expr);
        let begins_with_plain =
            first.is_some_and(|it| self.is_library(&it.id) && is_in(PLAIN, &it.id));
        Given { placed, unplaced: self.either(unplaced), begins_with_plain }
    }

    fn all_of(&mut self, given: &Given) -> Variable {
        self.either(given.placed.iter().copied().chain([given.unplaced]))
    }

    /// The result if `callee` holds a function of the file.
    fn own_call(&mut self, callee: Variable, given: &Given) -> Variable {
        let result = self.variable();
        self.flow(Flow::Call {
            callee,
            placed: given.placed.clone(),
            unplaced: given.unplaced,
            result,
        });
        result
    }

    /// A call of whatever a variable holds. If that is from the library, nothing more is known of it.
    fn call_of_value(&mut self, callee: Variable, given: &Given) -> Variable {
        let (result, before) = (self.own_call(callee, given), self.outline.flows.len());
        let arguments = self.all_of(given);
        let arguments = self.either([arguments, callee]);
        let all = self.deep(arguments);
        let made = self.anything_from(all, Kind::Data);
        let value = self.either([made, all]);
        self.flow(Flow::Copy(result, value));
        // It may be a cache, and keep its result.
        self.flow(Flow::Keep(callee, made));
        let flows = self.outline.flows.split_off(before);
        self.flow(Flow::IfLibrary { callee, which: Which::Any, flows });
        result
    }

    /// Holds a new object that has `parts` and more such objects inside, with all that the functions among them give.
    fn anything_from(&mut self, parts: Variable, kind: Kind) -> Variable {
        let (inner, all) = (self.make(Kind::Data, NOTHING), self.variable());
        [parts, inner].into_iter().for_each(|more| self.flow(Flow::Copy(all, more)));
        self.flow(Flow::Load(all, all));
        self.call_back(all, all, all);
        self.flow(Flow::Store(inner, all));
        self.make(kind, all)
    }

    /// Notes that the functions in `callee` may be called on any of `arguments`, with their results going to `result`.
    fn call_back(&mut self, callee: Variable, arguments: Variable, result: Variable) {
        let (changed, unplaced) = (self.unit().changed, arguments);
        self.flow(Flow::Call { callee, placed: Vec::new(), unplaced, result });
        let flows = vec![Flow::Copy(changed, arguments), Flow::Store(arguments, arguments)];
        self.flow(Flow::IfLibrary { callee, which: Which::ChangesArguments, flows });
        let before = self.outline.flows.len();
        let iterator = self.make(Kind::Iterator, arguments);
        self.flow(Flow::Copy(result, iterator));
        let flows = self.outline.flows.split_off(before);
        self.flow(Flow::IfLibrary { callee, which: Which::GivesIterator, flows });
    }

    fn method_call(&mut self, dotted: &'a ast::ExprAttribute, call: &'a ast::ExprCall) -> Variable {
        let name = dotted.attr.as_str();
        let mut given = self.given(call, name);
        let arguments = self.all_of(&given);
        // A method that no container has may be a mistyped `append`.
        let may_change = is_in(CHANGING_METHODS, name) || Method::named(name).is_none();
        if self.is_in_library(&dotted.value) {
            self.value(&dotted.value);
            // As in `list.append(row, 1)`.
            let name = if is_in(CHANGING_METHODS, name) { "setitem" } else { name };
            return self.function_call(name, given);
        }
        // The owner may be a module under another name, or a generator that is sent an object.
        if is_in(CHANGING_FUNCTIONS, name) || name == "send" {
            let all = self.deep(arguments);
            self.note_change(all);
            self.flow(Flow::Store(arguments, all));
        }
        let stored = match name {
            "extend" | "extendleft" => self.items(arguments),
            "update" => self.deep(arguments),
            _ => arguments,
        };
        let owner =
            if may_change { self.change(&dotted.value, stored) } else { self.value(&dotted.value) };
        // A class of the file may have a method of any name, and a field may hold a function.
        let (methods, unplaced) = (self.items(owner), self.either([owner, arguments]));
        let own = self.variable();
        self.call_back(methods, unplaced, own);
        let result = match name {
            _ if is_in(
                "add append appendleft extend extendleft insert remove discard count",
                name,
            ) =>
            {
                NOTHING
            }
            _ if is_in("get pop popleft setdefault", name) => self.either([methods, arguments]),
            _ => {
                given.placed.insert(0, owner);
                self.library_call(name, given)
            }
        };
        self.either([own, result])
    }

    /// A call of a built-in, or of a function from any module.
    fn function_call(&mut self, name: &str, given: Given) -> Variable {
        if is_unknown(name) {
            let arguments = self.all_of(&given);
            let all = self.deep(arguments);
            self.note_change(all);
        }
        self.library_call(name, given)
    }

    fn library_call(&mut self, name: &str, given: Given) -> Variable {
        self.unit().reflects |= is_in(REFLECTING, name);
        let (arguments, placed) = (self.all_of(&given), self.either(given.placed.clone()));
        if is_in(CHANGING_FUNCTIONS, name) {
            let object = given.placed.first().copied().unwrap_or(arguments);
            let rest = self.either(given.placed.iter().skip(1).copied().chain([given.unplaced]));
            let stored = self.deep(rest);
            self.note_change(object);
            self.flow(Flow::Store(object, stored));
        }
        let items = self.items(placed);
        // A `key` is called on the items.
        if given.unplaced != NOTHING {
            let (keys, parts) = (self.variable(), self.deep(items));
            self.call_back(given.unplaced, parts, keys);
        }
        let spread = self.items(given.unplaced);
        match name {
            _ if is_in(PLAIN, name) => NOTHING,
            _ if is_in(COPYING, name) => {
                let items = self.either([items, spread]);
                self.make(Kind::Data, items)
            }
            _ if is_in(PICKING, name) => {
                let others = if given.placed.len() == 1 { given.unplaced } else { arguments };
                let picked = self.either([items, spread, others]);
                let total = if name == "sum" { self.derived(picked) } else { NOTHING };
                self.either([picked, total])
            }
            _ if is_in(ITERATING, name) => {
                let (mut items, made) = (self.either([items, spread]), self.variable());
                self.call_back(arguments, items, made);
                if name == "map" && given.begins_with_plain {
                    items = NOTHING;
                } else if name == "map" {
                    let results = self.anything_from(items, Kind::Data);
                    items = self.items(results);
                }
                let parts = self.either([items, made]);
                let tuples = if is_in("filter islice iter map reversed", name) {
                    NOTHING
                } else {
                    self.make(Kind::Data, parts)
                };
                let items = self.either([parts, tuples]);
                let iterator = self.make(Kind::Iterator, items);
                self.flow(Flow::Keep(iterator, arguments));
                iterator
            }
            "reduce" if !given.placed.is_empty() => {
                // The function is called, and is itself no part of the result.
                let rest = self.either(given.placed[1..].iter().copied().chain([given.unplaced]));
                let made = self.anything_from(rest, Kind::Data);
                let all = self.deep(made);
                self.call_back(given.placed[0], all, all);
                self.flow(Flow::Store(made, all));
                all
            }
            "deepcopy" => {
                // Functions are not copied.
                let copy = self.nested_containers();
                self.flow(Flow::Keep(copy, arguments));
                copy
            }
            _ => {
                let kind = match name {
                    _ if is_in(LAZY, name) => Kind::Iterator,
                    _ if is_in(WRAPPING, name) => Kind::Library {
                        changes_arguments: name == "methodcaller",
                        gives_iterator: false,
                    },
                    _ => Kind::Data,
                };
                let all = self.deep(arguments);
                let made = self.anything_from(all, kind);
                if is_in("groupby tee", name) {
                    // Their items are iterators too.
                    self.flow(Flow::Store(made, made));
                }
                let is_new = kind != Kind::Data || library::is_type(name) || is_in(NEW, name);
                let inside = if is_new { NOTHING } else { self.items(made) };
                self.either([made, inside])
            }
        }
    }
}
