"""A round of Clouds: the player finds the hidden land, and then counts the shapes.

The two parts share one score and one set of tries. Hints for the first part depend on what has
been pencilled, so each is worked out when it is asked for, and then saved.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.core.grid import MAX_SIDE, Cell, Cells
from game.core.history import History
from game.core.jobs import Steps, at_once, scale_progress
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.words import ordinal
from game.puzzles.attempt import Miss
from game.puzzles.clouds import verdict
from game.puzzles.clouds.hints import CloudsHint, hint_for
from game.puzzles.clouds.rules import (
    WATER_MARK,
    Clouds,
    Clues,
    Marks,
    land_in,
    numbers_on,
)
from game.puzzles.clouds.verdict import Verdict, verdict_on
from game.puzzles.context import LevelContext
from game.puzzles.counting_hints import counting_hints
from game.puzzles.round import Hint, Round, packed, unpacked
from game.puzzles.scoring import Outcome, Record

MISCOUNT = "cloud-count"
# For each cause of a miss, words that complete "11 of 30 ...".
CAUSES = {
    verdict.WRONG_TOTAL: "pencilled too much land, or too little",
    verdict.TOO_SOON: "let the search reach a number too soon",
    verdict.TOO_LATE: "let the search reach a number too late",
    verdict.CUT_OFF: "cut a number off from its island’s 1",
    verdict.OTHER_SEARCH: "mixed up depth-first and breadth-first search",
    MISCOUNT: "found the hidden land, but miscounted the shapes",
}

SavedFilling = tuple[tuple[Cell, ...], str]  # its land, and what a hand-in calls it
SavedHint = tuple[str, tuple[Cell, ...], tuple[Cell, ...], bool]  # text, cells, evidence, is_answer


@dataclass(frozen=True)
class SavedClouds:
    """What a `CloudsRound` in progress saves."""

    marks: tuple[tuple[Cell, int], ...] = ()
    is_clear: bool = False  # whether the marks were committed, and fitted
    wrong_fillings: tuple[SavedFilling, ...] = ()
    wrong_counts: tuple[int, ...] = ()
    given_hints: tuple[SavedHint, ...] = ()


class CloudsRound(Round):
    """A round of Clouds: the player's marks, their wrong answers, and the hints that they took."""

    def __init__(
        self,
        context: LevelContext,
        record: Record,
        clues: Clues,
        numbers: Mapping[Cell, int],
        truth: Solution,
    ) -> None:
        """Start a round, or resume the one in `record`. `start_round` works out the rest.

        `numbers` has the number of every land cell of the true board, and `truth` its islands.
        """
        super().__init__(context, record)
        self.clues = clues
        self.numbers = numbers
        self.truth = truth
        hidden, saved = clues.task.hidden, unpacked(record, SavedClouds)
        self.true_filling = hidden.intersection(numbers)
        self.marks: History[Marks] = History(
            {
                cell: mark
                for cell, mark in saved.marks
                if cell in hidden and WATER_MARK <= mark <= MAX_SIDE**2
            }
        )
        self.is_clear = False  # whether a filling has fitted, so that only the count is left
        self.wrong_counts = saved.wrong_counts
        # A resumed round has forgotten the causes, which the hand-in has already been told.
        self._wrong_fillings = {frozenset(land): Miss(said) for land, said in saved.wrong_fillings}
        self._last_fault = ""
        paid_for = max(0, record.hints - len(self._author_hints))
        self._given_hints = [
            CloudsHint(text, cells=frozenset(cells), evidence=frozenset(named), is_answer=is_answer)
            for text, cells, named, is_answer in saved.given_hints[:paid_for]
            if all(cell in self.level.grid for cell in cells + named)
        ]

    @property
    def history(self) -> History[Marks]:
        """The player's marks after each move, which can be undone and redone."""
        return self.marks

    @property
    def work(self) -> Mapping[str, object]:
        """The fields to save: the marks, the part reached, the wrong answers and the hints."""
        hints = tuple(
            (hint.text, tuple(sorted(hint.cells)), tuple(sorted(hint.evidence)), hint.is_answer)
            for hint in self._given_hints
        )
        marks = tuple(sorted(self.marks.now.items()))
        fillings = tuple(
            (tuple(sorted(land)), miss.said) for land, miss in self._wrong_fillings.items()
        )
        return packed(SavedClouds(marks, self.is_clear, fillings, self.wrong_counts, hints))

    @property
    def wrong_answers(self) -> list[Miss]:
        """The wrong fillings and then the wrong counts, each with its cause if known."""
        counts = (Miss(str(number), MISCOUNT) for number in self.wrong_counts)
        return [*self._wrong_fillings.values(), *counts]

    @property
    def right_answer(self) -> str:
        """The number of shapes."""
        return str(self.truth.distinct)

    @property
    def filling(self) -> Cells:
        """The hidden cells that are pencilled as land. An unmarked cell counts as water."""
        return land_in(self.marks.now)

    @property
    def is_known_wrong(self) -> bool:
        """Whether this same land has already been committed, and missed."""
        return self.filling in self._wrong_fillings

    @property
    def wrong_cells(self) -> Cells:
        """The hidden cells that the player has wrong. A blank is wrong only if it was committed."""
        if self.is_clear:
            return frozenset()
        wrong = self.filling ^ self.true_filling
        return wrong if self.is_known_wrong else wrong.intersection(self.marks.now)

    def commit(self) -> Steps[Verdict]:
        """Judge the pencilled land. It clears the clouds, or is a miss unless it has been tried."""
        judged = yield from verdict_on(self.clues, self.filling)
        if not (miss := judged.miss):
            self.clear_the_clouds()
        elif not self.is_known_wrong:
            # A hand-in takes two misses in the same words to be one.
            if any(miss.said == earlier.said for earlier in self._wrong_fillings.values()):
                this_try = ordinal(len(self.misses) + 1)
                miss = replace(miss, said=f"{miss.said}, on the {this_try} try")
            self._wrong_fillings[judged.filling] = miss
            self._last_fault = judged.fault
            self._count_miss(0)  # a filling names no number of shapes
        return judged

    def clear_the_clouds(self) -> None:
        """Go on to the counting. The marks can no longer be undone."""
        self.is_clear = True
        self.marks = History(self.marks.now)

    def guess(self, number: int) -> None:
        """Play a number of shapes, which wins or is a miss. A repeated miss costs nothing."""
        if number == self.truth.distinct:
            self._end(self.worth, self._remark_on_score(), f"You said {number:,}. Right!")
        elif number not in self.wrong_counts:
            self.wrong_counts += (number,)
            self._last_fault = f"You said {number:,}, not {self.truth.distinct:,}."
            self._count_miss(number)

    def give_up(self) -> None:
        """End the round unsolved. Only a near count, after the land was found, earns any points."""
        if not self.is_clear:
            self._end(0, "This is the land that the clouds hid.")
            return
        points = self._consolation(self.truth.distinct, self.wrong_counts)
        self._end(points, "You found the land, but not the number of shapes.")

    def last_miss(self) -> Steps[str]:
        """Return what was wrong with the latest answer since the round was opened, or ""."""
        return at_once(self._last_fault)

    def _end(self, score: int, remark: str, cheer: str = "") -> None:
        """End the round by setting its outcome. It is solved if there is a `cheer`, or headline."""
        self.marks = History(self.marks.now)
        self.outcome = Outcome(
            self.level.grid, score, len(self.misses), bool(cheer), remark, cheer, truth=self.truth
        )

    def find_hints(self) -> Steps[list[Hint]]:
        """Return the hints for the counting, each with the cells of any islands that it names."""
        hints = yield from counting_hints(self.level, self.truth)
        islands = self.truth.islands
        return [
            Hint(hint.text, cells=frozenset().union(*(islands[it] for it in hint.pair or ())))
            for hint in hints
            if not hint.overlaid
        ]

    @property
    def hints(self) -> list[Hint]:
        """The author's hint, and then those that the game has given in this round."""
        return [*self._author_hints, *self._given_hints]

    @property
    def _is_authors_turn(self) -> bool:
        """Whether the next hint is the author's."""
        return self._record.hints < len(self._author_hints)

    @property
    def _counting_hints_left(self) -> list[Hint]:
        """The hints for the counting that have not been given. They must have been worked out."""
        given = {hint.text for hint in self._given_hints}
        return [hint for hint in self.hint_search.result if hint.text not in given]

    @property
    def has_hint(self) -> bool:
        """Whether a hint may be asked for. Under the clouds it always may, right or wrong."""
        if self.outcome:
            return False
        if self.is_clear and self.hint_search.is_done and not self._is_authors_turn:
            return bool(self._counting_hints_left)
        return True

    @property
    def needs_only_a_commit(self) -> bool:
        """Whether the pencilled land is right but has not been committed, so no hint could help."""
        return not self.is_clear and self.filling == self.true_filling

    def take_hint(self) -> Steps[None]:
        """Take the hint that suits this moment, if any, and pencil in whatever it settles."""
        if self.needs_only_a_commit:
            return
        if self._is_authors_turn:
            self._pay_for_hint()
        elif self.is_clear:
            yield from self.hint_search.rest()
            if left := self._counting_hints_left:
                self._give(CloudsHint(left[0].text, cells=left[0].cells))
        else:
            hint, settled = yield from hint_for(self.clues, self.marks.now, self.numbers)
            told = hint.cells.union(*(earlier.cells for earlier in self._given_hints))
            self._give(replace(hint, is_answer=self.true_filling <= told))
            self.marks.push({**self.marks.now, **settled})

    def _give(self, hint: CloudsHint) -> None:
        """Make a hint the latest, and charge for it unless it has been given before."""
        others = [it for it in self._given_hints if (it.text, it.cells) != (hint.text, hint.cells)]
        if len(others) == len(self._given_hints):
            self._pay_for_hint()
        self._given_hints = [*others, hint]

    def _pay_for_hint(self) -> None:
        """Count one more hint against the score."""
        self._record = replace(self._record, hints=self._record.hints + 1)


def start_round(context: LevelContext, record: Record, task: Clouds) -> Steps[CloudsRound]:
    """Return a new or resumed round. It resumes at the counting only if its marks still fit."""
    level = context.level
    numbers = yield from scale_progress(numbers_on(level.grid, task.search), 0, 0.6)
    clues = Clues.from_numbers(level.grid, task, numbers)
    truth = yield from scale_progress(solve_in_steps(level.grid, level.rules), 0.6, 0.8)
    played = CloudsRound(context, record, clues, numbers, truth)
    if unpacked(record, SavedClouds).is_clear:
        judged = yield from scale_progress(verdict_on(clues, played.filling), 0.8, 1)
        if not judged.fault:
            played.clear_the_clouds()
    return played
