"""The guess's screens, and its form in the editor."""

from game.core.level import Guess
from game.kinds.guess.puzzle import GuessScene
from game.kinds.screens import Form, Screens
from game.scenes.solver_reveal import open_solver_reveal
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import SMALL


def draw_form(frame: Frame, box: Box, form: Form[Guess]) -> None:
    about = "The player says how many distinct shapes the board holds."
    frame.flow(about, box, SMALL, frame.theme.muted)


SCREENS = Screens(GuessScene, open_solver_reveal, draw_form)
