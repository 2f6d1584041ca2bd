"""Turn a connected set of coins. One of them shows tails, and the rest are above and left of it."""

from collections.abc import Iterator

from lastmove import split

Cells = frozenset[tuple[int, int]]


def shapes(corner: tuple[int, int]) -> list[Cells]:
    found = [frozenset([corner])]
    seen = set(found)
    for shape in found:
        for row, column in shape:
            for cell in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                grown = shape | {cell}
                if 0 <= cell[0] <= corner[0] and 0 <= cell[1] <= corner[1] and grown not in seen:
                    seen.add(grown)
                    found.append(grown)
    return found


def moves(row: int, column: int) -> Iterator[object]:
    """A position is one coin that shows tails, and a board is the sum of these."""
    for shape in shapes((row, column)):
        yield split(*(cell for cell in shape if cell != (row, column)))
