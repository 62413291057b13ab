"""A grid that is not JSON."""

from game.core.level import Level
from game.storage.cells import Context, cells_in_string, grid_of


def level_in(text: str, context: Context) -> Level:
    lines = text.replace("/", "\n").split("\n")
    return Level(grid_of([cells_in_string(line) for line in lines if line.strip()], context))
