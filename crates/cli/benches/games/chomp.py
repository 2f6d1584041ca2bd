"""Chomp, in which the poisoned corner is never eaten."""

from collections.abc import Iterator


def moves(*rows: int) -> Iterator[tuple[int, ...]]:
    for y in range(len(rows)):
        for x in range(y == 0, rows[y]):
            yield (*rows[:y], *(min(row, x) for row in rows[y:]))
