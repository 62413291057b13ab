"""Recording a solution as it runs: its lines, the cells that it reads, and its keys.

Lines come from `sys.settrace`, reads from a grid that reports them, and keys from the site that
`key_sites.py` has found.
"""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from types import FrameType, GeneratorType
from typing import Any

from game.judge.child.key_sites import NO_SITE, KeySite, Rows, Tally, load_with_hook, sites_of
from game.judge.child.solution import FILE_NAME, Plan

# A recording is cut short after so many steps, and so many more for each cell, up to the most.
STEPS_A_BOARD, STEPS_A_CELL, MOST_STEPS = 1500, 150, 400_000
ITEMS_A_PIECE = 4000  # a recording's long lists are sent in pieces of this size
LONGEST_VALUE = 24  # characters or digits, in a variable that is shown
MOST_VALUES = 10  # variables that are shown for one step


def _in_pieces(items: list[Any]) -> list[str]:
    """Return a list as short JSON texts, since reading one long one would hold up the window."""
    pieces = (items[start : start + ITEMS_A_PIECE] for start in range(0, len(items), ITEMS_A_PIECE))
    return [json.dumps(piece, separators=(",", ":")) for piece in pieces]


class Recorder:
    """A recorder of one run of a solution, step by step.

    A step is a list of five: a line's number, the row and the column that it read or else None, the
    index of the text that shows its variables, and the index of the call that it is in.

    A call is a list of four: the index of its caller or None, the line that it was made from, its
    function's name, and the integers among its arguments.
    """

    def __init__(
        self, plan: Plan, key_site: KeySite | None, cut_short: Callable[[dict[str, Any]], None]
    ) -> None:
        """Load the solution. If it runs too long, `cut_short` gets the recording and must quit.

        `key_site` says where its keys pass and how they are counted. With None, no keys are
        recorded.
        """
        site_number, counting = key_site or (NO_SITE, None)
        self._solution = load_with_hook(plan, self._note_key, site_number)
        self._keys = Tally(counting) if counting else None
        self._set_name = ""
        if key_site:
            self._set_name = sites_of(plan)[site_number].collection or "the set"
        self._cut_short = cut_short
        self._steps: list[list[Any]] = []
        self._key_steps: list[tuple[int, int]] = []  # a step, and the number of the key that it had
        self._calls: list[tuple[int | None, int, str, list[int]]] = []
        self._open_calls: list[int] = []  # those that have not returned, outermost first
        self._most_steps = 0
        self._values: dict[str, int] = {}  # many steps show the same text, so each is sent once

    def recording(self, *, is_whole: bool = True) -> dict[str, Any]:
        """Return all that has been recorded, as data that can be sent to the judge as JSON.

        `is_whole` is passed on in it, and is False for a run that was cut short.
        """
        return {
            "steps": _in_pieces(self._steps),
            "values": _in_pieces(list(self._values)),
            "calls": _in_pieces(self._calls),
            "is_whole": is_whole,
            "set_name": self._set_name,
            "keys": self._keys.texts if self._keys else [],
            "key_steps": self._key_steps,
        }

    def run(self, grid: Rows, **others: object) -> object:
        """Call the solution on a grid, record its steps, and return its answer or raise its error.

        `others` are any further arguments that the plan names.
        """
        allowed = len(self._steps) + STEPS_A_BOARD + STEPS_A_CELL * len(grid) * len(grid[0])
        self._most_steps = min(MOST_STEPS, allowed)
        watched = _reporting_reads(grid, self._note_read)
        sys.settrace(self._trace)
        try:
            answer = self._solution.call(watched, **others)
            if isinstance(answer, GeneratorType):  # its lines run only as its values are taken
                list(answer)
            return answer
        finally:
            sys.settrace(None)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        """Add a step for each line of the solution. This is the function for `sys.settrace`.

        Return itself, to go on tracing a frame, or None for a frame that is not the solution's.
        """
        if frame.f_code.co_filename != FILE_NAME:
            return None
        if event == "line":
            self._add_step(frame)
        elif frame.f_code.co_name.startswith("<") and self._open_calls:
            pass  # a comprehension counts as part of the call that it is in
        elif event == "call":
            self._add_call(frame)
        elif event == "return":
            self._open_calls.pop()
        return self._trace

    def _add_call(self, frame: FrameType) -> None:
        """Record a call that is just beginning."""
        code = frame.f_code
        numbers: list[int] = []
        for name in code.co_varnames[: code.co_argcount]:
            value: Any = frame.f_locals.get(name)
            if _is_brief(value) and not isinstance(value, str):
                numbers += value if isinstance(value, tuple) else [value]
        caller = self._open_calls[-1] if self._open_calls else None
        line = frame.f_back.f_lineno if frame.f_back and self._open_calls else 0
        self._open_calls.append(len(self._calls))
        self._calls.append((caller, line, code.co_name, numbers))

    def _add_step(self, frame: FrameType) -> None:
        """Record the line that a frame is on, or cut the run short if it has had too many steps."""
        if len(self._steps) >= self._most_steps:
            self._cut_short(self.recording(is_whole=False))
        values_index = self._values.setdefault(self._variables_of(frame), len(self._values))
        self._steps.append([frame.f_lineno, None, None, values_index, self._open_calls[-1]])

    def _variables_of(self, frame: FrameType) -> str:
        """Return a call's own variables that are short enough to show, such as "r=1  c=2"."""
        outer_names = frame.f_code.co_freevars
        shown = (
            f"{name}={value!r}"
            for name, value in frame.f_locals.items()
            if name not in outer_names and _is_brief(value)
        )
        return "  ".join(islice(shown, MOST_VALUES))

    def _make_step_for_event(self) -> bool:
        """Make the last step one that can hold a read or a key, by adding a step if need be.

        A line may do several such things, or go on after a call. Return False if the solution is
        not running, and so there is nothing to record.
        """
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != FILE_NAME:
            frame = frame.f_back
        if not (frame and self._steps and self._open_calls):
            return False
        line, row, *_ = self._steps[-1]
        has_a_key = self._key_steps and self._key_steps[-1][0] == len(self._steps) - 1
        if row is not None or has_a_key or line != frame.f_lineno:
            self._add_step(frame)
        return True

    def _note_read(self, r: int, c: int | None) -> None:
        """Record that the solution has read the grid at this row and column."""
        if self._make_step_for_event():
            self._steps[-1][1:3] = r, c

    def _note_key(self, _: int, value: Any) -> Any:
        """Record that a value has passed the key site, and return it unchanged."""
        number = self._keys.add(value) if self._keys else None
        if number is not None and self._make_step_for_event():
            self._key_steps.append((len(self._steps) - 1, number))
        return value


