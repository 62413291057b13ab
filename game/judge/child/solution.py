"""Loading a Python solution afresh for each call, with what an online judge would supply."""

import __future__

import ast
import builtins
import random
import sys
from collections.abc import Callable
from importlib import import_module
from inspect import signature
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypedDict

FILE_NAME = "<solution>"
BESIDE = "beside_the_solution"  # the package of `from . import helpers`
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
    once: list[int]
    folder: str  # where its own modules may be


class Solution:
    def __init__(
        self, plan: Plan, module: ast.Module | None = None, supplied: dict[str, Any] | None = None
    ) -> None:
        """`module` stands in for the plan's own text, and may use the `supplied` names."""
        self._plan = plan
        self._builtins = _judges_builtins() | (supplied or {})
        sys.modules.setdefault(BESIDE, ModuleType(BESIDE)).__path__ = [plan["folder"] or "."]
        self.module = ModuleType("solution")
        self.skipped: dict[str, BaseException] = {}  # by each name that its statement mentions
        body = (module or ast.parse(plan["text"], FILE_NAME)).body
        self._statements = {place: _compiled(body[place]) for place in plan["statements"]}
        self._home = max(at for at in self._statements if body[at].lineno <= plan["line"])

    def load(self) -> None:
        """So that no call meets what another left in a global, a class or a default argument."""
        sys.modules["solution"] = self.module = ModuleType("solution")
        vars(self.module).update(__builtins__=self._builtins, __file__="solution.py")
        self.module.__package__ = BESIDE
        random.seed(0)
        for place, code in list(self._statements.items()):
            try:
                exec(code, vars(self.module))
            except BaseException as error:
                if place == self._home:
                    raise
                # It may be a driver's, or an import for one. If it matters, a call will show it.
                self.skipped = dict.fromkeys(code.co_names, error) | self.skipped
                del self._statements[place]
            if place in self._plan["once"]:
                self._statements.pop(place, None)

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


def _judges_builtins() -> dict[str, object]:
    names: dict[str, object] = {}
    for module in map(import_module, OPENED):
        public = getattr(module, "__all__", dir(module))
        names |= {name: getattr(module, name) for name in public if not name.startswith("_")}
    names |= {name: import_module(name) for name in IMPORTED} | vars(builtins)
    return names | {"print": _print, "input": _input, "exit": sys.exit, "quit": sys.exit}


def _print(*values: object, file: Any = None, **options: Any) -> None:
    """Nobody reads it, and spelling out a whole grid at every step would pass for a slow search."""
    if file in (None, sys.stdout, sys.stderr):
        sys.stdout.write("printed\n")  # so that it still counts towards the limit
    else:
        print(*values, file=file, **options)


def _input(prompt: object = "") -> str:
    raise EOFError("input() has nothing to read, since the grid comes as the argument")
