"""Clouds over a board, and the numbers of its land.

A bank of cloud is a heap of round *puffs*, each lit from above. Their sizes and places come from
where the hidden cells are and from the visible land, and never from what is hidden.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import product, repeat
from random import Random
from typing import NamedTuple

import pygame

from game.core.grid import Cell, Cells, Grid, bounds
from game.core.rules import SIDES
from game.drawing.board import BoardView
from game.widgets import fonts
from game.widgets.box import Box, Point
from game.widgets.easing import between, during
from game.widgets.frame import Frame
from game.widgets.theme import INK, SHADE, WHITE, Colour, Style, mix, rgb

CLOUD_SHADE = rgb(0xA9BBD8)  # of a cloud's underside
CLOUD_EDGE = rgb(0x8499BF)  # a fine line all round, which shows even on a pale sea
CLOUD_INK = rgb(0x566C96)  # of the question mark on each hidden cell
SHADOW_ALPHA = 80
THIN_ALPHA = 84  # of cloud that can be seen through

# Lengths are shares of a cell's side.
# A puff and its shadow must stay within `OPEN_SHORE` of their cell, where a board is cropped.
SHADOW_OFFSET = (0.02, 0.11)  # to the right, and down
SHADOW_BLUR = 0.06
EDGE_DROP = 0.035  # the edge is thicker underneath
NUMBER_RADIUS = 0.29
CORNER_RADIUS = 0.2  # of a number that stands beside a digit
WIND_REACH = 3.5  # how far the fastest puff is blown

SMALLEST_PUFFED_CELL = 7  # pixels; a smaller cell is drawn as a plain square
SMALLEST_SIGNED_CELL = 18  # pixels; in a smaller cell, a question mark would be a speck
MOST_PUFFED_CELLS = 400  # in sight at once; more would make each mark slow, so they are squares
SMALLEST_WRITTEN_CELL = 13  # design units; nothing could be read in a smaller cell


class Puff(NamedTuple):
    """One round heap of cloud. Its place and size are in cells, from the board's top left."""

    y: float
    x: float
    radius: float
    is_underside: bool = False


class Billow(NamedTuple):
    """The least and the most for each measure of a puff on one side of a cell, in cells."""

    radius: tuple[float, float]
    overhang: tuple[float, float]  # how far it reaches into the next cell
    along: tuple[float, float]  # how far it is right of the side's middle, or below it


MIDDLE = Billow((0.52, 0.6), (0, 0), (-0.05, 0.05))
BETWEEN_FOUR = Billow((0.52, 0.8), (0.5, 0.66), (0.4, 0.6))  # where four hidden cells meet
CROWN = Billow((0.44, 0.7), (0.22, 0.33), (0.35, 0.65))
SHOULDER = Billow((0.34, 0.42), (0.08, 0.16), (-0.32, -0.22))
FLANK = Billow((0.34, 0.52), (0.1, 0.22), (0.35, 0.6))
FOOT = Billow((0.27, 0.35), (0.18, 0.24), (0.16, 0.24))
BASE = Billow((0.38, 0.56), (0.08, 0.14), (0.4, 0.6))
# A coast in sight would say that the hidden cell is water. These three cover it, and little more.
OVER_A_COAST = (
    Billow((0.24, 0.38), (0.17, 0.2), (-0.33, -0.3)),
    Billow((0.36, 0.5), (0.16, 0.19), (-0.04, 0.04)),
    Billow((0.24, 0.38), (0.17, 0.2), (0.3, 0.33)),
)
# Beside thin cloud, the puffs keep to their own cell, so that what is pencilled there shows whole.
SMALL_MIDDLE = Billow((0.5, 0.52), (0, 0), (0, 0))
BESIDE_THIN = tuple(billow._replace(overhang=(0, 0.03)) for billow in OVER_A_COAST)


class Sky(NamedTuple):
    """Everything that a picture of clouds depends on."""

    cells: Cells  # those that are covered
    land: Cells  # the visible land, which must stay in sight
    pixels: int  # in a cell's side
    in_sight: tuple[range, range]  # the rows and the columns that are worth drawing
    sign: str = "?"  # written on each covered cell, so that they can be counted
    thin: Cells = frozenset()  # the cells under thin cloud, which must stay in sight too


def draw_clouds(
    frame: Frame,
    board: BoardView,
    cells: Collection[Cell],
    thin: Collection[Cell] = (),
    blown: float = 0,
) -> None:
    """Draw clouds over some cells of a board. Call this inside the `with` block of `drawn`.

    Over those of the cells that are `thin`, the board shows through. `blown` is how far the clouds
    have got in blowing away, from 0 to 1.
    """
    if frame.is_hidden or blown >= 1:
        return
    camera = board.camera
    hidden, thin = frozenset(cells), frozenset(thin)
    land = _land_outside(hidden, board.layer.grid)
    near = frame.visible.inset(-camera.cell)  # a cloud overhangs its cells
    whole = Sky(hidden, land, camera.pixels, camera.in_sight(near))
    layers = [(whole._replace(sign=""), THIN_ALPHA)] if thin else []
    layers.append((whole._replace(cells=hidden - thin, thin=thin), 255))
    for sky, alpha in layers:
        picture, corner = _picture_of(sky, blown) if blown else _still_picture_of(sky)
        picture.set_alpha(round(alpha * (1 - during(blown, 0.35, 1))))
        frame.surface.blit(picture, corner.move(camera.origin))


