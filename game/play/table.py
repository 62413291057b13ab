"""The table of each kind's screens. `game/puzzles/table.py` is the table of their rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.core.jobs import Steps
from game.core.level import Level
from game.play import fool, steer, terraform, trace
from game.play.build import form as build_form
from game.play.build.puzzle import BuildScreen
from game.play.build.reveal import open_reveal as open_build_reveal
from game.play.clouds import form as clouds_form
from game.play.clouds.puzzle import CloudsScreen
from game.play.form import Form
from game.play.guess import puzzle as guess
from game.play.guess.reveal import open_guess_reveal
from game.play.projected.build import BuildView
from game.play.projected.clouds import CloudsView
from game.play.projected.flipping import FoolView, SteerView, TerraformView
from game.play.projected.trace import TraceView
from game.play.projected.view import PuzzleView
from game.play.write import form as write_form
from game.puzzles.context import LevelContext
from game.screens.base_round_screen import BaseRoundScreen
from game.screens.requests import Reveal
from game.screens.screen import Screen
from game.screens.services import Services
from game.screens.solver_reveal import open_solver_reveal
from game.widgets.box import Box
from game.widgets.frame import Frame


class KindScreens(NamedTuple):
    """The half of a kind that draws: its two screens, its editor form and its projected view."""

    puzzle: Callable[[Services, LevelContext, Any], BaseRoundScreen[Any]]  # takes the kind's round
    reveal: Callable[[Services, Reveal], Steps[Screen]] | None  # None if the puzzle shows it
    draw_form: Callable[[Frame, Box, Form[Any]], None]
    projected: Callable[[Any, Services], PuzzleView[Any]] | None  # takes the kind's walkthrough
    shows_python: bool = False  # if so, the lexer is loaded before the puzzle's first frame
    slow_module: str = ""  # one that `puzzle` imports, and that is loaded before it is called


def _write_screen(services: Services, context: LevelContext, played: Any) -> BaseRoundScreen[Any]:
    """Return the screen of Write it. It brings in the judge, which no other puzzle waits for."""
    from game.play.write.puzzle import WriteScreen

    return WriteScreen(services, context, played)


def _write_view(walk: Any, services: Services) -> PuzzleView[Any]:
    """Return Write it as the classroom draws it, which also brings in the judge."""
    from game.play.projected.write import WriteView

    return WriteView(walk, services)


SCREENS = {
    "guess": KindScreens(guess.GuessScreen, open_guess_reveal, guess.draw_form, None),
    "clouds": KindScreens(CloudsScreen, open_solver_reveal, clouds_form.draw_form, CloudsView),
    "terraform": KindScreens(
        terraform.TerraformScreen, open_solver_reveal, terraform.draw_form, TerraformView
    ),
    "fool": KindScreens(
        fool.FoolScreen, fool.open_reveal, fool.draw_form, FoolView, shows_python=True
    ),
    "trace": KindScreens(trace.TraceScreen, trace.open_reveal, trace.draw_form, TraceView),
    "steer": KindScreens(steer.SteerScreen, steer.open_reveal, steer.draw_form, SteerView),
    "build": KindScreens(
        BuildScreen, open_build_reveal, build_form.draw_form, BuildView, shows_python=True
    ),
    "write": KindScreens(
        _write_screen,
        None,
        write_form.draw_form,
        _write_view,
        shows_python=True,
        slow_module="game.play.write.puzzle",
    ),
}


def screens_of(level: Level) -> KindScreens:
    """Return the screens of the kind that a level belongs to."""
    return SCREENS[level.task.kind]
