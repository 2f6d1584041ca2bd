"""What a `Game` keeps from question to question."""

import itertools
from typing import Any

from . import _native

_keys = itertools.count()


class Memory:
    """The key of a native solver with its tables and laws, and the latest answers."""

    def __init__(self) -> None:
        self.key = next(_keys)
        # By question: the rules that each game then had, and the answer.
        self.answers: dict[bytes, tuple[list[Any], Any]] = {}

    # At exit, the module's variables may be gone before this object is.
    def __del__(self, forget: Any = _native.forget) -> None:
        forget(self.key)
