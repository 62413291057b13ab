"""Recording a solution as it runs: its lines, the cells that it reads, and its keys.

Lines come from `sys.settrace`, and reads from a grid that reports them. Keys are harder, since the
solution may keep them anywhere. So every *site* where a value meets a collection is wrapped in a
call to a *hook*, and the *key site* is the one whose values add up to the solution's answers.
"""

import ast
import json
import re
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from itertools import islice, product
from types import FrameType, GeneratorType
from typing import Any, NamedTuple

from game.judge.child.solution import FILE_NAME, Plan, Solution

HOOK_NAME = "__offered__"  # by which the solution's altered code calls the hook
NO_SITE = -1  # a number that no site has

# A recording is cut short after so many steps, and so many more for each cell, up to the most.
STEPS_A_BOARD, STEPS_A_CELL, MOST_STEPS = 1500, 150, 400_000
STEPS_A_PIECE = 4000  # a recording is sent in pieces of this size
LONGEST_KEY = 600  # characters that are kept
LONGEST_VALUE = 24  # characters or digits, in a variable that is shown
MOST_VALUES = 10  # variables that are shown for one step
EMPTY_KEYS = {"0", "None", "''", "()", "[]", "{}"}  # as `text_of` writes them

Rows = list[list[int]]
Hook = Callable[[int, Any], Any]  # is given a site's number and a value, and returns the value


class Site(NamedTuple):
    """A place in a solution where a value is put into a collection, or looked for in one."""

    value: ast.expr
    collection: str  # as it is written; "" for a comprehension
    keeps_repeats: bool  # whether the value is added to a list, even if an equal one is there


class Counting(StrEnum):
    """Which of the values that pass a site a solution counts for its answer, the likeliest last."""

    ALL = auto()  # it has a list that was meant as a set
    NOT_EMPTY = auto()  # every cell starts a fill, and the empty key is dropped
    DIFFERENT = auto()


KeySite = tuple[int, Counting]  # a site's number, and how its values are counted


def _sites_in(module: ast.Module) -> Iterator[Site]:
    """Yield every place where the code adds a value to a collection, or looks for one in it."""
    for node in ast.walk(module):
        match node:
            # keys.add(value)
            case ast.Call(
                ast.Attribute(owner, "add" | "append" | "setdefault" as verb), [value, *_]
            ):
                if not isinstance(value, ast.Starred):
                    yield Site(value, ast.unparse(owner), keeps_repeats=verb == "append")
            # value in keys
            case ast.Compare(value, [ast.In() | ast.NotIn()], [owner]):
                yield Site(value, ast.unparse(owner), keeps_repeats=False)
            # keys[value] = ...
            case ast.Subscript(owner, ast.Name() | ast.Call() | ast.Tuple() as value, ast.Store()):
                yield Site(value, ast.unparse(owner), keeps_repeats=False)
            # {value for ...}
            case ast.SetComp(value) | ast.ListComp(value) | ast.GeneratorExp(value):
                yield Site(value, "", keeps_repeats=isinstance(node, ast.ListComp))


def _sites_of(plan: Plan) -> list[Site]:
    """Return the sites of the plan's solution. A site's number is its index in this list."""
    return list(_sites_in(ast.parse(plan["text"], FILE_NAME)))


