"""What a kind of level supplies. The rest of the game asks this, and never which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from msgspec import Struct

from game.core.count import count_distinct
from game.core.grid import Cell
from game.core.jobs import Steps, at_once
from game.core.level import DEFAULT_TASK, Level, Search, Task, stage_of
from game.core.mistakes import MISTAKES
from game.core.rules import Rules
from game.puzzles.attempt import Miss
from game.puzzles.context import LevelContext
from game.puzzles.reports import Answer, Finding, Printed, Review
from game.puzzles.round import Round
from game.puzzles.scoring import Record

if TYPE_CHECKING:
    from game.play.form import Screens

T = TypeVar("T", bound=Task)
R = TypeVar("R", bound=Round)


class Kind(ABC, Generic[T, R]):
    """One level, seen as its kind."""

    task_type: ClassVar[type[Task]]
    fields: ClassVar[type[Struct] | None]  # of "task" in a file; the default task has none
    label: ClassVar[str]
    asks_for_count: ClassVar[bool] = False  # of the board as it stands, and nothing else
    has_trap: ClassVar[bool] = True
    is_generated: ClassVar[bool] = False  # it has a `generate` of its own
    causes: ClassVar[Mapping[str, str]]  # of its misses, by name; each completes "11 of 30 ..."

    def __init__(self, level: Level) -> None:
        self.level = level
        self.task = cast(T, level.task)

    @property
    def caption(self) -> str:
        """For a card. The usual question goes without saying."""
        return "" if self.asks_for_count else self.label

    @property
    def icon(self) -> str:
        """For a card, in place of a board that would say nothing, or too much."""
        return "digits" if self.level.raw else ""

    @property
    def search(self) -> Search | None:
        """The search that the task is about, where the player may not choose it."""
        return None

    @property
    def flags(self) -> tuple[Cell, ...] | None:
        """The cells that the task numbers, or None for a kind that has no flags."""
        return None

    def with_flags(self, flags: tuple[Cell, ...]) -> T:
        return self.task

    # Files and `islands check`

    def fault(self) -> str:
        """Why a file must be refused, though each of its fields is in order."""
        return ""

    @property
    def playable(self) -> Level:
        """The level without whatever the editor may hold but a file may not."""
        return self.level

    def check(self) -> Steps[list[Finding]]:
        """Whether what a valid level says about itself is true."""
        grid, rules, trap = self.level.grid, self.level.rules, self.level.trap
        if trap and self.has_trap:
            belief = yield from MISTAKES[trap].solve_in_steps(grid, rules)
            if belief.distinct == count_distinct(grid, rules):
                message = f'the trap "{trap}" catches nobody: it gives the right answer here'
                return [Finding(message, is_error=True)]
        return []

    # Playing

    @abstractmethod
    def start(self, context: LevelContext, record: Record) -> Steps[R]:
        """A new round, or the one that `record` holds."""

    @abstractmethod
    def screens(self) -> "Screens[T, R]":
        """Import them here, so that files and commands need no pygame."""

    def on_stage(self, shown: Level) -> Level:
        """The level for the classroom, given `shown`: itself with a stage and without its task."""
        if self.asks_for_count:
            return shown
        # Its words are about the task, but for a teacher's own closing remark.
        closing = self.level.takeaway if self.level.stage else ""
        shown = replace(shown, intro="", hint="", trap="", takeaway=closing)
        return replace(shown, stage=self.level.stage or self.search.stage) if self.search else shown

    @property
    def staged(self) -> Level:
        """As the classroom shows it: a board and a stage, with only the usual question."""
        return self.on_stage(replace(self.level, task=DEFAULT_TASK, stage=stage_of(self.level)))

    def on_miss(self, miss: Miss, headline: str) -> Steps[Level]:
        """The level for the classroom, set to go over a mistake that a class made."""
        shown = self.staged
        return at_once(replace(shown, stage=replace(stage_of(shown), caption=headline)))

    # The generator

    @classmethod
    def generate(cls, seed: int, difficulty: int, rules: Rules) -> Steps[Level]:
        """The same level for the same arguments, on any machine."""
        raise ValueError(f"the generator makes no {cls.label} levels")

    # The editor

    @classmethod
    @abstractmethod
    def first_task(cls, level: Level) -> Steps[T]:
        """A task for a level that has just been given this kind."""

    def review(self) -> Steps[Review]:
        """It may depend on the level's grid, rules and task, but not on its words."""
        return at_once(Review(self.task))

    @property
    def status_while_reviewing(self) -> str:
        """Holds the place of `Review.status`."""
        return ""

    def verdict_on(self, caught: Mapping[str, int]) -> str:
        """A line to stand in place of the list of mistakes that the drawing catches."""
        return ""

    # Exports

    @property
    @abstractmethod
    def question(self) -> str:
        """One line, under a picture of the board."""

    @abstractmethod
    def answer(self) -> Steps[Answer | None]:
        """A board that does what is asked, if one can be found."""

    @abstractmethod
    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """For a worksheet, and for its answer key."""
