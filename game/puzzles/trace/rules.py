"""Trace: the player runs a search by hand.

The level names a search, depth-first or breadth-first, and the order in which it tries a cell's
neighbours. The first cell is given, and the player clicks each further cell in the order that the
search finds it. Any other new cell is a slip: the game says why, and the player tries again.
The round is won when every cell has been clicked, or on a large board the first 14.
"""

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
NEEDS_NO_CLICK = {"dfs": "Backing up", "bfs": "Taking a turn"}


@dataclass(frozen=True)
class Tracing(Task):
    """The task of a Trace level. `TraceFields` describes its fields."""

    kind = "trace"
    always_in_fingerprint = ("order", "aids", "fog")

    algorithm: Algorithm
    order: str = USUAL_ORDER
    aids: bool = True
    fog: bool = False

    @property
    def search(self) -> Search:
        """The search to trace: its algorithm, and the order in which it tries neighbours."""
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
    """What a `TraceRound` in progress saves."""

    clicks: int = 0  # how many cells have been clicked rightly
    slips: tuple[tuple[int, Cell], ...] = ()  # for each: correct clicks before it, and its cell


class TraceRound(Round):
    """A round of Trace, which checks each click against a recording of the search."""

    has_endless_tries = True

    def __init__(self, context: LevelContext, record: Record, task: Tracing, trace: Trace) -> None:
        """Start a round along the recorded search `trace`, or resume the clicks and slips saved."""
        super().__init__(context, record)
        self.task = task
        self.trace = trace
        self.route = trace.visits[: MOST_CLICKS + 1]  # the given cell, and then those to click
        self.clicks_needed = max(0, len(self.route) - 1)  # how many correct clicks win
        saved = unpacked(record, SavedTrace)
        self.clicks = History(0)
        for clicks in range(min(saved.clicks, self.clicks_needed - 1)):
            self.clicks.push(clicks + 1)
        self.slips = saved.slips

    @property
    def history(self) -> History[int]:
        """The number of correct clicks after each move, which can be undone and redone."""
        return self.clicks

    @property
    def work(self) -> Mapping[str, object]:
        """The fields to save: the number of correct clicks, and the slips."""
        return packed(SavedTrace(self.clicks.now, self.slips))

    @property
    def wrong_answers(self) -> list[Miss]:
        """Each slip, as the cell and the click at which it was chosen, with its cause."""
        misses = []
        for clicks, cell in self.slips:
            if 0 <= clicks < self.clicks_needed:  # a save may have been edited
                cause, _ = why_not(self.trace, clicks + 1, cell, pair)
                misses.append(Miss(f"{pair(cell)} at click {clicks + 1}", cause))
        return misses

    @property
    def right_answer(self) -> str:
        """The number of cells that had to be found, such as "12 cells"."""
        return counted(self.clicks_needed, "cell")

    @property
    def found(self) -> list[Cell]:
        """The cells found so far, in order, beginning with the one that is given."""
        return [visit.cell for visit in self.route[: self.clicks.now + 1]]

    @property
    def step(self) -> int:
        """The number of the step in the trace at which the latest cell is found."""
        return arrival_of(self.trace, self.clicks.now) if self.route else 0

    @property
    def extra_cost(self) -> int:
        """The points lost for slips, beyond the free ones."""
        return scoring.SLIP_COST * max(0, len(self.slips) - scoring.FREE_SLIPS)

    def name(self, cell: Cell) -> str:
        """Return what sentences call a cell: its offset from its island's first cell, as text."""
        return pair(self.trace.offset_of(cell))

    @property
    def reason(self) -> str:
        """The words that tell the player why their latest click was right."""
        return f"Yes. {why_next(self.trace, self.clicks.now, self.name)}"

    @property
    def is_between_islands(self) -> bool:
        """Whether the next cell to click is the first of a new island."""
        following = self.route[self.clicks.now + 1 :]
        return bool(following) and following[0].is_start

    def choose(self, cell: Cell) -> str:
        """Play a click on a cell. Return why it is wrong, or "" if it is right or is ignored.

        The last right click wins the round. The same slip is not charged twice. A click on a found
        cell is no slip, since that is how a player would try to back up.
        """
        clicks = self.clicks.now
        if clicks == self.clicks_needed or cell == self.route[clicks].cell:  # as by a double click
            return ""
        if cell == self.route[clicks + 1].cell:
            self.clicks.push(clicks + 1)
            if clicks + 1 == self.clicks_needed:
                self.finish()
            return ""
        if cell in self.found:
            needless = NEEDS_NO_CLICK[self.task.algorithm]
            return (
                f"{self.name(cell)} is already seen. {needless} needs no click: go on to new land."
            )
        if (clicks, cell) not in self.slips:
            self.slips += ((clicks, cell),)
        _, explanation = why_not(self.trace, clicks + 1, cell, self.name)
        return explanation

    def finish(self) -> None:
        """End the round as solved."""
        remark = self._remark_on_score(counted(len(self.slips), "slip") if self.slips else "")
        self.outcome = Outcome(
            self.level.grid, self.worth, misses=0, solved=True, remark=remark, cheer="Traced!"
        )

    def give_up(self) -> None:
        """End the round unsolved, with no points and a remark on how many cells were found."""
        remark = f"You found {self.clicks.now} of the {self.clicks_needed}."
        self.outcome = Outcome(self.level.grid, score=0, misses=0, solved=False, remark=remark)

    def find_hints(self) -> Steps[list[Hint]]:
        """Return hints that mark dead ends and forks for DFS, or cells at set distances for BFS."""
        hints_for = _dead_end_hints if self.task.algorithm == "dfs" else _distance_hints
        return at_once([hint for hint in hints_for(self.route) if hint.cells])


def _dead_end_hints(route: list[Visit]) -> list[Hint]:
    """Return hints that mark where depth-first search gets stuck, and where it sets off again."""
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


def _distance_hints(route: list[Visit]) -> list[Hint]:
    """Return hints for breadth-first search that mark the cells 2 and 4 steps from the start."""
    steps = steps_from_start(route)
    return [
        Hint(
            f"The marked cells are {distance} steps from the start. Nearer ones come first.",
            cells=frozenset(cell for cell in steps if steps[cell] == distance),
        )
        for distance in (2, 4)
    ]
