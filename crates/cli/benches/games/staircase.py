"""Slide any coins of one stair to the next below. From stair a they leave the game."""

from collections.abc import Iterator


def moves(a: int, b: int, c: int, d: int) -> Iterator[tuple[int, int, int, int]]:
    yield from ((left, b, c, d) for left in range(a))
    yield from ((a + b - left, left, c, d) for left in range(b))
    yield from ((a, b + c - left, left, d) for left in range(c))
    yield from ((a, b, c + d - left, left) for left in range(d))
