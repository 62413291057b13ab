"""The words of a generated Steer level, from what one of its solutions does."""

from game.core.grid import Cells, Grid
from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import USUAL_ORDER
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.level_text import title
from game.puzzles.steer.course import has_tie, parents_in, path_to
from game.puzzles.steer.task import Steer

# By how many cells are sunk, and how many raised.
MOVES = {
    (1, 0): "Sinking one cell will do.",
    (0, 1): "Raising one cell will do.",
    (2, 0): "Sinking two cells will do.",
    (1, 1): "Sink one cell and raise another.",
    (0, 2): "Raising two cells will do.",
}
MORALS = {
    "dfs": "Depth-first search follows the first open road to its end, however near a flag lies.",
    "bfs": "Breadth-first search finds the nearest flag first, so new distances make a new order.",
}
TIE = "Breadth-first search finds the nearest flag first. Among equals, the path tried first wins."


def worded(dice: Dice, grid: Grid, task: Steer, flips: Cells) -> Steps[Level]:
    habits = f"This search has other habits. It tries {task.search.ways()}."
    sunk = sum(map(grid.is_land, flips))
    clue = yield from _clue(grid, task, flips)
    yield 0
    is_tied = yield from has_tie(grid.flipped(flips), task)
    return Level(
        grid,
        title(dice),
        intro="" if task.order == USUAL_ORDER else habits,
        hint=f"{clue} {MOVES[sunk, len(flips) - sunk]}",
        takeaway=TIE if is_tied else MORALS[task.algorithm],
        task=task,
    )


def _clue(grid: Grid, task: Steer, flips: Cells) -> Steps[str]:
    before = yield from parents_in(grid, task)
    if task.algorithm == "bfs":
        *others, last = (str(len(path_to(flag, before)) - 1) for flag in task.flags)
        return f"As given, the flags are {', '.join(others)} and {last} steps from the start."
    after = yield from parents_in(grid.flipped(flips), task)
    # Flags that kept their paths would keep their order, so one of them must have a new path.
    moved = next(flag for flag in task.flags if path_to(flag, before) != path_to(flag, after))
    return f"Bring the search to flag {task.flags.index(moved) + 1} by another way."
