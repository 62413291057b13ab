"""Types for the fields of a level file, shared by the file's schema and each kind's task."""

from itertools import permutations
from typing import Annotated

from msgspec import Meta

from game.core.grid import MAX_SIDE
from game.core.rules import USUAL_ORDER

# A number of cells or of shapes, which cannot exceed the cells of the largest board.
Count = Annotated[int, Meta(ge=0, le=MAX_SIDE * MAX_SIDE)]


def one_of(*choices: str) -> Meta:
    """Return an annotation that lists a text field's allowed values in the JSON schema."""
    return Meta(extra_json_schema={"enum": list(choices)})


# The order in which a search tries a cell's neighbours, such as "RDLU".
NeighbourOrder = Annotated[
    str,
    one_of(*map("".join, permutations(USUAL_ORDER))),
    Meta(extra={"wanted": "the capitals R, D, L and U, once each"}),
]
