"""Cross out a number from 2 to LAST, with its divisors. A position is a mask of those left."""

from collections.abc import Iterator

LAST = 27
DIVISORS = [sum(1 << d for d in range(2, n + 1) if n % d == 0) for n in range(LAST + 1)]


def start() -> int:
    return (1 << (LAST + 1)) - 4


def moves(numbers: int) -> Iterator[int]:
    for n in range(2, LAST + 1):
        if numbers >> n & 1:
            yield numbers & ~DIVISORS[n]
