"""Kayles: a ball knocks down one pin or two neighbours, and may split the row."""

from collections.abc import Iterator

from lastmove import split


def moves(pins: int) -> Iterator[object]:
    for first in range(pins):
        for last in range(first, min(first + 2, pins)):
            yield split(first, pins - 1 - last)
