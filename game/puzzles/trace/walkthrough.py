"""Going over a Trace level: each cell that the search finds, with the reason."""

import re
from dataclasses import replace

from game.core.grid import Cell
from game.core.jobs import Steps, at_once
from game.core.replay.prediction import why_next, why_not
from game.puzzles.attempt import Miss
from game.puzzles.trace.rules import TraceRound
from game.puzzles.walkthrough import Scene, Walkthrough

# A slip as a hand-in reports it, such as "(1,2) at click 3".
SLIP = re.compile(r"\(([0-9]+),([0-9]+)\) at click ([0-9]+)")


class TraceWalkthrough(Walkthrough[TraceRound, int, None]):
    """A Trace level in the classroom. Its moves are the number of cells that have been clicked."""

    goal = "Which cell does the search find next?"
    advice = "Click the cell that the class chooses."

    def choose(self, cell: Cell) -> None:
        """Show whether a cell is the next that the search finds, and why."""
        clicks, route = self.scene.moves, self.round.route
        # The cell that was found last may be the second half of a double click.
        if clicks < self.round.clicks_needed and cell != route[clicks].cell:
            self.show(self._judged(clicks, cell))

    def _judged(self, clicks: int, cell: Cell) -> Scene[int, None]:
        """Return the verdict on a cell that is chosen after so many right clicks."""
        played = self.round
        if cell == played.route[clicks + 1].cell:
            return replace(self._found(clicks + 1), is_right=True)
        _, why = why_not(played.trace, clicks + 1, cell, played.name)
        return Scene(clicks, why, ringed=frozenset({cell}), is_right=False)

    def _found(self, clicks: int) -> Scene[int, None]:
        """Return the scene in which the search finds the cell for this click."""
        played = self.round
        visit = played.route[clicks]
        words = why_next(played.trace, clicks, played.name)
        if not visit.is_start:
            words += f" So {played.name(visit.cell)} is next."
        is_last = clicks == played.clicks_needed
        return Scene(clicks, words, ringed=frozenset({visit.cell}), is_last=is_last)

    def next_scene(self, scene: Scene[int, None]) -> Steps[Scene[int, None]]:
        """Return the scene in which the search finds one more cell."""
        if not self.round.clicks_needed:
            return at_once(Scene(0, "There is nothing to find on this board.", is_last=True))
        return at_once(self._found(scene.moves + 1))

    def scene_of_miss(self, miss: Miss) -> Steps[Scene[int, None] | None]:
        """Return the search as it stood at a slip, with the cell that was chosen and why not."""
        if slip := SLIP.fullmatch(miss.said):
            row, column, click = map(int, slip.groups())
            if 0 < click <= self.round.clicks_needed and (row, column) in self.level.grid:
                scene = self._judged(click - 1, (row, column))
                words = f"At this point, one answer was the cell with a cross. {scene.words}"
                return at_once(None if scene.is_right else replace(scene, words=words))
        return at_once(None)
