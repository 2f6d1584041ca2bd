"""Wythoff's game, except that only an even number may be taken from the second pile alone."""

from collections.abc import Iterator


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    yield from ((rest, b) for rest in range(a))
    yield from ((a, b - take) for take in range(2, b + 1, 2))
    yield from ((a - take, b - take) for take in range(1, min(a, b) + 1))
