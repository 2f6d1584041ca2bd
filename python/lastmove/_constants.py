"""`set` for functions: copies that see other constants, while the originals stay as they are."""

import copy
import difflib
import functools
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import CellType, FunctionType
from typing import Any

from ._errors import InputError
from ._reach import CACHED, global_names, reachable

Functions = Mapping[str, Callable[..., Any]]


def with_constants(functions: Functions, constants: Mapping[str, object], name: str) -> Functions:
    """The functions as they would be after an assignment to each of these variables."""
    if not constants:
        return functions
    copier = _Copier(functions, constants)
    copies = {role: copier.copy(function) for role, function in functions.items()}
    for it in reachable(copies.values()):
        if isinstance(it, FunctionType) and id(it.__globals__) in copier.modules:
            for stale in constants.keys() & _variables(it):
                raise InputError(
                    f"`set` cannot change {stale} for `{it.__qualname__}`, which is reached "
                    f"through an object; assign {stale} yourself, or pass it with functools.partial"
                )
    for unknown in sorted(constants.keys() - copier.names):
        near = difflib.get_close_matches(unknown, copier.names, n=1)
        advice = f"; did you mean {near[0]}?" if near else ""
        raise InputError(f"{name} uses no global or enclosing variable {unknown!r}{advice}")
    return copies


def _variables(function: FunctionType) -> tuple[str, ...]:
    return global_names(function.__code__) + function.__code__.co_freevars


class _Copier:
    def __init__(self, roots: Functions, constants: Mapping[str, object]) -> None:
        self.constants = constants
        self.names: set[str] = set()
        # A helper from another module has constants of its own, whatever they are called.
        self.modules = {id(it): dict(it) for it in map(home_of, roots.values()) if it}
        self.copies: dict[int, Any] = {}
        self.cells: dict[int, CellType] = {}

    def copy(self, it: Any) -> Any:
        if id(it) in self.copies:
            return self.copies[id(it)]
        if isinstance(it, FunctionType):
            return self._function(it)
        made = it
        if isinstance(it, CACHED):
            made = functools.lru_cache(**it.cache_parameters())(self.copy(it.__wrapped__))
        elif type(it) is functools.partial:
            keywords = {name: self.copy(value) for name, value in it.keywords.items()}
            made = functools.partial(self.copy(it.func), *map(self.copy, it.args), **keywords)
        elif isinstance(it, dict | list | set):
            # What the copy stores there must not mislead the original.
            with suppress(Exception):
                made = copy.deepcopy(it, self.copies)
        return self.copies.setdefault(id(it), made)

    def _function(self, function: FunctionType) -> FunctionType:
        code, cells = function.__code__, function.__closure__ or ()
        is_own = id(function.__globals__) in self.modules
        module = self.modules.get(id(function.__globals__), function.__globals__)
        new_cells = tuple(self.cells.setdefault(id(it), CellType()) for it in cells)
        made = FunctionType(code, module, function.__name__, None, new_cells)
        self.copies[id(function)] = functools.update_wrapper(made, function, updated=())
        vars(made).update({name: self.copy(it) for name, it in vars(function).items()})
        if not hasattr(function, "__wrapped__"):
            del vars(made)["__wrapped__"]
        made.__defaults__ = tuple(map(self.copy, function.__defaults__ or ())) or None
        keywords = function.__kwdefaults__ or {}
        made.__kwdefaults__ = {name: self.copy(it) for name, it in keywords.items()} or None
        constants = self.constants if is_own else {}
        for name, old, new in zip(code.co_freevars, cells, new_cells, strict=True):
            with suppress(ValueError):
                is_set = name in constants
                new.cell_contents = constants[name] if is_set else self.copy(old.cell_contents)
        if is_own:
            self.names.update(_variables(function))
            for name in global_names(code):
                if name in constants:
                    module[name] = constants[name]
                elif name in function.__globals__:
                    module[name] = self.copy(function.__globals__[name])
        return made


def home_of(function: Any) -> dict[str, Any]:
    """The global variables of the function that a callable stands for."""
    while hasattr(function, "__wrapped__") or isinstance(function, functools.partial):
        function = function.__wrapped__ if hasattr(function, "__wrapped__") else function.func
    found: dict[str, Any] = getattr(function, "__globals__", {})
    return found
