"""A kind's part of a saved round: a dataclass of its own, whose fields all have defaults."""

from dataclasses import fields
from typing import TYPE_CHECKING, TypeVar

import msgspec

from game.puzzles.record import Record
from game.puzzles.salvage import salvage

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Saved = TypeVar("Saved", bound="DataclassInstance")


def unpacked(record: Record, saved: type[Saved]) -> Saved:
    """Return the moves in a record, less any that cannot be read."""
    readable, _ = salvage(dict(record.work), saved)
    return msgspec.convert(readable or {}, saved)


def packed(saved: "DataclassInstance") -> dict[str, object]:
    """The fields that differ from their defaults. In the file they stand beside a Record's own."""
    values = vars(saved)
    if taken := values.keys() & {each.name for each in fields(Record)}:
        raise ValueError(f"every record already has {', '.join(sorted(taken))}")
    defaults = vars(type(saved)())
    return {name: value for name, value in values.items() if value != defaults[name]}
