"""Finding the scan and its fills in a recording, and telling where they first went wrong.

The *scan* is the place in the code that first reads the grid. Each of its reads begins a *turn*,
and a turn starts a *fill* if it goes on to call a function or to go round a loop.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.core.grid import Cell, Cells
from game.core.words import WAYS, pair
from game.judge.imitations import Cause
from game.judge.recording import RecordedLine, Recording
from game.judge.source import python

Loop = ast.For | ast.While

MOST_CALLS_TO_A_SCAN = 6  # deeper calls are the fill's, and following them all would be slow


@dataclass
class Turn:
    """What a solution did from one read by its scan until the next."""

    cell: Cell
    starts_a_fill: bool = False
    reached: list[Cell] = field(default_factory=list)  # the cells that it read, in order


@dataclass(frozen=True)
class Scan:
    """A solution's scan of one board."""

    turns: list[Turn]
    return_line: int | None  # of a return within the scan's loops, if the run ended there

    @property
    def fills(self) -> list[Turn]:
        """The turns that started a fill."""
        return [turn for turn in self.turns if turn.starts_a_fill]


def scan_in(recording: Recording) -> Scan | None:
    """Return the scan in a whole recording, or None if the solution is not built round one."""
    first_read = next((line for line in recording.lines if line.row is not None), None)
    searches_a_copy = recording.truth.islands and not recording.reads_follow_search
    if searches_a_copy or not first_read:
        return None
    place = _place_of(recording, first_read)
    tree = python.parse(recording.source)
    if python.names_from_helpers(tree) or not _has_a_flood_fill(tree):
        return None  # what runs in another file is not recorded
    loops = [
        loop
        for loop in ast.walk(tree)
        if isinstance(loop, Loop) and any(_holds(loop, number) for number in place)
    ]
    if not (loops and _could_fill(loops)):
        return None
    outermost = next(loop for number in place for loop in loops if _holds(loop, number))
    depth = next(depth for depth, number in enumerate(place) if _holds(outermost, number))
    steps = list(_steps_within(recording, outermost, depth))
    turns = _turns_of(recording, steps, place, {*place, *(loop.lineno for loop in loops)})
    if len({turn.cell for turn in turns}) < len(turns):
        return None  # a scan comes to each cell once
    last = recording.lines[-1].number
    returns = (node for node in ast.walk(outermost) if isinstance(node, ast.Return))
    return Scan(turns, next((last for node in returns if _holds(node, last)), None))


def _holds(node: ast.stmt, line: int) -> bool:
    """Return whether a line is part of a statement."""
    return node.lineno <= line <= (node.end_lineno or 0)


def _has_a_flood_fill(tree: ast.Module) -> bool:
    """Return whether code takes cells from a stack or a queue, or calls itself on other cells.

    Union-find does neither. Its `find` may call itself, but once, and with one value.
    """
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
        names = [ast.unparse(call.func).rpartition(".")[2] for call in calls]
        own_calls = [call for call, name in zip(calls, names, strict=True) if name == function.name]
        if {"pop", "popleft"} & set(names) or sum(len(call.args) for call in own_calls) > 1:
            return True
    return False


def _could_fill(loops: list[Loop]) -> bool:
    """Return whether a scan's loops hold a call or a further loop, and do not just copy cells."""
    return any(
        isinstance(node, ast.While)
        or (isinstance(node, ast.Call) and len(node.args) + len(node.keywords) > 1)
        for loop in loops
        for statement in loop.body
        for node in ast.walk(statement)
    )


def _place_of(recording: Recording, line: RecordedLine) -> tuple[int, ...]:
    """Return where a step is: the line of each call that led to it, and then its own."""
    calls = recording.call_stacks[line.call][1:MOST_CALLS_TO_A_SCAN]
    return *(call.line for call in calls), line.number


def _steps_within(recording: Recording, loop: Loop, depth: int) -> Iterator[RecordedLine]:
    """Yield the steps that were made inside a loop, which lies so many calls below the entry."""
    for line in recording.lines:
        if any(_holds(loop, number) for number in _place_of(recording, line)[depth : depth + 1]):
            yield line


def _turns_of(
    recording: Recording, steps: list[RecordedLine], place: tuple[int, ...], own_lines: set[int]
) -> list[Turn]:
    """Cut the steps of a scan into turns. It reads at `place`, and `own_lines` start no fill."""
    turns: list[Turn] = []
    last_step = None
    lines_run: set[tuple[int, int]] = set()  # in this turn, each with its call
    for line in steps:
        cell = line.cell_on(recording.grid)
        if cell and _place_of(recording, line) == place and not (turns and turns[-1].cell == cell):
            turns.append(Turn(cell))
            lines_run = set()
        if not turns:
            continue
        if cell:
            turns[-1].reached.append(cell)
        step, call = (line.call, line.number), recording.calls[line.call]
        is_looping = step in lines_run and step != last_step and line.number not in own_lines
        is_in_a_new_call = call.caller is not None and call.line not in own_lines
        turns[-1].starts_a_fill |= is_looping or is_in_a_new_call
        lines_run.add(step)
        last_step = step
    return turns


def first_wrong_turn(recording: Recording, scan: Scan, *, counts_fills: bool) -> Cause | None:
    """Return the first thing that the scan or a fill did wrong, or None if they did nothing wrong.

    Right code may start a fill that takes nothing, so an extra fill is blamed only if the solution
    `counts_fills`: if each of them went towards its answer.
    """
    island_at = recording.truth.island_at
    first_fills: dict[int, Turn] = {}  # by the number of the island
    for fill in scan.fills:
        if fill.cell not in island_at:
            if counts_fills:
                words = f"The scan starts a fill at {pair(fill.cell)}, which is water."
                return Cause("fills-water", words)
        elif (first := first_fills.setdefault(island_at[fill.cell], fill)) is fill:
            if cause := _stops_short(recording, fill):
                return cause
        elif counts_fills:
            words = (
                f"The scan starts a second fill at {pair(fill.cell)}, a cell that the fill from "
                f"{pair(first.cell)} has already reached. So one island is counted again."
            )
            return Cause("refill", words)
    for number, island in enumerate(recording.truth.islands):
        if number not in first_fills:
            return _never_filled(scan, island)
    return None


def _stops_short(recording: Recording, fill: Turn) -> Cause | None:
    """Return how a fill missed part of its island, or None if it reached all of it."""
    island = recording.truth.islands[recording.truth.island_at[fill.cell]]
    left_out = island.difference(fill.reached)
    for (dr, dc), way in WAYS.items():
        for r, c in sorted(island - left_out):
            if (missed := (r + dr, c + dc)) in left_out:
                words = (
                    f"The fill from {pair(fill.cell)} does not take its whole island. It never "
                    f"goes {way} from {pair((r, c))} to the land at {pair(missed)}."
                )
                return Cause("stops-short", words)
    return None


def _never_filled(scan: Scan, island: Cells) -> Cause:
    """Return why an island got no fill of its own."""
    for fill in scan.fills:
        if cell := next(filter(island.__contains__, fill.reached), None):
            words = (
                f"The fill from {pair(fill.cell)} strays to {pair(cell)}, which is on another "
                "island. That island then gets no fill of its own."
            )
            return Cause("strays", words)
    cell = min(island)
    if any(turn.cell == cell for turn in scan.turns):
        words = f"The scan comes to new land at {pair(cell)}, but starts no fill there."
        return Cause("skipped", words)
    if scan.return_line:
        words = f"It returns in the middle of the scan, before it has come to {pair(cell)}."
        return Cause("early-return", words)
    return Cause("skipped", f"The scan never looks at the land at {pair(cell)}.")
