"""Recording a solution as it runs: its lines, the cells that it reads, and its keys."""

import ast
import json
import re
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from itertools import islice, product
from types import FrameType
from typing import Any, NamedTuple

from game.judge.child.solution import FILE_NAME, Plan, Solution

HOOK = "__offered__"

FEWEST_STEPS, STEPS_A_CELL, MOST_STEPS = 1500, 150, 400_000
STEPS_A_PIECE = 4000
LONGEST_KEY, LONGEST_VALUE, MOST_VALUES = 600, 24, 10
EMPTY = {"0", "None", "''", "()", "[]", "{}"}

Rows = list[list[int]]


class Site(NamedTuple):
    """A place in a solution where a value is put into a collection, or looked for in one.

    One of them handles its shape keys. Wrapping the value there in a call shows each key in turn.
    """

    value: ast.expr
    collection: str  # as it is written; a comprehension's has no name
    appends: bool  # and so keeps equal values apart


def sites_in(module: ast.Module) -> Iterator[Site]:
    for node in ast.walk(module):
        match node:
            case ast.Call(
                ast.Attribute(owner, "add" | "append" | "setdefault" as verb), [value, *_]
            ):
                if not isinstance(value, ast.Starred):
                    yield Site(value, ast.unparse(owner), verb == "append")
            case ast.Compare(value, [ast.In() | ast.NotIn()], [owner]):
                yield Site(value, ast.unparse(owner), False)
            case ast.Subscript(owner, ast.Name() | ast.Call() | ast.Tuple() as value, ast.Store()):
                yield Site(value, ast.unparse(owner), False)
            case ast.SetComp(value) | ast.ListComp(value) | ast.GeneratorExp(value):
                yield Site(value, "", isinstance(node, ast.ListComp))


def with_hooks(module: ast.Module, numbers: dict[ast.AST, int]) -> ast.Module:
    """Each of these values becomes `HOOK(its number, the value)`, on the same line."""

    class Wrapper(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            self.generic_visit(node)
            if node not in numbers or not isinstance(node, ast.expr):
                return node
            call = ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(numbers[node]), node], [])
            return ast.fix_missing_locations(ast.copy_location(call, node))

    Wrapper().visit(module)
    return module


class Counting(StrEnum):
    """How code may get its answer from the values that pass a site, the likeliest last."""

    ALL = auto()  # a list that was meant as a set
    NOT_EMPTY = auto()  # every cell starts a fill, and the empty key is dropped
    DIFFERENT = auto()


class Tally:
    """The values that pass one site, each with its number in the collection."""

    def __init__(self, counting: Counting) -> None:
        self._counting = counting
        self.texts: list[str] = []  # for each number
        self.count = 0
        self._numbers: dict[Hashable, int] = {}

    def number_of(self, value: object) -> int | None:
        if self._counting == Counting.NOT_EMPTY and spelled(value) in EMPTY:
            return None
        self.count += 1
        identity: Hashable = self.count
        if self._counting != Counting.ALL:
            try:
                hash(identity := value)
            except TypeError:
                identity = spelled(value)
        number = self._numbers.setdefault(identity, len(self.texts))
        if number == len(self.texts):
            self.texts.append(spelled(value)[:LONGEST_KEY])
        return number


def _hooked(plan: Plan, hook: Callable[[int, Any], Any], only: int | None = None) -> Solution:
    module = ast.parse(plan["text"], FILE_NAME)
    sites = enumerate(sites_in(module))
    numbers: dict[ast.AST, int] = {site.value: at for at, site in sites if only in (None, at)}
    solution = Solution(plan, with_hooks(module, numbers), {HOOK: hook})
    solution.load()
    return solution


def _sites(plan: Plan) -> list[Site]:
    return list(sites_in(ast.parse(plan["text"], FILE_NAME)))


