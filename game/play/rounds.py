"""A round of any kind of level: its misses, its hints and how it ends."""

from abc import ABC, abstractmethod
from dataclasses import replace

from game.core.level import Level
from game.core.words import counted
from game.play import scoring
from game.play.hints import Hint
from game.play.outcome import Outcome
from game.play.record import Record


class Round(ABC):
    def __init__(self, level: Level, record: Record, tries: int = scoring.TRIES) -> None:
        self.level = level
        self.tries = tries
        self._record = record
        self.outcome: Outcome | None = None  # set when the round ends

    @property
    @abstractmethod
    def hints(self) -> list[Hint]:
        """Every hint there is, in order."""

    @abstractmethod
    def _with_work(self, record: Record) -> Record:
        """A record with the player's tags or flips added."""

    @abstractmethod
    def give_up(self) -> None:
        """End the round unsolved."""

    @property
    def record(self) -> Record:
        """What to save."""
        if self.outcome:
            return self._record.closed(self.outcome.score if self.outcome.counts else 0)
        return self._with_work(self._record)

    @property
    def misses(self) -> tuple[int, ...]:
        return self._record.misses

    @property
    def tries_left(self) -> int:
        return max(0, self.tries - len(self.misses))

    @property
    def hints_taken(self) -> list[Hint]:
        return self.hints[: self._record.hints] if self._record.hints else []

    @property
    def has_hint(self) -> bool:
        return self._record.hints < len(self.hints)

    def take_hint(self) -> None:
        if self._record.hints < len(self.hints):
            self._record = replace(self._record, hints=self._record.hints + 1)

    @property
    def extra_cost(self) -> int:
        return 0

    @property
    def worth(self) -> int:
        """The score for a right answer now."""
        return scoring.points(len(self.misses), self._hints_paid, self.extra_cost)

    @property
    def _hints_paid(self) -> int:
        return self._record.hints + len(self._record.checks)

    def _miss(self, number: int) -> None:
        self._record = replace(self._record, misses=(*self.misses, number))
        if not self.tries_left:
            self.give_up()

    def _costs(self, *others: str) -> str:
        """What a right answer lost points for, in words."""
        misses = counted(len(self.misses), "miss", "misses") if self.misses else ""
        hints = counted(self._hints_paid, "hint") if self._hints_paid else ""
        costs = ", ".join(filter(None, (misses, hints, *others)))
        flawless = "A clean replay." if self._record.seen else "First try, no hints."
        return f"With {costs}." if costs else flawless
