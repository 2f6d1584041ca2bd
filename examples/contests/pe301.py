"""Nim on the piles n, 2n and 3n."""

from collections.abc import Iterator


def start(n: int) -> tuple[int, int, int]:
    return n, 2 * n, 3 * n


def moves(a: int, b: int, c: int) -> Iterator[tuple[int, int, int]]:
    yield from ((rest, b, c) for rest in range(a))
    yield from ((a, rest, c) for rest in range(b))
    yield from ((a, b, rest) for rest in range(c))
