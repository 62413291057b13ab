"""What a text field and the code editor share: the keys and clicks that edit a text."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise

from game.widgets import clipboard
from game.widgets.box import Point
from game.widgets.controls import Drag
from game.widgets.events import KeyPress, Press
from game.widgets.keys import as_text_key, is_mac
from game.widgets.letters import letter_edges
from game.widgets.text_buffer import TextBuffer

# Every control character but the tab and the newline, and the surrogates, which cannot be saved.
CONTROL_CHARACTERS = re.compile("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]")
CARET_WIDTH = 1.6


def nearest_edge(text: str, x: float, width_of: Callable[[str], float]) -> int:
    """Return the index between two letters of a row of text that is nearest to `x` along it."""
    edges = letter_edges(text)

    def middle_of_letter(ends: tuple[int, int]) -> float:
        """Return how far along the row the middle of the letter between two indexes is."""
        return (width_of(text[: ends[0]]) + width_of(text[: ends[1]])) / 2

    return edges[bisect_right(list(pairwise(edges)), x, key=middle_of_letter)]


class TextControl(ABC):
    """A place to type. A subclass draws it, and says what may be typed and where its rows are."""

    def __init__(self, name: str, buffer: TextBuffer, changed: Callable[[str], None]) -> None:
        """Start a control that edits `buffer`, and calls `changed` with the text after an edit."""
        self.name = name
        self.buffer = buffer
        self._changed = changed
        self._composing = ""  # what an input method has not finished
        # This comes from the last drawing, so that the caret goes where the text was seen.
        self._place_at: Callable[[Point], int] = lambda _: 0  # the index in the text at a point

    @property
    def text(self) -> str:
        return self.buffer.text

    @abstractmethod
    def _cleaned(self, text: str) -> str:
        """Return typed or pasted text in the form in which this control holds it."""

    @abstractmethod
    def _place_after(self, key: str, *, with_ctrl: bool) -> int | None:
        """Return where a key such as "home" or "up" puts the caret, or None if it does not."""

    def _as_shown(self) -> tuple[str, int, slice]:
        """Return the text, the caret and the stretch to mark, with any unfinished input put in."""
        start = self.buffer.caret
        caret = start + len(self._composing)
        marked = slice(start, caret) if self._composing else self.buffer.selection
        return self.text[:start] + self._composing + self.text[start:], caret, marked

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
        """Handle a key while the control has the focus, and return whether it was used."""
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
        """Put typed or pasted text in place of the selection."""
        self._composing = ""
        self.buffer.insert(self._cleaned(text))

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
        """Move the caret for a key such as an arrow, and return False for any other key.

        `name` is the key with any modifiers: Shift selects, and Ctrl goes by words or to the very
        start or end.
        """
        *held, last = name.split("+")
        buffer = self.buffer
        place: int | None
        if last in ("left", "right"):
            place = buffer.beside(-1 if last == "left" else 1, by_word="ctrl" in held)
            if buffer.caret != buffer.anchor and not held:
                place = buffer.selection.start if last == "left" else buffer.selection.stop
        else:
            place = self._place_after(last, with_ctrl="ctrl" in held)
        if place is not None:
            buffer.move_to(place, selecting="shift" in held)
        return place is not None