def _reporting_reads(grid: Rows, note_read: Callable[[int, int | None], None]) -> Rows:
    """Return a copy of the grid that calls `note_read` with the row and column of every read.

    Indexes are reported as they were given, so -1 stays -1. A row off the board has no column.
    """

    class Row(list[int]):
        """One row, which reports each cell that is read from it or from a copy of it."""

        number = 0  # its true index
        asked_as = 0  # the index by which it was last fetched, which may be negative

        def __getitem__(self, c: Any) -> Any:
            """Report a read of one cell, and return it. A slice of the whole row reports too."""
            if c == slice(None):
                return new_row(super().__getitem__(c), self.number)
            if isinstance(c, int):
                r = self.asked_as
                self.asked_as = self.number
                note_read(r, c)
            return super().__getitem__(c)

        def __iter__(self) -> Iterator[int]:
            """Return an iterator that reports a read of each cell as it reaches it."""
            return (self[c] for c in range(len(self)))

        def __deepcopy__(self, _: object) -> Any:
            """Return a copy of the row that goes on reporting its reads."""
            return self[:]

        def copy(self) -> Any:
            """Return a copy of the row that goes on reporting its reads."""
            return self[:]

    class AllRows(list[Any]):
        """The list of rows, which tells each row the index by which it was fetched."""

        def __getitem__(self, r: Any) -> Any:
            """Return a row. An index that is off the board is reported before it fails."""
            if isinstance(r, int) and not -len(self) <= r < len(self):
                note_read(r, None)
            row = super().__getitem__(r)
            if isinstance(row, Row):
                row.asked_as = r
            return row

    def new_row(cells: list[int], number: int) -> Row:
        """Return a row of these cells that reports its reads as those of row `number`."""
        row = Row(cells)
        row.number = row.asked_as = number
        return row

    return AllRows(new_row(cells, number) for number, cells in enumerate(grid))


def _is_brief(value: object) -> bool:
    """Return whether a value is a short integer, a short string or a pair of integers."""
    if type(value) is str:
        return len(value) <= LONGEST_VALUE
    return is_a_cell(value) or (type(value) is int and abs(value) < 10**LONGEST_VALUE)


def is_a_cell(value: object) -> bool:
    """Return whether a value is a tuple of two integers."""
    return isinstance(value, tuple) and len(value) == 2 and all(type(it) is int for it in value)
