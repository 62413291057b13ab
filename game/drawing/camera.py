"""Which part of a board is on show, and where each cell is."""

from math import ceil, floor

from game.core.grid import Cell
from game.widgets.box import Box, Point
from game.widgets.easing import clamp

# The water that is left round a board, in cells: on a plain page, and on the open sea.
SHORE = 0.2
OPEN_SHORE = 0.34
LARGEST_CELL = 104  # design units; a small board is enlarged no further than this
CLOSEST_CELL = 64  # design units; zooming in stops when a cell is this large
ZOOM_STEP = 1.3  # how many times larger one step of zoom makes a cell


class Camera:
    """The zoom and pan of one board. It converts between cells and points on the screen."""

    def __init__(self) -> None:
        """Start fully zoomed out, with placeholder sizes until `aim` is called."""
        self.zoom = 1.0  # at 1, the whole board is on show
        self.view = Box(0, 0, 1, 1)  # the part of the screen that shows the board
        self.pixels = 1  # in a cell's side: a whole number, so that tiles meet exactly
        self.origin = (0, 0)  # the board's top left, in pixels
        self._unit = 1.0  # pixels to a design unit
        self._fitted_cell = 1.0  # a cell's side in design units, when the whole board is on show
        self._height = self._width = 1  # of the board, in cells
        self._centre = (0.5, 0.5)  # the place in the middle of the view: cells across, then down

    @property
    def cell(self) -> float:
        """The length of a cell's side, in design units."""
        return self.pixels / self._unit

    @property
    def can_zoom_in(self) -> bool:
        """Whether cells are still drawn smaller than `CLOSEST_CELL`, the limit of the zoom."""
        return self._fitted_cell * self.zoom < CLOSEST_CELL - 0.01

    def aim(self, view: Box, unit: float, height: int, width: int, shore: float) -> None:
        """Fit a `height` by `width` board into `view`, with `shore` cells of water round it.

        `unit` is the pixels to a design unit. The zoom and pan last until the board changes size.
        """
        if (height, width) != (self._height, self._width):
            self._height, self._width = height, width
            self.reset()
        self.view = view
        self._unit = unit
        room = view.inset(4)
        fitting_cell = min(room.w / (width + 2 * shore), room.h / (height + 2 * shore))
        self._fitted_cell = clamp(fitting_cell, 0.01, LARGEST_CELL)
        self._settle()

    def _settle(self) -> None:
        """Bring the zoom and the pan within their limits, and work out `pixels` and `origin`."""
        self.zoom = clamp(self.zoom, 1, max(1, CLOSEST_CELL / self._fitted_cell))
        self.pixels = max(1, int(self._fitted_cell * self.zoom * self._unit))
        across = self._limited_centre(self._centre[0], self._width, self.view.w)
        down = self._limited_centre(self._centre[1], self._height, self.view.h)
        self._centre = across, down
        x, y = self.view.centre
        self.origin = (
            round(x * self._unit - across * self.pixels),
            round(y * self._unit - down * self.pixels),
        )

    def _limited_centre(self, centre: float, cells: int, room: float) -> float:
        """Return the place nearest to `centre` that may be in the middle of the view, on one axis.

        A board `cells` long is centred if it fits in `room` design units. Otherwise it may be
        panned until one cell of water shows beyond its end.
        """
        half_view = room / self.cell / 2
        if self.zoom > 1:
            half_view -= 1
        if 2 * half_view >= cells:
            return cells / 2
        return clamp(centre, half_view, cells - half_view)

    def reset(self) -> None:
        """Go back to showing the whole board."""
        self.zoom = 1
        self._centre = self._width / 2, self._height / 2

    def zoom_by(self, steps: float, towards: Point | None = None) -> None:
        """Zoom in by some steps, or out if they are negative.

        Whatever is at the point `towards` stays there. By default that is the middle of the view.
        """
        towards = towards or self.view.centre
        old_x, old_y = self.place_at(towards)
        self.zoom *= ZOOM_STEP ** clamp(steps, -8, 8)
        self._settle()
        new_x, new_y = self.place_at(towards)
        self.pan(old_x - new_x, old_y - new_y)

    def pan(self, across: float, down: float) -> None:
        """Move the view by so many cells, as far as the board allows."""
        self._centre = self._centre[0] + across, self._centre[1] + down
        self._settle()

    def follow(self, cell: Cell) -> None:
        """Bring a cell to the middle if it is out of sight."""
        if self.box_of(cell).centre not in self.view.inset(self.cell / 2):
            self._centre = cell[1] + 0.5, cell[0] + 0.5
            self._settle()

    def place_at(self, point: Point) -> Point:
        """Return how many cells across and down a point is from the board's top left corner."""
        x = point[0] * self._unit - self.origin[0]
        y = point[1] * self._unit - self.origin[1]
        return x / self.pixels, y / self.pixels

    def cell_at(self, point: Point) -> Cell:
        """Return the row and column at a point on the screen. They may be off the board."""
        x, y = self.place_at(point)
        return floor(y), floor(x)

    def box_of(self, cell: Point, height: int = 1, width: int = 1) -> Box:
        """Return where a cell is on the screen, or the `height` by `width` block that it starts."""
        side = self.cell
        x, y = self.origin[0] / self._unit, self.origin[1] / self._unit
        return Box(x + cell[1] * side, y + cell[0] * side, width * side, height * side)

    def in_sight(self, within: Box) -> tuple[range, range]:
        """Return the rows and the columns that are on show within a box.

        They may include one ring of water round the board, so they can start at -1.
        """
        seen = self.view.within(within)
        left, top = self.place_at((seen.x, seen.y))
        right, bottom = self.place_at((seen.right, seen.bottom))
        rows = range(max(-1, floor(top)), min(self._height + 1, ceil(bottom)))
        columns = range(max(-1, floor(left)), min(self._width + 1, ceil(right)))
        return rows, columns
