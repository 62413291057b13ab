"""A Python solution's run on one board, recorded so that it can be watched."""

import json
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.core.grid import Cell, Cells, Grid
from game.core.solver import Solution, solve
from game.judge.packing import padded
from game.judge.running.runners import Answer, Failure, Host
from game.judge.source.text import Source, Unrunnable
from game.judge.subject import Subject

# With margins, so that code which is wrong at the edges still gets through them.
SAMPLES = [
    padded(Grid.parse(each), 1, 1, 1, 1)
    for each in ("1010110110", "10110111010/00000000000/11110101100/00000000110", "11011011")
]
MOST_CELLS_ALONE = 1_500_000  # islands × cells, where each island takes a run of its own
SLOWER = 4  # a recorded run may take so many times as long


class Line(NamedTuple):
    """One step of their code."""

    number: int
    row: int | None  # as their code gave it, if it read the grid
    column: int | None
    values: int  # a place in `Recording.values`

    def cell_on(self, grid: Grid) -> Cell | None:
        """Where Python really goes for it, which may be off the board."""
        if self.row is None or self.column is None:
            return None
        return self.row + grid.height * (self.row < 0), self.column + grid.width * (self.column < 0)


class Claim(NamedTuple):
    """Their code has a key in hand for some land."""

    step: int
    key: int  # a place in `Recording.keys`
    cells: Cells  # none, if it is not known which


@dataclass(frozen=True)
class Recording:
    source: Source
    grid: Grid
    truth: Solution
    answer: Answer
    lines: list[Line]
    values: list[str]
    is_whole: bool
    set_name: str  # of the collection that holds the keys; empty if none was found
    keys: list[str]
    claims: list[Claim]
    is_followed: bool  # whether its reads of the grid are those of its search


def record(host: Host, subject: Subject, source: Source, grid: Grid) -> Recording:
    """Raises Unrunnable."""

    def ask(*words: object) -> Any:
        reply = host.request(" ".join(map(str, words)), SLOWER * subject.seconds_for(grid))
        return reply if isinstance(reply, Failure) else json.loads(reply)

    answer, truth = subject.answer(grid), solve(grid, subject.rules)
    if isinstance(answer, Failure) and answer.verdict == "unrunnable":
        raise Unrunnable(answer.message, answer.line)
    found = None
    if not (isinstance(answer, Failure) and answer.verdict == "timeout") and all(
        isinstance(subject.answer(each), int) for each in SAMPLES
    ):
        found = ask("site", *SAMPLES)
    *place, passed = found if isinstance(found, list) else [0]
    site = json.dumps(place, separators=(",", ":"))
    if isinstance(run := ask("watch", site, grid), Failure) or not run["steps"]:
        raise Unrunnable(run.message if isinstance(run, Failure) else "None of its lines ran.")
    if not run["is_whole"]:
        host.close()

    lines = [Line(*step) for piece in run["steps"] for step in json.loads(piece)]
    if isinstance(answer, int) and run["is_whole"] and len(run["keys"]) != answer:
        run |= {"set_name": "", "keys": [], "offers": []}  # they were not its keys after all
    misses_twins = passed < sum(len(solve(each).islands) for each in SAMPLES)
    claims = list(_claims_by_reads(lines, run["offers"], grid, truth if misses_twins else None))
    spans = [len({truth.island_at[cell] for cell in each.cells}) for each in claims]
    # Code that works on a copy reads all the land before its first key, or none of it.
    is_followed = all(spans) or max(spans) == 1
    if not is_followed:
        alone = []
        if len(truth.islands) * grid.height * grid.width <= MOST_CELLS_ALONE:
            alone = ask("alone", site, *(_alone(each, grid) for each in truth.islands))
        alone = [] if isinstance(alone, Failure) else alone
        claims = list(_claims_by_keys(claims, run["keys"], zip(truth.islands, alone, strict=False)))
    whole = run["values"], run["is_whole"], run["set_name"], run["keys"], claims, is_followed
    return Recording(source, grid, truth, answer, lines, *whole)


def _claims_by_reads(
    lines: list[Line], offers: list[list[int]], grid: Grid, truth: Solution | None
) -> Iterator[Claim]:
    """A key is that of the land that has been read for the first time since the last key.

    Where twins' keys are not seen, `truth` is given, and only the latest island of that counts.
    """
    met: set[tuple[int | None, int | None]] = set()
    start = 0
    for step, key in offers:
        cells = []
        for line in lines[start:step]:
            # By the index as given: a fill that wraps round to a cell will meet it again.
            if (line.row, line.column) not in met and (cell := line.cell_on(grid)):
                met.add((line.row, line.column))
                cells += [cell] * grid.is_land(cell)
        latest = truth.islands[truth.island_at[cells[-1]]] if truth and cells else cells
        yield Claim(step, key, frozenset(cells).intersection(latest))
        start = step


def _claims_by_keys(
    claims: list[Claim], keys: list[str], alone: Iterable[tuple[Cells, list[str]]]
) -> Iterator[Claim]:
    """For code that works on a copy. Each key goes to the next island that gives it when alone."""
    waiting: defaultdict[tuple[str, ...], deque[Cells]] = defaultdict(deque)
    for island, own in alone:
        waiting[tuple(own)].append(island)
    for claim in claims:
        islands = waiting[keys[claim.key],]
        yield claim._replace(cells=islands.popleft() if islands else frozenset())


def _alone(island: Cells, grid: Grid) -> Grid:
    return Grid.blank(grid.height, grid.width).painted(island, land=True)
