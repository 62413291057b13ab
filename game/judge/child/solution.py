"""Loading a Python solution afresh for each call, with what an online judge would supply."""

import __future__

import ast
import builtins
import random
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from inspect import signature
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypedDict

from game.judge.child.helpers import PACKAGE, Helpers

FILE_NAME = "<solution>"
# Their names can be used bare. A later module's win, so that Counter is not typing's.
OPENED = ("typing", "string", "copy", "operator", "math", "bisect", "heapq", "itertools",
          "functools", "collections")  # fmt: skip
IMPORTED = (*OPENED, "sys", "re", "json", "random", "queue")


class Plan(TypedDict):
    text: str
    owners: list[str]
    name: str
    line: int
    arguments: list[str]
    statements: list[int]  # the places of those to run
    once: list[int]  # of those, the ones that need not run again for each board
    needed: list[int]  # of those, the ones that set up a variable which the entry uses
    left_out: dict[str, int]  # the line of each variable that only a driver sets
    path: str  # empty for a paste
    not_helpers: list[str]  # modules beside it that must not be imported


class Solution:
    def __init__(
        self, plan: Plan, module: ast.Module | None = None, supplied: dict[str, Any] | None = None
    ) -> None:
        """`module` stands in for the plan's own text, and may use the `supplied` names."""
        self._plan = plan
        self._builtins = _judges_builtins() | (supplied or {})
        self._helpers = _installed_helpers(plan["path"], tuple(plan["not_helpers"]))
        own_name = Path(plan["path"]).stem
        self._name = own_name if own_name in self._helpers.names else "solution"
        self.module = ModuleType(self._name)
        self._body = body = (module or ast.parse(plan["text"], FILE_NAME)).body
        self._statements = {place: _compiled(body[place]) for place in plan["statements"]}
        self._home = max(at for at in self._statements if body[at].lineno <= plan["line"])
        # The errors of statements that failed and were skipped.
        self.skipped: dict[str, BaseException] = {}  # by each name that the statement mentions
        self.failed_setup: BaseException | None = None
        self.failed_star_import: BaseException | None = None

    def load(self) -> None:
        """Run the file afresh, so that no call meets what another left in a global or a class."""
        self._helpers.forget()
        sys.modules[self._name] = self.module = ModuleType(self._name)
        vars(self.module).update(__builtins__=self._builtins, __file__="solution.py")
        self.module.__package__ = PACKAGE
        random.seed(0)
        for place, code in list(self._statements.items()):
            try:
                exec(code, vars(self.module))
            except BaseException as error:
                if place == self._home:
                    raise
                self._skip(place, error)
            if place in self._plan["once"]:
                self._statements.pop(place, None)

    def _skip(self, place: int, error: BaseException) -> None:
        """Leave out a statement that failed, since it may be a driver's, and keep its error."""
        statement, code = self._body[place], self._statements.pop(place)
        self.skipped = dict.fromkeys(code.co_names, error) | self.skipped
        if place in self._plan["needed"]:
            self.failed_setup = self.failed_setup or error
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                # Or a supplied name, such as itertools' `count`, would stand in for it.
                self._builtins.pop(alias.asname or alias.name, None)
                if alias.name == "*":
                    self.failed_star_import = error

    def call(self, grid: list[list[Any]]) -> object:
        values = {"grid": grid, "rows": len(grid), "columns": len(next(iter(grid)))}
        return self._entry(grid)(*(values[each] for each in self._plan["arguments"]))

    def _entry(self, grid: object) -> Callable[..., object]:
        owner: Any = self.module
        for name in self._plan["owners"]:
            owner = getattr(owner, name)
        entry: Callable[..., object] = getattr(owner, self._plan["name"])
        if isinstance(entry, MethodType):  # a class method
            return entry
        takes_self = _first_parameter(entry) == "self"
        if owner is self.module:
            # Methods that were copied without their class still call each other through self.
            methods = {name: it for name, it in vars(owner).items() if not name.startswith("__")}
            return MethodType(entry, type("Solution", (), methods)()) if takes_self else entry
        wants_more = len(signature(entry).parameters) > len(self._plan["arguments"])
        if not (takes_self or wants_more):
            return entry
        made_by = owner.__init__
        takes_the_grid = (
            isinstance(made_by, FunctionType)
            and made_by.__code__.co_argcount - len(made_by.__defaults__ or ()) == 2
        )
        method: Callable[..., object] = getattr(owner(*[grid] * takes_the_grid), self._plan["name"])
        return method


def _first_parameter(function: Callable[..., object]) -> str:
    return next(iter(signature(function).parameters), "")


def _compiled(statement: ast.stmt) -> CodeType:
    """Annotations are not evaluated, so one that names a type that is not here does no harm."""
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([statement], []), FILE_NAME, "exec", flags, True)
    return code


@cache
def _installed_helpers(path: str, not_helpers: tuple[str, ...]) -> Helpers:
    helpers = Helpers(Path(path).parent if path else None, not_helpers)
    sys.meta_path.insert(0, helpers)
    return helpers


@cache  # made before any helper can hide one of these modules
def _judges_builtins() -> dict[str, object]:
    names: dict[str, object] = {}
    for module in map(import_module, OPENED):
        public = getattr(module, "__all__", dir(module))
        names |= {name: getattr(module, name) for name in public if not name.startswith("_")}
    names |= {name: import_module(name) for name in IMPORTED} | vars(builtins)
    return names | {"input": _input, "exit": sys.exit, "quit": sys.exit}


def _input(prompt: object = "") -> str:
    raise EOFError("input() has nothing to read, since the grid comes as the argument")
