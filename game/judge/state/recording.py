"""A Python solution's run on one board, recorded so that it can be watched."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.core.grid import Cells, Grid
from game.core.solver import Solution, solve
from game.judge.state.packing import padded
from game.judge.state.runners import Answer, Failure, Host
from game.judge.state.subject import Subject
from game.storage.code.source import Source, Unrunnable

# With 2, 4 and 1 shapes under any rules, and more islands than that.
SAMPLES = ("1010110", "10110111010/00000000000/11110101100", "10101")
MOST_CELLS_FOR_KEYS = 1_500_000  # islands × cells, since each island takes a run of its own
SLOWER = 4  # a recorded run may take so many times as long


class Line(NamedTuple):
    """One step of their code."""

    number: int
    row: int | None  # as their code gave it, if it read the grid
    column: int | None
    values: int  # a place in `Recording.values`


@dataclass(frozen=True)
class Recording:
    source: Source
    grid: Grid
    truth: Solution
    answer: Answer
    lines: list[Line]
    values: list[str]
    is_whole: bool
    set_name: str  # of the variable that holds the keys; empty if none was found
    added: dict[str, int]  # each key, and the step at which it joined that set
    key_of: dict[int, str]  # for each island that is known to have got one of those


def record(host: Host, subject: Subject, source: Source, grid: Grid) -> Recording:
    """Raises Unrunnable."""

    def data(manner: str, board: Grid) -> Any:
        if subject.keeps_us_waiting:
            return None
        reply = host.request(f"{manner} {board}", SLOWER * subject.seconds_for(board))
        return None if isinstance(reply, Failure) else json.loads(reply)

    def collections(board: Grid) -> dict[str, list[str]]:
        """A run that would not end is found out first, under the usual limit."""
        return (isinstance(subject.answer(board), int) and data("keys", board)) or {}

    answer, truth = subject.answer(grid), solve(grid, subject.rules)
    if isinstance(answer, Failure) and answer.verdict == "unrunnable":
        raise Unrunnable(answer.message, answer.line)
    names: list[str] = []
    if not (isinstance(answer, Failure) and answer.verdict == "timeout"):
        found = [collections(padded(Grid.parse(each), 1, 1, 1, 1)) for each in SAMPLES]
        names = [name for name in found[0] if all(name in each for each in found)]
    set_name = next(iter(names), "")
    reply = host.request(f"watch:{set_name} {grid}", SLOWER * subject.seconds_for(grid))
    if isinstance(reply, Failure) or not (run := json.loads(reply))["steps"]:
        raise Unrunnable(reply.message if isinstance(reply, Failure) else "None of its lines ran.")
    if not run["is_whole"]:
        host.close()

    key_of = {}
    if set_name and len(truth.islands) * grid.height * grid.width <= MOST_CELLS_FOR_KEYS:
        for number, island in enumerate(truth.islands):
            # Alone in its place, an island leaves its key alone in the set.
            keys = collections(_alone(island, grid)).get(set_name, [])
            if len(keys) == 1 and keys[0] in run["added"]:
                key_of[number] = keys[0]
    lines = list(map(Line._make, run["steps"]))
    whole = run["values"], run["is_whole"], set_name, run["added"], key_of
    return Recording(source, grid, truth, answer, lines, *whole)


def _alone(island: Cells, grid: Grid) -> Grid:
    return Grid.blank(grid.height, grid.width).painted(island, land=True)
