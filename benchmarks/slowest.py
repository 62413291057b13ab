"""Benchmarks of the slowest single frame of any action, and the first frame of any level.

Each tour has a process of its own, so that no import or cache is warm. To see one tour's frames:

    python -m benchmarks.slowest teaching solid 200 on
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Self

import pygame

from benchmarks.actions import TOURS, many_results
from benchmarks.frames import USUAL, redraw
from benchmarks.measure import Result, chequers, milliseconds, noise
from game.app.idle import postpone_full_collections
from game.core.grid import Grid
from game.core.jobs import Steps, finish
from game.core.level import Level, Task
from game.core.rules import Rules
from game.puzzles.clouds.authoring import with_suggested_clouds
from game.puzzles.context import LevelContext
from game.puzzles.steer.authoring import with_suggested_flags
from game.puzzles.table import KINDS, editing_of
from game.screens.requests import Back, Play
from game.widgets.canvas import DESIGN_SIZE
from game.widgets.controls import Request
from tests.player import Player, key_events

SIZE = (1920, 1080)
TINY = Level(Grid.parse("11011/10000/00001/11011"))
# By kind, what puts marks on the board of a task that starts with none.
SUGGESTIONS: dict[str, Callable[..., Steps[Task]]] = {
    "clouds": with_suggested_clouds,
    "steer": with_suggested_flags,
}
MOST_REDRAWS, MOST_FIRST_FRAMES = 15, 3  # targets, in plain redraws and in a tiny level's frames
LONGEST_WAIT = 250  # frames, after which Esc stops a par search or an export
STOPPED = ("hint", "show me", "animation")  # how the names of the actions that Esc stops end
TRIES = 3  # runs of a tour that misses its target, since a busy machine can stall any one frame


def _pattern(is_land: Callable[[int, int, int], bool], side: int) -> Grid:
    """Return a square grid with land wherever `is_land(row, column, last_index)` is true."""
    return Grid([[int(is_land(r, c, side - 1)) for c in range(side)] for r in range(side)])


BOARDS: dict[str, Callable[[int], Grid]] = {
    "stripes": partial(_pattern, lambda r, c, _: (r + c) % 3 == 0),
    "rings": partial(_pattern, lambda r, c, last: min(r, c, last - r, last - c) % 2 == 0),
    # Two combs, one above the other: the largest twins that a board can hold.
    "combs": partial(
        _pattern,
        lambda r, c, last: (row := r % (last // 2 + 1)) == 0 or (row < last // 2 and c % 4 < 3),
    ),
    "noise": lambda side: noise(side, side, 0.45),
    "checkerboard": chequers,
    "solid": lambda side: noise(side, side, 1),
}
RULES = {"off": Rules(), "on": Rules(True, True, True)}
CASES = list(product(BOARDS, ("50", "200"), RULES))


class TimedPlayer(Player):
    """A player that times every frame, and keeps the slowest for each named action."""

    def __init__(self, folder: Path) -> None:
        self.action, self.slowest, self.redraws = "", {}, []
        super().__init__(folder, SIZE)

    def advance(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Run and time one frame. Then press Esc, if one of the `STOPPED` actions has run long."""
        self._time(partial(super().advance, events, seconds))
        running = self.app.stack.running
        if running and running.seconds * 60 > LONGEST_WAIT and self.action.endswith(STOPPED):
            self._time(partial(super().advance, key_events("escape"), 0))

    def open(self, request: Request) -> Self:
        """Carry out a request, timing it along with its first frame, and return this player."""
        self._time(partial(self.first_frame, request))
        self.send()
        return self

    def first_frame(self, request: Request) -> None:
        """Carry out a request and draw one frame, without waiting for its work to end."""
        self.app.carry_out(request)
        self.app.advance((), 0)

    def _time(self, frame: Callable[[], None]) -> None:
        """Run a frame, and keep its time if it is the slowest yet of the present action."""
        taken = milliseconds(frame)
        if self.action:
            self.slowest[self.action] = max(taken, self.slowest.get(self.action, 0))


