"""Reading a solution's text from a file or a paste, and telling which language it is in."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from textwrap import dedent
from typing import NamedTuple

from game.core.errors import BadInput
from game.files.decoding import checked_text, decode_anything, with_plain_line_ends
from game.files.downloads.tree import DiskLister, File
from game.files.literals import Language
from game.judge.source.comments import blanked, with_harmless_comments
from game.judge.source.notebooks import code_of_notebook, is_notebook, with_cells_named
from game.judge.source.other_languages import (
    other_language_in,
    other_language_of,
    what_the_judge_runs,
)

LANGUAGE_BY_SUFFIX: dict[str, Language] = {
    ".py": "python",
    ".java": "java",
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".h", ".hpp"), "cpp"),
}
MAX_SOURCE_BYTES = 1 << 20
# A block of code in a chat or in Markdown, between two lines that begin with ```.
FENCED_BLOCK = re.compile(r"^[ \t]*```.*\n((?s:.*?))^[ \t]*```", re.M)

PYTHON_SIGNS = r"""
    ^[ \t]* (
        def[ ]\w+ [ ]? \(                 # def count(
        | class[ ]\w+ (\(.*\))? : [ \t]*$  # class Solution:
    )
"""
CPP_SIGNS = r"^[ \t]* (\#include | public:) | \bvector [ ]? < | \bstd::"
JAVA_SIGNS = r"""
    \bint [ ]? \[\] [ ]? \[\]                 # int[][]
    | \bclass[ ]\w+ [^\n{]{0,80} \s{0,9} \{  # class Solution {
    | \bList<
"""
# What shows a paste to be in each language, in the order in which they are tried.
LANGUAGE_SIGNS: dict[Language, re.Pattern[str]] = {
    "python": re.compile(PYTHON_SIGNS, re.MULTILINE | re.VERBOSE),
    "cpp": re.compile(CPP_SIGNS, re.MULTILINE | re.VERBOSE),
    "java": re.compile(JAVA_SIGNS, re.MULTILINE | re.VERBOSE),
}

# A line with which a program's code may begin.
CODE_LINE = re.compile(
    r"""
    \s* (
        import[ ] | from[ ]\S+[ ]import | def[ ]    # from collections import deque
        | class[ ]\w+ \s* ([:({] | $)               # class Solution:
        | public[ ] | package[ ] | using[ ] | typedef[ ] | struct[ ] | static[ ] | int[ ] | void[ ]
        | \#include | \#define
        | (final[ ] | abstract[ ])?                 # final class Cell {
          (class | record | enum | interface | namespace) [ ]\w+ [ ]? [({<]
        | template [ ]? <
    )
    """,
    re.VERBOSE,
)
# A line that reads as someone's notes, and not as code.
PROSE_LINE = re.compile(
    r"""
    ```                                       # the fence round a block of code
    | [^=]* ://                               # a web address
    | [^=;]* \w [.:,]? [ ]+\w+ [ ]+\w [^;]*$  # three words in a row: "Count the islands"
    | (?![\w.]+\() [\w*>-] [^=;]*$            # a word or a bullet, but no call or assignment
    """,
    re.VERBOSE,
)
COMMENT_OR_DOCSTRING = re.compile(
    r"""
    (?s: ("{3} | '{3}) .*? \1 | /\* .*? \*/ )    # in triple quotes, or between /* and */
    | ^[ \t]* (// | \#(?!include | define)) .*  # a whole line that is a comment
    """,
    re.MULTILINE | re.VERBOSE,
)

SAVE_AS_UTF8 = (
    "It is not saved as UTF-8, so the characters on line {} may have been misread. "
    "Save it as UTF-8, and test it again."
)


class Unrunnable(Exception):
    """A solution cannot be run. The message is a whole sentence that says why."""

    def __init__(self, message: str, line: int | None = None) -> None:
        """Take the reason, and the number of the line at fault if it is known."""
        super().__init__(message)
        self.line = line


@contextmanager
def excess_as_unrunnable() -> Iterator[None]:
    """Raise Unrunnable if a solution is more than Python can handle within the block.

    It may have a sum of a thousand terms, or a number of ten thousand digits. That must cost one
    student their result, and not the whole class.
    """
    try:
        yield
    except (RecursionError, ValueError) as error:
        cause = f"{type(error).__name__}: {str(error)[:80]}"
        raise Unrunnable(f"The judge cannot follow it ({cause}).") from None


class InAnotherLanguage(BadInput):
    """The code is in a language that the judge does not run."""


class OwnFiles(NamedTuple):
    """All the files of a solution that a student has handed in."""

    main: str  # the path of the solution itself, among the others
    files: Mapping[str, File]  # by their own paths, such as "src/main.py"


@dataclass(frozen=True)
class Source:
    """The text of a solution, with its language and where it came from."""

    text: str
    language: Language
    name: str
    path: Path | None = None  # a paste has none, and nor has a file in a zip
    # The first line whose code may have been misread, because its encoding is unknown.
    doubtful_line: int | None = field(default=None, compare=False)
    # For a solution that is not from a class, these are looked for beside `path`.
    own_files: OwnFiles | None = field(default=None, compare=False)
    # Once those have been copied: the folders of the copies, with its own first, then the nearest.
    folders: tuple[Path, ...] = field(default=(), compare=False)

    @property
    def lines(self) -> tuple[str, ...]:
        """The lines as a compiler counts them. `splitlines` would also cut at other characters."""
        return tuple(self.text.removesuffix("\n").split("\n"))

    def with_cells_named(self, message: str) -> str:
        """Return a message about this code. For a notebook, each line's cell is named in it."""
        return with_cells_named(message, self.lines) if is_notebook(self.name) else message

    def refusal(self, message: str, line: int | None) -> Unrunnable:
        """Return the error to raise for a file that does not compile.

        It has the compiler's `message` and `line`, unless there is a plainer cause: the code is in
        another language, or it opens with notes that are not comments.
        """
        if other := other_language_in(self.text):
            return Unrunnable(f"It looks like {other}. {what_the_judge_runs()}")
        if line and (notes := self._opening_notes()):
            notes_line, code_line = notes
            if notes_line <= line <= code_line:
                mark = "#" if self.language == "python" else "//"
                return Unrunnable(
                    f"It opens with notes that are not code, from line {notes_line}. "
                    f"Put {mark} before each line of them, or delete them.",
                    notes_line,
                )
        return Unrunnable(message, line)

    def _opening_notes(self) -> tuple[int, int] | None:
        """Return the line where prose begins above the code, and the line where the code begins.

        Lines are counted from 1. Return None if only comments come before the code.
        """
        lines = COMMENT_OR_DOCSTRING.sub(lambda match: blanked(match[0]), self.text).split("\n")
        code_indexes = (index for index, line in enumerate(lines) if CODE_LINE.match(line))
        first_code = next(code_indexes, len(lines))
        for index, line in enumerate(lines[:first_code]):
            if PROSE_LINE.match(line.strip()[:200]):  # the pattern is slow on a very long line
                return index + 1, first_code + 1
        return None


def language_of(path: PurePath) -> Language | None:
    """Return the language that a file's ending names, or None if the judge does not run it."""
    return LANGUAGE_BY_SUFFIX.get(path.suffix.lower())


def name_as_code(path: PurePath) -> PurePath | None:
    """Return the name under which a file's code is run, or None if it is not named as code.

    A notebook is run as a .py file, and solution.py.txt, as Notepad saves it, as solution.py.
    """
    if path.suffix.lower() == ".txt":
        path = path.with_suffix("")
    if is_notebook(path.name):
        return path.with_suffix(".py")
    return path.with_suffix(path.suffix.lower()) if language_of(path) else None


def why_not_testable(path: Path) -> str:
    """Return the reason that a file with this ending cannot be tested, to follow its name."""
    other = other_language_of(path)
    reason = f"it is {other}" if other else "its name does not end in .py, .java, .cpp or .ipynb"
    return f"{reason}. {what_the_judge_runs()}"


def read_solution(path: Path, name: str = "") -> Source:
    """Return the solution in a file, to be called `name` or else by the file's own name.

    Raises BadInput, whose message leaves the file's name for the caller to add.
    """
    if not name_as_code(path):
        error_type = InAnotherLanguage if other_language_of(path) else BadInput
        raise error_type(why_not_testable(path))
    is_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on some names
    file = None if is_folder else DiskLister().entry_at(path, name or path.name)
    if not isinstance(file, File):
        raise BadInput("it is not an ordinary file")
    return source_in(file, path.name)


def source_in(file: File, own_name: str) -> Source:
    """Return the code in a file, which its author called `own_name`. Raises BadInput.

    If that is not the name of a source file or a notebook, the file is read as a paste would be.
    """
    too_large = f"it is larger than the limit of {MAX_SOURCE_BYTES >> 20} MB for a solution"
    if file.size > MAX_SOURCE_BYTES and not is_notebook(own_name):
        raise BadInput(too_large)
    data = file.read()
    # No encoding is refused, since code is often plain ASCII with comments in an older one.
    decoded = decode_anything(data)
    text = checked_text(data, decoded.text)
    if is_notebook(own_name):
        text = code_of_notebook(text)
        if len(text) > MAX_SOURCE_BYTES:
            raise BadInput(too_large)
    language = language_of(name_as_code(PurePath(own_name)) or PurePath())
    if not language:
        if not (pasted := pasted_solution(text)):
            raise BadInput("it holds no Python, Java or C++")
        return replace(pasted, name=file.place, path=file.path)
    doubtful_line = None
    if not decoded.is_unicode:
        text, doubtful_line = with_harmless_comments(with_plain_line_ends(text), language)
    return Source(_tidied(text), language, file.place, file.path, doubtful_line)


def pasted_solution(text: str) -> Source | None:
    """Return the code in a paste, or None if it shows no sign of any. Raises InAnotherLanguage.

    Of a chat's message with several blocks, the last one that can be tested counts.
    """
    if len(text) > MAX_SOURCE_BYTES:
        return None
    text = with_plain_line_ends(text.replace("\0", "").encode(errors="replace").decode())
    blocks = FENCED_BLOCK.findall(text) or [text]
    other_language = None
    for block in map(_tidied, reversed(blocks)):
        if found := other_language_in(block):
            other_language = other_language or found
            continue
        for language, signs in LANGUAGE_SIGNS.items():
            if signs.search(block):
                return Source(block, language, "Pasted code")
    if other_language:
        raise InAnotherLanguage(f"This looks like {other_language}. {what_the_judge_runs()}")
    return None


def _tidied(text: str) -> str:
    """Return code with plain line ends and spaces, and without the indent that all lines share.

    Web pages indent with no-break spaces, and a method that is copied alone keeps its indent.
    """
    return dedent(with_plain_line_ends(text).replace("\xa0", " ").lstrip("\ufeff"))
