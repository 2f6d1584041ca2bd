"""Take from one pile, or equally from both."""

from collections.abc import Iterator


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    for take in range(1, max(a, b) + 1):
        for rest in (a - take, b), (a, b - take), (a - take, b - take):
            if min(rest) >= 0:
                yield rest
