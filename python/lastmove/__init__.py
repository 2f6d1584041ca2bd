"""Who wins a two-player game, with which move, and why.

A game is a name from the catalog, the path of a rules file, or a function that gives the moves.

>>> import lastmove
>>> lastmove.solve("nim", 3, 4, 5).winner
'first'
>>> def moves(n):
...     return [n - take for take in (1, 3, 4) if take <= n]
>>> lastmove.solve(moves, 10**100).basis
'proof'
>>> lastmove.law(moves).status
'proved'
"""

from ._commands import check, count, law, solve, table, value
from ._errors import (
    CallbackWarning,
    Error,
    InputError,
    LimitError,
    MemoryLimitError,
    RulesError,
    TimeLimitError,
)
from ._game import Game, Position
from ._moves import Gain, Split, gain, split
from ._native import VERSION
from ._results import Answer, Check, Count, Law, Move
from ._table import Table
from ._value import Value

__version__ = VERSION

__all__ = [
    "Answer",
    "CallbackWarning",
    "Check",
    "Count",
    "Error",
    "Gain",
    "Game",
    "InputError",
    "Law",
    "LimitError",
    "MemoryLimitError",
    "Move",
    "Position",
    "RulesError",
    "Split",
    "Table",
    "TimeLimitError",
    "Value",
    "check",
    "count",
    "gain",
    "law",
    "solve",
    "split",
    "table",
    "value",
]
