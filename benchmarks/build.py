"""Compare how quickly a stand-alone build and an installed game show their first frame.

It needs an X display that is otherwise black:

    python -m benchmarks.build BUILT_COMMAND INSTALLED_COMMAND
"""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter

from PIL import ImageGrab

from benchmarks.measure import Result

TURNS, PATIENCE = 15, 30  # starts of each command; seconds to wait for the display


def _wait_until(*, is_drawn: bool) -> None:
    """Wait until the display shows something, or is all black if `is_drawn` is False.

    The program exits if that takes more than `PATIENCE` seconds.
    """
    deadline = perf_counter() + PATIENCE
    while bool(ImageGrab.grab().getbbox()) != is_drawn:
        if perf_counter() > deadline:
            sys.exit("The display did not change.")


def _to_first_frame(command: str) -> float:
    """Start the game by `command`, and return the milliseconds until its first frame shows.

    The display is watched, since nothing can be added to a build to time it.
    """
    _wait_until(is_drawn=False)
    with TemporaryDirectory() as home:
        start = perf_counter()
        with subprocess.Popen([command], env=os.environ | {"ISLANDS_HOME": home}) as game:
            try:
                _wait_until(is_drawn=True)
                return (perf_counter() - start) * 1000
            finally:
                game.kill()


if __name__ == "__main__":
    times = [[_to_first_frame(command) for command in sys.argv[1:3]] for _ in range(TURNS)]
    built, installed = map(min, zip(*times, strict=True))
    result = Result("Start to first frame, stand-alone / installed", built, installed, "ms", 1.5)
    print(result)
    sys.exit(not result.is_met)
