"""The errors that reading and writing raise, and the wording that their messages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

LONGEST_QUOTE = 40


class BadInput(Exception):
    """Its text is a finished message that names the file, the place and the cause."""


class WhichIsLand(BadInput):
    """Any of the grid's symbols may be land. Read it again with one as `land`."""

    def __init__(self, cause: str, symbols: Iterable[str]) -> None:
        super().__init__(f"{cause}: say which (on the command line, with --land)")
        self.cause, self.symbols = cause, tuple(symbols)


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put a file's name, or a place in it, before any complaint from the block."""
    try:
        yield
    except BadInput as error:
        error.args = (f"{place}: {error}",) if place else error.args
        raise


def visible(text: str) -> str:
    """On one line, with escapes for whatever a terminal would obey, or cannot show."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """Someone's text, made short and visible enough to stand in a message."""
    return f'"{visible(text[:LONGEST_QUOTE])}{"..." if len(text) > LONGEST_QUOTE else ""}"'


def suggestion(word: str, known: Iterable[str]) -> str:
    """Words to end a message with, if the word looks like a slip for a known one."""
    from difflib import get_close_matches  # only mistakes pay for the import

    nearest = get_close_matches(word[:LONGEST_QUOTE].casefold(), list(known), n=1)
    return f' (did you mean "{nearest[0]}"?)' if nearest else ""
