"""Under a board: the stack or queue of the fill in hand, and the key that it is writing."""

from collections.abc import Mapping
from textwrap import wrap

from game.core.grid import Cell
from game.core.replay.written_keys import Excerpt
from game.core.trace import Trace
from game.core.words import HOLDERS, bare_pair
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.theme import CODE, SMALL, WHITE, Style

LINE, EDGE = 32, 6
LABEL_WIDTH, NOTE_WIDTH = 58, 108
CHIP_TEXT, LONG_KEY = Style("mono", 13.5), Style("mono", 12)
CHIP_GAP = 5
NEXT_OUT = {"dfs": "last in, first out", "bfs": "first in, first out"}


def take_strip(canvas: Canvas, box: Box, lines: int) -> list[Box]:
    """A panel off the bottom of a box. Returns its lines."""
    strip = box.take_bottom(lines * LINE + 2 * EDGE, 8)
    canvas.panel(strip)
    return strip.inset(16, EDGE).rows(lines)


def draw_waiting(
    canvas: Canvas, line: Box, trace: Trace, step: int, names: Mapping[Cell, int] | None = None
) -> None:
    """Cells go by their offsets, or by `names`. The next to leave is ringed."""
    theme, row, size = canvas.theme, line.inset(), trace.waiting_count(step)
    canvas.text(
        HOLDERS[trace.algorithm].capitalize(), row.take_left(LABEL_WIDTH), SMALL, theme.muted
    )
    if not size:
        canvas.text("empty", row, SMALL, theme.muted)
        return
    note = row.take_right(NOTE_WIDTH, 6)
    canvas.text(NEXT_OUT[trace.algorithm], note, SMALL, theme.muted, "right")
    cells = trace.waiting(step, int(row.w // 44))
    texts = [str(names[it]) if names else bare_pair(trace.offset_of(it)) for it in cells]
    width = canvas.width_of("0" * max(4, *map(len, texts), len(f"+{size}")), CHIP_TEXT) + 12
    if size > (room := max(2, int((row.w + CHIP_GAP) // (width + CHIP_GAP)))):
        texts = [*texts[: room - 1], f"+{size - room + 1}"]
    chips = list(enumerate(texts))
    for place, text in reversed(chips) if trace.algorithm == "dfs" else chips:
        chip, is_cell = row.take_left(width, CHIP_GAP).inset(0, 3), not text.startswith("+")
        canvas.panel(chip, theme.active if is_cell else theme.raised, 7)
        canvas.text(text, chip, CHIP_TEXT, WHITE if is_cell else theme.text, "centre")
        if not place:
            # The top of a stack is the cell that is ringed on the board. A queue's front is not.
            canvas.outline(chip, theme.cursor if trace.algorithm == "dfs" else theme.text, 7)


def draw_key(canvas: Canvas, line: Box, key: Excerpt | None, note: str = "") -> Box:
    """A key with no note is still being written, so its end shows. Returns where it starts."""
    theme, row = canvas.theme, line.inset()
    canvas.text("Key", row.take_left(LABEL_WIDTH), SMALL, theme.muted)
    if not key:
        canvas.text(note, row, SMALL, theme.muted)
        return row
    if note:
        canvas.text(note, row.take_right(NOTE_WIDTH, 6), SMALL, theme.text, "right")
    if len(str(key)) <= characters_in(canvas, row.w, CODE):
        canvas.text(str(key), row, CODE, theme.accent)
        return row
    width = characters_in(canvas, row.w, LONG_KEY)
    room = 2 * width - max(map(len, key.parts), default=0)  # a line breaks between parts
    lines = wrap(str(key.head(room) if note else key.tail(room)), width, break_on_hyphens=False)
    for place, text in zip(row.rows(len(lines)), lines, strict=True):
        canvas.text(text, place, LONG_KEY, theme.accent)
    return row


def characters_in(canvas: Canvas, width: float, style: Style) -> int:
    """Of a face whose characters are all as wide."""
    return int(width / canvas.width_of("0" * 20, style) * 20)
