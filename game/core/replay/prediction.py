"""Which cell a search finds next, and why. The classroom's Predict and Trace levels share this.

A `visit` is a cell's position in `Trace.visits`. A `name` is a function that writes a cell for the
reader, such as "(2,3)".
"""

from collections.abc import Callable

from game.core.grid import Cell
from game.core.rules import CORNERS
from game.core.search import Act, Step
from game.core.trace import Trace
from game.core.words import WAYS

Name = Callable[[Cell], str]

FINDINGS = {
    Act.OFF_BOARD: "off the board",
    Act.WATER: "water",
    Act.SEEN: "already seen",
    Act.FIND: "new land",
}
SLIPS = {
    "water": "sent the search into water",
    "twice": "found a cell twice",
    "scan": "did not scan row by row",
    "slantwise": "stepped across a corner",
    "leap": "leapt to a cell that is not beside a found one",
    "order": "tried the neighbours in the wrong order",
    "queue": "took a cell from the queue out of turn",
    "back-early": "backed up before a dead end",
    "back-far": "backed up too far",
}


def way_of(step: Step) -> str:
    """Return the direction in which a step looks or moves, as a word such as "down"."""
    return _way(step.source, step.cell)


def _way(source: Cell, cell: Cell) -> str:
    """Return the direction from a cell to its neighbour, as a word such as "down"."""
    return WAYS[cell[0] - source[0], cell[1] - source[1]]


def arrival_of(trace: Trace, visit: int) -> int:
    """Return the step that shows a visit's cell as newly reached."""
    found = trace.visits[visit]
    return found.recorded if trace.algorithm == "dfs" else found.marked


def why_next(trace: Trace, visit: int, name: Name) -> str:
    """Return a sentence or two on why the search finds this visit's cell after the one before.

    `visit` is an index into the trace's visits, and `name` gives the words for a cell.
    """
    before, (_, cell, source) = trace.visits[visit - 1].cell, trace[arrival_of(trace, visit)]
    if cell == source:
        return "That island is finished, and this is the next new land that the scan meets."
    steps = [trace[at] for at in range(arrival_of(trace, visit - 1) + 1, arrival_of(trace, visit))]
    looks = [step for step in steps if step.act in FINDINGS and step.source == source]
    findings = [f"{way_of(step)} is {FINDINGS[step.act]}" for step in looks]
    lead = ""
    if any(step.act is Act.LEAVE for step in steps):
        lead = f"{name(before)} is a dead end, so the search backtracks.\n"
    elif any(step.act is Act.TAKE for step in steps):
        lead = f"The first cell in the queue with new land beside it is {name(source)}.\n"
    return f"{lead}From {name(source)}, {', '.join(findings)}."


def why_not(trace: Trace, visit: int, given: Cell, name: Name) -> tuple[str, str]:
    """Explain why the `given` cell is not the one that the search finds at this visit.

    Returns the name of the slip, from `SLIPS`, and a sentence for the player.
    """
    wanted, chosen = trace.visits[visit], trace.visit_of.get(given)
    if not chosen:
        return "water", "That is water. The search finds only land."
    if chosen.marked < wanted.marked:
        return "twice", f"{name(given)} is already seen, and no cell is found twice."
    if wanted.is_start:
        return "scan", "The scan goes on row by row, left to right, and meets other new land first."

    def found_beside(ways: tuple[Cell, ...]) -> list[Cell]:
        """Return the cells found so far from which one of these steps leads to `given`."""
        around = (trace.visit_of.get((given[0] - dr, given[1] - dc)) for dr, dc in ways)
        return [each.cell for each in around if each and each.marked < wanted.marked]

    if not (sources := found_beside(trace.directions)):
        if found_beside(tuple(CORNERS.values())):
            why = (
                "That touches a found cell only at a corner, and the search never steps slantwise."
            )
            return "slantwise", why
        if chosen.island != wanted.island:
            return "leap", "That is another island, and this one is not finished."
        return "leap", "Too far: the search moves one step, from a cell that it has found."
    here = name(wanted.parent)
    if wanted.parent in sources:
        first, later = _way(wanted.parent, wanted.cell), _way(wanted.parent, given)
        return "order", f"From {here}, the search tries {first} before {later}."
    if trace.algorithm == "bfs":
        return "queue", f"{name(sources[0])} must wait until {here} has found all its neighbours."
    if wanted.parent == trace.visits[visit - 1].cell:
        return "back-early", f"Too soon to back up: {here} still has new land beside it."
    return "back-far", f"It backs up no further than it must, and {here} has new land beside it."
