"""Wythoff's game: take from one pile, or the same number from both."""


def moves(a, b):
    yield from ((rest, b) for rest in range(a))
    yield from ((a, rest) for rest in range(b))
    yield from ((a - take, b - take) for take in range(1, min(a, b) + 1))
