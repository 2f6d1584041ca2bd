"""Tells quickly whether captured functions, or anything that they use, have changed."""

import builtins
import collections
import functools
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, repeat
from operator import is_
from types import FunctionType, ModuleType
from typing import Any

from ._capture import library_of
from ._reach import CACHED, global_names
from ._source import nested

_MISSING = object()
_OF_A_FUNCTION = ("__code__", "__defaults__", "__kwdefaults__")


class Snapshot:
    """Every variable, attribute and item that some objects lead to. Values compare by identity."""

    def __init__(self, roots: Iterable[object]) -> None:
        self._namespaces: list[dict[str, Any]] = []
        self._variables: list[str] = []
        self._owners: list[object] = []
        self._attributes: list[str] = []
        self._containers: list[Collection[object]] = []
        waiting, seen = list(roots), {}
        while waiting:
            it = waiting.pop()
            if type(it) not in (int, str, bool, float) and id(it) not in seen:
                seen[id(it)] = it
                waiting.extend(self._watch(it))
        self._sizes, self._values = list(map(len, self._containers)), list(self._read())

    def is_current(self) -> bool:
        try:
            is_as_long = self._sizes == list(map(len, self._containers))
            return is_as_long and all(map(is_, self._read(), self._values))
        except ValueError:
            # An enclosing variable was deleted.
            return False

    def _read(self) -> Iterator[object]:
        return chain(
            map(dict.get, self._namespaces, self._variables, repeat(_MISSING)),
            map(getattr, self._owners, self._attributes),
            *self._containers,
        )

    def _watch(self, it: Any) -> Iterator[object]:
        """Records what can change in the object, and gives the objects that it holds."""
        if isinstance(it, tuple | frozenset):
            yield from it
        elif isinstance(it, list | set | collections.deque):
            self._containers.append(it)
            yield from it
        elif isinstance(it, dict):
            self._containers += [it.keys(), it.values()]
            yield from chain(it.keys(), it.values())
            if isinstance(it, collections.defaultdict):
                yield self._attribute(it, "default_factory")
        elif isinstance(it, functools.partial):
            yield from (it.func, it.args, it.keywords)
        elif isinstance(it, CACHED):
            yield self._attribute(it, "__wrapped__")
        elif isinstance(it, FunctionType) and not library_of(it):
            yield from (vars(it), *(self._attribute(it, name) for name in _OF_A_FUNCTION))
            values = [self._attribute(cell, "cell_contents") for cell in it.__closure__ or ()]
            for name in global_names(it.__code__):
                values.append(self._variable(it.__globals__, name))
                if values[-1] is _MISSING:
                    values.append(self._variable(vars(builtins), name))
            yield from self._with_modules(
                values, {n for c in nested(it.__code__) for n in c.co_names}
            )

    def _with_modules(self, values: list[object], names: set[str]) -> list[object]:
        """Adds the variables with these names in each module among the values, and so on."""
        modules: list[ModuleType] = []
        for it in values:
            if isinstance(it, ModuleType) and it not in modules:
                modules.append(it)
                values += [self._variable(vars(it), name) for name in names & vars(it).keys()]
        return values

    def _variable(self, namespace: dict[str, Any], name: str) -> object:
        self._namespaces.append(namespace)
        self._variables.append(name)
        return namespace.get(name, _MISSING)

    def _attribute(self, owner: object, name: str) -> object:
        self._owners.append(owner)
        self._attributes.append(name)
        return getattr(owner, name)
