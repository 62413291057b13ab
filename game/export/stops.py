"""What the formats agree about a lesson's stop: whether it is a puzzle, and what to dwell on."""

from game.core.level import Level
from game.core.trace import Fill, Trace


def opens_as_puzzle(level: Level) -> bool:
    """Return whether a level is put to a class as its puzzle, and not as a search."""
    return level.stage is None or level.stage.view == "puzzle"


def is_exported_as_stop(level: Level) -> bool:
    """Return whether a level's pictures and worksheet follow its stage, and not its puzzle."""
    return level.is_stop and not opens_as_puzzle(level)


def largest_fill(trace: Trace) -> Fill:
    """Return the fill of the first island that is as large as any. The board must have land."""
    return max(trace.fills, key=lambda fill: len(fill.visits))
