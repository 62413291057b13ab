"""A cache for what is worked out from an island, which keeps many small islands but few vast."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from game.core.grid import Cells

Rest = ParamSpec("Rest")
Result = TypeVar("Result")
IslandFunction = Callable[Concatenate[Cells, Rest], Result]  # its first argument is an island

LARGEST_SMALL_ISLAND = 2000  # cells; a larger island is vast
# How many results each cached function keeps.
SMALL_RESULTS_KEPT = 192
VAST_RESULTS_KEPT = 8


def island_cache(function: IslandFunction[Rest, Result]) -> IslandFunction[Rest, Result]:
    """Cache the results of a function whose first argument is an island, as `lru_cache` does.

    Each result keeps its island in memory, so only a few are kept for vast islands.
    """
    for_small = lru_cache(maxsize=SMALL_RESULTS_KEPT)(function)
    for_vast = lru_cache(maxsize=VAST_RESULTS_KEPT)(function)

    @wraps(function)
    def cached(cells: Cells, /, *rest: Hashable) -> Result:
        """Return the function's result, from the cache for small islands or that for vast."""
        if len(cells) <= LARGEST_SMALL_ISLAND:
            return for_small(cells, *rest)
        return for_vast(_shared_copy(_ByIdentity(cells)), *rest)

    return cast("IslandFunction[Rest, Result]", cached)


class _ByIdentity:
    """A cache key for one set of cells, which does not match an equal copy of that set."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    def __hash__(self) -> int:
        """Return a hash of which object the set is, without looking at its cells."""
        return id(self.cells)

    def __eq__(self, other: object) -> bool:
        """Return whether `other` wraps the very same set, and not just an equal one."""
        return isinstance(other, _ByIdentity) and other.cells is self.cells


@lru_cache(maxsize=VAST_RESULTS_KEPT)
def _shared_copy(copy: _ByIdentity) -> Cells:
    """Return the one copy of a vast island that the caches use for all that are equal to it.

    Comparing two copies takes milliseconds, so this does it once and not at every look-up.
    """
    return _first_copy(copy.cells)


@lru_cache(maxsize=VAST_RESULTS_KEPT)
def _first_copy(cells: Cells) -> Cells:
    """Return an equal set of cells that was passed in earlier, or else `cells` itself."""
    return cells
