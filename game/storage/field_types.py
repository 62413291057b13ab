"""What a field of a file may hold, for `schema.py` and for each kind's task."""

from typing import Annotated

from msgspec import Meta

from game.core.grid import MAX_SIDE

Count = Annotated[int, Meta(ge=0, le=MAX_SIDE * MAX_SIDE)]


def one_of(*choices: str) -> Meta:
    return Meta(extra_json_schema={"enum": list(choices)})
