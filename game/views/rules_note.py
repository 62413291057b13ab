"""The rules in force. A changed rule stands out, since missing it would waste a guess."""

from game.core.rules import Rules
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.theme import SMALL, Style

RULES_HEIGHT = 36
CHANGED = Style("bold", SMALL.size)


def draw_rules(canvas: Canvas, box: Box, rules: Rules) -> None:
    lines = (
        (rules.matching, rules.rotations or rules.reflections),
        (rules.joining, rules.diagonals),
    )
    for row, (text, is_changed) in zip(box.rows(2), lines, strict=True):
        if is_changed:
            canvas.text(text, row, CHANGED, canvas.theme.accent)
        else:
            canvas.text(text, row, SMALL, canvas.theme.muted)
