"""Long work in short steps, so that the window can stay alive and cancel it."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[float, None, Result]  # yields the share that is done

PATIENCE = 0.01  # seconds between steps


def run_in_thread(work: Callable[[], Result], share: float) -> Steps[Result]:
    """Wait for a call that cannot pause. It may be abandoned, so it must not draw or write."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()  # unlike an executor's, it cannot delay quitting
    while not wait([future], PATIENCE).done:
        yield share
    return future.result()
