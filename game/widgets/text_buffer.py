"""Text being edited: a caret, a selection and an undo list. It draws nothing."""

import re

from game.widgets import clipboard
from game.widgets.letters import is_inside_letter

WORD = re.compile(r"\w+|[^\w\s]+")  # a run of letters and digits, or a run of punctuation


class TextBuffer:
    """A text of at most `limit` characters, with its caret, its selection and its history."""

    def __init__(self, text: str, limit: int) -> None:
        """Start with the caret at the end of `text`. Typing stops at `limit` characters."""
        self.text = text
        self.limit = limit
        self.caret = len(text)
        self.anchor = self.caret  # the other end of the selection
        self.overflowed = False  # whether the last insertion was cut short by the limit
        self._undo_texts: list[str] = []
        self._redo_texts: list[str] = []

    @property
    def selection(self) -> slice:
        """The slice of the text that is selected. With no selection it is empty, at the caret."""
        return slice(min(self.caret, self.anchor), max(self.caret, self.anchor))

    def move_to(self, place: int, *, selecting: bool = False) -> None:
        """Put the caret at an index. With `selecting`, the selection stretches to there."""
        self.caret = max(0, min(len(self.text), place))
        if not selecting:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        """Select the word at the caret, if there is one."""
        for word in WORD.finditer(self.text):
            if word.start() <= self.caret <= word.end():
                self.anchor, self.caret = word.span()

    def beside(self, direction: int, *, by_word: bool) -> int:
        """Return the index one letter or word to the left (-1) or right (1) of the caret."""
        if by_word:
            words = list(WORD.finditer(self.text))
            if direction < 0:
                return max((w.start() for w in words if w.start() < self.caret), default=0)
            return min((w.end() for w in words if w.end() > self.caret), default=len(self.text))
        place = self.caret + direction
        while is_inside_letter(self.text, place):
            place += direction
        return place

    def insert(self, typed: str) -> None:
        """Replace the selection with as much of a text as the limit allows.

        It sets `overflowed` if some was left out, and the change can be undone.
        """
        head = self.text[: self.selection.start]
        tail = self.text[self.selection.stop :]
        kept = typed[: max(0, self.limit - len(head) - len(tail))]
        self.overflowed = kept != typed
        if head + kept + tail != self.text:
            self._undo_texts.append(self.text)
            self._redo_texts.clear()
        self.text = head + kept + tail
        self.move_to(len(head + kept))

    def erase(self, direction: int, *, by_word: bool) -> None:
        """Delete the selection, or else a letter or word to the left (-1) or right (1)."""
        if self.caret == self.anchor:
            self.move_to(self.beside(direction, by_word=by_word), selecting=True)
        self.insert("")

    def copy(self) -> bool:
        """Put the selection on the clipboard. Return False if there is none, or that failed."""
        return self.caret != self.anchor and clipboard.copy(self.text[self.selection])

    def cut(self) -> None:
        """Copy the selection to the clipboard, and delete it only if that worked."""
        if self.copy():
            self.insert("")

    def undo(self) -> None:
        """Bring back the text as it was before the last change, if there was one."""
        self._restore(self._undo_texts, self._redo_texts)

    def redo(self) -> None:
        """Bring back the change that was last undone, if there is one."""
        self._restore(self._redo_texts, self._undo_texts)

    def _restore(self, source: list[str], store: list[str]) -> None:
        """Restore the latest text in `source`, if any, and keep the present one in `store`."""
        if source:
            store.append(self.text)
            self.text = source.pop()
            self.move_to(len(self.text))
