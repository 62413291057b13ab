"""The guess's screens, and its form in the editor."""

from game.core.level import Guess
from game.play.form import Form, Screens
from game.play.guess.puzzle import GuessScene
from game.screens.solver_reveal import open_solver_reveal
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import SMALL


def draw_form(frame: Frame, box: Box, form: Form[Guess]) -> None:
    about = "The player says how many distinct shapes the board holds."
    frame.flow(about, box, SMALL, frame.theme.muted)


SCREENS = Screens(GuessScene, open_solver_reveal, draw_form)
