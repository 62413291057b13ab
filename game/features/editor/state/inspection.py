"""The slow questions about a level being edited: what it catches, and what its kind says."""

from dataclasses import dataclass, replace
from typing import Generic

from game.core.grid import LAND, Grid
from game.core.jobs import Job, Result, Steps
from game.core.level import Level
from game.core.mistakes import MISTAKES, wrong_answers
from game.puzzles.reports import Review
from game.puzzles.table import editing_of

MOST_LIVE_LAND = 2500  # cells; with more, the answers would seldom come before the next stroke


@dataclass(frozen=True)
class Finished:
    """A level fit to leave the editor, and what its author should know."""

    level: Level
    remarks: tuple[str, ...] = ()
    fault: str = ""  # why it is no puzzle as it stands


class LatestJob(Generic[Result]):
    """The job for the question that was asked last."""

    def __init__(self) -> None:
        self._asked: tuple[object, Job[Result]] | None = None

    def ask(self, question: object, steps: Steps[Result]) -> Job[Result]:
        """`steps` are used only if the question is new."""
        if not self._asked or self._asked[0] != question:
            self._asked = question, Job(steps)
        return self._asked[1]

    def answer_to(self, question: object) -> Result | None:
        asked = self._asked
        return asked[1].result if asked and asked[0] == question and asked[1].is_done else None


class Inspector:
    def __init__(self) -> None:
        self._mistakes: LatestJob[dict[str, int]] = LatestJob()
        self._review: LatestJob[Review] = LatestJob()

    def caught(self, level: Level) -> dict[str, int] | None:
        """Each mistake that the board catches, with the answer it gives. None until known."""
        return self._mistakes.answer_to((level.grid, level.rules))

    def review(self, level: Level) -> Review | None:
        return self._review.answer_to((level.grid, level.rules, level.task))

    def _find_mistakes(self, level: Level) -> Job[dict[str, int]]:
        return self._mistakes.ask((level.grid, level.rules), wrong_answers(level.grid, level.rules))

    def _find_review(self, level: Level) -> Job[Review]:
        return self._review.ask((level.grid, level.rules, level.task), editing_of(level).review())

    def think(self, level: Level, seconds: float, *, insist: bool = False) -> bool:
        """Whether something new was found. A large board's mistakes wait for `insist`."""
        if self.caught(level) is None and (insist or not is_large(level.grid)):
            return self._find_mistakes(level).advance(seconds)
        return self.review(level) is None and self._find_review(level).advance(seconds)

    def finished(self, level: Level) -> Steps[Finished]:
        """The level with only true claims."""
        remarks = []
        if level.trap and editing_of(level).has_trap:
            caught = yield from self._find_mistakes(level).rest(0, 0.5)
            if level.trap not in caught:
                title = MISTAKES[level.trap].title
                remarks.append(
                    f"The trap “{title}” catches nobody on this board, so it was left out."
                )
                level = replace(level, trap="")
        review = yield from self._find_review(level).rest(0.5 * bool(level.trap), 1)
        level = editing_of(replace(level, task=review.task)).playable
        return Finished(level, (*remarks, *review.remarks), review.fault)


def is_large(grid: Grid) -> bool:
    return sum(row.count(LAND) for row in grid.rows) > MOST_LIVE_LAND
