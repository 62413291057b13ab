"""A student's first go at one level of a pack: what a hand-in tells the teacher."""

from dataclasses import dataclass, replace

from game.core.grid import Cell
from game.puzzles.scoring import FULL, stars

LONGEST_ANSWER = 80  # characters
MOST_MISSES = 40  # only a Trace or a key can be missed more than three times
MOST_HINTS = 999


def _cut(answer: str) -> str:
    return answer if len(answer) <= LONGEST_ANSWER else f"{answer[: LONGEST_ANSWER - 1]}…"


@dataclass(frozen=True)
class Miss:
    said: str  # the wrong answer, in brief
    cause: str = ""  # one of the kinds' `causes`, if the game found one
    islands: tuple[Cell, ...] = ()  # a cell of each one that shows the mistake


@dataclass(frozen=True)
class Attempt:
    misses: tuple[Miss, ...] = ()
    hints: int = 0
    points: int | None = None  # None until it is over
    answer: str = ""  # the right one, if it was found
    was_seen: bool = False  # the answer had already been seen by another route

    def __post_init__(self) -> None:
        if not (0 <= self.hints <= MOST_HINTS and 0 <= (self.points or 0) <= FULL):
            raise ValueError("no attempt has such hints or points")

    @property
    def is_over(self) -> bool:
        return self.points is not None

    @property
    def is_begun(self) -> bool:
        return self.is_over or bool(self.misses or self.hints)

    @property
    def is_solved(self) -> bool:
        return bool(stars(self.points or 0))

    @property
    def is_right_first_time(self) -> bool:
        return self.is_solved and not self.misses

    def continued(self, later: "Attempt") -> "Attempt":
        """A round that is taken up again has forgotten why its earlier answers were wrong."""
        misses = {miss.said: miss for miss in self.misses}
        for miss in later.misses:
            if not misses.get(said := _cut(miss.said), Miss("")).cause:
                misses[said] = replace(miss, said=said)
        return Attempt(
            tuple(misses.values())[:MOST_MISSES],
            min(max(self.hints, later.hints), MOST_HINTS),
            later.points,
            _cut(later.answer),
            self.was_seen or later.was_seen,
        )
