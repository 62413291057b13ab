"""The command that runs every group of benchmarks, or only the groups named as arguments."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from benchmarks import (
    collecting,
    counting,
    frames,
    generating,
    judging,
    key_presses,
    opening,
    processes,
    refusing,
    slowest,
)
from benchmarks.measure import Result

# These are compared with a bare window on the display. The others time only the drawing.
NEED_A_DISPLAY = ("starting", "idling")


def _groups(folder: Path) -> dict[str, Callable[[], Iterator[Result]]]:
    """Return each group of benchmarks by its name. Any files that they make go in `folder`."""
    return {
        "starting": processes.starting,
        "idling": processes.idling,
        "memory": processes.memory,
        "counting": counting.counting,
        "growth": counting.growth,
        "refusing": partial(refusing.refusing, folder),
        "judging": partial(judging.judging, folder),
        "writing": partial(judging.writing, folder),
        "collecting": collecting.collecting,
        "generating": generating.generating,
        "frames": partial(frames.frames, folder),
        "typing": partial(key_presses.key_presses, folder),
        "opening": partial(opening.opening, folder / "opening"),
        "screens": slowest.on_every_screen,
        "slowest": slowest.on_hard_boards,
    }


def _has_display() -> bool:
    """Return whether the game can open a window here."""
    command = [sys.executable, "-c", "from game.app.window import Window; Window()"]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def main() -> int:
    """Run the chosen groups, and return 1 if any ratio misses its target."""
    with TemporaryDirectory() as folder:
        os.environ.update(ISLANDS_HOME=folder, SDL_AUDIODRIVER="dummy")
        # An installed game has its bytecode, as pygame does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        groups = _groups(Path(folder))
        if unknown := set(sys.argv[1:]) - set(groups):
            sys.exit(f"Unknown: {', '.join(unknown)}. The groups are {', '.join(groups)}.")
        missed = 0
        for name in sys.argv[1:] or groups:
            if name in NEED_A_DISPLAY and not _has_display():
                print(f"{name}: not run, as there is no display. On Linux, xvfb-run gives one.")
                continue
            driver = {} if name in NEED_A_DISPLAY else {"SDL_VIDEODRIVER": "dummy"}
            with mock.patch.dict(os.environ, driver):
                for result in groups[name]():
                    print(result, flush=True)
                    missed += not result.is_met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
