"""Which part of a board is on show, and where each cell is."""

from math import ceil, floor

from game.core.grid import Cell
from game.widgets.box import Box, Point
from game.widgets.easing import clamp

SHORE, OPEN_SHORE = 0.2, 0.34  # of a cell: water around the board, on a page and at sea
LARGEST_CELL = 104  # design units
CLOSEST_CELL = 64
ZOOM_STEP = 1.3


class Camera:
    def __init__(self) -> None:
        self.zoom = 1.0
        self.view = Box(0, 0, 1, 1)
        self.pixels = 1  # in a cell's side: a whole number, so that tiles meet exactly
        self.origin = (0, 0)  # the board's top left, in pixels
        self._unit = self._fitted = 1.0
        self._height = self._width = 1
        self._centre = (0.5, 0.5)  # in cells, across then down

    @property
    def cell(self) -> float:
        """A cell's side in design units."""
        return self.pixels / self._unit

    @property
    def can_zoom_in(self) -> bool:
        return self._fitted * self.zoom < CLOSEST_CELL - 0.01

    def aim(self, view: Box, unit: float, height: int, width: int, shore: float) -> None:
        if (height, width) != (self._height, self._width):
            self._height, self._width = height, width
            self.reset()
        self.view, self._unit = view, unit
        room = view.inset(4)
        fits = min(room.w / (width + 2 * shore), room.h / (height + 2 * shore))
        self._fitted = clamp(fits, 0.01, LARGEST_CELL)
        self._settle()

    def _settle(self) -> None:
        self.zoom = clamp(self.zoom, 1, max(1, CLOSEST_CELL / self._fitted))
        self.pixels = max(1, int(self._fitted * self.zoom * self._unit))
        x = self._keep_in_view(self._centre[0], self._width, self.view.w)
        y = self._keep_in_view(self._centre[1], self._height, self.view.h)
        self._centre = x, y
        across, down = self.view.centre
        self.origin = (
            round(across * self._unit - x * self.pixels),
            round(down * self._unit - y * self.pixels),
        )

    def _keep_in_view(self, centre: float, cells: int, room: float) -> float:
        half = room / self.cell / 2 - (1 if self.zoom > 1 else 0)
        return cells / 2 if 2 * half >= cells else clamp(centre, half, cells - half)

    def reset(self) -> None:
        self.zoom, self._centre = 1, (self._width / 2, self._height / 2)

    def zoom_by(self, steps: float, towards: Point | None = None) -> None:
        """Whatever is at `towards` stays there."""
        towards = towards or self.view.centre
        x, y = self.place_at(towards)
        self.zoom *= ZOOM_STEP ** clamp(steps, -8, 8)
        self._settle()
        now_x, now_y = self.place_at(towards)
        self.pan(x - now_x, y - now_y)

    def pan(self, across: float, down: float) -> None:
        """Move the view by so many cells."""
        self._centre = self._centre[0] + across, self._centre[1] + down
        self._settle()

    def follow(self, cell: Cell) -> None:
        """Bring a cell to the middle if it is out of sight."""
        if self.box_of(cell).centre not in self.view.inset(self.cell / 2):
            self._centre = cell[1] + 0.5, cell[0] + 0.5
            self._settle()

    def place_at(self, point: Point) -> Point:
        """A point as fractions of cells, across then down."""
        x, y = point[0] * self._unit - self.origin[0], point[1] * self._unit - self.origin[1]
        return x / self.pixels, y / self.pixels

    def cell_at(self, point: Point) -> Cell:
        """The cell may be off the board."""
        x, y = self.place_at(point)
        return floor(y), floor(x)

    def box_of(self, cell: Point, height: int = 1, width: int = 1) -> Box:
        side = self.cell
        x, y = self.origin[0] / self._unit, self.origin[1] / self._unit
        return Box(x + cell[1] * side, y + cell[0] * side, width * side, height * side)

    def in_sight(self, within: Box) -> tuple[range, range]:
        """The rows and columns on show in a box, with one of water on each side of the board."""
        seen = self.view.within(within)
        left, top = self.place_at((seen.x, seen.y))
        right, bottom = self.place_at((seen.right, seen.bottom))
        return (
            range(max(-1, floor(top)), min(self._height + 1, ceil(bottom))),
            range(max(-1, floor(left)), min(self._width + 1, ceil(right))),
        )
