"""Wythoff's game, in which a move may also take twice as many from one pile as from the other."""

from collections.abc import Iterator


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    for x, y in (1, 0), (0, 1), (1, 1), (1, 2), (2, 1):
        take = 1
        while x * take <= a and y * take <= b:
            yield a - x * take, b - y * take
            take += 1
