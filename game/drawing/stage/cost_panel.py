"""The work done so far, as bars that all share one scale."""

from game.drawing.stage.lettering import Lettering, fitted
from game.drawing.stage.state.cost import Cost
from game.widgets.box import Box
from game.widgets.buttons import meter
from game.widgets.frame import Frame

WORST = "At most"


def draw_cost(frame: Frame, box: Box, cost: Cost, lettering: Lettering, *, is_final: bool) -> None:
    """The rule behind each number, and the worst case, are what the class is asked for."""
    inside = lettering.panel(frame, box, "Looks at a cell").inset(4, 0)
    rows = (
        ("By the scan", cost.scanned, "1 for each cell"),
        ("By the fills", cost.tried, f"{cost.ways} for each land cell"),
        ("In all", cost.looks, "The scan and the fills together"),
        (WORST, cost.most_looks, f"{1 + cost.ways} × rows × cols, on solid land"),
    )
    for row, (name, number, note) in zip(inside.rows(len(rows), 4), rows, strict=True):
        style = lettering.style(23, "bold")
        style = style._replace(size=max(12, min(style.size, row.h - 12)))
        line = row.take_top(min(style.size * 1.4, row.h - 6))
        is_known = is_final or name != WORST
        frame.text(f"{number:,}" if is_known else "?", line, style, align="right")
        frame.text(name, line, style._replace(face="regular"))
        meter(frame, row.take_top(12, 2), is_known * number / cost.most_looks)
        if is_final and row.h >= lettering.label.size * 1.3:
            small = fitted(frame, note, row.w, lettering.label)
            frame.text(note, row.take_top(small.size * 1.5), small, frame.theme.muted)
