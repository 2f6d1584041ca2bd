"""Take 1 to MAX stones."""

from collections.abc import Iterator

MAX = 3


def moves(pile: int) -> Iterator[int]:
    yield from range(max(0, pile - MAX), pile)
