"""Choosing a file's *entry*: the function that the judge calls with a grid.

The rules are the same in every language. A function that is named for the problem wins. Failing
that, it is one that takes a grid, returns a count, and is not merely another's helper. One that is
named for another problem is taken to do so.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

from game.core.errors import quoted
from game.judge.problems import PROBLEMS, SEQUEL_NAMES, Problem, Variant
from game.judge.source.text import Unrunnable

Argument = Literal["grid", "rows", "columns"]

DRIVER_NAME = re.compile(r"_*(test|print|show|display|dump)", re.IGNORECASE)  # "print_grid"
# The names of parameters that take the number of rows or of columns; and of columns alone.
SIZE_NAME = re.compile(r".*(row|col).*|[nmrchw]|height|width", re.IGNORECASE)
COLUMNS_NAME = re.compile(r".*col|[cw]", re.IGNORECASE)


class Parameter(NamedTuple):
    """One parameter of a function in a solution."""

    name: str
    type: str  # as it is written, or "" if it is not
    is_like_a_grid: bool


@dataclass(frozen=True)
class Function:
    """What the judge needs to know about one function or method, in any language."""

    name: str
    owners: tuple[str, ...]  # the classes and namespaces around it, outermost first
    line: int
    parameters: tuple[Parameter, ...]  # those that a call must give
    mentions: frozenset[str]  # the names in its body
    may_return_a_count: bool

    @property
    def full_name(self) -> str:
        """Its name after those of the classes around it, such as "Solution.solve"."""
        return ".".join((*self.owners, self.name))

    @property
    def named_for(self) -> Problem | None:
        """The problem that its name speaks of, or None if it speaks of none."""
        return problem_named_by(self.name)

    @property
    def arguments(self) -> tuple[Argument, ...]:
        """What to pass for each parameter, or () if the judge cannot call this function.

        It may take only a grid or, as on some online judges, a grid and its two sizes.
        """
        if len(self.parameters) == 1:
            return ("grid",)
        sizes = [parameter for parameter in self.parameters if SIZE_NAME.fullmatch(parameter.name)]
        if len(self.parameters) != 3 or len(sizes) != 2:
            return ()
        rows, columns = sizes
        if COLUMNS_NAME.match(rows.name):
            rows, columns = columns, rows
        sizes_passed: dict[Parameter, Argument] = {columns: "columns", rows: "rows"}
        return tuple(sizes_passed.get(parameter, "grid") for parameter in self.parameters)

    @property
    def grid_parameter(self) -> Parameter:
        """The parameter that is given the grid. Only a function with `arguments` has one."""
        return self.parameters[self.arguments.index("grid")]


class NameRank(IntEnum):
    """How strongly a function's name says that it is the solution."""

    ORDINARY = 0
    TELLING = 1  # it speaks of the problem that is asked
    USUAL = 2  # it is the one that online judges ask for
    SEQUEL = 3  # it is that of the problem's sequel, and the rules are the sequel's


class Rank(NamedTuple):
    """How much a function looks like the solution. Of two ranks, the greater is the likelier."""

    name: NameRank
    takes_a_grid: bool


@dataclass(frozen=True)
class Entry:
    """The function that the judge has chosen to call. As text, it is "solve (line 3)"."""

    function: Function
    rivals: int  # how many other functions had as good a rank
    rank: Rank

    def __str__(self) -> str:
        """Return the function's name and place, such as "Solution.solve (line 3)"."""
        return f"{self.function.full_name} (line {self.function.line})"


