"""Take any number of stones from a pile, or split it in two."""

from lastmove import split


def moves(n):
    yield from range(n)
    for part in range(1, n // 2 + 1):
        yield split(part, n - part)
