"""Try again and again, until a board passes."""

from collections.abc import Callable
from itertools import count

from game.core.jobs import Steps, portion
from game.core.level import Level

HALFWAY = 30  # attempts; nobody knows how many it will take, so progress slows as it goes


def first_to_pass(attempt: Callable[[], Steps[Level | None]]) -> Steps[Level]:
    shares = (failed / (failed + HALFWAY) for failed in count())
    share = next(shares)
    while not (level := (yield from portion(attempt(), share, share))):
        yield (share := next(shares))
    return level
