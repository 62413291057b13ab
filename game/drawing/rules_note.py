"""The rules in force. A changed rule stands out, since missing it would waste a guess."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.core.rules import Rules
from game.widgets.box import Box
from game.widgets.buttons import switch
from game.widgets.canvas import Canvas
from game.widgets.controls import Command, Request
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style

RULES_HEIGHT = 36
CHANGED = Style("bold", SMALL.size)
SWITCHES = {
    "rotations": "Turned shapes match",
    "reflections": "Mirror images match",
    "diagonals": "Corners join land",
}


def _lines(rules: Rules) -> dict[str, bool]:
    """Each line, and whether its rule is changed."""
    return {rules.matching: rules.rotations or rules.reflections, rules.joining: rules.diagonals}


def draw_rules(canvas: Canvas, box: Box, rules: Rules) -> None:
    """At the top of a box, taking their room from it."""
    rows = box.take_top(RULES_HEIGHT, 10).rows(2)
    for row, (text, is_changed) in zip(rows, _lines(rules).items(), strict=True):
        if is_changed:
            canvas.text(text, row, CHANGED, canvas.theme.accent)
        else:
            canvas.text(text, row, SMALL, canvas.theme.muted)


def draw_changed_rules(canvas: Canvas, box: Box, rules: Rules) -> None:
    """At the bottom of a box, taking their room from it."""
    for text, is_changed in reversed(_lines(rules).items()):
        if is_changed:
            canvas.text(text, box.take_bottom(18, 3).inset(4, 0), CHANGED, canvas.theme.accent)


def draw_rule_switches(
    frame: Frame, box: Box, height: float, rules: Rules, choose: Callable[[Rules], Request | None]
) -> None:
    """At the top of a box, taking their room from it."""
    for name, label in SWITCHES.items():
        is_on = getattr(rules, name)
        flip = partial(choose, replace(rules, **{name: not is_on}))
        switch(frame, box.take_top(height, 2), Command(label, flip), on=is_on)
