"""The moves that are more than a position."""

import operator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Split:
    """What `split` gives."""

    positions: tuple[object, ...]


@dataclass(frozen=True, slots=True)
class Gain:
    """What `gain` gives."""

    points: int
    position: object


def split(*positions: object) -> Split:
    """A move that leaves the sum of these independent positions."""
    return Split(positions)


def gain(points: int, position: object, /) -> Gain:
    """A move to `position` that scores `points` for the mover."""
    return Gain(operator.index(points), position)
