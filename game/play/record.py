"""What is remembered about one puzzle."""

from dataclasses import dataclass

from game.core.grid import Cell
from game.play.scoring import stars


@dataclass(frozen=True)
class Record:
    best: int = 0
    seen: bool = False  # the answer has been shown
    # The rest is the round in progress, so that leaving and returning changes nothing.
    misses: tuple[int, ...] = ()  # each wrong number
    hints: int = 0  # steps of the hint ladder taken
    checks: tuple[tuple[int, int], ...] = ()  # pairs of islands checked for a fee
    tags: tuple[tuple[int, int], ...] = ()  # island and tag
    flips: tuple[Cell, ...] = ()
    missed_flips: tuple[tuple[Cell, ...], ...] = ()  # each wrong board

    @property
    def stars(self) -> int:
        return stars(self.best)

    def closed(self, score: int) -> "Record":
        """After a round ends: the best result stays, and the next round starts clean."""
        return Record(best=max(self.best, score), seen=True)
