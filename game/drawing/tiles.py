"""The pieces that islands are made of, drawn once for each cell size.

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
from game.widgets.icons import stroke
from game.widgets.sketch import Sketch
from game.widgets.theme import INK, LABEL_COLOURS, WHITE, Colour, Theme, mix, rgb

# A cell's surroundings are nine bits, column by column. Bit 4 is the cell itself.
BIT = {(dr, dc): 1 << (dr + 1 + 3 * (dc + 1)) for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
SELF = BIT[0, 0]
PALE, DARKER = 1 << 9, 1 << 10  # two more, for the squares of chequered land
AS_NUMBERS = str.maketrans({WATER: 0, LAND: 1})
QUARTERS = ((0, 0), (0, 1), (1, 0), (1, 1))
Corner = tuple[bool, ...]  # which of the QUARTERS around a corner are land
Layer = Literal["coast", "turf", "rim", "halo"]


class Band(NamedTuple):
    """One layer of a coast, in cell widths."""

    inset: float
    outer_round: float
    inner_round: float
    drop: float = 0


REEF = Band(-0.33, 0.48, 0.06)  # only at sea
SHALLOWS = Band(-0.15, 0.34, 0.08)
CLIFF = Band(0.042, 0.238, 0.122)  # a fine line all round, even on a pale sea
FOOT = Band(0.06, 0.22, 0.14, drop=0.055)
SAND = Band(0.06, 0.22, 0.14)
TURF = Band(0.145, 0.14, 0.22)
RIM = Band(0, 0.28, 0)
CHEQUER = rgb(0x14324F)  # stirred into every other cell
BRIDGE = 0.26
SMALLEST_DIGIT = 9  # pixels in a cell; in less, land is a plain square
MOST_CHEQUERED = 900  # cells in a board; a larger one has seams
SMALLEST_SCENIC = 26  # pixels in a cell
MOST_PIXELS = 9_000_000  # kept in one set of tiles


class Look(NamedTuple):
    """How the top of a land cell is painted."""

    colour: Colour
    links: int = 0  # a BIT for each neighbour that the search's path runs to
    label: str = ""


PLAIN = Look((0, 0, 0))  # stands for the theme's turf
FAMILY_LOOKS = tuple(map(Look, LABEL_COLOURS))


def look_of(family: int) -> Look:
    return FAMILY_LOOKS[family % len(FAMILY_LOOKS)]


def surroundings(grid: Grid) -> list[list[int]]:
    """Every cell's nine bits, for a grid and one ring of water around it.

    The grid is one long number with 16 bits a cell, so nine shifts of it do every cell at once.
    """
    stride = grid.width + 2
    flat = (WATER * (stride + 1) + (2 * WATER).join(grid.rows)).translate(AS_NUMBERS)
    land, around = int.from_bytes(flat.encode("utf-16-le"), "little"), 0
    for (dr, dc), bit in BIT.items():
        shift = 16 * (dr * stride + dc)
        around += bit * (land >> shift if shift > 0 else land << -shift)
    count = stride * (grid.height + 2)
    cells = struct.unpack(f"<{count}H", around.to_bytes(2 * count, "little"))
    return [list(cells[start : start + stride]) for start in range(0, count, stride)]


def is_chequered(theme: Theme, grid: Grid) -> bool:
    return theme.is_open_sea and grid.height * grid.width <= MOST_CHEQUERED


def surroundings_in(
    theme: Theme, grid: Grid, diagonals: bool, edged: bool = False
) -> list[list[int]]:
    """At sea each island is chequered from its own first cell, so that twins look the same.

    On a board that is `edged`, for drawing on, the water has squares too.
    """
    arounds = surroundings(grid)
    if is_chequered(theme, grid):
        for r, c in grid.cells() if edged else ():
            arounds[r + 1][c + 1] |= PALE * (not grid.is_land((r, c)))
        for island in find_islands(grid, Rules(diagonals=diagonals)):
            first = sum(min(island))
            for r, c in island:
                arounds[r + 1][c + 1] |= DARKER if (r + c - first) % 2 else PALE
    return arounds


class Tiles:
    has_solid_land = True  # where it has `sea`

    def __init__(
        self, size: int, theme: Theme, *, diagonals: bool, sea: bool, dots: bool = True
    ) -> None:
        """Water is see-through. With `sea` it has shallows, and perhaps `dots` at corners."""
        self.size, self.theme, self.diagonals, self.sea = size, theme, diagonals, sea
        self._has_dots = dots and size >= 9
        # Powers of two: by any other factor, smoothscale darkens colours a little.
        self._oversample = 8 if size < 16 else 4 if size < 100 else 2
        self._corners: dict[tuple[Corner, Layer], pygame.Surface] = {}
        self._pieces: dict[Hashable, pygame.Surface] = {}

    def __del__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        """Newest first: SDL looks each up in a list that starts there, as it frees them."""
        while self._pieces:
            self._pieces.popitem()

    def tile(self, around: int, look: Look | None) -> pygame.Surface:
        key = around, look
        return self._pieces.get(key) or self._kept(key, lambda: self._compose(around, look))

    def row(self, arounds: Sequence[int], looks: Sequence[Look]) -> list[pygame.Surface]:
        """The same for many cells, and far quicker when their tiles are already drawn."""
        try:
            return list(map(self._pieces.__getitem__, zip(arounds, looks, strict=True)))
        except KeyError:
            return list(map(self.tile, arounds, looks))

    def rim(self, around: int, colour: Colour) -> pygame.Surface:
        """A cell's share of a line drawn round a set of cells."""
        return self._kept(("rim", around, colour), lambda: self._tinted(around, "rim", colour))

    def halo(self, around: int, colour: Colour) -> pygame.Surface:
        """The same for a broad ring, which lies in the water."""
        return self._kept(("halo", around, colour), lambda: self._tinted(around, "halo", colour))

    def _kept(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if (piece := self._pieces.get(key)) is None:
            if len(self._pieces) * (self.size**2 + 200) > MOST_PIXELS:
                self._forget()
            piece = self._pieces[key] = make()
        return piece

    def _tinted(self, around: int, layer: Layer, colour: Colour) -> pygame.Surface:
        tile = self._kept((layer, around), lambda: self._assemble(around, layer)).copy()
        tile.fill((*colour, 255), special_flags=pygame.BLEND_RGBA_MULT)
        return tile

    def _compose(self, around: int, look: Look | None) -> pygame.Surface:
        if not look or not around & SELF:
            tile = self._assemble(around, "coast")
            if around & PALE:
                tile.blit(self._kept("square", self._water_square))
            return tile
        is_plain, square, around = look is PLAIN, around & (PALE | DARKER), around % PALE
        look = Look(self.theme.turf) if is_plain else look
        tile = self.tile(around, None).copy()
        colour = mix(look.colour, CHEQUER, 0.12 * (square == DARKER))
        tile.blit(self._tinted(around, "turf", colour))
        if not square:
            self._seams(tile, around, look)
        elif is_plain and self.size >= SMALLEST_SCENIC and has_scenery(*_touching(around)):
            picture = scenery_picture(self.size, self.theme)
            tile.blit(picture, picture.get_rect(center=tile.get_rect().center))
        ink = _ink_on(look.colour)
        if look.links and self.size >= 6:
            path = (
                look.links,
                bool(look.label),
                mix(look.colour, ink, 0.62 if ink == WHITE else 0.4),
            )
            tile.blit(self._kept(("path", *path), lambda: self._path(*path)))
        if look.label:
            _write(tile, look.label, ink, 0.3)
        return tile

    def _assemble(self, around: int, layer: Layer) -> pygame.Surface:
        size, half = self.size, self.size // 2
        is_solid = self.sea and layer == "coast" and around & SELF  # its shallows fill the cell
        tile = pygame.Surface((size, size), 0 if is_solid else pygame.SRCALPHA)
        for r, c in QUARTERS:
            corner = tuple(bool(around & BIT[r + dr - 1, c + dc - 1]) for dr, dc in QUARTERS)
            if (corner, layer) not in self._corners:
                self._corners[corner, layer] = self._draw_corner(corner, layer)
            tile.blit(self._corners[corner, layer], (c * size - half, r * size - half))
        return tile

    def _draw_corner(self, corner: Corner, layer: Layer) -> pygame.Surface:
        theme, side = self.theme, self.size * self._oversample
        large = pygame.Surface((side, side), pygame.SRCALPHA)
        middle = self.size // 2 * self._oversample
        if layer != "coast":  # drawn in white, to be tinted
            large.fill((*WHITE, 0))
            band, line = self._outline_of(layer)
            _band(large, middle, corner, band, WHITE)
            if line:
                hole = Band(band.inset + line, band.outer_round - line, band.inner_round + line)
                inside = pygame.Surface((side, side), pygame.SRCALPHA)
                _band(inside, middle, corner, hole, (0, 0, 0))
                large.blit(inside, special_flags=pygame.BLEND_RGBA_SUB)
            return pygame.transform.smoothscale(large, (self.size, self.size))
        large.fill((*theme.sand, 0))
        if self.sea:
            large.fill((*theme.shallows, 0))
            if theme.is_open_sea:
                _band(large, middle, corner, REEF, theme.shallows)
                large.fill((*WHITE, 110), special_flags=pygame.BLEND_RGBA_MULT)
            # A wholly clear pixel would take on the sand's colour below, and so leave a fringe.
            large.fill((0, 0, 0, 1), special_flags=pygame.BLEND_RGBA_MAX)
            _band(large, middle, corner, SHALLOWS, theme.shallows)
            if self._has_dots:
                dot = max(0.8 * self._oversample, side * 0.022)
                pygame.draw.circle(large, mix(theme.sea, theme.muted, 0.42), (middle, middle), dot)
        for band, colour in ((CLIFF, theme.cliff), (FOOT, theme.cliff), (SAND, theme.sand)):
            _band(large, middle, corner, band, colour)
            if self.diagonals and corner[0] == corner[3] != corner[1] == corner[2]:
                reach = pygame.Vector2(side, side if corner[0] else -side) * 0.3
                centre = pygame.Vector2(middle, middle + band.drop * side)
                stroke(large, colour, [centre - reach, centre + reach], BRIDGE * side)
        return pygame.transform.smoothscale(large, (self.size, self.size))

    def _outline_of(self, layer: Layer) -> tuple[Band, float]:
        """A tinted layer's outer edge and, if it is hollow, its width. Small cells get more."""
        if layer == "halo":
            line = min(0.3, max(0.11, 4.5 / self.size))
            return Band(-0.08 - line, 0.46, 0.02), line
        return (RIM, min(0.25, max(0.07, 2.4 / self.size))) if layer == "rim" else (TURF, 0)

    def _water_square(self) -> pygame.Surface:
        sketch = Sketch(self.size, WHITE)
        sketch.block(WHITE, (5, 5), (90, 90), 14)
        square = sketch.picture()
        square.set_alpha(15 if self.theme.is_dark else 42)
        return square

    def _seams(self, tile: pygame.Surface, around: int, look: Look) -> None:
        """Faint lines between land cells keep them countable."""
        if self.size >= (7 if self.sea else 11):
            colour, line = mix(look.colour, INK, 0.24), max(1, self.size // 56)
            start = round(self.size * 0.17)
            if around & BIT[0, -1]:
                tile.fill(colour, (0, start, line, self.size - 2 * start))
            if around & BIT[-1, 0]:
                tile.fill(colour, (start, 0, self.size - 2 * start, line))

    def _path(self, links: int, is_labelled: bool, colour: Colour) -> pygame.Surface:
        side = self.size * 2
        large = pygame.Surface((side, side), pygame.SRCALPHA)
        large.fill((*colour, 0))
        centre = pygame.Vector2(side / 2, side / 2)
        for (dr, dc), bit in BIT.items():
            if links & bit:
                way = pygame.Vector2(dc, dr) * side
                start = centre + way * ((0.4 if dc else 0.27) if is_labelled else 0)
                stroke(large, colour, [start, centre + way], max(2.5, side * 0.075))
        return pygame.transform.smoothscale(large, (self.size, self.size))


class DigitTiles(Tiles):
    """A board as a program sees it: squares of 0 and 1, with no coast to say what joins."""

    has_solid_land = False

    def _compose(self, around: int, look: Look | None) -> pygame.Surface:
        theme, is_land = self.theme, bool(around & SELF)
        tile = pygame.Surface((self.size, self.size), pygame.SRCALPHA)
        text, ink = (LAND, theme.accent) if is_land else (WATER, theme.muted)
        if is_land and look and look is not PLAIN:
            text, ink = look.label or LAND, _ink_on(look.colour)
            square = tile.get_rect().inflate(-self.size // 12, -self.size // 12)
            pygame.draw.rect(tile, look.colour, square, border_radius=self.size // 7)
        if self.size >= SMALLEST_DIGIT:
            _write(tile, text, ink, 0.3 if len(text) > 1 else 0.64 if is_land else 0.42)
        elif is_land and ink == theme.accent:
            tile.fill(ink, (0, 0, max(1, self.size - 1), max(1, self.size - 1)))
        return tile


def _touching(around: int) -> tuple[int, int]:
    """How many sides are land; and how many corners are, between two such sides."""
    sides = sum(bool(around & BIT[way]) for way in SIDES.values())
    blocks = (BIT[dr, 0] | BIT[dr, dc] | BIT[0, dc] for dr, dc in CORNERS.values())
    return sides, sum(around & block == block for block in blocks)


def _ink_on(colour: Colour) -> Colour:
    return WHITE if sum(colour) < 360 else INK


def _write(tile: pygame.Surface, text: str, ink: Colour, share: float) -> None:
    """`share` is the most of the tile's height that the text may take."""
    pixels = round(tile.height * min(share, 1.02 / len(text)))
    line = fonts.render(text, "mono", max(1, pixels), ink)
    tile.blit(line, line.get_rect(center=tile.get_rect().center))


def _band(onto: pygame.Surface, middle: int, corner: Corner, band: Band, colour: Colour) -> None:
    """Paint one layer of the coast around a corner."""
    side = onto.width

    def block(quarter: Cell, inset: float) -> pygame.Rect:
        """A cell, running on beyond the picture on its two far sides."""
        x = middle + inset * side if quarter[1] else middle - inset * side - 2 * side
        y = middle + inset * side if quarter[0] else middle - inset * side - 2 * side
        return pygame.Rect(round(x), round(y + band.drop * side), 2 * side, 2 * side)

    land = [quarter for quarter, is_land in zip(QUARTERS, corner, strict=True) if is_land]
    if len(land) >= 3:
        layer = pygame.Surface(onto.size, pygame.SRCALPHA)
        layer.fill(colour)
        for bay in set(QUARTERS) - set(land):
            radius = round(band.inner_round * side)
            pygame.draw.rect(layer, (*colour, 0), block(bay, -band.inset), border_radius=radius)
        onto.blit(layer)
    else:
        blocks = [block(quarter, band.inset) for quarter in land]
        if len(land) == 2 and corner[0] != corner[3]:  # side by side, so one straight coast
            blocks = [blocks[0].union(blocks[1])]
        for rect in blocks:
            pygame.draw.rect(onto, colour, rect, border_radius=round(band.outer_round * side))
