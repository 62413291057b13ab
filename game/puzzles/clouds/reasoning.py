"""The steps by which a person solves a Clouds level, which are also its hints.

The first few need only the numbers. The rest follow the search from a 1 to the first unknown cell
that it looks at, and show that land there, or water, soon wrongs some number. No step supposes more
than a few cells, so a level that these steps solve needs no deep guessing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import copy
from itertools import combinations

from game.core.grid import Cell, Cells
from game.core.jobs import Steps
from game.puzzles.clouds import reasons
from game.puzzles.clouds.chart import Chart, Piece, Refutation, TrialFill, neighbours, refute
from game.puzzles.clouds.reasons import Deduction, Idea
from game.puzzles.clouds.rules import LAND_MARK, Clues, Mark, Marks

MOST_EFFORT = 3  # the cells of land that one step may suppose, beyond the cell that it settles
EASY_EFFORT = 1
MOST_STARTS = 12  # the places that one step may try for a hidden 1
MOST_CELLS_CHARTED = 400_000  # in all the rounds of one solving, which bounds its time


def next_step(clues: Clues, marks: Marks, focus: Cells = frozenset()) -> Steps[Deduction | None]:
    """Return the easiest step that follows from the clues and some right marks, or None.

    An easy step that starts from land in `focus` comes before any other.
    """
    chart = Chart(clues, marks)
    focused = copy(chart)
    focused.pieces = [piece for piece in chart.pieces if piece.cells & focus]
    steps = yield from _easiest_steps(focused, EASY_EFFORT)
    if not steps or steps[0].idea is Idea.TOTAL:  # the total starts from no piece
        steps = yield from _easiest_steps(chart, MOST_EFFORT)
    return min(steps, key=lambda step: step.effort, default=None)


def solve_by_steps(
    clues: Clues, most_effort: int = MOST_EFFORT
) -> Steps[tuple[list[Deduction], Marks]]:
    """Return the steps that can be taken from the clues, and the marks that they lead to.

    The level is solved if every hidden cell has a mark, and that proves that only one filling fits.
    """
    taken: list[Deduction] = []
    marks: dict[Cell, Mark] = {}
    hidden = clues.task.hidden
    for _ in range(MOST_CELLS_CHARTED // (len(clues.numbers) + len(hidden) + 1)):
        yield len(marks) / (len(hidden) + 1)
        if not (steps := (yield from _easiest_steps(Chart(clues, marks), most_effort))):
            break
        least_effort = min(step.effort for step in steps)
        for step in steps:
            if step.effort == least_effort:
                taken.append(step)
                marks.update(step.settled)
    return taken, marks


def _easiest_steps(chart: Chart, most_effort: int) -> Steps[list[Deduction]]:
    """Return every step of the first rule that has any.

    Each rule is a generator, so it does no work until its turn. It may yield None to pause the job.
    """
    rules = (
        _all_found(chart),
        _missing_numbers(chart),
        _keep_apart(chart),
        _first_in_the_scan(chart),
        _follow_the_search(chart, most_effort),
        _work_backwards(chart, most_effort),
        _no_room_for_water(chart),  # this is easy too, but it teaches nothing about the search
    )
    for rule in rules if chart.unknown else ():
        steps = []
        for step in rule:
            if step:
                steps.append(step)
            else:
                yield 0
        if steps:
            return steps
    return []


def _all_found(chart: Chart) -> Iterator[Deduction]:
    """Yield that the unknown cells are water, if all the hidden land has been found."""
    if not chart.land_left:
        yield reasons.all_found(chart.unknown)


def _missing_numbers(chart: Chart) -> Iterator[Deduction]:
    """Yield the only cell by which a piece can grow, if it has a number larger than itself."""
    for piece in chart.pieces:
        if len(piece.shore) == 1 and max(piece.numbered, default=0) > len(piece.cells):
            yield reasons.missing_numbers(piece)


def _keep_apart(chart: Chart) -> Iterator[Deduction]:
    """Yield each cell that lies between two pieces with a number in common, and so is water."""
    for cell in dict.fromkeys(cell for piece in chart.pieces for cell in piece.shore):
        pieces = [chart.piece_at[place] for place in neighbours(cell) if place in chart.land]
        for first, second in combinations(pieces, 2):
            if first is not second and (shared := first.numbered.keys() & second.numbered.keys()):
                number = min(shared)
                yield reasons.keep_apart(
                    cell, number, first.numbered[number], second.numbered[number]
                )
                break


def _first_in_the_scan(chart: Chart) -> Iterator[Deduction]:
    """Yield the cells beside a piece that the scan passes before its 1, and so are water."""
    for piece in chart.pieces:
        start = piece.numbered.get(1)
        if start and (earlier := [cell for cell in piece.shore if cell < start]):
            yield reasons.first_in_the_scan(earlier, start)


def _way_in(chart: Chart) -> Iterator[Deduction]:
    """Yield the only neighbour from which the search can have come to a numbered cell."""
    for piece in chart.pieces:
        for number, cell in piece.numbered.items():
            ways = [
                neighbour
                for neighbour in neighbours(cell)
                if neighbour in chart.unknown or chart.land.get(neighbour, number) < number
            ]
            if number > 1 and len(ways) == 1 and ways[0] in chart.unknown:
                yield reasons.way_in(ways[0], number, cell)


def _follow_the_search(chart: Chart, most_effort: int) -> Iterator[Deduction | None]:
    """Yield what the search settles next on each piece that has its 1, and then each way in."""
    for piece in chart.pieces:
        if start := piece.numbered.get(1):
            yield _follow(TrialFill(chart, start), most_effort)
            yield None
    yield from _way_in(chart)


def _follow(fill: TrialFill, most_effort: int) -> Deduction | None:
    """Return what the unknown cell at which a fill has stopped must be, or None if that is hard."""
    if not fill.looks:
        return None
    if refutation := refute(fill.supposing(is_land=True), most_effort):
        return reasons.cannot_be_land(fill, refutation)
    if refutation := refute(fill.supposing(is_land=False), most_effort):
        return reasons.cannot_be_water(fill, refutation)
    return None


def _work_backwards(chart: Chart, most_effort: int) -> Iterator[Deduction | None]:
    """Yield each hidden 1 that is the only start for some piece.

    If that only start is a known 1, yield what follows from its fill having to reach the piece.
    """
    due_from: defaultdict[Cell, dict[int, Cell]] = defaultdict(dict)
    for piece in chart.pieces:
        if piece.numbered and 1 not in piece.numbered:
            start, others = _only_start(chart, piece, most_effort)
            if start and chart.land.get(start) == 1:
                due_from[start].update(piece.numbered)
            elif start:
                yield reasons.backwards(start, piece, others)
            yield None
    for start, due in due_from.items():
        if step := _follow(TrialFill(chart, start, due), most_effort):
            yield reasons.with_no_other_start(step, due)


def _only_start(chart: Chart, piece: Piece, most_effort: int) -> tuple[Cell | None, Refutation]:
    """Return the one cell from which a fill could number a piece, or None if that is unsure.

    With it comes the proof that every other cell in reach would fail.
    """
    starts = _starts_in_reach(chart, piece.numbered)
    possible, others = None, Refutation([], 0)
    for start in starts if len(starts) <= MOST_STARTS else ():
        fill = TrialFill(chart, start, piece.numbered)
        if failure := refute(fill, most_effort - others.effort):
            others = Refutation(others.clashes + failure.clashes, others.effort + failure.effort)
        elif possible:
            return None, others
        else:
            possible = start
    return possible, others


def _starts_in_reach(chart: Chart, numbered: Mapping[int, Cell]) -> list[Cell]:
    """Return the cells that are early and near enough to be the 1 of some numbered cells.

    It stops looking once it has more than `MOST_STARTS`.
    """
    lowest, first = min(numbered), min(numbered.values())
    ring = {numbered[lowest]}
    reached, starts = set(ring), []
    for _ in range(lowest - 1):
        # The way from a 1 to a number passes only smaller ones.
        ring = {
            neighbour
            for cell in ring
            for neighbour in neighbours(cell)
            if neighbour in chart.unknown or chart.land.get(neighbour, lowest) < lowest
        } - reached
        reached |= ring
        starts += [cell for cell in ring if cell < first and chart.land.get(cell, LAND_MARK) <= 1]
        if not ring or len(starts) > MOST_STARTS:
            break
    return sorted(starts)


def _no_room_for_water(chart: Chart) -> Iterator[Deduction]:
    """Yield that the unknown cells are land, if there are no more of them than of land to find."""
    if chart.land_left == len(chart.unknown):
        yield reasons.no_room_for_water(chart.unknown)
