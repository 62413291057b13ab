"""Where a level stands among others: in a chapter, in a pack, or in a run of generated boards."""

from dataclasses import dataclass, replace
from typing import Protocol

from game.core.jobs import Steps
from game.core.level import Chapter, Detail, Level, Pack
from game.puzzles.scoring import Outcome, Record


class Run(Protocol):
    @property
    def lives(self) -> int | None:
        """None where a miss does not shorten the trip."""

    @property
    def is_over(self) -> bool: ...

    def whereabouts(self, board_index: int) -> str: ...

    def sea_name(self, board_index: int) -> str: ...

    def board_in_hand(self) -> Steps[tuple[int, Level]]:
        """The first that is not finished, with its number."""

    def prepare(self, seconds: float) -> None:
        """Work for so long on the boards to come."""

    def record(self, board_index: int) -> Record: ...

    def keep(self, board_index: int, record: Record) -> None:
        """Save a round in progress."""

    def finish(self, board_index: int, level: Level, outcome: Outcome, mistake: str) -> bool:
        """Whether the result was kept. Another window may have got there first."""


@dataclass(frozen=True)
class LevelContext:
    """One level being played, and what surrounds it."""

    pack: Pack
    index: int = 0
    chapter: int = 0  # counted from 1; 0 outside the campaign
    kept: bool = True  # whether the result is saved; a test-play's is not
    run: Run | None = None
    board_index: int = 0  # which board of the trip, from 0

    @classmethod
    def alone(cls, level: Level, *, kept: bool = True) -> "LevelContext":
        return cls(Pack((level,)), kept=kept)

    @property
    def level(self) -> Level:
        return self.pack.levels[self.index]

    @property
    def detail(self) -> Detail:
        return self.pack.detail if isinstance(self.pack, Chapter) else Detail.SET

    @property
    def sea_name(self) -> str:
        return self.run.sea_name(self.board_index) if self.run else self.pack.sea_name

    @property
    def is_optional(self) -> bool:
        return isinstance(self.pack, Chapter) and self.pack.is_optional

    @property
    def following(self) -> "LevelContext | None":
        is_last = self.index + 1 == len(self.pack.levels)
        return None if is_last else replace(self, index=self.index + 1)

    @property
    def is_series(self) -> bool:
        return bool(self.chapter or self.pack.title or len(self.pack.levels) > 1)

    @property
    def whereabouts(self) -> str:
        if self.run:
            return self.run.whereabouts(self.board_index)
        if not self.is_series:
            return self.level.author and f"by {self.level.author}"
        series = f"Chapter {self.chapter}" if self.chapter else self.pack.name
        return f"{series}  ·  Level {self.index + 1} of {len(self.pack.levels)}"
