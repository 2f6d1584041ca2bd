"""Take a square number of stones."""

from collections.abc import Iterator
from math import isqrt


def moves(n: int) -> Iterator[int]:
    yield from (n - root * root for root in range(1, isqrt(n) + 1))
