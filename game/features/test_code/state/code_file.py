"""A learner's own file, which is written only in the form that it had, and never over a change."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from game.files.atomic import write_atomically
from game.files.decoding import BYTE_ORDER_MARKS, with_plain_line_ends
from game.judge.source.notebooks import is_notebook


class NotEditable(Exception):
    """The game will not write to a file. The message says why, and follows the word "because"."""


class ChangedOutside(Exception):
    """A file no longer holds what the game last read from it or wrote to it."""


@dataclass(frozen=True)
class CodeFile:
    """A file of code, as the game last read or wrote it."""

    path: Path
    text: str  # with plain newlines, and no byte-order mark
    mark: bytes  # the byte-order mark that it starts with, if any
    encoding: str
    newline: str

    @classmethod
    def read(cls, path: Path) -> "CodeFile":
        """Return a file as it is now. Raises OSError, or NotEditable if saving would alter it."""
        if is_notebook(path.name):
            raise NotEditable("it is a notebook")
        data = path.read_bytes()
        if not os.access(path, os.W_OK):
            raise NotEditable("it is read-only")
        marks = [(mark, name) for name, mark in BYTE_ORDER_MARKS.items() if data.startswith(mark)]
        mark, encoding = max(marks, default=(b"", "utf-8"))  # UTF-32's mark starts with UTF-16's
        try:
            text = data.removeprefix(mark).decode(encoding)
        except UnicodeDecodeError:
            raise NotEditable("it is not saved as UTF-8") from None
        newline = "\r\n" if "\r\n" in text else "\n"
        file = cls(path, with_plain_line_ends(text), mark, encoding, newline)
        if file.data != data:
            raise NotEditable("its lines end in mixed or unusual ways")
        return file

    @property
    def data(self) -> bytes:
        """The bytes that the file holds."""
        return self.mark + self.text.replace("\n", self.newline).encode(self.encoding)

    def written(self, text: str) -> "CodeFile":
        """Put a text in the file, and return it as it then is. Raises OSError or ChangedOutside.

        It does not wait for the disk, which would make typing slow.
        """
        if not self.path.exists() or self.path.read_bytes() != self.data:
            raise ChangedOutside
        file = replace(self, text=text)
        write_atomically(self.path, file.data, durable=False)
        return file
