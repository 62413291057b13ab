"""The parts of the panel that say how the search goes, and how much land is hidden."""

from game.core.level import Search
from game.core.rules import SLIDE_ONLY
from game.drawing.rules_note import ORDER_HEIGHT, draw_order
from game.widgets.box import Box
from game.widgets.buttons import meter
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style, mix

LABEL = Style("bold", 14)
MOST_PIPS = 24  # more hidden cells than this are shown as a bar
HABITS = {
    "dfs": "It backs up only when it is stuck.",
    "bfs": "It tries all four ways from the 1, then from the 2, and so on.",
}


def draw_search(frame: Frame, box: Box, search: Search) -> None:
    """Draw a search's name, its order as arrows and how it goes on, at the top of `box`."""
    draw_order(frame, box.take_top(ORDER_HEIGHT, 4), search, SLIDE_ONLY)
    frame.flow(HABITS[search.algorithm], box, SMALL, frame.theme.muted, gap=8)


def draw_total(frame: Frame, box: Box, pencilled: int, hidden: int) -> None:
    """Draw how much land is pencilled against how much is hidden, at the top of `box`."""
    theme = frame.theme
    colour = theme.bad if pencilled > hidden else theme.good if pencilled == hidden else theme.text
    heading, row = box.take_top(18, 4), box.take_top(18, 10)
    count = frame.text(f"{pencilled:,} of {hidden:,}", heading, LABEL, colour, "right")
    heading.take_right(count.w, 8)
    frame.text("Too much land" if pencilled > hidden else "Hidden land cells", heading, LABEL)
    pips = max(pencilled, hidden)
    if pips > MOST_PIPS:
        meter(frame, row.middle(row.w, 10), pencilled / pips)
        return
    side = min(row.h, row.w / max(1, pips) - 3)
    for number in range(pips):
        pip = row.take_left(side, 3).middle(side, side)
        if number < pencilled:
            frame.panel(pip, theme.accent if number < hidden else theme.bad, side / 4)
        else:
            frame.outline(pip, mix(theme.muted, theme.panel, 0.3), side / 4, 1.5)
