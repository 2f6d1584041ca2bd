"""Subtract the largest digit, or the least that is not 0."""

from collections.abc import Iterator


def moves(n: int) -> Iterator[int]:
    digits = [int(digit) for digit in str(n) if digit != "0"]
    if digits:
        yield n - max(digits)
        yield n - min(digits)
