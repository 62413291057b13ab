"""A round of any kind of level: its misses, its hints, how it ends and how it is saved."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from game.core.grid import Cells
from game.core.history import History
from game.core.jobs import Job, Steps, at_once
from game.core.words import counted
from game.puzzles import scoring
from game.puzzles.attempt import MOST_HINTS, Attempt, Miss
from game.puzzles.context import LevelContext
from game.puzzles.salvage import salvage
from game.puzzles.scoring import Outcome, Record

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Saved = TypeVar("Saved", bound="DataclassInstance")


@dataclass(frozen=True)
class Hint:
    text: str
    pair: tuple[int, int] | None = None  # islands to point out
    overlaid: bool = False
    cells: Cells = frozenset()  # cells to point out
    is_answer: bool = False  # it leaves nothing to find


class Round(ABC):
    has_endless_tries = False  # so trying everything wins, with one star

    def __init__(self, context: LevelContext, record: Record) -> None:
        self.level = context.level
        self.tries = 1 if context.run else scoring.TRIES
        self._record = record
        self.outcome: Outcome | None = None  # set when the round ends
        self.hint_search = Job(self._find_hints_later())

    def _find_hints_later(self) -> Steps[list[Hint]]:
        """A generator, so that nothing runs before a subclass has set itself up."""
        return (yield from self.find_hints())

    @property
    @abstractmethod
    def history(self) -> History[Any]:
        """The player's moves, for undo."""

    @property
    @abstractmethod
    def work(self) -> Mapping[str, object]:
        """What this kind of round saves, and finds again in `Record.work`."""

    @property
    @abstractmethod
    def wrong_answers(self) -> list[Miss]:
        """For a hand-in, with as much of each one's cause as is known."""

    @property
    @abstractmethod
    def right_answer(self) -> str:
        """What the player said, in the same words. It is asked only once they are right."""

    @abstractmethod
    def find_hints(self) -> Steps[list[Hint]]:
        """The hints that follow the author's."""

    @abstractmethod
    def give_up(self) -> None:
        """End the round unsolved. Whatever is slow to work out waits for `explained`."""

    def explained(self, outcome: Outcome) -> Steps[Outcome]:
        """An outcome with all that its reveal shows. It is saved by now, so stopping is safe."""
        return at_once(outcome)

    def last_miss(self) -> Steps[str]:
        """What was wrong with it, in a sentence or two."""
        return at_once("")

    @property
    def record(self) -> Record:
        """What to save."""
        if self.outcome:
            was_told = any(hint.is_answer for hint in self.hints[: self._record.hints])
            was_told |= self.has_endless_tries and self.outcome.stars < 2
            score = self.outcome.score if self.outcome.counts else 0
            return self._record.closed(score, shown=was_told or not self.outcome.solved)
        return replace(self._record, work=self.work)

    @property
    def attempt(self) -> Attempt:
        """The round so far, as a teacher would want it told."""
        outcome = self.outcome
        return Attempt(
            tuple(self.wrong_answers),
            min(self._hints_paid, MOST_HINTS),
            outcome.score if outcome else None,
            self.right_answer if outcome and outcome.solved else "",
        )

    @property
    def is_capped(self) -> bool:
        """A solution that was shown can be repeated without thought."""
        return self._record.was_shown

    @property
    def misses(self) -> tuple[int, ...]:
        return self._record.misses

    @property
    def tries_left(self) -> int:
        return max(0, self.tries - len(self.misses))

    @property
    def hints(self) -> list[Hint]:
        """Those that are known so far, in order."""
        own = [Hint(self.level.hint)] if self.level.hint.strip() else []
        return own + self.hint_search.result if self.hint_search.is_done else own

    @property
    def hints_taken(self) -> int:
        """A round that is taken up again may have taken more than are yet known."""
        taken = self._record.hints
        return min(taken, len(self.hints)) if self.hint_search.is_done else taken

    @property
    def has_hint(self) -> bool:
        return self._record.hints < len(self.hints) or not self.hint_search.is_done

    def take_hint(self) -> Steps[None]:
        """It is free if there turns out to be none."""
        if self._record.hints >= len(self.hints):
            yield from self.hint_search.rest()
        if self._record.hints < len(self.hints):
            self._record = replace(self._record, hints=self._record.hints + 1)

    @property
    def extra_cost(self) -> int:
        return 0

    @property
    def worth(self) -> int:
        """The score for a right answer now."""
        points = scoring.points(len(self.misses), self._hints_paid, self.extra_cost)
        return min(points, scoring.TWO_STARS) if self.is_capped else points

    @property
    def _hints_paid(self) -> int:
        return self._record.hints

    def _miss(self, number: int) -> None:
        self._record = replace(self._record, misses=(*self.misses, number))
        if not self.tries_left:
            self.give_up()

    def _consolation(self, answer: int) -> int:
        """For the closest miss. One try at a board is all or nothing."""
        points = (scoring.consolation(miss, answer) for miss in self.misses if self.tries > 1)
        return max(points, default=0)

    def _costs(self, *others: str) -> str:
        """What a right answer lost points for, in words."""
        if self.is_capped and self.worth == scoring.TWO_STARS:
            return "A solution that you have seen earns two stars at most."
        misses = counted(len(self.misses), "miss", "misses") if self.misses else ""
        hints = counted(self._hints_paid, "hint") if self._hints_paid else ""
        costs = ", ".join(filter(None, (misses, hints, *others)))
        flawless = "A clean replay." if self._record.seen else "First try, no hints."
        return f"With {costs}." if costs else flawless


def unpacked(record: Record, saved: type[Saved]) -> Saved:
    """Return the moves in a record, less any that cannot be read."""
    readable, _ = salvage(dict(record.work), saved)
    return msgspec.convert(readable or {}, saved)


def packed(saved: "DataclassInstance") -> dict[str, object]:
    """The fields that differ from their defaults. In the file they stand beside a Record's own."""
    values = vars(saved)
    if taken := values.keys() & {each.name for each in fields(Record)}:
        raise ValueError(f"every record already has {', '.join(sorted(taken))}")
    defaults = vars(type(saved)())
    return {name: value for name, value in values.items() if value != defaults[name]}
