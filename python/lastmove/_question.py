"""One question: its command line, the rules that it lends, and the reply in Python's terms."""

import copy
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any, Literal, TypedDict

from . import _native, _words
from ._errors import (
    CallbackWarning,
    Error,
    InputError,
    MemoryLimitError,
    TimeLimitError,
    warn,
)
from ._files import protect
from ._game import Function, Game, GameLike, Player, Position, Rules, Term, are_same, fixed
from ._rules import Code, Formula, Text, relocated


class Options(TypedDict, total=False):
    """What every question takes. `solve` says what each means."""

    misere: bool | None
    first: Player | None
    result: Function | Literal[False] | None
    start: Function | bool | None
    set: Mapping[str, object] | None
    header: bool | None
    method: Literal["auto", "search", "proof"] | None
    compile: Literal["auto", "always", "never"] | None
    time_limit: float | timedelta | None
    memory_limit: int | str | None
    threads: int | None
    checkpoint: str | os.PathLike[str] | None


_OF_THE_GAME = ("result", "start", "set")
_SECONDS_FOR_A_CAUSE = 2
_FLAG = re.compile(
    r"'?(?<![\w-])--(to|from|piles|alphabet|where|sum|losing|grundy|plies|vary|set|start|misere"
    r"|first|method|compile|threads|time-limit|memory-limit|max-moves|program|layout|verdicts"
    r"|timeout|explain|certificate|compare|header|checkpoint|dot)\b(?: <[A-Z,\[\]]+>'?)?"
)


