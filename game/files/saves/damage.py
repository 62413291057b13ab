"""Replacing a damaged file while keeping the original, and telling the player what was lost."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from os.path import lexists
from pathlib import Path

from game.files.atomic import write_atomically
from game.puzzles.salvage import Gap, Place

MOST_PLACES_NAMED = 3  # in one notice
LONGEST_KEY = 24  # characters of one key that a notice shows


def replace_damaged(path: Path, original: bytes, repaired: bytes | None) -> Path:
    """Keep a damaged file's `original` bytes in a new file beside it, and return that file.

    The damaged file is replaced by `repaired`, or removed if that is None. Raises OSError, and then
    has changed nothing.
    """
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    spare = next(name for name in names if not lexists(name))
    write_atomically(spare, original)
    try:
        if repaired is None:
            path.unlink()
        else:
            write_atomically(path, repaired)
    except OSError:
        with suppress(OSError):
            spare.unlink()
        raise
    return spare


def damage_report(name: str, lost: Sequence[Place], outcome: Path | OSError) -> str:
    """Return a notice that says what was lost from a damaged file, and where the original is.

    `outcome` is the file that holds the original, or the error that prevented the repair.
    """
    if isinstance(outcome, Path):
        original = f"The original has been set aside as {outcome}."
    else:
        original = f"The file is left as it is, since it cannot be replaced: {outcome.strerror}."
    if () in lost:  # the empty place is the whole file
        return f"{name} was damaged, and none of it could be read. {original}"
    if not lost:
        return f"{name} was damaged, but all that is known of it has been kept. {original}"
    places = list(dict.fromkeys(map(_place_in_words, lost)))
    if more := places[MOST_PLACES_NAMED:]:
        places[MOST_PLACES_NAMED:] = [f"and {len(more):,} more"]
    return f"{name} was damaged. It was read without: {'; '.join(places)}. {original}"


def _place_in_words(place: Place) -> str:
    """Return a place as a path through the file, such as "scored / 2027-03-01 / hints"."""
    if place[-1] is Gap.CUT:
        return "its last part"
    return " / ".join(map(_step_in_words, place))


def _step_in_words(step: object) -> str:
    """Return one key or list position of a place, in a form that is fit to show."""
    if isinstance(step, int):
        return f"entry {step:,}"
    if isinstance(step, str) and step.isprintable() and step.strip():
        return step if len(step) <= LONGEST_KEY else f"{step[:LONGEST_KEY]}…"
    return "an entry with no readable name"
