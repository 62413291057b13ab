"""The panels that show a running search: its stack or queue, offsets, neighbours and cost."""

from game.core.replay.prediction import FINDINGS, way_of
from game.core.replay.schedule import Moment
from game.core.rules import SIDES
from game.core.search import Algorithm
from game.core.words import ARROWS, WAYS, pair
from game.drawing.stage.lettering import Lettering, chip, fitted
from game.drawing.stage.state.analysis import Cost
from game.widgets.box import Box
from game.widgets.buttons import meter
from game.widgets.canvas import Canvas
from game.widgets.frame import Frame

WAITING_TITLES: dict[Algorithm, str] = {"dfs": "Call stack", "bfs": "Queue"}
CHIP_GAP = 5
SMALLEST_WORDS = 18  # a direction that needs smaller type than this is shown as an arrow alone
WORST_CASE = "At most"  # the label of the cost panel's last row


def _chip_width(canvas: Canvas, moment: Moment, lettering: Lettering, sign: int = 1) -> float:
    """Return the width of a chip that can hold the row and column of any cell on the board.

    A `sign` of -1 leaves room for a minus, which an offset may have.
    """
    grid = moment.trace.grid
    widest = pair((grid.height - 1, sign * (grid.width - 1)))
    return canvas.width_of(widest, lettering.value) + 12


def _waiting_labels(moment: Moment, room: int) -> list[str]:
    """Return at most `room` labels of cells, from the top of the stack or the front of the queue.

    If there are more cells than that, the last label counts the rest, as in "+12".
    """
    size = moment.trace.waiting_count(moment.step)
    texts = [pair(cell) for cell in moment.trace.waiting(moment.step, room)]
    return [*texts[:-1], f"+{size - room + 1:,}"] if size > room > 1 else texts


def waiting_width(canvas: Canvas, moment: Moment, lettering: Lettering) -> float:
    """Return the width of the panel that shows the stack or the queue upright."""
    title = canvas.width_of(WAITING_TITLES["dfs"], lettering.label) + 5
    return max(title, _chip_width(canvas, moment, lettering)) + 24


def draw_waiting_column(canvas: Canvas, box: Box, moment: Moment, lettering: Lettering) -> None:
    """Draw the stack or the queue upright, with its top or its front highlighted.

    A stack grows up from the bottom of the panel, and a queue hangs down from the top.
    """
    algorithm = moment.trace.algorithm
    inside = lettering.panel(canvas, box, WAITING_TITLES[algorithm])
    stride = lettering.row + CHIP_GAP
    texts = _waiting_labels(moment, max(1, int((inside.h + CHIP_GAP) / stride)))
    if algorithm == "dfs":
        inside = inside.take_bottom(len(texts) * stride - CHIP_GAP + 2)
    for number, text in enumerate(texts):
        chip(
            canvas, inside.take_top(lettering.row, CHIP_GAP), text, lettering.value, lit=not number
        )


def draw_waiting_row(canvas: Canvas, box: Box, moment: Moment, lettering: Lettering) -> None:
    """Draw the stack or the queue on its side, with its size and its peak size so far."""
    trace, step = moment.trace, moment.step
    name = f"{WAITING_TITLES[trace.algorithm]}: {trace.waiting_count(step):,}"
    inside = lettering.panel(canvas, box, name)
    title = Box(inside.x, box.y + 9, inside.w - 2, lettering.label.size * 1.2)
    peak = f"Peak {trace.peak(step):,}"
    style = lettering.style(21, "bold")
    if canvas.width_of(name, lettering.label) + canvas.width_of(peak, style) + 12 < title.w:
        canvas.text(peak, title, style, align="right")
    width = _chip_width(canvas, moment, lettering)
    room = max(1, int((inside.w + CHIP_GAP) / (width + CHIP_GAP)))
    texts = list(enumerate(_waiting_labels(moment, room)))
    if trace.algorithm == "dfs":
        texts.reverse()  # the top of a stack is at the right
    for number, text in texts:
        chip(canvas, inside.take_left(width, CHIP_GAP), text, lettering.value, lit=not number)


