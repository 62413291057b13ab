"""Terraform: the player flips cells until the board holds a given number of distinct shapes.

A flip raises a cell of water or sinks a cell of land, and so can join islands, cut one apart or
turn one into another's twin. The player wins by committing a board with exactly the target number
of shapes, and has three tries. Par is the fewest flips that can do it. Two more are allowed, but
each costs points.
"""

from dataclasses import dataclass

from msgspec import Struct

from game.core.grid import Cells, Grid
from game.core.jobs import Job, Steps, at_once
from game.core.level import Task
from game.core.words import counted
from game.puzzles import scoring
from game.puzzles.context import LevelContext
from game.puzzles.field_types import Count
from game.puzzles.flip_round import FlipRound, hints_towards
from game.puzzles.round import Hint
from game.puzzles.scoring import Record
from game.puzzles.terraform.par import search_par

SPARE_FLIPS = 2  # how many flips over par are allowed


@dataclass(frozen=True)
class Terraform(Task):
    """The task of a Terraform level: make `target` distinct shapes, with `flips` as par."""

    kind = "terraform"

    target: int
    flips: int


class TerraformFields(Struct, tag_field="kind", tag=Terraform.kind):
    """Flip cells until the board holds `target` distinct shapes. `flips` is par."""

    target: Count
    flips: Count


class TerraformRound(FlipRound):
    """A round of Terraform, which is won by any board with the target number of shapes."""

    cheer = "You made it!"
    cause = "wrong-count"

    def __init__(self, context: LevelContext, record: Record, task: Terraform) -> None:
        """Start or resume a round that allows `SPARE_FLIPS` more flips than par."""
        super().__init__(context, record)
        self.task = task
        self.most_flips: int = task.flips + SPARE_FLIPS
        self._par_search = Job(search_par(self.level.grid, self.level.rules, task.target))

    @property
    def par(self) -> int:
        """The number of flips that the level states as the fewest."""
        return self.task.flips

    def shortfall(self, shapes: int) -> str:
        """Return a sentence that sets the number of shapes made against the target."""
        return f"Your flips made {counted(shapes, 'shape')}, not {self.task.target:,}."

    @property
    def extra_cost(self) -> int:
        """The points lost for flips beyond par."""
        return scoring.EXTRA_FLIP_COST * self.over_par

    @property
    def consolation(self) -> int:
        """The points in a lost round for the miss nearest to the target, which may be 0."""
        return self._consolation(self.task.target, self.misses)

    def wins(self, grid: Grid, shapes: int) -> Steps[bool]:
        """Return whether the flipped board's number of distinct `shapes` is exactly the target."""
        return at_once(shapes == self.task.target)

    def find_solution(self) -> Steps[Cells | None]:
        """Return the fewest cells to flip to reach the target, or None if no way is found."""
        search = yield from self._par_search.rest()
        return search.flips

    def find_hints(self) -> Steps[list[Hint]]:
        """Return hints that mark one flip's region and then its cell, if a solution is found."""
        solution = yield from self.find_solution()
        return hints_towards(solution, self.level.grid)
