"""How a round ended: all that the reveal needs to know."""

from dataclasses import dataclass

from game.core.grid import Grid
from game.kinds.guess.diagnosis import Diagnosis
from game.play.scoring import stars


@dataclass(frozen=True)
class Outcome:
    grid: Grid  # the board to reveal, with the player's flips
    score: int
    misses: int
    solved: bool
    guess: int | None = None
    remark: str = ""  # where the score came from
    counts: bool = True  # whether the score may replace the best
    diagnosis: Diagnosis | None = None
    ends_round: bool = True  # a wrong commit is shown too, and then the round goes on

    @property
    def stars(self) -> int:
        return stars(self.score)
