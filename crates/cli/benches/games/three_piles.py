"""Project Euler 260: take equally from one, two or all three piles."""

from collections.abc import Iterator
from itertools import product


def moves(a: int, b: int, c: int) -> Iterator[tuple[int, int, int]]:
    for x, y, z in product((0, 1), repeat=3):
        take = 1
        while x + y + z and take * x <= a and take * y <= b and take * z <= c:
            yield a - take * x, b - take * y, c - take * z
            take += 1
