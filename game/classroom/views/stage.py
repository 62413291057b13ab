"""The stage: the board, and whichever panels are on, sharing the room between them."""

from dataclasses import replace

from game.classroom.state.cost import cost_at
from game.classroom.state.panels import LARGE, Panel
from game.classroom.state.room import Room
from game.classroom.views import search_panels
from game.classroom.views.ask_panel import draw_ask
from game.classroom.views.code_panel import CodePanel
from game.classroom.views.cost_panel import draw_cost
from game.classroom.views.key_panel import draw_keys
from game.classroom.views.lettering import Lettering, fitted
from game.classroom.views.stage_board import StageBoard
from game.core.rules import SLIDE_ONLY
from game.core.search import Algorithm
from game.core.trace import Trace
from game.play.playback import matching_step
from game.play.schedule import Moment
from game.storage.listings import Listing, listing
from game.ui.box import Box
from game.ui.controls import Command
from game.ui.frame import Frame
from game.ui.number_pad import NumberPad
from game.views.board import raw_toggle

GAP = 10
SEARCHES: dict[Algorithm, str] = {"dfs": "Depth-first (DFS)", "bfs": "Breadth-first (BFS)"}
# The panels beside the board from top to bottom, with their shares of the spare height.
SHARES: dict[Panel, float] = {
    "code": 8,
    "ask": 1,
    "cost": 6,
    "waiting": 0,
    "offsets": 1.5,
    "keys": 3,
    "shapes": 1,
}


