"""Recording a solution as it runs: its lines, the cells that it reads, and its keys."""

import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import islice
from types import FrameType
from typing import Any

from game.judge.child.solution import FILE_NAME, Solution

FEWEST_STEPS, STEPS_A_CELL, MOST_STEPS = 1500, 150, 400_000
LONGEST_KEY, LONGEST_VALUE, MOST_VALUES = 600, 24, 10
COLLECTIONS = (set, dict, list)


class Recorder:
    """A step is a line, with the row and column that it read, if any, and its variables."""

    def __init__(
        self, solution: Solution, set_name: str, cut_short: Callable[[dict[str, Any]], None]
    ) -> None:
        self._solution, self._set_name, self._cut_short = solution, set_name, cut_short
        self._steps: list[list[Any]] = []
        self._most = 0
        self._values: dict[str, int] = {}  # many steps have the same, so each is sent once
        self._set: Collection[object] = ()
        self._added: dict[str, int] = {}  # the step at which each key joined the set
        self._size = 0

    def recording(self, *, is_whole: bool = True) -> dict[str, Any]:
        steps, values = self._steps, list(self._values)
        return {"steps": steps, "values": values, "added": self._added, "is_whole": is_whole}

    def run(self, grid: list[list[int]]) -> None:
        self._most = min(MOST_STEPS, FEWEST_STEPS + STEPS_A_CELL * len(grid) * len(grid[0]))
        _call_traced(self._solution, _watched(grid, self._read), self._trace)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != FILE_NAME:
            return None
        if event == "line":
            self._note_keys(frame)
            self._step(frame)
        elif event == "return":
            self._note_keys(frame)
        return self._trace

    def _step(self, frame: FrameType) -> None:
        if len(self._steps) >= self._most:
            self._cut_short(self.recording(is_whole=False))
        values = self._values.setdefault(_values_in(frame), len(self._values))
        self._steps.append([frame.f_lineno, None, None, values])

    def _read(self, r: int, c: int | None) -> None:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != FILE_NAME:
            frame = frame.f_back
        if frame and self._steps:
            line, row, _, _ = self._steps[-1]
            if row is not None or line != frame.f_lineno:
                self._step(frame)
            self._steps[-1][1:3] = r, c

    def _note_keys(self, frame: FrameType) -> None:
        if self._set_name and not self._size:
            found = _variables(frame).get(self._set_name)
            self._set = found if isinstance(found, COLLECTIONS) else self._set
        if len(self._set) != self._size:
            self._size = len(self._set)
            for key in self._set if self._size < 300 else ():
                self._added.setdefault(spelled(key), len(self._steps) - 1)


def _watched(grid: list[list[int]], read: Callable[[int, int | None], None]) -> list[list[int]]:
    """The same grid, but it tells of each index as it was given: -1 stays -1."""

    class Row(list[int]):
        number = asked_as = 0

        def __getitem__(self, c: Any) -> Any:
            if c == slice(None):  # a copy is watched too
                return row_of(super().__getitem__(c), self.number)
            if isinstance(c, int):
                r, self.asked_as = self.asked_as, self.number
                read(r, c)
            return super().__getitem__(c)

        def __iter__(self) -> Iterator[int]:
            return (self[c] for c in range(len(self)))

        def __deepcopy__(self, _: object) -> Any:
            return self[:]

        def copy(self) -> Any:
            return self[:]

    class Rows(list[Any]):
        def __getitem__(self, r: Any) -> Any:
            if isinstance(r, int) and not -len(self) <= r < len(self):
                read(r, None)
            if isinstance(row := super().__getitem__(r), Row):
                row.asked_as = r
            return row

    def row_of(cells: list[int], number: int) -> Row:
        row = Row(cells)
        row.number = row.asked_as = number
        return row

    return Rows(row_of(cells, number) for number, cells in enumerate(grid))


def collections_of(solution: Solution, grid: list[list[int]]) -> dict[str, list[str]]:
    """By name, those that end with as many members as the answer. One may be the set of keys."""
    last_frames: deque[FrameType] = deque(maxlen=3)  # the entry may hand the work to a helper

    def trace(frame: FrameType, event: str, _: object) -> Any:
        frame.f_trace_lines = False
        if event == "return":
            last_frames.append(frame)
        return trace if frame.f_code.co_filename == FILE_NAME else None

    answer = _call_traced(solution, grid, trace)
    variables = {name: it for frame in last_frames for name, it in _variables(frame).items()}
    return {
        name: sorted(map(spelled, value))
        for kind in COLLECTIONS
        for name, value in variables.items()
        if isinstance(value, kind) and len(value) == answer and value is not grid
    }


def _call_traced(solution: Solution, grid: list[list[int]], trace: Any) -> object:
    sys.settrace(trace)
    try:
        return solution.call(grid)
    finally:
        sys.settrace(None)


def _variables(frame: FrameType) -> dict[str, Any]:
    own = dict(frame.f_locals)
    fields = getattr(own.get("self"), "__dict__", {})
    named = {name: it for name, it in frame.f_globals.items() if not name.startswith("__")}
    return named | {f"self.{name}": it for name, it in fields.items()} | own


def spelled(key: object) -> str:
    """Equal keys get equal text, whatever order a set keeps its members in."""
    if isinstance(key, set | frozenset):
        with suppress(TypeError):
            return _shortened(f"{{{repr(sorted(key))[1:-1]}}}")
    return _shortened(repr(key))


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_KEY else f"{text[:LONGEST_KEY]}… #{hash(text) & 0xFFFFFF:x}"


def _values_in(frame: FrameType) -> str:
    """The numbers and short texts among a call's own variables."""
    outer = frame.f_code.co_freevars
    shown = (
        f"{name}={value!r}"
        for name, value in frame.f_locals.items()
        if name not in outer and _is_brief(value)
    )
    return "  ".join(islice(shown, MOST_VALUES))


def _is_brief(value: object) -> bool:
    if type(value) is tuple:
        return len(value) == 2 and all(type(each) is int for each in value)
    if type(value) is str:
        return len(value) <= LONGEST_VALUE
    return type(value) is int and abs(value) < 10**LONGEST_VALUE
