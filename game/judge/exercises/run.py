"""Running a step of Write it in the judge's child process, while the window goes on drawing."""

from functools import partial

from game.core.grid import Grid
from game.core.jobs import Job
from game.judge.exercises.program import Program
from game.judge.exercises.result import Result
from game.judge.exercises.trial import try_exercise
from game.judge.testing import on_all_cores


class ExerciseRun:
    """One press of Run. Its result comes early, and is then improved on.

    First comes the verdict on the small boards. After a failure the line to change may follow, and
    after a pass so far, the verdict on the large boards.
    """

    def __init__(self, program: Program, board: Grid) -> None:
        """Prepare to test a program, and to show it at work on `board` if it passes."""
        self.program = program
        self.result: Result | None = None
        self._results: list[Result] = []  # the judge's thread adds to this
        task = partial(try_exercise, program, board, self._results.append)
        self._job: Job[list[None]] | None = Job(on_all_cores([task]))

    @property
    def is_over(self) -> bool:
        """Whether the run has ended or been stopped, so that its result will not change again."""
        return self._job is None

    def advance(self) -> bool:
        """Look in on the run, and return whether it has ended or has a new result.

        Raises BadInput if no temporary folder can be made.
        """
        if not self._job:
            return False
        if self._job.advance():
            self._job = None
        earlier, self.result = self.result, self._results[-1] if self._results else None
        return self.is_over or self.result is not earlier

    def stop(self) -> None:
        """End the run and its child process, if it is still going."""
        if self._job:
            self._job.cancel()
            self._job = None
