"""Showing a report: its board on the sea, above a panel with the verdict and the explanation."""

from math import inf

from game.core.grid import LAND, Grid
from game.core.solver import solve
from game.core.words import bare_pair
from game.drawing.board import BoardView
from game.drawing.cheers import STAR_SHINES, STARS_SECONDS, draw_stars_won
from game.drawing.confetti import CONFETTI_SECONDS, draw_confetti
from game.drawing.rules_note import draw_changed_rules, height_of_changed_rules
from game.drawing.run_board import size_of_numbers
from game.features.test_code.base import look_of_verdict
from game.judge.class_sheet import without_recursion_note
from game.judge.report import HEADLINES, LIKELY_CAUSE, RIGHT_SO_FAR, RINGS_SHOW, Report
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.easing import clamp
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import BODY, GAP, PAD, SMALL, TITLE, Colour, Style

LEAST_BOARD_HEIGHT = 150
HEADLINE_HEIGHT = 32
LABEL_STYLE = Style("bold", SMALL.size)
SMALLEST_LABELLED_CELL = 36  # design units
SMALLEST_CELL_FOR_BOTH = 90  # with room for a label under a family's letter
# The island that is shown for a pass.
TICK_ISLAND = Grid.parse(".......## ......### .....###. ##..###.. ######... .####.... ..##.....")
CONFETTI_PIECES = 40


class VerdictView:
    """A view of the judge's report on one solution."""

    def __init__(self, report: Report, *, is_new: bool = False) -> None:
        """Solve any failing board, if the problem is about shapes, so that they can be coloured.

        A pass is celebrated only if the report `is_new`.
        """
        self._report = report
        self._since_pass = 0 if is_new and report.verdict == "pass" else inf  # seconds
        self._families = None
        if report.grid and report.problem.has_keys:
            self._families = solve(report.grid, report.rules)
        self._differences = report.differing_cells
        self._symptom = report.symptom
        if self._differences:
            self._symptom += f" {RINGS_SHOW}"
        self._board = BoardView()
        self._scroller = Scroller("verdict")
        self._stars_box = Box(0, 0, 0, 0)

    def draw(self, frame: Frame, box: Box, foot_height: float) -> Box:
        """Draw the board above the panel of words, and return a box at the foot of that panel.

        The box is `foot_height` high, and is for the caller to fill.
        """
        report = self._report
        passages = self._passages(frame)
        width = box.w - 2 * PAD - SCROLL_BAR_WIDTH - 2
        heights = [frame.height_of(text, width, style) + 5 for text, style, _ in passages]
        if grid := TICK_ISLAND if report.verdict == "pass" else report.grid:
            around_words = HEADLINE_HEIGHT + height_of_changed_rules(report.rules) + foot_height
            spare = box.h - sum(heights) - around_words - 2 * PAD - GAP - 10
            self._draw_board(frame, box.take_top(max(LEAST_BOARD_HEIGHT, spare), GAP), grid)
        frame.panel(box)
        inside = box.inset(PAD)
        foot = inside.take_bottom(foot_height, 4)
        self._draw_headline(frame, inside.take_top(HEADLINE_HEIGHT, 6))
        draw_changed_rules(frame, inside, report.rules)
        with self._scroller.area(frame, inside, sum(heights)) as content:
            content.w = width
            for (text, style, ink), height in zip(passages, heights, strict=True):
                frame.paragraph(text, content.take_top(height), style, ink)
        return foot

    def celebrate(self, seconds: float, services: Services) -> bool:
        """Move the celebration of a pass on, and return whether any of it is still moving."""
        earlier, self._since_pass = self._since_pass, self._since_pass + seconds
        if earlier <= STARS_SECONDS * STAR_SHINES < self._since_pass:
            services.sound(Cue.STAR)
        return earlier < CONFETTI_SECONDS and not services.reduced_motion

    def draw_celebration(self, frame: Frame) -> None:
        """Draw the stars and confetti of a pass, over all else."""
        if self._report.verdict == "pass":
            age = inf if frame.reduced_motion else self._since_pass
            share = min(1, age / STARS_SECONDS)
            draw_stars_won(frame, self._stars_box, 3, share, self._board.camera.view.centre)
            draw_confetti(frame, age, CONFETTI_PIECES)

    def _draw_headline(self, frame: Frame, row: Box) -> None:
        """Draw the verdict, and beside it the board's size or the room for a pass's stars."""
        report, theme = self._report, frame.theme
        icon, colour = look_of_verdict(report.verdict, theme)
        frame.icon(icon, row.take_left(26, 8).centre, 26, colour)
        if grid := report.grid:
            size = f"{grid.height}×{grid.width}"
            if LAND not in str(grid):
                size += ", all water"
            label = frame.text(f"Board: {size}", row, SMALL, theme.muted, "right")
            row.take_right(label.w, 8)
        elif report.verdict == "pass":
            self._stars_box = row.take_right(90, 8)
        frame.text(HEADLINES[report.verdict], row, TITLE, colour)

    def _draw_board(self, frame: Frame, box: Box, grid: Grid) -> None:
        """Draw a board on the sea. One that fails has its rows and columns numbered from 0."""
        board, families, rules = self._board, self._families, self._report.rules
        if not self._report.grid:
            with board.drawn(frame, box, grid, rules, zooms=False):
                return

        def paint() -> None:
            """Colour the islands by shape, if the problem is about shapes."""
            if families:
                board.colour_families(families)

        numbers = size_of_numbers(box, grid, has_keys=self._report.problem.has_keys)
        with board.drawn(frame, box, grid, rules, numbers=numbers, edged=True, paint=paint):
            if families:
                board.family_letters(frame, families)
            for cell in self._differences:
                board.ring(frame, cell, frame.theme.cursor)
            self._label_cells(frame, grid)

    def _label_cells(self, frame: Frame, grid: Grid) -> None:
        """Write its row and column on each cell, as the words do, if cells are large."""
        camera, has_letters = self._board.camera, bool(self._families)
        if camera.cell < (SMALLEST_CELL_FOR_BOTH if has_letters else SMALLEST_LABELLED_CELL):
            return
        style = Style("mono", clamp(camera.cell * (0.15 if has_letters else 0.2), 12, 18))
        for cell in grid.cells():
            x, y = camera.box_of(cell).centre
            text = bare_pair(cell)
            centre = (x, y + camera.cell * 0.3) if has_letters else (x, y)
            label = Box.around(centre, frame.width_of(text, style) + 8, style.size + 4)
            if grid.is_land(cell):
                frame.panel(label, radius=6)
            frame.text(text, label, style, align="centre")

    def _passages(self, frame: Frame) -> list[tuple[str, Style, Colour]]:
        """Return the paragraphs and their headings, each with its style and colour.

        What was tried is left out, and so is the note that nearly every recursive pass gets.
        """
        report, theme = self._report, frame.theme
        if report.verdict == "pass":
            report = without_recursion_note(report)
        passages = [(self._symptom or RIGHT_SO_FAR, BODY, theme.text)]
        if report.cause:
            passages += [
                (LIKELY_CAUSE, LABEL_STYLE, theme.accent),
                (report.cause.words, BODY, theme.text),
            ]
        if report.warnings:
            passages.append(("Worth knowing", LABEL_STYLE, theme.accent))
            passages += [(text, SMALL, theme.muted) for text in report.warnings]
        return passages
