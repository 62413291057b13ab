"""What a kind of level supplies, in three parts: playing, editing and printing.

The rest of the game asks one of these parts, and never which kind of level it has.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from msgspec import Struct

from game.core.count import count_distinct
from game.core.grid import Cell, Cells, Grid, moved
from game.core.jobs import Steps, at_once
from game.core.level import Level, Stage, Task, stage_of
from game.core.mistakes import MISTAKES
from game.core.rules import SLIDE_ONLY, Rules
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.context import LevelContext
from game.puzzles.reports import Answer, Finding, Printed, Review
from game.puzzles.round import Round
from game.puzzles.scoring import Record
from game.puzzles.walkthrough import AnyWalkthrough

T = TypeVar("T", bound=Task)


class KindPart(ABC, Generic[T]):
    """The base of a kind's three parts. Each answers for one level, whose task is of type `T`."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.task = cast(T, level.task)


class TaskPlaying(KindPart[T]):
    """How a level is offered, played, and gone over in the classroom."""

    walkthrough: ClassVar[type[AnyWalkthrough]]  # a guess has none, since the stage can ask it
    has_caption: ClassVar[bool] = True  # whether a level's card names its kind
    # The warning before an answer is shown completes "After that, ..." with one of these.
    after_seeing_one: ClassVar[str] = "it earns two stars at most"
    after_seeing_many: ClassVar[str] = "a puzzle without tags earns two stars at most"

    @property
    def icon(self) -> str:
        """The name of an icon for the level's card, or "" if the card should show the board."""
        return "digits" if self.level.raw else ""

    @abstractmethod
    def start(self, context: LevelContext, record: Record) -> Steps[Round]:
        """Return the round in progress that `record` holds, or else a new one."""

    def counts_as_seen(self, record: Record) -> bool:
        """Return whether the player already bears the cost of having seen the answer."""
        return record.was_shown

    def as_finished(self, grid: Grid) -> Level:
        """Return the level to export or teach from the reveal, where `grid` is on show.

        The task and its words are left out, since they are not true of the finished board.
        """
        level, search = self.level, self.task.search
        stage = search.stage if search else None
        return Level(grid, level.title, level.author, rules=level.rules, stage=stage)

    @property
    def search_stage(self) -> Stage:
        """The stage on which the classroom shows the search, or the idea, behind the puzzle."""
        search = self.task.search
        return search.stage if search else Stage(view="shapes", step="island", predict=False)

    def for_classroom(self) -> Level:
        """Return the level as the classroom opens it: as its puzzle, unless it has another view."""
        level = self.level
        if not level.stage:
            return replace(level, stage=replace(self.search_stage, view="puzzle", mistake=""))
        # The search views have no use for the words that are about the task.
        return level if level.stage.view == "puzzle" else replace(level, intro="", hint="", trap="")

    def for_teaching_miss(self, miss: Miss, headline: str) -> Steps[Level]:
        """Return the level for the classroom, set up to go over a mistake that a class made.

        By default it is the puzzle, with `headline` as its caption.
        """
        notes = stage_of(self.level).notes
        stage = replace(self.search_stage, view="puzzle", mistake="", caption=headline, notes=notes)
        return at_once(replace(self.level, stage=stage))

    def start_walkthrough(self, miss: Miss | None = None) -> Steps[AnyWalkthrough]:
        """Return the puzzle, unsolved, for a class to go over. It shows any `miss` first."""
        played = yield from self.start(LevelContext.alone(self.level, kept=False), Record())
        return self.walkthrough(played, miss)


class BoardTool(NamedTuple):
    """A tool that a kind adds to the editor, for changing the task on the board."""

    label: str
    advice: str  # shown under the board while the tool is chosen
    # It returns the task after a click on a cell, or raises BadInput. A tool with none is a brush,
    # which paints the task's hidden cells.
    use: Callable[[Level, Cell], Task] | None = None


class TaskEditing(KindPart[T]):
    """How a level is made and checked, for the editor, the file reader and `islands check`."""

    has_trap: ClassVar[bool] = False  # whether a level's "trap" means anything to this kind
    tool: ClassVar[BoardTool | None] = None

    @classmethod
    @abstractmethod
    def first_task(cls, level: Level) -> Steps[T]:
        """Return a task for a level that the author has just changed to this kind."""

    def with_land_moved(self, by: Cell) -> T:
        """Return the task for a board that has been resized, and whose land has moved `by`."""
        return self.with_hidden(moved(self.task.hidden, by))

    def with_hidden(self, cells: Cells) -> T:
        """Return the task changed to hide those of these cells that are on the board, if it can."""
        return self.task

    def fault(self) -> str:
        """Return why a file must be refused although each of its fields is valid, or ""."""
        return ""

    @property
    def playable(self) -> Level:
        """The level without anything that the editor may hold but a file may not."""
        return self.level

    def check(self) -> Steps[list[Finding]]:
        """Return what `islands check` finds on testing the claims that a valid level makes.

        By default the only claim is that the level's trap gives a wrong count. An empty list means
        that nothing is amiss.
        """
        grid, rules, trap = self.level.grid, self.level.rules, self.level.trap
        if trap and self.has_trap:
            belief = yield from MISTAKES[trap].solve_in_steps(grid, rules)
            if belief.distinct == count_distinct(grid, rules):
                message = f'the trap "{trap}" catches nobody: it gives the right answer here'
                return [Finding(message, is_error=True)]
        return []

    def review(self) -> Steps[Review]:
        """Return what the author should know about the task. It ignores the level's words."""
        return at_once(Review(self.task))

    def _with_remark_on_rules(self, review: Review, label: str) -> Review:
        """Return a review that also says, if the level has rules, that kind `label` takes none."""
        if self.level.rules == SLIDE_ONLY:
            return review
        remark = f"{label} takes no rules, so they are left out."
        return replace(review, remarks=(*review.remarks, remark))

    @property
    def status_while_reviewing(self) -> str:
        """The words that the editor shows until `Review.status` is known."""
        return ""

    def verdict_on(self, caught: Mapping[str, int]) -> str:
        """Return a line to show in place of the list of mistakes that the board catches, or "".

        `caught` has the name of each such mistake, with the count that it gives.
        """
        return ""


class TaskPrinting(KindPart[T]):
    """How a level looks in a picture or on a worksheet."""

    shows_edge: ClassVar[bool] = True  # whether the picture outlines the whole board

    @property
    @abstractmethod
    def question(self) -> str:
        """The one line that goes under a picture of the board."""

    @abstractmethod
    def answer(self) -> Steps[Answer | None]:
        """Return a board that does what the task asks, or None if none can be found."""

    @abstractmethod
    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return the question for a worksheet, and the answer for its key."""


@dataclass(frozen=True)
class Kind:
    """One kind of level: its names, its three parts and its generator."""

    label: str
    task_type: type[Task]
    fields: type[Struct] | None  # the fields of "task" in a file; the default task has none
    causes: Mapping[str, str]  # for each cause of a miss, words that complete "11 of 30 ..."
    playing: type[TaskPlaying[Any]]
    editing: type[TaskEditing[Any]]
    printing: type[TaskPrinting[Any]]
    # Given a seed, a difficulty and rules, it makes the same level on any machine.
    generate: Callable[[int, int, Rules], Steps[Level]] | None = None
    # Where a list of answers and a count of hints would mislead, it completes "Tried ..." instead.
    attempt_in_words: Callable[[Attempt], str] | None = None
