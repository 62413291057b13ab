"""A Fool the bot task, and its fields in a file."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct

from game.core.level import Task
from game.core.mistakes import BOTS
from game.puzzles.field_types import one_of


@dataclass(frozen=True)
class Fool(Task):
    kind = "fool"

    bot: str  # a mistaken solver's name


class FoolFields(Struct, tag_field="kind", tag=Fool.kind):
    """Draw islands that the bot counts wrongly. The grid must be all water."""

    bot: Annotated[str, one_of(*BOTS)]
