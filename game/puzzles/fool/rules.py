"""Fool the bot: the player draws islands that a faulty shape key counts wrongly.

The board starts as open water, and the level shows the code of a bot's key. The player raises land,
and wins if the bot's count of distinct shapes differs from the true one. There are three tries. Par
is the fewest cells that can fool the bot, and each cell more costs points.
"""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct

from game.core.grid import Cells, Grid
from game.core.jobs import Steps, at_once
from game.core.level import Task
from game.core.mistakes import BOTS, Mistake
from game.core.stepwise import islands_in_steps
from game.puzzles import scoring
from game.puzzles.context import LevelContext
from game.puzzles.field_types import one_of
from game.puzzles.flip_round import FlipRound
from game.puzzles.round import Hint
from game.puzzles.scoring import Record


@dataclass(frozen=True)
class Fool(Task):
    """The task of a Fool the bot level."""

    kind = "fool"

    bot: str  # a mistaken solver's name


class FoolFields(Struct, tag_field="kind", tag=Fool.kind):
    """Draw islands that the bot counts wrongly. The grid must be all water."""

    bot: Annotated[str, one_of(*BOTS)]


class FoolRound(FlipRound):
    """A round of Fool the bot, in which each flip draws a cell of land."""

    cheer = "Fooled it!"
    cause = "not-fooled"

    def __init__(
        self, context: LevelContext, record: Record, bot: Mistake, trick: Grid | None
    ) -> None:
        """Start or resume a round. `trick` is a smallest drawing that wins, if one is known."""
        super().__init__(context, record)
        self.bot = bot
        self._trick = trick
        self._solution = frozenset(trick.land()) if trick else None

    @property
    def par(self) -> int | None:
        """The number of land cells in the smallest drawing that wins, or None if none is known."""
        return len(self._solution) if self._solution else None

    @property
    def extra_cost(self) -> int:
        """The points lost for cells drawn beyond par."""
        return scoring.EXTRA_CELL_COST * self.over_par

    def wins(self, grid: Grid, shapes: int) -> Steps[bool]:
        """Return whether the bot's count for a drawing differs from the true one, `shapes`."""
        belief = yield from self.bot.solve_in_steps(grid, self.level.rules)
        return belief.distinct != shapes

    def find_solution(self) -> Steps[Cells | None]:
        """Return the land of the smallest drawing that wins, or None if none is known."""
        return at_once(self._solution)

    def find_hints(self) -> Steps[list[Hint]]:
        """Return two hints on the smallest trick: its islands' sizes, and then one of them."""
        if not self._trick:
            return []
        islands = yield from islands_in_steps(self._trick, self.level.rules)
        areas = sorted({len(island) for island in islands})
        sizes = " and ".join(map(str, areas))
        return [
            Hint(f"The smallest trick uses two islands, of size {sizes}."),
            Hint("One of its islands is marked. Find the other.", cells=islands[0]),
        ]
