"""What lastmove raises, and warns of."""

import os
import sys
import warnings
from types import FrameType
from typing import Any


class Error(Exception):
    """Any reason that lastmove has no answer."""

    __module__ = "lastmove"
    # Where compiled rules raised: their name, whether it was in `start`, and the arguments.
    _failed_at: tuple[str, bool, tuple[Any, ...]] | None = None
    # The name of the Python text that raised, and the class of what it raised.
    _raised_in: tuple[str, str] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would leave the cause behind on the worker that raised it.
        return type(self), self.args, {"__cause__": _if_it_pickles(self.__cause__)}


class InputError(Error, ValueError):
    """The game, position or formula is malformed, or the question has no meaning for it."""

    __module__ = "lastmove"


class RulesError(Error):
    """The game's own code failed. What a function raised is the `__cause__`."""

    __module__ = "lastmove"


class LimitError(Error):
    """The answer lies past a limit. It is never replaced by a guess."""

    __module__ = "lastmove"


class TimeLimitError(LimitError):
    """The `time_limit` was reached."""

    __module__ = "lastmove"


class MemoryLimitError(LimitError):
    """The `memory_limit` was reached."""

    __module__ = "lastmove"


class CallbackWarning(UserWarning):
    """A function cannot be compiled, so Python runs it. That is slow, and proves no law."""

    __module__ = "lastmove"


class Unfit(Exception):
    """Why a function cannot be compiled. It never reaches the caller."""


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the line that called into this package."""
    package, level = os.path.dirname(__file__), 1
    frame: FrameType | None = sys._getframe()
    while frame and os.path.dirname(frame.f_code.co_filename) == package:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def _if_it_pickles(cause: BaseException | None) -> BaseException | None:
    import pickle

    try:
        pickle.loads(pickle.dumps(cause))
    except Exception:
        return None
    return cause
