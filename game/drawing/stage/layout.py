"""Works out how the board and the panels of one search share the stage."""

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
SHORT_KEY_LINES = 5  # the most lines of a key's code that leave room for the set of shapes
# The panels beside the board from top to bottom, with their shares of the spare height.
HEIGHT_SHARES: dict[Panel, float] = {
    "code": 8,
    "ask": 1,
    "cost": 6,
    "waiting": 0,
    "offsets": 1.5,
    "keys": 3,
    "shapes": 1,
}


class Layout(NamedTuple):
    """Where each panel of the stage goes."""

    beside: dict[Panel, Box]  # the panels to the right of the board
    column: Box | None  # for a stack or a queue that stands upright
    below: Panel | None  # the panel that goes in a strip under the board


def lay_out(canvas: Canvas, box: Box, presenter: Presenter, lettering: Lettering) -> Layout:
    """Return where the panels go, and remove the room that they take at the right from `box`."""
    panels = presenter.panels
    moment = presenter.moment
    # In large type the code needs all the room it can get, so every empty panel gives way to it.
    code_comes_first = "code" in panels and lettering.zoom > 1
    may_give_way = panels if code_comes_first else _in_the_way_of_key_code(presenter)
    hidden = _empty_panels(presenter) & may_give_way
    below: Panel | None = None
    if "offsets" in panels and panels & LARGE:
        below = "offsets"
    elif code_comes_first and "shapes" in panels - hidden:
        below = "shapes"
    beside = [panel for panel in HEIGHT_SHARES if panel in panels - hidden - {below}]

    # A wide board needs the width, so the stack or queue lies on its side. It has a strip of its
    # own, or on a low screen it shares one with the set of shapes.
    is_wide = moment.trace.grid.width > 8 and not code_comes_first
    has_own_strip = is_wide and box.h > 480 and len(beside) == 3
    shares_a_strip = is_wide and not has_own_strip and {"code", "waiting", "shapes"} <= {*beside}
    has_column = "waiting" in panels and not (has_own_strip or shares_a_strip)
    column_width = waiting_width(canvas, moment, lettering) if has_column else 0
    beside = [panel for panel in beside if panel != "waiting" or has_own_strip]

    if beside:
        share = _share_of_width(panels, moment.trace.grid.width)
        side = box.take_right(min(box.w * (share + 0.16), box.w * share + column_width), GAP)
    else:
        side = box.take_right(column_width * 1.5, GAP if column_width else 0)
    places = _stacked(side, beside, strip_height(lettering))
    if shares_a_strip:
        places["waiting"] = places["shapes"].take_left(side.w * 0.5, GAP)
    if not has_column or "waiting" in hidden:
        return Layout(places, None, below)
    column = places[beside[0]].take_right(column_width, GAP) if beside else side
    return Layout(places, column, below)


def _share_of_width(panels: Panels, board_columns: int) -> float:
    """Return the share of the stage's width that goes to the panels beside the board."""
    if "code" in panels:
        return 0.58 if board_columns <= 4 else 0.5
    if "keys" in panels:
        return 0.54 if board_columns <= 5 else 0.46
    return 0.36


def strip_height(lettering: Lettering) -> float:
    """Return the height of a panel that holds its title and one row of chips."""
    return lettering.row + lettering.label.size * 1.2 + 23


def _empty_panels(presenter: Presenter) -> Panels:
    """Return the panels that have nothing to show at present.

    The stack or queue counts as in use all through a fill, though it may be empty for a step.
    """
    moment = presenter.moment
    prompt = presenter.prompt
    has_shapes = moment.landed or moment.flying or (prompt and not prompt.wants_cell)
    in_use: dict[Panel, object] = {
        "waiting": moment.trace[moment.step].act not in SCAN,
        "shapes": has_shapes,
        "keys": moment.landed,
    }
    return frozenset(panel for panel, used in in_use.items() if not used)


def _in_the_way_of_key_code(presenter: Presenter) -> Panels:
    """Return the panels that must give way, while empty, to the long code of a mistaken key."""
    analysis = presenter.analysis
    if "keys" in presenter.panels and analysis.mistake.flaw:
        is_long = len(key_lines(analysis.language, analysis.stage.mistake)) > SHORT_KEY_LINES
        return frozenset({"shapes"} if is_long else ())
    return frozenset()


def _stacked(box: Box, panels: list[Panel], strip: float) -> dict[Panel, Box]:
    """Return a box for each panel, from top to bottom.

    Each is `strip` tall, plus its share of the height that is left.
    """
    rest = box.inset()
    spare = box.h + GAP - (strip + GAP) * len(panels)
    per_share = spare / (sum(HEIGHT_SHARES[panel] for panel in panels) or 1)
    return {panel: rest.take_top(strip + HEIGHT_SHARES[panel] * per_share, GAP) for panel in panels}
