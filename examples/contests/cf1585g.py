"""Cut off the top levels of a tree, down to its highest leaf at most. A tree lists its subtrees."""

from collections.abc import Iterator
from typing import Any

from lastmove import split


def moves(tree: tuple[Any, ...]) -> Iterator[object]:
    level = [tree]
    while True:
        below = [child for vertex in level for child in vertex]
        yield split(*below)
        if not all(level):
            return
        level = below
