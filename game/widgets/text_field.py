"""A text field, with selection, the clipboard and composed input."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from game.widgets.box import Box, Point
from game.widgets.canvas import LEADING
from game.widgets.controls import Command, Control
from game.widgets.events import KeyPress
from game.widgets.frame import Frame
from game.widgets.letters import letter_edges
from game.widgets.text_buffer import TextBuffer
from game.widgets.text_control import CARET_WIDTH, CONTROL_CHARACTERS, TextControl, nearest_edge
from game.widgets.theme import BODY, SMALL, Style, mix

FAR_AWAY = 1e6  # design units; further than any text reaches


class TextField(TextControl):
    """A box to type in: one line that scrolls sideways or, with `wraps`, several.

    `changed` is called with the text after each edit. Enter is left for the screen to handle.
    """

    def __init__(
        self,
        name: str,
        text: str = "",
        changed: Callable[[str], None] = lambda _: None,
        *,
        limit: int = 200,
        wraps: bool = False,
        placeholder: str = "",
    ) -> None:
        """Start a field that holds `text`, and calls `changed` with the new text after each edit.

        `name` names its control, and `limit` is the most characters that it takes. A field that
        `wraps` has several lines. `placeholder` is shown while it is empty.
        """
        super().__init__(name, TextBuffer(text, limit), changed)
        self._wraps = wraps
        self._placeholder = placeholder
        self._scroll: Point = (0, 0)
        # These come from the last drawing, so that the caret goes where the text was seen.
        self._caret_at: Point = (0, 0)
        self._line_height = 0.0

    def show(self, text: str) -> None:
        """Replace the text with a value that changed elsewhere, without calling `changed`."""
        if text != self.text:
            self.buffer = TextBuffer(text, self.buffer.limit)

    def draw(self, frame: Frame, box: Box, style: Style = BODY) -> None:
        """Draw the field with its text or placeholder, and let it take clicks and keys.

        While it has the focus it shows the caret, and the limit if some typing was cut short.
        """
        theme = frame.theme
        focused = frame.has_focus(self.name)
        frame.add(
            Control(self.name, box, press=self._press, on_key=self._key, compose=self._compose)
        )
        frame.panel(box, theme.well, 9)
        edge = theme.accent if focused else mix(theme.raised, theme.muted, 0.3)
        frame.outline(box, edge, 9, 2 if focused else 1)
        self._line_height = style.size * LEADING
        inside = box.inset(11, 7 if self._wraps else (box.h - self._line_height) / 2)
        if not focused:
            self._composing = ""
        if self.buffer.overflowed and focused:
            limit = f"{self.buffer.limit:,} at most"
            corner = inside.take_right(frame.width_of(limit, SMALL), 6)
            frame.text(limit, corner.take_bottom(self._line_height), SMALL, theme.bad)
        if not self.text and not self._composing:
            frame.paragraph(self._placeholder, inside, style, theme.muted)
        with frame.clipped(inside.inset(-2, -4)):  # Hindi's vowel signs reach beyond a line
            self._draw_text(frame, inside, style, focused=focused)

    def _draw_text(self, frame: Frame, inside: Box, style: Style, *, focused: bool) -> None:
        """Draw the text, its selection and its caret, and remember where they went."""
        step = self._line_height
        text, caret, marked = self._as_shown()
        # The added space gives the caret a line to stand on after a final newline.
        lines = frame.lines_of(text + " ", inside.w, style) if self._wraps else (text + " ",)
        starts = [0, *accumulate(map(len, lines[:-1]))]

        def x_of(row: int, place: int) -> float:
            """Return how far along a row of the field the text's index `place` lies."""
            return frame.width_of(lines[row][: max(0, place - starts[row])], style)

        row = bisect_right(starts, caret) - 1
        x = x_of(row, caret)
        # Scroll as little as will keep the caret in sight.
        across = 0 if self._wraps else min(x, max(self._scroll[0], x - inside.w))
        down = min(row * step, max(self._scroll[1], (row + 1 - inside.h // step) * step, 0))
        self._scroll = (across, down) if focused else (0, 0)
        left, top = inside.x - self._scroll[0], inside.y - self._scroll[1]
        for number, line in enumerate(lines):
            place = Box(left, top + number * step, frame.width_of(line, style), step)
            if place.y + 1 >= inside.y and place.bottom - 1 <= inside.bottom:
                if focused:
                    start, end = x_of(number, marked.start), x_of(number, marked.stop)
                    frame.fill(Box(left + start, place.y, end - start, step), frame.theme.marker)
                frame.text(line.rstrip(), place, style)
        self._caret_at = (left + x, top + (row + 0.5) * step)
        if focused:
            frame.fill(Box.around(self._caret_at, CARET_WIDTH, step), frame.theme.accent)

        def place_at(point: Point) -> int:
            """Return the index in the text at which a click on `point` puts the caret."""
            line = max(0, min(len(lines) - 1, int((point[1] - top) // step)))
            # The caret may not pass the space or newline that ends the line.
            letters = lines[line][: letter_edges(lines[line])[-2]]
            width_of = partial(frame.width_of, style=style)
            return starts[line] + nearest_edge(letters, point[0] - left, width_of)

        self._place_at = place_at

    def _edit(self, key: KeyPress) -> bool:
        """Do what an editing key does, and return whether it is one. Shift+Enter starts a line."""
        if self._wraps and key.name == "shift+enter":
            self.buffer.insert("\n")
            return True
        return super()._edit(key)

    def _cleaned(self, text: str) -> str:
        """Return typed or pasted text without the characters that the field cannot hold."""
        lines = text[: 2 * self.buffer.limit + 2].replace("\t", " ").splitlines()
        separator = "\n" if self._wraps else " "
        return CONTROL_CHARACTERS.sub("", separator.join(lines))

    def _place_after(self, key: str, *, with_ctrl: bool) -> int | None:
        """Return where Home or End puts the caret, or Up or Down in a field that wraps."""
        x, y = self._caret_at
        if key in ("home", "end"):
            edge = -FAR_AWAY if key == "home" else FAR_AWAY
            return self._place_at((edge, edge if with_ctrl else y))
        if key in ("up", "down") and self._wraps:
            return self._place_at((x, y + self._line_height * (-1 if key == "up" else 1)))
        return None


def keep_keys_while_typing(frame: Frame) -> None:
    """Keep Enter, Esc, Up and Down from the screen while a text field has the focus.

    Enter and Esc then leave the field. Call this last, since the latest command for a key wins. The
    field takes every letter itself.
    """

    def stop() -> None:
        """Stop the typing, by taking the focus away from the field."""
        frame.input_state.focus = ""

    if any(control.compose and frame.has_focus(control.name) for control in frame.controls):
        arrows = ("up", "down", "shift+up", "shift+down")
        frame.offer(
            Command("Stop typing", stop, ("enter", "escape"), listed=False),
            Command("Stay", lambda: None, arrows, listed=False),
        )
