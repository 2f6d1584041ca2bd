"""Take an even number from one pile, and put half of them on the other."""

from collections.abc import Iterator


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    yield from ((a - 2 * half, b + half) for half in range(1, a // 2 + 1))
    yield from ((a + half, b - 2 * half) for half in range(1, b // 2 + 1))
