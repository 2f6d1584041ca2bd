"""Move coins down one stair. From the first stair they leave the game."""


def moves(*piles):
    for stair, coins in enumerate(piles):
        for moved in range(1, coins + 1):
            after = list(piles)
            after[stair] -= moved
            if stair > 0:
                after[stair - 1] += moved
            yield tuple(after)
