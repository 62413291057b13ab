"""Changes to a level that set it up for the classroom's stage.

The classroom, the kinds of level and the exports all use them.
"""

from collections.abc import Iterable
from dataclasses import replace

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.level import DEFAULT_TASK, Level, stage_of
from game.core.mistakes import BOTS
from game.core.rules import SLIDE_ONLY
from game.core.solver import solve
from game.core.stepwise import islands_in_steps


def counter_example(level: Level, mistake: str) -> Level:
    """Return the level restaged on the smallest board that a bot's faulty key miscounts.

    `mistake` is the bot's name. The level takes the bot's title, and loses its task and words.
    """
    flaw = BOTS[mistake].flaw
    stage = replace(
        stage_of(level), view="shapes", step="island", mistake=mistake, ringed=(), panels=None
    )
    grid = flaw.example if flaw else level.grid
    title = BOTS[mistake].title
    example = replace(
        level, grid=grid, title=title, rules=SLIDE_ONLY, task=DEFAULT_TASK, stage=stage
    )
    return with_neighbour_order(with_words_of(Level(grid), example), stage.order)


def with_neighbour_order(level: Level, order: str) -> Level:
    """Return the level with its stage set to try neighbours in `order`, such as "DRUL".

    A faulty key's counter-example is transposed if it would otherwise stop fooling that key.
    """
    stage = replace(stage_of(level), order=order)
    grid = level.grid
    bot = BOTS.get(stage.mistake)
    # Swapping rows for columns does to a board what trying down before right does to a search.
    if bot and bot.flaw and grid in (bot.flaw.example, _transposed(bot.flaw.example)):
        is_fooled = bot.solve(grid, SLIDE_ONLY, order).distinct != solve(grid).distinct
        if not is_fooled:
            grid = _transposed(grid)
            stage = replace(stage, ringed=tuple((c, r) for r, c in stage.ringed))
    return replace(level, grid=grid, stage=stage)


def _transposed(grid: Grid) -> Grid:
    """Return a grid with its rows and columns swapped."""
    land = frozenset((c, r) for r, c in grid.land())
    return Grid.blank(grid.width, grid.height).painted(land, land=True)


def with_words_of(source: Level, level: Level) -> Level:
    """Return `level` with the intro, hint, trap, takeaway, caption and notes of `source`."""
    words = stage_of(source)
    return replace(
        level,
        intro=source.intro,
        hint=source.hint,
        trap=source.trap,
        takeaway=source.takeaway,
        stage=replace(stage_of(level), caption=words.caption, notes=words.notes),
    )


def with_rings(level: Level, ringed: tuple[Cell, ...]) -> Level:
    """Return the level with rings round the islands at these cells, in place of any others.

    A level with no stage cannot have rings, and is returned as it is.
    """
    return replace(level, stage=replace(level.stage, ringed=ringed)) if level.stage else level


def ringed_land(level: Level, islands: Iterable[Cells]) -> Cells:
    """Return every cell of those `islands` that the level's stage puts a ring round."""
    if not (ringed := frozenset(stage_of(level).ringed)):
        return frozenset()
    return frozenset().union(*(island for island in islands if not ringed.isdisjoint(island)))


def ringed_land_in_steps(level: Level) -> Steps[Cells]:
    """Return every visible cell of the islands that the level's stage rings, finding them first."""
    if not stage_of(level).ringed:
        return frozenset()
    islands = yield from islands_in_steps(level.visible_grid, level.rules)
    return ringed_land(level, islands)


def in_language(level: Level, language: str) -> Level:
    """Return the level with its stage set to show code in a programming language.

    A level with no stage shows no code, and is returned as it is.
    """
    return replace(level, stage=replace(level.stage, language=language)) if level.stage else level


def first_named_language(stops: Iterable[Level], usual: str) -> str:
    """Return the first programming language that any of these stops names, or else `usual`."""
    return next(filter(None, (stage_of(stop).language for stop in stops)), usual)
