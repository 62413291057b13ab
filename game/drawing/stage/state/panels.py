"""Which panels a stage has, and whether it predicts: as its view says, or its teacher."""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from game.core.level import Panel, Stage, View
from game.core.mistakes import BOTS

Panels = frozenset[Panel]

LARGE: Panels = frozenset({"code", "ask", "cost"})  # there is room for one at a time
SIDE_BY_SIDE: Panels = frozenset({"waiting", "shapes", "order"})  # all that two searches fit
PRESETS: Mapping[View, Panels] = {
    "board": frozenset({"ask", "shapes"}),
    "fill": frozenset({"waiting", "order"}),
    "offsets": frozenset({"offsets", "keys"}),
    "shapes": frozenset({"keys", "shapes"}),
    "code": frozenset({"code", "waiting", "shapes", "order"}),
    "compare": frozenset({"waiting", "shapes"}),
    "cost": frozenset({"cost"}),
}
PREDICTING_VIEWS = ("fill", "shapes")  # these open with Predict on


def _preset(stage: Stage) -> Panels:
    """A mistaken key is always shown, where it fits, with the order if it depends on that."""
    panels = PRESETS[stage.view]
    if stage.mistake in BOTS and fits("keys", stage):
        panels |= {"keys", "shapes"}
    return panels | {"order"} if stage.mistake == "no-backtrack" else panels


def fits(panel: Panel, stage: Stage) -> bool:
    return stage.view != "compare" or panel in SIDE_BY_SIDE


def panels_of(stage: Stage) -> Panels:
    """A file may ask for more than there is room for."""
    if stage.panels is None:
        return _preset(stage)
    fitting = [panel for panel in stage.panels if fits(panel, stage)]
    large = [panel for panel in fitting if panel in LARGE]
    return (frozenset(fitting) - LARGE).union(large[:1])


def with_panel_toggled(stage: Stage, panel: Panel) -> Stage:
    """A large panel takes the place of the view's own, and gives it back."""
    panels, usual = panels_of(stage), _preset(stage)
    if panel not in panels:
        panels = (panels - LARGE if panel in LARGE else panels) | {panel}
    else:
        panels = (panels | (usual & LARGE) if panel in LARGE else panels) - {panel}
    listed = tuple(each for each in get_args(Panel) if each in panels)
    return replace(stage, panels=None if panels == usual else listed)


def predicts(stage: Stage) -> bool:
    return stage.view in PREDICTING_VIEWS if stage.predict is None else stage.predict


def with_predict_toggled(stage: Stage) -> Stage:
    wanted = not predicts(stage)
    return replace(stage, predict=None if wanted == (stage.view in PREDICTING_VIEWS) else wanted)
