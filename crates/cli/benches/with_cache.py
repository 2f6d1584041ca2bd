"""Runs a rules file in CPython, as a memoised search: `with_cache.py RULES N`."""

import inspect
import runpy
import sys
from functools import cache
from itertools import count, product
from types import ModuleType

lastmove = ModuleType("lastmove")
lastmove.__dict__["split"] = lambda *parts: list(parts)
sys.modules["lastmove"] = lastmove
sys.setrecursionlimit(100_000)

rules, size = runpy.run_path(sys.argv[1]), int(sys.argv[2])
moves = rules["moves"]
parameters = inspect.getfullargspec(moves).args


@cache
def wins(*position: int) -> bool:
    if len(parameters) == 1:
        return not all(map(wins, moves(*position)))
    return not all(wins(*option) for option in moves(*position))


@cache
def value(pile: int) -> int:
    reached = {value(first) ^ value(second) for first, second in moves(pile)}
    return next(mex for mex in count() if mex not in reached)


if not parameters:
    print("first" if wins(*[size] * size) else "second")
else:
    label = value if "split" in rules else wins
    print(sum(not label(*point) for point in product(range(size + 1), repeat=len(parameters))))
