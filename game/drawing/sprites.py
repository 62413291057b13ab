"""Small pictures, most of them cached: one island on its own, a whole board, a family's letter."""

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
LARGEST_TILE = 128  # pixels
ALL_LAND = sum(BIT.values())  # the surroundings of a cell that touches no water

# Returns an island's top row, left column, height and width, and remembers them.
extent = island_cache(bounds)


@lru_cache(maxsize=24)
def bare_tiles(size: int, theme: Theme, diagonals: bool) -> Tiles:
    """Return shared tiles, `size` pixels square, for drawing land with no shallows round it."""
    return Tiles(size, theme, diagonals=diagonals, sea=False)


@island_cache
def _grid_of(cells: Cells) -> Grid:
    """Return the smallest grid that holds an island."""
    return Grid(rows_of(cells))


class CoastRow(NamedTuple):
    """The cells of one row that need a tile when an island is drawn."""

    row: int
    columns: list[int]
    arounds: list[int]  # the surroundings of each, as `tiles` defines them


@island_cache
def coast_of(cells: Cells, diagonals: bool, theme: Theme, shore: bool = False) -> list[CoastRow]:
    """Return, row by row, every cell that needs a tile to draw an island, with its surroundings.

    With `shore`, the water that touches the island is included. With `diagonals`, so is the water
    to its left and right, which a bridge between corners may overlap.
    """
    if not cells:
        return []
    top, left, _, _ = extent(cells)
    # A cell needs a tile if there is land in any of these places round it.
    if shore:
        places = ALL_LAND
    elif diagonals:  # a bridge between corners overlaps the water on each side of it
        places = SELF | BIT[0, -1] | BIT[0, 1]
    else:
        places = SELF
    rows = []
    for r, arounds in enumerate(surroundings_in(theme, _grid_of(cells), diagonals), top - 1):
        needs_tile = [around & places for around in arounds]
        if any(needs_tile):
            columns = list(compress(count(left - 1), needs_tile))
            rows.append(CoastRow(r, columns, list(compress(arounds, needs_tile))))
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
    """Draw a tile, `size` pixels square, on each cell of `coast` that is in sight.

    `tile_for` gives the tile for a cell's surroundings, and `origin` is the pixel at the top left
    of cell (0, 0). If `inland` is False, the cells that touch no water are skipped.
    """
    x, y = origin
    sight = onto.get_clip()
    tile_for = cache(tile_for)
    first_column = (sight.left - x) // size
    last_column = (sight.right - x) // size
    skipped = () if inland else {ALL_LAND, ALL_LAND | PALE, ALL_LAND | DARKER}
    for r, columns, arounds in coast:
        top = y + r * size
        if sight.top - size < top < sight.bottom:
            seen = slice(bisect_left(columns, first_column), bisect_right(columns, last_column))
            tiles = [
                (tile_for(around), (x + c * size, top))
                for c, around in zip(columns[seen], arounds[seen], strict=True)
                if around not in skipped
            ]
            onto.fblits(tiles)


@island_cache
def island_picture(
    cells: Cells, cell_pixels: float, colour: Colour, theme: Theme, diagonals: bool
) -> pygame.Surface:
    """Return a picture of an island on a clear background. Tiny cells are drawn as plain dots.

    Each cell is `cell_pixels` across, up to `LARGEST_TILE`. With `diagonals`, land that meets at a
    corner is bridged.
    """
    if cell_pixels < SMALLEST_TILE:
        return _scaled_dots(_dots_of(_grid_of(cells), colour), cell_pixels)
    top, left, height, width = extent(cells)
    size = min(LARGEST_TILE, int(cell_pixels))
    picture = pygame.Surface((width * size, height * size), pygame.SRCALPHA)
    look = PLAIN if colour == theme.turf else Look(colour)
    tile_for = partial(bare_tiles(size, theme, diagonals).tile, look=look)
    origin = -left * size, -top * size
    blit_coast(picture, coast_of(cells, diagonals, theme), tile_for, origin, size)
    return picture


@lru_cache(maxsize=48)
def island_at_sea(cells: Cells, cell_pixels: int, theme: Theme) -> pygame.Surface:
    """Return a picture of an island with its shallows, which take a cell more on every side."""
    arounds = surroundings_in(theme, _grid_of(cells), diagonals=False)
    tiles = _shore_tiles(cell_pixels, theme)
    size = len(arounds[0]) * cell_pixels, len(arounds) * cell_pixels
    picture = pygame.Surface(size, pygame.SRCALPHA)
    for r, row in enumerate(arounds):
        for c, around in enumerate(row):
            picture.blit(tiles.tile(around, PLAIN), (c * cell_pixels, r * cell_pixels))
    return picture


