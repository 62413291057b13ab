"""Which panels a stage shows, and whether Predict is on.

Each view has its usual choices, which a teacher may change.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from game.core.level import Panel, Stage, View
from game.core.mistakes import BOTS

Panels = frozenset[Panel]

LARGE: Panels = frozenset({"code", "ask", "cost"})  # there is room for only one of these at a time
SIDE_BY_SIDE: Panels = frozenset({"waiting", "shapes", "order"})  # those that fit two searches
# The panels that each view starts with.
PRESETS: Mapping[View, Panels] = {
    "board": frozenset({"ask", "shapes"}),
    "fill": frozenset({"waiting", "order"}),
    "offsets": frozenset({"offsets", "keys"}),
    "shapes": frozenset({"keys", "shapes"}),
    "code": frozenset({"code", "waiting", "shapes", "order"}),
    "compare": frozenset({"waiting", "shapes"}),
    "cost": frozenset({"cost"}),
    "hashing": frozenset(),
    "puzzle": frozenset(),
}
PREDICTING_VIEWS = ("fill", "shapes")  # these open with Predict on


def _preset(stage: Stage) -> Panels:
    """Return the panels that a stage has if its teacher has chosen none.

    They are those of its view. A mistaken key adds the keys and the shapes where they fit, and the
    neighbour order if the key depends on that.
    """
    panels = PRESETS[stage.view]
    if stage.mistake in BOTS and fits_view("keys", stage):
        panels |= {"keys", "shapes"}
    return panels | {"order"} if stage.mistake == "no-backtrack" else panels


def fits_view(panel: Panel, stage: Stage) -> bool:
    """Return whether a stage's view has room for a panel. A view that starts with none has none."""
    if not PRESETS[stage.view]:
        return False
    return stage.view != "compare" or panel in SIDE_BY_SIDE


def panels_of(stage: Stage) -> Panels:
    """Return the panels that a stage shows, without any that it asks for but has no room for."""
    if stage.panels is None:
        return _preset(stage)
    fitting = [panel for panel in stage.panels if fits_view(panel, stage)]
    large = [panel for panel in fitting if panel in LARGE]
    return (frozenset(fitting) - LARGE).union(large[:1])


def with_panel_toggled(stage: Stage, panel: Panel) -> Stage:
    """Return the stage with a panel turned on if it was off, or off if it was on.

    A large panel takes the place of any other, and turning it off brings back the view's own.
    """
    panels = panels_of(stage)
    usual = _preset(stage)
    if panel in panels:
        if panel in LARGE:
            panels |= usual & LARGE
        panels -= {panel}
    else:
        if panel in LARGE:
            panels -= LARGE
        panels |= {panel}
    in_order = tuple(name for name in get_args(Panel) if name in panels)
    return replace(stage, panels=None if panels == usual else in_order)


def predicts(stage: Stage) -> bool:
    """Return whether Predict is on, so that the search stops to ask the class what comes next."""
    if not fits_view("shapes", stage):  # its questions need that panel
        return False
    return stage.view in PREDICTING_VIEWS if stage.predict is None else stage.predict


def with_predict_toggled(stage: Stage) -> Stage:
    """Return the stage with Predict turned on if it was off, or off if it was on."""
    wanted = not predicts(stage)
    usual = stage.view in PREDICTING_VIEWS
    return replace(stage, predict=None if wanted == usual else wanted)
