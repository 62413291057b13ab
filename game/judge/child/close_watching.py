"""Recording a step of Write it, in more detail than other solutions.

Its variables are shown with their collections, and there are *notes* on what each call returned,
on what was printed, and on each cell that a fill marked.
"""

from collections import deque
from collections.abc import Callable, Collection
from itertools import islice
from queue import Queue
from traceback import walk_stack
from types import FrameType
from typing import Any, Literal, NamedTuple

from game.judge.child.key_sites import Counting, KeySite, Rows, Tally, text_of
from game.judge.child.solution import FILE_NAME, Plan
from game.judge.child.watching import Recorder, is_a_cell

MOST_MEMBERS = 6  # of a collection, that are shown
MOST_SORTED = 200  # members; a larger set is shown only by its size
LONGEST_TEXT = 90  # characters
FILL = "fill"  # the function whose last argument holds the marks


class Note(NamedTuple):
    """Something that happened just after a step of a recording."""

    step: int
    sort: Literal["return", "print", "mark"]
    call: int  # in which it happened
    text: str = ""  # what was returned or printed
    cells: list[list[int]] = []  # noqa: RUF012 - those that were marked or returned
    variables: str = ""  # the step's own, as they then were


class CloseRecorder(Recorder):
    """A recorder whose variables are lines such as "seen={(0,0), (0,1)}", and that makes notes."""

    def __init__(
        self, plan: Plan, key_site: KeySite | None, cut_short: Callable[[dict[str, Any]], None]
    ) -> None:
        """Load the step's code, as `Recorder` does."""
        super().__init__(plan, key_site, cut_short)
        vars(self._solution.module).setdefault("print", self._note_printing)
        self._own_lines = plan["own_lines"]
        self._notes: list[Note] = []
        self._marks: set[Any] = set()  # the set that fill was last given
        self._marks_noted: set[Any] = set()

    def recording(self, *, is_whole: bool = True) -> dict[str, Any]:
        """Return all that has been recorded, with the notes."""
        return super().recording(is_whole=is_whole) | {"notes": self._notes}

    def run(self, grid: Rows, **others: object) -> object:
        """Record one call. If it is given an island, then what it returns is a key."""
        value = super().run(grid, **others)
        if "island" in others:
            self._keys = self._keys or Tally(Counting.DIFFERENT)
            self._key_steps.append((len(self._steps) - 1, self._keys.add(value) or 0))
        return value

    def _note(self, sort: Literal["return", "print", "mark"], **details: Any) -> None:
        """Add a note after the latest step."""
        if self._steps and self._open_calls:
            self._notes.append(Note(len(self._steps) - 1, sort, self._open_calls[-1], **details))

    def _note_printing(self, *values: object, sep: str = " ", **_: object) -> None:
        """Stand in for `print`, and make a note of what would be printed."""
        self._note("print", text=sep.join(map(str, values))[:LONGEST_TEXT])

    def _trace(self, frame: FrameType, event: str, value: object) -> Any:
        """Note any new marks, and any call that is returning, and then record as usual."""
        code = frame.f_code
        if code.co_filename != FILE_NAME:
            return None
        if len(self._marks) != len(self._marks_noted):
            new = filter(is_a_cell, self._marks - self._marks_noted)
            self._note("mark", cells=sorted(new), variables=self._own_variables(frame))
            self._marks_noted = set(self._marks)
        if event == "call" and code.co_name == FILL and code.co_argcount:
            marks = frame.f_locals.get(code.co_varnames[code.co_argcount - 1])
            if isinstance(marks, set) and marks is not self._marks:
                self._marks, self._marks_noted = marks, set(marks)
        is_followed = frame.f_lineno <= self._own_lines or len(self._open_calls) == 1
        if event == "return" and is_followed and code.co_name.isidentifier():
            cells = list(filter(is_a_cell, value)) if isinstance(value, Collection) else []
            variables = self._variables_of(frame)
            self._note("return", text=_shown(value), cells=cells, variables=variables)
        return super()._trace(frame, event, value)

    def _own_variables(self, frame: FrameType) -> str:
        """Return the variables of the innermost call that is the step's own, or else ""."""
        for caller, line in walk_stack(frame):
            if caller.f_code.co_filename == FILE_NAME and line <= self._own_lines:
                return self._variables_of(caller)
        return ""

    def _variables_of(self, frame: FrameType) -> str:
        """Return the variables of one of the step's own calls, one to a line, or else ""."""
        if frame.f_lineno > self._own_lines:
            return ""
        if not frame.f_code.co_name.isidentifier() and frame.f_back:  # it is a comprehension
            return self._variables_of(frame.f_back)
        # The grid and its rows are the only values whose classes come from the recorder's module.
        return "\n".join(
            f"{name}={_shown(value)}"
            for name, value in frame.f_locals.items()
            if not (callable(value) or type(value).__module__ == Recorder.__module__)
        )


def _shown(value: Any, depth: int = 0) -> str:
    """Return a value as short text. A long collection is cut short, and its size is given."""
    if isinstance(value, Queue):
        value = value.queue
    if is_a_cell(value):
        return "({},{})".format(*value)
    if isinstance(value, set | frozenset) and not value:
        return f"{type(value).__name__}()"
    if not (isinstance(value, set | frozenset | list | tuple | deque) and value and depth < 2):
        return " ".join(text_of(value)[:LONGEST_TEXT].split())
    members: Collection[Any] = value
    opening, closing = "()" if isinstance(value, tuple) else "[]"
    if isinstance(value, tuple) and len(value) == 1:
        closing = ",)"
    if isinstance(value, set | frozenset):
        opening, closing = "{}"
        is_of_cells = len(value) <= MOST_SORTED and all(map(is_a_cell, value))
        members = sorted(value) if is_of_cells else value
    texts = [_shown(member, depth + 1) for member in islice(members, MOST_MEMBERS)]
    for count in range(len(texts), -1, -1):
        rest = [f"… {len(value)} in all"] if count < len(value) else []
        text = opening + ", ".join([*texts[:count], *rest]) + closing
        if len(text) <= LONGEST_TEXT:
            break
    return text
