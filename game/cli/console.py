"""Printing: results go to standard output, and notes and errors to standard error."""

import errno
import os
import sys
from contextlib import suppress
from typing import TextIO

from game.core.errors import BadInput, visible
from game.files.reading import Reading


def result(text: str) -> None:
    """Print data that is meant for a file or a program. It is UTF-8, whatever the locale."""
    _to_output(f"{text}\n".encode())


def say(text: str) -> None:
    """Print a result in words. Any text of a user's in it is made harmless to the terminal."""
    _to_output(_harmless(text, sys.stdout))


def flush() -> None:
    """Send what other code has printed, while a closed pipe can still be handled."""
    _to_output(b"")


def note(text: str) -> None:
    """Print a note or an error on standard error. If that is closed, carry on."""
    with suppress(OSError):
        _write(sys.stderr, _harmless(text, sys.stderr))


def status(text: str) -> None:
    """Show a line of progress that the next one replaces, if standard error is a terminal."""
    if sys.stderr and sys.stderr.isatty():
        with suppress(OSError):
            print(text, end="\r", file=sys.stderr, flush=True)


def report(source: str, reading: Reading) -> None:
    """Print the reader's notes about a source, and its reasons for skipping any part."""
    from game.files.sources import name_of  # the title screen opens without the reader

    for each in reading.notes:
        note(f"{name_of(source)}: {each}")
    for error in reading.skipped:
        note(error)


def _harmless(text: str, stream: TextIO | None) -> bytes:
    """Return a text as bytes for a stream, with escapes in place of control characters."""
    shown = "\n".join(map(visible, text.split("\n")))
    return f"{shown}\n".encode(stream.encoding if stream else "ascii", "backslashreplace")


def _to_output(data: bytes) -> None:
    """Write to standard output. Raises BrokenPipeError if it is closed, or else BadInput."""
    try:
        _write(sys.stdout, data)
    except BrokenPipeError:
        raise
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError from None
        raise BadInput(f"Standard output: it cannot be written: {error.strerror}") from None


def _write(stream: TextIO | None, data: bytes) -> None:
    """Write bytes to a stream and flush it. After a failure, the stream discards all output."""
    if stream is None:  # closed, or a program with no console
        return
    try:
        stream.flush()
        stream.buffer.write(data)
        stream.buffer.flush()
    except OSError:
        # Python flushes once more on its way out, and would complain when that failed too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
