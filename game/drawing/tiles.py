"""The tiles that islands are made of, drawn once for each cell size.

A cell's tile depends on its surroundings: which of the nine cells at and round it are land. They
are kept as one number with a bit for each, which is called `around` wherever it is passed.

A coast is easiest to draw around the corner where four cells meet: there are only sixteen cases.
A cell's tile is then put together from a quarter of each of its four corners.
"""

import struct
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

import pygame

from game.core.grid import LAND, WATER, Cell, Grid
from game.core.rules import CORNERS, SIDES, Rules
from game.core.solver import find_islands
from game.drawing.scenery import has_scenery, scenery_picture
from game.widgets import fonts
from game.widgets.easing import clamp
from game.widgets.icons import stroke
from game.widgets.sketch import Sketch
from game.widgets.theme import INK, LABEL_COLOURS, WHITE, Colour, Theme, mix, rgb

# The bit for each offset in a cell's surroundings, column by column. Bit 4 is the cell itself.
BIT = {(dr, dc): 1 << (dr + 1 + 3 * (dc + 1)) for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
SELF = BIT[0, 0]
# On a chequered board, two more bits say which kind of square a cell is.
PALE = 1 << 9
DARKER = 1 << 10

QUARTERS = ((0, 0), (0, 1), (1, 0), (1, 1))  # the four cells that meet at a corner
Corner = tuple[bool, ...]  # which of the QUARTERS are land
# The coast is drawn in its own colours. The other layers are drawn in white, and then tinted.
Layer = Literal["coast", "turf", "rim", "halo"]


class Band(NamedTuple):
    """The outline of one band of a coast, such as its sand. Lengths are shares of a cell's side."""

    inset: float  # how far inside the land's cells it starts; negative if it is out in the water
    outer_radius: float  # of the corners that jut into the water
    inner_radius: float  # of the corners of bays
    drop: float = 0  # how far it is moved down the screen


REEF = Band(-0.33, 0.48, 0.06)  # fainter shallows, only on the open sea
SHALLOWS = Band(-0.15, 0.34, 0.08)
CLIFF = Band(0.042, 0.238, 0.122)  # a fine line all round, which shows even on a pale sea
CLIFF_FOOT = Band(0.06, 0.22, 0.14, drop=0.055)
SAND = Band(0.06, 0.22, 0.14)
TURF = Band(0.145, 0.14, 0.22)
RIM = Band(0, 0.28, 0)

CHEQUER = rgb(0x14324F)  # a little of this is mixed into every darker square
BRIDGE_WIDTH = 0.26  # as a share of a cell's side
SMALLEST_DIGIT_CELL = 9  # pixels; in a smaller cell, a 1 is drawn as a plain square
SMALLEST_SCENERY_CELL = 26  # pixels
MOST_CHEQUERED_CELLS = 900  # a larger board has lines between its cells instead
MOST_CACHED_PIXELS = 9_000_000  # in one set of tiles
DIGITS_TO_BITS = str.maketrans({WATER: 0, LAND: 1})


class Look(NamedTuple):
    """How the top of a land cell is painted."""

    colour: Colour
    links: int = 0  # a BIT for each neighbour that the search's path runs to
    label: str = ""  # the text written on it


PLAIN = Look((0, 0, 0))  # stands for the theme's turf, whatever colour that is
FAMILY_LOOKS = tuple(map(Look, LABEL_COLOURS))


def look_of(family: int) -> Look:
    """Return the look that paints a cell in a family's colour. Colours repeat when they run out."""
    return FAMILY_LOOKS[family % len(FAMILY_LOOKS)]


def surroundings(grid: Grid) -> list[list[int]]:
    """Return, row by row, nine bits for each cell that say where there is land at and round it.

    The result includes one ring of water round the grid.
    """
    # The grid becomes one long number with 16 bits a cell, so nine shifts do every cell at once.
    stride = grid.width + 2
    padded = WATER * (stride + 1) + (2 * WATER).join(grid.rows)
    land = int.from_bytes(padded.translate(DIGITS_TO_BITS).encode("utf-16-le"), "little")
    packed = 0
    for (dr, dc), bit in BIT.items():
        shift = 16 * (dr * stride + dc)
        neighbours = land >> shift if shift > 0 else land << -shift
        packed += bit * neighbours
    count = stride * (grid.height + 2)
    cells = struct.unpack(f"<{count}H", packed.to_bytes(2 * count, "little"))
    return [list(cells[start : start + stride]) for start in range(0, count, stride)]


def is_chequered(theme: Theme, grid: Grid) -> bool:
    """Return whether a board's land is drawn in pale and darker squares, like a chessboard."""
    return theme.is_open_sea and grid.height * grid.width <= MOST_CHEQUERED_CELLS


def surroundings_in(
    theme: Theme, grid: Grid, diagonals: bool, edged: bool = False
) -> list[list[int]]:
    """Return a grid's `surroundings`, with `PALE` or `DARKER` added where the theme chequers it.

    Each island is chequered from its own first cell, so that twins look the same. On a board that
    is `edged`, for drawing on, the water has squares too.
    """
    arounds = surroundings(grid)
    if is_chequered(theme, grid):
        if edged:
            for r, c in grid.cells():
                if not grid.is_land((r, c)):
                    arounds[r + 1][c + 1] |= PALE
        for island in find_islands(grid, Rules(diagonals=diagonals)):
            first_r, first_c = min(island)
            for r, c in island:
                is_odd = (r - first_r + c - first_c) % 2
                arounds[r + 1][c + 1] |= DARKER if is_odd else PALE
    return arounds


class Tiles:
    """The tiles for one cell size and theme. Each is drawn when first wanted, and then cached."""

    has_solid_land = True  # whether a land tile with `sea` hides all that is under it

    def __init__(
        self, size: int, theme: Theme, *, diagonals: bool, sea: bool, dots: bool = True
    ) -> None:
        """Start an empty set of tiles, `size` pixels square, in which water is see-through.

        With `diagonals`, land that meets at a corner is bridged. With `sea`, land has shallows
        round it, and the water has `dots` at the corners of its cells if they are wanted.
        """
        self.size = size
        self.theme = theme
        self.diagonals = diagonals
        self.sea = sea
        self._has_dots = dots and size >= 9
        self._oversample = _oversampling_for(size)
        self._corners: dict[tuple[Corner, Layer], pygame.Surface] = {}
        self._pieces: dict[Hashable, pygame.Surface] = {}  # whole tiles, and layers of them

    def __del__(self) -> None:
        """Free the cached tiles newest first, which is far quicker than Python's own order."""
        self._empty_cache()

    def _empty_cache(self) -> None:
        """Free the cached tiles, newest first.

        That order is far quicker, since SDL looks each one up in a list that starts at the newest.
        """
        while self._pieces:
            self._pieces.popitem()

    def tile(self, around: int, look: Look | None) -> pygame.Surface:
        """Return the tile for a cell with these surroundings. With no look, land is bare sand."""
        key = around, look
        return self._pieces.get(key) or self._cached(key, lambda: self._new_tile(around, look))

    def row(self, arounds: Sequence[int], looks: Sequence[Look]) -> list[pygame.Surface]:
        """Return the tiles for many cells. If all are cached, this is far quicker than `tile`."""
        try:
            return list(map(self._pieces.__getitem__, zip(arounds, looks, strict=True)))
        except KeyError:
            return list(map(self.tile, arounds, looks))

    def rim(self, around: int, colour: Colour) -> pygame.Surface:
        """Return a tile with one cell's part of a line that runs round a set of cells."""
        return self._cached(("rim", around, colour), lambda: self._tinted(around, "rim", colour))

    def halo(self, around: int, colour: Colour) -> pygame.Surface:
        """Return a tile with one cell's part of a broad ring in the water round an island.

        `around` has a bit for the cell and for each of its neighbours, set where there is land.
        """
        return self._cached(("halo", around, colour), lambda: self._tinted(around, "halo", colour))

    def _cached(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """Return the picture cached under `key`, calling `make` for it if there is none.

        A cache that has grown too large is emptied first.
        """
        if (piece := self._pieces.get(key)) is None:
            if len(self._pieces) * (self.size**2 + 200) > MOST_CACHED_PIXELS:
                self._empty_cache()
            piece = self._pieces[key] = make()
        return piece

    def _tinted(self, around: int, layer: Layer, colour: Colour) -> pygame.Surface:
        """Return a new picture of one of a tile's white layers, in a colour."""
        tile = self._cached((layer, around), lambda: self._join_corners(around, layer)).copy()
        tile.fill((*colour, 255), special_flags=pygame.BLEND_RGBA_MULT)
        return tile

    def _new_tile(self, around: int, look: Look | None) -> pygame.Surface:
        """Return a newly drawn tile: its coast and, on land, any turf, scenery, path and label."""
        if not look or not around & SELF:
            tile = self._join_corners(around, "coast")
            if around & PALE:
                tile.blit(self._cached("square", self._water_square))
            return tile
        square = around & (PALE | DARKER)
        around &= ~(PALE | DARKER)
        is_plain = look is PLAIN
        if is_plain:
            look = Look(self.theme.turf)
        tile = self.tile(around, None).copy()
        turf_colour = mix(look.colour, CHEQUER, 0.12 if square == DARKER else 0)
        tile.blit(self._tinted(around, "turf", turf_colour))
        if not square:
            self._draw_seams(tile, around, look)
        elif is_plain and self.size >= SMALLEST_SCENERY_CELL and has_scenery(*_land_round(around)):
            picture = scenery_picture(self.size, self.theme)
            tile.blit(picture, picture.get_rect(center=tile.get_rect().center))
        ink = _ink_on(look.colour)
        if look.links and self.size >= 6:
            path_colour = mix(look.colour, ink, 0.62 if ink == WHITE else 0.4)
            path = look.links, bool(look.label), path_colour
            tile.blit(self._cached(("path", *path), lambda: self._path_picture(*path)))
        if look.label:
            _write_label(tile, look.label, ink, 0.3)
        return tile

    def _join_corners(self, around: int, layer: Layer) -> pygame.Surface:
        """Return one layer of a tile, made from a quarter of each of its four corners' pictures."""
        size = self.size
        half = size // 2
        is_solid = self.sea and layer == "coast" and around & SELF  # its shallows fill the cell
        tile = pygame.Surface((size, size), 0 if is_solid else pygame.SRCALPHA)
        for r, c in QUARTERS:
            corner = tuple(bool(around & BIT[r + dr - 1, c + dc - 1]) for dr, dc in QUARTERS)
            if (corner, layer) not in self._corners:
                self._corners[corner, layer] = self._corner_picture(corner, layer)
            tile.blit(self._corners[corner, layer], (c * size - half, r * size - half))
        return tile

    def _corner_picture(self, corner: Corner, layer: Layer) -> pygame.Surface:
        """Return a picture of one layer, a cell across, centred on a corner of four cells."""
        side = self.size * self._oversample
        large = pygame.Surface((side, side), pygame.SRCALPHA)
        middle = self.size // 2 * self._oversample
        if layer == "coast":
            self._draw_coast(large, middle, corner)
        else:
            self._draw_white_layer(large, middle, corner, layer)
        return pygame.transform.smoothscale(large, (self.size, self.size))

    def _draw_coast(self, large: pygame.Surface, middle: int, corner: Corner) -> None:
        """Draw the shallows, cliffs and sand round a corner at the pixel (`middle`, `middle`)."""
        theme = self.theme
        side = large.width
        large.fill((*theme.sand, 0))
        if self.sea:
            large.fill((*theme.shallows, 0))
            if theme.is_open_sea:
                _draw_band(large, middle, corner, REEF, theme.shallows)
                large.fill((*WHITE, 110), special_flags=pygame.BLEND_RGBA_MULT)
            # A wholly clear pixel would take on the sand's colour below, and so leave a fringe.
            large.fill((0, 0, 0, 1), special_flags=pygame.BLEND_RGBA_MAX)
            _draw_band(large, middle, corner, SHALLOWS, theme.shallows)
            if self._has_dots:
                dot = max(0.8 * self._oversample, side * 0.022)
                pygame.draw.circle(large, mix(theme.sea, theme.muted, 0.42), (middle, middle), dot)
        top_left, top_right, bottom_left, bottom_right = corner
        meets_only_here = top_left == bottom_right != top_right == bottom_left
        for band, colour in ((CLIFF, theme.cliff), (CLIFF_FOOT, theme.cliff), (SAND, theme.sand)):
            _draw_band(large, middle, corner, band, colour)
            if self.diagonals and meets_only_here:
                reach = pygame.Vector2(side, side if top_left else -side) * 0.3
                centre = pygame.Vector2(middle, middle + band.drop * side)
                stroke(large, colour, [centre - reach, centre + reach], BRIDGE_WIDTH * side)

    def _draw_white_layer(
        self, large: pygame.Surface, middle: int, corner: Corner, layer: Layer
    ) -> None:
        """Draw the turf, rim or halo in white, round a corner at the pixel (`middle`, `middle`)."""
        large.fill((*WHITE, 0))
        band, width = self._band_of(layer)
        _draw_band(large, middle, corner, band, WHITE)
        if width:
            hole = Band(band.inset + width, band.outer_radius - width, band.inner_radius + width)
            inside = pygame.Surface(large.size, pygame.SRCALPHA)
            _draw_band(inside, middle, corner, hole, (0, 0, 0))
            large.blit(inside, special_flags=pygame.BLEND_RGBA_SUB)

    def _band_of(self, layer: Layer) -> tuple[Band, float]:
        """Return a white layer's outer edge, and the width of its line, or 0 if it is filled in.

        The width is a share of a cell's side, and is greater for small cells so that it shows.
        """
        if layer == "halo":
            width = clamp(4.5 / self.size, 0.11, 0.3)
            return Band(-0.08 - width, 0.46, 0.02), width
        if layer == "rim":
            return RIM, clamp(2.4 / self.size, 0.07, 0.25)
        return TURF, 0

    def _water_square(self) -> pygame.Surface:
        """Return the faint square that marks a cell of water, on a board that is for drawing on."""
        sketch = Sketch(self.size, WHITE)
        sketch.block(WHITE, (5, 5), (90, 90), 14)
        square = sketch.picture()
        square.set_alpha(24 if self.theme.is_dark else 42)
        return square

    def _draw_seams(self, tile: pygame.Surface, around: int, look: Look) -> None:
        """Draw a faint line where a tile meets land above it or to its left.

        The lines let the cells of an island be counted. Tiny tiles get none.
        """
        smallest_cell = 7 if self.sea else 11
        if self.size < smallest_cell:
            return
        colour = mix(look.colour, INK, 0.24)
        thickness = max(1, self.size // 56)
        start = round(self.size * 0.17)
        length = self.size - 2 * start
        if around & BIT[0, -1]:
            tile.fill(colour, (0, start, thickness, length))
        if around & BIT[-1, 0]:
            tile.fill(colour, (start, 0, length, thickness))

    def _path_picture(self, links: int, is_labelled: bool, colour: Colour) -> pygame.Surface:
        """Return a clear tile with a line from its centre towards each neighbour in `links`.

        On a labelled cell the lines start further out, to leave room for the label.
        """
        side = self.size * 2
        large = pygame.Surface((side, side), pygame.SRCALPHA)
        large.fill((*colour, 0))
        centre = pygame.Vector2(side / 2, side / 2)
        for (dr, dc), bit in BIT.items():
            if links & bit:
                way = pygame.Vector2(dc, dr) * side
                label_reach = 0.4 if dc else 0.27  # a label is wider than it is tall
                start = centre + way * label_reach if is_labelled else centre
                stroke(large, colour, [start, centre + way], max(2.5, side * 0.075))
        return pygame.transform.smoothscale(large, (self.size, self.size))


class DigitTiles(Tiles):
    """Tiles that show a board as a program sees it: 0s and 1s, with no coast to say what joins."""

    has_solid_land = False

    def _new_tile(self, around: int, look: Look | None) -> pygame.Surface:
        """Return a newly drawn 0 or 1. Painted land gets a coloured square, and its label."""
        theme = self.theme
        is_land = bool(around & SELF)
        tile = pygame.Surface((self.size, self.size), pygame.SRCALPHA)
        text, ink = (LAND, theme.accent) if is_land else (WATER, theme.muted)
        if is_land and look and look is not PLAIN:
            text = look.label or LAND
            ink = _ink_on(look.colour)
            square = tile.get_rect().inflate(-self.size // 12, -self.size // 12)
            pygame.draw.rect(tile, look.colour, square, border_radius=self.size // 7)
        if self.size >= SMALLEST_DIGIT_CELL:
            digit_share = 0.64 if is_land else 0.42
            _write_label(tile, text, ink, 0.3 if len(text) > 1 else digit_share)
        elif is_land and ink == theme.accent:
            tile.fill(ink, (0, 0, max(1, self.size - 1), max(1, self.size - 1)))
        return tile


def _oversampling_for(size: int) -> int:
    """Return how many times too large to draw a tile of `size` pixels, to smooth it by shrinking.

    It is a power of two, since by any other factor `smoothscale` darkens colours a little.
    """
    if size < 16:
        return 8
    return 4 if size < 100 else 2


def _land_round(around: int) -> tuple[int, int]:
    """Return how many of a cell's sides touch land, and how many of its corners touch only land."""
    sides = sum(bool(around & BIT[way]) for way in SIDES.values())
    blocks = (BIT[dr, 0] | BIT[dr, dc] | BIT[0, dc] for dr, dc in CORNERS.values())
    corners = sum(around & block == block for block in blocks)
    return sides, corners


def _ink_on(colour: Colour) -> Colour:
    """Return the colour for text on this background: white on a dark one, and dark on a pale."""
    return WHITE if sum(colour) < 360 else INK


def _write_label(tile: pygame.Surface, text: str, ink: Colour, share: float) -> None:
    """Draw text in the middle of a tile, small enough to fit and at most `share` of its height."""
    pixels = round(tile.height * min(share, 1.02 / len(text)))
    line = fonts.render(text, "mono", max(1, pixels), ink)
    tile.blit(line, line.get_rect(center=tile.get_rect().center))


def _draw_band(
    onto: pygame.Surface, middle: int, corner: Corner, band: Band, colour: Colour
) -> None:
    """Fill the land round a corner, out to a band's outline, on a picture that is a cell across.

    The corner is at the pixel (`middle`, `middle`).
    """
    side = onto.width

    def block(quarter: Cell, inset: float) -> pygame.Rect:
        """Return one of the four cells, drawn back from the corner and running off the picture."""
        is_below, is_right = quarter
        x = middle + inset * side if is_right else middle - inset * side - 2 * side
        y = middle + inset * side if is_below else middle - inset * side - 2 * side
        return pygame.Rect(round(x), round(y + band.drop * side), 2 * side, 2 * side)

    land = [quarter for quarter, is_land in zip(QUARTERS, corner, strict=True) if is_land]
    if len(land) >= 3:  # fill everything, and cut out the bay if there is one
        layer = pygame.Surface(onto.size, pygame.SRCALPHA)
        layer.fill(colour)
        for bay in set(QUARTERS) - set(land):
            radius = round(band.inner_radius * side)
            pygame.draw.rect(layer, (*colour, 0), block(bay, -band.inset), border_radius=radius)
        onto.blit(layer)
    else:
        blocks = [block(quarter, band.inset) for quarter in land]
        if len(land) == 2 and corner[0] != corner[3]:  # side by side, so one straight coast
            blocks = [blocks[0].union(blocks[1])]
        for rect in blocks:
            pygame.draw.rect(onto, colour, rect, border_radius=round(band.outer_radius * side))
