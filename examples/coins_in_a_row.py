"""Take one or two coins from the front of the row, and keep them. The richer player wins."""

from collections.abc import Iterator

from lastmove import gain


def moves(coins: tuple[int, ...]) -> Iterator[object]:
    for count in (1, 2):
        if count <= len(coins):
            yield gain(sum(coins[:count]), coins[count:])
