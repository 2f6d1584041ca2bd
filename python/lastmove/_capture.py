"""Live functions as the text of a rules file, with the helpers and constants that they have now."""

import ast
import bisect
import builtins
import collections
import copy
import functools
import inspect
import itertools
import keyword
import math
import operator
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, cast

from . import _moves
from ._errors import Unfit
from ._linker import Linker, is_builtin
from ._reach import CACHED
from ._words import integer_literal

_LIBRARY = {it.__name__: it for it in (math, itertools, functools, operator, collections)}
_LIBRARY |= {"bisect": bisect, "copy": copy, "sys": sys, "lastmove": _moves}
# These mean something at the top level of a rules file.
_RESERVED = {"moves", "left", "right", "result", "start", "_formula", *keyword.kwlist}
_MAX_ITEMS = 1_000_000


@dataclass(frozen=True)
class Captured:
    text: str
    # What the text calls each of the functions that were asked for.
    names: Mapping[str, str]
    # The file and line that each line of a function came from.
    origins: Mapping[int, tuple[str, int]]


def kind_of(role: str, parameter: str) -> str:
    """Stands for the annotation of a position's parameter, which may wait on the position."""
    return f"_kind_of_{parameter}_in_{role}_"


def capture(
    functions: Mapping[str, Callable[..., Any]], positions: Mapping[str, Sequence[str]]
) -> Captured:
    """Raises `Unfit` for what cannot be written down. The text may yet be outside the subset.

    `positions` has the parameters that make the position, for each function that takes one.
    """
    shared: set[int] = set()
    avoided: set[str] = set()
    # A draft shows which objects and names need care, and the next one takes it.
    while True:
        known = len(shared), len(avoided)
        writer = _Writer(shared, avoided)
        try:
            names = {
                role: writer.root(it, role, positions.get(role)) for role, it in functions.items()
            }
            while writer.waiting:
                writer.assign(*writer.waiting.popleft())
        except (RecursionError, ValueError) as error:
            raise Unfit("a constant is too large, or holds itself") from error
        if known == (len(shared), len(avoided)):
            return Captured("".join(line + "\n" for line in writer.lines), names, writer.origins)


