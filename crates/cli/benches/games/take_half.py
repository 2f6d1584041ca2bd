"""Leave at least half of the stones."""

from collections.abc import Iterator


def moves(pile: int) -> Iterator[int]:
    yield from range((pile + 1) // 2, pile)
