"""Split a pile into two unequal piles. The piles are kept sorted, and the last to move loses."""

from collections.abc import Iterator

MISERE = True


def moves(*piles: int) -> Iterator[tuple[int, ...]]:
    for i, pile in enumerate(piles):
        others = piles[:i] + piles[i + 1 :]
        for part in range(1, (pile + 1) // 2):
            yield tuple(sorted([*others, part, pile - part]))
