"""Take one stone, or a prime number of them."""

from collections.abc import Iterator
from math import isqrt


def moves(n: int) -> Iterator[int]:
    for take in range(1, n + 1):
        if all(take % divisor for divisor in range(2, isqrt(take) + 1)):
            yield n - take
