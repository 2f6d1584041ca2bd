"""What the tests share: a naive solver, and a way to run a script in a Python of its own."""

import functools
import os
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
    return {**os.environ, "PYTHONPATH": str(Path(lastmove.__file__).parents[1])}


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def python(tmp_path):
    """Runs Python with these arguments in an empty folder, and gives what it prints."""

    def run(*arguments, status=0, input=None):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment(), input=input, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run
