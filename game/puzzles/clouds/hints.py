"""The hint that suits the player's present marks: a wrong one, or else the next step."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.core.grid import Cell, Cells
from game.core.jobs import Steps
from game.core.rules import SLIDE_ONLY
from game.core.stepwise import islands_in_steps
from game.puzzles.clouds.chart import Chart, TrialFill, neighbours
from game.puzzles.clouds.reasoning import next_step
from game.puzzles.clouds.rules import LAND_MARK, WATER_MARK, Clues, Marks
from game.puzzles.clouds.verdict import verdict_on
from game.puzzles.generating.growth import with_shore
from game.puzzles.round import Hint


@dataclass(frozen=True)
class CloudsHint(Hint):
    """A hint whose `cells` are those that it is about, and whose reason names other cells."""

    evidence: Cells = frozenset()


def hint_for(
    clues: Clues, marks: Marks, numbers: Mapping[Cell, int]
) -> Steps[tuple[CloudsHint, Marks]]:
    """Return a hint, and the marks that it pencils in.

    It keeps to the unfinished island that has the most marks on it and round it, if it can.
    `numbers` has every land cell of the true board. The land in `marks` must not be right yet.
    """
    if correction := (yield from _correction(clues, marks, numbers)):
        return correction
    hidden = clues.task.hidden
    islands = yield from islands_in_steps(clues.filled(hidden.intersection(numbers)), SLIDE_ONLY)
    to_find = hidden.intersection(numbers).difference(marks)
    unfinished = [island for island in islands if island & to_find]
    # A blank cell counts as water, so the water round a finished island is not worth a hint.
    finished = numbers.keys() - frozenset().union(*unfinished)
    taken_for_water = {
        cell: WATER_MARK
        for cell in hidden.difference(numbers)
        if (beside := numbers.keys() & neighbours(cell)) and beside <= finished
    }
    begun = max(unfinished, key=lambda island: len(marks.keys() & with_shore(island, SLIDE_ONLY)))
    if step := (yield from next_step(clues, {**marks, **taken_for_water}, begun)):
        name = step.idea if step.idea.endswith("?") else f"{step.idea}:"
        hint = CloudsHint(
            f"{name} {step.reason}", cells=frozenset(step.settled), evidence=step.evidence
        )
        # The reason may call a hidden cell by its number, which the player must be able to see.
        named = {cell: numbers[cell] for cell in step.evidence & hidden}
        return hint, _with_numbers(clues, marks, {**named, **step.settled})
    cell = min(to_find)
    text = f"No short step is left, so here is one cell: it is land, and number {numbers[cell]}."
    return CloudsHint(text, cells=frozenset({cell})), {cell: numbers[cell]}


def _with_numbers(clues: Clues, marks: Marks, settled: Marks) -> Marks:
    """Return what a step has settled, with each number that then follows by counting from a 1."""
    chart = Chart(clues, {**marks, **settled})
    starts = {piece.numbered[1] for piece in chart.pieces if 1 in piece.numbered}
    counted = {
        cell: number
        for start in starts
        for cell, number in TrialFill(chart, start).found.items()
        if chart.land[cell] == LAND_MARK
    }
    return {**settled, **counted}


def _correction(
    clues: Clues, marks: Marks, numbers: Mapping[Cell, int]
) -> Steps[tuple[CloudsHint, Marks] | None]:
    """Return a hint on why a mark is wrong, and the right mark. Land or water comes first."""
    in_order = sorted(marks.items())
    for cell, mark in in_order:
        if (mark != WATER_MARK) != (cell in numbers):
            truly, pencilled = ("land", "water") if cell in numbers else ("water", "land")
            text = f"A wrong mark: the ringed cell is {truly}, not {pencilled}."
            evidence: Cells = frozenset()
            only_this_wrong = clues.task.hidden.intersection(numbers) ^ {cell}
            if miss := (yield from verdict_on(clues, only_this_wrong)).miss:
                text += f" Even with all the rest right, you would have {miss.said}."
                evidence = frozenset(miss.islands)
            right_mark = LAND_MARK if cell in numbers else WATER_MARK
            return CloudsHint(text, cells=frozenset({cell}), evidence=evidence), {cell: right_mark}
    for cell, mark in in_order:
        if mark > LAND_MARK and mark != numbers[cell]:
            when = "sooner" if numbers[cell] < mark else "later"
            text = (
                f"A wrong mark: the ringed cell is land, but it is not number {mark}. "
                f"The search finds it {when} than that."
            )
            return CloudsHint(text, cells=frozenset({cell})), {cell: LAND_MARK}
    return None
