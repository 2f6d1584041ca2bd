"""Conway's values of partisan games."""

from __future__ import annotations

import functools
import json
import operator
import os
import re
from collections.abc import Iterable
from fractions import Fraction
from numbers import Rational
from typing import Any, Literal, TypeAlias, cast

from . import _native
from ._errors import InputError
from ._files import write_picture
from ._question import Question

Relation: TypeAlias = Literal["<", "=", ">", "||"]


class Value:
    """The canonical form of a short game in normal play. `value` gives that of a position.

    It is made from the field's notation, an `int`, or a `Fraction` whose denominator is a power of
    2. Values add, subtract, negate and multiply by integers. Their order is partial, with Left
    preferring the greater, so that `not a < b` does not make `a >= b`. A value that is a number is
    equal to that number, and hashes as it does.

    >>> up, star = Value("^"), Value("*")
    >>> 2 * up + star
    Value('^^*')
    >>> up > 0, up.compare(star), star + star == 0
    (True, '||', True)
    """

    __module__ = "lastmove"
    # NumPy's integers then leave `+` and `*` to this class.
    __array_ufunc__ = None

    def __init__(self, notation: Value | int | Fraction | str = 0, /) -> None:
        self._form: str
        if isinstance(notation, str):
            self._form = Question("value", {}).about_text(notation).ask()["reply"]["form"]
        else:
            self._form = _form_of(notation)

    @staticmethod
    def from_options(
        left: Iterable[Value | int | Fraction | str], right: Iterable[Value | int | Fraction | str]
    ) -> Value:
        """The value of a game in which Left can move to any of `left`, and Right to `right`."""
        forms = ([Value(it)._form for it in side] for side in (left, right))
        return from_form(_native.make(*forms))

    @property
    def value(self) -> str:
        """Its notation, as `str` gives it. One of more than four million letters ends in `...`."""
        fields = self._described
        return str(fields.get("value") or fields["value_begins"])

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: Left, Right, the next player to move, or the previous one."""
        return cast(Literal["L", "R", "N", "P"], self._described["outcome"])

    @property
    def mean(self) -> Fraction:
        """The number that each copy is worth in a sum of many."""
        return _fraction(self._described["mean"])

    @property
    def temperature(self) -> Fraction:
        """How urgent it is to move. A number m/2^n has -1/2^n."""
        return _fraction(self._described["temperature"])

    @property
    def left_stop(self) -> Fraction:
        """The first number that best play reaches if Left starts."""
        return _fraction(self._described["left_stop"])

    @property
    def right_stop(self) -> Fraction:
        """The first number that best play reaches if Right starts."""
        return _fraction(self._described["right_stop"])

    @property
    def number(self) -> Fraction | None:
        """The number that it is, if it is one."""
        return _fraction(self._form) if re.fullmatch(r"-?\d+(/\d+)?\n", self._form) else None

    @property
    def left(self) -> tuple[Value, ...]:
        """Left's options in the canonical form."""
        return tuple(map(from_form, sorted(_native.options(self._form, True))))

    @property
    def right(self) -> tuple[Value, ...]:
        """Right's options in the canonical form."""
        return tuple(map(from_form, sorted(_native.options(self._form, False))))

    def compare(self, other: Value | int | Fraction | str) -> Relation:
        """`"<"`, `"="`, `">"`, or `"||"` if the two are confused."""
        return cast(Relation, _native.compare(self._form, Value(other)._form))

    def cool(self, by: Value | int | Fraction | str) -> Value:
        """The value when each move is taxed by a number from 0 up."""
        return from_form(_native.cool(self._form, Value(by)._form))

    def svg(self) -> str:
        """The picture of its thermograph."""
        return _native.thermograph(self._form, False).decode()

    def png(self) -> bytes:
        """The same picture as `svg`."""
        return _native.thermograph(self._form, True)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to a file whose name ends in `.svg` or `.png`."""
        write_picture(path, functools.partial(_native.thermograph, self._form))

    def __add__(self, other: Value | int | Fraction) -> Value:
        return _combined((self, 1), (other, 1)) if _is_operand(other) else NotImplemented

    def __sub__(self, other: Value | int | Fraction) -> Value:
        return _combined((self, 1), (other, -1)) if _is_operand(other) else NotImplemented

    def __rsub__(self, other: int | Fraction) -> Value:
        return _combined((other, 1), (self, -1)) if _is_operand(other) else NotImplemented

    def __mul__(self, count: int) -> Value:
        is_integer = hasattr(count, "__index__")
        return _combined((self, operator.index(count))) if is_integer else NotImplemented

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Value:
        return _combined((self, -1))

    def __pos__(self) -> Value:
        return self

    def __lt__(self, other: Value | int | Fraction) -> bool:
        return self.compare(other) == "<" if _is_operand(other) else NotImplemented

    def __le__(self, other: Value | int | Fraction) -> bool:
        return self.compare(other) in ("<", "=") if _is_operand(other) else NotImplemented

    def __gt__(self, other: Value | int | Fraction) -> bool:
        return self.compare(other) == ">" if _is_operand(other) else NotImplemented

    def __ge__(self, other: Value | int | Fraction) -> bool:
        return self.compare(other) in (">", "=") if _is_operand(other) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._form == other._form
        return bool(self.number == other) if isinstance(other, Rational | float) else NotImplemented

    def __hash__(self) -> int:
        number = self.number
        return hash(self._form if number is None else number)

    def __bool__(self) -> bool:
        return self != 0

    def __reduce__(self) -> tuple[Any, ...]:
        return from_form, (self._form,)

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Value({self.value!r})"

    def _repr_svg_(self) -> str | None:
        """The thermograph of a value that is not hot is a bare mast, which says less than text."""
        return self.svg() if self.temperature > 0 else None

    def _repr_png_(self) -> bytes | None:
        return self.png() if self.temperature > 0 else None

    @functools.cached_property
    def _described(self) -> dict[str, str]:
        fields: dict[str, str] = json.loads(_native.describe(self._form))
        return fields


def from_form(form: str) -> Value:
    made = object.__new__(Value)
    made._form = form
    return made


def _is_operand(it: object) -> bool:
    return isinstance(it, Value | Rational)


def _form_of(it: object) -> str:
    if isinstance(it, Value):
        return it._form
    if not isinstance(it, Rational):
        raise TypeError(f"a value is a string, an int or a Fraction, not a {type(it).__name__!r}")
    numerator, denominator = (
        _native.to_decimal(int(part)) for part in (it.numerator, it.denominator)
    )
    if int(it.denominator).bit_count() > 1:
        raise InputError(f"a value's denominator is a power of 2, and {denominator} is none")
    return f"{numerator}\n" if denominator == "1" else f"{numerator}/{denominator}\n"


def _combined(*terms: tuple[object, int]) -> Value:
    return from_form(_native.combine([(_form_of(it), count) for it, count in terms]))


def _fraction(text: str) -> Fraction:
    numerator, _, denominator = text.strip().partition("/")
    return Fraction(_native.from_decimal(numerator) or 0, _native.from_decimal(denominator) or 1)
