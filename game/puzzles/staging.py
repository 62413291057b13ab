"""Putting a level on the classroom's stage, for the classroom, the kinds of level and exports."""

from collections.abc import Iterable
from dataclasses import replace

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.level import Level, stage_of
from game.core.mistakes import BOTS
from game.core.rules import SLIDE_ONLY
from game.core.solver import solve
from game.core.stepwise import islands_in_steps


def counter_example(level: Level, mistake: str) -> Level:
    """The level moved to the smallest board on which a mistaken key fails."""
    flaw = BOTS[mistake].flaw
    stage = replace(
        stage_of(level), view="shapes", step="island", mistake=mistake, ringed=(), panels=None
    )
    grid = flaw.example if flaw else level.grid
    example = replace(level, grid=grid, title=BOTS[mistake].title, rules=SLIDE_ONLY, stage=stage)
    return in_order(with_words_of(Level(grid), example), stage.order)


def in_order(level: Level, order: str) -> Level:
    """The level with another neighbour order. A key's counter-example stays one."""
    stage, grid = replace(stage_of(level), order=order), level.grid
    bot = BOTS.get(stage.mistake)
    # Swapping rows for columns does to a board what trying down before right does to a search.
    if bot and bot.flaw and grid in (bot.flaw.example, _transposed(bot.flaw.example)):
        is_fooled = bot.solve(grid, SLIDE_ONLY, order).distinct != solve(grid).distinct
        if not is_fooled:
            grid = _transposed(grid)
            stage = replace(stage, ringed=tuple((c, r) for r, c in stage.ringed))
    return replace(level, grid=grid, stage=stage)


def _transposed(grid: Grid) -> Grid:
    land = frozenset((c, r) for r, c in grid.land())
    return Grid.blank(grid.width, grid.height).painted(land, land=True)


def with_words_of(source: Level, level: Level) -> Level:
    """All that is said about a board, apart from its title."""
    return replace(
        level,
        intro=source.intro,
        hint=source.hint,
        trap=source.trap,
        takeaway=source.takeaway,
        stage=replace(stage_of(level), caption=stage_of(source).caption),
    )


def with_rings(level: Level, ringed: tuple[Cell, ...]) -> Level:
    """A level that is no stop has none, and stays as it is."""
    return replace(level, stage=replace(level.stage, ringed=ringed)) if level.stage else level


def ringed_land(level: Level, islands: Iterable[Cells]) -> Cells:
    """All of the islands that a stop points out. A cell that is on none of them rings nothing."""
    if not (ringed := frozenset(stage_of(level).ringed)):
        return frozenset()
    return frozenset().union(*(each for each in islands if not ringed.isdisjoint(each)))


def ringed_land_in_steps(level: Level) -> Steps[Cells]:
    """The same, where the islands are not yet known. With no rings, they are not looked for."""
    if not stage_of(level).ringed:
        return frozenset()
    return ringed_land(level, (yield from islands_in_steps(level.grid, level.rules)))


def in_language(level: Level, language: str) -> Level:
    """A level that is no stop shows no code, and stays as it is."""
    return replace(level, stage=replace(level.stage, language=language)) if level.stage else level


def language_among(stops: Iterable[Level], usual: str) -> str:
    """For a lesson's stops that name none: the one that the others name, or else the usual one."""
    return next(filter(None, (stage_of(stop).language for stop in stops)), usual)
