"""Chooses the fonts for a line of text. Plain text, which is nearly all, needs no search."""

from game.widgets.letters import Stretch, bundled_file
from game.widgets.theme import Face

# A table for `str.translate` that removes the signs beyond ASCII that every bundled font has.
WITHOUT_COMMON_SIGNS = str.maketrans("", "", "’“”…·−×•")


def stretches(text: str, face: Face) -> tuple[Stretch, ...]:
    """Return a line of text as stretches, from left to right.

    White space becomes plain spaces, and invisible characters are left out.
    """
    if text.isprintable() and (text.isascii() or text.translate(WITHOUT_COMMON_SIGNS).isascii()):
        return (Stretch(text, bundled_file(face)),)
    from game.widgets.font_search import split_by_font  # start-up does not wait for its library

    return split_by_font(text, face)
