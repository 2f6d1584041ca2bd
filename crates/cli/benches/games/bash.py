"""Take 1 to MOST stones."""

from collections.abc import Iterator

MOST = 3


def moves(pile: int) -> Iterator[int]:
    yield from range(max(0, pile - MOST), pile)
