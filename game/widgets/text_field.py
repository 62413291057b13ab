"""A text field, with selection, the clipboard and composed input."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from game.widgets import clipboard
from game.widgets.box import Box, Point
from game.widgets.canvas import LEADING
from game.widgets.controls import Command, Control, Drag
from game.widgets.events import KeyPress, Press
from game.widgets.frame import Frame
from game.widgets.keys import in_text, is_mac
from game.widgets.text_buffer import TextBuffer
from game.widgets.theme import BODY, SMALL, Style, mix

CONTROL_CHARACTERS = re.compile("[\0-\x09\x0b-\x1f\x7f\ud800-\udfff]")


class TextField:
    """One line that scrolls sideways or, with `wraps`, several. Enter is left to the screen."""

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
        self.name = name
        self.buffer = TextBuffer(text, limit)
        self._changed = changed
        self._wraps = wraps
        self._placeholder = placeholder
        self._composing = ""
        self._scroll = [0.0, 0.0]
        # Both come from the last drawing, so that the caret goes where the text was seen.
        self._caret_at: Point = (0, 0)
        self._place_at: Callable[[Point], int] = lambda _: 0
        self._line_height = 0.0

    @property
    def text(self) -> str:
        return self.buffer.text

    def show(self, text: str) -> None:
        """Take on a value that changed elsewhere."""
        if text != self.text:
            self.buffer = TextBuffer(text, self.buffer.limit)

    def draw(self, frame: Frame, box: Box, style: Style = BODY) -> None:
        theme, focused = frame.theme, frame.has_focus(self.name)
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
        with frame.clipped(inside.inset(-2, 0)):
            self._draw_text(frame, inside, style, focused=focused)

    def _draw_text(self, frame: Frame, inside: Box, style: Style, *, focused: bool) -> None:
        caret, step = self.buffer.caret + len(self._composing), self._line_height
        text = self.text[: self.buffer.caret] + self._composing + self.text[self.buffer.caret :]
        # The added space gives the caret a line to stand on after a final newline.
        lines = frame.lines_of(text + " ", inside.w, style) if self._wraps else (text + " ",)
        starts = [0, *accumulate(map(len, lines[:-1]))]

        def x_of(row: int, place: int) -> float:
            return frame.width_of(lines[row][: max(0, place - starts[row])], style)

        row = bisect_right(starts, caret) - 1
        x = x_of(row, caret)
        across = 0 if self._wraps else min(x, max(self._scroll[0], x - inside.w))
        down = min(row * step, max(self._scroll[1], (row + 1 - inside.h // step) * step, 0))
        self._scroll = [across, down] if focused else [0, 0]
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
            line = max(0, min(len(lines) - 1, int((point[1] - top) // step)))
            places = range(starts[line], starts[line] + len(lines[line]))
            passed = bisect_right(
                places[1:], point[0] - left, key=lambda n: (x_of(line, n - 1) + x_of(line, n)) / 2
            )
            return places[passed]

        self._place_at = place_at

    def _compose(self, text: str) -> None:
        self._composing = text

    def _press(self, press: Press) -> Drag | None:
        self.buffer.move_to(self._place_at(press.point), selecting=press.shift)
        if press.double:
            self.buffer.select_word()
            return None
        return Drag(lambda point: self.buffer.move_to(self._place_at(point), selecting=True))

    def _key(self, key: KeyPress) -> bool:
        before = self.text
        if is_mac() and key.name == "ctrl+backspace":  # erases to the start of the line
            self._move("shift+home")
        key = key._replace(name=in_text(key.name))
        used = bool(self._composing and not key.text) or self._edit(key) or self._move(key.name)
        if self.text != before:
            self._changed(self.text)
        return used

    def _type(self, text: str) -> None:
        self._composing = ""
        lines = text[: 2 * self.buffer.limit + 2].replace("\t", " ").splitlines()
        self.buffer.insert(CONTROL_CHARACTERS.sub("", ("\n" if self._wraps else " ").join(lines)))

    def _paste(self) -> None:
        if text := clipboard.paste():
            self._type(text)

    def _edit(self, key: KeyPress) -> bool:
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
        *held, last = name.split("+")
        buffer, (x, y), far = self.buffer, self._caret_at, 1e6
        selecting, leap = "shift" in held, "ctrl" in held
        if last in ("left", "right"):
            place = buffer.beside(-1 if last == "left" else 1, by_word=leap)
            if buffer.caret != buffer.anchor and not held:
                place = buffer.selection.start if last == "left" else buffer.selection.stop
        elif last in ("home", "end"):
            edge = -far if last == "home" else far
            place = self._place_at((edge, edge if leap else y))
        elif last in ("up", "down") and self._wraps:
            place = self._place_at((x, y + self._line_height * (-1 if last == "up" else 1)))
        else:
            return False
        buffer.move_to(place, selecting=selecting)
        return True


def keep_keys_while_typing(frame: Frame) -> None:
    """Call last. A field takes every letter itself; this keeps the rest from the screen behind."""

    def stop() -> None:
        frame.input_state.focus = ""

    if any(control.compose and frame.has_focus(control.name) for control in frame.controls):
        arrows = ("up", "down", "shift+up", "shift+down")
        frame.offer(
            Command("Stop typing", stop, ("enter", "escape"), listed=False),
            Command("Stay", lambda: None, arrows, listed=False),
        )
