"""Turn a head to a tail, and up to two coins to its left."""

from itertools import combinations

TURNED = {"H": "T", "T": "H"}


def moves(coins: str):
    for count in 1, 2, 3:
        for places in combinations(range(len(coins)), count):
            if coins[places[-1]] == "H":
                yield "".join(TURNED[c] if i in places else c for i, c in enumerate(coins))
