"""Runs every `pycon` block of the manual and every docstring's example, and holds the stubs."""

import ast
import doctest
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest
from conftest import ROOT

import lastmove

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples_in(page):
    return re.findall(r"^```pycon\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [it for it in PAGES if examples_in(it)], ids=lambda it: it.name)
def test_a_page_prints_what_it_says(page):
    text, names = "\n".join(examples_in(page)), {"__name__": "__main__"}
    test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


def test_the_docstrings_print_what_they_say():
    names = [f"lastmove.{it.name}" for it in pkgutil.iter_modules(lastmove.__path__)]
    modules = [lastmove, *map(importlib.import_module, names)]
    results = [doctest.testmod(it, optionflags=FLAGS) for it in modules]
    assert sum(it.failed for it in results) == 0
    assert sum(it.attempted for it in results) > 10


def test_everything_public_is_documented():
    for it in (getattr(lastmove, name) for name in lastmove.__all__):
        members = vars(it).items() if isinstance(it, type) else []
        methods = [m for name, m in members if name[0] != "_" and hasattr(m, "__get__")]
        assert all(m.__doc__ for m in [it, *methods] if not inspect.ismemberdescriptor(m)), it


def test_the_stub_names_what_the_native_module_has():
    stub = ast.parse(Path(lastmove.__file__).with_name("_native.pyi").read_text())
    declared = {
        it.name: [parameter.arg for parameter in it.args.args]
        for it in stub.body
        if isinstance(it, ast.FunctionDef)
    }
    functions = inspect.getmembers(lastmove._native, inspect.isbuiltin)
    assert declared == {name: list(inspect.signature(it).parameters) for name, it in functions}
