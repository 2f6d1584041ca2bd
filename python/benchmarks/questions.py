"""Times repeated questions from Python, and fails if one through a `Game` misses its target."""

import itertools
import sys
import timeit
from collections.abc import Callable

from lastmove import Game, solve

MAX_MICROSECONDS = 20
TAKES = (1, 3, 4)
HUGE = 10**100


def moves(n: int) -> list[int]:
    return [n - take for take in TAKES if take <= n]


def microseconds(question: Callable[[], object]) -> float:
    """The median of five runs, each of at least 0.2 seconds."""
    timer = timeit.Timer(question)
    calls, _ = timer.autorange()
    return sorted(timer.repeat(5, calls))[2] / calls * 1e6


def main() -> int:
    nim, function, counter = Game("nim"), Game(moves), itertools.count()
    rows: dict[str, list[Callable[[], object]]] = {
        "nim 3 4 5": [
            lambda: solve(nim, 3, 4, 5),
            lambda: solve(nim, 3, 4, next(counter)),
            lambda: solve("nim", 3, 4, 5),
        ],
        "a function, 10^100": [
            lambda: solve(function, HUGE),
            lambda: solve(function, HUGE + next(counter)),
            lambda: solve(moves, HUGE),
        ],
    }
    print(f"{'microseconds':20}{'repeated':>14}{'new position':>14}{'no Game':>14}")
    slowest = 0.0
    for name, questions in rows.items():
        times = list(map(microseconds, questions))
        print(f"{name:20}" + "".join(f"{it:14.1f}" for it in times))
        slowest = max(slowest, times[0])
    return int(slowest > MAX_MICROSECONDS)


if __name__ == "__main__":
    sys.exit(main())
