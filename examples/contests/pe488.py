"""Nim on three piles, no two of which may become equal."""

from collections.abc import Iterator


def moves(a: int, b: int, c: int) -> Iterator[tuple[int, int, int]]:
    yield from ((rest, b, c) for rest in range(a) if rest != b and rest != c)
    yield from ((a, rest, c) for rest in range(b) if rest != a and rest != c)
    yield from ((a, b, rest) for rest in range(c) if rest != a and rest != b)
