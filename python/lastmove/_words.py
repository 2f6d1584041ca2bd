"""Python's values as the words of a position, and as text of any length."""

import operator
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._errors import InputError

EMPTY = "empty"
_VERTEX = re.compile(r"\w+")
_MAX_NESTING = 100
_MAX_DIGITS_SHOWN = 200


def plain(value: Any, depth: int = 0) -> Any:
    """A position's value, made of nothing but `bool`, `int`, `str` and `tuple`."""
    if type(value) is int:
        return value
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if isinstance(value, bool):
        return value
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "__index__"):
        return int(operator.index(value))
    if isinstance(value, Sequence) and not isinstance(value, bytes) and depth <= _MAX_NESTING:
        return tuple(plain(item, depth + 1) for item in value)
    advice = "; write 10**18 for 1e18" if isinstance(value, float) else ""
    raise TypeError(
        f"a position is made of int, str and tuple, nested at most {_MAX_NESTING} deep, "
        f"but this one holds a {type(value).__name__!r}{advice}"
    )


def for_catalog(game: str, values: tuple[Any, ...]) -> list[str]:
    """A string goes as it is, since it may be any notation of a built-in game."""
    words = []
    if values and isinstance(values[0], tuple) and _native.is_on_graph(game):
        words, values = [for_graph(values[0])], values[1:]
    for value in values:
        words += (
            (list(map(_joined, value)) or [EMPTY]) if isinstance(value, tuple) else [_joined(value)]
        )
    return words


def for_graph(graph: Any) -> str:
    """A path or a notation as it is, or a list of edges written inline."""
    if not isinstance(graph, tuple):
        return _joined(graph)
    edges = [list(map(_joined, it)) if isinstance(it, tuple) else [] for it in graph]
    if not edges or not all(len(it) == 2 and all(map(_VERTEX.fullmatch, it)) for it in edges):
        raise InputError("a list of edges holds pairs of names, each made of letters and digits")
    return ",".join(map("-".join, edges))


def _joined(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_joined, value))
    return value if isinstance(value, str) else _native.to_decimal(value)


def for_rules(value: Any, is_inside: bool = False) -> str:
    """One word, which rules read back as exactly this value."""
    if isinstance(value, tuple):
        return f"[{','.join(for_rules(item, True) for item in value)}]"
    if not isinstance(value, str):
        return _native.to_decimal(value)
    is_bare = re.fullmatch(r"[\w.#|/^*-]+", value, re.ASCII) and not is_inside
    return value if is_bare and value.lower() not in (EMPTY, "nothing") else ascii(value)


def literal(value: Any) -> str:
    """Python text for a constant of a rules file."""
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if value is None or isinstance(value, bool | float | str):
        return repr(value)
    if isinstance(value, int):
        return integer_literal(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, tuple | range):
        return "(" + "".join(f"{literal(item)}, " for item in value) + ")"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(literal, value))) + "}" if value else "()"
    raise TypeError(f"a constant of a rules file is a literal, not a {type(value).__name__!r}")


def integer_literal(number: int) -> str:
    """Python limits the digits of a decimal literal, but not those of a hexadecimal one."""
    return str(number) if number.bit_length() < 2000 else hex(number)


def shown(value: Any) -> str:
    """`repr`, which would refuse a number of more than 4300 digits."""
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value))}{',' * (len(value) == 1)})"
    if type(value) is not int:
        return repr(value)
    text = _native.to_decimal(value)
    if len(text) <= _MAX_DIGITS_SHOWN:
        return text
    return f"<{text[:20]}...{text[-20:]}, {len(text.lstrip('-'))} digits>"
