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


class _ThisVery:
    """Compares by identity, where comparing two copies of a vast island takes milliseconds."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    def __hash__(self) -> int:
        return id(self.cells)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ThisVery) and other.cells is self.cells


@lru_cache(maxsize=VAST_KEPT)
def _usual_copy(copy: _ThisVery) -> Cells:
    return _first_copy(copy.cells)


@lru_cache(maxsize=VAST_KEPT)
def _first_copy(cells: Cells) -> Cells:
    return cells


def island_cache(function: OfIsland[Rest, Result]) -> OfIsland[Rest, Result]:
    """An `lru_cache` for a function of an island. Each entry keeps its island in memory."""
    small, vast = (lru_cache(maxsize=size)(function) for size in (SMALL_KEPT, VAST_KEPT))

    @wraps(function)
    def cached(cells: Cells, /, *rest: Hashable) -> Result:
        if len(cells) <= VAST:
            return small(cells, *rest)
        return vast(_usual_copy(_ThisVery(cells)), *rest)

    return cast("OfIsland[Rest, Result]", cached)
