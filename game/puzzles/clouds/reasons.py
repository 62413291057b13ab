"""The name of each step of reasoning in Clouds, and the words that give its reason."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from game.core.grid import Cell, Cells
from game.core.words import WAYS, counted
from game.puzzles.clouds.chart import Piece, Refutation, TrialFill, neighbours
from game.puzzles.clouds.rules import LAND_MARK, WATER_MARK, Marks

MOST_NUMBERS_NAMED = 2  # in a list of those that a supposition might wrong


class Idea(StrEnum):
    """The sorts of step, by the names that a hint gives them."""

    TOTAL = "The total"
    MISSING = "Missing numbers"
    APART = "Keep apart"
    FIRST = "First in the scan"
    WAY_IN = "The way in"
    STONES = "Stepping stones"
    ROAD = "The road not taken"
    DETOUR = "The detour"
    RINGS = "Rings"
    QUEUED = "Who queued me?"
    BACKWARDS = "Backwards"


class Deduction(NamedTuple):
    """One step of reasoning: what it settles, and why."""

    idea: Idea
    reason: str  # a sentence or two, which calls the cells that it settles "here"
    settled: Marks  # the hidden cells that it settles
    evidence: Cells = frozenset()  # the numbered cells that the reason names
    effort: int = 0  # how many other cells of land it has to suppose


# What a clash would come to. {} is the number that it wrongs.
CONSEQUENCES = {
    "too soon": "the search would come to the {} too soon",
    "taken": "another cell would take the number {}",
    "repeated": "the island would have two {}s",
    "never": "the search could not reach the {} in time",
    "not first": "the 1 would not be the island’s first cell",
}


def all_found(unknown: Cells) -> Deduction:
    """Return the step that makes every unknown cell water."""
    reason = "All the hidden land has been found, so the rest is water."
    return Deduction(Idea.TOTAL, reason, dict.fromkeys(sorted(unknown), WATER_MARK))


def no_room_for_water(unknown: Cells) -> Deduction:
    """Return the step that makes every unknown cell land."""
    reason = "There is as much land left to find as there are cells left, so the rest is land."
    return Deduction(Idea.TOTAL, reason, dict.fromkeys(sorted(unknown), LAND_MARK))


def missing_numbers(piece: Piece) -> Deduction:
    """Return the step that grows a piece by the one unknown cell beside it."""
    highest = max(piece.numbered)
    reason = (
        f"The {highest} means that its island has at least {highest} cells, but this piece has "
        f"{len(piece.cells)}. It can grow only here."
    )
    evidence = frozenset({piece.numbered[highest]})
    return Deduction(Idea.MISSING, reason, {piece.shore[0]: LAND_MARK}, evidence)


def keep_apart(cell: Cell, number: int, first: Cell, second: Cell) -> Deduction:
    """Return the step that keeps water between the pieces of two cells with the same number."""
    reason = f"No island has two {number}s. Land here would join them, so this is water."
    return Deduction(Idea.APART, reason, {cell: WATER_MARK}, frozenset({first, second}))


def first_in_the_scan(earlier: Collection[Cell], start: Cell) -> Deduction:
    """Return the step that makes water of the cells beside a piece that come before its 1."""
    reason = "The scan reads row by row, so land here would be found before the 1. This is water."
    return Deduction(Idea.FIRST, reason, dict.fromkeys(earlier, WATER_MARK), frozenset({start}))


def way_in(way: Cell, number: int, cell: Cell) -> Deduction:
    """Return the step that makes land of the only way to a numbered cell."""
    source, mark = ("the 1", 1) if number == 2 else ("a neighbour with a smaller number", LAND_MARK)
    reason = f"The search came to the {number} from {source}. That can only be here."
    return Deduction(Idea.WAY_IN, reason, {way: mark}, frozenset({cell}))


def backwards(start: Cell, piece: Piece, others: Refutation) -> Deduction:
    """Return the step that puts a piece's 1 on a hidden cell, since all the `others` would fail."""
    lowest = min(piece.numbered)
    reason = (
        f"The {lowest} needs a 1 within {counted(lowest - 1, 'step')}, and earlier in the scan "
        "than all of its piece. "
    )
    wronged = {clash.cell for clash in others.clashes}
    numbers = [number for number, cell in piece.numbered.items() if cell in wronged]
    if not others.clashes:
        reason += "This is the only such cell."
    else:
        reason += f"From any such cell but this, the search would get {_any_of(numbers)} wrong."
    evidence = frozenset(piece.numbered[number] for number in (lowest, *numbers))
    return Deduction(Idea.BACKWARDS, reason, {start: 1}, evidence, others.effort)


