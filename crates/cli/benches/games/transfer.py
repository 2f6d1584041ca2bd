"""Take an even number from one pile, and add half of it to the other."""

from collections.abc import Iterator


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    yield from ((a - take, b + take // 2) for take in range(2, a + 1, 2))
    yield from ((a + take // 2, b - take) for take in range(2, b + 1, 2))
