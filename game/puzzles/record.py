"""What is remembered about one puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.puzzles.scoring import stars


@dataclass(frozen=True)
class Record:
    best: int = 0
    seen: bool = False  # a round has ended, and so its reveal has played
    # The rest is the round in progress, so that leaving and returning changes nothing.
    misses: tuple[int, ...] = ()  # each wrong number
    hints: int = 0  # how many were taken
    work: Mapping[str, object] = field(default_factory=dict, hash=False)  # the kind's own fields
    shown: bool = False  # an answer was shown, and not found; it outlasts the round

    @property
    def stars(self) -> int:
        return stars(self.best)

    @property
    def was_shown(self) -> bool:
        """A save may lack `shown`, but a round that ended with no star did show its answer."""
        return self.shown or (self.seen and not self.stars)

    def closed(self, score: int, *, shown: bool) -> "Record":
        """After a round ends: the best result stays, and the next round starts clean."""
        return Record(best=max(self.best, score), seen=True, shown=shown or self.was_shown)
