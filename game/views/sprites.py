"""Small pictures: one island on its own, a whole board, a family's letter."""

from functools import lru_cache
from math import ceil

import pygame

from game.core.grid import LAND, WATER, Cell, Cells, Grid, bounds
from game.core.shapes import letter
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.theme import DARK, INK, WHITE, Colour, Style, Theme
from game.views.camera import LARGEST_CELL
from game.views.island_cache import island_cache
from game.views.tiles import Look, Tiles, surroundings

SMALLEST_TILE = 4  # pixels; below this a cell is a plain dot
LARGEST_TILE = 128


@lru_cache(maxsize=24)
def bare_tiles(size: int, theme: Theme, diagonals: bool) -> Tiles:
    return Tiles(size, theme, diagonals=diagonals, sea=False)


@island_cache
def coast_of(cells: Cells, diagonals: bool) -> list[tuple[Cell, int]]:
    """Every cell that some of an island is drawn on, with its surroundings."""
    # A bridge between corners overlaps the water on each side of it.
    beside = {(r, c + dc) for r, c in cells for dc in (-1, 1)} if diagonals else set()
    return [(cell, surroundings(cell, cells)) for cell in cells | beside]


extent = island_cache(bounds)


@island_cache
def island_picture(
    cells: Cells, cell_pixels: float, colour: Colour, theme: Theme, diagonals: bool
) -> pygame.Surface:
    top, left, height, width = extent(cells)
    size = min(LARGEST_TILE, int(cell_pixels)) if cell_pixels >= SMALLEST_TILE else 1
    picture = pygame.Surface((width * size, height * size), pygame.SRCALPHA)
    if size > 1:
        tiles, look = bare_tiles(size, theme, diagonals), Look(colour)
        for (r, c), around in coast_of(cells, diagonals):
            picture.blit(tiles.tile(around, look), ((c - left) * size, (r - top) * size))
        return picture
    picture.fill((*colour, 0))
    for r, c in cells:
        picture.set_at((c - left, r - top), colour)
    return _dots_scaled(picture, cell_pixels)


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
    dots = pygame.Surface((grid.width, grid.height), pygame.SRCALPHA)
    pixels = {ord(LAND): "\xff" * 4, ord(WATER): "\xff\xff\xff\0"}
    white = "".join(grid.rows).translate(pixels).encode("latin-1")
    dots.blit(pygame.image.frombytes(white, dots.size, "RGBA"), special_flags=pygame.BLEND_RGBA_ADD)
    dots.fill((*colour, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return dots


def rough_picture(canvas: Canvas, box: Box, grid: Grid) -> None:
    """A board as plain squares, which takes next to no time."""
    dots = pygame.image.frombytes("".join(grid.rows).encode(), (grid.width, grid.height), "P")
    dots.set_palette_at(ord(LAND), canvas.theme.turf)
    dots.set_palette_at(ord(WATER), canvas.theme.sea)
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
