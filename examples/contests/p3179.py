"""Pick a white cell x, and flip x, 2x, ..., kx. A board is the sum of its white cells."""

from collections.abc import Iterator

from lastmove import split

CELLS = 3


def moves(cell: int) -> Iterator[object]:
    for last in range(cell, CELLS + 1, cell):
        yield split(*range(2 * cell, last + 1, cell))
