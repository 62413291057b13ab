"""A teacher's notes on a stop, and which part of them the class may see.

Notes are plain text, usually in pairs of lines:

    Ask: Why is it a set, and not a list?
    Listen for: A set need not compare a key with all the others.
"""

import re
from collections.abc import Iterator

_MARKS = "?？؟"  # the question marks of different scripts
# The words that lead to an answer.
_ANSWER = r"\b (?: listen \ for \b | (?: the \ )? answer (?: \ * : | \ is \b ) )"
_SENTENCE_START = rf"(?<! [^.!。{_MARKS}\n] ) [-*•\s]*"  # with any bullet
_ASK = r"ask (?: \ the \ class )?"
LABEL = re.compile(
    rf"{_SENTENCE_START} (?: ({_ASK}) | listen \ for ) \ * :", re.VERBOSE | re.IGNORECASE
)
QUESTION = re.compile(
    rf"""
        {_SENTENCE_START} {_ASK} \ * : \s*   # "Ask:" introduces a question,
        (?P<labelled> (?: (?! {_ANSWER} ) [^{_MARKS}\n] )+ [{_MARKS}]? )
    |
        (?: \A \s* | \n \s* \n )             # or a paragraph opens with one.
        (?P<bare> (?: (?! {_ANSWER} ) [^.!:;。{_MARKS}\n] )+ [{_MARKS}] )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def parts_of(notes: str) -> Iterator[tuple[str, str]]:
    """Yield all of a stop's notes in parts, each with its label: "Ask", "Listen for" or "Notes"."""
    unlabelled, *labelled = LABEL.split(notes)
    yield "Notes", unlabelled
    for ask, text in zip(labelled[::2], labelled[1::2], strict=True):
        yield "Ask" if ask else "Listen for", text


def questions_in(notes: str) -> list[str]:
    """Return the questions in a stop's notes, which are all that may be put on the stage.

    A question ends at its first question mark, since whatever follows may be the answer.
    """
    found = (match["labelled"] or match["bare"] for match in QUESTION.finditer(notes))
    return [question.strip() for question in found if question.strip()]
