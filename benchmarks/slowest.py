"""Benchmarks of the slowest single frame of each tour.

There are two sorts of tour. Those of `tests.tours` reach every screen and dialog, on the game's own
levels. Those of `benchmarks.actions` do the costly things, on any board that they are given.

Each runs in a process of its own, so that no import or cache is warm. To see one tour's frames,
name it. Add a board, its side and its rules for one of the second sort:

    python -m benchmarks.slowest writing
    python -m benchmarks.slowest teaching solid 200 on
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Self

import pygame

from benchmarks import actions
from benchmarks.boards import CASES, hard_level
from benchmarks.frames import redraw
from benchmarks.measure import Result, milliseconds
from game.app.idle import postpone_full_collections
from game.widgets.controls import Request
from tests import tours
from tests.player import Player, key_events

SCREEN_TOURS = {tour.__name__: tour for tour in tours.TOURS}
BOARD_TOURS = {tour.__name__: tour for tour in actions.TOURS}
SIZE = (1920, 1080)
MOST_REDRAWS = 15  # the target for any frame
SAVED_RESULTS = 10_000  # records in the progress file that each tour starts with
LONGEST_WAIT = 250  # frames, after which Esc stops a par search or an export
STOPPED = ("hint", "show me", "animation")  # how the names of the actions that Esc stops end
TRIES = 3  # runs of a tour that misses its target, since a busy machine can stall any one frame


class TimedPlayer(Player):
    """A player that times every frame."""

    def __init__(self, folder: Path) -> None:
        """Open the game. Its first frames are left out, as the `starting` group times those."""
        self.stops_long_work = False
        self._slowest = 0.0
        super().__init__(folder, SIZE)
        self.take_slowest()

    def advance(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Run and time one frame. Then press Esc, if work that may be stopped has run long."""
        self._time(partial(super().advance, events, seconds))
        running = self.app.stack.running
        if self.stops_long_work and running and running.seconds * 60 > LONGEST_WAIT:
            self._time(partial(super().advance, key_events("escape"), 0))

    def open(self, request: Request) -> Self:
        """Carry out a request, timing it along with its first frame, and return this player."""

        def first_frame() -> None:
            """Carry out the request and draw one frame, without waiting for its work to end."""
            self.app.carry_out(request)
            self.app.advance((), 0)

        self._time(first_frame)
        self.send()
        return self

    def take_slowest(self) -> float:
        """Return the milliseconds of the slowest frame since this was last called."""
        slowest, self._slowest = self._slowest, 0.0
        return slowest

    def _time(self, frame: Callable[[], None]) -> None:
        """Run a frame, and keep its time if it is the slowest yet."""
        self._slowest = max(self._slowest, milliseconds(frame))


def _many_results() -> str:
    """Return the text of a progress file with `SAVED_RESULTS` records, in the first format."""
    record = {"best": 70, "seen": True, "misses": [4], "hints": 1, "checks": [], "tags": [[0, 1]]}
    record |= {"flips": [], "missed_flips": []}
    return json.dumps({"format": 1, "levels": {f"{n:020x}": record for n in range(SAVED_RESULTS)}})


def _named_once_done(player: TimedPlayer, tour: Iterator[str]) -> Iterator[str]:
    """Run a tour that names each action before doing it, and yield the name afterwards."""
    done = ""
    for coming in chain(tour, [""]):
        yield done
        done = coming
        player.stops_long_work = coming.endswith(STOPPED)


def _time_tour(folder: Path, tour: str, *case: str) -> dict[str, object]:
    """Run the named tour, on the board of one of `CASES` if that is given.

    Return milliseconds: each step's slowest frame under "slowest", and the median "redraw".
    """
    (folder / "progress.json").write_text(_many_results())
    slowest, redraws, surface = {}, [], pygame.Surface(SIZE)
    with closing(TimedPlayer(folder)) as player:
        postpone_full_collections()  # as the game does once it has started
        if case:
            steps = _named_once_done(player, BOARD_TOURS[tour](player, hard_level(*case)))
        else:
            steps = SCREEN_TOURS[tour](player)
        for step in steps:
            taken = player.take_slowest()
            if step:
                slowest[step] = max(taken, slowest.get(step, 0))
            redraws.append(milliseconds(partial(redraw, surface)))
    return {"redraw": median(redraws), "slowest": slowest}


def _slowest_of(label: str, tour: str, *case: str) -> Result:
    """Time a tour in a new process, and return the result for its slowest step, under `label`.

    A tour that misses the target is run again, and each step's best time counts.
    """
    command = [sys.executable, "-m", "benchmarks.slowest", tour, *case]
    best: dict[str, Result] = {}
    for _ in range(TRIES):
        timed = json.loads(subprocess.check_output(command, text=True))
        for step, taken in timed["slowest"].items():
            result = Result(
                f"{label} ({step}) / redraw", taken, timed["redraw"], "ms", MOST_REDRAWS
            )
            if step not in best or result.ratio < best[step].ratio:
                best[step] = result
        if all(result.is_met for result in best.values()):
            break
    return max(best.values(), key=lambda result: result.ratio)


def on_every_screen() -> Iterator[Result]:
    """Yield the slowest frame of each tour that the layout check takes."""
    for tour in SCREEN_TOURS:
        yield _slowest_of(f"The tour {tour}", tour)


def on_hard_boards() -> Iterator[Result]:
    """Yield, for each of `CASES`, the slowest frame of all the tours that take a board."""
    for board, side, rules in CASES:
        label = f"{board} {side}, rules {rules}"
        results = [_slowest_of(label, tour, board, side, rules) for tour in BOARD_TOURS]
        yield max(results, key=lambda result: result.ratio)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(ISLANDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        print(json.dumps(_time_tour(Path(home), *sys.argv[1:]), indent=1))
