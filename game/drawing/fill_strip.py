"""The strip under a board that shows a fill's stack or queue, and the key that it is writing."""

from collections.abc import Mapping
from textwrap import wrap

from game.core.grid import Cell
from game.core.replay.written_keys import Excerpt
from game.core.trace import Trace
from game.core.words import STACK_OR_QUEUE, bare_pair
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.theme import CODE, SMALL, WHITE, Style

# Lengths are in design units. A chip is the small panel that stands for one waiting cell.
LINE_HEIGHT = 32
PADDING = 6  # above the first line and below the last
LABEL_WIDTH = 58  # at the left of a line
NOTE_WIDTH = 108  # at the right of a line
CHIP_GAP = 5
CHIP_STYLE = Style("mono", 13.5)
LONG_KEY_STYLE = Style("mono", 12)
LEAVING_ORDER = {"dfs": "last in, first out", "bfs": "first in, first out"}


def take_strip(canvas: Canvas, box: Box, lines: int) -> list[Box]:
    """Draw a panel in room taken off the bottom of a box, and return a box for each line on it."""
    strip = box.take_bottom(lines * LINE_HEIGHT + 2 * PADDING, 8)
    canvas.panel(strip)
    return strip.inset(16, PADDING).rows(lines)


def draw_waiting(
    canvas: Canvas,
    line: Box,
    trace: Trace,
    step: int,
    names: Mapping[Cell, int | str] | None = None,
) -> None:
    """Draw in one line the cells that are on the stack or in the queue at a step of a search.

    Each is shown as its offset, or as `names` calls it. The next to leave is ringed, and
    those that do not fit are counted, as in "+12".
    """
    theme = canvas.theme
    row = line.inset()
    label = STACK_OR_QUEUE[trace.algorithm].capitalize()
    canvas.text(label, row.take_left(LABEL_WIDTH), SMALL, theme.muted)
    count = trace.waiting_count(step)
    if not count:
        canvas.text("empty", row, SMALL, theme.muted)
        return
    note = row.take_right(NOTE_WIDTH, 6)
    canvas.text(LEAVING_ORDER[trace.algorithm], note, SMALL, theme.muted, "right")

    cells = trace.waiting(step, int(row.w // 44))
    texts = [str(names[cell]) if names else bare_pair(trace.offset_of(cell)) for cell in cells]
    longest = max(4, *map(len, texts), len(f"+{count}"))
    width = canvas.width_of("0" * longest, CHIP_STYLE) + 12
    most_chips = max(2, int((row.w + CHIP_GAP) // (width + CHIP_GAP)))
    if count > most_chips:
        texts = [*texts[: most_chips - 1], f"+{count - most_chips + 1}"]

    is_stack = trace.algorithm == "dfs"
    chips = list(enumerate(texts))
    if is_stack:  # its top is at the right, where a queue's front is at the left
        chips.reverse()
    for turn, text in chips:
        chip = row.take_left(width, CHIP_GAP).inset(0, 3)
        is_cell = not text.startswith("+")
        canvas.panel(chip, theme.active if is_cell else theme.raised, 7)
        canvas.text(text, chip, CHIP_STYLE, WHITE if is_cell else theme.text, "centre")
        if turn == 0:
            # The top of a stack is the cell that is ringed on the board. A queue's front is not.
            canvas.outline(chip, theme.cursor if is_stack else theme.text, 7)


def draw_key(canvas: Canvas, line: Box, key: Excerpt | None, note: str = "") -> Box:
    """Draw a shape key and a note on it in one line, and return the box that the key is in.

    If a key is too long, its start is shown. But one with no note is still being written, so its
    end is shown. With no key, the note takes its place.
    """
    theme = canvas.theme
    row = line.inset()
    canvas.text("Key", row.take_left(LABEL_WIDTH), SMALL, theme.muted)
    if not key:
        canvas.text(note, row, SMALL, theme.muted)
        return row
    if note:
        canvas.text(note, row.take_right(NOTE_WIDTH, 6), SMALL, theme.text, "right")
    if len(str(key)) <= characters_in(canvas, row.w, CODE):
        canvas.text(str(key), row, CODE, theme.accent)
        return row
    # It takes two smaller lines. The first breaks between parts, so up to a part's room is lost.
    width = characters_in(canvas, row.w, LONG_KEY_STYLE)
    room = 2 * width - max(map(len, key.parts), default=0)
    shown = key.head(room) if note else key.tail(room)
    lines = wrap(str(shown), width, break_on_hyphens=False)
    for place, text in zip(row.rows(len(lines)), lines, strict=True):
        canvas.text(text, place, LONG_KEY_STYLE, theme.accent)
    return row


def characters_in(canvas: Canvas, width: float, style: Style) -> int:
    """Return how many characters of a monospaced font fit in `width`."""
    return int(width / canvas.width_of("0" * 20, style) * 20)
