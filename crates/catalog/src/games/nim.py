"""Take any number of stones from one pile. Whoever takes the last stone wins."""


def moves(*piles):
    for index, pile in enumerate(piles):
        others = piles[:index] + piles[index + 1 :]
        for left_over in range(pile):
            # The order of the piles makes no difference, so sorting saves work.
            yield tuple(sorted((*others, left_over)))
