"""Long work, done a little at a time so that it can show progress and be stopped.

Such work is a generator: it yields how far it has got, and returns its result. The window drives
it between frames with a `Job`, and the command line runs it to its end.
"""

from collections.abc import Callable, Generator
from time import perf_counter
from typing import Generic, TypeVar

Result = TypeVar("Result")
Steps = Generator[float, None, Result]  # yields the share that is done, from 0 to 1

THREAD_WAIT = 0.004  # seconds that one step waits for a thread


class Job(Generic[Result]):
    """Long work that has been started, and can be advanced a little at a time."""

    def __init__(self, steps: Steps[Result]) -> None:
        """Wrap some work, without running any of it yet."""
        self.share = 0.0  # how much of the work is done, from 0 to 1; it never goes back
        self._steps = steps
        self._results: list[Result] = []  # a list, because None is a result too

    @property
    def is_done(self) -> bool:
        return bool(self._results)

    @property
    def result(self) -> Result:
        """What the work returned. It may be read only once the job is done."""
        return self._results[0]

    def advance(self, seconds: float = 0) -> bool:
        """Take one step, and more until `seconds` have passed. Return whether the job is done."""
        deadline = perf_counter() + seconds
        while not self.is_done:
            try:
                self.share = max(self.share, next(self._steps))
            except StopIteration as end:
                self._results.append(end.value)
            if perf_counter() >= deadline:
                break
        return self.is_done

    def cancel(self) -> None:
        """Stop the work and let it clean up. The job must not be advanced again."""
        self._steps.close()

    def rest(self, start: float = 0, end: float = 1) -> Steps[Result]:
        """Do what is left as part of other work, and return the result.

        Progress is reported as running from `start` to `end`. Stopping the other work only pauses
        this job.
        """
        while not self.advance():
            yield start + (end - start) * self.share
        return self.result


def finish(steps: Steps[Result]) -> Result:
    """Run some work to its end without pausing, and return its result."""
    job = Job(steps)
    job.advance(float("inf"))
    return job.result


def scale_progress(steps: Steps[Result], start: float, end: float) -> Steps[Result]:
    """Return the same work, with its progress scaled to run from `start` to `end`."""
    return Job(steps).rest(start, end)


def at_once(result: Result) -> Steps[Result]:
    """Return work that is over at once with this result, for where `Steps` are expected."""
    yield from ()
    return result


def run_in_thread(call: Callable[[], Result], share: float = 0) -> Steps[Result]:
    """Run a call that cannot pause in a thread, and return its result.

    While it waits, it reports `share` as its progress. Stopping only abandons the thread, so the
    call must not draw or write a file.
    """
    from concurrent.futures import Future, wait  # slow to import, and seldom wanted
    from threading import Thread

    future: Future[Result] = Future()

    def run() -> None:
        """Make the call, and put its result or its exception in the future."""
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()  # unlike an executor's, it cannot delay quitting
    while not wait([future], THREAD_WAIT).done:
        yield share
    return future.result()
