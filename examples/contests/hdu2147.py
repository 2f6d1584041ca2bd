"""A coin goes left, down or diagonally by one, until it is in the corner 1, 1."""

from collections.abc import Iterator


def moves(row: int, column: int) -> Iterator[tuple[int, int]]:
    for down, left in (1, 0), (0, 1), (1, 1):
        if row > down and column > left:
            yield row - down, column - left
