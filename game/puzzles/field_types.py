"""What a field of a file may hold, for `schema.py` and for each kind's task."""

from itertools import permutations
from typing import Annotated

from msgspec import Meta

from game.core.grid import MAX_SIDE
from game.core.rules import USUAL_ORDER

Count = Annotated[int, Meta(ge=0, le=MAX_SIDE * MAX_SIDE)]


def one_of(*choices: str) -> Meta:
    return Meta(extra_json_schema={"enum": list(choices)})


NeighbourOrder = Annotated[str, one_of(*map("".join, permutations(USUAL_ORDER)))]
