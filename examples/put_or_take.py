"""Epstein's game: add or take the largest square in the pile. Play can go on for ever.

A pile above CAP counts as a draw, so a draw here says only that nobody wins below CAP.
"""

from collections.abc import Iterator
from math import isqrt

CAP = 10_000


def result(n: int) -> str | None:
    return "draw" if n > CAP else None


def moves(n: int) -> Iterator[int]:
    if n > 0:
        square = isqrt(n) ** 2
        yield n - square
        yield n + square
