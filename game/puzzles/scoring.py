"""What a round is worth, how it ended, and what is remembered about each puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.core.grid import Cells, Grid
from game.core.mistakes import Mistake
from game.core.solver import Solution

FULL, TWO_STARS, LEAST = 100, 70, 20
MISS, HINT, EXTRA_FLIP, EXTRA_CELL = 30, 10, 20, 10
TRIES = 3
SLIP, FREE_SLIPS = 10, 1
REFUTATION, FREE_REFUTATIONS = 15, 2
CONSOLATION = 15


def points(misses: int, hints: int, extra: int = 0) -> int:
    """What a right answer is worth. `extra` is the cost of flips or cells over par."""
    return max(LEAST, FULL - MISS * misses - HINT * hints - extra)


def stars(score: int) -> int:
    """No consolation reaches LEAST, so a score alone says whether the answer was right."""
    return sum(score >= needed for needed in (LEAST, TWO_STARS, FULL))


def consolation(guess: int, answer: int) -> int:
    """Points for a round that ended unsolved: 15 for one off, 10 for two, 5 for three."""
    return max(0, CONSOLATION - 5 * (max(1, abs(guess - answer)) - 1))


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
