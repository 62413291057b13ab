"""The program beside the board, with the line that is running lit."""

from functools import partial

from game.core.search import Act
from game.drawing.stage.lettering import Lettering, StageActions
from game.drawing.stage.state.analysis import Analysis
from game.drawing.stage.state.listings import Listing
from game.files.literals import LANGUAGES
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.code_page import CODE_LEADING, columns_in, draw_page, folded
from game.widgets.controls import Control
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.syntax import coloured
from game.widgets.theme import Style

LARGEST, SMALLEST = 21, 16  # below that, long lines are folded and not shrunk
FEWEST_ROWS = 10  # enough for a depth-first fill


class CodePanel:
    def __init__(self) -> None:
        self._scroller = Scroller("code")
        self._followed: object = None
        self._top = 0

    def draw(
        self,
        frame: Frame,
        box: Box,
        analysis: Analysis,
        act: Act,
        actions: StageActions | None,
        lettering: Lettering,
    ) -> None:
        program, language = analysis.program, analysis.language
        frame.panel(box)
        view = box.inset(6, 7)
        top = view.take_top(30, 4).inset(4, 0)
        if actions:
            button(frame, top.take_right(32), actions.copy_code, "quiet")
        _draw_tabs(frame, top, language, actions)
        style, columns = _fit(frame, view, program, lettering)
        page, stride = folded(coloured(program.lines, language), columns), style.size * CODE_LEADING
        view.h = max(1, view.h // stride) * stride
        lit = program.line_of[act]
        if self._followed != (wanted := (program.lines, lit, columns, view.h)):
            self._followed = wanted
            self._top = self._follow(program, act, page.first_rows, round(view.h / stride))
            self._scroller.offset = self._top * stride
        draw_page(frame, view, self._scroller, page, style, lit)

    def _follow(self, program: Listing, act: Act, starts: list[int], rows: int) -> int:
        """The top row: it shows the scan or the fill, and moves only to keep up with the light."""
        part, lit = program.part_with(act), program.line_of[act]
        top = max(starts[part.start], min(self._top, starts[part.stop] - rows))
        return min(starts[lit.start], max(top, starts[lit.stop] - rows))


def _draw_tabs(frame: Frame, row: Box, chosen: str, actions: StageActions | None) -> None:
    """A picture names only its own language."""
    theme = frame.theme
    for language, name in LANGUAGES.items():
        is_chosen = language == chosen
        if not (actions or is_chosen):
            continue
        tab = row.take_left(frame.width_of(name, Style("bold", 17)) + 14, 4)
        if actions:
            frame.add(Control(name, tab, partial(actions.choose_language, language), radius=6))
        style = Style("bold" if is_chosen else "regular", 17)
        colour = theme.text if is_chosen or frame.is_hot(name) else theme.muted
        frame.text(name, tab, style, colour, "centre")
        if is_chosen:
            frame.fill(tab.inset(7, 0).take_bottom(2.5), theme.accent)


def _fit(frame: Frame, view: Box, program: Listing, lettering: Lettering) -> tuple[Style, int]:
    """The largest type in which the running lines fit, and how many characters make a row."""
    longest = max(len(program.lines[n]) for lines in program.line_of.values() for n in lines)
    for half_points in range(2 * LARGEST, 2 * SMALLEST - 1, -1):
        style = lettering.style(half_points / 2, "mono")
        columns = columns_in(frame, view.w, style)
        if columns >= longest and FEWEST_ROWS * style.size * CODE_LEADING <= view.h:
            break
    return style, columns
