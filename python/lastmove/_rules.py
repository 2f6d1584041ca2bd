"""A game's rules as they are at one moment, and as a request gives them."""

import functools
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from . import _callback, _native
from ._callback import MOVERS
from ._capture import Captured, capture, kind_of
from ._constants import Functions, with_constants
from ._errors import Error, InputError, Unfit
from ._reach import never_gives
from ._signature import Signature, arity
from ._words import literal

_MAX_MOVES_REPLAYED = 1_000_000


@dataclass(frozen=True)
class Text:
    """A rules file that has been read."""

    name: str
    text: str
    settings: tuple[str, ...] = ()
    wants_start: bool = False

    def spec(self, name: str) -> dict[str, Any]:
        settings = {"set": self.settings, "start": self.wants_start}
        return {"name": name, "source": self.text, "settings": settings}


@dataclass(frozen=True)
class Code:
    """Python functions: captured as text if they are inside the subset, or else called back."""

    name: str
    # Those of `moves`, or `left` and `right`; and of `result` and `start`, if there are any.
    signatures: Mapping[str, Signature] = field(compare=False)
    captured: Captured | None
    # A captured game that has been through pickle has none, and needs none.
    functions: Functions = field(compare=False)
    why_called_back: str = ""
    settings: tuple[str, ...] = ()
    wants_start: bool = False

    @staticmethod
    def of(name: str, functions: Functions, constants: Mapping[str, object]) -> "Code":
        signatures = {role: Signature.of(it, role) for role, it in functions.items()}
        for role in filter(lambda it: never_gives(functions.get(it)), MOVERS):
            raise InputError(
                f"{name}: `{role}` never gives a move; yield each position, or return their list"
            )
        functions = with_constants(functions, constants, name)
        positions = {role: [it.name for it in each.parameters] for role, each in signatures.items()}
        captured, why = _compiled(name, functions, positions)
        return Code(name, signatures, captured, functions, why, (), "start" in functions)

    def is_same_game(self, other: "Code") -> bool:
        is_live = self.captured is None
        return self == other and (not is_live or self.functions == other.functions)

    def entered_by(self) -> Signature:
        return (
            self.signatures["start"] if self.wants_start else next(iter(self.signatures.values()))
        )

    def shaped_like(self, values: tuple[Any, ...]) -> "Code":
        shaped = {
            role: it.shaped_like(values if (role == "start") == self.wants_start else ())
            for role, it in self.signatures.items()
        }
        return replace(self, signatures=shaped)

    def spec(self, name: str) -> dict[str, Any]:
        text = self.captured.text if self.captured else _callback.preamble(self.functions)
        for role, signature in self.signatures.items():
            if self.captured and any(kind_of(role, it.name) in text for it in signature.parameters):
                for it in signature.parameters:
                    text = text.replace(kind_of(role, it.name), it.kind or "int")
                text += f"{role} = {self.captured.names[role]}\n"
                continue
            text += f"def {role}({signature.declared()}):\n"
            if self.captured:
                text += f"    return {self.captured.names[role]}({signature.passed()})\n"
            else:
                text += _callback.body(role, signature.passed())
        spec = Text(name, text, self.settings, self.wants_start).spec(name)
        return spec | {"origins": self.captured.origins if self.captured else {}}

    def call_back(self) -> Callable[..., object]:
        return _callback.Dispatcher(self.functions)

    def cause_of(self, error: Error) -> Exception | None:
        """What the functions themselves raise where their compiled copies did."""
        if error._failed_at is None or not self.captured:
            return None
        _, is_start, arguments = error._failed_at
        for role in ["start"] if is_start else ["result", *MOVERS]:
            if role not in self.functions:
                continue
            kinds = [it.kind for it in self.signatures[role].parameters]
            pairs = zip(arguments, kinds + kinds[-1:] * len(arguments), strict=False)
            try:
                given = self.functions[role](*(bool(it) if k == "bool" else it for it, k in pairs))
                for _ in itertools.islice(given if role in MOVERS else (), _MAX_MOVES_REPLAYED):
                    pass
            except Exception as cause:
                # The traceback is the user's alone, without this frame.
                own = cause.__traceback__ and cause.__traceback__.tb_next
                if own and error._raised_in and error._raised_in[1] == type(cause).__name__:
                    return cause.with_traceback(own)
        return None

    def __getstate__(self) -> dict[str, Any]:
        if self.captured:
            return {**vars(self), "functions": None}
        # Plain pickle sends only a function's name, and `__main__` is another module over there.
        import cloudpickle

        return {**vars(self), "functions": cloudpickle.dumps(dict(self.functions))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        import pickle

        functions = pickle.loads(state["functions"]) if state["functions"] else {}
        vars(self).update(state, functions=functions)


@dataclass(frozen=True)
class Formula:
    """A function in place of an expression."""

    function: Callable[..., Any]
    is_test: bool
    captured: Captured | None
    why_called_back: str

    @staticmethod
    def of(name: str, function: Callable[..., Any], is_test: bool) -> "Formula":
        return Formula(function, is_test, *_compiled(name, {"formula": function}, {}))

    def spec(self, name: str) -> dict[str, Any]:
        if self.captured:
            source = f"{self.captured.text}_formula = {self.captured.names['formula']}\n"
        else:
            call = f"{_native.CALL_BACK}(*values)"
            source = f"{_native.CALL_BACK} = None\ndef _formula(*values):\n    return {call}\n"
        return {
            "text": "_formula",
            "source": source,
            "origins": self.captured.origins if self.captured else {},
            "arity": arity(self.function, name),
        }

    def call_back(self) -> Callable[..., object]:
        return _callback.formula(self.function, self.is_test)


def settings(constants: Mapping[str, object], before: tuple[str, ...] = ()) -> tuple[str, ...]:
    kept = [it for it in before if it.partition("=")[0] not in constants]
    return (*kept, *(f"{name}={literal(value)}" for name, value in constants.items()))


def _compiled(
    name: str, functions: Functions, positions: Mapping[str, list[str]]
) -> tuple[Captured | None, str]:
    """The functions as text, or why they cannot be."""
    try:
        captured = capture(functions, positions)
        refusal = _vetted(name, captured.text, tuple(captured.origins.items()))
    except Unfit as unfit:
        return None, str(unfit)
    except UnicodeError:
        return None, "a string in it is not Unicode"
    if refusal is None:
        return captured, ""
    message, is_lint = refusal
    if is_lint:
        raise InputError(message)
    return None, message.partition("\n")[0].removeprefix(f"{name}: ")


_vetted = functools.lru_cache(maxsize=16)(_native.vet)
