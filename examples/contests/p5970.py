"""Nim on those of PILES that are not dropped."""

from collections.abc import Iterator

PILES = (1, 3, 4, 1, 2)


def start(dropped: int) -> tuple[int, ...]:
    return tuple(pile for place, pile in enumerate(PILES) if not dropped >> place & 1)


def moves(*piles: int) -> Iterator[tuple[int, ...]]:
    for place, pile in enumerate(piles):
        yield from ((*piles[:place], rest, *piles[place + 1 :]) for rest in range(pile))
