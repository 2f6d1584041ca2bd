"""Nim on some of PILES, in which the first move must be in one chosen pile."""

from collections.abc import Iterator

PILES = (2, 4, 5)


def start(first: int, kept: int) -> tuple[int, ...]:
    others = [pile for place, pile in enumerate(PILES) if kept >> place & 1 and place != first]
    return (1, PILES[first], *others)


def moves(is_opening: int, *piles: int) -> Iterator[object]:
    for place in range(1 if is_opening else len(piles)):
        for rest in range(piles[place]):
            yield (0, *piles[:place], rest, *piles[place + 1 :])
