"""Each player first discards whole piles, none or some but not all. Then they play Nim.

With --start, a position is just the piles.
"""

from itertools import combinations


def start(*piles):
    return (2, *piles)


def moves(discards_left, *piles):
    if discards_left:
        for count in range(1, len(piles) + 1):
            for kept in combinations(piles, count):
                yield (discards_left - 1, *sorted(kept))
        return
    for index, pile in enumerate(piles):
        others = piles[:index] + piles[index + 1 :]
        for left_over in range(pile):
            yield (0, *sorted((*others, left_over)))
