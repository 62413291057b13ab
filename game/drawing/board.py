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
from game.widgets.theme import INK, WHITE, Colour, Style, Theme, mix

# Lengths are in design units.
READABLE_CELL = 18  # if the whole board fits only with smaller cells, the zoom buttons show
ZOOM_STRIP_WIDTH = 34
PAN_STEP = 80  # how far one press of a key moves the view
SMALL_CELL = 15
MOST_LETTERS_ON_SMALL_CELLS = 80
MOST_CROSSES = 400  # more would be too many to read

CROSS_COLOUR: Colour = (196, 48, 40)
TICK_COLOUR: Colour = (20, 122, 62)
# A halo must not be mistaken for the sand, or for the search's cursor.
HALO_ON_DARK: Colour = (255, 110, 230)
HALO_ON_LIGHT: Colour = (176, 16, 150)

# It handles a press on a cell, and may start a drag.
CellPressHandler = Callable[[Cell, Press], Drag | None]


class BoardView:
    """A board that can be zoomed and panned. A screen keeps one, and draws it with `drawn`.

    `camera` says where each cell is, and `layer` holds the picture of the land. The methods that
    draw marks are for use inside the `with` block of `drawn`.
    """

    def __init__(self, name: str = "board", *, is_raw: bool = False) -> None:
        """Start a view of a whole board. With `is_raw`, it is drawn as 0s and 1s.

        `name` names its control, so two boards on one screen need different names.
        """
        self.name = name  # of its control
        self.is_raw = is_raw  # whether it is drawn as 0s and 1s, with no coastline
        self.is_numbered = False  # whether its land bears numbers, which letters must not hide
        self.camera = Camera()
        self.layer = SeaLayer()
        self._diagonals = False
        # The solution, the families and the board's size when `colour_families` last ran.
        self._coloured_for: tuple[Solution, Mapping[int, int] | None, Cell] | None = None

    @contextmanager
    def drawn(
        self,
        frame: Frame,
        box: Box,
        grid: Grid,
        rules: Rules,
        *,
        press: CellPressHandler | None = None,
        numbers: float = 0,
        zooms: bool = True,
        edged: bool = False,
        behind: Colour | None = None,
        paint: Callable[[], None] = lambda: None,
    ) -> Iterator[None]:
        """Draw the board in a box. Marks that are drawn in the `with` block are cropped to it.

        `press` is called when a cell is pressed; without it, a drag pans the board.
        `numbers` is the type size for row and column numbers, or 0 for none.
        `zooms` offers the commands to zoom and pan, and `edged` shows where the grid ends.
        `behind` is the colour behind the board's round corners, if that is not the page's.
        `paint` is called to colour the land, once the size of a cell is known.
        """
        theme = frame.theme
        view = box.inset()
        if numbers:
            view.take_top(numbers * 1.3)
            view.take_left(numbers * (0.5 + 0.62 * len(str(grid.height - 1))))
        fitted_cell = min(view.w / grid.width, view.h / grid.height)
        has_buttons = zooms and fitted_cell < READABLE_CELL
        zoom_strip = view.take_right(ZOOM_STRIP_WIDTH) if has_buttons else None
        self._diagonals = rules.diagonals
        shore = OPEN_SHORE if theme.is_open_sea else SHORE
        self.camera.aim(view, frame.unit, grid.height, grid.width, shore)
        pressed = partial(self._press, grid, press)
        frame.add(Control(self.name, view, press=pressed, wheel=self._zoom_by_wheel, radius=13))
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
        elif self.camera.zoom > 1:  # without a border, cropped land would seem to end in mid-ocean
            frame.outline(view.inset(-2), theme.panel, 6, 3)
        if numbers:
            self._number_rows_and_columns(frame, box, grid, Style("bold", numbers))
        if zooms:
            self._offer_zoom_and_pan(frame, zoom_strip)
        frame.offer(raw_toggle(self))

    def _press(self, grid: Grid, pressed: CellPressHandler | None, press: Press) -> Drag | None:
        """Pass a press on a cell to `pressed`. Any other press, or the middle button, pans.

        Returns the drag that begins, or None if `pressed` starts none.
        """
        cell = self.camera.cell_at(press.point)
        if pressed and press.button != "middle" and cell in grid:
            return pressed(cell, press)
        return self.panning(press.point)

    def panning(self, start: Point) -> Drag:
        """Return a drag that pans the board, so that what is at `start` follows the pointer."""
        held_x, held_y = self.camera.place_at(start)

        def pull(point: Point) -> None:
            """Pan the board so that the place which was pressed lies under `point`."""
            x, y = self.camera.place_at(point)
            self.camera.pan(held_x - x, held_y - y)

        return Drag(pull)

    def _zoom_by_wheel(self, wheel: Wheel) -> None:
        """Zoom in or out about the pointer, by as many steps as the wheel turned."""
        self.camera.zoom_by(wheel.steps, wheel.point)

    def _offer_zoom_and_pan(self, frame: Frame, strip: Box | None) -> None:
        """Offer the shortcuts that zoom and pan, and draw zoom buttons in `strip`, if any."""
        camera = self.camera
        is_zoomed = camera.zoom > 1
        zoom_in, zoom_out = partial(camera.zoom_by, 1), partial(camera.zoom_by, -1)
        commands = (
            Command("Whole board", camera.reset, ("ctrl+0",), is_zoomed, "fit"),
            Command("Zoom out", zoom_out, ("ctrl+-",), is_zoomed, "minus", repeats=True),
            Command(
                "Zoom in", zoom_in, ("ctrl++", "ctrl+="), camera.can_zoom_in, "plus", repeats=True
            ),
        )
        cells_a_press = PAN_STEP / camera.cell
        for arrow, (down, right) in ARROWS.items():
            pan = partial(camera.pan, right * cells_a_press, down * cells_a_press)
            frame.offer(Command("Pan", pan, (f"ctrl+{arrow}",), repeats=True, listed=False))
        if not strip:
            frame.offer(*commands)
            return
        column = strip.inset(3, 8)
        for command in commands:
            name = f"{self.name} {command.label}"
            button(frame, column.take_bottom(28, 4).moved(-2, 0), command, name=name)

    def _number_rows_and_columns(self, frame: Frame, box: Box, grid: Grid, style: Style) -> None:
        """Draw numbers above and left of the board, leaving some out if they would touch."""
        camera, colour = self.camera, frame.theme.text
        view = camera.view
        first_cell = camera.box_of((0, 0))
        most_digits = len(str(max(grid.height, grid.width) - 1))
        widest = frame.width_of("0" * most_digits, style)
        every = ceil((widest + style.size * 0.4) / camera.cell)
        if every >= 3:  # counting in fives is easier than in threes or fours
            every = 5 * ceil(every / 5)
        top = max(box.y + style.size * 0.8, first_cell.y - camera.cell * 0.2 - style.size * 0.7)
        right = max(view.x, first_cell.x - camera.cell * 0.2) - 5
        for c in range(0, grid.width, every):
            x = camera.box_of((0, c)).centre[0]
            if view.x <= x <= view.right - widest / 2:
                place = Box.around((x, top), widest + 2, 1)
                frame.text(str(c), place, style, colour, "centre")
        for r in range(0, grid.height, every):
            y = camera.box_of((r, 0)).centre[1]
            if max(view.y, top + style.size) <= y <= view.bottom - style.size / 2:
                place = Box(right - widest - 2, y, widest + 2, 0)
                frame.text(str(r), place, style, colour, "right")

    def pointed_cell(self, frame: Frame) -> Cell | None:
        """Return the cell under the pointer, or None if the pointer is not over this view.

        The cell may be off the grid, in the water round it.
        """
        point = frame.pointer_on(self.name)
        return self.camera.cell_at(point) if point else None

    def colour_families(
        self, solution: Solution, families: Mapping[int, int] | None = None
    ) -> None:
        """Colour each island by its family. Call this from the `paint` that is given to `drawn`.

        `families` gives islands other numbers to be coloured by, such as the player's tags. An
        island that it leaves out is plain.
        """
        wanted = solution, families, self.layer.size
        last = self._coloured_for
        # Solutions are compared by identity, since comparing two vast ones is slow.
        if last and last[0] is solution and last[1:] == wanted[1:]:
            return
        self._coloured_for = wanted
        numbered = enumerate(solution.family_of) if families is None else families.items()
        self.layer.paint_only(
            (solution.islands[island], look_of(family)) for island, family in numbered
        )

    def family_letters(self, frame: Frame, solution: Solution) -> None:
        """Draw its family's letter on the first cell of every island."""
        places = zip(solution.first_cells, solution.family_of, strict=True)
        self.letters(frame, places, len(solution.islands))

    def letters(self, frame: Frame, places: Iterable[tuple[Cell, int]], final_count: int) -> None:
        """Draw a family's letter on a cell, for each pair of a cell and a family in `places`.

        Nothing is drawn if there are many letters and the cells are small. That is judged by
        `final_count`, the number there will be in the end, so that none vanishes as more appear.
        """
        camera = self.camera
        if final_count > MOST_LETTERS_ON_SMALL_CELLS and camera.cell < SMALL_CELL:
            return
        radius = frame.pixels(self._badge_radius)
        rows, columns = camera.in_sight(frame.visible.inset(-camera.cell))
        for (r, c), family in places:
            if r in rows and c in columns:
                frame.picture(badge(family, radius), self._badge_centre((r, c)))

    def badge_icon(self, frame: Frame, cell: Cell, icon: str) -> None:
        """Draw an icon on a dark disc, where a letter for this cell would go."""
        centre = self._badge_centre(cell)
        frame.disc(centre, self._badge_radius, INK)
        frame.icon(icon, centre, self._badge_radius * 1.7, WHITE)

    @property
    def _badge_radius(self) -> float:
        """The radius of the disc under a letter, in design units."""
        return clamp(self.camera.cell * 0.25, 8, 17)

    def _badge_centre(self, cell: Cell) -> Point:
        """Return where a cell's letter goes."""
        camera = self.camera
        # A letter would hide a small cell, so it stands in the water above and to the left.
        aside = camera.cell / 2 + 6 if camera.cell < 20 else 0
        if self.is_raw or self.is_numbered:  # it must not hide the cell's digit either
            aside = max(aside, camera.cell * 0.36)
        # It stands aside only as far as it can without leaving the view.
        room = camera.view.inset(self._badge_radius)
        x, y = camera.box_of(cell).centre
        return max(x - aside, min(x, room.x)), max(y - aside, min(y, room.y))

    def stamp(
        self, frame: Frame, cells: Cells, colour: Colour, by: Point = (0, 0), alpha: int = 255
    ) -> None:
        """Draw `cells` as an island over the board, slid `by` so many rows and columns.

        An `alpha` below 255 makes it see-through.
        """
        tiles = bare_tiles(self.camera.pixels, frame.theme, self._diagonals)
        look = Look(colour)

        def tile_for(around: int) -> pygame.Surface:
            """Return the tile for a cell with these surroundings, as see-through as was asked."""
            tile = tiles.tile(around, look)
            if alpha < 255:
                tile = tile.copy()
                tile.fill((*WHITE, alpha), special_flags=pygame.BLEND_RGBA_MULT)
            return tile

        self._draw_tiles(frame, cells, tile_for, by, inland=True)

    def outline(self, frame: Frame, cells: Cells, colour: Colour, by: Point = (0, 0)) -> None:
        """Draw a line round any set of cells, slid `by` so many rows and columns."""
        tiles = bare_tiles(self.camera.pixels, frame.theme, self._diagonals)
        self._draw_tiles(frame, cells, partial(tiles.rim, colour=colour), by, inland=False)

    def halo(self, frame: Frame, cells: Cells) -> None:
        """Draw a broad ring in the water round some islands, to point them out to a class."""
        tiles = bare_tiles(self.camera.pixels, frame.theme, self._diagonals)
        ring = partial(tiles.halo, colour=halo_colour(frame.theme))
        self._draw_tiles(frame, cells, ring, (0, 0), inland=False, shore=True)

    def _draw_tiles(
        self,
        frame: Frame,
        cells: Cells,
        tile_for: Callable[[int], pygame.Surface],
        by: Point,
        *,
        inland: bool,
        shore: bool = False,
    ) -> None:
        """Draw a tile on each of `cells`, slid `by` so many rows and columns.

        `tile_for` gives the tile for a cell's surroundings. `inland` includes the cells that touch
        no water, and `shore` adds the water next to the cells.
        """
        if frame.is_hidden:
            return
        size = self.camera.pixels
        x, y = self.camera.origin
        down, right = by
        origin = x + round(right * size), y + round(down * size)
        coast = coast_of(cells, self._diagonals, frame.theme, shore)
        blit_coast(frame.surface, coast, tile_for, origin, size, inland=inland)

    def spotlight(self, frame: Frame, islands: Iterable[tuple[Cells, Colour]]) -> None:
        """Dim the whole board, and then draw these islands over it, each in its colour."""
        veil_with_sea(frame, self.camera.view, 0.7)
        # Islands of one colour are drawn as one set of cells, since there may be thousands.
        by_colour: defaultdict[Colour, list[Cells]] = defaultdict(list)
        for cells, colour in islands:
            by_colour[colour].append(cells)
        for colour, (first, *others) in by_colour.items():
            self.stamp(frame, first.union(*others) if others else first, colour)

    def ring(self, frame: Frame, cell: Cell, colour: Colour, size: Cell = (1, 1)) -> None:
        """Draw a ring round a cell, or the block of `size` rows and columns that it starts."""
        self.ring_box(frame, self.camera.box_of(cell, *size), colour)

    def ring_box(self, frame: Frame, box: Box, colour: Colour) -> None:
        """Draw a ring round any box on the board, with a thickness that suits the cells' size."""
        side = self.camera.cell
        grown = box.inset(-max(1.5, 6 - side / 2))
        radius = max(4, side * 0.26)
        thickness = clamp(side * 0.06, 2, 4)
        if frame.theme.is_open_sea:  # the land may be of the ring's own colour, so it gets an edge
            frame.outline(grown.inset(-1), frame.theme.panel, radius + 1, thickness + 2)
        frame.outline(grown, colour, radius, thickness)

    def draw_flips(self, frame: Frame, start: Grid, flipped: Iterable[Cell]) -> None:
        """Draw a plus on each flipped cell that was water in `start`, and a minus on the others."""
        side = self.camera.cell
        for cell in flipped:
            top_right = cell[0] - 0.24, cell[1] + 0.24
            if start.is_land(cell):
                sunk_land = self.camera.box_of(cell).inset(side * 0.16)
                frame.outline(sunk_land, frame.theme.muted, side * 0.16, 1.5)
                self.mark(frame, top_right, "minus", CROSS_COLOUR, size=0.15)
            else:
                self.mark(frame, top_right, "plus", TICK_COLOUR, size=0.15)

    def draw_cell_number(self, frame: Frame, cell: Cell, number: int) -> None:
        """Draw a number on a white disc in a cell, such as its place in the order of a search."""
        centre = self.camera.box_of(cell).centre
        radius = clamp(self.camera.cell * 0.27, min(12, self.camera.cell / 2), 22)
        frame.disc(centre, radius, WHITE)
        text = str(number)
        style = Style("bold", radius * min(1.2, 2.4 / len(text)))
        frame.text(text, Box.around(centre, 3 * radius, radius), style, INK, "centre")

    def crosses(self, frame: Frame, cells: Cells) -> None:
        """Draw a cross on each cell or, if there are too many to read, colour the cells red."""
        if len(cells) > MOST_CROSSES:
            self.stamp(frame, cells, CROSS_COLOUR)
        else:
            for cell in cells:
                self.mark(frame, cell)

    def mark(
        self,
        frame: Frame,
        cell: Point,
        icon: str = "cross",
        colour: Colour = CROSS_COLOUR,
        size: float = 0.24,
    ) -> None:
        """Draw an icon on a coloured disc, whose radius is about `size` of a cell's side.

        The row and column of `cell` may be fractions, to put the disc off a cell's centre.
        """
        centre = self.camera.box_of(cell).centre
        side = self.camera.cell
        radius = clamp(side * size, min(6, side / 2), 17)
        frame.disc(centre, radius, colour)
        frame.icon(icon, centre, radius * 1.6, WHITE)


def halo_colour(theme: Theme) -> Colour:
    """Return the colour in which cells are pointed out."""
    return HALO_ON_DARK if theme.is_dark else HALO_ON_LIGHT


def raw_toggle(*boards: BoardView) -> Command:
    """Return the command that switches boards between a coastline and 0s and 1s.

    Each board offers its own. A screen with two boards offers another, which switches both.
    """
    is_raw = boards[0].is_raw

    def toggle() -> None:
        """Switch all the boards between drawn islands and plain 0s and 1s."""
        for board in boards:
            board.is_raw = not is_raw

    label = "Show the coastline" if is_raw else "Show the 0s and 1s"
    return Command(label, toggle, ("w",))
