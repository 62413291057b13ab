"""The table of problems that a solution can be tested on."""

from dataclasses import dataclass

from game.core.rules import SLIDE_ONLY, Rules


@dataclass(frozen=True)
class Problem:
    """One thing that a solution may be asked to work out about a grid."""

    name: str  # as `--problem` takes it
    number: int  # on LeetCode
    title: str
    short_title: str  # for a button
    function_name: str  # the one that online judges ask for
    asks_for: str  # what the function returns, such as "the number of islands"
    has_keys: bool  # whether it compares shapes, so that turns and mirrors matter


DISTINCT = Problem(
    "distinct",
    694,
    "Number of Distinct Islands",
    "Shapes",
    "numDistinctIslands",
    "the number of different island shapes",
    has_keys=True,
)
COUNT = Problem(
    "count", 200, "Number of Islands", "Islands", "numIslands", "the number of islands", False
)
LARGEST = Problem(
    "largest",
    695,
    "Max Area of Island",
    "Largest",
    "maxAreaOfIsland",
    "the number of cells in the largest island",
    has_keys=False,
)
PROBLEMS = {problem.name: problem for problem in (DISTINCT, COUNT, LARGEST)}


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
