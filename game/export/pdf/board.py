"""A board, or part of one, in black and white."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

from reportlab.pdfgen.canvas import Canvas

from game.core.grid import LAND, Cell, Cells, Grid
from game.core.jobs import Steps
from game.export.pdf.coast import UNIT, bridges, coasts
from game.export.pdf.text import NOTE, TITLE

LAND_GREY, SEA_LINE_GREY, LAND_LINE_GREY = 0.8, 0.72, 0.35
RULER = 13  # points of room for row and column numbers
PEEK = 0.45  # of a cell: how much shows beyond a cut edge, to say whether land goes on
CORNERS_AT_ONCE, LABELS_AT_ONCE = 1000, 100  # drawn between pauses


@dataclass(frozen=True)
class Figure:
    grid: Grid
    rows: range  # the part that is shown
    columns: range
    diagonals: bool = False
    labels: Mapping[Cell, str] = field(default_factory=dict)
    ringed: Cells = frozenset()
    outlined: Cells = frozenset()  # whole islands, with a heavy coast
    numbered: bool = False

    @classmethod
    def whole(cls, grid: Grid, *, diagonals: bool) -> Self:
        return cls(grid, range(grid.height), range(grid.width), diagonals)

    def cell_to_fit(self, width: float, height: float) -> float:
        """The largest cell, in points, that keeps the figure within a box."""
        left, top, right, bottom = self._edges()
        ruler = RULER * self.numbered
        return min((width - ruler) / (right - left), (height - ruler) / (bottom - top))

    def size(self, cell: float) -> tuple[float, float]:
        left, top, right, bottom = self._edges()
        ruler = RULER * self.numbered
        return (right - left) * cell + ruler, (bottom - top) * cell + ruler

    def draw(self, canvas: Canvas, x: float, y: float, cell: float) -> Steps[None]:
        """Draw with the top left corner at (x, y), pausing now and then."""
        left, top, _, _ = self._edges()
        ruler = RULER * self.numbered
        canvas.saveState()
        canvas.translate(x + ruler - left * cell, y - ruler + top * cell)
        yield from self._draw_map(canvas, cell)
        yield from self._draw_labels(canvas, cell)
        if self.numbered:
            self._draw_rulers(canvas, cell)
        canvas.restoreState()

    def _edges(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, in cells."""
        return (
            max(self.columns.start - PEEK, 0),
            max(self.rows.start - PEEK, 0),
            min(self.columns.stop + PEEK, self.grid.width),
            min(self.rows.stop + PEEK, self.grid.height),
        )

    def _land(self) -> Set[Cell]:
        """The land that shows, even in part. It is in reading order, and so quick to sort."""
        first_row, first_column = max(self.rows.start - 1, 0), max(self.columns.start - 1, 0)
        return dict.fromkeys(
            (r, c)
            for r, row in enumerate(self.grid.rows[first_row : self.rows.stop + 1], first_row)
            for c, x in enumerate(row[first_column : self.columns.stop + 1], first_column)
            if x == LAND
        ).keys()

    def _draw_map(self, canvas: Canvas, cell: float) -> Steps[None]:
        left, top, right, bottom = (round(edge * UNIT) for edge in self._edges())
        point = UNIT / cell
        coast = min(1.3 * point, 0.09 * UNIT)
        lines = [(left, r * UNIT, right, r * UNIT) for r in _fences(self.rows)]
        lines += [(c * UNIT, top, c * UNIT, bottom) for c in _fences(self.columns)]
        land = self._land()
        yield 0
        necks = "\n".join(bridges(land)) if self.diagonals else ""
        yield 0

        def stroke(path: str, grey: float, width: float) -> None:
            if path:
                canvas.addLiteral(f"{grey} G {width:.2f} w {path} S")

        canvas.saveState()
        canvas.scale(cell / UNIT, -cell / UNIT)
        mesh = "\n".join("{} {} m {} {} l".format(*line) for line in lines)
        frame = f"{left} {top} {right - left} {bottom - top} re"
        stroke(mesh, SEA_LINE_GREY, coast * 0.3)
        stroke(frame, LAND_LINE_GREY, 0.5 * point)
        canvas.addLiteral(f"{frame} W n")
        stroke(necks, 0, 0.2 * UNIT + 2 * coast)
        if land:
            canvas.addLiteral(f"q {LAND_GREY} g 0 G {coast:.2f} w")
            corners = coasts(land)
            while batch := list(islice(corners, CORNERS_AT_ONCE)):
                canvas.addLiteral("\n".join(batch))
                yield 0
            # One path is filled, outlined and made the clip for the land's darker cell lines.
            canvas.addLiteral("W* B*")
            stroke(mesh, LAND_LINE_GREY, coast * 0.3)
            canvas.addLiteral("Q")
        stroke(necks, LAND_GREY, 0.2 * UNIT)
        stroke("\n".join(coasts(self.outlined)), 0, 0.15 * UNIT)
        canvas.restoreState()

    def _draw_labels(self, canvas: Canvas, cell: float) -> Steps[None]:
        canvas.setStrokeGray(0)
        canvas.setFillGray(1)
        canvas.setLineWidth(cell / 20)
        for r, c in sorted(filter(self._shows, self.ringed)):
            canvas.circle((c + 0.5) * cell, -(r + 0.5) * cell, cell * 0.34, fill=1)
        for number, (r, c) in enumerate(filter(self._shows, self.labels), 1):
            label = self.labels[r, c]
            size = min(0.72 * cell, 10.5, 0.72 * cell * TITLE.size / TITLE.width(label))
            x, y = (c + 0.5) * cell, -(r + 0.5) * cell - 0.35 * size
            replace(TITLE, size=size).write(canvas, x, y, label, anchor=0.5)
            if number % LABELS_AT_ONCE == 0:
                yield 0

    def _shows(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def _draw_rulers(self, canvas: Canvas, cell: float) -> None:
        left, top, _, _ = self._edges()
        style = replace(NOTE, size=6)
        widest = style.width(f"{max(self.rows.stop, self.columns.stop)} ")
        every = 1 if cell >= widest else 5
        for r in self.rows:
            if r % every == 0:
                style.write(canvas, left * cell - 3, -(r + 0.5) * cell - 2, str(r), anchor=1)
        for c in self.columns:
            if c % every == 0:
                style.write(canvas, (c + 0.5) * cell, -top * cell + 3, str(c), anchor=0.5)


def _fences(cells: range) -> range:
    """The lines before, between and after some rows or columns."""
    return range(cells.start, cells.stop + 1)
