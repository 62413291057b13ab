"""Notes beside a board: the rules in force, and the order in which a search tries neighbours."""

from collections.abc import Callable, Iterable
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
from game.widgets.theme import BODY, SMALL, Style

RULES_HEIGHT = 36  # design units
CHANGED_RULE_HEIGHT = 21
CHANGED_RULE_STYLE = Style("bold", SMALL.size)
SWITCH_LABELS = {  # by the name of the field of `Rules`
    "rotations": "Turned shapes match",
    "reflections": "Mirror images match",
    "diagonals": "Corners join land",
}

ORDER_HEIGHT = 44  # the design units that `draw_order` needs
SEARCH_NAME_STYLE = Style("bold", 15)


def _rule_lines(rules: Rules) -> list[tuple[str, bool]]:
    """Return the two lines that state the rules, each with whether it differs from the usual."""
    return [
        (rules.matching, rules.rotations or rules.reflections),
        (rules.joining, rules.diagonals),
    ]


def draw_rules(canvas: Canvas, box: Box, rules: Rules) -> None:
    """Draw the rules as two lines, in room taken off the top of a box. Unusual ones stand out."""
    rows = box.take_top(RULES_HEIGHT, 10).rows(2)
    for row, (text, is_changed) in zip(rows, _rule_lines(rules), strict=True):
        if is_changed:
            canvas.text(text, row, CHANGED_RULE_STYLE, canvas.theme.accent)
        else:
            canvas.text(text, row, SMALL, canvas.theme.muted)


def draw_changed_rules(canvas: Canvas, box: Box, rules: Rules) -> None:
    """Draw only the rules that differ from the usual, in room taken off the bottom of a box."""
    for text, is_changed in reversed(_rule_lines(rules)):
        if is_changed:
            row = box.take_bottom(CHANGED_RULE_HEIGHT - 3, 3).inset(4, 0)
            canvas.text(text, row, CHANGED_RULE_STYLE, canvas.theme.accent)


def height_of_changed_rules(rules: Rules) -> float:
    """Return the height that `draw_changed_rules` takes."""
    return CHANGED_RULE_HEIGHT * sum(is_changed for _, is_changed in _rule_lines(rules))


def draw_rule_switches(
    frame: Frame,
    box: Box,
    height: float,
    rules: Rules,
    choose: Callable[[Rules], Request | None],
    names: Iterable[str] = tuple(SWITCH_LABELS),
) -> None:
    """Draw a switch `height` high for each rule in `names`, in room taken off the top of a box.

    Flipping one calls `choose` with the changed rules.
    """
    for name in names:
        is_on = getattr(rules, name)
        flip = partial(choose, replace(rules, **{name: not is_on}))
        switch(frame, box.take_top(height, 2), Command(SWITCH_LABELS[name], flip), on=is_on)


def draw_order(canvas: Canvas, box: Box, search: Search, rules: Rules) -> None:
    """Draw a search's name, and a line of arrows for the order in which it tries neighbours.

    An unusual order stands out, since a player who missed it would waste a try.
    """
    theme = canvas.theme
    ways = rules.directions(search.order)
    is_unusual = search.order != USUAL_ORDER
    title = box.take_top(18, 4)
    name = canvas.text(SEARCHES[search.algorithm].capitalize(), title, SEARCH_NAME_STYLE)
    title.take_left(name.w, 4)
    canvas.text("tries, in order", title, SMALL, theme.accent if is_unusual else theme.muted)
    # Eight ways leave no room for their names.
    steps = (ARROWS[way] if rules.diagonals else f"{ARROWS[way]} {WAYS[way]}" for way in ways)
    canvas.text(",  ".join(steps), box, BODY, theme.accent if is_unusual else theme.text)
