"""A Trace task, and its fields in a file."""

from dataclasses import dataclass

from msgspec import Struct

from game.core.level import Search, Task
from game.core.rules import USUAL_ORDER
from game.core.search import Algorithm
from game.puzzles.field_types import NeighbourOrder

MOST_CLICKS = 14  # the first cell is given, and the reveal finds any beyond these


@dataclass(frozen=True)
class Tracing(Task):
    kind = "trace"
    always_in_fingerprint = ("order", "aids", "fog")

    algorithm: Algorithm
    order: str = USUAL_ORDER
    aids: bool = True
    fog: bool = False

    @property
    def search(self) -> Search:
        return Search(self.algorithm, self.order)


class TraceFields(Struct, tag_field="kind", tag=Tracing.kind):
    """Click the cells in the order that the search finds them.

    `aids` shows the stack or queue. `fog` hides all but the found cells and their neighbours.
    """

    algorithm: Algorithm
    order: NeighbourOrder = USUAL_ORDER
    aids: bool = True
    fog: bool = False
