"""A round of any kind of level: its misses, its hints, how it ends and how it is saved."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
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
    """One hint: its words, and what to point out on the board while it is shown."""

    text: str
    pair: tuple[int, int] | None = None  # the numbers of two islands to point out
    overlaid: bool = False  # whether one of those islands is laid over the other
    cells: Cells = frozenset()  # cells to point out
    is_answer: bool = False  # whether the hint gives the whole answer away


class Round(ABC):
    """One go at a level, from its opening until it is solved or lost.

    This class keeps the misses, the hints and the score. Each kind's subclass adds the player's
    moves, and sets `outcome` when the round ends.
    """

    has_endless_tries = False  # if so, trying everything always wins, though with only one star

    def __init__(self, context: LevelContext, record: Record) -> None:
        """Start or resume a round from its saved `record`. A board of a run has only one try."""
        self.level = context.level
        self.tries = 1 if context.run else scoring.TRIES
        self._record = record
        self.outcome: Outcome | None = None  # set when the round ends
        self.hint_search = Job(self._find_hints_later())

    def _find_hints_later(self) -> Steps[list[Hint]]:
        """Return what `find_hints` returns, but do not call it until the job's first step.

        By then the subclass's `__init__` has finished.
        """
        return (yield from self.find_hints())

    @property
    @abstractmethod
    def history(self) -> History[Any]:
        """The player's moves, which can be undone and redone."""

    @property
    @abstractmethod
    def work(self) -> Mapping[str, object]:
        """The fields that this kind of round saves, and finds again in `Record.work`."""

    @property
    @abstractmethod
    def wrong_answers(self) -> list[Miss]:
        """The wrong answers given so far, each with its cause if known, for a hand-in."""

    @property
    @abstractmethod
    def right_answer(self) -> str:
        """The player's winning answer in brief, for a hand-in. Read it only once solved."""

    @abstractmethod
    def find_hints(self) -> Steps[list[Hint]]:
        """Return the hints that the game works out. They come after the author's own hint."""

    @abstractmethod
    def give_up(self) -> None:
        """End the round unsolved. Slow work, like finding a solution, is left to `explained`."""

    def explained(self, outcome: Outcome) -> Steps[Outcome]:
        """Return the outcome with whatever else its reveal shows, such as a solution.

        The result has been saved before this is called, so stopping the job loses nothing.
        """
        return at_once(outcome)

    def last_miss(self) -> Steps[str]:
        """Return a sentence or two on what was wrong with the latest answer, or "" if unknown."""
        return at_once("")

    @property
    def record(self) -> Record:
        """The record to save: the round in progress or, once it has ended, its result."""
        if not self.outcome:
            return replace(self._record, work=self.work)
        took_the_answer = any(hint.is_answer for hint in self.hints[: self._record.hints])
        won_by_trying_everything = self.has_endless_tries and self.outcome.stars < 2
        was_shown = took_the_answer or won_by_trying_everything or not self.outcome.solved
        score = self.outcome.score if self.outcome.counts else 0
        return self._record.closed(score, shown=was_shown)

    @property
    def attempt(self) -> Attempt:
        """The round so far, as a hand-in reports it to a teacher."""
        outcome = self.outcome
        return Attempt(
            tuple(self.wrong_answers),
            min(self._hints_paid, MOST_HINTS),
            outcome.score if outcome else None,
            self.right_answer if outcome and outcome.solved else "",
        )

    @property
    def is_capped(self) -> bool:
        """Whether the score is limited to two stars, because the player was shown a solution."""
        return self._record.was_shown

    @property
    def misses(self) -> tuple[int, ...]:
        """For each wrong answer so far, the number of shapes that it said or made."""
        return self._record.misses

    @property
    def tries_left(self) -> int:
        return max(0, self.tries - len(self.misses))

    @property
    def _author_hints(self) -> list[Hint]:
        """A list of the hint that the level's author wrote, which is empty if there is none."""
        return [Hint(self.level.hint)] if self.level.hint.strip() else []

    @property
    def hints(self) -> list[Hint]:
        """The hints known so far: the author's, and then the game's once they are worked out."""
        from_game = self.hint_search.result if self.hint_search.is_done else []
        return self._author_hints + from_game

    @property
    def hints_taken(self) -> int:
        """The number of hints that the player has taken.

        In a resumed round this can exceed `len(hints)`, until the hints have been worked out again.
        """
        taken = self._record.hints
        return min(taken, len(self.hints)) if self.hint_search.is_done else taken

    @property
    def has_hint(self) -> bool:
        """Whether another hint is left to take, or may be once the hints are worked out."""
        return self._record.hints < len(self.hints) or not self.hint_search.is_done

    def take_hint(self) -> Steps[None]:
        """Take the next hint, waiting for it if need be. If there is none, charge nothing."""
        if self._record.hints >= len(self.hints):
            yield from self.hint_search.rest()
        if self._record.hints < len(self.hints):
            self._record = replace(self._record, hints=self._record.hints + 1)

    @property
    def extra_cost(self) -> int:
        """The points lost by this kind's own rules, such as for flips over par."""
        return 0

    @property
    def worth(self) -> int:
        """The score that a right answer would earn now."""
        return self._worth_after(0)

    def would_lose_a_star(self, cost: int) -> bool:
        """Return whether a right answer would earn fewer stars after losing `cost` more points."""
        return scoring.stars(self._worth_after(cost)) < scoring.stars(self.worth)

    def _worth_after(self, cost: int) -> int:
        """Return the score that a right answer would earn after losing `cost` more points."""
        points = scoring.points(len(self.misses), self._hints_paid, self.extra_cost + cost)
        return min(points, scoring.TWO_STARS) if self.is_capped else points

    @property
    def _hints_paid(self) -> int:
        """The number of hints that the player is charged for."""
        return self._record.hints

    def _count_miss(self, number: int) -> None:
        """Count a wrong answer of `number` shapes, and end the round if that was the last try."""
        self._record = replace(self._record, misses=(*self.misses, number))
        if not self.tries_left:
            self.give_up()

    def _consolation(self, answer: int, counts: Iterable[int]) -> int:
        """Return the points for the wrong count that came closest to `answer`, in a lost round.

        A round with only one try is all or nothing, so it gets 0.
        """
        if self.tries == 1:
            return 0
        return max((scoring.consolation(count, answer) for count in counts), default=0)

    def _remark_on_score(self, *other_costs: str) -> str:
        """Return a sentence on what a right answer lost points for, such as "With 1 miss, 2 hints."

        `other_costs` are further phrases for the list. Empty ones are left out.
        """
        if self.is_capped and self.worth == scoring.TWO_STARS:
            return "A solution that you have seen earns two stars at most."
        misses = counted(len(self.misses), "miss", "misses") if self.misses else ""
        hints = counted(self._hints_paid, "hint") if self._hints_paid else ""
        if costs := [cost for cost in (misses, hints, *other_costs) if cost]:
            return f"With {', '.join(costs)}."
        return "A clean replay." if self._record.seen else "First try, no hints."


def unpacked(record: Record, saved_type: type[Saved]) -> Saved:
    """Return a record's saved moves as a `saved_type`, less any that cannot be read."""
    readable, _ = salvage(dict(record.work), saved_type)
    return msgspec.convert(readable or {}, saved_type)


def packed(saved: "DataclassInstance") -> dict[str, object]:
    """Return a round's saved moves for `Record.work`: the fields that differ from their defaults.

    In the file they stand beside a `Record`'s own fields, so sharing a name raises ValueError.
    """
    values = vars(saved)
    if clashes := values.keys() & {field.name for field in fields(Record)}:
        raise ValueError(f"every record already has {', '.join(sorted(clashes))}")
    defaults = vars(type(saved)())
    return {name: value for name, value in values.items() if value != defaults[name]}
