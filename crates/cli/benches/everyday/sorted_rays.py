"""Take from one of three piles, or the same number from all. The piles are kept sorted."""

from collections.abc import Iterator


def moves(a: int, b: int, c: int) -> Iterator[tuple[int, ...]]:
    for take in range(1, c + 1):
        yield tuple(sorted((a, b, c - take)))
    for take in range(1, b + 1):
        yield tuple(sorted((a, b - take, c)))
    for take in range(1, a + 1):
        yield a - take, b, c
        yield a - take, b - take, c - take
