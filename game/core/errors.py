"""The errors that reading and writing raise, and the wording that their messages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

LONGEST_QUOTE = 40


class BadInput(Exception):
    """A file, paste or argument was refused. The message names the file, place and cause."""


class WhichIsLand(BadInput):
    """A grid has symbols of which any could be land. Read it again with one as `land`."""

    def __init__(self, cause: str, symbols: Iterable[str]) -> None:
        """Make the error from the reason for the doubt, and the symbols that could be land."""
        super().__init__(f"{cause}: say which (on the command line, with --land)")
        self.cause, self.symbols = cause, tuple(symbols)


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put a file's name, or a place in it, before the message of any BadInput from the block."""
    try:
        yield
    except BadInput as error:
        error.args = (f"{place}: {error}",) if place else error.args
        raise


def as_sentence(error: BadInput) -> str:
    """Return an error's message, which would follow a file's name, as a sentence by itself."""
    words = str(error).rstrip(".")
    return f"{words[:1].upper()}{words[1:]}."


def visible(text: str) -> str:
    """Return a text on one line, with escapes for whatever a terminal would obey or hide."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """Return someone's text in quotation marks, made short and safe enough for a message."""
    return f'"{visible(text[:LONGEST_QUOTE])}{"..." if len(text) > LONGEST_QUOTE else ""}"'


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return ' (did you mean "x"?)' if a word looks like a slip for a known one, or else ""."""
    from difflib import get_close_matches  # only mistakes pay for the import

    nearest = get_close_matches(word[:LONGEST_QUOTE].casefold(), list(known), n=1)
    return f' (did you mean "{nearest[0]}"?)' if nearest else ""
