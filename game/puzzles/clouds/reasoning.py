"""The steps by which a person solves a Clouds level, which are also its hints."""

from typing import NamedTuple

from game.core.grid import Cells
from game.core.jobs import Steps, at_once
from game.puzzles.clouds.rules import Clues, Marks


class Deduction(NamedTuple):
    """One step of reasoning: what it settles, and why."""

    idea: str  # the step's name, such as "The road not taken"
    reason: str  # a sentence or two, which calls the cells that it settles "here"
    settled: Marks  # the hidden cells that it settles
    evidence: Cells = frozenset()  # the numbered cells that the reason names


def next_step(clues: Clues, marks: Marks) -> Steps[Deduction | None]:
    """Return the easiest step that follows from the clues and some right marks, or None."""
    return at_once(None)


def solve_by_steps(clues: Clues) -> Steps[tuple[list[Deduction], Marks]]:
    """Return the steps that can be taken from the clues, and the marks that they lead to.

    The level is solved if every hidden cell has a mark, and that proves that only one filling fits.
    """
    return at_once(([], {}))
