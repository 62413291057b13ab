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


class TracePlaying(TaskPlaying[Tracing]):
    @property
    def icon(self) -> str:
        return "fog" if self.task.fog else super().icon

    def start(self, context: LevelContext, record: Record) -> Steps[TraceRound]:
        return TraceRound(context, record, self.task, (yield from _trace_of(self.level, self.task)))


class TraceEditing(TaskEditing[Tracing]):
    @classmethod
    def first_task(cls, level: Level) -> Steps[Tracing]:
        return at_once(Tracing("dfs"))

    def check(self) -> Steps[list[Finding]]:
        review = self._review()
        faults = [Finding(f"wrong: {review.fault}", is_error=True)] if review.fault else []
        return at_once([*faults, *(Finding(f"note: {remark}") for remark in review.remarks)])

    def review(self) -> Steps[Review]:
        return at_once(self._review())

    def _review(self) -> Review:
        clicks = str(self.level.grid).count(LAND) - 1
        if clicks < 1:
            fault = "There is nothing to find: it takes two cells of land."
            return Review(self.task, (), fault, "Trace: nothing to find", "bad")
        if clicks > MOST_CLICKS:
            remark = f"Players find the first {MOST_CLICKS} cells after the start, of {clicks:,}."
            return Review(
                self.task, (remark,), "", f"Trace: the first {MOST_CLICKS} clicks of {clicks:,}"
            )
        return Review(self.task, status=f"Trace: {counted(clicks, 'click')}", tone="good")


class TracePrinting(TaskPrinting[Tracing]):
    @property
    def question(self) -> str:
        search, ways = SEARCHES[self.task.algorithm], self.task.search.ways(self.level.rules)
        return f"In what order does {search} find the cells? It tries {ways}."

    def answer(self) -> Steps[Answer | None]:
        found = _route_of((yield from _trace_of(self.level, self.task)))
        caption = f"The cells in the order that {SEARCHES[self.task.algorithm]} finds them."
        return Answer(self.level.grid, caption=caption, found=found)

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        trace, grid = (yield from _trace_of(self.level, self.task)), self.level.grid
        found, ways = _route_of(trace), self.task.search.ways(self.level.rules)
        cells = "the cells" if len(found) == len(trace.visits) else f"the first {len(found)} cells"
        ask = Line(
            f"Number {cells} in the order that {SEARCHES[self.task.algorithm]} finds them.", "task"
        )
        how = Line(f"It tries {ways}. Then write each one’s offset from its island’s first cell.")
        offsets = Line(" ".join(pair(trace.offset_of(cell)) for cell in found), "code")
        numbers = {cell: str(number) for number, cell in enumerate(found, 1)}
        lines = ceil(len(found) / OFFSETS_TO_A_LINE)
        return (
            Printed(
                (ask, how), grid, drawn_on=True, labels=dict.fromkeys(found[:1], "1"), rules=lines
            ),
            Printed((ask, offsets), grid, drawn_on=True, labels=numbers),
        )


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
    return tuple(visit.cell for visit in trace.visits[: MOST_CLICKS + 1])
