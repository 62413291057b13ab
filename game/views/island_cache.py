"""Remembering what was worked out for an island, without hoarding vast ones."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from game.core.grid import Cells

Rest = ParamSpec("Rest")
Result = TypeVar("Result")
OfIsland = Callable[Concatenate[Cells, Rest], Result]

VAST = 2000  # cells
SMALL_KEPT, VAST_KEPT = 192, 8


def island_cache(function: OfIsland[Rest, Result]) -> OfIsland[Rest, Result]:
    """An `lru_cache` for a function of an island. Each entry keeps its island in memory."""
    small, vast = (lru_cache(maxsize=size)(function) for size in (SMALL_KEPT, VAST_KEPT))

    @wraps(function)
    def cached(cells: Cells, /, *rest: Hashable) -> Result:
        return (vast if len(cells) > VAST else small)(cells, *rest)

    return cast("OfIsland[Rest, Result]", cached)
