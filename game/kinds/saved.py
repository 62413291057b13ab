"""A kind's part of a saved round: a dataclass of its own, whose fields all have defaults."""

from typing import TYPE_CHECKING, TypeVar

import msgspec

from game.play.record import Record

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Saved = TypeVar("Saved", bound="DataclassInstance")


def unpacked(record: Record, saved: type[Saved]) -> Saved:
    """Moves that cannot be read are not worth refusing the level for."""
    try:
        return msgspec.convert(record.work, saved)
    except (ValueError, RecursionError):
        return saved()


def packed(saved: "DataclassInstance") -> dict[str, object]:
    return {name: value for name, value in vars(saved).items() if value}
