"""Help for the author of a Clouds level: judging its clouds, and finding places for some."""

from dataclasses import replace
from itertools import islice, product

from game.core.grid import Cell, Cells, Grid, moved
from game.core.jobs import Steps, scale_progress
from game.core.rules import SLIDE_ONLY
from game.core.stepwise import islands_in_steps
from game.core.words import first_few
from game.puzzles.clouds.fillings import uniqueness_of
from game.puzzles.clouds.reasoning import solve_by_steps
from game.puzzles.clouds.rules import Clouds, clues_of
from game.puzzles.generating.dice import Dice
from game.puzzles.reports import Review, Tone

MOST_CELLS_NAMED = 6  # in one list

# For suggesting clouds.
SUGGESTED_CLOUDS = 3
PLACES_TRIED = 24
SUGGESTING_BUDGET = 20_000  # land cells in all the tries, so a vast board gets fewer
BLOCK = frozenset(product(range(2), range(2)))  # the shape of a suggested cloud
BLOCK_WITH_MARGIN = frozenset(product(range(-1, 3), range(-1, 3)))

ONE_FILLING = "Only one filling fits."
GAVE_UP = "No second filling was found, but there were too many to try them all."
SECOND_FILLING = (
    "A second filling fits the numbers. It has land at each + on the board, and water at each −. "
    "Clear a cloud from one of them."
)
ONLY_WATER = "The clouds hide no land, so there is nothing to work out."
NEEDS_TRIAL = "Simple steps did not solve it, so players may need trial and error."


def review_clouds(grid: Grid, task: Clouds) -> Steps[Review]:
    """Return whether only one filling fits the board. If two do, `flips` is where they differ.

    Unless there is a fault, the first remark is the verdict, and any others are warnings.
    """
    if not task.clouds:
        fault = "There are no clouds, so nothing is hidden."
        return Review(task, fault=fault, status="Clouds: nothing is hidden", tone="bad")
    truth = frozenset(filter(grid.is_land, task.clouds))
    clues = yield from scale_progress(clues_of(grid, task), 0, 0.05)
    found = yield from scale_progress(uniqueness_of(clues, truth), 0.05, 0.95)
    if found.second is not None:
        status, flips = "Clouds: a second filling fits", truth ^ found.second
        return Review(task, fault=SECOND_FILLING, status=status, tone="bad", flips=flips)

    warnings = [NEEDS_TRIAL] if found.needs_trial else []
    if not truth:
        warnings.append(ONLY_WATER)
    if starts := (yield from scale_progress(_wholly_hidden_islands(grid, task), 0.95, 1)):
        warnings.append(f"An island is wholly hidden, at {_listed(starts)}.")
    if not found.is_proved:
        return Review(task, (GAVE_UP, *warnings), status="Clouds: one filling is unproved")
    tone: Tone = "unsure" if warnings else "good"
    return Review(task, (ONE_FILLING, *warnings), status="Clouds: one filling fits", tone=tone)


def _wholly_hidden_islands(grid: Grid, task: Clouds) -> Steps[Cells]:
    """Return the first cell of each island that has no cell in sight."""
    islands = yield from islands_in_steps(grid, SLIDE_ONLY)
    return frozenset(min(island) for island in islands if island <= task.hidden)


def differences(grid: Grid, flips: Cells) -> str:
    """Return what flipping these cells gives, such as "land at [1, 0], and water at [0, 1]"."""
    sunk = frozenset(filter(grid.is_land, flips))
    return f"land at {_listed(flips - sunk)}, and water at {_listed(sunk)}"


def _listed(cells: Cells) -> str:
    """Return the first few of some cells as a file writes them, such as "[0, 4], [1, 4]"."""
    return first_few([str(list(cell)) for cell in sorted(cells)], MOST_CELLS_NAMED)


def with_suggested_clouds(grid: Grid, task: Clouds) -> Steps[Clouds]:
    """Return the task with a few new clouds, whose land can be found step by step.

    The task comes back unchanged if none are found. Asking again with the result gives others.
    """
    land = grid.land()
    corners = Dice(f"{grid} {task}").shuffled(grid.cells())
    places = (corner for corner in corners if _is_good_place(grid, corner))
    tries = min(PLACES_TRIED, SUGGESTING_BUDGET // (len(land) + 1))
    hidden: Cells = frozenset()
    for tried, corner in enumerate(islice(places, tries)):
        if hidden.isdisjoint(moved(BLOCK_WITH_MARGIN, corner)):
            trial = replace(task, clouds=(*hidden, *moved(BLOCK, corner)))
            if (yield from scale_progress(_is_fair(grid, trial), tried / tries, tried / tries)):
                hidden = trial.hidden
        if len(hidden) == SUGGESTED_CLOUDS * len(BLOCK):
            break
    return replace(task, clouds=tuple(hidden)) if hidden else task


def _is_good_place(grid: Grid, corner: Cell) -> bool:
    """Return whether a cloud with this top left corner would hide some water and much land."""
    cloud = moved(BLOCK, corner)
    return max(cloud) in grid and len(cloud) / 2 <= sum(map(grid.is_land, cloud)) < len(cloud)


def _is_fair(grid: Grid, task: Clouds) -> Steps[bool]:
    """Return whether every island shows a cell, and simple steps find all the hidden land."""
    if (yield from _wholly_hidden_islands(grid, task)):
        return False
    _, marks = yield from solve_by_steps((yield from clues_of(grid, task)))
    return len(marks) == len(task.clouds)
