"""A Python solution's run on one board, recorded so that it can be watched.

`child/watching.py` does the recording. This file asks for it, and then works out which land each of
the solution's keys stands for.
"""

import json
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from game.core.grid import Cell, Cells, Grid
from game.core.solver import Solution, solve
from game.judge.child.close_watching import Note
from game.judge.packing import padded
from game.judge.running.runners import Answer, Failure, Host, has_verdict
from game.judge.source.text import Source, Unrunnable
from game.judge.subject import Subject

# These boards show where a solution handles its keys. They have a margin of water, so that code
# which is wrong at the edges still gets through them.
SAMPLE_BOARDS = [
    padded(Grid.parse(rows), top=1, left=1, bottom=1, right=1)
    for rows in ("1010110110", "10110111010/00000000000/11110101100/00000000110", "11011011")
]
MOST_CELLS_RUN_ALONE = 1_500_000  # islands × the board's cells, if each island is run by itself
RECORDING_SLOWDOWN = 4  # a recorded run gets this many times the usual time limit


class RecordedLine(NamedTuple):
    """One step of a recording: a line of the solution, and the cell that it read, if any."""

    number: int
    row: int | None  # as the solution gave it, so perhaps negative; None if nothing was read
    column: int | None  # None too if the row was off the board
    values_index: int  # a place in `Recording.values`
    call: int  # a place in `Recording.calls`

    def cell_on(self, grid: Grid) -> Cell | None:
        """Return the cell that this step read, which may be off the board, or None if it read none.

        A negative index counts from the far side, as it does in Python.
        """
        if self.row is None or self.column is None:
            return None
        row = self.row + grid.height if self.row < 0 else self.row
        column = self.column + grid.width if self.column < 0 else self.column
        return row, column


class Call(NamedTuple):
    """One call of a function of the solution."""

    caller: int | None  # a place in `Recording.calls`; None for the judge's call of the entry
    line: int  # the number of the caller's line
    function_name: str
    numbers: list[int]  # the integers among its arguments, in order


class Claim(NamedTuple):
    """A moment at which the solution has a finished key, and the land that the key stands for."""

    step: int
    key: int  # a place in `Recording.keys`
    cells: Cells  # empty if the land is not known


@dataclass(frozen=True)
class Recording:
    """What a Python solution did on one board, step by step."""

    source: Source
    grid: Grid
    truth: Solution  # the board's real islands and families
    answer: Answer  # what the solution gave
    lines: list[RecordedLine]  # one for each step
    values: list[str]  # each different text that shows a step's variables, such as "r=1  c=2"
    calls: list[Call]
    is_whole: bool  # False if the run was too long, and only its start was recorded
    set_name: str  # of the collection that holds the keys; "" if none was found
    keys: list[str]  # the text of each key that the solution counted
    claims: list[Claim]
    reads_follow_search: bool  # whether its search reads the grid itself, and not a copy
    notes: list[Note]  # only a step of Write it has any

    @cached_property
    def call_stacks(self) -> list[tuple[Call, ...]]:
        """For each call, those that led to it and then itself. The judge's own comes first."""
        stacks: list[tuple[Call, ...]] = []
        for call in self.calls:
            stacks.append((call,) if call.caller is None else (*stacks[call.caller], call))
        return stacks


def record(
    host: Host, subject: Subject, source: Source, grid: Grid, seconds: float | None = None
) -> Recording:
    """Run the Python solution in `host` on a board, and return what it did. Raises Unrunnable.

    `seconds` replaces the usual time limit for a recorded run.
    """
    seconds = seconds or RECORDING_SLOWDOWN * subject.seconds_for(grid)
    request = partial(host.request_data, seconds=seconds)
    answer = subject.answer(grid)
    truth = solve(grid, subject.rules)
    if isinstance(answer, Failure) and answer.verdict == "unrunnable":
        raise Unrunnable(answer.message, answer.line)

    # The key site is the place in the code that its keys pass through.
    key_site = []
    keys_seen = 0  # on the sample boards, with repeats
    may_have_keys = subject.problem.has_keys and not has_verdict(answer, "timeout")
    if may_have_keys and _counts_every_sample(subject):
        found = request("site", *SAMPLE_BOARDS)
        if isinstance(found, list):
            *key_site, keys_seen = found

    recording, key_steps = record_calls(
        host, source, grid, truth, answer, key_site, seconds=seconds
    )
    if isinstance(answer, int) and recording.is_whole and len(recording.keys) != answer:
        return replace(recording, set_name="", keys=[])  # they were not its keys after all

    misses_twins = keys_seen < sum(len(solve(sample).islands) for sample in SAMPLE_BOARDS)
    claims = list(
        _claims_by_reads(recording.lines, key_steps, grid, truth if misses_twins else None)
    )
    is_followed = _reads_follow_the_search(claims, truth)
    if not is_followed:
        keys_when_alone: list[list[str]] = []
        if len(truth.islands) * grid.height * grid.width <= MOST_CELLS_RUN_ALONE:
            boards = [_board_with_only(island, grid) for island in truth.islands]
            reply = request("alone", key_site, *boards)
            keys_when_alone = [] if isinstance(reply, Failure) else reply
        islands_and_keys = zip(truth.islands, keys_when_alone, strict=False)
        claims = list(_claims_by_keys(claims, recording.keys, islands_and_keys))
    return replace(recording, claims=claims, reads_follow_search=is_followed)


