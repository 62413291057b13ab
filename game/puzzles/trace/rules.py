"""Trace: the player clicks each cell in the order that a search finds it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from msgspec import Struct

from game.core.grid import Cell
from game.core.history import History
from game.core.jobs import Steps, at_once
from game.core.level import Search, Task
from game.core.replay.prediction import arrival_of, why_next, why_not
from game.core.rules import USUAL_ORDER
from game.core.search import Algorithm
from game.core.trace import Trace, Visit, steps_from_start
from game.core.words import counted, pair
from game.puzzles import scoring
from game.puzzles.attempt import Miss
from game.puzzles.context import LevelContext
from game.puzzles.field_types import NeighbourOrder
from game.puzzles.round import Hint, Round, packed, unpacked
from game.puzzles.scoring import Outcome, Record

MOST_CLICKS = 14  # the first cell is given, and the reveal finds any beyond these


@dataclass(frozen=True)
class Tracing(Task):
    kind = "trace"
    always_in_fingerprint = ("order", "aids", "fog")

    algorithm: Algorithm
    order: str = USUAL_ORDER
    aids: bool = True
    fog: bool = False

    @property
    def search(self) -> Search:
        return Search(self.algorithm, self.order)


class TraceFields(Struct, tag_field="kind", tag=Tracing.kind):
    """Click the cells in the order that the search finds them.

    `aids` shows the stack or queue. `fog` hides all but the found cells and their neighbours.
    """

    algorithm: Algorithm
    order: NeighbourOrder = USUAL_ORDER
    aids: bool = True
    fog: bool = False


@dataclass(frozen=True)
class SavedTrace:
    clicks: int = 0
    slips: tuple[tuple[int, Cell], ...] = ()  # after how many clicks, and where


class TraceRound(Round):
    has_endless_tries = True

    def __init__(self, context: LevelContext, record: Record, task: Tracing, trace: Trace) -> None:
        super().__init__(context, record)
        self.task, self.trace = task, trace
        self.route = trace.visits[: MOST_CLICKS + 1]  # the first is given
        self.needed = max(0, len(self.route) - 1)
        saved = unpacked(record, SavedTrace)
        self.clicks = History(0)
        for clicks in range(min(saved.clicks, self.needed - 1)):
            self.clicks.push(clicks + 1)
        self.slips = saved.slips

    @property
    def history(self) -> History[int]:
        return self.clicks

    @property
    def work(self) -> Mapping[str, object]:
        return packed(SavedTrace(self.clicks.now, self.slips))

    @property
    def wrong_answers(self) -> list[Miss]:
        return [
            Miss(f"{pair(cell)} at click {done + 1}", why_not(self.trace, done + 1, cell, pair)[0])
            for done, cell in self.slips
            if 0 <= done < self.needed  # a save may have been edited
        ]

    @property
    def right_answer(self) -> str:
        return counted(self.needed, "cell")

    @property
    def found(self) -> list[Cell]:
        return [visit.cell for visit in self.route[: self.clicks.now + 1]]

    @property
    def step(self) -> int:
        """Where the player has got to in the trace."""
        return arrival_of(self.trace, self.clicks.now) if self.route else 0

    @property
    def extra_cost(self) -> int:
        return scoring.SLIP * max(0, len(self.slips) - scoring.FREE_SLIPS)

    def name(self, cell: Cell) -> str:
        return pair(self.trace.offset_of(cell))

    @property
    def reason(self) -> str:
        """Why the latest click was right."""
        return f"Yes. {why_next(self.trace, self.clicks.now, self.name)}"

    @property
    def is_between_islands(self) -> bool:
        following = self.route[self.clicks.now + 1 :]
        return bool(following) and following[0].is_start

    def choose(self, cell: Cell) -> str:
        """Returns why it is wrong, if it is. The same slip is not charged twice."""
        clicks = self.clicks.now
        if clicks == self.needed or cell == self.route[clicks].cell:  # as by a double click
            return ""
        if cell == self.route[clicks + 1].cell:
            self.clicks.push(clicks + 1)
            if clicks + 1 == self.needed:
                self.finish()
            return ""
        if (clicks, cell) not in self.slips:
            self.slips += ((clicks, cell),)
        return why_not(self.trace, clicks + 1, cell, self.name)[1]

    def finish(self) -> None:
        remark = self._costs(counted(len(self.slips), "slip") if self.slips else "")
        self.outcome = Outcome(self.level.grid, self.worth, 0, True, remark, "Traced!")

    def give_up(self) -> None:
        remark = f"You found {self.clicks.now} of the {self.needed}."
        self.outcome = Outcome(self.level.grid, 0, 0, False, remark)

    def find_hints(self) -> Steps[list[Hint]]:
        hints = _dead_ends(self.route) if self.task.algorithm == "dfs" else _rings(self.route)
        return at_once([hint for hint in hints if hint.cells])


def _dead_ends(route: list[Visit]) -> list[Hint]:
    jumps = {
        before.cell: visit.parent
        for before, visit in pairwise(route)
        if visit.parent != before.cell and not visit.is_start
    }
    ends, forks = frozenset(jumps), frozenset(jumps.values())
    return [
        Hint("The marked cells are dead ends: the search backs up from each.", cells=ends),
        Hint("After backing up, it sets off again from the marked cells.", cells=forks),
    ]


def _rings(route: list[Visit]) -> list[Hint]:
    steps = steps_from_start(route)
    return [
        Hint(
            f"The marked cells are {ring} steps from the start. Nearer ones come first.",
            cells=frozenset(cell for cell in steps if steps[cell] == ring),
        )
        for ring in (2, 4)
    ]
