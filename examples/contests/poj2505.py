"""Multiply the product, at first 1, by 2 to 9. Whoever reaches the goal wins."""

from collections.abc import Iterator


def moves(goal: int, product: int = 1) -> Iterator[tuple[int, int]]:
    if product < goal:
        yield from ((goal, product * factor) for factor in range(2, 10))
