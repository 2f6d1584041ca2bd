"""Clear a vertex, and every coin steps toward it. Only the longest path of coins matters."""

from collections.abc import Iterator


def moves(coins: int) -> Iterator[int]:
    if coins >= 1:
        yield coins - 1
    if coins >= 3:
        yield coins - 2
