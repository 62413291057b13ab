"""A stop that goes over a class's mistake: it rings the islands, asks again, and then says why."""

from dataclasses import replace

from game.core.grid import Cell
from game.core.jobs import Steps
from game.core.level import Level, Stage
from game.core.mistakes import MISTAKES
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.puzzles.attempt import Miss
from game.puzzles.guess.diagnosis import BY_EYE, from_number


def going_over(level: Level, miss: Miss, headline: str) -> Steps[Level]:
    truth = yield from solve_in_steps(level.grid, level.rules)
    mistake, ringed = MISTAKES.get(miss.cause), miss.islands
    # Chance may explain one player's number, but hardly one that a class agrees on.
    is_bare_number = not miss.cause and miss.said.isdecimal()
    if is_bare_number and (found := (yield from from_number(level, truth, int(miss.said), BY_EYE))):
        mistake, ringed = found.mistake, tuple(truth.first_cells[it] for it in found.islands)
    is_about_corners = bool(mistake and "diagonals" in mistake.switches)
    closing = [_verdict_on(ringed, truth, is_about_corners=is_about_corners)]
    if mistake:
        belief = yield from mistake.solve_in_steps(level.grid, level.rules)
        if belief.distinct != truth.distinct:
            closing.append(f"{belief.distinct:,} is what you get if {mistake.belief}.")
    advice = "Look again at the ringed islands." if ringed else "Count again together."
    stage = Stage(view="board", step="island", caption=f"{headline} {advice}", ringed=ringed)
    return replace(level, stage=stage, takeaway=" ".join(closing).strip() or level.takeaway)


def _verdict_on(ringed: tuple[Cell, ...], truth: Solution, *, is_about_corners: bool) -> str:
    islands = {truth.island_at[cell] for cell in ringed if cell in truth.island_at}
    if len(islands) < 2:
        return ""
    if is_about_corners:
        return "The ringed islands are separate."
    if len({truth.family_of[island] for island in islands}) == 1:
        return "The ringed islands are twins, so they count once."
    return "The ringed islands differ, so both count."