class _HookInserter(ast.NodeTransformer):
    """An editor of syntax trees that turns some expressions into `hook(number, expression)`."""

    def __init__(self, site_numbers: dict[ast.AST, int]) -> None:
        """Take the expressions to wrap, each with the number that the hook will be given."""
        self._site_numbers = site_numbers

    def visit(self, node: ast.AST) -> ast.AST:
        """Return a node, wrapped in a call to the hook on the same line if it is a chosen one."""
        self.generic_visit(node)
        if node not in self._site_numbers or not isinstance(node, ast.expr):
            return node
        number = ast.Constant(self._site_numbers[node])
        call = ast.Call(ast.Name(HOOK_NAME, ast.Load()), [number, node], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def _load_with_hook(plan: Plan, hook: Hook, only_site: int | None = None) -> Solution:
    """Return the solution, loaded so that the value at each site goes through `hook`.

    If `only_site` is given, just the site with that number does.
    """
    module = ast.parse(plan["text"], FILE_NAME)
    site_numbers: dict[ast.AST, int] = {
        site.value: number
        for number, site in enumerate(_sites_in(module))
        if only_site in (None, number)
    }
    _HookInserter(site_numbers).visit(module)
    solution = Solution(plan, module, {HOOK_NAME: hook})
    solution.load()
    return solution


class Tally:
    """The values that have passed one site, numbered as the solution would count them."""

    def __init__(self, counting: Counting) -> None:
        """Start empty. `counting` says whether repeated values and empty ones are counted."""
        self._counting = counting
        self.texts: list[str] = []  # the text of each number's value
        self.values_seen = 0  # with repeats
        self._numbers: dict[Hashable, int] = {}

    def add(self, value: object) -> int | None:
        """Note a value, and return its number, or None if it is an empty one that is not counted.

        Equal values share a number, unless all values are counted.
        """
        if self._counting == Counting.NOT_EMPTY and text_of(value) in EMPTY_KEYS:
            return None
        self.values_seen += 1
        identity = self.values_seen if self._counting == Counting.ALL else _hashable(value)
        number = self._numbers.setdefault(identity, len(self.texts))
        if number == len(self.texts):
            self.texts.append(text_of(value)[:LONGEST_KEY])
        return number


def _hashable(value: object) -> Hashable:
    """Return the value itself if it can be a dictionary's key, or else its text."""
    try:
        hash(value)
    except TypeError:
        return text_of(value)
    return value


def text_of(key: object) -> str:
    """Return a key as text. A set's members are sorted, so that equal sets get equal text."""
    if isinstance(key, set | frozenset):
        with suppress(TypeError):
            members = repr(sorted(key))[1:-1]
            return "{" + members + "}"
    return repr(key)


def find_key_site(plan: Plan, samples: list[Rows]) -> tuple[int, Counting, int] | None:
    """Find the site whose count of values is the solution's answer on every sample grid.

    Return its number, how its values are counted and how many passed it, or None if no site fits.
    """
    sites = _sites_of(plan)
    # Each candidate that has fitted every sample so far, with how many values have passed it.
    candidates: dict[KeySite, int] = {
        (number, counting): 0
        for number, counting in product(range(len(sites)), Counting)
        if sites[number].keeps_repeats or counting != Counting.ALL
    }
    tallies: dict[KeySite, Tally] = {}

    def tally_value(number: int, value: Any) -> Any:
        """Add a value to each tally that is kept for its site, and return it unchanged."""
        for counting in Counting:
            if (number, counting) in tallies:
                tallies[number, counting].add(value)
        return value

    for grid in samples:
        tallies = {(number, counting): Tally(counting) for number, counting in candidates}
        answer = _load_with_hook(plan, tally_value).call(grid)
        candidates = {
            candidate: values_seen + tallies[candidate].values_seen
            for candidate, values_seen in candidates.items()
            if answer and answer == len(tallies[candidate].texts)
        }
    if not candidates:
        return None

    def merit(candidate: KeySite) -> tuple[bool, int, int, bool]:
        """Return a sort key that is greatest for the site likeliest to show every island's key."""
        number, counting = candidate
        name = sites[number].collection
        is_measured = not name or re.search(rf"len\((set\()?{re.escape(name)}\b", plan["text"])
        likelihood = list(Counting).index(counting)
        # More values are better: `if key not in keys` meets every island's key, but the
        # `keys.append(key)` after it meets only new ones.
        return bool(is_measured), likelihood, candidates[candidate], bool(name)

    best = max(candidates, key=merit)
    return *best, candidates[best]


def keys_for_each_grid(plan: Plan, key_site: KeySite, grids: Iterator[Rows]) -> list[list[str]]:
    """Run the solution on each grid, and return for each the texts of the keys that it counted."""
    site_number, counting = key_site
    tallies: list[Tally] = []

    def tally_value(_: int, value: Any) -> Any:
        """Add a value to the present grid's tally, and return it unchanged."""
        tallies[-1].add(value)
        return value

    solution = _load_with_hook(plan, tally_value, site_number)
    for grid in grids:
        tallies.append(Tally(counting))
        solution.load()
        with suppress(Exception):
            solution.call(grid)
    return [tally.texts for tally in tallies]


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
        self._solution = _load_with_hook(plan, self._note_key, site_number)
        self._keys = Tally(counting) if counting else None
        self._set_name = ""
        if key_site:
            self._set_name = _sites_of(plan)[site_number].collection or "the set"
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
        starts = range(0, len(self._steps), STEPS_A_PIECE)
        return {
            # In pieces, since reading one long JSON text would hold up the window.
            "steps": [json.dumps(self._steps[start : start + STEPS_A_PIECE]) for start in starts],
            "values": list(self._values),
            "calls": self._calls,
            "is_whole": is_whole,
            "set_name": self._set_name,
            "keys": self._keys.texts if self._keys else [],
            "offers": self._key_steps,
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
