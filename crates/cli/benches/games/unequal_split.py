"""Grundy's game: split a pile into two of different sizes."""

from collections.abc import Iterator

from lastmove import split


def moves(n: int) -> Iterator[object]:
    small = 1
    while small < n - small:
        yield split(small, n - small)
        small += 1
