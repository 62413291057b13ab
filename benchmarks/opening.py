"""The benchmark of a level's first frame, on the hard boards against a tiny one."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.boards import CASES, as_kind, hard_level
from benchmarks.measure import Result, milliseconds
from game.app.idle import postpone_full_collections
from game.core.grid import Grid
from game.core.level import Level
from game.puzzles.context import LevelContext
from game.puzzles.table import KINDS
from game.screens.requests import Back, Play
from game.widgets.canvas import DESIGN_SIZE
from tests.player import Player

SIZES = (DESIGN_SIZE, (1920, 1080))
TINY = Level(Grid.parse("11011/10000/00001/11011"))
TURNS = 5  # of each level, of which the best counts


def _first_frame(player: Player, level: Level) -> float:
    """Return the milliseconds to open a level and draw one frame. The level is then left."""
    app = player.app
    taken = milliseconds(partial(app.carry_out, Play(LevelContext.alone(level))))
    taken += milliseconds(partial(app.advance, (), 0))
    app.stack.stop_work()
    player.open(Back())
    return taken


def opening(folder: Path) -> Iterator[Result]:
    """Yield, for each window size and kind, the slowest first frame of all the `CASES`."""
    postpone_full_collections()  # as the game does once it has started
    with closing(Player(folder)) as player:
        for size, kind in product(SIZES, KINDS):
            player.resize(size)
            results = []
            for case in CASES:
                levels = (as_kind(hard_level(*case), kind), TINY)
                turns = [[_first_frame(player, level) for level in levels] for _ in range(TURNS)]
                large, tiny = map(min, zip(*turns, strict=True))
                name = f"First frame {size[1]}p, {kind} ({' '.join(case)}) / tiny"
                results.append(Result(name, large, tiny, "ms", 3))
            yield max(results, key=lambda result: result.ratio)
