"""Going over a Steer level: how each flip changes the search's way, and then the search."""

from typing import NamedTuple

from game.core.grid import Cell, Cells
from game.core.jobs import Steps
from game.core.trace import Trace
from game.core.words import counted
from game.puzzles.flip_walkthrough import FlipWalkthrough
from game.puzzles.steer.rules import SteerRound, parents_in, path_to, trace_of
from game.puzzles.walkthrough import Scene


class Run(NamedTuple):
    """The search of one board, and the flags in the order that it finds them."""

    trace: Trace
    found: tuple[Cell, ...]


class SteerWalkthrough(FlipWalkthrough[SteerRound, Run]):
    """A Steer level in the classroom. Its evidence is a run of the search."""

    goal = "Make the search find the flags in order."

    def judged(self, flips: Cells) -> Steps[Scene[Cells, Run]]:
        """Return the scene that runs the search, and names the first flag that goes wrong."""
        flags = self.round.task.flags
        trace = yield from trace_of(self.level.grid.flipped(flips), self.round.task)
        run = Run(trace, tuple(visit.cell for visit in trace.visits if visit.cell in flags))
        if run.found == flags:
            words = "Follow the numbers: the search now finds every flag in order."
            return Scene(flips, words, run, is_right=True, is_last=True)
        due = next(n for n, flag in enumerate(flags) if run.found[n : n + 1] != (flag,))
        words = f"On this board, the search never reaches flag {due + 1}."
        if flags[due] in run.found:
            early = flags.index(run.found[due]) + 1
            words = f"Follow the numbers: the search comes to flag {early} before flag {due + 1}."
        return Scene(flips, words, run, is_right=False)

    def scene_of_flip(self, flips: Cells, missing: Cells) -> Steps[Scene[Cells, Run]]:
        """Return the scene that makes one flip, and says which flag is then reached another way."""
        cell, grid, task = min(missing), self.level.grid, self.round.task
        before = yield from parents_in(grid.flipped(flips), task)
        after = yield from parents_in(grid.flipped(flips | {cell}), task)
        deed = "Raise the ringed cell, to open a new way."
        if grid.is_land(cell):
            deed = "Sink the ringed cell, so that the search cannot go through it."
        changes = (
            _change_of_way(number, flag, before, after) for number, flag in enumerate(task.flags, 1)
        )
        effect = next(filter(None, changes), "By itself, that changes the way to no flag.")
        order = ", ".join(str(task.flags.index(it) + 1) for it in after if it in task.flags)
        words = f"{deed} {effect} The search finds {order or 'no flag'}."
        return Scene(flips | {cell}, words, ringed=frozenset({cell}))


def _change_of_way(
    number: int, flag: Cell, before: dict[Cell, Cell], after: dict[Cell, Cell]
) -> str:
    """Return a sentence on how the way to a flag differs between two searches, or "" if not."""
    old, new = (path_to(flag, parents) if flag in parents else [] for parents in (before, after))
    if old == new:
        return ""
    if not (old and new):
        return f"Flag {number} {'can now be reached' if new else 'is cut off for now'}."
    if len(old) == len(new):
        return f"Flag {number} is now reached another way."
    return (
        f"The way to flag {number} now takes {counted(len(new) - 1, 'step')}, not {len(old) - 1}."
    )
