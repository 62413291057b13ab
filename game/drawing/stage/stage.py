"""Draws the stage: the board and whichever panels are on, live or as a slide with no buttons."""

from dataclasses import replace

from game.core.level import Panel
from game.core.replay.playback import matching_step
from game.core.replay.schedule import Moment
from game.core.rules import SLIDE_ONLY
from game.core.search import Algorithm
from game.core.trace import Trace
from game.drawing.shelf import families_among
from game.drawing.stage import search_panels
from game.drawing.stage.code_panel import CodePanel
from game.drawing.stage.hashing_view import HashingPanels
from game.drawing.stage.key_panel import draw_keys
from game.drawing.stage.layout import GAP, lay_out, strip_height
from game.drawing.stage.lettering import Lettering, StageActions, fitted
from game.drawing.stage.narration import draw_ask, draw_sentence, narration_height
from game.drawing.stage.search_panels import draw_cost
from game.drawing.stage.stage_board import StageBoard
from game.drawing.stage.state.analysis import cost_at
from game.drawing.stage.state.hashing import beat_at
from game.drawing.stage.state.presenter import Presenter
from game.drawing.stage.state.sentences import mistake_note
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.number_pad import NumberPad
from game.widgets.theme import MARGIN, TITLE, Style

SEARCHES: dict[Algorithm, str] = {"dfs": "Depth-first (DFS)", "bfs": "Breadth-first (BFS)"}
SMALLEST_NOTE = 18  # a note under the board wraps, and is not set in smaller type than this
SLIDE_HEADER_HEIGHT = 62
TALLY_STYLE = Style("regular", 21)  # the style of the running counts


class StageView:
    """The parts of the stage that last between frames: its boards, its code and the guess."""

    def __init__(self) -> None:
        """Set up the parts that last between frames: two boards, the code and the guess pad."""
        self.board = StageBoard()
        self._second_board = StageBoard("second ")  # for the other search, side by side
        self._code = CodePanel()
        self._guess = NumberPad()
        self._guessed_for: object = None  # the board and the rules that the guess is about

    def draw(
        self,
        frame: Frame,
        box: Box,
        presenter: Presenter,
        lettering: Lettering,
        actions: StageActions | None,
    ) -> None:
        """Draw the board and its panels at the presenter's present moment.

        With no `actions`, the stage is only a picture, and has no buttons.
        """
        level = presenter.analysis.level
        if self._guessed_for != (level.grid, level.rules):
            self._guessed_for = level.grid, level.rules
            self._guess.clear()
        own_layouts = {"compare": self._draw_side_by_side, "hashing": self._draw_hashing}
        draw = own_layouts.get(presenter.analysis.stage.view, self._draw_one_search)
        draw(frame, box, presenter, lettering, actions)

    def _draw_hashing(
        self,
        frame: Frame,
        box: Box,
        presenter: Presenter,
        lettering: Lettering,
        actions: StageActions | None,
    ) -> None:
        """Draw a small board, and the set as buckets. With no `actions`, it ignores clicks."""
        analysis, moment = presenter.analysis, presenter.moment
        assert analysis.hashed
        _draw_footer(frame, box, presenter, lettering, names_key=False)
        HashingPanels(analysis.hashed, beat_at(moment), analysis.rules, lettering).draw(frame, box)
        self.board.draw(frame, box, presenter, moment, lettering, actions, zooms=False)

    def _draw_one_search(
        self,
        frame: Frame,
        box: Box,
        presenter: Presenter,
        lettering: Lettering,
        actions: StageActions | None,
    ) -> None:
        """Draw one board, with its panels beside it and below it.

        With no `actions`, it is only a picture, and cannot be clicked or zoomed.
        """
        moment = presenter.moment
        places, column, below = lay_out(frame, box, presenter, lettering)
        _draw_footer(frame, box, presenter, lettering, names_key="keys" not in places)
        if below:
            places[below] = box.take_bottom(strip_height(lettering), GAP)
        self.board.draw(frame, box, presenter, moment, lettering, actions, zooms=bool(actions))
        if column:
            search_panels.draw_waiting_column(frame, column, moment, lettering)
        for panel, place in places.items():
            self._draw_panel(frame, place, panel, presenter, lettering, actions)
        if "shapes" in places:
            self.board.animation.draw_flights(frame, moment)

    def _draw_panel(
        self,
        frame: Frame,
        box: Box,
        panel: Panel,
        presenter: Presenter,
        lettering: Lettering,
        actions: StageActions | None,
    ) -> None:
        """Draw in a box the one panel that `panel` names, at the presenter's present moment.

        That is the code, the class's guess, the cost, the stack or queue, the offsets, the keys or
        the set of shapes. With no `actions`, it has no buttons.
        """
        moment = presenter.moment
        match panel:
            case "code":
                act = moment.trace[moment.step].act
                self._code.draw(frame, box, presenter.shown, act, actions, lettering)
            case "ask":
                draw_ask(frame, box, self._guess, presenter, lettering, live=bool(actions))
            case "cost":
                cost = cost_at(moment.trace, moment.step)
                draw_cost(frame, box, cost, lettering, is_final=moment.is_last)
            case "waiting":
                search_panels.draw_waiting_row(frame, box, moment, lettering)
            case "offsets":
                search_panels.draw_offsets(frame, box, moment, lettering)
            case "keys":
                draw_keys(frame, box, presenter, lettering)
            case "shapes":
                inside = lettering.panel(frame, box, "Set of shapes")
                self.board.animation.draw_shelf(frame, inside, moment)

    def _draw_side_by_side(
        self,
        frame: Frame,
        box: Box,
        presenter: Presenter,
        lettering: Lettering,
        actions: StageActions | None,
    ) -> None:
        """Draw the depth-first and breadth-first searches side by side, keeping pace.

        With no `actions`, the boards ignore clicks.
        """
        panels = presenter.panels
        leading = presenter.moment
        flights = []  # drawn last, so that they pass over both boards
        _draw_footer(frame, box, presenter, lettering, names_key=True)
        for column, trace in zip(
            box.columns(2, 2 * GAP), presenter.analysis.both_traces, strict=True
        ):
            board = self.board if trace is leading.trace else self._second_board
            moment = _alongside(leading, trace)
            style = lettering.style(20, "bold")
            title = column.take_top(style.size * 1.2, 6)
            frame.text(SEARCHES[trace.algorithm], title, style, align="centre")
            if "waiting" in panels:
                strip = column.take_bottom(strip_height(lettering), GAP)
                search_panels.draw_waiting_row(frame, strip, moment, lettering)
            shelf = column.take_right(132, GAP) if "shapes" in panels else None
            board.draw(frame, column, presenter, moment, lettering, actions, zooms=False)
            if shelf:
                board.animation.draw_shelf(frame, lettering.panel(frame, shelf, "Shapes"), moment)
                flights.append((board.animation, moment))
        for animation, moment in flights:
            animation.draw_flights(frame, moment)


