"""Take a stone at the token, and move it along an edge. Vertices count from 1."""

from collections.abc import Iterator

EDGES = ((1, 2), (2, 3))
STONES = (1, 2, 3)


def start(token: int) -> tuple[int, ...]:
    return (token, *STONES)


def moves(token: int, *stones: int) -> Iterator[tuple[int, ...]]:
    if stones[token - 1]:
        left = [count - (vertex == token) for vertex, count in enumerate(stones, 1)]
        yield from ((a + b - token, *left) for a, b in EDGES if token in (a, b))
