"""What live functions can reach, as far as their bytecode shows."""

import dis
import functools
import itertools
import os
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ._source import nested

CACHED = type(functools.cache(len))
# A longer container is taken to hold data alone.
_MAX_ITEMS = 1000


@functools.lru_cache(maxsize=1024)
def global_names(code: CodeType) -> tuple[str, ...]:
    """The global variables that the code reads or writes."""
    steps = (step for it in nested(code) for step in dis.get_instructions(it))
    return tuple(dict.fromkeys(it.argval for it in steps if it.opname.endswith("_GLOBAL")))


def never_gives(function: object) -> bool:
    """Whether it is a plain function that works, and then only ever returns None."""
    if not isinstance(function, FunctionType):
        return False
    steps = list(dis.get_instructions(function.__code__))
    gives = []
    for before, step in itertools.pairwise([steps[0], *steps]):
        if step.opname.startswith("YIELD_"):
            return False
        if step.opname == "RETURN_CONST":
            gives.append(step.argval is not None)
        elif step.opname == "RETURN_VALUE":
            is_none = before.opname == "LOAD_CONST" and before.argval is None
            gives.append(not is_none or step.is_jump_target)
    # A body of `pass` is a game with no moves.
    is_idle = all(it.opname.startswith(("RESUME", "NOP", "LOAD_CONST", "RETURN_")) for it in steps)
    return bool(gives) and not any(gives) and not is_idle


def tests_identity_of_truths(code: CodeType) -> bool:
    """Whether it has `is True` or `is False`."""
    pairs = (pair for it in nested(code) for pair in itertools.pairwise(dis.get_instructions(it)))
    return any(type(load.argval) is bool and test.opname == "IS_OP" for load, test in pairs)


def reachable(roots: Iterable[object]) -> Iterator[object]:
    """The roots, and the objects that their code can name. Libraries are not looked into."""
    waiting = list(roots)
    packages = {_package(it) for it in waiting} - {"functools", "builtins"}
    seen: dict[int, object] = {}
    names = {"__call__", "__init__", "__iter__", "__next__", "__getitem__", "__wrapped__"}
    # An attribute counts once any function is seen to mention its name.
    namespaces: list[Mapping[str, Any]] = []
    while waiting:
        while waiting:
            it = waiting.pop()
            if id(it) in seen:
                continue
            seen[id(it)] = it
            yield it
            waiting.extend(_held_by(it))
            if isinstance(it, FunctionType) and (_package(it) in packages or not _is_library(it)):
                names.update(name for code in nested(it.__code__) for name in code.co_names)
                waiting.extend(it.__globals__.get(name) for name in global_names(it.__code__))
            with suppress(TypeError):
                namespaces.append(vars(it))
        found = (space[name] for space in namespaces for name in names & space.keys())
        waiting = [it for it in found if id(it) not in seen]


def _held_by(it: Any) -> Iterator[object]:
    if isinstance(it, FunctionType):
        yield from (it.__defaults__, it.__kwdefaults__)
        for cell in it.__closure__ or ():
            with suppress(ValueError):
                yield cell.cell_contents
    elif isinstance(it, functools.partial):
        yield from (it.func, it.args, it.keywords)
    elif isinstance(it, MethodType | staticmethod | classmethod):
        yield from (it.__func__, getattr(it, "__self__", None))
    elif isinstance(it, property):
        yield it.fget
    elif isinstance(it, tuple | list | set | frozenset | dict):
        yield from itertools.islice(it.values() if isinstance(it, dict) else it, _MAX_ITEMS)
    elif isinstance(it, type):
        yield from it.__mro__
    elif not isinstance(it, ModuleType):
        yield type(it)


def _package(it: object) -> str:
    return str(getattr(it, "__module__", "")).partition(".")[0]


def _is_library(function: FunctionType) -> bool:
    return function.__code__.co_filename.startswith(_library_folders())


@functools.cache
def _library_folders() -> tuple[str, ...]:
    folders = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    return ("<frozen ", *(folder + os.sep for folder in [*folders, os.path.dirname(__file__)]))
