"""The command that runs every group of benchmarks, or only the groups named as arguments."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

NEED_A_DISPLAY = ("starting", "idling")  # these are compared with a bare window on that display


def _has_display() -> bool:
    """Return whether the game can open a window here."""
    opening = [sys.executable, "-c", "from game.app.window import Window; Window()"]
    return subprocess.run(opening, capture_output=True, check=False).returncode == 0


def main() -> int:
    """Run the chosen groups, and return 1 if any ratio misses its target."""
    with TemporaryDirectory() as folder:
        os.environ.update(ISLANDS_HOME=folder, SDL_AUDIODRIVER="dummy")
        # An installed game has its bytecode, as pygame does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        from benchmarks import (
            collecting,
            counting,
            frames,
            generating,
            judging,
            key_presses,
            processes,
            refusing,
            slowest,
        )

        groups = {
            "starting": processes.starting,
            "idling": processes.idling,
            "memory": processes.memory,
            "counting": counting.counting,
            "growth": counting.growth,
            "refusing": partial(refusing.refusing, Path(folder)),
            "judging": partial(judging.judging, Path(folder)),
            "writing": partial(judging.writing, Path(folder)),
            "collecting": collecting.collecting,
            "generating": generating.generating,
            "frames": partial(frames.frames, Path(folder)),
            "typing": partial(key_presses.key_presses, Path(folder)),
            "opening": partial(slowest.first_frames, Path(folder)),
            "slowest": slowest.slowest_frames,
        }
        if unknown := set(sys.argv[1:]) - set(groups):
            sys.exit(f"Unknown: {', '.join(unknown)}. The groups are {', '.join(groups)}.")
        has_display = _has_display()
        missed = 0
        for name in sys.argv[1:] or groups:
            if name in NEED_A_DISPLAY and not has_display:
                print(f"{name}: not run, as there is no display. On Linux, xvfb-run gives one.")
                continue
            for result in groups[name]():
                print(result, flush=True)
                missed += not result.is_met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
