"""Take a square number of stones."""

from collections.abc import Iterator
from math import isqrt


def moves(n: int) -> Iterator[int]:
    for root in range(1, isqrt(n) + 1):
        yield n - root**2
