"""Small pictures: one island on its own, a whole board, a family's letter."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import compress, count
from math import ceil
from typing import NamedTuple

import pygame

from game.core.grid import LAND, WATER, Cell, Cells, Grid, bounds
from game.core.pictures import rows_of
from game.core.rules import Rules
from game.core.shapes import letter
from game.drawing.camera import LARGEST_CELL
from game.drawing.island_cache import island_cache
from game.drawing.tiles import BIT, DARKER, PALE, PLAIN, SELF, Look, Tiles, surroundings_in
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.theme import DARK, INK, WHITE, Colour, Style, Theme

SMALLEST_TILE = 4  # pixels; below this a cell is a plain dot
LARGEST_TILE = 128


@lru_cache(maxsize=24)
def bare_tiles(size: int, theme: Theme, diagonals: bool) -> Tiles:
    return Tiles(size, theme, diagonals=diagonals, sea=False)


@island_cache
def _grid_of(cells: Cells) -> Grid:
    return Grid(rows_of(cells))


class CoastRow(NamedTuple):
    row: int
    columns: list[int]
    arounds: list[int]  # the surroundings of each


@island_cache
def coast_of(cells: Cells, diagonals: bool, theme: Theme, shore: bool = False) -> list[CoastRow]:
    """Every cell that some of an island is drawn on and, with `shore`, the water round it."""
    if not cells:
        return []
    top, left, _, _ = extent(cells)
    # A bridge between corners overlaps the water on each side of it.
    drawn = SELF | BIT[0, -1] | BIT[0, 1] if diagonals else SELF
    drawn = sum(BIT.values()) if shore else drawn
    rows = []
    for r, arounds in enumerate(surroundings_in(theme, _grid_of(cells), diagonals), top - 1):
        if any(is_drawn := list(map(drawn.__and__, arounds))):
            columns = list(compress(count(left - 1), is_drawn))
            rows.append(CoastRow(r, columns, list(compress(arounds, is_drawn))))
    return rows


def blit_coast(
    onto: pygame.Surface,
    coast: list[CoastRow],
    tile_for: Callable[[int], pygame.Surface],
    origin: Cell,
    size: int,
    *,
    inland: bool = True,
) -> None:
    """`origin` is the pixel where row 0 and column 0 meet. What is out of sight is skipped."""
    (x, y), sight, tile_for = origin, onto.get_clip(), cache(tile_for)
    first, last = (sight.left - x) // size, (sight.right - x) // size
    skipped = () if inland else {sum(BIT.values()) | square for square in (0, PALE, DARKER)}
    for r, columns, arounds in coast:
        if sight.top - size < (top := y + r * size) < sight.bottom:
            seen = slice(bisect_left(columns, first), bisect_right(columns, last))
            cells = zip(columns[seen], arounds[seen], strict=True)
            onto.fblits(
                [(tile_for(at), (x + c * size, top)) for c, at in cells if at not in skipped]
            )


extent = island_cache(bounds)


@island_cache
def island_picture(
    cells: Cells, cell_pixels: float, colour: Colour, theme: Theme, diagonals: bool
) -> pygame.Surface:
    top, left, height, width = extent(cells)
    size = min(LARGEST_TILE, int(cell_pixels)) if cell_pixels >= SMALLEST_TILE else 1
    if size == 1:
        return _dots_scaled(_dots_of(_grid_of(cells), colour), cell_pixels)
    picture = pygame.Surface((width * size, height * size), pygame.SRCALPHA)
    look = PLAIN if colour == theme.turf else Look(colour)
    tile_for = partial(bare_tiles(size, theme, diagonals).tile, look=look)
    blit_coast(
        picture, coast_of(cells, diagonals, theme), tile_for, (-left * size, -top * size), size
    )
    return picture


@lru_cache(maxsize=48)
def island_at_sea(cells: Cells, cell_pixels: int, theme: Theme) -> pygame.Surface:
    """With its shallows, and so a cell wider on every side."""
    arounds, tiles = (
        surroundings_in(theme, _grid_of(cells), False),
        _shore_tiles(cell_pixels, theme),
    )
    size = len(arounds[0]) * cell_pixels, len(arounds) * cell_pixels
    picture = pygame.Surface(size, pygame.SRCALPHA)
    for r, row in enumerate(arounds):
        for c, around in enumerate(row):
            picture.blit(tiles.tile(around, PLAIN), (c * cell_pixels, r * cell_pixels))
    return picture


@lru_cache(maxsize=12)
def _shore_tiles(size: int, theme: Theme) -> Tiles:
    return Tiles(size, theme, diagonals=False, sea=True, dots=False)


def fitted_box(room: Box, island: Cells, largest_cell: float) -> Box:
    """Where an island lies when it is as large as will fit."""
    _, _, height, width = extent(island)
    cell = min(room.w / width, room.h / height, largest_cell)
    return room.middle(cell * width, cell * height)


def draw_island(
    canvas: Canvas, room: Box, island: Cells, largest_cell: float, colour: Colour, rules: Rules
) -> None:
    box = fitted_box(room, island, largest_cell)
    cell = box.w / extent(island)[3] * canvas.unit + 1e-6
    cell = int(cell) if cell >= SMALLEST_TILE else max(0.01, round(cell, 2))
    canvas.picture(island_picture(island, cell, colour, canvas.theme, rules.diagonals), box.centre)


def _dots_scaled(dots: pygame.Surface, by: float) -> pygame.Surface:
    """Enlarging by a whole number first keeps the dots square."""
    size = [max(1, round(side * by)) for side in dots.size]
    return pygame.transform.smoothscale(pygame.transform.scale_by(dots, ceil(by)), size)


@lru_cache(maxsize=128)
def _board_picture(grid: Grid, cell_pixels: float, theme: Theme, diagonals: bool) -> pygame.Surface:
    if cell_pixels >= SMALLEST_TILE and (land := frozenset(grid.land())):
        size = int(cell_pixels)
        picture = pygame.Surface((grid.width * size, grid.height * size), pygame.SRCALPHA)
        top, left, *_ = bounds(land)
        islands = island_picture(land, size, theme.turf, theme, diagonals)
        picture.blit(islands, (left * size, top * size))
        return picture
    return _dots_scaled(_dots_of(grid, theme.turf), cell_pixels)


def _dots_of(grid: Grid, colour: Colour) -> pygame.Surface:
    """A pixel for each cell."""
    pixels = {ord(LAND): (*colour, 255), ord(WATER): (*colour, 0)}
    text = "".join(grid.rows).encode()
    data = bytearray(4 * len(text))
    for channel in range(4):
        levels = bytes(pixel[channel] for pixel in pixels.values())
        data[channel::4] = text.translate(bytes.maketrans(bytes(pixels), levels))
    return pygame.image.frombytes(bytes(data), (grid.width, grid.height), "RGBA")


def rough_picture(canvas: Canvas, box: Box, grid: Grid) -> None:
    """A board as plain squares, which takes next to no time."""
    dots = _dots_of(grid, canvas.theme.turf)
    cell = min(box.w / grid.width, box.h / grid.height, LARGEST_CELL) * canvas.unit
    canvas.picture(pygame.transform.scale_by(dots, max(1, int(cell))), box.centre)


def thumbnail(canvas: Canvas, box: Box, grid: Grid, *, diagonals: bool = False) -> None:
    """A board in miniature, on its own patch of sea."""
    canvas.panel(box, canvas.theme.sea, 8)
    room = box.inset(5)
    cell = min(room.w / grid.width, room.h / grid.height, 28) * canvas.unit
    canvas.picture(_board_picture(grid, cell, canvas.theme, diagonals), box.centre)


@lru_cache(maxsize=1024)
def badge(family: int, radius: int) -> pygame.Surface:
    """A family's letter on a dark disc, widened for longer names. The radius is in pixels."""
    name = letter(family)
    size = (round(radius * (1.3 + 0.7 * len(name))), 2 * radius)
    picture = pygame.Surface(size, pygame.SRCALPHA)
    canvas = Canvas(picture, DARK, unit=1)
    canvas.panel(canvas.area, INK, radius)
    canvas.text(name, canvas.area.inset(-4, 0), Style("bold", radius * 1.25), WHITE, "centre")
    return picture
