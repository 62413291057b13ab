"""A board, or part of one, drawn in black and white on a PDF page."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

from reportlab.pdfgen.canvas import Canvas

from game.core.grid import LAND, Cell, Cells, Grid
from game.core.jobs import Steps
from game.export.pdf.clouds import puffs, squares
from game.export.pdf.coast import UNIT, bridges, coasts
from game.export.pdf.text import NOTE, TITLE

# A grey of 0 is black, and 1 is white.
LAND_GREY = 0.8
CLOUDED_LAND_GREY = 0.88  # lighter, since all of it bears numbers
SEA_LINE_GREY = 0.72
LAND_LINE_GREY = 0.35
NUMBERS_ROOM = 13  # points, for the row and column numbers
OVERLAP = 0.45  # how much of a cell shows beyond a cut edge, to say whether the land goes on
ROUND_CAP = 1  # PDF's number for a line with round ends
# How many are drawn between pauses.
CORNERS_AT_ONCE = 1000
LABELS_AT_ONCE = 100


@dataclass(frozen=True)
class Figure:
    """A board, or some rows and columns of one, with the marks to print on it."""

    grid: Grid
    rows: range  # the part that is shown
    columns: range
    diagonals: bool = False  # whether land that meets at a corner is bridged
    labels: Mapping[Cell, str] = field(default_factory=dict)  # text to print in cells
    badges: Mapping[Cell, str] = field(default_factory=dict)  # letters for cells with labels
    clouds: Cells = frozenset()  # cells that get a cloud's outline
    is_covered: bool = False  # whether the clouds are white, and so hide what is under them
    ringed: Cells = frozenset()  # cells that get a circle
    outlined: Cells = frozenset()  # the cells of islands that get a heavy coast
    numbered: bool = False  # whether the rows and columns are numbered

    @classmethod
    def whole(cls, grid: Grid, *, diagonals: bool) -> Self:
        """Return a figure of all of a grid, with no marks."""
        return cls(grid, range(grid.height), range(grid.width), diagonals)

    def cell_to_fit(self, width: float, height: float) -> float:
        """Return the largest size of cell at which the figure fits in a box. All are in points."""
        left, top, right, bottom = self._edges()
        margin = self._margin
        return min((width - margin) / (right - left), (height - margin) / (bottom - top))

    def size(self, cell: float) -> tuple[float, float]:
        """Return the figure's width and height in points, when a cell is `cell` points across."""
        left, top, right, bottom = self._edges()
        return (right - left) * cell + self._margin, (bottom - top) * cell + self._margin

    def draw(self, canvas: Canvas, x: float, y: float, cell: float) -> Steps[None]:
        """Draw the figure with its top left corner at (x, y), and cells `cell` points across."""
        left, top, _, _ = self._edges()
        canvas.saveState()
        canvas.translate(x + self._margin - left * cell, y - self._margin + top * cell)
        yield from self._draw_map(canvas, cell)
        if clouds := frozenset(filter(self._shows, self.clouds)):
            self._draw_clouds(canvas, clouds, cell)
            if self.is_covered:
                yield from self._draw_question_marks(canvas, clouds, cell)
        yield from self._draw_labels(canvas, cell)
        yield from self._draw_badges(canvas, cell)
        if self.numbered:
            self._number_rows_and_columns(canvas, cell)
        canvas.restoreState()

    @property
    def _margin(self) -> float:
        """The points above the board and to its left that are kept for numbers."""
        return NUMBERS_ROOM if self.numbered else 0

    def _edges(self) -> tuple[float, float, float, float]:
        """Return the left, top, right and bottom edges of what is drawn, in cells."""
        return (
            max(self.columns.start - OVERLAP, 0),
            max(self.rows.start - OVERLAP, 0),
            min(self.columns.stop + OVERLAP, self.grid.width),
            min(self.rows.stop + OVERLAP, self.grid.height),
        )

    def _land(self) -> Set[Cell]:
        """Return the land cells that show, even in part."""
        first_row = max(self.rows.start - 1, 0)
        first_column = max(self.columns.start - 1, 0)
        # A dict's keys make a set that stays in reading order, and so is quick to sort.
        return dict.fromkeys(
            (r, c)
            for r, row in enumerate(self.grid.rows[first_row : self.rows.stop + 1], first_row)
            for c, digit in enumerate(row[first_column : self.columns.stop + 1], first_column)
            if digit == LAND
        ).keys()

    def _draw_map(self, canvas: Canvas, cell: float) -> Steps[None]:
        """Draw the lines between cells, the land and its coasts, with cells `cell` points across.

        They are written straight in PDF's own operators, in the units that `coast` uses.
        """
        left, top, right, bottom = (round(edge * UNIT) for edge in self._edges())
        point = UNIT / cell
        coast_width = min(1.3 * point, 0.09 * UNIT)
        lines = [(left, r * UNIT, right, r * UNIT) for r in _lines_round(self.rows)]
        lines += [(c * UNIT, top, c * UNIT, bottom) for c in _lines_round(self.columns)]
        land = self._land()
        yield 0
        bridge_path = "\n".join(bridges(land)) if self.diagonals else ""
        yield 0

        def stroke(path: str, grey: float, width: float) -> None:
            """Draw a line of this grey and width along a PDF path, unless the path is empty."""
            if path:
                canvas.addLiteral(f"{grey} G {width:.2f} w {path} S")

        canvas.saveState()
        canvas.scale(cell / UNIT, -cell / UNIT)
        cell_lines = "\n".join(f"{x1} {y1} m {x2} {y2} l" for x1, y1, x2, y2 in lines)
        border = f"{left} {top} {right - left} {bottom - top} re"
        stroke(cell_lines, SEA_LINE_GREY, coast_width * 0.3)
        stroke(border, LAND_LINE_GREY, 0.5 * point)
        canvas.addLiteral(f"{border} W n")  # crop all that follows to the border
        # A bridge is a broad black line under the land, and a narrower grey one over it.
        stroke(bridge_path, 0, 0.2 * UNIT + 2 * coast_width)
        if land:
            # Save the state, and choose a grey fill with a black outline.
            land_grey = CLOUDED_LAND_GREY if self.clouds else LAND_GREY
            canvas.addLiteral(f"q {land_grey} g 0 G {coast_width:.2f} w")
            corners = coasts(land)
            while batch := list(islice(corners, CORNERS_AT_ONCE)):
                canvas.addLiteral("\n".join(batch))
                yield 0
            # One path is filled, outlined and made the clip for the land's darker cell lines.
            canvas.addLiteral("W* B*")
            stroke(cell_lines, LAND_LINE_GREY, coast_width * 0.3)
            canvas.addLiteral("Q")  # restore the state, which ends that clip
        stroke(bridge_path, LAND_GREY, 0.2 * UNIT)
        stroke("\n".join(coasts(self.outlined)), 0, 0.15 * UNIT)
        canvas.restoreState()

    def _draw_clouds(self, canvas: Canvas, clouds: Cells, cell: float) -> None:
        """Draw clouds on these cells of the map, which are `cell` points across."""
        curves = list(puffs(clouds))
        line_width = min(UNIT / cell, 0.07 * UNIT)
        canvas.saveState()
        canvas.scale(cell / UNIT, -cell / UNIT)
        canvas.setLineCap(ROUND_CAP)
        if self.is_covered:
            # White cells are ruled in grey, and then white puffs rub out the rules round the edge.
            cells = "\n".join(squares(clouds))
            canvas.addLiteral(f"1 g {LAND_LINE_GREY} G {line_width / 3:.2f} w {cells} B")
            closed_puffs = " h\n".join(curves)
            canvas.addLiteral(f"1 G {line_width:.2f} w {closed_puffs} b")
        outline = "\n".join(curves)
        # Where the land shows through, a fainter line leaves its coast clear.
        grey, width = (0, line_width) if self.is_covered else (LAND_LINE_GREY, line_width * 0.55)
        canvas.addLiteral(f"{grey} G {width:.2f} w {outline} S")
        canvas.restoreState()

    def _draw_question_marks(self, canvas: Canvas, clouds: Cells, cell: float) -> Steps[None]:
        """Draw a faint question mark in each clouded cell, since open water is white as well."""
        style = replace(TITLE, size=cell * 0.4, grey=SEA_LINE_GREY)
        for number, (r, c) in enumerate(sorted(clouds), 1):
            x, y = (c + 0.5) * cell, -(r + 0.5) * cell
            style.write(canvas, x, y - 0.35 * style.size, "?", anchor=0.5)
            if number % LABELS_AT_ONCE == 0:
                yield 0

    def _draw_badges(self, canvas: Canvas, cell: float) -> Steps[None]:
        """Draw each badge on a black disc at the top left of its cell, `cell` points across."""
        for number, (r, c) in enumerate(filter(self._shows, self.badges), 1):
            x, y, badge = (c + 0.08) * cell, -(r + 0.08) * cell, self.badges[r, c]
            canvas.setFillGray(0)
            canvas.circle(x, y, cell * 0.24, stroke=0, fill=1)
            style = replace(TITLE, size=cell * 0.34 / len(badge) ** 0.5, grey=1)
            style.write(canvas, x, y - 0.35 * style.size, badge, anchor=0.5)
            if number % LABELS_AT_ONCE == 0:
                yield 0

    def _draw_labels(self, canvas: Canvas, cell: float) -> Steps[None]:
        """Draw the circles on ringed cells and then the labels, with cells `cell` points across."""
        canvas.setStrokeGray(0)
        canvas.setFillGray(1)
        canvas.setLineWidth(cell / 20)
        for r, c in sorted(filter(self._shows, self.ringed)):
            canvas.circle((c + 0.5) * cell, -(r + 0.5) * cell, cell * 0.34, fill=1)
        room = 0.72 * cell
        for number, (r, c) in enumerate(filter(self._shows, self.labels), 1):
            label = self.labels[r, c]
            size = min(room, 10.5, room * TITLE.size / TITLE.width(label))
            x = (c + 0.5) * cell
            y = -(r + 0.5) * cell - 0.35 * size
            replace(TITLE, size=size).write(canvas, x, y, label, anchor=0.5)
            if number % LABELS_AT_ONCE == 0:
                yield 0

    def _shows(self, cell: Cell) -> bool:
        """Return whether a cell is among the figure's rows and columns."""
        return cell[0] in self.rows and cell[1] in self.columns

    def _number_rows_and_columns(self, canvas: Canvas, cell: float) -> None:
        """Draw numbers above and left of the board: only every fifth, if the cells are small."""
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


def _lines_round(cells: range) -> range:
    """Return the positions of the lines before, between and after some rows or columns."""
    return range(cells.start, cells.stop + 1)