def record_calls(
    host: Host,
    source: Source,
    grid: Grid,
    truth: Solution,
    answer: Answer,
    key_site: Sequence[object] = (),
    *,
    calls: Sequence[object] = ({},),
    seconds: float,
) -> tuple[Recording, list[list[int]]]:
    """Return a recording that has no claims yet, and each step that had a key with its number.

    Each of `calls` holds the arguments of one call, besides the grid. Raises Unrunnable.
    """
    run = host.request_data("watch", key_site, grid, calls, seconds=seconds)
    if isinstance(run, Failure):
        raise Unrunnable(run.message)
    if not run["steps"]:
        raise Unrunnable("None of its lines ran.")
    if not run["is_whole"]:  # the host has quit, to stop the solution
        host.close()
    recording = Recording(
        source=source,
        grid=grid,
        truth=truth,
        answer=answer,
        lines=[RecordedLine(*step) for step in _items_in(run["steps"])],
        values=list(_items_in(run["values"])),
        calls=[Call(*call) for call in _items_in(run["calls"])],
        is_whole=run["is_whole"],
        set_name=run["set_name"],
        keys=run["keys"],
        claims=[],
        reads_follow_search=True,
        notes=[Note(*note) for note in run.get("notes", ())],
    )
    return recording, run["key_steps"]


def _items_in(pieces: list[str]) -> Iterator[Any]:
    """Yield the items of a list that the host has sent as several JSON texts."""
    for piece in pieces:
        yield from json.loads(piece)


def _counts_every_sample(subject: Subject) -> bool:
    """Return whether the solution gives a count, right or wrong, for each of the sample boards."""
    return all(isinstance(subject.answer(sample), int) for sample in SAMPLE_BOARDS)


def _claims_by_reads(
    lines: list[RecordedLine], key_steps: list[list[int]], grid: Grid, truth: Solution | None
) -> Iterator[Claim]:
    """Yield a claim for each key, on the land that was first read since the key before it.

    Each of `key_steps` is a step and a key's number. Pass `truth` if twins' keys are not among
    them. Several islands may then be read between two keys, and only the last is claimed.
    """
    # Indexes are kept as given, since a fill that wraps round to a cell will meet that cell again.
    indexes_read: set[tuple[int | None, int | None]] = set()
    previous_step = 0
    for step, key in key_steps:
        new_land = []
        for line in lines[previous_step:step]:
            if (line.row, line.column) not in indexes_read and (cell := line.cell_on(grid)):
                indexes_read.add((line.row, line.column))
                if grid.is_land(cell):
                    new_land.append(cell)
        cells = frozenset(new_land)
        if truth and new_land:
            cells &= truth.islands[truth.island_at[new_land[-1]]]
        yield Claim(step, key, cells)
        previous_step = step


def _reads_follow_the_search(claims: list[Claim], truth: Solution) -> bool:
    """Return whether claims made from a solution's reads of the grid can be believed.

    Code that searches a copy reads all the land before its first key, or none of it.
    """
    islands_claimed = [len({truth.island_at[cell] for cell in claim.cells}) for claim in claims]
    return all(islands_claimed) or max(islands_claimed) == 1


def _claims_by_keys(
    claims: list[Claim], keys: list[str], islands_and_keys: Iterable[tuple[Cells, list[str]]]
) -> Iterator[Claim]:
    """Yield each claim, moved to the next island that gives its key when alone on the board.

    This is for code that searches a copy of the grid, whose reads say nothing about its keys.
    """
    islands_giving: defaultdict[tuple[str, ...], deque[Cells]] = defaultdict(deque)
    for island, keys_when_alone in islands_and_keys:
        islands_giving[tuple(keys_when_alone)].append(island)
    for claim in claims:
        islands = islands_giving[(keys[claim.key],)]
        yield claim._replace(cells=islands.popleft() if islands else frozenset())


def _board_with_only(island: Cells, grid: Grid) -> Grid:
    """Return a board of the same size as `grid`, with this island as its only land."""
    return Grid.blank(grid.height, grid.width).painted(island, land=True)
