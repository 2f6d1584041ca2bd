"""Pick unused numbers from 1 to `most`. Whoever brings the total to the goal wins."""

from collections.abc import Iterator


def result(most: int, goal: int, used: int = 0) -> str | None:
    # The problem counts a goal out of reach as a loss for the first player, and 0 as a win.
    if used == 0 and goal > most * (most + 1) // 2:
        return "loss"
    return "win" if used == 0 and goal == 0 else None


def moves(most: int, goal: int, used: int = 0) -> Iterator[tuple[int, int, int]]:
    for pick in range(most, 0, -1):
        if goal > 0 and not used >> pick & 1:
            yield most, goal - pick, used | 1 << pick
