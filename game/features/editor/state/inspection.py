"""The slow checks on a level that is being edited, which run in the background.

They find the mistaken solvers that its board catches out, and have its kind review its task.
"""

from dataclasses import dataclass, replace
from typing import Generic

from game.core.grid import LAND, Grid
from game.core.jobs import Job, Result, Steps
from game.core.level import Level
from game.core.mistakes import MISTAKES, wrong_answers
from game.puzzles.reports import Review
from game.puzzles.table import editing_of

# A board with more land cells than this is large: its results would seldom come between strokes.
LARGE_BOARD_LAND = 2500


@dataclass(frozen=True)
class CheckedLevel:
    """A level that is fit to be saved, shared or played, and what its author should know."""

    level: Level
    remarks: tuple[str, ...] = ()  # what the check changed or found, in sentences
    fault: str = ""  # why it is no puzzle as it stands, or "" if it is one


class LatestJob(Generic[Result]):
    """A cache that holds one job: the one for the question that was asked last.

    A question is any value that stands for the job's input, such as a board and its rules.
    """

    def __init__(self) -> None:
        self._question: object = None
        self._job: Job[Result] | None = None

    def ask(self, question: object, steps: Steps[Result]) -> Job[Result]:
        """Return the job for a question. If the question is new, make that job from `steps`."""
        if self._job is None or self._question != question:
            self._question = question
            self._job = Job(steps)
        return self._job

    def answer_to(self, question: object) -> Result | None:
        """Return the job's result, or None if it is unfinished or is for another question."""
        if self._job and self._question == question and self._job.is_done:
            return self._job.result
        return None


class Inspector:
    """The runner of a level's slow checks, which remembers the latest result of each."""

    def __init__(self) -> None:
        self._mistakes: LatestJob[dict[str, int]] = LatestJob()
        self._review: LatestJob[Review] = LatestJob()

    def caught(self, level: Level) -> dict[str, int] | None:
        """Return the wrong answer of each mistaken solver that fails on the board, by its name.

        None means that these have not been worked out yet.
        """
        return self._mistakes.answer_to((level.grid, level.rules))

    def review(self, level: Level) -> Review | None:
        """Return the review of the level's task, or None if it has not been worked out yet."""
        return self._review.answer_to((level.grid, level.rules, level.task))

    def _mistakes_job(self, level: Level) -> Job[dict[str, int]]:
        """Return the job that finds which mistakes the board catches, making it if need be."""
        return self._mistakes.ask((level.grid, level.rules), wrong_answers(level.grid, level.rules))

    def _review_job(self, level: Level) -> Job[Review]:
        """Return the job that reviews the level's task, making it if need be."""
        return self._review.ask((level.grid, level.rules, level.task), editing_of(level).review())

    def think(self, level: Level, seconds: float, *, insist: bool = False) -> bool:
        """Work for some seconds on the next unfinished check, and return whether that finished it.

        A large board is searched for mistakes only if `insist` is true.
        """
        if self.caught(level) is None and (insist or not is_large(level.grid)):
            return self._mistakes_job(level).advance(seconds)
        return self.review(level) is None and self._review_job(level).advance(seconds)

    def checked(self, level: Level) -> Steps[CheckedLevel]:
        """Return the level with its claims made true, and what to tell its author about that.

        A trap that catches nobody is dropped, and the task is corrected, for instance in its par.
        """
        remarks = []
        if level.trap and editing_of(level).has_trap:
            caught = yield from self._mistakes_job(level).rest(0, 0.5)
            if level.trap not in caught:
                title = MISTAKES[level.trap].title
                remarks.append(
                    f"The trap “{title}” catches nobody on this board, so it was left out."
                )
                level = replace(level, trap="")
        progress = 0.5 if level.trap else 0
        review = yield from self._review_job(level).rest(progress, 1)
        corrected = editing_of(replace(level, task=review.task)).playable
        if corrected != level or review.tone != "good":  # that all is well needs no notice
            remarks += review.remarks
        return CheckedLevel(corrected, tuple(remarks), review.fault)


def is_large(grid: Grid) -> bool:
    """Return whether a board has too much land to be analysed after every stroke."""
    return sum(row.count(LAND) for row in grid.rows) > LARGE_BOARD_LAND
