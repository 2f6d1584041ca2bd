"""Take one, or replace an even pile by K halves. Equal piles cancel, so K is 1 or 2."""

from collections.abc import Iterator

from lastmove import split

K = 1


def moves(pile: int) -> Iterator[object]:
    if pile > 0:
        yield pile - 1
        if pile % 2 == 0:
            yield split(*[pile // 2] * K)
