"""Take up to `most` stones. The next player may take up to twice as many as you did."""

from collections.abc import Iterator


def moves(pile: int, most: int) -> Iterator[tuple[int, int]]:
    yield from ((pile - take, 2 * take) for take in range(1, min(pile, most) + 1))