def _draw_footer(
    frame: Frame, box: Box, presenter: Presenter, lettering: Lettering, *, names_key: bool
) -> None:
    """Draw the rules, any mistake and the neighbour order, and remove their room from `box`.

    A mistaken key is named only with `names_key`, since the panel of keys may name it already.
    """
    shown = presenter.shown
    theme = frame.theme
    notes = []
    if shown.level.rules != SLIDE_ONLY or "ask" in presenter.panels:
        notes.append((shown.level.rules.describe(), theme.muted))
    if shown.stage.mistake and (names_key or not shown.mistake.flaw):
        notes.append((mistake_note(shown.stage.mistake), theme.bad))
    for note, colour in notes:
        style = fitted(frame, note, box.w, lettering.label)
        style = style._replace(size=max(style.size, SMALLEST_NOTE))
        place = box.take_bottom(frame.height_of(note, box.w, style), 5)
        frame.paragraph(note, place, style, colour, "centre")
    if "order" in presenter.panels:
        strip = box.take_bottom(lettering.row + 6, GAP - 2)
        search_panels.draw_order(frame, strip, presenter.moment, lettering)


def _alongside(moment: Moment, trace: Trace) -> Moment:
    """Return the moment at which the search `trace` has marked as many cells as at `moment`."""
    if trace is moment.trace:
        return moment
    step = matching_step(moment.trace, moment.step, trace)
    return replace(
        moment, trace=trace, step=step, step_share=moment.step_share if moment.flying else 1
    )


def draw_slide(frame: Frame, view: StageView, presenter: Presenter, lettering: Lettering) -> None:
    """Fill a frame with the stage as a picture: its title, counts, board, panels and sentence."""
    analysis = presenter.analysis
    body = frame.area.inset(MARGIN, 0)
    head = body.take_top(SLIDE_HEADER_HEIGHT).inset(4, 0)
    head.take_right(frame.text(tally(presenter), head, TALLY_STYLE, align="right").w, 16)
    frame.text(analysis.level.name, head, TITLE)
    height = narration_height(frame, body.w, analysis.stage.caption, lettering)
    strip = body.take_bottom(height + MARGIN)
    view.draw(frame, body, presenter, lettering, None)
    draw_sentence(frame, strip.inset(0, 6), presenter.narration, lettering)


def tally(presenter: Presenter) -> str:
    """Return the running counts for the header, or "" before the search has started.

    They are the islands found, or the class's score once it has one, and the distinct shapes.
    """
    moment = presenter.moment
    right, given = presenter.quiz.score
    if not moment.step:
        return ""
    islands = moment.trace.started_count(moment.step)
    distinct = families_among(presenter.shown.filed, moment.landed)
    lead = f"Score {right} of {given}" if given else f"Islands {islands:,}"
    label = "Distinct" if moment.is_last else "Distinct so far"
    return f"{lead}     {label} {distinct:,}"
