"""Take at most `most` stones, and only a submask of the pile."""

from collections.abc import Iterator


def moves(most: int, pile: int) -> Iterator[tuple[int, int]]:
    for take in range(1, most + 1):
        if take & pile == take:
            yield most, pile - take
