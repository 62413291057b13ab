"""The search for a second filling that fits a Clouds level.

Step-by-step reasoning goes first, since it settles most cells cheaply. The rest are tried both
ways, in the order in which the scan and its fills come to them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.grid import Cell, Cells
from game.core.jobs import Steps, scale_progress
from game.puzzles.clouds.chart import Chart, TrialFill
from game.puzzles.clouds.reasoning import solve_by_steps
from game.puzzles.clouds.rules import Clues, land_in

BUDGET = 6_000_000  # cells copied or scanned; it counts work, so that every machine gives up alike
COST_OF_A_TRIAL = 40  # besides its cells


class Uniqueness(NamedTuple):
    """What is known of a level's fillings. With no proof and no second, the search gave up."""

    is_proved: bool = False  # whether the true filling is the only one that fits
    second: Cells | None = None  # another that fits
    needs_trial: bool = False  # whether step-by-step reasoning gets stuck


class Trial(NamedTuple):
    """A board that is filled in as far as one island's fill has got."""

    fill: TrialFill | None  # None before the first island
    later_starts: tuple[Cell, ...]  # the cells that the scan has yet to come to


def uniqueness_of(clues: Clues, truth: Cells) -> Steps[Uniqueness]:
    """Return whether any filling fits besides the true one, as far as a fixed budget can tell."""
    _, marks = yield from scale_progress(solve_by_steps(clues), 0, 0.2)
    chart = Chart(clues, marks)
    if not chart.unknown:
        return Uniqueness(is_proved=True)
    cells = tuple(sorted(chart.unknown.union(chart.piece_at)))
    true_land = truth.union(chart.land)
    waiting = [Trial(None, cells)]
    spent = 0
    while waiting and spent < BUDGET:
        trial = waiting.pop()
        supposed = trial.fill.supposed if trial.fill else {}
        spent += COST_OF_A_TRIAL + len(cells)
        if trial.later_starts or (trial.fill and trial.fill.looks):
            waiting += _ways_on(chart, trial, true_land)
        else:
            filling = land_in(marks).union(cell for cell in supposed if supposed[cell])
            if len(filling) == clues.hidden_land and filling != truth:
                return Uniqueness(second=filling, needs_trial=True)
        yield 0.2 + 0.8 * min(1, spent / BUDGET)
    return Uniqueness(is_proved=not waiting, needs_trial=True)


def _ways_on(chart: Chart, trial: Trial, true_land: Cells) -> Iterator[Trial]:
    """Yield the trials that settle one more cell, with no clash and not too much land.

    The one that agrees with the true board comes last, to be tried first, because a second filling
    usually differs from it in only a few cells.
    """
    fill, later_starts = trial
    if fill and fill.looks:
        _, cell = fill.looks[0]
        ways = [Trial(fill.supposing(is_land=is_land), later_starts) for is_land in (False, True)]
    else:
        supposed = fill.supposed if fill else {}
        found = fill.found if fill else {}
        left = tuple(cell for cell in later_starts if cell not in found and cell not in supposed)
        if not left:
            yield Trial(fill, ())
            return
        cell, later_starts = left[0], left[1:]
        ways = [Trial(fill, later_starts)] if cell in chart.unknown else []
        ways.append(Trial(TrialFill(chart, cell, supposed=supposed), later_starts))
    for way in ways if cell in true_land else reversed(ways):
        fill = way.fill
        if not fill or (not fill.clash and sum(fill.supposed.values()) <= chart.land_left):
            yield way
