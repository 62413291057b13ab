"""A board on the screen: its zooming and panning, and the marks that can be laid over it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from math import ceil

import pygame

from game.core.grid import Cell, Cells, Grid
from game.core.rules import Rules
from game.core.solver import Solution
from game.drawing.camera import OPEN_SHORE, SHORE, Camera
from game.drawing.sea_layer import SeaLayer
from game.drawing.sprites import badge, bare_tiles, blit_coast, coast_of
from game.drawing.tiles import Look, is_chequered, look_of
from game.widgets.backdrop import veil_with_sea
from game.widgets.box import Box, Point
from game.widgets.buttons import button
from game.widgets.controls import Command, Control, Drag
from game.widgets.easing import clamp
from game.widgets.events import ARROWS, Press, Wheel
from game.widgets.frame import Frame
from game.widgets.theme import INK, WHITE, Colour, Style, mix

READABLE_CELL = 18  # design units; with smaller cells the zoom buttons show
ZOOM_STRIP = 34
MOST_CROWDED_BADGES = 80
MOST_CROSSES = 400
CROSS: Colour = (196, 48, 40)
TICK: Colour = (20, 122, 62)
# Unlike the sand, and unlike the search's cursor.
HALO_ON_DARK: Colour = (255, 110, 230)
HALO_ON_LIGHT: Colour = (176, 16, 150)

Pressed = Callable[[Cell, Press], Drag | None]


class BoardView:
    def __init__(self, name: str = "board", *, is_raw: bool = False) -> None:
        self.name = name
        self.is_raw = is_raw  # drawn as 0s and 1s
        self.camera = Camera()
        self.layer = SeaLayer()
        self._diagonals = False
        self._coloured: tuple[Solution, Mapping[int, int] | None, Cell] | None = None

    @contextmanager
    def drawn(
        self,
        frame: Frame,
        box: Box,
        grid: Grid,
        rules: Rules,
        *,
        press: Pressed | None = None,
        numbers: float = 0,
        zooms: bool = True,
        edged: bool = False,
        behind: Colour | None = None,
        paint: Callable[[], None] = lambda: None,
    ) -> Iterator[None]:
        """Draw the board. Marks made inside the `with` are cropped to it.

        `press` hears of presses on the grid. `numbers` is the text size for rows and columns.
        `edged` shows where the grid ends. `paint` is called once cells have a size.
        `behind` is the colour at its corners, where that is not the page's.
        """
        view, theme = box.inset(), frame.theme
        if numbers:
            view.take_top(numbers * 1.3)
            view.take_left(numbers * (0.5 + 0.62 * len(str(grid.height - 1))))
        fitted = min(view.w / grid.width, view.h / grid.height)
        has_buttons = zooms and fitted < READABLE_CELL
        strip = view.take_right(ZOOM_STRIP) if has_buttons else None
        self._diagonals = rules.diagonals
        shore = OPEN_SHORE if theme.is_open_sea else SHORE
        self.camera.aim(view, frame.unit, grid.height, grid.width, shore)
        pressed = partial(self._press, grid, press)
        frame.add(Control(self.name, view, press=pressed, wheel=self._wheel, radius=13))
        if not theme.is_open_sea:
            frame.fill(box, theme.sea)
        self.layer.show(grid)
        if not frame.is_hidden:
            paint()
            self.layer.draw(
                frame, self.camera, diagonals=rules.diagonals, raw=self.is_raw, edged=edged
            )
        with frame.clipped(view):
            if edged and (self.is_raw or not is_chequered(theme, grid)):
                edge = self.camera.box_of((0, 0), grid.height, grid.width).inset(-1.5)
                frame.outline(edge, mix(theme.sea, theme.muted, 0.4), 4, 1)
            yield
        if not theme.is_open_sea:
            frame.round_off(box, behind or theme.page)
        elif self.camera.zoom > 1:  # or land would seem to end in mid-ocean
            frame.outline(view.inset(-2), theme.panel, 6, 3)
        if numbers:
            self._number(frame, box, grid, Style("bold", numbers))
        if zooms:
            self._offer_zoom(frame, strip)
        frame.offer(raw_toggle(self))

    def _press(self, grid: Grid, pressed: Pressed | None, press: Press) -> Drag | None:
        cell = self.camera.cell_at(press.point)
        if pressed and press.button != "middle" and cell in grid:
            return pressed(cell, press)
        return self.panning(press.point)

    def panning(self, start: Point) -> Drag:
        """A drag that pulls the sea along."""
        x, y = self.camera.place_at(start)

        def pull(point: Point) -> None:
            now_x, now_y = self.camera.place_at(point)
            self.camera.pan(x - now_x, y - now_y)

        return Drag(pull)

    def _wheel(self, wheel: Wheel) -> None:
        self.camera.zoom_by(wheel.steps, wheel.point)

    def _offer_zoom(self, frame: Frame, strip: Box | None) -> None:
        camera, zoomed = self.camera, self.camera.zoom > 1
        closer, further = partial(camera.zoom_by, 1), partial(camera.zoom_by, -1)
        commands = (
            Command("Whole board", camera.reset, ("ctrl+0",), zoomed, "fit"),
            Command("Zoom out", further, ("ctrl+-",), zoomed, "minus", repeats=True),
            Command("Zoom in", closer, ("ctrl++", "ctrl+="), camera.can_zoom_in, "plus", True),
        )
        for arrow, (down, right) in ARROWS.items():
            stride = 80 / camera.cell
            pan = partial(camera.pan, right * stride, down * stride)
            frame.offer(Command("Pan", pan, (f"ctrl+{arrow}",), repeats=True, listed=False))
        if not strip:
            frame.offer(*commands)
            return
        column = strip.inset(3, 8)
        for command in commands:
            name = f"{self.name} {command.label}"
            button(frame, column.take_bottom(28, 4).moved(-2, 0), command, name=name)

    def _number(self, frame: Frame, box: Box, grid: Grid, style: Style) -> None:
        camera, colour = self.camera, frame.theme.text
        first, view = camera.box_of((0, 0)), camera.view
        widest = frame.width_of("0" * len(str(max(grid.height, grid.width) - 1)), style)
        every = ceil((widest + style.size * 0.4) / camera.cell)
        every = every if every < 3 else 5 * ceil(every / 5)
        top = max(box.y + style.size * 0.8, first.y - camera.cell * 0.2 - style.size * 0.7)
        right = max(view.x, first.x - camera.cell * 0.2) - 5
        for c in range(0, grid.width, every):
            x = camera.box_of((0, c)).centre[0]
            if view.x <= x <= view.right - widest / 2:
                frame.text(str(c), Box.around((x, top), widest + 2, 1), style, colour, "centre")
        for r in range(0, grid.height, every):
            y = camera.box_of((r, 0)).centre[1]
            if max(view.y, top + style.size) <= y <= view.bottom - style.size / 2:
                frame.text(
                    str(r), Box(right - widest - 2, y, widest + 2, 0), style, colour, "right"
                )

    def pointed_cell(self, frame: Frame) -> Cell | None:
        """The cell under the pointer, which may be off the grid."""
        point = frame.pointer_on(self.name)
        return self.camera.cell_at(point) if point else None

    def colour(self, solution: Solution, families: Mapping[int, int] | None = None) -> None:
        """Colour islands by their families, or by other numbers such as tags. Call from `paint`."""
        wanted, last = (solution, families, self.layer.size), self._coloured
        if not last or last[0] is not solution or last[1:] != wanted[1:]:
            self._coloured = wanted
            numbers = enumerate(solution.family_of) if families is None else families.items()
            self.layer.paint_only((solution.islands[at], look_of(n)) for at, n in numbers)

    def family_letters(self, frame: Frame, solution: Solution) -> None:
        self.letters(
            frame, zip(solution.first_cells, solution.family_of, strict=True), len(solution.islands)
        )

    def letters(self, frame: Frame, places: Iterable[tuple[Cell, int]], final_count: int) -> None:
        """A family's letter on each of some cells. A crowd of them waits for a closer zoom.

        `final_count` is how many there will be in the end, so that none vanishes midway.
        """
        camera = self.camera
        if final_count > MOST_CROWDED_BADGES and camera.cell < 15:
            return
        radius = frame.pixels(clamp(camera.cell * 0.25, 8, 17))
        rows, columns = camera.in_sight(frame.visible.inset(-camera.cell))
        # On small cells it would hide the island, so it stands in the water by the first cell.
        aside = camera.cell / 2 + 6 if camera.cell < 20 else 0
        if self.is_raw:  # clear of the digit
            aside = max(aside, camera.cell * 0.36)
        room = camera.view.inset(radius / frame.unit)
        for (r, c), family in places:
            if r in rows and c in columns:
                x, y = camera.box_of((r, c)).centre
                centre = max(x - aside, min(x, room.x)), max(y - aside, min(y, room.y))
                frame.picture(badge(family, radius), centre)

    def stamp(
        self, frame: Frame, cells: Cells, colour: Colour, by: Point = (0, 0), alpha: int = 255
    ) -> None:
        """Draw an island over the board, slid `by` so many rows and columns."""
        tiles, look = bare_tiles(self.camera.pixels, frame.theme, self._diagonals), Look(colour)

        def tile_for(around: int) -> pygame.Surface:
            tile = tiles.tile(around, look)
            if alpha < 255:
                tile = tile.copy()
                tile.fill((*WHITE, alpha), special_flags=pygame.BLEND_RGBA_MULT)
            return tile

        self._lay(frame, cells, tile_for, by, inland=True)

    def outline(self, frame: Frame, cells: Cells, colour: Colour, by: Point = (0, 0)) -> None:
        """A line round any set of cells."""
        tiles = bare_tiles(self.camera.pixels, frame.theme, self._diagonals)
        self._lay(frame, cells, partial(tiles.rim, colour=colour), by, inland=False)

    def halo(self, frame: Frame, cells: Cells) -> None:
        """A broad ring round some islands, to point them out to a room."""
        tiles = bare_tiles(self.camera.pixels, frame.theme, self._diagonals)
        ring = partial(tiles.halo, colour=HALO_ON_DARK if frame.theme.is_dark else HALO_ON_LIGHT)
        self._lay(frame, cells, ring, (0, 0), inland=False, shore=True)

    def _lay(
        self,
        frame: Frame,
        cells: Cells,
        tile_for: Callable[[int], pygame.Surface],
        by: Point,
        *,
        inland: bool,
        shore: bool = False,
    ) -> None:
        camera, size = self.camera, self.camera.pixels
        origin = camera.origin[0] + round(by[1] * size), camera.origin[1] + round(by[0] * size)
        if not frame.is_hidden:
            blit_coast(
                frame.surface,
                coast_of(cells, self._diagonals, frame.theme, shore),
                tile_for,
                origin,
                size,
                inland=inland,
            )

    def spotlight(self, frame: Frame, islands: Iterable[tuple[Cells, Colour]]) -> None:
        """Dim everything but these islands. Those of one colour are drawn together."""
        veil_with_sea(frame, self.camera.view, 0.7)
        by_colour: defaultdict[Colour, list[Cells]] = defaultdict(list)
        for cells, colour in islands:
            by_colour[colour].append(cells)
        for colour, (first, *others) in by_colour.items():
            self.stamp(frame, first.union(*others) if others else first, colour)

    def ring(self, frame: Frame, cell: Cell, colour: Colour, size: Cell = (1, 1)) -> None:
        """An outline around a cell, or around a block of `size` rows and columns."""
        self.ring_box(frame, self.camera.box_of(cell, *size), colour)

    def ring_box(self, frame: Frame, box: Box, colour: Colour) -> None:
        side = self.camera.cell
        grown = box.inset(-max(1.5, 6 - side / 2))
        radius, line = max(4, side * 0.26), clamp(side * 0.06, 2, 4)
        if frame.theme.is_open_sea:  # whose land may be of any colour, the ring's own too
            frame.outline(grown.inset(-1), frame.theme.panel, radius + 1, line + 2)
        frame.outline(grown, colour, radius, line)

    def flips(self, frame: Frame, start: Grid, flipped: Iterable[Cell]) -> None:
        """Show which cells were raised or sunk since the start."""
        side = self.camera.cell
        for cell in flipped:
            box = self.camera.box_of(cell)
            if start.is_land(cell):
                frame.outline(box.inset(side * 0.16), frame.theme.muted, side * 0.16, 1.5)
            sign, colour = ("minus", CROSS) if start.is_land(cell) else ("plus", TICK)
            self.mark(frame, (cell[0] - 0.24, cell[1] + 0.24), sign, colour, size=0.15)

    def number(self, frame: Frame, cell: Cell, number: int) -> None:
        """A cell's place in the order of a search."""
        centre, text = self.camera.box_of(cell).centre, str(number)
        radius = clamp(self.camera.cell * 0.27, min(12, self.camera.cell / 2), 22)
        frame.disc(centre, radius, WHITE)
        style = Style("bold", radius * min(1.2, 2.4 / len(text)))
        frame.text(text, Box.around(centre, 3 * radius, radius), style, INK, "centre")

    def crosses(self, frame: Frame, cells: Cells) -> None:
        """A cross on each cell or, where there are too many to read, its colour."""
        if len(cells) > MOST_CROSSES:
            self.stamp(frame, cells, CROSS)
        else:
            for cell in cells:
                self.mark(frame, cell)

    def mark(
        self,
        frame: Frame,
        cell: Point,
        icon: str = "cross",
        colour: Colour = CROSS,
        size: float = 0.24,
    ) -> None:
        """An icon on a disc."""
        centre, side = self.camera.box_of(cell).centre, self.camera.cell
        radius = clamp(side * size, min(6, side / 2), 17)
        frame.disc(centre, radius, colour)
        frame.icon(icon, centre, radius * 1.6, WHITE)


def raw_toggle(*boards: BoardView) -> Command:
    """A screen with two boards offers this again, for both."""
    is_raw = boards[0].is_raw

    def toggle() -> None:
        for board in boards:
            board.is_raw = not is_raw

    label = "Show the coastline" if is_raw else "Show the 0s and 1s"
    return Command(label, toggle, ("w",), icon="digits")
