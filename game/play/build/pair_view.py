"""Two islands, each with the key that the player's recipe gives it now."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, cycle

from game.core.grid import Cell, Cells, bounds
from game.core.replay.written_keys import Excerpt
from game.core.shapes import shape_of
from game.drawing.fill_strip import characters_in
from game.drawing.sprites import island_at_sea
from game.drawing.stage.lettering import fitted
from game.puzzles.build.adversary import finds_in
from game.puzzles.build.parts import writes_something
from game.puzzles.build.recipe import Recipe
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import INK, SMALL, WHITE, Colour, Style

LARGEST_CELL, SMALLEST_LABELLED = 80, 30
LONGEST_WHOLE, LONGEST_STRETCH = 36, 32  # characters of a key shown whole, and of an excerpt
KEY_HEIGHT, SIGN_WIDTH = 54, 52
LARGE_KEY, SMALL_KEY = Style("mono", 22), Style("mono", 12)


@lru_cache(maxsize=4)
def share_a_key(recipe: Recipe, first: Cells, second: Cells) -> bool:
    """Return whether a recipe gives two islands the same key."""
    return recipe.key(first) == recipe.key(second)


def draw_pair(
    frame: Frame,
    box: Box,
    islands: Sequence[Cells],
    recipe: Recipe,
    ringed: Sequence[Cells],
    sign_colour: Colour,
    key_height: float = KEY_HEIGHT,
) -> None:
    """Draw two islands side by side over their keys, with = or ≠ between the keys.

    `ringed` holds the cells to ring on each island, or is empty. Each key has a panel that is
    `key_height` tall.
    """
    left = box.take_left((box.w - SIGN_WIDTH) / 2)
    sign = box.take_left(SIGN_WIDTH).take_bottom(key_height)
    # If the islands' positions matter, both are shown on the same patch of board.
    is_placed = recipe.depends_on_position or shape_of(islands[0]) == shape_of(islands[1])
    patches = [bounds({(0, 0), *islands[0], *islands[1]} if is_placed else it) for it in islands]
    _, _, heights, widths = zip(*patches, strict=True)
    fits = min(
        LARGEST_CELL,
        left.w / (max(widths) + 0.5),
        (left.h - key_height - 14) / (max(heights) + 0.5),
    )
    side = max(1, int(fits * frame.unit)) / frame.unit
    keys = _key_excerpts(recipe, *islands)
    is_written = writes_something(recipe.parts)
    for n, column in enumerate((left, box)):
        _draw_key(frame, column.take_bottom(key_height, 12), keys[n] if is_written else None)
        top, first, height, width = patches[n]
        patch = Box.around(column.centre, width * side, height * side)
        for row in patch.rows(height) if is_placed else ():
            for square in row.columns(width):
                frame.outline(square.inset(2), frame.theme.shallows, 8)
        origin = Box(patch.x - first * side, patch.y - top * side, side, side)
        _draw_cells(frame, origin, islands[n], recipe, ringed[n] if ringed else frozenset())
    if is_written:
        relation = "=" if share_a_key(recipe, *islands) else "≠"
        frame.disc(sign.centre, 21, frame.theme.well)
        frame.text(relation, sign, Style("bold", 32), sign_colour, "centre")


@lru_cache(maxsize=4)
def _key_excerpts(recipe: Recipe, *islands: Cells) -> list[Excerpt]:
    """Return the part of each island's key to show.

    A long key of plain text is shown only from just before the two fills first differ.
    """
    keys = [
        Excerpt.start_of(recipe.kept(recipe.written(recipe.laid(it))), recipe.joint)
        for it in islands
    ]
    if max(len(str(key)) for key in keys) <= LONGEST_WHOLE or recipe.joint:
        return keys
    with_offsets = Recipe(
        recipe.algorithm, recipe.parts - {"text"} | {"row-offset", "column-offset"}
    )
    first, second = (Excerpt.start_of(with_offsets.written(recipe.laid(it))) for it in islands)
    skipped = max(0, min(first.shared_with(second), *(len(key.parts) for key in keys)) - 1)
    return [key.without_first(skipped).head(LONGEST_STRETCH) for key in keys]


def _draw_cells(frame: Frame, origin: Box, island: Cells, recipe: Recipe, ringed: Cells) -> None:
    """Draw an island with what the recipe writes on each cell, and outline the `ringed` cells.

    `origin` is the box of cell (0, 0).
    """
    top, left, height, width = bounds(island)
    side = origin.w

    def box_of(cell: Cell) -> Box:
        """Return the box on screen of one cell."""
        return origin.moved(cell[1] * side, cell[0] * side)

    corner = box_of((top, left))
    place = Box(corner.x, corner.y, width * side, height * side)
    frame.picture(island_at_sea(island, round(side * frame.unit), frame.theme), place.centre)
    # A key that turns the island first writes other things than these cells would.
    has_labels = writes_something(recipe.parts) and recipe.laid(island) == island
    for find in finds_in(island, recipe) if has_labels and side >= SMALLEST_LABELLED else ():
        text = recipe.entry(find).strip("()")
        style = Style("mono", side * min(0.34, 0.92 / len(text)))
        tag = box_of(find.cell).middle(max(side * 0.5, frame.width_of(text, style) + 8), side * 0.5)
        frame.panel(tag, INK, side)
        frame.text(text, tag.inset(-4, 0), style, WHITE, "centre")
    for cell in ringed:
        frame.outline(box_of(cell).inset(-2), frame.theme.cursor, side * 0.28, 3)


def _draw_key(frame: Frame, box: Box, key: Excerpt | None) -> None:
    """Draw a key in its panel or, if there is none, a prompt to choose what to write."""
    frame.panel(box, frame.theme.well, 10)
    inside = box.inset(10, 2)
    if not key:
        prompt = "choose what to write for a cell"
        style = Style("regular", 20 if box.h > KEY_HEIGHT else SMALL.size)
        frame.paragraph(prompt, inside, style, frame.theme.muted, "centre", middle=True)
        return
    if not key.joint and len(key.parts) > 1:
        _draw_text_key(frame, inside, key.head(characters_in(frame, inside.w, SMALL_KEY)))
        return
    text = str(key.head(3 * characters_in(frame, inside.w, SMALL_KEY) - 10))
    frame.paragraph(text, inside, LARGE_KEY, frame.theme.accent, "centre", middle=True)


def _draw_text_key(frame: Frame, box: Box, key: Excerpt) -> None:
    """Draw a key of run-together text, in two colours by turns to show where each cell's ends.

    A key that is too long for a tall box goes on two lines.
    """
    theme = frame.theme
    before, _, after = str(key).rpartition("".join(key.parts))
    by_turns = zip(key.parts, cycle((theme.accent, theme.function)))
    pieces = [(before, theme.muted), *by_turns, (after, theme.muted)]
    lines = [pieces]
    if box.h > KEY_HEIGHT and frame.width_of(str(key), LARGE_KEY) > box.w - 8:
        ends = accumulate(len(text) for text, _ in pieces)
        half = sum(end <= len(str(key)) / 2 for end in ends)
        lines = [pieces[:half], pieces[half:]]
    texts = ["".join(text for text, _ in line) for line in lines]
    style = fitted(frame, max(texts, key=len), box.w - 8, LARGE_KEY)
    for row, line, whole in zip(box.rows(len(lines)), lines, texts, strict=True):
        rest = row.moved((row.w - frame.width_of(whole, style)) / 2, 0)
        for text, colour in line:
            rest.take_left(frame.text(text, rest, style, colour).w)