class Question:
    def __init__(self, command: str, options: Options, **flags: object) -> None:
        for unknown in sorted(options.keys() - Options.__optional_keys__):
            raise TypeError(f"{command}() got an unexpected keyword argument {unknown!r}")
        self.command, self.options = command, options
        self.flags = flags | {k: v for k, v in options.items() if k not in _OF_THE_GAME}
        self.words: list[str] = []
        # What the solver is lent, each with the name that its messages use.
        self.lent: list[tuple[str, Text | Code | Formula]] = []

    def about_game(self, game: GameLike, graph: object = None) -> "Question":
        made = self._game(game)
        self.flags["misere"] = made.misere
        self.words.append(self._word(made._rules()))
        if graph is not None:
            self.words.append(_words.for_graph(_words.plain(graph)))
        return self

    def about_position(self, game: "GameLike | Position", values: tuple[Any, ...]) -> "Question":
        if isinstance(game, str) and not values and len(game.split()) > 1:
            terms = [it.split() or [""] for it in re.split(r"\s\+\s", game)]
            game = Position(tuple(Term(Game(it[0]), (), tuple(it[1:])) for it in terms))
        if not isinstance(game, Position):
            position = self._game(game).at(*values)
        elif values:
            raise TypeError(f"{self.command}() takes a game and its position, or a Position alone")
        else:
            position = replace(game, _terms=tuple(self._varied(game._terms)))
        if self.flags.get("misere") is None:
            self.flags["misere"] = position.misere
        self.flags["first"] = self.flags.get("first") or position.first
        for term in position._terms:
            self.words += ["+"] * bool(self.words) + self._term(term)
        return self

    def about_text(self, text: str) -> "Question":
        """A sum of expressions and positions, as `value` reads it."""
        if any(self.options.get(it) is not None for it in _OF_THE_GAME):
            raise InputError("`set`, `start` and `result` need a game apart from its position")
        self.words = re.split(r"\s(\+)\s", text)
        return self

    def with_formula(self, flag: str, formula: "str | Callable[..., Any] | None") -> "Question":
        if callable(formula):
            self.flags[flag] = _lent_word(len(self.lent))
            self.lent.append((flag, Formula.of(flag, formula, flag in ("losing", "where"))))
        elif isinstance(formula, str | None):
            self.flags[flag] = formula
        else:
            raise TypeError(f"`{flag}` is a function, or a Python expression in a string")
        return self

    def ask(self) -> dict[str, Any]:
        """The fields of the command's JSON, and under `reply` all else that came back."""
        for name, it in self.lent:
            if not isinstance(it, Text) and not it.captured:
                if isinstance(it, Code) and self.flags.get("vary"):
                    raise InputError(f"`vary` needs rules that compile: {it.why_called_back}")
                why = it.why_called_back
                warn(
                    f"{name} is called back, which is slow and proves no law: {why}",
                    CallbackWarning,
                )
        try:
            reply = self._reply()
        except Error as error:
            if not self._gives_up_compiling(error):
                self._explain(error)
                raise
        else:
            protect(*reply["inputs"], self.options.get("checkpoint"))
            for remark in reply["remarks"]:
                warn(self._reworded(remark), UserWarning)
            fields: dict[str, Any] = json.loads(reply["json"] or "{}")
            for prose in fields.keys() & {"reason", "stopped", "explanation"}:
                fields[prose] = self._reworded(fields[prose])
            return fields | {"reply": reply | {"text": self._reworded(reply["text"])}}
        return self.ask()

    def _reply(self) -> dict[str, Any]:
        flags = [word for flag, value in self.flags.items() for word in _flag(flag, value)]
        loans = [it.loan(_lent_word(place), name) for place, (name, it) in enumerate(self.lent)]
        return _native.ask([self.command, *flags, "--", *self.words], loans)

    def position(self, terms: Iterable[tuple[Any, ...]], first: Any) -> Position:
        """A position that the solver gave."""
        misere, made = bool(self.flags.get("misere")), []
        for place, name, words, values in terms:
            rules = name if place is None else replace(self._lent_game(place), wants_start=False)
            made.append(Term(fixed(rules, misere), values, tuple(words)))
        return Position(tuple(made), misere, first)

    def _lent_game(self, place: int) -> Text | Code:
        rules = self.lent[place][1]
        assert not isinstance(rules, Formula)
        return rules

    def _game(self, game: GameLike) -> Game:
        given: dict[str, Any] = {it: self.options.get(it) for it in (*_OF_THE_GAME, "misere")}
        return Game(game, **given)

    def _varied(self, terms: tuple[Term, ...]) -> Iterable[Term]:
        if not any(self.options.get(it) is not None for it in _OF_THE_GAME):
            return terms
        if len(terms) > 1:
            raise InputError("in a sum, give `set`, `start` and `result` to each Game")
        return [replace(terms[0], game=self._game(terms[0].game))]

    def _term(self, term: Term) -> list[str]:
        rules, values = term.game._rules(), term.values
        if isinstance(rules, Code):
            values = rules.entered_by().arguments(values)
            rules = rules.shaped_like(values)
        if term.words is not None:
            return [self._word(rules), *term.words]
        if isinstance(rules, str):
            return [rules, *_words.for_catalog(rules, values)]
        first = rules.entered_by().parameters[:1] if isinstance(rules, Code) else None
        # A file's `start` may have no parameter, which only the solver can tell.
        may_be_empty = rules.wants_start if first is None else all(it.is_rest for it in first)
        if not values and not may_be_empty:
            raise InputError(f"expected a position after {rules.name}")
        return [self._word(rules), *(list(map(_words.for_rules, values)) or [_words.EMPTY])]

    def _word(self, rules: Rules) -> str:
        """Terms of one game get one word, so that they share their tables."""
        if isinstance(rules, str):
            return rules
        for place, (_, other) in enumerate(self.lent):
            is_alike = getattr(other, "signatures", None) == getattr(rules, "signatures", None)
            if not isinstance(other, Formula) and is_alike and are_same(rules, other):
                return _lent_word(place)
        name = rules.name
        if any(name == taken for taken, _ in self.lent):
            name += f"#{len(self.lent) + 1}"
        self.lent.append((name, rules))
        return _lent_word(len(self.lent) - 1)

    def _gives_up_compiling(self, error: Error) -> bool:
        """A few corners of Python show themselves to be outside the subset only when they run."""
        found = re.search(r"(\S+), line \d+: Unsupported: (?!a cached generator).*", str(error))
        for place, (name, it) in enumerate(self.lent):
            if found and name == found[1] and not isinstance(it, Text) and it.captured:
                # Neither pickle nor later settings have left anything to call.
                if isinstance(it, Code) and (not it.functions or it.settings):
                    return False
                why = relocated(found[0], name, it.captured).replace("Unsupported: ", "")
                self.lent[place] = name, replace(it, captured=None, why_called_back=why)
                return True
        return False

    def _explain(self, error: Error) -> None:
        for place, (name, it) in enumerate(self.lent):
            if isinstance(it, Code) and error._failed_at and error._failed_at[0] == name:
                error.__cause__ = it.cause_of(error)
            elif isinstance(it, Formula) and it.captured and str(error).startswith(f"{name}, line"):
                error.__cause__ = self._cause_in_formula(place, replace(it, captured=None))
        first, newline, rest = str(error).partition("\n")
        if isinstance(error, TimeLimitError | MemoryLimitError):
            first += (
                f"; --{'time' if isinstance(error, TimeLimitError) else 'memory'}-limit raises it"
            )
        error.args = (self._reworded(first + newline + rest),)

    def _cause_in_formula(self, place: int, called_back: Formula) -> BaseException | None:
        """What the function itself raises, if asking again gets as far quickly."""
        again = copy.copy(self)
        again.flags, again.lent = self.flags | {"time_limit": _SECONDS_FOR_A_CAUSE}, [*self.lent]
        again.lent[place] = self.lent[place][0], called_back
        try:
            again._reply()
        except Error as error:
            return error.__cause__
        return None

    def _reworded(self, message: str) -> str:
        """The command's words, with the user's own files and this package's keywords."""
        for name, it in self.lent:
            if not isinstance(it, Text):
                message = relocated(message, name, it.captured)
        return _FLAG.sub(lambda it: f"`{_keyword(it[1])}`", message) if "--" in message else message


def _lent_word(place: int) -> str:
    return f"<lent {place}>.py"


def _keyword(flag: str) -> str:
    return "from_" if flag == "from" else flag.replace("-", "_")


def _flag(keyword: str, value: Any) -> list[str]:
    flag = "--" + keyword.rstrip("_").replace("_", "-")
    if keyword == "header" and value is not None:
        return [f"{flag}={'yes' if value else 'no'}"]
    # `grundy` is a formula in `check`, and a switch elsewhere.
    if keyword in ("misere", "plies", "explain", "grundy") and not isinstance(value, str):
        value = bool(value)
    if value is None or value is False:
        return []
    if value is True:
        return [flag]
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, float) and keyword in ("to", "from_"):
        raise TypeError(f"`{keyword}` must be an int; write 10**18 for 1e18")
    return [f"{flag}={_native.to_decimal(value) if hasattr(value, '__index__') else value}"]
