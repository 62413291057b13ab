"""Which panels each view opens with, and how the teacher's choices change that."""

from collections.abc import Mapping
from typing import Literal

from game.core.level import Stage, View
from game.core.mistakes import BOTS

Panel = Literal["code", "ask", "cost", "waiting", "offsets", "shapes", "keys", "order"]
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


def preset(stage: Stage) -> Panels:
    """A mistaken key is always shown, where it fits, with the order if it depends on that."""
    panels = PRESETS[stage.view]
    if stage.mistake in BOTS and fits("keys", stage):
        panels |= {"keys", "shapes"}
    return panels | {"order"} if stage.mistake == "no-backtrack" else panels


def fits(panel: Panel, stage: Stage) -> bool:
    return stage.view != "compare" or panel in SIDE_BY_SIDE


def toggled(panels: Panels, panel: Panel) -> Panels:
    if panel in panels:
        return panels - {panel}
    return (panels - LARGE if panel in LARGE else panels) | {panel}
