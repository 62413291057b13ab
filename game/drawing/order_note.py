"""The order in which a search tries a cell's neighbours."""

from game.core.level import Search
from game.core.rules import USUAL_ORDER, Rules
from game.core.words import ARROWS, SEARCHES, WAYS
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.theme import HEADING, SMALL, Style, mix

ORDER_HEIGHT = 68
SEARCH = Style("bold", 15)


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
