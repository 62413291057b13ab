"""Where a level stands among others: in a chapter, in a pack, or in a run of generated boards."""

from dataclasses import dataclass, replace
from typing import Protocol

from game.core.jobs import Steps
from game.core.level import Chapter, Detail, Level, Pack
from game.puzzles.scoring import Outcome, Record


class Run(Protocol):
    """A day's voyage or an Endless run: a series of generated boards, with one try at each.

    A run saves its own progress, and a round reports to it through this interface. Boards are
    numbered from 0.
    """

    @property
    def lives(self) -> int | None:
        """The lives that are left, or None if a miss does not shorten this run."""

    @property
    def is_over(self) -> bool:
        """Whether the run has ended, so that no board is left to play."""

    def whereabouts(self, board_index: int) -> str:
        """Return the words for a board's header that say how far into the run it is."""

    def sea_name(self, board_index: int) -> str:
        """Return the text from which a board's sea is chosen."""

    def board_in_hand(self) -> Steps[tuple[int, Level]]:
        """Return the number and the level of the first board that is not finished."""

    def prepare(self, seconds: float) -> None:
        """Spend about this long on generating the boards to come."""

    def record(self, board_index: int) -> Record:
        """Return the saved round in progress on a board, or a blank record if there is none."""

    def keep(self, board_index: int, record: Record) -> None:
        """Save the round in progress on a board."""

    def finish(self, board_index: int, level: Level, outcome: Outcome, mistake: str) -> bool:
        """Save a board's result, with a sentence on the player's `mistake` if it was lost.

        Return False if the result was not kept, because another window got there first.
        """


@dataclass(frozen=True)
class LevelContext:
    """One level being played, and what surrounds it."""

    pack: Pack
    index: int = 0  # which level of the pack, from 0
    chapter: int = 0  # counted from 1; 0 outside the campaign
    kept: bool = True  # whether the result is saved; a test-play's is not
    run: Run | None = None
    board_index: int = 0  # which board of the run, from 0

    @classmethod
    def alone(cls, level: Level, *, kept: bool = True) -> "LevelContext":
        """Return the context of a level that is played by itself, outside any pack.

        Unless it is `kept`, its result is not saved.
        """
        return cls(Pack((level,)), kept=kept)

    @property
    def level(self) -> Level:
        """The level being played."""
        return self.pack.levels[self.index]

    @property
    def detail(self) -> Detail:
        """How much of the algorithm the reveal shows. Outside the campaign it shows everything."""
        return self.pack.detail if isinstance(self.pack, Chapter) else Detail.SET

    @property
    def sea_name(self) -> str:
        """The text from which the level's sea is chosen."""
        return self.run.sea_name(self.board_index) if self.run else self.pack.sea_name

    @property
    def is_optional(self) -> bool:
        """Whether the level is in a chapter of the campaign that the player may skip."""
        return isinstance(self.pack, Chapter) and self.pack.is_optional

    @property
    def ends_in_program(self) -> bool:
        """Whether the level is in the chapter in which the player writes a program."""
        return isinstance(self.pack, Chapter) and self.pack.ends_in_program

    @property
    def following(self) -> "LevelContext | None":
        """The context of the pack's next level, or None if this is its last."""
        is_last = self.index + 1 == len(self.pack.levels)
        return None if is_last else replace(self, index=self.index + 1)

    @property
    def is_series(self) -> bool:
        """Whether the level is part of a chapter or a pack, rather than standing alone."""
        return bool(self.chapter or self.pack.title or len(self.pack.levels) > 1)

    @property
    def whereabouts(self) -> str:
        """The words for the level's header, such as its chapter and its number there.

        A level that stands alone names its author instead, or gives "" if it has none.
        """
        if self.run:
            return self.run.whereabouts(self.board_index)
        if not self.is_series:
            return f"by {self.level.author}" if self.level.author else ""
        series = f"Chapter {self.chapter}" if self.chapter else self.pack.name
        return f"{series}  ·  Level {self.index + 1} of {len(self.pack.levels)}"
