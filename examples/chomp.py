"""Chomp: eat a square and all that lie above and right of it. Whoever eats the corner loses."""

from collections.abc import Iterator

MISERE = True


def start(height: int, width: int) -> tuple[int, ...]:
    return (width,) * height


def moves(*rows: int) -> Iterator[tuple[int, ...]]:
    for y, length in enumerate(rows):
        for x in range(length):
            yield rows[:y] + tuple(min(row, x) for row in rows[y:] if x > 0)
