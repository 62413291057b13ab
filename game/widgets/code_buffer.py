"""Code being edited: a text buffer that knows about lines and indents. It draws nothing."""

import re
import sys

from game.widgets.text_buffer import TextBuffer

INDENT = "    "
OPENS_BLOCK = re.compile(
    r"""
    (?! \s* (?: \# | // ) )         # not a comment
    (?: "[^"]*" | '[^']*' | [^#"'] )*  # code, in which only a string may hold a #
    [:{(\[] \s*                     # a colon or an opening bracket, which ends the code
    (?: (?: \# | // ) .* )?         # and perhaps a comment
    """,
    re.VERBOSE,
)
# In Python, nothing can follow one of these statements in its own block.
ENDS_BLOCK = re.compile(r"\s*(return|pass|continue|break)\b")


def indent_of(line: str) -> str:
    """Return the spaces and tabs with which a line starts."""
    return line[: len(line) - len(line.lstrip(" \t"))]


def one_level_less(indent: str) -> str:
    """Return an indent without its last tab, or cut back to the previous multiple of four."""
    spaces = len(indent) - len(indent.rstrip(" "))
    return indent[: -((spaces - 1) % len(INDENT) + 1 if spaces else 1)]


class CodeBuffer(TextBuffer):
    """A program of any length in "python", "java" or "cpp", with its caret and its history."""

    def __init__(self, text: str, language: str) -> None:
        """Start with the caret at the end of the last line that has anything on it."""
        super().__init__(text, sys.maxsize)
        self.language = language
        self.move_to(len(text.rstrip("\n")))

    @property
    def one_level(self) -> str:
        """One level of indent: a tab in a program that is indented with tabs, or four spaces."""
        return "\t" if "\n\t" in self.text else INDENT

    def line_start(self, place: int) -> int:
        """Return the index at which the line that holds an index starts."""
        return self.text.rfind("\n", 0, place) + 1

    def line_end(self, place: int) -> int:
        """Return the index at which the line that holds an index ends, before its newline."""
        end = self.text.find("\n", place)
        return end if end >= 0 else len(self.text)

    def code_start(self, place: int) -> int:
        """Return the index just after the indent of the line that holds an index."""
        start = self.line_start(place)
        return start + len(indent_of(self.text[start : self.line_end(place)]))

    @property
    def _before_caret(self) -> str:
        """The part of the line that lies before the selection, or before the caret."""
        return self.text[self.line_start(self.selection.start) : self.selection.start]

    @property
    def _is_in_indent(self) -> bool:
        """Whether nothing is selected, and the caret has some indent and no code before it."""
        return self.caret == self.anchor and self._before_caret.isspace()

    def new_line(self) -> None:
        """Break the line, and indent the new one as deeply as the code before it calls for."""
        before = self._before_caret
        start, stop = self.selection.start, self.selection.stop
        after = self.text[stop : self.line_end(stop)]
        indent = indent_of(before)
        if OPENS_BLOCK.fullmatch(before):
            indent += self.one_level
        elif self.language == "python" and ENDS_BLOCK.match(before) and not after.strip():
            is_finished = sum(map(before.count, "([{")) == sum(map(before.count, ")]}"))
            indent = one_level_less(indent) if is_finished else indent
        if before.strip():  # or these spaces are the rest of the line's own indent
            stop += len(indent_of(after))
        self.change(start, stop, "\n" + indent)

    def insert(self, typed: str) -> None:
        """Replace the selection with a text. A brace that closes a block moves out by a level."""
        if typed == "}" and self._is_in_indent:
            self._unindent_and_insert(typed)
        else:
            super().insert(typed)

    def erase(self, direction: int, *, by_word: bool) -> None:
        """Delete as in any text, except that Backspace in an indent removes a whole level."""
        if direction < 0 and self._is_in_indent:
            self._unindent_and_insert("")
        else:
            super().erase(direction, by_word=by_word)

    def _unindent_and_insert(self, typed: str) -> None:
        """Put a text in place of the level of indent that lies before the caret."""
        indent = one_level_less(self._before_caret)
        self.change(self.line_start(self.caret), self.caret, indent + typed)

    def shift_lines(self, direction: int) -> None:
        """Indent (1) or unindent (-1) the caret's line, or each selected line, by one level."""
        selection, old_length = self.selection, len(self.text)
        start = self.line_start(selection.start)
        # A selection that stops at the very start of a line does not include that line.
        stop = self.line_end(max(selection.start, selection.stop - 1))
        lines = self.text[start:stop].split("\n")
        one_level = self.one_level

        def shifted(line: str) -> str:
            """Return a line with its new indent. An empty line among others stays empty."""
            indent = indent_of(line)
            code = line[len(indent) :]
            if direction < 0:
                return one_level_less(indent) + code
            deeper = indent + one_level[len(indent) % len(one_level) :]
            return deeper + code if line or len(lines) == 1 else line

        new_lines = [shifted(line) for line in lines]
        is_backwards = self.caret < self.anchor
        self.change(start, stop, "\n".join(new_lines))
        first = max(start, selection.start + len(new_lines[0]) - len(lines[0]))
        last = max(start, selection.stop + len(self.text) - old_length)
        if selection.start == start < selection.stop:  # whole lines stay wholly selected
            first = start
        self.select(*((last, first) if is_backwards else (first, last)))
