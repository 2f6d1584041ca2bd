"""Cut a strip two cells wide out of a sheet, from edge to edge. Up to two sheets are left."""

from collections.abc import Iterator

from lastmove import split


def moves(rows: int, columns: int) -> Iterator[object]:
    if rows > 0 and columns > 0:
        for above in range(rows - 1):
            yield split((above, columns), (rows - 2 - above, columns))
        for before in range(columns - 1):
            yield split((rows, before), (rows, columns - 2 - before))
