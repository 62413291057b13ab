"""A teacher's notes on a stop, and which part of them the class may see.

Notes are plain text, usually in pairs of lines:

    Ask: Why is it a set, and not a list?
    Listen for: A set need not compare a key with all the others.
"""

import re

_MARKS = "?？؟"  # the question marks of different scripts
# The words that lead to an answer.
_ANSWER = r"\b (?: listen \ for \b | (?: the \ )? answer (?: \ * : | \ is \b ) )"
QUESTION = re.compile(
    rf"""
        (?<! [^.!。{_MARKS}\n] ) [-*•\s]*                # At the start of a sentence,
        ask (?: \ the \ class )? \ * : \s*              # "Ask:" introduces a question.
        (?P<labelled> (?: (?! {_ANSWER} ) [^{_MARKS}\n] )+ [{_MARKS}]? )
    |
        (?: \A \s* | \n \s* \n )                        # Or a paragraph opens with a question.
        (?P<bare> (?: (?! {_ANSWER} ) [^.!:;。{_MARKS}\n] )+ [{_MARKS}] )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def questions_in(notes: str) -> list[str]:
    """Return the questions in a stop's notes, which are all that may be put on the stage.

    A question ends at its first question mark, since whatever follows may be the answer.
    """
    found = (match["labelled"] or match["bare"] for match in QUESTION.finditer(notes))
    return [question.strip() for question in found if question.strip()]
