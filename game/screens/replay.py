"""All that a reveal needs which is slow to work out."""

from dataclasses import dataclass

from game.core.grid import Grid
from game.core.jobs import Steps, at_once, portion
from game.core.level import Search
from game.core.replay.schedule import Schedule, reveal_schedule
from game.core.rules import Rules
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.trace import Trace
from game.puzzles.outcome import Outcome
from game.puzzles.table import kind_of
from game.screens.requests import Reveal
from game.screens.services import Services


@dataclass(frozen=True)
class Replay:
    outcome: Outcome
    truth: Solution
    schedule: Schedule


def replay_of(services: Services, request: Reveal) -> Steps[Replay]:
    level = request.context.level
    outcome = yield from portion(request.round.explained(request.outcome), 0, 0.4)
    solving = at_once(outcome.truth) if outcome.truth else solve_in_steps(outcome.grid, level.rules)
    truth = yield from portion(solving, 0.4, 0.5)
    search = kind_of(level).search or Search(services.settings.value.algorithm)
    schedule = yield from portion(schedule_of(outcome.grid, level.rules, search, truth), 0.5, 1)
    return Replay(outcome, truth, schedule)


def schedule_of(grid: Grid, rules: Rules, search: Search, truth: Solution) -> Steps[Schedule]:
    """The first island and the first twin are taken slowly enough to read."""
    recording = Trace.recorded(grid, rules.directions(search.order), search.algorithm)
    trace = yield from portion(recording, 0, 0.95)
    twins = (family[1] for family in truth.families if len(family) > 1)
    examples = {0, min(twins, default=0)} if truth.islands else ()
    return (yield from portion(reveal_schedule(trace, examples), 0.95, 1))
