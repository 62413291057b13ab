"""How the board and the panels of one search share the stage."""

from typing import NamedTuple

from game.core.level import Panel
from game.drawing.stage.lettering import Lettering
from game.drawing.stage.search_panels import waiting_width
from game.drawing.stage.state.listings import SCAN, key_lines
from game.drawing.stage.state.panels import LARGE, Panels
from game.drawing.stage.state.presenter import Presenter
from game.widgets.box import Box
from game.widgets.canvas import Canvas

GAP = 10
SHORT_KEY = 5  # lines of code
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


class Layout(NamedTuple):
    beside: dict[Panel, Box]
    column: Box | None  # for a stack or a queue that stands upright
    below: Panel | None  # in a strip under the board


def lay_out(canvas: Canvas, box: Box, presenter: Presenter, lettering: Lettering) -> Layout:
    """Takes the room beside the board from the box."""
    panels, moment = presenter.panels, presenter.moment
    code_comes_first = "code" in panels and lettering.zoom > 1
    idle = _empty(presenter) & (panels if code_comes_first else _in_a_keys_way(presenter))
    below: Panel | None = "offsets" if "offsets" in panels and panels & LARGE else None
    if code_comes_first and not below and "shapes" in panels - idle:
        below = "shapes"
    beside = [panel for panel in SHARES if panel in panels - idle - {below}]
    # A wide board needs the width, so the stack lies on its side: by the set, on a low screen.
    is_wide = moment.trace.grid.width > 8 and not code_comes_first
    lies_down = is_wide and box.h > 480 and len(beside) == 3
    shares_a_strip = is_wide and not lies_down and {"code", "waiting", "shapes"} <= {*beside}
    has_column = "waiting" in panels and not (lies_down or shares_a_strip)
    width = waiting_width(canvas, moment, lettering) if has_column else 0
    beside = [panel for panel in beside if panel != "waiting" or lies_down]
    if beside:
        share = 0.5 if "code" in panels else 0.46 if "keys" in panels else 0.36
        share += 0.08 * ("code" in panels and moment.trace.grid.width <= 4)
        side = box.take_right(min(box.w * (share + 0.16), box.w * share + width), GAP)
    else:
        side = box.take_right(width * 1.5, GAP if width else 0)
    places = _stacked(side, beside, strip_height(lettering))
    if shares_a_strip:
        places["waiting"] = places["shapes"].take_left(side.w * 0.5, GAP)
    if not has_column or "waiting" in idle:
        return Layout(places, None, below)
    return Layout(places, places[beside[0]].take_right(width, GAP) if beside else side, below)


def strip_height(lettering: Lettering) -> float:
    return lettering.row + lettering.label.size * 1.4 + 23


def _empty(presenter: Presenter) -> Panels:
    """The panels with nothing in them. Between a fill's lines, the stack only passes through 0."""
    moment, prompt = presenter.moment, presenter.prompt
    has_shapes = moment.landed or moment.flying or (prompt and not prompt.wants_cell)
    in_use: dict[Panel, object] = {
        "waiting": moment.trace[moment.step].act not in SCAN,
        "shapes": has_shapes,
        "keys": moment.landed,
    }
    return frozenset(panel for panel, used in in_use.items() if not used)


def _in_a_keys_way(presenter: Presenter) -> Panels:
    """A mistaken key opens with its code, which may need the whole column."""
    analysis = presenter.analysis
    if "keys" in presenter.panels and analysis.mistake.flaw:
        is_long = len(key_lines(analysis.language, analysis.stage.mistake)) > SHORT_KEY
        return frozenset({"shapes"} if is_long else ())
    return frozenset()


def _stacked(box: Box, panels: list[Panel], strip: float) -> dict[Panel, Box]:
    """Each panel gets a strip, and its share of the height that is left."""
    rest = box.inset()
    spare = box.h + GAP - (strip + GAP) * len(panels)
    per_share = spare / (sum(SHARES[each] for each in panels) or 1)
    return {panel: rest.take_top(strip + SHARES[panel] * per_share, GAP) for panel in panels}
