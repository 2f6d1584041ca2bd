"""Left moves a king, and Right a piece that steps along rows and columns. A capture wins."""

from collections.abc import Iterator

SIDE = 32
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
ANY_WAY = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def left(x: int, y: int, u: int, v: int) -> Iterator[tuple[int, ...]]:
    if (x, y) != (u, v):
        for dx, dy in ANY_WAY:
            if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE:
                yield x + dx, y + dy, u, v


def right(x: int, y: int, u: int, v: int) -> Iterator[tuple[int, ...]]:
    if (x, y) != (u, v):
        for du, dv in STRAIGHT:
            if 0 <= u + du < SIDE and 0 <= v + dv < SIDE:
                yield x, y, u + du, v + dv