def _level(board: str, side: str, rules: str) -> Level:
    """Return the level for one of `CASES`, such as ("solid", "200", "on")."""
    return Level(BOARDS[board](int(side)), rules=RULES[rules])


def _time_tour(tour: str, level: Level, folder: Path) -> dict[str, object]:
    """Run the named tour, and return each action's slowest frame and the median `redraw`.

    The times are in milliseconds, under the keys "slowest" and "redraw".
    """
    (folder / "progress.json").write_text(many_results())
    player, surface = TimedPlayer(folder), pygame.Surface(SIZE)
    postpone_full_collections()  # as the game does once it has started
    for action in TOURS[tour](player, level):
        player.redraws.append(milliseconds(partial(redraw, surface, USUAL)))
        player.action = action
    return {"redraw": median(player.redraws), "slowest": player.slowest}


def _in_a_new_process(*case: str) -> dict[str, tuple[float, float]]:
    """Time a tour in a new process, given the names of the tour, board, side and rules.

    Return, for each action, the milliseconds of its slowest frame and of the tour's median
    `redraw`.
    """
    command = [sys.executable, "-m", "benchmarks.slowest", *case]
    timed = json.loads(subprocess.check_output(command, text=True))
    return {action: (taken, timed["redraw"]) for action, taken in timed["slowest"].items()}


def _ratio(timing: tuple[float, float]) -> float:
    """Return the first time of a pair divided by the second."""
    return timing[0] / timing[1]


def slowest_frames() -> Iterator[Result]:
    """Yield, for each of `CASES`, the slowest frame in all the tours, against a plain redraw."""
    for board, side, rules in CASES:
        frames = {}
        for tour in TOURS:
            best = _in_a_new_process(tour, board, side, rules)
            for _ in range(TRIES - 1):
                if max(map(_ratio, best.values())) > MOST_REDRAWS:
                    again = _in_a_new_process(tour, board, side, rules)
                    best = {action: min(best[action], again[action], key=_ratio) for action in best}
            frames |= best
        action = max(frames, key=lambda action: _ratio(frames[action]))
        name = f"{board} {side}, rules {rules} ({action})"
        yield Result(f"{name} / redraw", *frames[action], "ms", MOST_REDRAWS)


def first_frames(folder: Path) -> Iterator[Result]:
    """Yield, for each kind and window size, its slowest first frame against a tiny level's.

    Every one of `CASES` is tried. Each time is the best of five, taken in turns with the tiny
    level.
    """
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    postpone_full_collections()
    player = TimedPlayer(folder / "first")

    def first_frame(level: Level) -> float:
        """Return the milliseconds to open a level and draw one frame. The level is then left."""
        taken = milliseconds(partial(player.first_frame, Play(LevelContext.alone(level))))
        player.app.stack.stop_work()
        player.open(Back())
        return taken

    for size, kind in product((DESIGN_SIZE, SIZE), KINDS.values()):
        player.resize(size)
        timings = {}
        for case in CASES:
            level = _level(*case)
            task = finish(kind.editing.first_task(level))
            if suggest := SUGGESTIONS.get(task.kind):
                task = finish(suggest(level.grid, task))
            level = replace(level, task=task)
            level = editing_of(level).playable
            turns = [(first_frame(level), first_frame(TINY)) for _ in range(5)]
            timings[" ".join(case)] = tuple(map(min, zip(*turns, strict=True)))
        case = max(timings, key=lambda case: _ratio(timings[case]))
        name = f"First frame {size[1]}p, {kind.label} ({case}) / tiny"
        yield Result(name, *timings[case], "ms", MOST_FIRST_FRAMES)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(ISLANDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        print(json.dumps(_time_tour(sys.argv[1], _level(*sys.argv[2:]), Path(home)), indent=1))
