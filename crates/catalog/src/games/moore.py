"""Take any numbers of stones from 1 to K piles. The last stone wins."""

from itertools import product

K = 2


def moves(*piles):
    for after in product(*(range(pile + 1) for pile in piles)):
        if 1 <= sum(left < pile for left, pile in zip(after, piles)) <= K:
            yield after
