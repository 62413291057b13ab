"""What a round needs of a trip: a row of generated boards, with one try at each.

A day's voyage is one, and so is an Endless run. A trip keeps its own saves.
"""

from typing import Protocol

from game.core.jobs import Steps
from game.core.level import Level
from game.puzzles.outcome import Outcome
from game.puzzles.record import Record


class Trip(Protocol):
    @property
    def lives(self) -> int | None:
        """None where a miss does not shorten the trip."""

    @property
    def is_over(self) -> bool: ...

    def whereabouts(self, leg: int) -> str: ...

    def waters(self, leg: int) -> str: ...

    def board_in_hand(self) -> Steps[tuple[int, Level]]:
        """The first that is not finished, with its number."""

    def prepare(self, seconds: float) -> None:
        """Work for so long on the boards to come."""

    def record(self, leg: int) -> Record: ...

    def keep(self, leg: int, record: Record) -> None:
        """Save a round in progress."""

    def finish(self, leg: int, level: Level, outcome: Outcome, mistake: str) -> bool:
        """Whether the result was kept. Another window may have got there first."""
