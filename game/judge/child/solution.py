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

FILE_NAME = "<solution>"  # marks the solution's own frames in a traceback

# A solution may use these modules' names as if it began `from module import *`. Later modules win,
# so that Counter is not typing's.
STAR_IMPORTED = (
    *("typing", "string", "copy", "operator", "math", "bisect", "heapq", "itertools"),
    *("functools", "collections"),
)
# It may use these modules as if it began `import module`.
IMPORTED = (*STAR_IMPORTED, "sys", "re", "json", "random", "queue")


class Plan(TypedDict):
    """What the judge has worked out about a solution, which it hands over in plan.json.

    A statement's *place* is its index among the file's outermost statements.
    """

    text: str  # the whole file
    owners: list[str]  # the classes around the entry, outermost first
    name: str  # the entry's
    line: int  # the entry's
    arguments: list[str]  # what to call it with, such as "grid", "rows" and "columns"
    statements: list[int]  # the places of the statements to run
    once: list[int]  # of those, the ones that need not run again for each board
    needed: list[int]  # of those, the ones that set up a variable which the entry uses
    left_out: dict[str, int]  # the line of each variable that is set by a statement that is not run
    path: str  # "" for a paste
    folders: list[str]  # that it may import from: its own, and then those around that
    own_lines: int  # in a step of Write it, how many come before the earlier functions; or else 0


class Solution:
    """A learner's Python file, compiled a statement at a time, and ready to load and call."""

    def __init__(
        self,
        plan: Plan,
        tree: ast.Module | None = None,
        extra_names: dict[str, Any] | None = None,
        on_skip: Callable[[BaseException], None] = lambda error: None,
    ) -> None:
        """Compile the plan's text, or else `tree`, an altered copy that may use `extra_names`.

        `on_skip` will be called with the error of each statement that fails and is skipped.
        """
        self._plan = plan
        self._on_skip = on_skip
        # In Write it, a supplied `count` or `queue` would hide a beginner's missing variable.
        supplied = _plain_builtins() if plan["own_lines"] else _supplied_builtins()
        self._builtins = supplied | (extra_names or {})
        self._helpers = _install_helpers(tuple(plan["folders"]))
        file_stem = Path(plan["path"]).stem
        self._name = file_stem if file_stem in self._helpers.names else "solution"
        self.module = ModuleType(self._name)
        self._body = (tree or ast.parse(plan["text"], FILE_NAME)).body
        self._statements = {
            place: compiled(ast.Module([self._body[place]], [])) for place in plan["statements"]
        }
        self._place_of_entry = max(
            place for place in self._statements if self._body[place].lineno <= plan["line"]
        )
        # The errors of statements that failed and were skipped.
        self.skipped: dict[str, BaseException] = {}  # by each name that the statement mentions
        self.failed_setup: BaseException | None = None  # the first that the entry relies on
        self.failed_star_import: BaseException | None = None  # a `from module import *`

    def load(self) -> None:
        """Run the file afresh, so that no call meets what another left in a global or a class.

        A statement that fails is skipped, unless it is the one that defines the entry.
        """
        self._start_new_module()
        for place, code in list(self._statements.items()):
            try:
                exec(code, vars(self.module))
            except BaseException as error:
                if place == self._place_of_entry:
                    raise
                self._skip(place, error)
            if place in self._plan["once"]:
                self._statements.pop(place, None)

    def load_instead(self, code: CodeType) -> None:
        """Run some other code afresh in the file's place. It must define the same entry."""
        self._start_new_module()
        exec(code, vars(self.module))

    def _start_new_module(self) -> None:
        """Replace the solution's module with an empty one, and unload its helpers."""
        self._helpers.forget()
        sys.modules[self._name] = self.module = ModuleType(self._name)
        vars(self.module).update(__builtins__=self._builtins, __file__="solution.py")
        self.module.__package__ = PACKAGE
        random.seed(0)

    def _skip(self, place: int, error: BaseException) -> None:
        """Leave a failed statement out of later loads, and keep its error in case it matters.

        It may be only part of a driver: the code that tries the solution out. `place` is its index
        among the outermost statements.
        """
        self._on_skip(error)
        statement = self._body[place]
        code = self._statements.pop(place)
        self.skipped = dict.fromkeys(code.co_names, error) | self.skipped
        if place in self._plan["needed"]:
            self.failed_setup = self.failed_setup or error
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                # A supplied name, such as itertools' `count`, must not stand in for the import.
                self._builtins.pop(alias.asname or alias.name, None)
                if alias.name == "*":
                    self.failed_star_import = error

    def call(self, grid: list[list[Any]], **others: object) -> object:
        """Call the loaded solution's entry on a grid, and return whatever it returns.

        `others` are any further arguments that the plan names.
        """
        values = {"grid": grid, "rows": len(grid), "columns": len(next(iter(grid)))} | others
        arguments = [values[name] for name in self._plan["arguments"]]
        return self._bound_entry(grid)(*arguments)

    def _bound_entry(self, grid: object) -> Callable[..., object]:
        """Return the entry, ready to call. If it is a method, a new object is made for it.

        `grid` is used only to make that object, if its class must be given one argument.
        """
        owner: Any = self.module
        for name in self._plan["owners"]:
            owner = getattr(owner, name)
        entry: Callable[..., object] = getattr(owner, self._plan["name"])
        if isinstance(entry, MethodType):  # a class method
            return entry
        takes_self = _first_parameter(entry) == "self"
        if owner is self.module:
            return MethodType(entry, _object_from(self.module)) if takes_self else entry
        has_extra_parameter = len(signature(entry).parameters) > len(self._plan["arguments"])
        if not (takes_self or has_extra_parameter):  # a static method
            return entry
        instance = owner(grid) if _needs_one_argument(owner.__init__) else owner()
        method: Callable[..., object] = getattr(instance, self._plan["name"])
        return method


