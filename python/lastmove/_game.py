"""Games and their positions."""

import inspect
import os
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any, Literal, TypeAlias

from . import _native, _words
from ._constants import home_of
from ._errors import InputError, warn
from ._files import protect
from ._memory import Memory
from ._rules import Code, Text, settings
from ._snapshot import Snapshot

Function: TypeAlias = Callable[..., Any]
GameLike: TypeAlias = (
    "str | os.PathLike[str] | Function | tuple[Function, Function] | ModuleType | Game"
)
Player: TypeAlias = Literal["left", "right"]
# A built-in game is its name.
Rules: TypeAlias = str | Text | Code


@dataclass(frozen=True)
class _File:
    path: str
    constants: Mapping[str, object] = field(default_factory=dict)
    wants_start: bool = False


@dataclass(frozen=True)
class _Live:
    name: str
    functions: Mapping[str, Function]
    # The variables of the module in which the game is defined.
    home: Mapping[str, object]
    constants: Mapping[str, object] = field(default_factory=dict)


class Game:
    """A game, with all that must be said about it.

    Every function of lastmove takes a plain name, path or function as well. A `Game` is for sums,
    for keeping the settings in one place, for sending rules to another process, and for many
    questions: it keeps the tables and the proved laws from one to the next.

    Args:
        rules: A name from the catalog such as `"bash:3"`, the path of a rules file, a function that
            yields the positions one move away, a pair of them for Left and Right, a module that is
            a rules file, or another `Game` to vary.
        left, right: In place of `rules`, when the players move differently.
        result: A function that ends the game with `"win"`, `"loss"` or `"draw"` for the mover, or
            returns `None` to play on.
        start: A function that turns a problem's numbers into a position, or `True` for that of the
            file or module. Positions are then given as its arguments.
        set: New values for constants. For a function these are global or enclosing variables, and
            the function itself is not changed.
        misere: Whoever cannot move wins.
        name: What answers call a game of functions.

    Files and functions are read again for each question, as Python would. Pickling keeps them as
    they are at that moment.

    >>> from lastmove import solve
    >>> solve(Game("nim").at(3, 4) + Game("bash:3").at(7)).grundy
    4
    """

    __module__ = "lastmove"

    # The rules as they were last read, and for functions what they were read from.
    _latest: tuple[Text | Code, Snapshot | None] | None = None
    _own_memory: Memory | None = None
    # A game in an answer shares the memory of the game that was asked about, while that lives.
    _shared_memory: "weakref.ref[Memory] | None" = None

    def __init__(
        self,
        rules: "GameLike | None" = None,
        /,
        *,
        left: Function | None = None,
        right: Function | None = None,
        result: Function | Literal[False] | None = None,
        start: Function | bool | None = None,
        set: Mapping[str, object] | None = None,
        misere: bool | None = None,
        name: str | None = None,
    ) -> None:
        if (left, right) != (None, None):
            if rules is not None or left is None or right is None:
                raise TypeError("give a game either its rules, or both `left` and `right`")
            rules = (left, right)
        self._misere: bool | None = misere
        if isinstance(rules, Game):
            self._misere = rules._misere if misere is None else misere
        source = _source(rules, result, start)
        if name is not None:
            if not isinstance(source, _Live | Code):
                raise TypeError("`name` is for a game of functions")
            source = replace(source, name=name)
        self._source: Rules | _File | _Live = _varied(source, result, start, dict(set or {}))

    @property
    def name(self) -> str:
        """What answers call it."""
        source = self._source
        if isinstance(source, _File):
            return source.path
        return source if isinstance(source, str) else source.name

    @property
    def misere(self) -> bool:
        """Whether misère play was asked for, or stands as `MISERE = True` beside the function."""
        if self._misere is not None or not isinstance(self._source, _Live):
            return bool(self._misere)
        found = self._source.home.get("MISERE", False)
        if found not in (True, False):
            raise InputError(f"{self.name}: MISERE must be True or False")
        return bool(found)

    def at(self, *position: Any) -> "Position":
        """This game at a position: integers, strings and tuples. Add positions with `+`."""
        return Position((Term(self, tuple(map(_words.plain, position))),), self.misere)

    def _rules(self) -> Rules:
        """The rules as they are now. While they stay the same, so does the object."""
        source, (latest, snapshot) = self._source, self._latest or (None, None)
        if isinstance(source, _File):
            text = _native.read_rules(source.path)
            protect(source.path)
            read = Text(source.path, text, settings(source.constants), source.wants_start)
            self._latest = (latest if latest and latest == read else read), None
            return self._latest[0]
        if not isinstance(source, _Live):
            return source
        if latest and snapshot and snapshot.is_current():
            return latest
        # Only a game that is asked again is worth a snapshot. A variable may have no value yet.
        snapshot = None
        if latest:
            with suppress(ValueError):
                snapshot = Snapshot([*source.functions.values(), *source.constants.values()])
        code = Code.of(source.name, source.functions, source.constants)
        self._latest = (code, snapshot) if code.captured else None
        return code

    def _memory(self) -> Memory:
        memory = self._own_memory or (self._shared_memory() if self._shared_memory else None)
        if memory is None:
            memory = self._own_memory = Memory()
        return memory

    def __reduce__(self) -> tuple[Any, ...]:
        return fixed, (self._rules(), self.misere)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.misere == other.misere and are_same(self._rules(), other._rules())

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Game {self.name}{', misère' * self.misere}>"