def draw_numbers(frame: Frame, board: BoardView, numbers: Mapping[Cell, int]) -> None:
    """Draw a number on a pale disc in each of some land cells, over any scenery and cloud.

    Among 0s and 1s, each is smaller and stands in its cell's corner, clear of the digit.
    """
    for cell, centre, radius in places_to_write(frame, board, numbers):
        frame.disc(centre, radius, mix(frame.theme.sand, WHITE, 0.6))
        write_number(frame, centre, radius, numbers[cell], INK)


def draw_question_marks(frame: Frame, board: BoardView, cells: Collection[Cell]) -> None:
    """Draw a question mark on a disc in each of some cells, to show which a thin cloud covers."""
    for _, centre, radius in places_to_write(frame, board, cells):
        frame.disc(centre, 0.8 * radius, CLOUD_INK)
        frame.text("?", Box.around(centre, radius, radius), Style("bold", radius), WHITE, "centre")


def places_to_write(
    frame: Frame, board: BoardView, cells: Collection[Cell]
) -> Iterator[tuple[Cell, Point, float]]:
    """Yield each of some cells that is in sight, with the centre and radius for its number."""
    camera = board.camera
    if camera.cell < SMALLEST_WRITTEN_CELL:
        return
    aside, radius = (0.29, CORNER_RADIUS) if board.is_raw else (0, NUMBER_RADIUS)
    for row, column in product(*camera.in_sight(frame.visible)):
        if (row, column) in cells:
            centre = camera.box_of((row - aside, column - aside)).centre
            yield (row, column), centre, radius * camera.cell


def write_number(frame: Frame, centre: Point, radius: float, number: int, ink: Colour) -> None:
    """Write a number as large as fits a circle."""
    text = str(number)
    style = Style("bold", radius * min(1.5, 2.5 / len(text)))
    frame.text(text, Box.around(centre, 3 * radius, radius), style, ink, "centre")


@lru_cache(maxsize=6)
def _land_outside(hidden: Cells, grid: Grid) -> Cells:
    """Return the land of a board that is not hidden."""
    return frozenset(grid.land()) - hidden


@lru_cache(maxsize=6)
def _still_picture_of(sky: Sky) -> tuple[pygame.Surface, pygame.Rect]:
    """Return the picture of clouds that are at rest, and its place. It is drawn only once."""
    return _picture_of(sky, 0)


