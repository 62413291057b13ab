"""Where a level stands among others: in a chapter, in a pack, or in an Endless run."""

import hashlib
from dataclasses import dataclass, replace

from game.core.level import Chapter, Detail, Level, Pack

LIVES = 3
BOARDS_PER_DIFFICULTY = 2
HARDEST = 5


@dataclass(frozen=True)
class Run:
    """An Endless run. The seed is any text, and decides every board."""

    seed: str
    cleared: int = 0
    board: int = 0
    lives: int = LIVES
    score: int = 0

    @property
    def difficulty(self) -> int:
        return min(HARDEST, 1 + (self.board + 1) // BOARDS_PER_DIFFICULTY)

    @property
    def board_seed(self) -> int:
        words = " ".join(self.seed.casefold().split())  # as a class would copy it from the board
        return int(hashlib.sha256(f"{words}/{self.board}".encode()).hexdigest()[:12], 16)

    def after(self, score: int, lives_lost: int, *, solved: bool) -> "Run":
        return replace(
            self,
            cleared=self.cleared + solved,
            lives=max(0, self.lives - lives_lost),
            score=self.score + score,
        )


@dataclass(frozen=True)
class LevelContext:
    """One level being played, and what surrounds it."""

    pack: Pack
    index: int = 0
    chapter: int = 0  # counted from 1; 0 outside the campaign
    kept: bool = True  # whether the result is saved; a test-play's is not
    run: Run | None = None

    @classmethod
    def alone(cls, level: Level, *, kept: bool = True, run: Run | None = None) -> "LevelContext":
        return cls(Pack((level,)), kept=kept, run=run)

    @property
    def level(self) -> Level:
        return self.pack.levels[self.index]

    @property
    def detail(self) -> Detail:
        return self.pack.detail if isinstance(self.pack, Chapter) else Detail.SET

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
            return f"Endless  ·  Board {self.run.board + 1}  ·  {self.run.score:,} points"
        if not self.is_series:
            return self.level.author and f"by {self.level.author}"
        series = f"Chapter {self.chapter}" if self.chapter else self.pack.name
        return f"{series}  ·  Level {self.index + 1} of {len(self.pack.levels)}"
