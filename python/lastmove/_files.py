"""Writing a picture without losing a file."""

import os
from collections.abc import Callable
from pathlib import Path

from . import _native
from ._errors import InputError

# Every rules file, graph file and checkpoint that this process has used. A picture is written by a
# later call than the one that read them, so they must be remembered here.
_inputs: set[str] = set()


def protect(*paths: str | os.PathLike[str] | None) -> None:
    """Keeps `write_picture` from replacing these files, under any name."""
    _inputs.update(os.path.realpath(it) for it in paths if it)


def write_picture(path: str | os.PathLike[str], draw: Callable[[bool], bytes]) -> None:
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise InputError(f"expected FILE.svg or FILE.png, found {os.fspath(path)!r}")
    inputs = list(_inputs) if os.path.exists(path) else []
    _native.write_picture(os.fspath(path), draw(suffix == ".png"), inputs)