def key_site(plan: Plan, samples: list[Rows]) -> tuple[int, Counting, int] | None:
    """The site whose values make the answer on every sample, how, and how many passed it."""
    sites = _sites(plan)
    tallies: dict[tuple[int, Counting], Tally] = {}
    fitting = {
        (at, counting): 0
        for at, counting in product(range(len(sites)), Counting)
        if sites[at].appends or counting != Counting.ALL
    }

    def hook(at: int, value: Any) -> Any:
        for counting in Counting:
            if (at, counting) in tallies:
                tallies[at, counting].number_of(value)
        return value

    for grid in samples:
        tallies = {each: Tally(each[1]) for each in fitting}
        answer = _hooked(plan, hook).call(grid)
        fitting = {
            each: so_far + tallies[each].count
            for each, so_far in fitting.items()
            if answer and answer == len(tallies[each].texts)
        }

    def merit(option: tuple[int, Counting]) -> tuple[object, ...]:
        """`if key not in keys` meets every island's key, and `keys.append(key)` only new ones."""
        name = sites[option[0]].collection
        is_measured = not name or re.search(rf"len\((set\()?{re.escape(name)}\b", plan["text"])
        return bool(is_measured), list(Counting).index(option[1]), fitting[option], bool(name)

    return (*(best := max(fitting, key=merit)), fitting[best]) if fitting else None


def keys_alone(plan: Plan, site: tuple[int, Counting], grids: Iterator[Rows]) -> list[list[str]]:
    """For each grid, the keys that it gives."""
    found: list[Tally] = []

    def hook(_: int, value: Any) -> Any:
        found[-1].number_of(value)
        return value

    solution = _hooked(plan, hook, site[0])
    for grid in grids:
        found.append(Tally(site[1]))
        solution.load()
        with suppress(Exception):
            solution.call(grid)
    return [each.texts for each in found]


class Recorder:
    """A step is a line, with the row and column that it read, if any, and its variables."""

    def __init__(
        self,
        plan: Plan,
        site: tuple[int, Counting] | None,
        cut_short: Callable[[dict[str, Any]], None],
    ) -> None:
        self._solution = _hooked(plan, self._offered, site[0] if site else -1)
        self._keys = Tally(site[1]) if site else None
        self._set_name = (_sites(plan)[site[0]].collection or "the set") if site else ""
        self._cut_short = cut_short
        self._steps: list[list[Any]] = []
        self._offers: list[tuple[int, int]] = []  # a step, and the number of its key
        self._most = 0
        self._values: dict[str, int] = {}  # many steps have the same, so each is sent once

    def recording(self, *, is_whole: bool = True) -> dict[str, Any]:
        keys, starts = self._keys, range(0, len(self._steps), STEPS_A_PIECE)
        return {
            # In pieces, since reading one long JSON text would hold up the window.
            "steps": [json.dumps(self._steps[at : at + STEPS_A_PIECE]) for at in starts],
            "values": list(self._values),
            "is_whole": is_whole,
            "set_name": self._set_name,
            "keys": keys.texts if keys else [],
            "offers": self._offers,
        }

    def run(self, grid: Rows) -> None:
        self._most = min(MOST_STEPS, FEWEST_STEPS + STEPS_A_CELL * len(grid) * len(grid[0]))
        watched = _watched(grid, self._read)
        sys.settrace(self._trace)
        try:
            self._solution.call(watched)
        finally:
            sys.settrace(None)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != FILE_NAME:
            return None
        if event == "line":
            self._step(frame)
        return self._trace

    def _step(self, frame: FrameType) -> None:
        if len(self._steps) >= self._most:
            self._cut_short(self.recording(is_whole=False))
        values = self._values.setdefault(_values_in(frame), len(self._values))
        self._steps.append([frame.f_lineno, None, None, values])

    def _step_for_an_event(self) -> bool:
        """A line may do several things, or go on after a call. Each gets a step."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != FILE_NAME:
            frame = frame.f_back
        if not (frame and self._steps):
            return False
        line, row, _, _ = self._steps[-1]
        has_a_key = self._offers and self._offers[-1][0] == len(self._steps) - 1
        if row is not None or has_a_key or line != frame.f_lineno:
            self._step(frame)
        return True

    def _read(self, r: int, c: int | None) -> None:
        if self._step_for_an_event():
            self._steps[-1][1:3] = r, c

    def _offered(self, _: int, value: Any) -> Any:
        number = self._keys.number_of(value) if self._keys else None
        if number is not None and self._step_for_an_event():
            self._offers.append((len(self._steps) - 1, number))
        return value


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

    class AllRows(list[Any]):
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

    return AllRows(row_of(cells, number) for number, cells in enumerate(grid))


def spelled(key: object) -> str:
    """Equal keys get equal text, whatever order a set keeps its members in."""
    if isinstance(key, set | frozenset):
        with suppress(TypeError):
            return f"{{{repr(sorted(key))[1:-1]}}}"
    return repr(key)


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
