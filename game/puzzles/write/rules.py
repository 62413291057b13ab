"""The rules of Write it: which help there is, what it costs, and when a round ends.

A round never sees the player's code. It is told only how each run went.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Annotated

from msgspec import Struct

from game.core.history import History
from game.core.jobs import Steps, at_once
from game.core.level import Search, Task
from game.puzzles import scoring
from game.puzzles.attempt import MOST_MISSES, Miss
from game.puzzles.context import LevelContext
from game.puzzles.exercises import EXERCISES, Exercise
from game.puzzles.field_types import one_of
from game.puzzles.round import Hint, Round, packed, unpacked
from game.puzzles.scoring import Outcome, Record
from game.puzzles.write.causes import CAUSES


class Help(IntEnum):
    """How much help has been taken. Each comes after the one before, and gives more away."""

    NONE = 0
    HINT = 1
    OUTLINE = 2
    BLANKS = 3
    LINES = 4  # the answer's lines, to put in order
    ANSWER = 5


# What a pass is worth after each kind of help.
WORTH = {
    Help.NONE: scoring.FULL_SCORE,
    Help.HINT: scoring.FULL_SCORE,
    Help.OUTLINE: scoring.FULL_SCORE,
    Help.BLANKS: scoring.TWO_STARS,
    Help.LINES: 2 * scoring.ONE_STAR,
    Help.ANSWER: scoring.ONE_STAR,
}


@dataclass(frozen=True)
class Write(Task):
    """The task of a Write it level: which of the built-in steps to write."""

    kind = "write"

    step: str

    @property
    def exercise(self) -> Exercise:
        """The step's row in the table of exercises."""
        return EXERCISES[self.step]

    @property
    def search(self) -> Search | None:
        """The search that the step writes, or None if it writes something else."""
        return {"fill": Search("dfs"), "queue": Search("bfs")}.get(self.step)


class WriteFields(Struct, tag_field="kind", tag=Write.kind):
    """Write the function for one `step` of the algorithm, and watch it work on this board."""

    step: Annotated[str, one_of(*EXERCISES)]


@dataclass(frozen=True)
class SavedWrite:
    """What a `WriteRound` in progress saves."""

    causes: tuple[str, ...] = ()  # of its failed runs, each once; "" stands for an unknown one


class WriteRound(Round):
    """One go at a step, which ends at the first pass or when the answer is shown. Runs are free.

    Code outlasts a round, and so does the help that went into it. The screen therefore keeps
    `help_in_code` and `is_rewritten` up to date.
    """

    def __init__(self, context: LevelContext, record: Record, task: Write) -> None:
        """Start or resume a round from its saved `record`."""
        super().__init__(context, record)
        self.exercise = task.exercise
        self.help_in_code = Help.NONE  # the most that was taken since the code was last started
        self.is_rewritten = False  # whether the player has started the code again from nothing
        self._staged_code = History(self.exercise.starter)
        self._causes = unpacked(record, SavedWrite).causes

    @property
    def help(self) -> Help:
        """The most help that was taken in this round, or that went into the code earlier."""
        return Help(min(max(self._record.hints, self.help_in_code), Help.ANSWER))

    def take_help(self, help: Help) -> None:
        """Note that some help has been given. The answer ends the round, unsolved."""
        self._record = replace(self._record, hints=max(self._record.hints, int(help)))
        if help == Help.ANSWER:
            self.give_up()

    def note_failure(self, cause: str) -> None:
        """Note a failed run, by the name that the judge gave its cause. It costs nothing."""
        known = cause if cause in CAUSES else ""
        self._causes = tuple(dict.fromkeys((*self._causes, known)))[:MOST_MISSES]

    def note_pass(self) -> None:
        """End the round, solved."""
        self.outcome = Outcome(self.level.grid, self.worth, 0, solved=True)

    def give_up(self) -> None:
        """End the round unsolved."""
        self.outcome = Outcome(self.level.grid, 0, 0, solved=False)

    @property
    def is_capped(self) -> bool:
        """Whether the answer has been seen, and the code has not been started again."""
        return self._record.was_shown and not self.is_rewritten

    @property
    def worth(self) -> int:
        """The score that a pass would earn now.

        A first attempt pays for all the help that it took. A later one pays only for the help that
        went into the code as it stands.
        """
        help = self.help_in_code if self._record.seen else self.help
        return min(WORTH[help], scoring.TWO_STARS if self.is_capped else scoring.FULL_SCORE)

    @property
    def _hints_paid(self) -> int:
        """How far up the kinds of help the player has gone, which a hand-in reports as hints."""
        return int(self.help)

    @property
    def history(self) -> History[str]:
        """The code on the classroom's stage. A player's own is in an editor, with its own undo."""
        return self._staged_code

    @property
    def work(self) -> Mapping[str, object]:
        """The causes of the failed runs so far."""
        return packed(SavedWrite(self._causes))

    @property
    def wrong_answers(self) -> list[Miss]:
        """One miss for each different cause of a failed run. None of the code is in them."""
        return [Miss(cause or "with code that failed", cause) for cause in self._causes]

    @property
    def right_answer(self) -> str:
        """The word that a hand-in has in place of the code."""
        return "passed"

    def find_hints(self) -> Steps[list[Hint]]:
        """Return no hints, since the exercise gives its own about the code as it stands."""
        return at_once([])
