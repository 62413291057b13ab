"""A teacher's notes on a stop, and which part of them the class may see.

Notes are plain text, usually in pairs of lines:

    Ask: Why is it a set, and not a list?
    Listen for: A set need not compare a key with all the others.
"""

import re

QUESTION = re.compile(
    r"""
    (?:
        \b ask (?: \ the \ class )? \ * : \s*   # after this label, it may have several sentences
        (?P<labelled> (?: (?! {answer} ) [^{marks}\n] )+ [{marks}]? )
    |
        (?: \A | \n \s* \n ) \s* (?! {answer} )   # with no label, it must open a paragraph
        (?P<bare> [^.!:;。{marks}\n]+ [{marks}] )
    )
    """.format(marks="?？؟", answer=r"\b listen \ for \b | \b answer \ * : | \b answer \ is \b"),
    re.VERBOSE | re.IGNORECASE,
)


def questions_in(notes: str) -> list[str]:
    """Return the questions in a stop's notes, which are all that may be put on the stage.

    A question ends at its first question mark, since whatever follows may be the answer.
    """
    found = (match["labelled"] or match["bare"] for match in QUESTION.finditer(notes))
    return [question.strip() for question in found if question.strip()]
