"""What the reveal says about a moment, slowly enough to be read at full speed."""

from game.core.level import Detail
from game.core.replay.schedule import Moment
from game.core.rules import Rules
from game.core.search import Algorithm
from game.core.solver import Solution
from game.core.words import counted

FILLING = {
    "dfs": "This fill follows one path as far as it can, then backs up to try another.",
    "bfs": "This fill spreads in rings: nearest cells first.",
}
WAITING = {
    "dfs": "The stack is the way back. A cell comes off it when it has no new neighbours.",
    "bfs": "Found cells wait in the queue. The one at the front looks around next.",
}


def introduction(detail: Detail, algorithm: Algorithm) -> str:
    """Return a sentence that explains the newest thing that a reveal with this detail shows."""
    return {
        Detail.OFFSETS: "Each cell is measured from its island’s first: rows down, columns right.",
        Detail.WAITING: WAITING[algorithm],
        Detail.KEY: "An island’s offsets, written out, are its key. Twins write the same key.",
        Detail.SET: "Each key goes into a set, which keeps one of each. Its size is the answer.",
    }[detail]


def commentary(moment: Moment, truth: Solution, rules: Rules) -> str:
    """Return the sentence that the reveal shows at a moment: what is going on, or the result."""
    if moment.is_last:
        if not truth.islands:
            return "There is no land, so there are no shapes."
        shapes = counted(truth.distinct, "distinct shape")
        return f"{counted(len(truth.islands), 'island')}, {shapes}. Point at one to see its family."
    if not moment.trace.started_count(moment.step):
        return "The scan goes row by row, looking for land that it has not seen."
    if moment.landed * 2 < len(truth.islands):
        return FILLING[moment.trace.algorithm]
    if rules.rotations or rules.reflections:
        return "Each island is tried every way that the rules allow. If none fits, it is new."
    return "Each island lands on its twin, or takes a new letter. The letters are the answer."
