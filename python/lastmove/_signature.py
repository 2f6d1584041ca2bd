"""A function's parameters as the shape of a position."""

import inspect
import re
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ._constants import home_of
from ._errors import InputError
from ._words import literal

_KINDS = {"int": "int", "bool": "bool", "str": "str", "tuple": "tuple", "Tuple": "tuple"}
_MAX_ALIASES = 10


@dataclass(frozen=True)
class Parameter:
    name: str
    # `int`, `bool`, `str` or `tuple`, if the function says.
    kind: str | None
    default: str | None = None
    is_rest: bool = False


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]

    @staticmethod
    def of(function: Callable[..., Any], role: str) -> "Signature":
        parameters = []
        for it in _parameters(function, role):
            kind = _kind(it.annotation, home_of(function))
            if it.default is it.empty:
                if it.kind is it.KEYWORD_ONLY:
                    raise InputError(f"{role}: a position has no keywords, such as `{it.name}`")
                if kind == "other":
                    raise InputError(f"{role}: `{it.name}` must be an int, a str or a tuple")
                parameters.append(Parameter(it.name, kind, None, it.kind is it.VAR_POSITIONAL))
                continue
            kind = kind or {int: "int", bool: "bool", str: "str"}.get(type(it.default))
            # From here on the parameters keep their defaults, as constants.
            if kind in (None, "other") or it.kind is it.KEYWORD_ONLY or it.default is None:
                break
            parameters.append(Parameter(it.name, kind, literal(it.default)))
        if not parameters and role != "start":
            raise InputError(f"{role}: the parameters are the position, as in `def {role}(n):`")
        return Signature(tuple(parameters))

    def arguments(self, values: tuple[Any, ...]) -> tuple[Any, ...]:
        """A position of several values may be given as one tuple, just as a move gives it."""
        if not self.parameters:
            return values
        first, *others = self.parameters
        wants_more = first.is_rest or any(it.default is None for it in others)
        is_one_tuple = len(values) == 1 and isinstance(values[0], tuple)
        return values[0] if is_one_tuple and wants_more and first.kind != "tuple" else values

    def shaped_like(self, values: Sequence[object]) -> "Signature":
        """Parameters with no annotation take the types of these values."""
        kinds = [type(it).__name__ for it in values] + ["int"] * len(self.parameters)
        pairs = zip(self.parameters, kinds, strict=False)
        return Signature(tuple(replace(it, kind=it.kind or kind) for it, kind in pairs))

    def declared(self) -> str:
        """What stands between the brackets of a `def`."""
        return ", ".join(
            f"{'*' * it.is_rest}{it.name}: {it.kind or 'int'}"
            + (f" = {it.default}" if it.default else "")
            for it in self.parameters
        )

    def passed(self) -> str:
        """What stands between the brackets of a call that hands the parameters on."""
        return ", ".join("*" * it.is_rest + it.name for it in self.parameters)


def arity(function: Callable[..., Any], role: str) -> int | None:
    """How many values a formula needs, unless it takes any number."""
    try:
        parameters = _parameters(function, role)
    except InputError:
        # Such as `max`, which takes a list.
        return 1
    if any(it.kind is it.VAR_POSITIONAL for it in parameters):
        return None
    return sum(it.default is it.empty for it in parameters)


def _parameters(function: Callable[..., Any], role: str) -> list[inspect.Parameter]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError as error:
        raise InputError(f"{role}: its parameters are not known; call it from a `def`") from error
    return [it for it in parameters if it.kind is not it.VAR_KEYWORD]


def _kind(annotation: Any, home: dict[str, Any]) -> str | None:
    """An annotation in quotes is read, and never run."""
    for _ in range(_MAX_ALIASES):
        if annotation in (inspect.Parameter.empty, Any, object, "Any", "object"):
            return None
        if isinstance(annotation, str):
            name = re.split(r"[\[\s]", annotation.strip("'\" "))[0].rpartition(".")[2]
            if name in _KINDS or name not in home:
                return _KINDS.get(name, "other" if name.lower() in ("list", "set") else None)
            annotation = home[name]
        elif any(annotation is it for it in (int, bool, str, tuple)):
            return str(annotation.__name__)
        elif typing.get_origin(annotation) is typing.Annotated:
            annotation = typing.get_args(annotation)[0]
        else:
            alias = getattr(annotation, "__value__", getattr(annotation, "__supertype__", None))
            annotation = typing.get_origin(annotation) or alias
    return "other"