@lru_cache(maxsize=12)
def _shore_tiles(size: int, theme: Theme) -> Tiles:
    """Return shared tiles, `size` pixels square, with shallows but no dots in the water."""
    return Tiles(size, theme, diagonals=False, sea=True, dots=False)


def fitted_box(room: Box, island: Cells, largest_cell: float) -> Box:
    """Return the box that an island fills when it is centred in `room`, as large as will fit.

    Its cells are at most `largest_cell` across.
    """
    _, _, height, width = extent(island)
    cell = min(room.w / width, room.h / height, largest_cell)
    return room.middle(cell * width, cell * height)


def draw_island(
    canvas: Canvas, room: Box, island: Cells, largest_cell: float, colour: Colour, rules: Rules
) -> None:
    """Draw an island in the middle of `room`, as large as fits with cells up to `largest_cell`."""
    box = fitted_box(room, island, largest_cell)
    _, _, _, width = extent(island)
    pixels = box.w / width * canvas.unit + 1e-6  # so that rounding error cannot cost a whole pixel
    pixels = int(pixels) if pixels >= SMALLEST_TILE else max(0.01, round(pixels, 2))
    picture = island_picture(island, pixels, colour, canvas.theme, rules.diagonals)
    canvas.picture(picture, box.centre)


def _dots_of(grid: Grid, colour: Colour) -> pygame.Surface:
    """Return a picture with one pixel for each cell: `colour` for land, and clear for water."""
    land, water = (*colour, 255), (*colour, 0)
    digits = "".join(grid.rows).encode()
    data = bytearray(4 * len(digits))
    # Translating the grid's text, a channel at a time, is far quicker than setting each pixel.
    for channel in range(4):
        levels = bytes((land[channel], water[channel]))
        data[channel::4] = digits.translate(bytes.maketrans((LAND + WATER).encode(), levels))
    return pygame.image.frombytes(bytes(data), (grid.width, grid.height), "RGBA")


def _scaled_dots(dots: pygame.Surface, by: float) -> pygame.Surface:
    """Return a picture scaled `by` any factor, with its pixels kept as squares and not blurred."""
    size = [max(1, round(side * by)) for side in dots.size]
    squares = pygame.transform.scale_by(dots, ceil(by))
    return pygame.transform.smoothscale(squares, size)


@lru_cache(maxsize=128)
def _board_picture(grid: Grid, cell_pixels: float, theme: Theme, diagonals: bool) -> pygame.Surface:
    """Return a picture of all a board's land on a clear background. Tiny cells are plain dots."""
    if cell_pixels >= SMALLEST_TILE and (land := frozenset(grid.land())):
        size = int(cell_pixels)
        picture = pygame.Surface((grid.width * size, grid.height * size), pygame.SRCALPHA)
        top, left, _, _ = bounds(land)
        islands = island_picture(land, size, theme.turf, theme, diagonals)
        picture.blit(islands, (left * size, top * size))
        return picture
    return _scaled_dots(_dots_of(grid, theme.turf), cell_pixels)


def draw_rough_board(canvas: Canvas, box: Box, grid: Grid) -> None:
    """Draw a board's land as plain squares in the middle of a box, which takes next to no time."""
    dots = _dots_of(grid, canvas.theme.turf)
    cell = min(box.w / grid.width, box.h / grid.height, LARGEST_CELL) * canvas.unit
    canvas.picture(pygame.transform.scale_by(dots, max(1, int(cell))), box.centre)


def draw_thumbnail(canvas: Canvas, box: Box, grid: Grid, *, diagonals: bool = False) -> float:
    """Draw a board in miniature on a patch of sea that fills a box, and return a cell's pixels.

    With `diagonals`, land that meets at a corner is bridged.
    """
    canvas.panel(box, canvas.theme.sea, 8)
    room = box.inset(5)
    cell = min(room.w / grid.width, room.h / grid.height, 28) * canvas.unit
    picture = _board_picture(grid, cell, canvas.theme, diagonals)
    canvas.picture(picture, box.centre)
    return picture.width / grid.width


@lru_cache(maxsize=1024)
def badge(family: int, radius: int) -> pygame.Surface:
    """Return a picture of a family's letter on a dark disc, whose radius is given in pixels.

    The disc is widened for a name of more than one letter.
    """
    name = letter(family)
    size = (round(radius * (1.3 + 0.7 * len(name))), 2 * radius)
    picture = pygame.Surface(size, pygame.SRCALPHA)
    canvas = Canvas(picture, DARK, unit=1)
    canvas.panel(canvas.area, INK, radius)
    canvas.text(name, canvas.area.inset(-4, 0), Style("bold", radius * 1.25), WHITE, "centre")
    return picture
