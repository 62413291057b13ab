"""Text being edited: a caret, a selection and an undo list. It draws nothing."""

import re
import unicodedata

from game.widgets import clipboard

WORD = re.compile(r"\w+|[^\w\s]+")


class TextBuffer:
    def __init__(self, text: str, limit: int) -> None:
        self.text = text
        self.limit = limit
        self.caret = self.anchor = len(text)
        self.overflowed = False  # the last insertion was cut short by the limit
        self._before: list[str] = []
        self._after: list[str] = []

    @property
    def selection(self) -> slice:
        return slice(min(self.caret, self.anchor), max(self.caret, self.anchor))

    def move_to(self, place: int, *, selecting: bool = False) -> None:
        self.caret = max(0, min(len(self.text), place))
        if not selecting:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        for word in WORD.finditer(self.text):
            if word.start() <= self.caret <= word.end():
                self.anchor, self.caret = word.span()

    def beside(self, direction: int, *, by_word: bool) -> int:
        """The next stop to the left (-1) or the right (1) of the caret."""
        if by_word:
            words = list(WORD.finditer(self.text))
            if direction < 0:
                return max((w.start() for w in words if w.start() < self.caret), default=0)
            return min((w.end() for w in words if w.end() > self.caret), default=len(self.text))
        place = self.caret + direction
        while 0 < place < len(self.text) and unicodedata.combining(self.text[place]):
            place += direction  # an accent goes with its letter
        return place

    def insert(self, typed: str) -> None:
        """Replace the selection."""
        head, tail = self.text[: self.selection.start], self.text[self.selection.stop :]
        kept = typed[: max(0, self.limit - len(head) - len(tail))]
        self.overflowed = kept != typed
        if head + kept + tail != self.text:
            self._before.append(self.text)
            self._after.clear()
        self.text = head + kept + tail
        self.move_to(len(head + kept))

    def erase(self, direction: int, *, by_word: bool) -> None:
        if self.caret == self.anchor:
            self.move_to(self.beside(direction, by_word=by_word), selecting=True)
        self.insert("")

    def copy(self) -> bool:
        return self.caret != self.anchor and clipboard.copy(self.text[self.selection])

    def cut(self) -> None:
        if self.copy():
            self.insert("")

    def undo(self) -> None:
        self._travel(self._before, self._after)

    def redo(self) -> None:
        self._travel(self._after, self._before)

    def _travel(self, source: list[str], store: list[str]) -> None:
        if source:
            store.append(self.text)
            self.text = source.pop()
            self.move_to(len(self.text))
