"""Which of a file's functions is the solution. The rules are the same in every language."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.core.errors import quoted
from game.core.rules import Rules
from game.judge.source.text import Unrunnable

Argument = Literal["grid", "rows", "columns"]

USUAL_NAMES = ("numdistinctislands", "countdistinctislands")
TURNING_NAMES = ("numdistinctislands2", "numdistinctislandsii")  # of the problem's sequel
TELLING_NAME = re.compile(r"(?=.*island)(?=.*(distinct|unique|different))")
DRIVER_NAME = re.compile(r"_*(test|print|show|display|dump)", re.I)
SIZE_NAME = re.compile(r".*(row|col).*|[nmrchw]|height|width", re.I)
COLUMNS_NAME = re.compile(r".*col|[cw]", re.I)


class Parameter(NamedTuple):
    name: str
    type: str  # as it is written, if it is
    is_like_a_grid: bool


@dataclass(frozen=True)
class Function:
    name: str
    owners: tuple[str, ...]  # the classes and namespaces around it, outermost first
    line: int
    parameters: tuple[Parameter, ...]  # those that a call must give
    mentions: frozenset[str]  # the names in its body
    may_return_a_count: bool

    @property
    def full_name(self) -> str:
        return ".".join((*self.owners, self.name))

    @property
    def arguments(self) -> tuple[Argument, ...]:
        """What to call it with: a grid, and on some judges its size too. Empty if neither fits."""
        if len(self.parameters) == 1:
            return ("grid",)
        sizes = [each for each in self.parameters if SIZE_NAME.fullmatch(each.name)]
        if (len(self.parameters), len(sizes)) != (3, 2):
            return ()
        rows = sizes[bool(COLUMNS_NAME.match(sizes[0].name))]
        return tuple(
            "rows" if each == rows else "columns" if each in sizes else "grid"
            for each in self.parameters
        )

    @property
    def grid(self) -> Parameter:
        return self.parameters[self.arguments.index("grid")]


@dataclass(frozen=True)
class Entry:
    function: Function
    rivals: int  # other functions with as good a claim
    rank: tuple[int, bool]

    @property
    def is_plain(self) -> bool:
        """Whether the file is surely a solution, and not just code with a function in it."""
        return any(self.rank)

    def __str__(self) -> str:
        return f"{self.function.full_name} (line {self.function.line})"


def choose_entry(functions: Sequence[Function], rules: Rules, wanted: str = "") -> Entry:
    """The best name wins, and then the last definition. Raises Unrunnable."""
    candidates = _named(functions, wanted) if wanted else _likely(functions, rules)
    if not candidates:
        raise Unrunnable(
            "It has no function that takes only a grid and returns a count, such as "
            "numDistinctIslands(grid)."
        )
    ranks = [(_name_rank(each, rules), each.grid.is_like_a_grid) for each in candidates]
    best = [each for each, rank in zip(candidates, ranks, strict=True) if rank == max(ranks)]
    last = min(reversed(best), key=lambda each: len(each.parameters))
    return Entry(last, len(best) - 1, max(ranks))


def _named(functions: Sequence[Function], wanted: str) -> list[Function]:
    ending = "." + wanted.replace("::", ".")
    named = [each for each in functions if f".{each.full_name}".endswith(ending)]
    if not named:
        raise Unrunnable(f"It has no function named {quoted(wanted)}.")
    if not any(each.arguments for each in named):
        raise Unrunnable(f"{named[-1].full_name} does not take only a grid.", named[-1].line)
    return [each for each in named if each.arguments]


def _likely(functions: Sequence[Function], rules: Rules) -> list[Function]:
    fitting = [each for each in functions if each.arguments]
    if usual := [each for each in fitting if _name_rank(each, rules) > 1]:
        return usual
    counting = [
        each
        for each in fitting
        if each.may_return_a_count
        and not DRIVER_NAME.match(each.name)
        and (len(each.parameters) == 1 or _name_rank(each, rules))
    ]
    # A helper such as area(shape) takes one argument too, but the solution calls it. So does a
    # driver such as run(case) call the solution, but what it takes is less like a grid.
    helpers = {
        each
        for caller in counting
        for reached in [called_by(caller, functions)]
        for each in counting
        if each.name in reached and caller.grid.is_like_a_grid >= each.grid.is_like_a_grid
    }
    return (
        [each for each in counting if each not in helpers] or counting or _telling(fitting, rules)
    )


def _telling(functions: Sequence[Function], rules: Rules) -> list[Function]:
    """One that is named as the solution, though it returns no count: running it will show that."""
    return [each for each in functions if _name_rank(each, rules)]


def called_by(function: Function, functions: Sequence[Function]) -> set[str]:
    """Every name that it mentions, itself or through the functions that it calls."""
    bodies: defaultdict[str, set[str]] = defaultdict(set)
    for each in functions:
        bodies[each.name] |= each.mentions
    reached, newest = set[str](), set(function.mentions)
    while newest:
        reached |= newest
        newest = {name for called in newest for name in bodies[called]} - reached
    return reached - {function.name}


def _name_rank(function: Function, rules: Rules) -> int:
    name = function.name.lower().replace("_", "")
    if name in TURNING_NAMES and (rules.rotations or rules.reflections):
        return 3
    return 2 if name in USUAL_NAMES else int(bool(TELLING_NAME.match(name)))
