"""A student's first go at one level of a pack, as a hand-in reports it to the teacher."""

from dataclasses import dataclass, replace

from game.core.grid import Cell
from game.puzzles.scoring import FULL_SCORE, stars

LONGEST_ANSWER = 80  # characters
MOST_MISSES = 40  # in one attempt; only Trace and Build a key allow more than three
MOST_HINTS = 999  # in one attempt


def _shortened(answer: str) -> str:
    """Return an answer in at most `LONGEST_ANSWER` characters, ending in "…" if it was cut."""
    return answer if len(answer) <= LONGEST_ANSWER else f"{answer[: LONGEST_ANSWER - 1]}…"


@dataclass(frozen=True)
class Miss:
    """One wrong answer, and what the game could tell about its cause."""

    said: str  # the wrong answer, in brief
    cause: str = ""  # a name from its kind's `causes`, or "" if the game found none
    islands: tuple[Cell, ...] = ()  # a cell of each island that shows the mistake


@dataclass(frozen=True)
class Attempt:
    """What a student did in one round: the misses, the hints taken and the result."""

    misses: tuple[Miss, ...] = ()
    hints: int = 0
    points: int | None = None  # None until the round is over
    answer: str = ""  # the right answer in brief, if the student found it
    was_seen: bool = False  # whether the student had already seen the answer somewhere else

    def __post_init__(self) -> None:
        """Raise ValueError if the hints or the points are out of range."""
        if not (0 <= self.hints <= MOST_HINTS and 0 <= (self.points or 0) <= FULL_SCORE):
            raise ValueError("no attempt has such hints or points")

    @property
    def is_over(self) -> bool:
        """Whether the round has ended, be it won or lost."""
        return self.points is not None

    @property
    def is_begun(self) -> bool:
        """Whether the student has missed, taken a hint or finished."""
        return self.is_over or bool(self.misses or self.hints)

    @property
    def is_solved(self) -> bool:
        """Whether the round ended with enough points for a star."""
        return bool(stars(self.points or 0))

    @property
    def is_right_first_time(self) -> bool:
        """Whether it was solved with no wrong answer. Hints do not count against that."""
        return self.is_solved and not self.misses

    def continued(self, later: "Attempt") -> "Attempt":
        """Return this attempt merged with a `later` report of the same round.

        A resumed round has forgotten why its earlier answers were wrong, so known causes are kept.
        """
        misses = {miss.said: miss for miss in self.misses}
        for miss in later.misses:
            said = _shortened(miss.said)
            if said not in misses or not misses[said].cause:
                misses[said] = replace(miss, said=said)
        return Attempt(
            misses=tuple(misses.values())[:MOST_MISSES],
            hints=min(max(self.hints, later.hints), MOST_HINTS),
            points=later.points,
            answer=_shortened(later.answer),
            was_seen=self.was_seen or later.was_seen,
        )
