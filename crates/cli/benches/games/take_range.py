"""Take FEWEST to MOST stones."""

from collections.abc import Iterator

FEWEST = 2
MOST = 5


def moves(pile: int) -> Iterator[int]:
    for take in range(FEWEST, min(MOST, pile) + 1):
        yield pile - take
