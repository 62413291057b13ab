"""Text being edited: a caret, a selection and an undo list. It draws nothing."""

import re
from typing import NamedTuple

from game.widgets import clipboard
from game.widgets.letters import is_inside_letter

WORD = re.compile(r"\w+|[^\w\s]+")  # a run of letters and digits, or a run of punctuation


class Snapshot(NamedTuple):
    """A text with its caret and selection, as undo brings them back."""

    text: str
    anchor: int
    caret: int


class TextBuffer:
    """A text of at most `limit` characters, with its caret, its selection and its history."""

    def __init__(self, text: str, limit: int) -> None:
        """Start with the caret at the end of `text`. Typing stops at `limit` characters."""
        self.text = text
        self.limit = limit
        self.caret = len(text)
        self.anchor = self.caret  # the other end of the selection
        self.overflowed = False  # whether the last insertion was cut short by the limit
        self._undo_list: list[Snapshot] = []
        self._redo_list: list[Snapshot] = []
        # "typing" or "erasing" while more of the same would be undone along with the last change.
        self._doing = ""

    @property
    def selection(self) -> slice:
        """The slice of the text that is selected. With no selection it is empty, at the caret."""
        return slice(min(self.caret, self.anchor), max(self.caret, self.anchor))

    def move_to(self, place: int, *, selecting: bool = False) -> None:
        """Put the caret at an index. With `selecting`, the selection stretches to there."""
        self.caret = max(0, min(len(self.text), place))
        self._doing = ""
        if not selecting:
            self.anchor = self.caret

    def select(self, anchor: int, caret: int) -> None:
        """Select the text between two indexes, and leave the caret at the second."""
        self.move_to(anchor)
        self.move_to(caret, selecting=True)

    def select_all(self) -> None:
        self.select(0, len(self.text))

    def select_word(self) -> None:
        """Select the word at the caret, if there is one."""
        for word in WORD.finditer(self.text):
            if word.start() <= self.caret <= word.end():
                self.select(*word.span())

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

        It sets `overflowed` if some was left out. Single characters are undone a word at a time.
        """
        start, stop = self.selection.start, self.selection.stop
        kept = typed[: max(0, self.limit - len(self.text) + stop - start)]
        if self.text[start - 1 : start].isspace() and not kept.isspace():
            self._doing = ""  # a new word begins
        self.change(start, stop, kept, "typing" if len(kept) == 1 and kept != "\n" else "")
        self.overflowed = kept != typed

    def erase(self, direction: int, *, by_word: bool) -> None:
        """Delete the selection, or else a letter or word to the left (-1) or right (1)."""
        other_end = self.anchor
        if self.caret == self.anchor:
            other_end = max(0, self.beside(direction, by_word=by_word))
        start, stop = sorted((self.caret, other_end))
        self.change(start, stop, "", "erasing" if self.text[start:stop].isalnum() else "")

    def change(self, start: int, stop: int, new: str, doing: str = "") -> None:
        """Put `new` in place of the text between two indexes, and leave the caret after it.

        Changes in a row that give the same word for `doing` are undone together.
        """
        text = self.text[:start] + new + self.text[stop:]
        if text == self.text:
            doing = ""
        elif not doing or doing != self._doing:
            self._undo_list.append(Snapshot(self.text, self.anchor, self.caret))
            self._redo_list.clear()
        self.text = text
        self.move_to(start + len(new))
        self._doing = doing
        self.overflowed = False

    def replace_all(self, text: str) -> None:
        """Replace the whole text in one change, and keep the caret by the same words if it can."""
        if text == self.text:
            return
        caret = self.caret
        before, after = self.text[:caret], self.text[caret:]
        if not text.startswith(before) and text.endswith(after):
            caret = len(text) - len(after)
        self.change(0, len(self.text), text)
        self.move_to(caret)

    def copy(self) -> bool:
        """Put the selection on the clipboard. Return False if there is none, or that failed."""
        return self.caret != self.anchor and clipboard.copy(self.text[self.selection])

    def cut(self) -> None:
        """Copy the selection to the clipboard, and delete it only if that worked."""
        if self.copy():
            self.insert("")

    def undo(self) -> None:
        """Bring back the text as it was before the last change, if there was one."""
        self._restore(self._undo_list, self._redo_list)

    def redo(self) -> None:
        """Bring back the change that was last undone, if there is one."""
        self._restore(self._redo_list, self._undo_list)

    def _restore(self, source: list[Snapshot], store: list[Snapshot]) -> None:
        """Restore the latest snapshot in `source`, if any, and keep the present one in `store`."""
        if source:
            store.append(Snapshot(self.text, self.anchor, self.caret))
            self.text, anchor, caret = source.pop()
            self.select(anchor, caret)
