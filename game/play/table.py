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
    """The half of a kind that draws: its two screens, and its part of the editor's form."""

    puzzle: Callable[[Services, LevelContext, Any], BaseRoundScreen[Any]]  # takes the kind's round
    reveal: Callable[[Services, Reveal], Steps[Screen]] | None  # None if the puzzle shows it
    draw_form: Callable[[Frame, Box, Form[Any]], None]
    shows_python: bool = False  # if so, the lexer is loaded before the puzzle's first frame
    slow_module: str = ""  # one that `puzzle` imports, and that is loaded before it is called


def _write_screen(services: Services, context: LevelContext, played: Any) -> BaseRoundScreen[Any]:
    """Return the screen of Write it. It brings in the judge, which no other puzzle waits for."""
    from game.play.write.puzzle import WriteScreen

    return WriteScreen(services, context, played)


SCREENS = {
    "guess": KindScreens(guess.GuessScreen, open_guess_reveal, guess.draw_form),
    "clouds": KindScreens(CloudsScreen, open_solver_reveal, clouds_form.draw_form),
    "terraform": KindScreens(terraform.TerraformScreen, open_solver_reveal, terraform.draw_form),
    "fool": KindScreens(fool.FoolScreen, fool.open_reveal, fool.draw_form, shows_python=True),
    "trace": KindScreens(trace.TraceScreen, trace.open_reveal, trace.draw_form),
    "steer": KindScreens(steer.SteerScreen, steer.open_reveal, steer.draw_form),
    "build": KindScreens(BuildScreen, open_build_reveal, build_form.draw_form, shows_python=True),
    "write": KindScreens(
        _write_screen,
        None,
        write_form.draw_form,
        shows_python=True,
        slow_module="game.play.write.puzzle",
    ),
}


def screens_of(level: Level) -> KindScreens:
    """Return the screens of the kind that a level belongs to."""
    return SCREENS[level.task.kind]
