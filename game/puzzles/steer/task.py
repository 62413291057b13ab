"""A Steer task, and its fields in a file."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from game.core.grid import Cell
from game.core.level import Search, Task
from game.core.rules import USUAL_ORDER
from game.core.search import Algorithm
from game.puzzles.field_types import NeighbourOrder

MOST_FLIPS, MOST_FLAGS = 3, 9
FLAGS_WANTED = f"a list of at most {MOST_FLAGS} cells, each as [row, column], counted from 0"


@dataclass(frozen=True)
class Steer(Task):
    kind = "steer"
    always_in_fingerprint = ("order",)

    algorithm: Algorithm
    flags: tuple[Cell, ...]
    flips: int
    order: str = USUAL_ORDER

    @property
    def search(self) -> Search:
        return Search(self.algorithm, self.order)


class SteerFields(Struct, tag_field="kind", tag=Steer.kind):
    """Flip cells until one fill finds the flags in the order listed. `flips` is par."""

    algorithm: Algorithm
    flags: Annotated[tuple[Cell, ...], Meta(max_length=MOST_FLAGS, extra={"wanted": FLAGS_WANTED})]
    flips: Annotated[int, Meta(ge=1, le=MOST_FLIPS)]
    order: NeighbourOrder = USUAL_ORDER
