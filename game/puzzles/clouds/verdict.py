"""Judge a filling by running the search over it, as far as the first number that disagrees."""

from typing import NamedTuple

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.words import SEARCHES, counted
from game.puzzles.clouds.rules import CELLS_A_STEP, Clues, Found, found_in_order, numbers_on

WRONG_TOTAL = "cloud-total"
TOO_SOON = "cloud-soon"
TOO_LATE = "cloud-late"
CUT_OFF = "cloud-cut-off"
OTHER_SEARCH = "cloud-search"


class Verdict(NamedTuple):
    """What happened when the search ran over a filling."""

    filling: Cells
    found: list[Found]  # the cells that it numbered, in order
    fault: str = ""  # a sentence or two on why the filling does not fit, or "" if it does
    cause: str = ""  # the name of that fault in a hand-in
    wronged: Cell | None = None  # the visible cell at which it stopped, if a number disagreed


def verdict_on(clues: Clues, filling: Cells) -> Steps[Verdict]:
    """Return whether a filling fits and, if it does not, the first thing that is wrong with it."""
    grid = clues.filled(filling)
    found = []
    for step in found_in_order(grid, clues.task.search):
        found.append(step)
        if clues.numbers.get(step.cell, step.number) != step.number:
            fault, cause = yield from _disagreement(clues, grid, step)
            return Verdict(filling, found, fault, cause, step.cell)
        if len(found) % CELLS_A_STEP == 0:
            yield step.cell[0] / grid.height
    if len(filling) != clues.hidden_land:
        fault = (
            f"Every number agrees, but the clouds hide {counted(clues.hidden_land, 'land cell')} "
            f"and you pencilled {len(filling):,}."
        )
        return Verdict(filling, found, fault, WRONG_TOTAL)
    return Verdict(filling, found)


def _disagreement(clues: Clues, grid: Grid, step: Found) -> Steps[tuple[str, str]]:
    """Return the words and the cause for a visible cell that the search gave another number."""
    given, search = clues.numbers[step.cell], clues.task.search
    fault = f"On your land, the {given} would be number {step.number}."
    other = search._replace(algorithm="bfs" if search.algorithm == "dfs" else "dfs")
    by_other = yield from numbers_on(grid, other)
    if clues.numbers.items() <= by_other.items():
        return f"{fault} Your land suits {SEARCHES[other.algorithm]} instead.", OTHER_SEARCH
    if step.number == 1:
        return f"{fault} Nothing on its island comes before it, row by row.", CUT_OFF
    if step.number < given:
        return f"{fault} The search gets there too soon.", TOO_SOON
    why = "It is joined to earlier land." if given == 1 else "The search gets there too late."
    return f"{fault} {why}", TOO_LATE