def choose_entry(functions: Sequence[Function], asked: Variant, entry_name: str = "") -> Entry:
    """Return the function most like a solution, among those called `entry_name` if that is given.

    The best rank wins, then the fewest parameters, then the last definition. Raises Unrunnable if
    there is none that can be called.
    """
    if entry_name:
        candidates = _candidates_named(functions, entry_name)
    else:
        candidates = _likely_candidates(functions, asked)
    if not candidates:
        raise Unrunnable(
            "It has no function that takes only a grid and returns a count, such as "
            f"{asked.function_name}(grid)."
        )

    def rank_of(function: Function) -> Rank:
        """Return how like a solution a function is, by its name and its grid parameter."""
        is_for_another_problem = function.named_for not in (None, asked.problem)
        takes_a_grid = function.grid_parameter.is_like_a_grid or is_for_another_problem
        return Rank(name_rank(function.name, asked), takes_a_grid)

    best_rank = max(map(rank_of, candidates))
    best = [function for function in candidates if rank_of(function) == best_rank]
    chosen = min(reversed(best), key=lambda function: len(function.parameters))
    return Entry(chosen, len(best) - 1, best_rank)


def _candidates_named(functions: Sequence[Function], name: str) -> list[Function]:
    """Return the functions called "solve" or "Solution.solve", say, that can be given a grid.

    Raises Unrunnable if there are none.
    """
    ending = "." + name.replace("::", ".")
    named = [function for function in functions if f".{function.full_name}".endswith(ending)]
    if not named:
        raise Unrunnable(f"It has no function named {quoted(name)}.")
    callable_ones = [function for function in named if function.arguments]
    if not callable_ones:
        raise Unrunnable(f"{named[-1].full_name} does not take only a grid.", named[-1].line)
    return callable_ones


def _likely_candidates(functions: Sequence[Function], asked: Variant) -> list[Function]:
    """Return the functions that could be the solution, when the user has named none."""
    callable_ones = [function for function in functions if function.arguments]
    usual = [
        function for function in callable_ones if name_rank(function.name, asked) >= NameRank.USUAL
    ]
    if usual:
        return usual
    counting = [
        function
        for function in callable_ones
        if function.may_return_a_count
        and not DRIVER_NAME.match(function.name)
        and (len(function.parameters) == 1 or function.named_for)
    ]
    if counting:
        helpers = _helpers_among(counting, functions)
        return [function for function in counting if function not in helpers] or counting
    # One that is named as the solution will do though it returns no count. Running it shows that.
    return [function for function in callable_ones if function.named_for]


def _helpers_among(candidates: list[Function], functions: Sequence[Function]) -> set[Function]:
    """Return the candidates that another candidate calls, as a solution calls `area(shape)`.

    A driver such as `run(case)` calls the solution too. It is told apart because what it takes is
    less like a grid.
    """
    helpers = set()
    for caller in candidates:
        reached = names_reached_from(caller, functions)
        caller_takes_a_grid = caller.grid_parameter.is_like_a_grid
        for called in candidates:
            may_be_its_driver = called.grid_parameter.is_like_a_grid and not caller_takes_a_grid
            if called.name in reached and not may_be_its_driver:
                helpers.add(called)
    return helpers


def names_reached_from(function: Function, functions: Sequence[Function]) -> set[str]:
    """Return every other name that a function mentions, itself or through functions it calls."""
    mentions_of: defaultdict[str, set[str]] = defaultdict(set)
    for other in functions:
        mentions_of[other.name] |= other.mentions
    reached: set[str] = set()
    newest = set(function.mentions)
    while newest:
        reached |= newest
        newest = {name for called in newest for name in mentions_of[called]} - reached
    return reached - {function.name}


def problem_named_by(function_name: str) -> Problem | None:
    """Return the problem that a function's name speaks of, or None if it speaks of none."""
    for problem in PROBLEMS.values():
        if name_rank(function_name, Variant(problem.name)) >= NameRank.TELLING:
            return problem
    return None


def name_rank(function_name: str, asked: Variant) -> NameRank:
    """Return how strongly a function's name says that it is the solution to what is asked."""
    name = function_name.lower().replace("_", "")
    problem, rules = asked.problem, asked.rules
    if name in SEQUEL_NAMES and problem.has_keys and (rules.rotations or rules.reflections):
        return NameRank.SEQUEL
    if name in problem.usual_names:
        return NameRank.USUAL
    return NameRank.TELLING if problem.telling_name.match(name) else NameRank.ORDINARY
