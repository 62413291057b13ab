"""Blanking parts of a solution's text, and making comments in an unknown encoding harmless."""

import re
from collections.abc import Callable
from functools import partial

from game.files.literals import Language

# The patterns for comments match strings too, so that a "#" or a "//" in a string is passed over.
STRING = r"""
      " (?: \\. | [^"\\\n] )* "
    | ' (?: \\. | [^'\\\n] )* '
"""
PYTHON_COMMENT = re.compile(
    rf"""(?P<comment>
        \#.*                                                 # to the end of the line
      | ^[ \t]* (?P<quotes>\"\"\"|''') (?s:.*?) (?P=quotes)  # a docstring
    ) | {STRING}""",
    re.VERBOSE | re.MULTILINE,
)
C_COMMENT = re.compile(rf"(?P<comment> //.* | /\*(?s:.*?)\*/ ) | {STRING}", re.VERBOSE)

NOT_ASCII = r"[^\0-\x7f]"
NOT_A_WESTERN_CHARACTER = r"[^\0-\x7f\xa0À-ÿ’]"
# Western text has an accented letter here and there. Any other script, misread as Western, has two
# in a row, or odd symbols.
SIGN_OF_MISREADING = re.compile(f"{NOT_ASCII}{{2}}|{NOT_A_WESTERN_CHARACTER}")
BACKSLASH_AFTER_NOT_ASCII = re.compile(rf"(?<={NOT_ASCII})\\")


def blanked(text: str) -> str:
    """Return the text with a space for each character but line ends, so that nothing moves."""
    return re.sub(r"[^\n]", " ", text)


def with_harmless_comments(text: str, language: Language) -> tuple[str, int | None]:
    """Make safe the comments of code whose encoding was guessed, and say where code is in doubt.

    Return the text, and the first line whose code seems misread, or None if none does.

    In Shift-JIS, Big5 and GBK, half of a character can be the byte for a backslash. At the end of
    a C++ comment it would swallow the next line, so it is replaced.
    """
    comments = PYTHON_COMMENT if language == "python" else C_COMMENT

    def with_each_comment(change: Callable[[str], str]) -> str:
        """Return the text with `change` applied to each comment, and all else left alone."""
        return comments.sub(lambda found: change(found[0]) if found["comment"] else found[0], text)

    safe = with_each_comment(partial(BACKSLASH_AFTER_NOT_ASCII.sub, "\N{REPLACEMENT CHARACTER}"))
    code = with_each_comment(blanked)
    misread = SIGN_OF_MISREADING.search(code)
    if not misread:
        return safe, None
    return safe, code.count("\n", 0, misread.start()) + 1
