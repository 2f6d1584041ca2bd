"""What the tests share: a naive solver, and a way to run a script in a Python of its own."""

import functools
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import lastmove

ROOT = Path(__file__).parents[2]


def naive(moves, misere=False):
    """Whether the mover wins a position, by plain recursion in CPython."""

    @functools.cache
    def wins(*position):
        options = [it if isinstance(it, tuple) else (it,) for it in moves(*position)]
        return not all(wins(*it) for it in options) if options else misere

    return wins


def called_back(function):
    """The same function, outside the subset."""

    @functools.wraps(function)
    def wrapper(*position, **keywords):
        return function(*position, **keywords)

    return wrapper


def environment():
    """The variables for a Python of its own, without any of the caller's settings for Python."""
    kept = {
        name: value
        for name, value in os.environ.items()
        # Some installations of Python cannot start without PYTHONHOME.
        if not name.startswith("PYTHON") or name == "PYTHONHOME"
    }
    return kept | {"PYTHONPATH": str(Path(lastmove.__file__).parents[1]), "PYTHONUTF8": "1"}


def hear_ctrl_c():
    """Gives a child SIGINT as in a terminal. A background job inherits it ignored or blocked."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    """Runs each test there, and without the variables that change what lastmove does."""
    monkeypatch.chdir(ROOT)
    for name in list(os.environ):
        if name.startswith(("LASTMOVE_", "CLICOLOR", "NO_COLOR", "FORCE_COLOR", "DASK_")):
            monkeypatch.delenv(name)


@pytest.fixture
def python(tmp_path):
    """Runs Python with these arguments in an empty folder, and gives what it prints."""

    def run(*arguments, status=0, input=""):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=environment(),
            input=input,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run
