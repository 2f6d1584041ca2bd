"""Take FEWEST to MAX stones."""

from collections.abc import Iterator

FEWEST = 2
MAX = 5


def moves(pile: int) -> Iterator[int]:
    for take in range(FEWEST, min(MAX, pile) + 1):
        yield pile - take
