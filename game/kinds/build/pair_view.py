"""Two islands, each with the key that the player's recipe gives it now."""

from collections.abc import Sequence
from functools import lru_cache

from game.core.grid import Cell, Cells, bounds
from game.kinds.build.parts import writes_something
from game.kinds.build.recipe import Recipe
from game.kinds.build.remarks import finds_in
from game.play.written_keys import Excerpt
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import INK, SMALL, WHITE, Colour, Style
from game.views.fill_strip import characters_in
from game.views.sprites import draw_island

LARGEST_CELL, SMALLEST_LABELLED = 66, 30
KEY_HEIGHT, SIGN_WIDTH = 54, 52
LARGE_KEY, SMALL_KEY = Style("mono", 19), Style("mono", 12)


@lru_cache(maxsize=8)
def _key_of(recipe: Recipe, cells: Cells) -> Excerpt:
    return Excerpt.start_of(recipe.kept(recipe.written(recipe.laid(cells))), recipe.joint)


@lru_cache(maxsize=4)
def share_a_key(recipe: Recipe, first: Cells, second: Cells) -> bool:
    return recipe.key(first) == recipe.key(second)


def draw_pair(
    frame: Frame,
    box: Box,
    islands: Sequence[Cells],
    recipe: Recipe,
    ringed: Sequence[Cells],
    sign_colour: Colour,
) -> None:
    """`ringed` has some cells of each island, or is empty."""
    left = box.take_left((box.w - SIGN_WIDTH) / 2)
    sign = box.take_left(SIGN_WIDTH).take_bottom(KEY_HEIGHT)
    _, _, heights, widths = zip(*map(bounds, islands), strict=True)
    fits = min(LARGEST_CELL, left.w / max(widths), (left.h - KEY_HEIGHT - 14) / max(heights))
    side = max(1, int(fits * frame.unit)) / frame.unit
    for number, (column, island) in enumerate(zip((left, box), islands, strict=True)):
        _draw_key(frame, column.take_bottom(KEY_HEIGHT, 12), recipe, island)
        _draw_cells(frame, column, island, side, recipe, ringed[number] if ringed else frozenset())
    if writes_something(recipe.parts):
        frame.text(
            "=" if share_a_key(recipe, *islands) else "≠",
            sign,
            Style("bold", 36),
            sign_colour,
            "centre",
        )


def _draw_cells(
    frame: Frame, room: Box, island: Cells, side: float, recipe: Recipe, ringed: Cells
) -> None:
    top, left, height, width = bounds(island)
    place = Box.around(room.centre, width * side, height * side)

    def box_of(cell: Cell) -> Box:
        return Box(place.x + (cell[1] - left) * side, place.y + (cell[0] - top) * side, side, side)

    draw_island(frame, place, island, frame.theme.turf)
    # A key that turns the island first writes other things than these cells would.
    is_as_it_lies = side >= SMALLEST_LABELLED and recipe.laid(island) == island
    for find in (
        finds_in(island, recipe) if is_as_it_lies and writes_something(recipe.parts) else ()
    ):
        text = recipe.entry(find).strip("()")
        style = Style("mono", side * min(0.34, 1.15 / len(text)))
        tag = box_of(find.cell).middle(max(side * 0.5, frame.width_of(text, style) + 8), side * 0.5)
        frame.panel(tag, INK, side)
        frame.text(text, tag.inset(-4, 0), style, WHITE, "centre")
    for cell in ringed:
        frame.outline(box_of(cell).inset(-2), frame.theme.cursor, side * 0.28, 3)


def _draw_key(frame: Frame, box: Box, recipe: Recipe, island: Cells) -> None:
    frame.panel(box, frame.theme.well, 10)
    inside = box.inset(10, 2)
    if not writes_something(recipe.parts):
        frame.text("nothing is written yet", inside, SMALL, frame.theme.muted, "centre")
        return
    key = _key_of(recipe, island)
    text = str(key.head(3 * characters_in(frame, inside.w, SMALL_KEY) - 10))
    frame.paragraph(text, inside, LARGE_KEY, frame.theme.accent, "centre", middle=True)