def with_no_other_start(step: Deduction, numbered: Mapping[int, Cell]) -> Deduction:
    """Return a step with words on why any loose piece that it names is part of its island."""
    named = [number for number, cell in numbered.items() if cell in step.evidence]
    if not named:
        return step
    return step._replace(reason=f"The {min(named)} can have no other 1. {step.reason}")


def cannot_be_land(fill: TrialFill, refutation: Refutation) -> Deduction:
    """Return the step that makes water of the cell at which a fill has stopped."""
    source, cell = fill.looks[0]
    number, is_dfs = len(fill.found) + 1, fill.chart.algorithm == "dfs"
    elsewhere = fill.due.get(number)
    if elsewhere in neighbours(source):
        idea = Idea.ROAD
        went = _way(source, elsewhere)
        reason = (
            f"From the {fill.found[source]}, the search tries {_way(source, cell)} before {went}. "
            f"Yet it went {went} to the {number}, so this is water."
        )
    elif elsewhere:
        idea = Idea.ROAD if is_dfs else Idea.QUEUED
        reason = (
            f"{_next_look(fill)} Land would be the {number}, but the {number} is elsewhere. "
            "So this is water."
        )
    else:
        is_a_join = all(clash.fault == "repeated" for clash in refutation.clashes)
        idea = Idea.APART if is_a_join else Idea.STONES if is_dfs else Idea.RINGS
        reason = (
            f"{_next_look(fill)} Land would be the {number}, and then "
            f"{_consequence(fill, refutation)}. So this is water."
        )
    return Deduction(
        idea, reason, {cell: WATER_MARK}, _evidence(fill, refutation), refutation.effort
    )


def cannot_be_water(fill: TrialFill, refutation: Refutation) -> Deduction:
    """Return the step that gives the next number to the cell at which a fill has stopped."""
    _, cell = fill.looks[0]
    number, is_dfs = len(fill.found) + 1, fill.chart.algorithm == "dfs"
    if refutation.clashes[-1].fault == "too soon":
        idea = Idea.DETOUR if is_dfs else Idea.QUEUED
    else:
        idea = Idea.STONES if is_dfs else Idea.RINGS
    reason = (
        f"{_next_look(fill)} If it found water, {_consequence(fill, refutation)}. "
        f"So this is the {number}."
    )
    return Deduction(idea, reason, {cell: number}, _evidence(fill, refutation), refutation.effort)


def _way(source: Cell, cell: Cell) -> str:
    """Return the direction from a cell to its neighbour, such as "right"."""
    return WAYS[cell[0] - source[0], cell[1] - source[1]]


def _next_look(fill: TrialFill) -> str:
    """Return a sentence on why the cell at which a fill has stopped is the next to matter."""
    source, cell = fill.looks[0]
    number, way = fill.found[source], _way(source, cell)
    if fill.chart.algorithm == "bfs":
        return f"The {number} is at the front of the queue, and looks {way}."
    if number < len(fill.found):
        latest = len(fill.found)
        return f"Stuck at the {latest}, the search backs up to the {number} and looks {way}."
    return f"From the {number}, the search looks {way}."


def _consequence(fill: TrialFill, refutation: Refutation) -> str:
    """Return words on what would go wrong, which complete "If it found water, ..."."""
    land = fill.chart.land
    if not refutation.effort:
        # Any land that it might suppose fails at once, so only the way over water needs telling.
        fault, cell = refutation.clashes[-1]
        return CONSEQUENCES[fault].format(land[cell])
    wronged = {land[cell] for _, cell in refutation.clashes}
    return f"every way on would get {_any_of(wronged)} wrong"


def _any_of(numbers: Collection[int]) -> str:
    """Return words for one or other of some numbers, such as "the 4 or the 6"."""
    if not 0 < len(numbers) <= MOST_NUMBERS_NAMED:
        return "some number"
    return " or ".join(f"the {number}" for number in sorted(numbers))


def _evidence(fill: TrialFill, refutation: Refutation) -> Cells:
    """Return the cell from which a fill is looking, and the numbered cells that it would wrong."""
    source, _ = fill.looks[0]
    clashes = refutation.clashes if refutation.effort else refutation.clashes[-1:]
    return frozenset({source, *(clash.cell for clash in clashes)})
