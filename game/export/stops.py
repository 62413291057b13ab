"""Which levels are exported as the classroom shows them."""

from game.core.level import Level
from game.puzzles.table import kind_of


def is_stop(level: Level) -> bool:
    """A task keeps its own question and answer, though it be in a lesson."""
    return level.stage is not None and kind_of(level).asks_for_count
