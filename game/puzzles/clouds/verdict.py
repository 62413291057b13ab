"""Judge a filling by running the search over it, as far as the first number that disagrees."""

from typing import NamedTuple

from game.core.grid import Cells, Grid
from game.core.jobs import Steps
from game.core.words import SEARCHES, counted, ordinal
from game.puzzles.attempt import Miss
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
    miss: Miss | None = None  # that fault as a hand-in reports it, with any cell that disagreed


def verdict_on(clues: Clues, filling: Cells) -> Steps[Verdict]:
    """Return whether a filling fits and, if it does not, the first thing that is wrong with it."""
    grid = clues.filled(filling)
    found = []
    for step in found_in_order(grid, clues.task.search):
        found.append(step)
        if clues.numbers.get(step.cell, step.number) != step.number:
            fault, miss = yield from _disagreement(clues, grid, step)
            return Verdict(filling, found, fault, miss)
        if len(found) % CELLS_A_STEP == 0:
            yield step.cell[0] / grid.height
    if len(filling) != clues.hidden_land:
        fault = (
            f"Every number agrees, but the clouds hide {counted(clues.hidden_land, 'land cell')} "
            f"and you pencilled {len(filling):,}."
        )
        said = f"{counted(len(filling), 'land cell')}, not {clues.hidden_land:,}"
        return Verdict(filling, found, fault, Miss(said, WRONG_TOTAL))
    return Verdict(filling, found)


def _disagreement(clues: Clues, grid: Grid, step: Found) -> Steps[tuple[str, Miss]]:
    """Return the words and the miss for a visible cell that the search gave another number.

    The words are also read later, with no board beside them.
    """
    given, search = clues.numbers[step.cell], clues.task.search
    if step.number == 1:
        fault = (
            f"On your land, no search from an earlier 1 reaches the {given}, "
            "so it would start a new island."
        )
        return fault, Miss(f"land that cuts the {given} off from its 1", CUT_OFF, (step.cell,))
    other = search._replace(algorithm="bfs" if search.algorithm == "dfs" else "dfs")
    by_other = yield from numbers_on(grid, other)
    if clues.numbers.items() <= by_other.items():
        why, cause = f"Your land suits {SEARCHES[other.algorithm]} instead.", OTHER_SEARCH
    elif step.number < given:
        why, cause = "That is too soon.", TOO_SOON
    else:
        why = "You joined it to earlier land." if given == 1 else "That is too late."
        cause = TOO_LATE
    place = ordinal(step.number)
    fault = f"Your search comes to the {given} as its {place} cell. {why}"
    return fault, Miss(f"land that makes the {given} come {place}", cause, (step.cell,))
