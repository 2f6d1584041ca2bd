"""Subtract a divisor other than the number itself."""

from collections.abc import Iterator


def moves(n: int) -> Iterator[int]:
    yield from (n - divisor for divisor in range(1, n) if n % divisor == 0)