class _Writer:
    def __init__(self, shared: set[int], avoided: set[str]) -> None:
        self.shared, self.avoided = shared, avoided
        self.lines: list[str] = []
        self.origins: dict[int, tuple[str, int]] = {}
        self.taken = {*_RESERVED, *vars(builtins), *avoided}
        self.variables: dict[tuple[int, str], str] = {}
        self.waiting: collections.deque[tuple[str, str, object]] = collections.deque()
        # By `id`: the objects that have a name in the text, and the mutable ones that were met.
        self.objects: dict[int, str] = {}
        self.met: set[int] = set()
        self.items = 0
        self.subject = ""

    def fresh(self, name: str) -> str:
        name = name if name.isidentifier() else "function"
        # A rules file takes a variable of this name, in any case, for a mistake.
        while name in self.taken or name.lower() in ("misere", "misère"):
            name += "_"
        self.taken.add(name)
        return name

    def root(self, it: Any, role: str, position: Sequence[str] | None) -> str:
        """A plain function is written to take just the position. Any other is called with it."""
        bound = _bound_by(it) if type(it) is functools.partial else {}
        plain = it.func if bound else it
        if position and bound is not None and _takes_just(plain, position):
            name = self.fresh(role)
            self.function(plain, name, bound, {each: kind_of(role, each) for each in position})
        else:
            name = self.variable(it, _name_of(it), it)
            self.avoided.update({name} & set(position or ()))
        return name

    def variable(self, owner: object, name: str, value: object) -> str:
        """Its value is written later: a function needs its variables only once it is called."""
        if (id(owner), name) not in self.variables:
            self.variables[id(owner), name] = self.fresh(name)
            self.waiting.append((self.variables[id(owner), name], name, value))
        return self.variables[id(owner), name]

    def assign(self, variable: str, original: str, value: object) -> None:
        self.subject = original
        if (written := self.expression(value, variable)) != variable:
            self.lines.append(f"{variable} = {written}")

    def expression(self, it: Any, name: str | None = None) -> str:
        """Python text for the object. If that takes a definition, it may use `name`."""
        self.items += 1
        if self.items > _MAX_ITEMS:
            raise Unfit(f"`{self.subject}` holds too much to be copied")
        kind = type(it)
        if it is None or kind in (bool, str):
            return repr(it)
        if kind is int:
            return integer_literal(it)
        if kind is float:
            return repr(it) if math.isfinite(it) else f"float('{it}')"
        if kind is range:
            return f"range({self.listed([it.start, it.stop, it.step])})"
        if kind is tuple:
            return f"({self.listed(it)}{',' * (len(it) == 1)})"
        if is_builtin(it):
            return str(it.__name__)
        if id(it) not in self.objects:
            if not callable(it) and id(it) not in self.shared:
                if id(it) in self.met and kind is not frozenset:
                    self.shared.add(id(it))
                    return "None"
                self.met.add(id(it))
                return self.container(it)
            self.objects[id(it)] = self.define(it, name or self.fresh(_name_of(it)))
        return self.objects[id(it)]

    def listed(self, items: Iterable[object]) -> str:
        return ", ".join([self.expression(item) for item in items])

    def container(self, it: Any) -> str:
        kind = type(it)
        if kind is list:
            return f"[{self.listed(it)}]"
        if kind in (set, frozenset):
            return f"{kind.__name__}([{', '.join(sorted(map(self.expression, it)))}])"
        if kind is collections.deque and it.maxlen is None:
            return f"{self.expression(kind)}([{self.listed(it)}])"
        if kind not in (dict, collections.Counter, collections.defaultdict):
            what = f"the module {it.__name__}" if kind is ModuleType else f"a {_full_name(kind)}"
            raise Unfit(f"`{self.subject}` is, or holds, {what}")
        pairs = [f"{self.expression(key)}: {self.expression(it[key])}" for key in it]
        items = "{" + ", ".join(pairs) + "}"
        if kind is collections.defaultdict:
            items = f"{self.expression(it.default_factory)}, {items}"
        return items if kind is dict else f"{self.expression(kind)}({items})"

    def define(self, it: Any, name: str) -> str:
        own = _name_of(it)
        if module := library_of(it):
            self.lines.append(f"from {module} import {own}" + f" as {name}" * (name != own))
        elif isinstance(it, FunctionType) and vars(sys.modules["lastmove"]).get(own) is it:
            raise Unfit(f"it uses `lastmove.{own}`")
        elif isinstance(it, FunctionType):
            self.function(it, name, {})
        elif isinstance(it, CACHED):
            cache, chosen = self.expression(functools.lru_cache), it.cache_parameters()
            options = f"{chosen['maxsize']}, {bool(chosen['typed'])}"
            inner = self.expression(it.__wrapped__)
            self.lines.append(f"{name} = {cache}({options})({inner})")
        elif type(it) is functools.partial and (bound := _bound_by(it)) is not None:
            self.function(cast(FunctionType, it.func), name, bound)
        elif type(it) is functools.partial:
            given = [self.listed([it.func, *it.args])]
            given += [f"{key}={self.expression(value)}" for key, value in it.keywords.items()]
            self.lines.append(f"{name} = {self.expression(type(it))}({', '.join(given)})")
        elif isinstance(it, type | BuiltinFunctionType):
            raise Unfit(f"it uses {_full_name(it)}")
        else:
            self.lines.append(f"{name} = {self.container(it)}")
        return name

    def function(
        self,
        function: FunctionType,
        name: str,
        bound: Mapping[str, object],
        position: Mapping[str, str] | None = None,
    ) -> None:
        """The prover cannot follow `partial`, so what that has `bound` becomes keyword defaults."""
        node = Linker(self, function).linked()
        node.name, parameters = name, node.args
        positional = parameters.posonlyargs + parameters.args
        last_first = zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False)
        values = {it.arg: value for it, value in last_first} | (function.__kwdefaults__ or {})
        defaults = {key: self.expression(it) for key, it in values.items() if key not in bound}
        for key, value in bound.items():
            defaults[key] = self.fresh(key)
            self.assign(defaults[key], key, value)
        free = itertools.dropwhile(lambda it: it.arg in bound, positional)
        kept = list(itertools.takewhile(lambda it: it.arg not in bound, free))
        if position is not None:
            kept = [it for it in kept if it.arg in position]
            for it in filter(None, [*kept, parameters.vararg]):
                it.annotation = ast.Name(position[it.arg], ast.Load())
        parameters.kwonlyargs += [it for it in positional if it not in kept]
        parameters.posonlyargs = [it for it in parameters.posonlyargs if it in kept]
        parameters.args = [it for it in parameters.args if it in kept]
        trees = {key: ast.parse(it, mode="eval").body for key, it in defaults.items()}
        parameters.defaults = [trees[it.arg] for it in kept if it.arg in trees]
        parameters.kw_defaults = [trees.get(it.arg) for it in parameters.kwonlyargs]
        text = ast.unparse(node)
        for old, new in zip(_statements(node), _statements(ast.parse(text)), strict=True):
            self.origins.setdefault(
                len(self.lines) + new.lineno, (function.__code__.co_filename, old.lineno)
            )
        self.lines += text.split("\n")


def library_of(it: object) -> str | None:
    """The module that a rules file would import it from, if there is one."""
    return next((at for at, there in _LIBRARY.items() if vars(there).get(_name_of(it)) is it), None)


def _takes_just(it: object, position: Sequence[str]) -> bool:
    """Whether it is a function whose own code has the parameters that its signature shows."""
    if not isinstance(it, FunctionType) or vars(it).keys() & {"__wrapped__", "__signature__"}:
        return False
    return inspect.getargs(it.__code__).varargs in (None, position[-1])


def _bound_by(partial: "functools.partial[Any]") -> dict[str, object] | None:
    """The parameters that it fills in, if it is of a plain function with only named ones."""
    if not isinstance(partial.func, FunctionType):
        return None
    code = partial.func.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    by_keyword = names[max(len(partial.args), code.co_posonlyargcount) :]
    if len(partial.args) > code.co_argcount or not partial.keywords.keys() <= set(by_keyword):
        return None
    return dict(zip(names, partial.args, strict=False)) | partial.keywords


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [it for it in ast.walk(tree) if isinstance(it, ast.stmt)]


def _name_of(it: object) -> str:
    return str(getattr(it, "__name__", "shared"))


def _full_name(it: Any) -> str:
    is_plain = it.__module__ in ("builtins", "__main__", None)
    return f"`{it.__qualname__}`" if is_plain else f"`{it.__module__}.{it.__qualname__}`"
