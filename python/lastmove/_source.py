"""The source of a function, believed only if it compiles to the very code that the function has.

A file may have been edited since it was imported, and a line may hold several lambdas.
"""

import __future__

import ast
import copy
import functools
import inspect
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType
from typing import Any

from ._errors import Unfit

_MAX_CANDIDATES = 50
_FLAGS_THAT_MATTER = (
    inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR | inspect.CO_COROUTINE
)


def definition(code: CodeType) -> ast.FunctionDef:
    """A `def` for the code, with no decorators, defaults or annotations. The caller owns it."""
    return copy.deepcopy(_verified(code, code.co_filename))


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of every function and comprehension in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


# Equal code may come from different files, so the name is part of the key.
@functools.lru_cache(maxsize=1024)
def _verified(code: CodeType, filename: str) -> ast.FunctionDef:
    problem = f"Python has not kept the source of `{code.co_name}`"
    for text in filter(None, _texts(code)):
        if not filename.startswith("<"):
            problem = f"`{code.co_name}` is no longer what {filename} says"
        with suppress(SyntaxError, ValueError, RecursionError):
            functions, imported = _parsed(text)
            named = [it for it in functions if getattr(it, "name", "<lambda>") == code.co_name]
            named.sort(key=lambda it: abs(it.lineno - code.co_firstlineno))
            for node in map(_bare, named[:_MAX_CANDIDATES]):
                # A call of an imported module's function has its own bytecode, except in IPython.
                if any(_compiles_to(code, node, names) for names in (imported, [])):
                    return _as_def(node)
    raise Unfit(problem)


def _texts(code: CodeType) -> Iterator[str]:
    yield "".join(linecache.getlines(code.co_filename))
    linecache.checkcache(code.co_filename)
    with suppress(OSError, IndexError):
        yield "".join(inspect.findsource(code)[0])
    if code.co_filename == "<string>" and sys.argv[:1] == ["-c"]:
        yield sys.orig_argv[-len(sys.argv) :][0]
    if code.co_filename == "<stdin>":
        yield from (it for it in _typed_statements() if code.co_name.strip("<>") in it)


def _typed_statements() -> Iterator[str]:
    """What was typed at the plain prompt, the latest first."""
    readline: Any = sys.modules.get("readline")
    lines: list[str] = []
    for index in range(readline.get_current_history_length() if readline else 0, 0, -1):
        lines.insert(0, readline.get_history_item(index) or "")
        if not lines[0].startswith((" ", "\t", ")", "]", "}", "#")):
            yield "\n".join(lines)
            lines.clear()


@functools.lru_cache(maxsize=16)
def _parsed(text: str) -> tuple[list[ast.FunctionDef | ast.Lambda], list[str]]:
    """Every function in a module, and the names that its top level imports."""
    module = ast.parse(text)
    functions = [it for it in ast.walk(module) if isinstance(it, ast.FunctionDef | ast.Lambda)]
    imported: list[str] = []
    waiting: list[ast.AST] = [module]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.alias) and node.name != "*":
            imported.append(node.asname or node.name.partition(".")[0])
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            waiting.extend(ast.iter_child_nodes(node))
    return functions, imported


def _bare(function: ast.FunctionDef | ast.Lambda) -> ast.FunctionDef | ast.Lambda:
    """A copy without the parts that ran when it was defined."""
    function = copy.deepcopy(function)
    function.args.defaults = []
    function.args.kw_defaults = [None] * len(function.args.kwonlyargs)
    if isinstance(function, ast.FunctionDef):
        function.decorator_list, function.returns = [], None
        for parameter in ast.iter_child_nodes(function.args):
            assert isinstance(parameter, ast.arg)
            parameter.annotation = None
    return function


def _compiles_to(code: CodeType, node: ast.FunctionDef | ast.Lambda, imported: list[str]) -> bool:
    lines = [f"import {name}" for name in imported] + [f"def _({', '.join(code.co_freevars)}):"]
    is_global = isinstance(node, ast.FunctionDef) and node.name not in code.co_freevars
    module = ast.parse("\n".join([*lines, f" global {code.co_name}" if is_global else " pass"]))
    scope = module.body[-1]
    assert isinstance(scope, ast.FunctionDef)
    scope.body.append(node if isinstance(node, ast.stmt) else ast.Expr(node))
    flags = code.co_flags & __future__.annotations.compiler_flag
    try:
        compiled = compile(ast.fix_missing_locations(module), "", "exec", flags, dont_inherit=True)
    except SyntaxError:
        return False
    _, _, own, *_ = nested(compiled)
    return _meaning(own) == _meaning(code)


def _meaning(it: object) -> object:
    """All that decides what code does, wherever it stands. `1`, `1.0` and `True` differ."""
    if isinstance(it, CodeType):
        constants = [
            # Python 3.10 follows a function's code with its qualified name.
            _meaning(constant.rpartition("<locals>.")[2] if type(constant) is str else constant)
            for constant in it.co_consts
        ]
        names = it.co_names, it.co_varnames, it.co_freevars, it.co_cellvars
        counts = it.co_argcount, it.co_posonlyargcount, it.co_kwonlyargcount
        handlers = getattr(it, "co_exceptiontable", b"")
        return it.co_code, constants, names, counts, handlers, it.co_flags & _FLAGS_THAT_MATTER
    if isinstance(it, tuple | frozenset):
        return type(it)(map(_meaning, it))
    return type(it), repr(it) if isinstance(it, float | complex) else it


def _as_def(node: ast.FunctionDef | ast.Lambda) -> ast.FunctionDef:
    if isinstance(node, ast.FunctionDef):
        return node
    function = ast.parse("def _(): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.args, function.body = node.args, [ast.copy_location(ast.Return(node.body), node.body)]
    return ast.copy_location(function, node)
