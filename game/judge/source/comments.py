"""Blanking parts of a solution's text, and making comments in an unknown encoding harmless."""

import re
from collections.abc import Callable
from functools import partial

from game.files.literals import Language

STRING = r""" "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' """
PYTHON_COMMENT = re.compile(
    rf"""(?P<comment> \#.* | ^[ \t]*(?P<quotes>\"\"\"|''')(?s:.*?)(?P=quotes) ) | {STRING}""",
    re.X | re.M,
)
C_COMMENT = re.compile(rf"(?P<comment> //.* | /\*(?s:.*?)\*/ ) | {STRING}", re.X)
# Western text has an accented letter here and there. Any other script, misread as it, has more.
NOT_WESTERN = re.compile(r"[^\0-\x7f]{2}|[^\0-\x7f\xa0À-ÿ’]")


def blanked(text: str) -> str:
    """Return the text with a space for each character, so that its length and lines are kept."""
    return re.sub(r"[^\n]", " ", text)


def with_harmless_comments(text: str, language: Language) -> tuple[str, int | None]:
    """Return text of an unknown encoding, made safe, and the first line of code still in doubt.

    In Shift-JIS, Big5 and GBK, half of a character can be the byte for a backslash. At the end of
    a C++ comment it would swallow the next line, so it is replaced.
    """
    comments = PYTHON_COMMENT if language == "python" else C_COMMENT

    def with_each_comment(change: Callable[[str], str]) -> str:
        return comments.sub(lambda it: change(it[0]) if it["comment"] else it[0], text)

    code = with_each_comment(blanked)
    doubt = NOT_WESTERN.search(code)
    safe = with_each_comment(partial(re.sub, r"(?<=[^\0-\x7f])\\", "\N{REPLACEMENT CHARACTER}"))
    return safe, code.count("\n", 0, doubt.start()) + 1 if doubt else None
