"""Take any number from one of three piles."""

from collections.abc import Iterator


def moves(a: int, b: int, c: int) -> Iterator[tuple[int, int, int]]:
    yield from ((left, b, c) for left in range(a))
    yield from ((a, left, c) for left in range(b))
    yield from ((a, b, left) for left in range(c))
