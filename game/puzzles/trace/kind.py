"""How a Trace level is played, edited and printed."""

from math import ceil

from game.core.grid import LAND, Cell
from game.core.jobs import Steps, at_once
from game.core.level import Level
from game.core.replay.prediction import SLIPS
from game.core.trace import Trace
from game.core.words import SEARCHES, counted, pair
from game.puzzles.context import LevelContext
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import OFFSETS_TO_A_LINE, Answer, Finding, Line, Printed, Review
from game.puzzles.scoring import Record
from game.puzzles.trace.rules import MOST_CLICKS, TraceFields, TraceRound, Tracing
from game.puzzles.trace.walkthrough import TraceWalkthrough


class TracePlaying(TaskPlaying[Tracing]):
    """How a Trace level is offered and started."""

    walkthrough = TraceWalkthrough

    @property
    def icon(self) -> str:
        """The card's icon: "fog" for a level with fog, or else as for any other level."""
        return "fog" if self.task.fog else super().icon

    def start(self, context: LevelContext, record: Record) -> Steps[TraceRound]:
        """Record the level's search, and return a new or resumed round that follows it."""
        trace = yield from _trace_of(self.level, self.task)
        return TraceRound(context, record, self.task, trace)


class TraceEditing(TaskEditing[Tracing]):
    """How a Trace level is checked: it must have at least one cell to click."""

    @classmethod
    def first_task(cls, level: Level) -> Steps[Tracing]:
        """Return the task of tracing depth-first search, with the usual settings."""
        return at_once(Tracing("dfs"))

    def check(self) -> Steps[list[Finding]]:
        """Return an error if there is nothing to find, or a note if there are too many cells."""
        review = self._review()
        if review.fault:
            return at_once([Finding(f"wrong: {review.fault}", is_error=True)])
        return at_once([Finding(f"note: {remark}") for remark in review.remarks])

    def review(self) -> Steps[Review]:
        """Return a review that says how many clicks the level takes, or that it takes none."""
        return at_once(self._review())

    def _review(self) -> Review:
        """Return a review that says how many clicks the level takes, or that it takes none."""
        clicks = str(self.level.grid).count(LAND) - 1
        if clicks < 1:
            fault = "There is nothing to find: it takes two cells of land."
            return Review(self.task, fault=fault, status="Trace: nothing to find", tone="bad")
        if clicks > MOST_CLICKS:
            remark = f"Players find the first {MOST_CLICKS} cells after the start, of {clicks:,}."
            status = f"Trace: the first {MOST_CLICKS} clicks of {clicks:,}"
            return Review(self.task, remarks=(remark,), status=status)
        return Review(self.task, status=f"Trace: {counted(clicks, 'click')}", tone="good")


class TracePrinting(TaskPrinting[Tracing]):
    """How a Trace level is exported: its answer numbers the cells in the order found."""

    @property
    def question(self) -> str:
        """The line that asks in what order the cells are found, naming the search and its ways."""
        return f"In what order does {self._search_name} find the cells? It tries {self._ways}."

    @property
    def _search_name(self) -> str:
        """The name of the level's algorithm in words, for use in a sentence."""
        return SEARCHES[self.task.algorithm]

    @property
    def _ways(self) -> str:
        """The order in which the search tries neighbours, such as "right, down, left, up"."""
        return self.task.search.ways(self.level.rules)

    def answer(self) -> Steps[Answer | None]:
        """Return the board with the round's cells in the order found. It is never None."""
        trace = yield from _trace_of(self.level, self.task)
        caption = f"The cells in the order that {self._search_name} finds them."
        return Answer(self.level.grid, caption=caption, found=_route_of(trace))

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return a board whose cells are to be numbered, and an answer with numbers and offsets."""
        trace = yield from _trace_of(self.level, self.task)
        found = _route_of(trace)
        cells = "the cells" if len(found) == len(trace.visits) else f"the first {len(found)} cells"
        ask = Line(f"Number {cells} in the order that {self._search_name} finds them.", "task")
        how = f"It tries {self._ways}. Then write each one’s offset from its island’s first cell."
        question = Printed(
            (ask, Line(how)),
            self.level.grid,
            drawn_on=True,
            labels=dict.fromkeys(found[:1], "1"),
            ruled_lines=ceil(len(found) / OFFSETS_TO_A_LINE),
        )

        offsets = Line(" ".join(pair(trace.offset_of(cell)) for cell in found), "code")
        numbers = {cell: str(number) for number, cell in enumerate(found, 1)}
        return question, Printed((ask, offsets), self.level.grid, drawn_on=True, labels=numbers)


TRACE = Kind(
    label="Trace",
    task_type=Tracing,
    fields=TraceFields,
    causes=SLIPS,
    playing=TracePlaying,
    editing=TraceEditing,
    printing=TracePrinting,
)


def _trace_of(level: Level, task: Tracing) -> Steps[Trace]:
    """Return a recording of the task's search on the level's board."""
    return Trace.recorded(level.grid, level.rules.directions(task.order), task.algorithm)


def _route_of(trace: Trace) -> tuple[Cell, ...]:
    """Return the cells that a round covers, in order: the given one, and then those to click."""
    return tuple(visit.cell for visit in trace.visits[: MOST_CLICKS + 1])