class StageView:
    def __init__(self, room: Room) -> None:
        self.lettering = Lettering()
        self.board = StageBoard(room)
        self.code = CodePanel()
        self.guess = NumberPad()
        self._room = room
        self._second_board = StageBoard(room, "second ")
        self._guessed_for: object = None

    @property
    def program(self) -> Listing:
        """The code of just the search that is on show."""
        shown = self._room.presenter.shown
        stage, key = shown.stage, shown.stage.mistake if shown.mistake.flaw else ""
        return listing(self.code.language, stage.algorithm, shown.rules, stage.order, key)

    def draw(self, frame: Frame, box: Box, copy_code: Command | None) -> None:
        """With no command to offer, the stage is a picture, and has no buttons at all."""
        level = self._room.level
        if self._guessed_for != (level.grid, level.rules):
            self._guessed_for = level.grid, level.rules
            self.guess.clear()
        if self._room.stage.view == "compare":
            self._draw_side_by_side(frame, box)
        else:
            self._draw_one_search(frame, box, copy_code)

    def _draw_one_search(self, frame: Frame, box: Box, copy_code: Command | None) -> None:
        panels, moment, lettering = self._room.panels, self._room.presenter.moment, self.lettering
        below = panels & {"offsets"} if panels & LARGE else frozenset()
        beside = [panel for panel in SHARES if panel in panels - below]
        column = 0.0
        # A wide board needs the width, so the stack lies on its side: by the set, on a low screen.
        is_wide = moment.trace.grid.width > 8
        lies_down = is_wide and box.h > 480 and len(beside) == 3
        shares_a_strip = is_wide and not lies_down and {"code", "waiting", "shapes"} <= panels
        if "waiting" in beside and not lies_down:
            beside.remove("waiting")
            column = 0 if shares_a_strip else search_panels.waiting_width(frame, moment, lettering)
        if beside:
            share = 0.5 if "code" in panels else 0.46 if "keys" in panels else 0.36
            share += 0.08 * ("code" in panels and moment.trace.grid.width <= 4)
            side = box.take_right(min(box.w * (share + 0.16), box.w * share + column), GAP)
        else:
            side = box.take_right(column * 1.5, GAP if column else 0)
        self._draw_footer(frame, box, moment)
        places = _stacked(side, beside, self._strip_height)
        if shares_a_strip:
            places["waiting"] = places["shapes"].take_left(side.w * 0.5, GAP)
        if below:
            places["offsets"] = box.take_bottom(self._strip_height, GAP)
        self.board.draw(frame, box, moment, lettering, zooms=bool(copy_code))
        if column:
            place = places[beside[0]].take_right(column, GAP) if beside else side
            search_panels.draw_waiting_column(frame, place, moment, lettering)
        for panel, place in places.items():
            self._draw_panel(frame, place, panel, moment, copy_code)
        if "shapes" in panels:
            self.board.animation.draw_flights(frame, moment)

    @property
    def _strip_height(self) -> float:
        return self.lettering.row + self.lettering.label.size * 1.4 + 23

    def _draw_footer(self, frame: Frame, box: Box, moment: Moment) -> None:
        """The neighbour order and the rules. Takes its room from the bottom of the box."""
        room, lettering = self._room, self.lettering
        if room.level.rules != SLIDE_ONLY or "ask" in room.panels:
            rules = room.level.rules.describe()
            line = box.take_bottom(lettering.label.size * 1.3, 5)
            style = fitted(frame, rules, line.w, lettering.label)
            frame.text(rules, line, style, frame.theme.muted, "centre")
        if "order" in room.panels:
            strip = box.take_bottom(lettering.row + 6, GAP - 2)
            search_panels.draw_order(frame, strip, moment, lettering)

    def _draw_panel(
        self, frame: Frame, box: Box, panel: Panel, moment: Moment, copy_code: Command | None
    ) -> None:
        presenter, lettering = self._room.presenter, self.lettering
        match panel:
            case "code":
                act = moment.trace[moment.step].act
                self.code.draw(frame, box, self.program, act, copy_code, lettering)
            case "ask":
                draw_ask(frame, box, self.guess, presenter, lettering, live=bool(copy_code))
            case "cost":
                draw_cost(frame, box, cost_at(moment.trace, moment.step), lettering)
            case "waiting":
                search_panels.draw_waiting_row(frame, box, moment, lettering)
            case "offsets":
                search_panels.draw_offsets(frame, box, moment, lettering)
            case "keys":
                draw_keys(frame, box, presenter, lettering)
            case "shapes":
                inside = lettering.panel(frame, box, "Set of shapes")
                self.board.animation.draw_shelf(frame, inside, moment)

    def _draw_side_by_side(self, frame: Frame, box: Box) -> None:
        presenter, panels, lettering = self._room.presenter, self._room.panels, self.lettering
        leading, flights = presenter.moment, []
        self._draw_footer(frame, box, leading)
        for column, trace in zip(
            box.columns(2, 2 * GAP), presenter.analysis.both_traces, strict=True
        ):
            board = self.board if trace is leading.trace else self._second_board
            moment = _alongside(leading, trace)
            style = lettering.style(20, "bold")
            title = column.take_top(style.size * 1.2, 6)
            frame.text(SEARCHES[trace.algorithm], title, style, align="centre")
            if "waiting" in panels:
                strip = column.take_bottom(self._strip_height, GAP)
                search_panels.draw_waiting_row(frame, strip, moment, lettering)
            shelf = column.take_right(132, GAP) if "shapes" in panels else None
            board.draw(frame, column, moment, lettering, zooms=False)
            if shelf:
                board.animation.draw_shelf(frame, lettering.panel(frame, shelf, "Shapes"), moment)
                flights.append((board.animation, moment))
        frame.offer(raw_toggle(self.board.animation.board, self._second_board.animation.board))
        for animation, moment in flights:
            animation.draw_flights(frame, moment)


def _stacked(box: Box, panels: list[Panel], strip: float) -> dict[Panel, Box]:
    """Each panel gets a strip, and its share of the height that is left."""
    rest = box.inset()
    spare = box.h + GAP - (strip + GAP) * len(panels)
    per_share = spare / (sum(SHARES[each] for each in panels) or 1)
    return {panel: rest.take_top(strip + SHARES[panel] * per_share, GAP) for panel in panels}


def _alongside(moment: Moment, trace: Trace) -> Moment:
    """The other search's moment, with as many cells marked."""
    if trace is moment.trace:
        return moment
    step = matching_step(moment.trace, moment.step, trace)
    return replace(moment, trace=trace, step=step, tween=moment.tween if moment.flying else 1)
