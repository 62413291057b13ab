"""The panel that shows a report: its verdict, the board that fails, and the explanation."""

from functools import partial

from game.core.grid import LAND
from game.core.solver import solve
from game.drawing.board import BoardView
from game.drawing.rules_note import draw_changed_rules
from game.features.test_code.base import look_of_verdict
from game.judge.report import HEADLINES, LIKELY_CAUSE, RIGHT_SO_FAR, RINGS_SHOW, Report
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import BODY, SMALL, TITLE, Colour, Style

LEAST_BOARD_HEIGHT = 130
LABEL_STYLE = Style("bold", SMALL.size)


class VerdictView:
    """A view of the judge's report on one solution, with any failing board drawn in it."""

    def __init__(self, report: Report) -> None:
        """Solve the report's failing board, if it has one, so that its true shapes can be shown."""
        self.report = report
        self._truth = solve(report.grid, report.rules) if report.grid else None
        self._differences = report.differing_cells
        self._symptom = report.symptom
        if self._differences:
            self._symptom += f" {RINGS_SHOW}"
        self._board = BoardView()
        self._scroller = Scroller("verdict")

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw the headline, any failing board with its shapes coloured, and the explanation."""
        report, theme = self.report, frame.theme
        icon, colour = look_of_verdict(report.verdict, theme)
        top = box.take_top(32, 8)
        frame.icon(icon, top.take_left(26, 8).centre, 26, colour)
        if grid := report.grid:
            size = f"{grid.height}×{grid.width}"
            if LAND not in str(grid):
                size += ", all water"
            label = frame.text(f"Board: {size}", top, SMALL, theme.muted, "right")
            top.take_right(label.w, 8)
        frame.text(HEADLINES[report.verdict], top, TITLE, colour)
        draw_changed_rules(frame, box, report.rules)
        passages = self._passages(frame)
        heights = [
            frame.height_of(text, box.w - SCROLL_BAR_WIDTH - 2, style) + 5
            for text, style, _ in passages
        ]
        if report.grid and (truth := self._truth):
            sea = box.take_top(max(LEAST_BOARD_HEIGHT, box.h - sum(heights) - 14), 10)
            paint = partial(self._board.colour_families, truth)
            with self._board.drawn(
                frame, sea, report.grid, report.rules, edged=True, behind=theme.panel, paint=paint
            ):
                self._board.family_letters(frame, truth)
                for cell in self._differences:
                    self._board.ring(frame, cell, theme.cursor)
        with self._scroller.area(frame, box, sum(heights)) as content:
            content.w = box.w - SCROLL_BAR_WIDTH - 2
            for (text, style, ink), height in zip(passages, heights, strict=True):
                frame.paragraph(text, content.take_top(height), style, ink)

    def _passages(self, frame: Frame) -> list[tuple[str, Style, Colour]]:
        """Return the report's paragraphs and their headings, each with its style and colour."""
        report, theme = self.report, frame.theme
        opening = self._symptom or RIGHT_SO_FAR
        passages = [(opening, BODY, theme.text)]
        if report.cause:
            passages += [
                (LIKELY_CAUSE, LABEL_STYLE, theme.accent),
                (report.cause.words, BODY, theme.text),
            ]
        for heading, texts in report.remarks.items():
            passages.append((heading, LABEL_STYLE, theme.accent))
            passages += [(text, SMALL, theme.muted) for text in texts]
        return passages
