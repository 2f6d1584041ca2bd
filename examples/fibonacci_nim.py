"""Fibonacci Nim: take at most twice what was just taken. The first move may not take all."""

from collections.abc import Iterator


def start(pile: int) -> tuple[int, int]:
    return pile, pile - 1


def moves(pile: int, most: int) -> Iterator[tuple[int, int]]:
    for take in range(1, min(pile, most) + 1):
        yield pile - take, 2 * take