def fixed(rules: Rules, misere: bool = False, memory: Memory | None = None) -> Game:
    """A game whose rules no longer follow any file or variable."""
    game = object.__new__(Game)
    game._source, game._misere = rules, misere
    game._shared_memory = weakref.ref(memory) if memory else None
    return game


def are_same(one: Rules, other: Rules) -> bool:
    if isinstance(one, Code) and isinstance(other, Code):
        return one.is_same_game(other)
    return one == other


def _source(rules: Any, result: object, start: object) -> Rules | _File | _Live:
    if isinstance(rules, Game):
        return rules._source
    if isinstance(rules, str):
        return _File(rules) if _native.is_path(rules) else rules
    if isinstance(rules, os.PathLike):
        return _File(os.fsdecode(rules))
    if isinstance(rules, ModuleType):
        defined = {name: it for name, it in vars(rules).items() if callable(it)}
        movers = ["left", "right"] if {"left", "right"} <= defined.keys() else ["moves"]
        for missing in {*movers, *["start"] * (start is True)} - defined.keys():
            raise InputError(f"{rules.__name__} has no function `{missing}`")
        roles = [*movers, "result", *["start"] * (start is True)]
        return _Live(
            rules.__name__, {it: defined[it] for it in roles if it in defined}, vars(rules)
        )
    if isinstance(rules, tuple) and len(rules) == 2 and all(map(callable, rules)):
        live = _Live(
            "/".join(map(_name_of, rules)), {"left": rules[0], "right": rules[1]}, home_of(rules[0])
        )
    elif callable(rules):
        live = _Live(_name_of(rules), {"moves": rules}, home_of(rules))
    else:
        raise TypeError(f"a game is a name, a path or a function, not a {type(rules).__name__!r}")
    if result is None and inspect.isfunction(live.home.get("result")):
        warn(
            f"the function `result` beside {live.name} is not used; "
            "pass result=result, or result=False if it is no part of this game",
            UserWarning,
        )
    return live


def _name_of(function: Any) -> str:
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    return "moves" if name == "<lambda>" else str(name)


def _varied(
    source: Rules | _File | _Live, result: Any, start: Any, constants: dict[str, object]
) -> Rules | _File | _Live:
    if isinstance(source, _Live):
        functions = dict(source.functions)
        for role, given in (("result", result), ("start", start)):
            if callable(given):
                functions[role] = given
            elif given is False:
                functions.pop(role, None)
            elif given is not None and role not in functions:
                raise TypeError(f"`{role}` must be a function")
        return replace(source, functions=functions, constants={**source.constants, **constants})
    if result is not None or callable(start):
        raise InputError("`result` and `start` take a function only beside the function `moves`")
    if isinstance(source, str):
        if constants or start:
            raise InputError(
                "`set` and `start` are for rules; "
                "a built-in game takes its parameter after a colon, as in bash:3"
            )
        return source
    wants_start = source.wants_start if start is None else bool(start)
    if isinstance(source, _File):
        return _File(source.path, {**source.constants, **constants}, wants_start)
    if isinstance(source, Code) and wants_start and "start" not in source.signatures:
        raise InputError(f"there is no function `start` in {source.name}")
    if isinstance(source, Code) and not source.captured and constants:
        varied = Code.of(source.name, source.functions, constants)
        return replace(source, functions=varied.functions, wants_start=wants_start)
    return replace(source, settings=settings(constants, source.settings), wants_start=wants_start)


@dataclass(frozen=True)
class Term:
    game: Game
    values: tuple[Any, ...]
    # The solver's own notation, for a position that it reached.
    words: tuple[str, ...] | None = field(default=None, compare=False)


@dataclass(frozen=True, repr=False)
class Position:
    """A position of one game or of a sum of games. `Game.at` makes one, and so does a move.

    Attributes:
        misere: Whoever cannot move wins.
        first: Who is to move, in a partisan game.
    """

    __module__ = "lastmove"

    _terms: tuple[Term, ...]
    misere: bool = False
    first: Player = "left"

    @property
    def parts(self) -> tuple["Position", ...]:
        """The terms of the sum."""
        return tuple(replace(self, _terms=(it,)) for it in self._terms)

    @property
    def game(self) -> Game:
        """Its game, if it is no sum of several `parts`."""
        return self._only().game

    @property
    def values(self) -> tuple[Any, ...]:
        """What `Game.at` takes to give it, if it is no sum of several `parts`."""
        return self._only().values

    def _only(self) -> Term:
        if len(self._terms) > 1:
            raise InputError(f"{self} is a sum; ask each of its `parts`")
        return self._terms[0]

    def __add__(self, other: "Position") -> "Position":
        """The sum, in which a move is a move in either. The left one says who is to move."""
        if not isinstance(other, Position):
            return NotImplemented
        if self.misere != other.misere:
            raise InputError("a sum is played under one convention; make every game in it misère")
        return replace(self, _terms=self._terms + other._terms)

    def __radd__(self, zero: Literal[0]) -> "Position":
        """This lets `sum` add positions."""
        return self if zero == 0 else NotImplemented

    def __str__(self) -> str:
        terms = (
            [it.game.name, *(it.words or map(_words.for_rules, it.values))] for it in self._terms
        )
        return " + ".join(map(" ".join, terms))

    def __repr__(self) -> str:
        manner = ", misère" * self.misere + ", Right to move" * (self.first == "right")
        return f"<Position {self}{manner}>"