def _picture_of(sky: Sky, blown: float) -> tuple[pygame.Surface, pygame.Rect]:
    """Return a picture of some clouds, and its place in pixels from the board's top left."""
    size, (rows, columns) = sky.pixels, sky.in_sight
    cells = [cell for cell in product(rows, columns) if cell in sky.cells]
    if not cells:
        return pygame.Surface((0, 0)), pygame.Rect()
    top, left, height, width = bounds(cells)
    place = pygame.Rect(left * size, top * size, width * size, height * size)
    place.inflate_ip(2 * size, 2 * size)
    place.w += round(WIND_REACH * size) if blown else 0
    picture = pygame.Surface(place.size, pygame.SRCALPHA)
    x, y = place.topleft
    corners = [(column * size - x, row * size - y) for row, column in cells]
    # Thin cloud is counted too, so that marking a cell never changes how the rest are drawn.
    thin_count = sum(row in rows and column in columns for row, column in sky.thin)
    if size < SMALLEST_PUFFED_CELL or len(cells) + thin_count > MOST_PUFFED_CELLS:
        tile = pygame.Surface((size, size))
        tile.fill(CLOUD_EDGE)
        tile.fill(WHITE, tile.get_rect().inflate(-1, -1))
        picture.fblits(zip(repeat(tile), corners))
    else:
        puffs = sorted(puff for cell in cells for puff in _puffs_of(cell, sky))
        _draw_puffs(picture, [_blown(puff, blown) for puff in puffs], size, place.topleft)
    if sky.sign and not blown and size >= SMALLEST_SIGNED_CELL:
        sign = fonts.render(sky.sign, "bold", round(size * 0.36), CLOUD_INK)
        middles = ((x + size // 2, y + size // 2) for x, y in corners)
        picture.fblits([(sign, sign.get_rect(center=middle)) for middle in middles])
    return picture, place


def _puffs_of(cell: Cell, sky: Sky) -> Iterator[Puff]:
    """Yield the puffs that cover one cell: one in its middle, and more along any open side."""
    row, column = cell
    is_beside_thin = any((row + down, column + right) in sky.thin for down, right in SIDES.values())
    yield _puff(cell, (0, 0), SMALL_MIDDLE if is_beside_thin else MIDDLE)
    if {(row + 1, column), (row, column + 1), (row + 1, column + 1)} <= sky.cells:
        yield _puff(cell, (1, 0), BETWEEN_FOUR)
    for way in SIDES.values():
        for billow in _billows_on(cell, way, sky):
            yield _puff(cell, way, billow)


@lru_cache(maxsize=16 * MOST_PUFFED_CELLS)
def _puff(cell: Cell, way: Cell, billow: Billow) -> Puff:
    """Return a puff of some sort on one side of a cell. It is chosen by lot, but never changes."""
    dice = Random(f"{cell} {way} {billow}")
    radius, overhang, along = (dice.uniform(*limits) for limits in billow)
    (row, column), (down, right) = cell, way
    out = 0.5 + overhang - radius
    below, across = (along, right * out) if right else (down * out, along)
    is_underside = billow is FOOT or (down > 0 and billow is not BETWEEN_FOUR)
    return Puff(row + 0.5 + below, column + 0.5 + across, radius, is_underside)


def _billows_on(cell: Cell, way: Cell, sky: Sky) -> tuple[Billow, ...]:
    """Return the sorts of puff for one side of a cell. A bank is heaped on top and wide below."""
    (row, column), (down, right) = cell, way
    neighbour = row + down, column + right
    if neighbour in sky.cells:
        return ()
    if neighbour in sky.thin:
        return BESIDE_THIN
    if neighbour in sky.land:
        return OVER_A_COAST
    goes_on = (row + abs(right), column + abs(down)) in sky.cells  # to the right, or downwards
    if down < 0:
        return (CROWN,) if goes_on else (SHOULDER,)
    if down > 0:
        return (BASE,) if goes_on else ()
    return (FLANK,) if goes_on else (FOOT,)


def _blown(puff: Puff, share: float) -> Puff:
    """Return a puff as it is when the wind has had a `share` of its time. Small ones go first."""
    distance = WIND_REACH * between(1, 0.2, during(puff.radius, 0.2, 0.64)) * share**2
    return puff._replace(x=puff.x + distance, radius=puff.radius * (1 - 0.55 * share**2))


def _draw_puffs(picture: pygame.Surface, puffs: list[Puff], size: int, corner: Cell) -> None:
    """Draw puffs from the back to the front, over their shadow and their edge.

    `size` is a cell's side, and `corner` is where the picture lies on the board, in pixels.
    """
    circles = [
        (pygame.Vector2(puff.x, puff.y) * size - corner, max(1, round(puff.radius * size)))
        for puff in puffs
    ]
    # The shadow is drawn too small and then enlarged, which blurs it.
    shrink = max(1, size * SHADOW_BLUR)
    shadow = pygame.Surface(pygame.Vector2(picture.size) / shrink, pygame.SRCALPHA)
    for centre, radius in circles:
        middle = (centre + pygame.Vector2(SHADOW_OFFSET) * size) / shrink
        pygame.draw.circle(shadow, (*SHADE, SHADOW_ALPHA), middle, radius / shrink)
    pygame.transform.smoothscale(pygame.transform.box_blur(shadow, 1), picture.size, picture)
    for centre, radius in circles:
        edge = _ball(radius + 1, CLOUD_SHADE, CLOUD_EDGE)
        picture.blit(edge, edge.get_rect(center=(centre.x, centre.y + size * EDGE_DROP)))
    for puff, (centre, radius) in zip(puffs, circles, strict=True):
        top, bottom = (0.1, 0.85) if puff.is_underside else (0, 0.52)
        ball = _ball(radius, mix(WHITE, CLOUD_SHADE, top), mix(WHITE, CLOUD_SHADE, bottom))
        picture.blit(ball, ball.get_rect(center=centre))


@lru_cache(maxsize=256)
def _ball(radius: int, top: Colour, bottom: Colour) -> pygame.Surface:
    """Return a picture of a smooth disc whose colour changes from its top to its bottom."""
    shades = pygame.Surface((1, 4), pygame.SRCALPHA)
    for row, share in enumerate((0, 0.15, 0.55, 1)):
        shades.set_at((0, row), mix(top, bottom, share))
    ball = pygame.transform.smoothscale(shades, (2 * radius, 2 * radius))
    disc = pygame.Surface((4 * radius, 4 * radius), pygame.SRCALPHA)
    disc.fill((*WHITE, 0))
    pygame.draw.circle(disc, WHITE, disc.get_rect().center, 2 * radius)
    ball.blit(pygame.transform.smoothscale(disc, ball.size), special_flags=pygame.BLEND_RGBA_MULT)
    return ball
