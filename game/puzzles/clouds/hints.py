"""The hint that suits the player's present marks: a wrong one, or else the next step."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.core.grid import Cell, Cells
from game.core.jobs import Steps
from game.puzzles.clouds.reasoning import next_step
from game.puzzles.clouds.rules import LAND_MARK, WATER_MARK, Clues, Marks
from game.puzzles.round import Hint


@dataclass(frozen=True)
class CloudsHint(Hint):
    """A hint whose `cells` are those that it is about, and whose reason names other cells."""

    evidence: Cells = frozenset()


def hint_for(
    clues: Clues, marks: Marks, numbers: Mapping[Cell, int]
) -> Steps[tuple[CloudsHint, Marks]]:
    """Return a hint, and the marks that it pencils in.

    `numbers` has every land cell of the true board. The land in `marks` must not be right yet.
    """
    if correction := _correction(marks, numbers):
        return correction, {}
    if step := (yield from next_step(clues, marks)):
        # The reason may call a hidden cell by its number, which the player must be able to see.
        named = {cell: numbers[cell] for cell in step.evidence & clues.task.hidden}
        text, settled = f"{step.idea}: {step.reason}", frozenset(step.settled)
        return CloudsHint(text, cells=settled, evidence=step.evidence), {**named, **step.settled}
    cell = min(cell for cell in clues.task.hidden if cell in numbers and cell not in marks)
    text = f"No short step is left, so here is one cell: it is land, and number {numbers[cell]}."
    return CloudsHint(text, cells=frozenset({cell})), {cell: numbers[cell]}


def _correction(marks: Marks, numbers: Mapping[Cell, int]) -> CloudsHint | None:
    """Return a hint that points at a wrong mark, or None. Wrong land or water comes first."""
    in_order = sorted(marks.items())
    for cell, mark in in_order:
        if (mark != WATER_MARK) != (cell in numbers):
            truly, pencilled = ("land", "water") if cell in numbers else ("water", "land")
            text = f"A wrong mark: the ringed cell is {truly}, not {pencilled}."
            return CloudsHint(text, cells=frozenset({cell}))
    for cell, mark in in_order:
        if mark > LAND_MARK and mark != numbers[cell]:
            text = f"A wrong mark: the ringed cell is land, but it is not number {mark}."
            return CloudsHint(text, cells=frozenset({cell}))
    return None
