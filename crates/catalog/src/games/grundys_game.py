"""Grundy's game: split a pile into two of different sizes."""

from lastmove import split


def moves(n):
    for part in range(1, (n + 1) // 2):
        yield split(part, n - part)