def draw_offsets(canvas: Canvas, box: Box, moment: Moment, lettering: Lettering) -> None:
    """Draw the offsets recorded so far for the present island, and the sum behind the latest."""
    trace, step = moment.trace, moment.step
    if (island := trace.island_in_hand(step)) is None:
        lettering.panel(canvas, box, "Offsets")
        return
    start = trace[trace.fills[island].started].cell
    inside = lettering.panel(canvas, box, f"Offsets from the start {pair(start)}")
    stride = lettering.row + CHIP_GAP
    if inside.h >= 2 * stride and (latest := trace.offsets(step, 1)):
        cell = start[0] + latest[0][0], start[1] + latest[0][1]
        worked = f"{pair(cell)} − {pair(start)} = {pair(latest[0])}"
        style = fitted(canvas, worked, inside.w, lettering.style(25, "mono"))
        canvas.text(worked, inside.take_top(lettering.row, CHIP_GAP), style, align="centre")
    width = _chip_width(canvas, moment, lettering, sign=-1)
    columns = max(1, int((inside.w + CHIP_GAP) / (width + CHIP_GAP)))
    room = columns * max(1, int((inside.h + CHIP_GAP) / stride))
    texts = [pair(offset) for offset in trace.offsets(step, room + 1)]
    if len(texts) > room:
        texts = ["…", *texts[2:]]
    for number, text in enumerate(texts):
        row, column = divmod(number, columns)
        place = Box(
            inside.x + column * (width + CHIP_GAP), inside.y + row * stride, width, lettering.row
        )
        chip(canvas, place, text, lettering.value, lit=number == len(texts) - 1)


def draw_order(canvas: Canvas, box: Box, moment: Moment, lettering: Lettering) -> None:
    """Draw the directions in the order that they are tried, with the present one highlighted."""
    trace = moment.trace
    step = trace[moment.step]
    canvas.panel(box)
    row = box.inset(6, 5)
    row.take_left(8)
    label = f"{trace.algorithm.upper()} tries"
    row.take_left(canvas.text(label, row, lettering.label).w, 10)
    places = row.columns(len(trace.directions), 4)
    style = fitted(canvas, "↓ down", places[0].w - 6, lettering.label)
    has_words = style.size >= SMALLEST_WORDS and len(places) == len(SIDES)
    style = style if has_words else lettering.label
    for place, way in zip(places, trace.directions, strict=True):
        is_tried = step.act in FINDINGS and way_of(step) == WAYS[way]
        text = f"{ARROWS[way]} {WAYS[way]}" if has_words else ARROWS[way]
        chip(canvas, place, text, style, lit=is_tried)


def draw_cost(frame: Frame, box: Box, cost: Cost, lettering: Lettering, *, is_final: bool) -> None:
    """Draw how many looks at a cell the scan and the fills have taken, as numbers and bars.

    The worst case, and the rule behind each number, are shown only if `is_final`, because the class
    is asked to work them out.
    """
    inside = lettering.panel(frame, box, "Looks at a cell").inset(2, 0)
    inside.take_top(8)  # so that the title is not read as one of the rows
    rows = (
        ("By the scan", cost.scanned, "1 for each cell"),
        ("By the fills", cost.tried, f"{cost.ways} for each land cell"),
        ("In all", cost.looks, "The scan and the fills together"),
        (WORST_CASE, cost.most_looks, f"{1 + cost.ways} × rows × cols, on solid land"),
    )
    for row, (name, number, note) in zip(inside.rows(len(rows), 4), rows, strict=True):
        style = lettering.style(23, "bold")
        style = style._replace(size=max(12, min(style.size, row.h - 12)))
        line = row.take_top(min(style.size * 1.4, row.h - 6))
        is_known = is_final or name != WORST_CASE
        frame.text(f"{number:,}" if is_known else "?", line, style, align="right")
        frame.text(name, line, style._replace(face="regular"))
        meter(frame, row.take_top(12, 2), number / cost.most_looks if is_known else 0)
        if is_final and row.h >= lettering.label.size * 1.3:
            small = fitted(frame, note, row.w, lettering.label)
            frame.text(note, row.take_top(small.size * 1.5), small)
