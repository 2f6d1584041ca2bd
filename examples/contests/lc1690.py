"""Remove an end of ROW, and score the sum of what remains."""

from collections.abc import Iterator
from itertools import accumulate

from lastmove import gain

ROW = (5, 3, 1, 4, 2)
BEFORE = (0, *accumulate(ROW))


def moves(first: int = 0, end: int = len(ROW)) -> Iterator[object]:
    if first < end:
        yield gain(BEFORE[end] - BEFORE[first + 1], (first + 1, end))
        yield gain(BEFORE[end - 1] - BEFORE[first], (first, end - 1))
