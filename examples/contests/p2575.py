"""Move a piece right, to the first empty cell. A row is a number, and its last cell is bit 0."""

from collections.abc import Iterator


def moves(row: int) -> Iterator[int]:
    empty = 0
    for place in range(20):
        cell = 1 << place
        if not row & cell:
            empty = cell
        elif empty:
            yield row - cell + empty
