"""Take one card or two from an end of a row, and score their numbers."""

from collections.abc import Iterator

from lastmove import gain

CARDS = [(i * i * 31 + i * 17) % 201 - 100 for i in range(4000)]


def moves(first: int, end: int) -> Iterator[object]:
    if first < end:
        yield gain(CARDS[first], (first + 1, end))
        yield gain(CARDS[end - 1], (first, end - 1))
    if first + 1 < end:
        yield gain(CARDS[first] + CARDS[first + 1], (first + 2, end))
        yield gain(CARDS[end - 1] + CARDS[end - 2], (first, end - 2))
