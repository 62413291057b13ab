"""The table of problems that a solution can be tested on.

A row holds all that differs between them: what the function is called, what the right answer is,
which boards are tried, and what the starter says.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from game.core.count import count_distinct
from game.core.grid import Grid
from game.core.rules import SLIDE_ONLY, Rules
from game.core.solver import find_islands
from game.judge.boards import (
    FILL_GROUPS,
    GROUPS,
    LARGEST_IN_EACH_PLACE,
    LOOKALIKES,
    SHAPE_BATCHES,
    STEMS,
    BoardGroup,
    ShapeBatch,
)
from game.judge.packing import LEGAL_SIDE

Oracle = Callable[[Grid, Rules], int]  # gives the right answer for a board


@dataclass(frozen=True, eq=False, kw_only=True)
class Problem:
    """One thing that a solution may be asked to work out about a grid."""

    name: str  # as `--problem` takes it
    number: int  # on LeetCode
    title: str
    short_title: str  # for a button
    asks_for: str  # what the function returns, such as "the number of islands"
    oracle: Oracle
    has_keys: bool = False  # whether it compares shapes, so that turns and mirrors matter
    is_about_size: bool = False  # whether the islands' sizes are worth showing
    has_text_cells: bool = False  # whether LeetCode gives "1" and "0"; integers will do here too
    longest_side: int = LEGAL_SIDE  # of the boards that LeetCode allows

    function_name: str  # the one that online judges ask for
    # These two are compared with a function's name in small letters, without its underscores.
    usual_names: tuple[str, ...]
    telling_name: re.Pattern[str]  # matches any other name that speaks of this problem

    # The boards, in the order in which they are tried.
    groups: tuple[BoardGroup, ...]
    batches: tuple[ShapeBatch, ...] = ()
    last_groups: tuple[BoardGroup, ...] = ()

    # The starter's words.
    task: str  # completes "... in a grid of 1 and 0"
    steps: tuple[str, ...]  # what to do with each island, once it has been found


def count_islands(grid: Grid, rules: Rules) -> int:
    """Return the number of islands."""
    return len(find_islands(grid, rules))


def size_of_largest(grid: Grid, rules: Rules) -> int:
    """Return the number of cells in the largest island, or 0 if there is no land."""
    return max(map(len, find_islands(grid, rules)), default=0)


DISTINCT = Problem(
    name="distinct",
    number=694,
    title="Number of Distinct Islands",
    short_title="Shapes",
    asks_for="the number of different island shapes",
    oracle=count_distinct,
    has_keys=True,
    function_name="numDistinctIslands",
    usual_names=("numdistinctislands", "countdistinctislands"),
    telling_name=re.compile(r"(?=.*island)(?=.*(distinct|unique|different))"),  # "uniqueislands"
    groups=GROUPS,
    batches=SHAPE_BATCHES,
    last_groups=(STEMS, LOOKALIKES),
    task="Count the distinct island shapes",
    steps=("Make a key for its shape.", "Count the different keys."),
)
COUNT = Problem(
    name="count",
    number=200,
    title="Number of Islands",
    short_title="Islands",
    asks_for="the number of islands",
    oracle=count_islands,
    has_text_cells=True,
    longest_side=300,
    function_name="numIslands",
    usual_names=("numislands",),
    telling_name=re.compile(r"(get|find)?((count|num|number|total)(of)?islands|islands?count)$"),
    groups=FILL_GROUPS,
    task="Count the islands",
    steps=("Count one for each fill.",),
)
LARGEST = Problem(
    name="largest",
    number=695,
    title="Max Area of Island",
    short_title="Largest",
    asks_for="the number of cells in the largest island",
    oracle=size_of_largest,
    is_about_size=True,
    function_name="maxAreaOfIsland",
    usual_names=("maxareaofisland",),
    telling_name=re.compile(r"(?=.*(island|area))(?=.*(max|largest|biggest))"),  # "largestisland"
    groups=(*FILL_GROUPS, LARGEST_IN_EACH_PLACE),
    task="Find the area of the largest island",
    steps=("Count the cells that the fill takes.", "Keep the largest count, or 0."),
)
PROBLEMS = {problem.name: problem for problem in (DISTINCT, COUNT, LARGEST)}

# The *sequel* is the distinct problem with both turns and mirrors, which LeetCode lists apart.
SEQUEL_NUMBER = 711
SEQUEL_NAMES = ("numdistinctislands2", "numdistinctislandsii")  # written as `usual_names` are


@dataclass(frozen=True)
class Variant:
    """A problem under one setting of the rules, as plain data that can be saved."""

    problem_name: str = DISTINCT.name
    rules: Rules = SLIDE_ONLY

    def __post_init__(self) -> None:
        """Raise ValueError if the name, read from a file, is that of no problem."""
        if self.problem_name not in PROBLEMS:
            raise ValueError("there is no such problem")

    @property
    def problem(self) -> Problem:
        """The problem's row in the table."""
        return PROBLEMS[self.problem_name]

    @property
    def is_sequel(self) -> bool:
        """Whether shapes are compared, and both turned and mirrored ones match."""
        return self.problem.has_keys and self.rules.rotations and self.rules.reflections

    @property
    def is_default(self) -> bool:
        """Whether this is the problem that is tested when no other is asked for."""
        return self.number == DISTINCT.number

    @property
    def number(self) -> int:
        """Its number on LeetCode."""
        return SEQUEL_NUMBER if self.is_sequel else self.problem.number

    @property
    def function_name(self) -> str:
        """The name of the function that online judges ask for."""
        return self.problem.function_name + ("2" if self.is_sequel else "")

    def describe(self) -> str:
        """Return the problem's full name, such as "Number of Islands (LeetCode 200)"."""
        title = self.problem.title + (" II" if self.is_sequel else "")
        return f"{title} (LeetCode {self.number})"


# The problems that LeetCode lists.
LISTED = (*map(Variant, PROBLEMS), Variant(rules=Rules(rotations=True, reflections=True)))
