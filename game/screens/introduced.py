"""Which controls a level's screens show, so that a new player meets each when it is first of use.

It depends on the levels that the player has come to: the campaign up to this level, and any other
campaign level that they have finished. A control that is not shown keeps its shortcut, and its
line in the help.
"""

from dataclasses import dataclass

from game.core.level import Detail
from game.core.search import ALGORITHMS
from game.puzzles.context import LevelContext
from game.screens.services import Services


@dataclass(frozen=True)
class Introduced:
    """What the game has introduced so far. By default, that is everything."""

    basics: bool = True  # stars, tries, hints and replays, which the very first level does without
    digits: bool = True  # the board as the 0s and 1s that a program is given
    both_searches: bool = True  # DFS and BFS, and so the screens that offer a choice of them


EVERYTHING = Introduced()


def introduced_by(services: Services, context: LevelContext) -> Introduced:
    """Return what has been introduced by the time that the player is at a level.

    A level that somebody made or sent may be all that its player ever opens, so it has everything.
    """
    if not context.chapter and not context.run:
        return EVERYTHING
    here = context.chapter, context.index
    met = [
        place
        for place in services.campaign_levels()
        if (place.chapter, place.index) <= here or services.progress.of(place.level).seen
    ]
    searches = {search.algorithm for place in met if (search := place.level.task.search)}
    return Introduced(
        basics=bool(context.run) or len(met) > 1,
        digits=any(place.level.raw or place.detail >= Detail.KEY for place in met),
        both_searches=searches == set(ALGORITHMS),
    )
