"""Take 1 to 3 values from the front of ROW, and score them."""

from collections.abc import Iterator

from lastmove import gain

ROW = (1, 2, 3, 7)


def moves(taken: int) -> Iterator[object]:
    for end in range(taken + 1, min(taken + 3, len(ROW)) + 1):
        yield gain(sum(ROW[taken:end]), end)
