"""Eat the largest pile, or one from each pile. Whoever eats the last candy loses."""

from collections.abc import Iterator

MISERE = True


def moves(*piles: int) -> Iterator[list[int]]:
    if piles:
        yield sorted(piles)[:-1]
        yield sorted(pile - 1 for pile in piles if pile > 1)
