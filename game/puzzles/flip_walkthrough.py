"""Going over a puzzle that is played by flipping cells: Terraform, Steer or Fool."""

import re
from abc import abstractmethod
from dataclasses import replace
from typing import TypeVar

from game.core.grid import LAND, Cells, Grid
from game.core.jobs import Steps
from game.puzzles.attempt import Miss
from game.puzzles.flip_round import FlipRound
from game.puzzles.walkthrough import Evidence, Scene, Walkthrough

Flipping = TypeVar("Flipping", bound=FlipRound)

PAIR = re.compile(r"\(([0-9]+),([0-9]+)\)")  # a cell, as a hand-in lists it


class FlipWalkthrough(Walkthrough[Flipping, Cells, Evidence]):
    """Makes a solution's flips in turn. A kind says what each one does, and judges the board."""

    advice = "Click a cell to raise or sink it, and again to take that back."

    @abstractmethod
    def judged(self, flips: Cells) -> Steps[Scene[Cells, Evidence]]:
        """Return the scene that says whether some flips win, and why."""

    @abstractmethod
    def scene_of_flip(self, flips: Cells, missing: Cells) -> Steps[Scene[Cells, Evidence]]:
        """Return the scene that adds to `flips` the next of those that the solution is missing."""

    @property
    def board(self) -> Grid:
        """The board with the flips that are on show."""
        return self.level.grid.flipped(self.scene.moves)

    def check(self) -> Steps[None]:
        """Show the verdict on the present flips."""
        self.show((yield from self.judged(self.scene.moves)))

    def next_scene(self, scene: Scene[Cells, Evidence]) -> Steps[Scene[Cells, Evidence]]:
        """Return the next step. Any flips that win are accepted, though they are not our own.

        A board that nothing has been said about is judged first, unless it is all water.
        """
        flips = scene.moves
        verdict = yield from self.judged(flips)
        if verdict.is_right:
            return verdict
        if not scene.words and (flips or LAND in str(self.level.grid)):
            return replace(verdict, is_right=None)
        solution = yield from self.round.find_solution()
        if solution is None or solution == flips:
            words = "The game found no solution to show. You can still try your own."
            return Scene(flips, words, is_last=True)
        if strays := flips - solution:
            words = "Our solution leaves the ringed cells as they were, so put them back."
            return Scene(flips - strays, words, ringed=strays)
        return (yield from self.scene_of_flip(flips, solution - flips))

    def scene_of_miss(self, miss: Miss) -> Steps[Scene[Cells, Evidence] | None]:
        """Return the verdict on the flips that a hand-in lists, if they are whole and allowed."""
        flips = frozenset((int(r), int(c)) for r, c in PAIR.findall(miss.said))
        is_whole = miss.said.endswith(")")  # a long list is cut short
        if not (flips and is_whole and self.round.allows(flips)):
            return None
        verdict = yield from self.judged(flips)
        words = f"Here is one answer that was handed in. {verdict.words}"
        return None if verdict.is_right else replace(verdict, words=words, ringed=flips)
