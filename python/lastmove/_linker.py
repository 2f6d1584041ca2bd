"""One function's source, with its global and enclosing variables made those of a rules file."""

import ast
import builtins
from types import BuiltinFunctionType, CellType, FunctionType, ModuleType
from typing import Any, Protocol, TypeGuard

from ._errors import Unfit
from ._reach import global_names
from ._source import definition, nested


class Variables(Protocol):
    # The names that the next draft must not give.
    avoided: set[str]

    def variable(self, owner: object, name: str, value: object) -> str: ...


class Linker(ast.NodeTransformer):
    """Points the free names of one function at top-level variables."""

    def __init__(self, variables: Variables, function: FunctionType) -> None:
        code = function.__code__
        self.variables, self.function, self.node = variables, function, definition(code)
        self.cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        self.free = {*global_names(code), *self.cells}
        self.locals = {name for it in nested(code) for name in it.co_varnames + it.co_cellvars}
        self.stored = {it.id for it in ast.walk(self.node) if _is_store(it)}
        # A parameter, `def`, import or pattern cannot be renamed along with the uses of its name.
        self.fixed = {
            getattr(it, "asname", None) or getattr(it, "name", None) or getattr(it, "arg", None)
            for child in ast.iter_child_nodes(self.node)
            for it in ast.walk(child)
            if not isinstance(it, ast.keyword)
        }
        for name in self.cells.keys() & global_names(code):
            raise self.clash(name)

    def linked(self) -> ast.FunctionDef:
        self.generic_visit(self.node)
        return self.node

    def clash(self, name: str) -> Unfit:
        return Unfit(f"`{name}` means two things in `{self.function.__name__}`")

    def look_up(self, name: str) -> tuple[object, Any]:
        """Where the variable lives, and its value."""
        function: Any = self.function
        owner: CellType | dict[str, Any] = self.cells.get(name, function.__globals__)
        try:
            if isinstance(owner, CellType):
                return owner, owner.cell_contents
            return owner, owner[name] if name in owner else function.__builtins__[name]
        except (KeyError, ValueError):
            raise Unfit(f"`{name}` has no value yet") from None

    def renamed(self, name: str) -> str:
        if name not in self.free:
            return name
        owner, value = self.look_up(name)
        if is_builtin(value) and value.__name__ == name and name not in self.stored:
            return name
        new = self.variables.variable(owner, name, value)
        if new != name and name in self.fixed:
            raise self.clash(name)
        return new if new == name else self.unhidden(new)

    def unhidden(self, name: str) -> str:
        """A local variable must not hide a name that is new to this function."""
        if name in self.locals:
            self.variables.avoided.add(name)
        return name

    def module(self, node: ast.expr) -> ModuleType | None:
        found = None
        if isinstance(node, ast.Name) and node.id in self.free - self.locals - self.stored:
            found = self.look_up(node.id)[1]
        elif isinstance(node, ast.Attribute) and (outer := self.module(node.value)):
            found = vars(outer).get(node.attr)
        return found if isinstance(found, ModuleType) else None

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        module = self.module(node.value)
        if module is None or node.attr not in vars(module):
            return self.generic_visit(node)
        name = self.variables.variable(vars(module), node.attr, vars(module)[node.attr])
        if not isinstance(node.ctx, ast.Load):
            raise Unfit(f"it assigns to `{ast.unparse(node)}`")
        return ast.Name(self.unhidden(name), node.ctx)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self.renamed(node.id), node.ctx)

    def visit_Global(self, node: ast.Global) -> ast.AST:
        return ast.copy_location(ast.Global([self.renamed(it) for it in node.names]), node)

    def visit_Nonlocal(self, node: ast.Nonlocal) -> list[ast.stmt]:
        """An enclosing function's variable has become a global one."""
        statements: list[ast.stmt] = []
        for name in node.names:
            if name in self.cells and name in self.locals:
                raise self.clash(name)
            kind = ast.Global if name in self.cells else ast.Nonlocal
            statements.append(ast.copy_location(kind([self.renamed(name)]), node))
        return statements

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Constant("")
        return self.generic_visit(node)


def _is_store(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)


def is_builtin(it: Any) -> bool:
    is_native = isinstance(it, type | BuiltinFunctionType) and it.__module__ in ("builtins", "io")
    return is_native and vars(builtins).get(it.__name__) is it
