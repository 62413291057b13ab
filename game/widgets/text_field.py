"""A text field, with selection, the clipboard and composed input."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, pairwise

from game.widgets import clipboard
from game.widgets.box import Box, Point
from game.widgets.canvas import LEADING
from game.widgets.controls import Command, Control, Drag
from game.widgets.events import KeyPress, Press
from game.widgets.frame import Frame
from game.widgets.keys import as_text_key, is_mac
from game.widgets.letters import letter_edges
from game.widgets.text_buffer import TextBuffer
from game.widgets.theme import BODY, SMALL, Style, mix

# Every control character but the newline, and the surrogates, which cannot be saved.
CONTROL_CHARACTERS = re.compile("[\0-\x09\x0b-\x1f\x7f\ud800-\udfff]")
FAR_AWAY = 1e6  # design units; further than any text reaches


class TextField:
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
        self.name = name
        self.buffer = TextBuffer(text, limit)
        self._changed = changed
        self._wraps = wraps
        self._placeholder = placeholder
        self._composing = ""  # what an input method has not finished
        self._scroll: Point = (0, 0)
        # These come from the last drawing, so that the caret goes where the text was seen.
        self._caret_at: Point = (0, 0)
        self._place_at: Callable[[Point], int] = lambda _: 0  # the index in the text at a point
        self._line_height = 0.0

    @property
    def text(self) -> str:
        return self.buffer.text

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
        caret = self.buffer.caret + len(self._composing)
        text = self.text[: self.buffer.caret] + self._composing + self.text[self.buffer.caret :]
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
        marked = slice(self.buffer.caret, caret) if self._composing else self.buffer.selection
        for number, line in enumerate(lines):
            place = Box(left, top + number * step, frame.width_of(line, style), step)
            if place.y + 1 >= inside.y and place.bottom - 1 <= inside.bottom:
                if focused:
                    start, end = x_of(number, marked.start), x_of(number, marked.stop)
                    frame.fill(Box(left + start, place.y, end - start, step), frame.theme.marker)
                frame.text(line.rstrip(), place, style)
        self._caret_at = (left + x, top + (row + 0.5) * step)
        if focused:
            frame.fill(Box.around(self._caret_at, 1.6, step), frame.theme.accent)

        def place_at(point: Point) -> int:
            """Return the index in the text at which a click on `point` puts the caret."""
            line = max(0, min(len(lines) - 1, int((point[1] - top) // step)))
            places = [starts[line] + edge for edge in letter_edges(lines[line])[:-1]]

            def middle_of_letter(ends: tuple[int, int]) -> float:
                """Return how far along the line the middle of the letter between two indexes is."""
                return (x_of(line, ends[0]) + x_of(line, ends[1])) / 2

            passed = bisect_right(list(pairwise(places)), point[0] - left, key=middle_of_letter)
            return places[passed]

        self._place_at = place_at

    def _compose(self, text: str) -> None:
        """Note the unfinished text of an input method, which is shown at the caret."""
        self._composing = text

    def _press(self, press: Press) -> Drag | None:
        """Put the caret at a press, and return a drag that selects.

        A double click selects a word instead, and returns None.
        """
        self.buffer.move_to(self._place_at(press.point), selecting=press.shift)
        if press.double:
            self.buffer.select_word()
            return None
        return Drag(lambda point: self.buffer.move_to(self._place_at(point), selecting=True))

    def _key(self, key: KeyPress) -> bool:
        """Handle a key while the field has the focus, and return whether the field used it."""
        before = self.text
        if is_mac() and key.name == "ctrl+backspace":  # erases to the start of the line
            self._move("shift+home")
        key = key._replace(name=as_text_key(key.name))
        is_for_input_method = bool(self._composing) and not key.text
        used = is_for_input_method or self._edit(key) or self._move(key.name)
        if self.text != before:
            self._changed(self.text)
        return used

    def _type(self, text: str) -> None:
        """Insert typed or pasted text, without the characters that the field cannot hold."""
        self._composing = ""
        lines = text[: 2 * self.buffer.limit + 2].replace("\t", " ").splitlines()
        separator = "\n" if self._wraps else " "
        self.buffer.insert(CONTROL_CHARACTERS.sub("", separator.join(lines)))

    def _paste(self) -> None:
        """Type the clipboard's text in place of the selection, unless the clipboard is empty."""
        if text := clipboard.paste():
            self._type(text)

    def _edit(self, key: KeyPress) -> bool:
        """Carry out a key that types, erases, selects all, undoes or uses the clipboard.

        Returns False for any other key.
        """
        buffer = self.buffer
        edits: dict[str, Callable[[], object]] = {
            "backspace": lambda: buffer.erase(-1, by_word=False),
            "shift+backspace": lambda: buffer.erase(-1, by_word=False),
            "delete": lambda: buffer.erase(1, by_word=False),
            "ctrl+backspace": lambda: buffer.erase(-1, by_word=True),
            "ctrl+delete": lambda: buffer.erase(1, by_word=True),
            "ctrl+a": buffer.select_all,
            "ctrl+c": buffer.copy,
            "ctrl+x": buffer.cut,
            "ctrl+v": self._paste,
            "ctrl+z": buffer.undo,
            "ctrl+y": buffer.redo,
            "ctrl+shift+z": buffer.redo,
        }
        if key.text:
            self._type(key.text)
        elif key.name in edits:
            edits[key.name]()
        return bool(key.text) or key.name in edits

    def _move(self, name: str) -> bool:
        """Move the caret for an arrow, Home or End, and return False for any other key.

        `name` is the key with any modifiers: Shift selects, and Ctrl goes by words or to the very
        start or end. Up and Down count only in a field that wraps.
        """
        *held, last = name.split("+")
        buffer = self.buffer
        x, y = self._caret_at
        selecting = "shift" in held
        with_ctrl = "ctrl" in held
        if last in ("left", "right"):
            place = buffer.beside(-1 if last == "left" else 1, by_word=with_ctrl)
            if buffer.caret != buffer.anchor and not held:
                place = buffer.selection.start if last == "left" else buffer.selection.stop
        elif last in ("home", "end"):
            edge = -FAR_AWAY if last == "home" else FAR_AWAY
            place = self._place_at((edge, edge if with_ctrl else y))
        elif last in ("up", "down") and self._wraps:
            place = self._place_at((x, y + self._line_height * (-1 if last == "up" else 1)))
        else:
            return False
        buffer.move_to(place, selecting=selecting)
        return True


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
