"""Calling a step of Write it with the arguments that the judge gives, and telling what it did.

Whether that was right is for the judge to say.
"""

import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, TypedDict

from game.judge.child.edited import MOST_CELLS_TRACED, StepCounter, TooManySteps
from game.judge.child.key_sites import Counting, Rows, Tally, text_of
from game.judge.child.solution import FILE_NAME, Solution, compiled
from game.judge.child.watching import is_a_cell

LONGEST_TEXT = 80  # characters of a value that are reported
MOST_ITEMS = 20  # of a returned collection
LARGEST_NUMBER = 1 << 63

# A call's arguments besides the grid: numbers, and lists of cells. If it has "is_sunk", the grid is
# given with no land.
Given = Mapping[str, Any]
Item = list[int] | str  # a cell, or else the text of something that is no cell


class Returned(TypedDict, total=False):
    """What one call did. It has only the fields that apply."""

    text: str  # of the value that came back
    type: str  # that value's, such as "list"
    number: int  # if it is an integer, True or False
    items: list[Item]  # if it is a collection
    key: int  # if it is an island's key; equal keys on one board share a number
    held: list[Item]  # what the set that it was given holds afterwards, oldest first
    added: int  # how many of those were put there one at a time; they come first


class Raised(TypedDict):
    """How a call failed."""

    message: str  # such as "KeyError: 3", or "" if it took too many steps
    line: int  # the last of the step's own that ran, or 0
    inside: str  # the name of the earlier function that raised it, or ""


class Reply(TypedDict):
    """How some code did on some boards."""

    returns: list[list[Returned]]  # for each board; the calls stop at one that fails
    raised: list[Raised | None]  # for each board
    lines_run: int  # how many different ones
    steps: int  # in the last call


class OrderedSet(set[Any]):
    """A set that remembers the order in which members came to `add`."""

    def __init__(self, members: Iterable[Any] = ()) -> None:
        """Start with some members, which count as added in the order given."""
        self.order = dict.fromkeys(members)
        super().__init__(self.order)

    def add(self, *members: Any) -> None:
        """Add one member, and note it. Given more or fewer, it fails just as any set does."""
        super().add(*members)
        self.order[members[0]] = None


# The player knows it as a set, so Python's messages must call it one.
OrderedSet.__name__ = OrderedSet.__qualname__ = "set"


def arguments_from(given: Given) -> dict[str, Any]:
    """Return a call's arguments, with each list of cells as a set of pairs."""
    return {
        name: OrderedSet(map(tuple, value)) if isinstance(value, list) else value
        for name, value in given.items()
    }


def item_for(value: Any) -> Item:
    """Return a cell as a list, and any other value as its text."""
    return list(value) if is_a_cell(value) else text_of(value)[:LONGEST_TEXT]


class Caller:
    """One function of some code, which is loaded afresh for each board."""

    def __init__(
        self,
        solution: Solution,
        on_error: Callable[[BaseException], None],
        *,
        text: str,
        own_lines: int,
        function: str,
        parameters: list[str],
        steps_a_call: int,
        steps_a_cell: int,
        most_errors: int,
    ) -> None:
        """Compile `text`, whose first `own_lines` are the step's own. Raises SyntaxError."""
        self._solution = solution
        self._on_error = on_error
        self._code = compiled(text)
        self._own_lines = own_lines
        self._function = function
        self._parameters = parameters
        self._steps_a_call, self._steps_a_cell = steps_a_call, steps_a_cell
        self._most_errors = most_errors
        self._counter = StepCounter(solution)

    def reply_for(self, cases: Iterable[tuple[Rows, list[Given]]]) -> Reply:
        """Make the calls for each board, until too many boards have failed, and tell what came."""
        reply = Reply(returns=[], raised=[], lines_run=0, steps=0)
        for grid, calls in cases:
            returns: list[Returned] = []
            reply["returns"].append(returns)
            reply["raised"].append(self._make_calls(grid, calls, returns.append))
            if sum(map(bool, reply["raised"])) >= self._most_errors:
                break
        reply["lines_run"], reply["steps"] = len(self._counter.lines), self._counter.steps
        return reply

    def _make_calls(
        self, grid: Rows, calls: list[Given], note: Callable[[Returned], None]
    ) -> Raised | None:
        """Make one board's calls and note what each did. Return how one failed, or None."""
        keys = Tally(Counting.DIFFERENT)
        try:
            self._solution.load_instead(self._code)
            for given in calls:
                note(self._call(grid, arguments_from(given), keys))
        except BaseException as error:
            self._on_error(error)
            return self._raised(error)
        return None

    def _call(self, grid: Rows, arguments: dict[str, Any], keys: Tally) -> Returned:
        """Call the function once, on a grid of its own, and return what it did."""
        if "grid" in self._parameters:
            is_sunk = arguments.get("is_sunk")
            arguments["grid"] = [[0] * len(row) if is_sunk else row.copy() for row in grid]
        cells, counter = len(grid) * len(grid[0]), self._counter
        counter.steps, counter.most_steps = 0, self._steps_a_call + self._steps_a_cell * cells
        function = getattr(self._solution.module, self._function)
        sys.settrace(counter.on_call if cells <= MOST_CELLS_TRACED else None)
        try:
            value = function(*map(arguments.get, self._parameters))
            returned = Returned(text=text_of(value)[:LONGEST_TEXT], type=type(value).__name__)
            if "island" in arguments:
                with suppress(TypeError):  # it cannot be hashed
                    hash(value)
                    returned["key"] = keys.add(value) or 0
            elif isinstance(value, int):
                returned["number"] = max(-LARGEST_NUMBER, min(LARGEST_NUMBER, value))
            elif isinstance(value, Iterable) and not isinstance(value, str):
                returned["items"] = list(map(item_for, islice(value, MOST_ITEMS)))
        finally:
            sys.settrace(None)
        for held in (it for it in arguments.values() if isinstance(it, OrderedSet)):
            added = [member for member in held.order if member in held]
            returned["held"] = list(map(item_for, [*added, *held.difference(added)]))
            returned["added"] = len(added)
        return returned

    def _raised(self, error: BaseException) -> Raised:
        """Return an exception's message, and where in the code it came from."""
        frames = [
            (line, frame.f_code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename == FILE_NAME
        ]
        own = [line for line, _ in frames if line <= self._own_lines]
        earlier = [name for line, name in frames if line > self._own_lines and name.isidentifier()]
        is_inside = earlier and frames[-1][0] > self._own_lines
        message = f"{type(error).__name__}: {error}"[:200]
        return Raised(
            message="" if isinstance(error, TooManySteps) else message,
            line=own[-1] if own else 0,
            inside=earlier[0] if is_inside else "",
        )
