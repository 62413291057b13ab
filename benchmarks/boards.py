"""The boards and levels that the benchmarks are run on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level
from game.core.rules import Rules
from game.puzzles.clouds.authoring import with_suggested_clouds
from game.puzzles.clouds.rules import Clouds
from game.puzzles.steer.rules import Steer
from game.puzzles.table import KINDS, editing_of


def noise(height: int, width: int, land: float) -> Grid:
    """Return a random grid in which a cell is land with probability `land`.

    The same arguments always give the same grid.
    """
    dice = Random(1)
    rows = ("".join("01"[dice.random() < land] for _ in range(width)) for _ in range(height))
    return Grid(tuple(rows))


def checkerboard(side: int) -> Grid:
    """Return a square checkerboard of land and water. `side` should be even."""
    return Grid(("10" * (side // 2), "01" * (side // 2)) * (side // 2))


def _pattern(is_land: Callable[[int, int, int], bool], side: int) -> Grid:
    """Return a square grid with land wherever `is_land(row, column, last_index)` is true."""
    return Grid([[int(is_land(r, c, side - 1)) for c in range(side)] for r in range(side)])


HARD_BOARDS: dict[str, Callable[[int], Grid]] = {
    "stripes": partial(_pattern, lambda r, c, _: (r + c) % 3 == 0),
    "rings": partial(_pattern, lambda r, c, last: min(r, c, last - r, last - c) % 2 == 0),
    # Two combs, one above the other: the largest twins that a board can hold.
    "combs": partial(
        _pattern,
        lambda r, c, last: (row := r % (last // 2 + 1)) == 0 or (row < last // 2 and c % 4 < 3),
    ),
    "noise": lambda side: noise(side, side, 0.45),
    "checkerboard": checkerboard,
    "solid": lambda side: noise(side, side, 1),
}
RULES = {"off": Rules(), "on": Rules(rotations=True, reflections=True, diagonals=True)}
# A case names a hard board, its side and its rules, such as ("solid", "200", "on").
CASES = list(product(HARD_BOARDS, ("50", "200"), RULES))


def hard_level(board: str, side: str, rules: str) -> Level:
    """Return the level for one of `CASES`."""
    return Level(HARD_BOARDS[board](int(side)), rules=RULES[rules])


def as_kind(level: Level, kind: str) -> Level:
    """Return a level of the named kind on this board, with the task that the editor starts with.

    A task that would start with no clouds or flags is given some.
    """
    task = finish(KINDS[kind].editing.first_task(level))
    if isinstance(task, Clouds):
        task = finish(with_suggested_clouds(level.grid, task))
    elif isinstance(task, Steer):  # suggesting flags takes far too long on the largest boards
        land = level.grid.land()
        task = replace(task, flags=(land[-1], land[9]), flips=3)
    return editing_of(replace(level, task=task)).playable
