"""What the reveal says about a moment, slowly enough to be read at full speed."""

from game.core.rules import Rules
from game.core.solver import Solution
from game.core.words import counted
from game.play.schedule import Moment

FILLING = {
    "dfs": "Depth-first search follows one path as far as it can, then backs up to try another.",
    "bfs": "Breadth-first search spreads in rings: nearest cells first.",
}


def commentary(moment: Moment, truth: Solution, rules: Rules) -> str:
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
