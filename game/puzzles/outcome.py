"""How a round ended: all that the reveal needs to know."""

from dataclasses import dataclass

from game.core.grid import Cells, Grid
from game.core.mistakes import Mistake
from game.core.solver import Solution
from game.puzzles.scoring import stars


@dataclass(frozen=True)
class Diagnosis:
    mistake: Mistake | None
    text: str
    islands: tuple[int, ...]  # the ones that show the mistake


@dataclass(frozen=True)
class Outcome:
    grid: Grid  # the board to reveal
    score: int
    misses: int
    solved: bool
    remark: str = ""  # where the score came from
    cheer: str = "Right!"  # the headline, if it was solved
    flips: Cells = frozenset()  # where `grid` differs from the level's
    counts: bool = True  # whether the score may replace the best
    diagnosis: Diagnosis | None = None
    truth: Solution | None = None  # of `grid`, where the round has already solved it
    ends_round: bool = True  # a wrong commit is shown too, and then the round goes on

    @property
    def stars(self) -> int:
        return stars(self.score)
