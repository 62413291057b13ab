"""Notes beside a board: the rules in force, and the order in which a search tries neighbours."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.core.level import Search
from game.core.rules import USUAL_ORDER, Rules
from game.core.words import ARROWS, SEARCHES, WAYS
from game.widgets.box import Box
from game.widgets.buttons import switch
from game.widgets.canvas import Canvas
from game.widgets.controls import Command, Request
from game.widgets.frame import Frame
from game.widgets.theme import HEADING, SMALL, Style, mix

RULES_HEIGHT = 36
CHANGED = Style("bold", SMALL.size)
SWITCHES = {
    "rotations": "Turned shapes match",
    "reflections": "Mirror images match",
    "diagonals": "Corners join land",
}

ORDER_HEIGHT = 68
SEARCH = Style("bold", 15)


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


def draw_order(canvas: Canvas, box: Box, search: Search, rules: Rules) -> None:
    """An unusual order stands out, since missing it would waste a try."""
    theme, ways = canvas.theme, rules.directions(search.order)
    is_unusual = search.order != USUAL_ORDER
    title = box.take_top(18, 4)
    title.take_left(canvas.text(SEARCHES[search.algorithm].capitalize(), title, SEARCH).w, 4)
    canvas.text("tries, in order", title, SMALL, theme.accent if is_unusual else theme.muted)
    for place, way in zip(box.columns(len(ways), 5), ways, strict=True):
        canvas.panel(place, mix(theme.panel, theme.raised, 0.6), 8)
        if is_unusual:
            canvas.outline(place, theme.accent, 8, 1)
        if not rules.diagonals:
            canvas.text(WAYS[way], place.take_bottom(22), SMALL, theme.muted, "centre")
            place = place.moved(0, 3)
        canvas.text(ARROWS[way], place, HEADING, align="centre")
