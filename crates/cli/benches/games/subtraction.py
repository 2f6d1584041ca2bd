"""Take 1, 3 or 4 stones."""

from collections.abc import Iterator


def moves(pile: int) -> Iterator[int]:
    yield from (pile - take for take in (1, 3, 4) if take <= pile)