def _object_from(module: ModuleType) -> object:
    """Return an object that has a module's functions as its methods.

    Methods that were copied without their class still call each other through `self`.
    """
    members = {name: value for name, value in vars(module).items() if not name.startswith("__")}
    return type("Solution", (), members)()


def _needs_one_argument(constructor: object) -> bool:
    """Return whether an `__init__` must be given exactly one argument besides `self`."""
    if not isinstance(constructor, FunctionType):
        return False
    required = constructor.__code__.co_argcount - len(constructor.__defaults__ or ())
    return required == 2


def _first_parameter(function: Callable[..., object]) -> str:
    """Return the name of a function's first parameter, or "" if it has none."""
    return next(iter(signature(function).parameters), "")


def compiled(module: ast.Module | str) -> CodeType:
    """Return some of the solution's code, compiled. Raises SyntaxError.

    Annotations are not evaluated, so one that names a type that is not here does no harm.
    """
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(module, FILE_NAME, "exec", flags, dont_inherit=True)
    return code


@cache
def _install_helpers(folders: tuple[str, ...]) -> Helpers:
    """Make the modules in these folders importable, only once, and return their finder."""
    helpers = Helpers(folders)
    sys.meta_path.insert(0, helpers)
    return helpers


@cache  # the first call comes before any helper can hide one of these modules
def _supplied_builtins() -> dict[str, object]:
    """Return the names that a solution has without importing them, as on an online judge."""
    names: dict[str, object] = {}
    for module in map(import_module, STAR_IMPORTED):
        public = getattr(module, "__all__", dir(module))
        names |= {name: getattr(module, name) for name in public if not name.startswith("_")}
    return names | {name: import_module(name) for name in IMPORTED} | _plain_builtins()


def _plain_builtins() -> dict[str, object]:
    """Return Python's own built-in names, with those that need a console replaced."""
    return vars(builtins) | {"input": _refuse_input, "exit": sys.exit, "quit": sys.exit}


def _refuse_input(prompt: object = "") -> str:
    """Stand in for `input`, and raise an error that says why there is nothing to read."""
    raise EOFError("input() has nothing to read, since the grid comes as the argument")
