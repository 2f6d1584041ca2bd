"""Remove one or more leaves of a tree, which lists its subtrees. Whoever takes the root wins."""

from collections.abc import Iterator
from itertools import product
from typing import Any

Tree = tuple[Any, ...]


def prunings(tree: Tree) -> list[Tree]:
    """What may be left, as a tuple of no tree or one. The untouched tree comes last."""
    if not tree:
        return [(), (tree,)]
    return [(tuple(sorted(sum(left, ()))),) for left in product(*map(prunings, tree))]


def result(tree: tuple[Any, ...]) -> str | None:
    return None if tree else "win"


def moves(tree: tuple[Any, ...]) -> Iterator[Tree]:
    yield from (left[0] for left in prunings(tree)[:-1])
