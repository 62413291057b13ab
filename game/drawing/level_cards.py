"""A level's thumbnail and its card, and the layout of a scrolling grid of cards."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

import pygame

from game.core.grid import LAND, Cell, Cells
from game.core.level import Level
from game.drawing.bots import BOT_CHARACTERS, portrait
from game.drawing.clouds import CLOUD_SHADE
from game.drawing.sprites import draw_thumbnail
from game.puzzles.table import playing_of
from game.widgets import fonts
from game.widgets.box import Box
from game.widgets.controls import Action, Control
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import GAP, WHITE, Style, mix

CARD_TITLE = Style("bold", 14)
CARD_CAPTION_HEIGHT = 52  # the height of the words under a card's thumbnail, in design units
DIGIT_SIZE = 12  # design units
PUFF_RADIUS = 0.68  # cells; a thumbnail's cloud has one round puff on each hidden cell


def draw_level_thumbnail(frame: Frame, box: Box, level: Level) -> None:
    """Draw a level's board in miniature, or the icon or bot that its kind shows in its place."""
    if not (icon := playing_of(level).icon):
        draw_board_thumbnail(frame, box, level)
        return
    frame.panel(box, frame.theme.sea, 8)
    if icon in BOT_CHARACTERS:
        size = min(96, box.h - 8, box.w - 8)
        frame.picture(portrait(icon, "proud", frame.pixels(size)), box.centre)
    elif icon == "digits":
        _draw_digits(frame, box, level)
    else:
        frame.icon(icon, box.centre, min(56, box.h * 0.6), frame.theme.muted)


def draw_board_thumbnail(frame: Frame, box: Box, level: Level) -> None:
    """Draw a level's visible land in miniature, with clouds over any hidden cells."""
    grid = level.visible_grid
    cell = draw_thumbnail(frame, box, grid, diagonals=level.rules.diagonals)
    if hidden := level.task.hidden:
        frame.picture(_clouds_picture(hidden, (grid.height, grid.width), cell), box.centre)


@lru_cache(maxsize=64)
def _clouds_picture(hidden: Cells, size: Cell, cell: float) -> pygame.Surface:
    """Return a picture of the clouds on a board of this size, with a margin of one cell all round.

    A cell is `cell` pixels across.
    """
    height, width = size
    picture = pygame.Surface((ceil((width + 2) * cell), ceil((height + 2) * cell)), pygame.SRCALPHA)
    radius = max(1, PUFF_RADIUS * cell)
    for colour, drop in ((CLOUD_SHADE, 0.1), (WHITE, -0.06)):
        for r, c in sorted(hidden):
            centre = (c + 1.5) * cell, (r + 1.5 + drop) * cell
            pygame.draw.aacircle(picture, colour, centre, radius)
    return picture


def _draw_digits(frame: Frame, box: Box, level: Level) -> None:
    """Draw a level's board as 0s and 1s, or as much of its top left corner as fits in a box."""
    theme = frame.theme
    water_colour = mix(theme.sea, theme.muted, 0.6)
    rows = level.visible_grid.rows[: int(box.h // DIGIT_SIZE) - 1]
    columns = max(0, min(level.grid.width, int(box.w // DIGIT_SIZE) - 1))
    block = box.middle(columns * DIGIT_SIZE, len(rows) * DIGIT_SIZE)
    for r, row in enumerate(rows):
        for c, digit in enumerate(row[:columns]):
            colour = theme.accent if digit == LAND else water_colour
            centre = block.x + (c + 0.5) * DIGIT_SIZE, block.y + (r + 0.5) * DIGIT_SIZE
            frame.picture(fonts.render(digit, "mono", frame.pixels(DIGIT_SIZE), colour), centre)


def card_places(
    frame: Frame, box: Box, scroller: Scroller, count: int, columns: int, height: float
) -> Iterator[tuple[int, Box]]:
    """Yield the number and the box of each card in sight, in a scrolling grid of `count` cards.

    Each row has `columns` cards, and is `height` tall. A row beyond each end is included, for the
    focus to move to. Whatever the caller draws in its loop is cropped to the scrolling area.
    """
    pitch = height + GAP
    edge = 5  # room for the focus ring
    rows = ceil(count / columns)
    with scroller.area(frame, box.inset(-edge), rows * pitch - GAP + 2 * edge) as content:
        first_row = max(0, int(scroller.offset // pitch) - 1)
        end_row = min(rows, first_row + ceil(box.h / pitch) + 3)
        for row in range(first_row, end_row):
            top = content.y + edge + row * pitch
            line = Box(content.x + edge, top, content.w - 2 * edge, height)
            yield from zip(range(row * columns, count), line.columns(columns, GAP), strict=False)


def draw_level_card(
    frame: Frame, box: Box, level: Level, name: str, action: Action, *, marked: bool
) -> Box:
    """Draw a level's thumbnail and title on a card, and return the empty strip under the title.

    The card is a control called `name`, which does `action`. It is outlined if it is `marked`.
    """
    theme = frame.theme
    control = frame.add(Control(name, box, action, radius=13))
    frame.panel(box, mix(theme.panel, theme.text, 0.08) if frame.is_hovered(name) else theme.panel)
    if marked:
        frame.outline(box, theme.accent)
    inside = box.inset(8)
    words = inside.take_bottom(CARD_CAPTION_HEIGHT - 8, 4).inset(3, 0)
    draw_level_thumbnail(frame, inside, level)
    upper, lower = words.rows(2)
    frame.text(level.name, upper, CARD_TITLE)
    if frame.width_of(level.name, CARD_TITLE) > upper.w:
        control.tip = level.name
    return lower
