"""What is remembered about one puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.play.scoring import stars


@dataclass(frozen=True)
class Record:
    best: int = 0
    seen: bool = False  # the answer has been shown
    # The rest is the round in progress, so that leaving and returning changes nothing.
    misses: tuple[int, ...] = ()  # each wrong number
    hints: int = 0  # how many were taken
    work: Mapping[str, object] = field(default_factory=dict, hash=False)  # the kind's own fields

    @property
    def stars(self) -> int:
        return stars(self.best)

    def closed(self, score: int) -> "Record":
        """After a round ends: the best result stays, and the next round starts clean."""
        return Record(best=max(self.best, score), seen=True)
