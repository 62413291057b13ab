"""A solution's text, from a file or a paste."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import dedent

from game.core.errors import BadInput
from game.files.decoding import checked_text, decode_anything, with_plain_line_ends
from game.files.literals import Language
from game.judge.source.comments import blanked, with_harmless_comments
from game.judge.source.other_languages import (
    other_language_in,
    other_language_of,
    what_the_judge_runs,
)

LANGUAGE_OF: dict[str, Language] = {
    ".py": "python",
    ".java": "java",
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".h", ".hpp"), "cpp"),
}
MAX_SOURCE = 1 << 20  # bytes
FENCED = re.compile(r"^[ \t]*```.*\n((?s:.*?))^[ \t]*```", re.M)
# In the order in which a paste is tried.
SIGNS: dict[Language, str] = {
    "python": r"^[ \t]*(def \w+ ?\(|class \w+(\(.*\))?:[ \t]*$)",
    "cpp": r"^[ \t]*(#include|public:)|\bvector ?<|\bstd::",
    "java": r"\bint ?\[\] ?\[\]|\bclass \w+[^\n{]{0,80}\s{0,9}\{|\bList<",
}
CODE_LINE = re.compile(
    r"\s*(import |from \S+ import|def |class \w+\s*([:({]|$)|public |package |using |typedef "
    r"|struct |static |int |void |#include|#define"
    r"|(final |abstract )?(class|record|enum|interface|namespace) \w+ ?[({<]|template ?<)"
)
PROSE = re.compile(r"```|[^=]*://|[^=;]*\w[.:,]? +\w+ +\w[^;]*$|(?![\w.]+\()[\w*>-][^=;]*$")
ASIDES = re.compile(r"""(?s:("{3}|'{3}).*?\1|/\*.*?\*/)|^[ \t]*(//|#(?!include|define)).*""", re.M)

SAVE_AS_UTF8 = (
    "It is not saved as UTF-8, so the characters on line {} may have been misread. "
    "Save it as UTF-8, and test it again."
)


class Unrunnable(Exception):
    """Its text is a finished sentence that says why."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class InAnotherLanguage(BadInput):
    """The code is in a language that the judge does not run."""


@dataclass(frozen=True)
class Source:
    text: str
    language: Language
    name: str
    path: Path | None = None  # a paste has none
    # The first line whose code may have been misread, because its encoding is unknown.
    doubtful_line: int | None = field(default=None, compare=False)

    @property
    def lines(self) -> tuple[str, ...]:
        """Cut where a compiler counts lines, which `splitlines` does not keep to."""
        return tuple(self.text.removesuffix("\n").split("\n"))

    def refusal(self, message: str, line: int | None) -> Unrunnable:
        """Return why a file does not compile: `message`, unless there is a plainer cause."""
        if other := other_language_in(self.text):
            return Unrunnable(f"It looks like {other}. {what_the_judge_runs()}")
        if line and (notes := self._line_of_notes()) and notes[0] <= line <= notes[1]:
            mark = "#" if self.language == "python" else "//"
            return Unrunnable(
                f"It opens with notes that are not code, from line {notes[0]}. "
                f"Put {mark} before each line of them, or delete them.",
                notes[0],
            )
        return Unrunnable(message, line)

    def _line_of_notes(self) -> tuple[int, int] | None:
        """The first line of prose, and the first of code after it."""
        lines = ASIDES.sub(lambda aside: blanked(aside[0]), self.text).split("\n")
        code = next((n for n, line in enumerate(lines) if CODE_LINE.match(line)), len(lines))
        prose = (n for n, line in enumerate(lines[:code]) if PROSE.match(line.strip()[:200]))
        return next(((first + 1, code + 1) for first in prose), None)


def language_of(path: Path) -> Language | None:
    return LANGUAGE_OF.get(path.suffix.lower())


def why_not_testable(path: Path) -> str:
    """Return the reason that a file with this ending cannot be tested, to follow its name."""
    other = other_language_of(path)
    reason = f"it is {other}" if other else "its name does not end in .py, .java or .cpp"
    return f"{reason}. {what_the_judge_runs()}"


def read_solution(path: Path, name: str = "") -> Source:
    """Raises BadInput, whose message leaves the file's name to the caller."""
    if not (language := language_of(path)):
        kind = InAnotherLanguage if other_language_of(path) else BadInput
        raise kind(why_not_testable(path))
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise BadInput("it is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE + 1)
    except OSError as error:
        raise BadInput(f"it cannot be read: {error.strerror}") from None
    if len(data) > MAX_SOURCE:
        raise BadInput(f"it is larger than the limit of {MAX_SOURCE >> 20} MB for a solution")
    # No encoding is refused, since code is often plain ASCII with comments in an older one.
    decoded = decode_anything(data)
    text = checked_text(data, decoded.text)
    doubtful_line = None
    if not decoded.is_unicode:
        text, doubtful_line = with_harmless_comments(with_plain_line_ends(text), language)
    return Source(_tidied(text), language, name or path.name, path.absolute(), doubtful_line)


def pasted_solution(text: str) -> Source | None:
    """Return the code in a paste, or None if it shows no sign of any. Raises InAnotherLanguage.

    Of a chat's message with several blocks, the last one that can be tested counts.
    """
    if len(text) > MAX_SOURCE:
        return None
    text = with_plain_line_ends(text.replace("\0", "").encode(errors="replace").decode())
    other = None
    for block in map(_tidied, FENCED.findall(text)[::-1] or [text]):
        if found := other_language_in(block):
            other = other or found
            continue
        for language, signs in SIGNS.items():
            if re.search(signs, block, re.M):
                return Source(block, language, "Pasted code")
    if other:
        raise InAnotherLanguage(f"This looks like {other}. {what_the_judge_runs()}")
    return None


def _tidied(text: str) -> str:
    """Web pages indent with no-break spaces, and a method copied alone keeps its indent."""
    return dedent(with_plain_line_ends(text).replace("\xa0", " ").lstrip("\ufeff"))
