"""What a round is worth, how it ended, and what is remembered about each puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.core.grid import Cells, Grid
from game.core.mistakes import Mistake
from game.core.solver import Solution

# The points needed for three stars, for two and for one. A right answer always earns one.
FULL_SCORE = 100
TWO_STARS = 70
ONE_STAR = 20

# The points that each of these costs.
MISS_COST = 30
HINT_COST = 10
EXTRA_FLIP_COST = 20  # a flip over par, in Terraform
EXTRA_CELL_COST = 10  # a cell more than the smallest trick has, in Fool the bot
SLIP_COST = 10  # a wrong click, in Trace
REFUTATION_COST = 15  # a key that is broken, in Build a key

TRIES = 3  # in one round
FREE_SLIPS = 1
FREE_REFUTATIONS = 2
BEST_CONSOLATION = 15  # points, for a lost round whose closest miss was off by one
CONSOLATION_STEP = 5  # points fewer for each further one that it was off by


def points(misses: int, hints: int, extra: int = 0) -> int:
    """Return the score for a right answer. `extra` is any further cost, as for flips over par."""
    return max(ONE_STAR, FULL_SCORE - MISS_COST * misses - HINT_COST * hints - extra)


def stars(score: int) -> int:
    """Return the stars that a score earns, from 0 to 3.

    No consolation earns a star, so a score alone says whether the answer was right.
    """
    return sum(score >= needed for needed in (ONE_STAR, TWO_STARS, FULL_SCORE))


def consolation(guess: int, answer: int) -> int:
    """Return the points for a near miss in a lost round: 15 if one off, 10 if two, 5 if three."""
    off_by = max(1, abs(guess - answer))
    return max(0, BEST_CONSOLATION - CONSOLATION_STEP * (off_by - 1))


@dataclass(frozen=True)
class Record:
    """What is saved about one level: the player's best result, and any round in progress."""

    best: int = 0  # the highest score so far
    seen: bool = False  # whether a round has ended, and so its reveal has played
    # The next three are the round in progress, so that leaving and returning changes nothing.
    misses: tuple[int, ...] = ()  # the number of shapes that each wrong answer said or made
    hints: int = 0  # how many were taken
    work: Mapping[str, object] = field(default_factory=dict, hash=False)  # the kind's own fields
    shown: bool = False  # whether, in any round, the player was given the answer

    @property
    def stars(self) -> int:
        """The stars, from 0 to 3, that the best score earns."""
        return stars(self.best)

    @property
    def was_shown(self) -> bool:
        """Whether the player has ever been given the answer, rather than finding it.

        An old save may lack `shown`, but a round that ended with no star did show its answer.
        """
        return self.shown or (self.seen and not self.stars)

    def closed(self, score: int, *, shown: bool) -> "Record":
        """Return the record after a round ends: the best score stays, and the moves are cleared.

        `shown` says whether the player was given the answer in that round.
        """
        return Record(best=max(self.best, score), seen=True, shown=shown or self.was_shown)


@dataclass(frozen=True)
class Diagnosis:
    """The likely reason for a wrong guess, in words for the player."""

    mistake: Mistake | None  # None if no mistaken solver explains it
    text: str
    islands: tuple[int, ...]  # the numbers of the islands that show the mistake


@dataclass(frozen=True)
class Outcome:
    """How a round ended, or how one try at it went: everything that the reveal needs."""

    grid: Grid  # the board to reveal
    score: int
    misses: int
    solved: bool
    remark: str = ""  # a sentence or two on where the score came from
    cheer: str = "Right!"  # the headline, if it was solved
    flips: Cells = frozenset()  # where `grid` differs from the level's
    counts: bool = True  # whether the score may replace the best
    diagnosis: Diagnosis | None = None
    truth: Solution | None = None  # the islands of `grid`, if the round has already found them
    ends_round: bool = True  # False for a wrong board that is shown before the round goes on
    board_title: str = ""  # words over `grid`, if the player might mistake whose board it is
    # For each family, the letter that the player gave it. With none, it takes its own number.
    tags: Mapping[int, int] = field(default_factory=dict, hash=False)

    @property
    def stars(self) -> int:
        """The stars, from 0 to 3, that this score earns."""
        return stars(self.score)
