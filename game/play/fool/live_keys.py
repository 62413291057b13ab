"""Under the board: the bot's key for each island, as the player draws."""

from collections.abc import Hashable
from functools import lru_cache

from game.core.grid import Cells
from game.core.level import Level
from game.core.mistakes import Mistake
from game.core.shapes import letter
from game.core.solver import NO_ISLANDS, Solution, find_islands, group
from game.drawing.sprites import draw_island
from game.widgets.box import Box
from game.widgets.buttons import chip
from game.widgets.frame import Frame
from game.widgets.theme import CODE, SMALL, label_colour

HEIGHT = 88
COLUMNS, ROWS = 3, 2
MOST_LAND = 300  # cells; more would hold up the brush
MOST_KEY_CHARACTERS = 80  # more would not fit anywhere


def key_text(key: Hashable) -> str:
    """As Python would show it, so that an empty text can be seen too."""
    return repr(key).replace(", ", ",").replace("'", '"')[:MOST_KEY_CHARACTERS]


@lru_cache(maxsize=2)
def filed_by(bot: Mistake, level: Level, land: Cells) -> tuple[Solution, list[Hashable]]:
    """The islands as the bot groups them, and its key for each."""
    if not 0 < len(land) <= MOST_LAND:
        return NO_ISLANDS, []
    islands = find_islands(level.grid.flipped(land), level.rules)
    keys = [bot.key_of(island, level.grid.width, level.rules) for island in islands]
    return group(islands, keys), keys


def draw_live_keys(frame: Frame, box: Box, bot: Mistake, level: Level, land: Cells) -> None:
    theme, (filed, keys) = frame.theme, filed_by(bot, level, land)
    frame.panel(box)
    inside = box.inset(8)
    if not keys:
        why = "This is too much land to list." if land else "Draw an island to see its key here."
        frame.text(why, inside, SMALL, theme.muted, "centre")
        return
    columns = min(COLUMNS, -(-len(keys) // ROWS))
    places = [place for row in inside.rows(ROWS, 4) for place in row.columns(columns, 4)]
    if len(keys) > len(places):
        rest = f"and {len(keys) - len(places) + 1} more"
        frame.text(rest, places.pop(), SMALL, theme.muted, "centre")
    for place, island, family, key in zip(
        places, filed.islands, filed.family_of, keys, strict=False
    ):
        frame.panel(place, theme.well, 7)
        row = place.inset(8, 4)
        draw_island(frame, row.take_left(36, 4), island, 12, label_colour(family), level.rules)
        chip(frame, row.take_left(22, 8).centre, 10, letter(family), family)
        row.take_left(frame.text("key", row, SMALL, theme.muted).w, 6)
        frame.text(key_text(key), row, CODE, theme.accent)
