"""Fool the bot's screens, and its form in the editor."""

from functools import partial

from game.core.mistakes import BOTS
from game.kinds.fool.duel import open_duel
from game.kinds.fool.puzzle import FoolScene
from game.kinds.fool.task import Fool
from game.kinds.screens import FORM_LINE, Form, Screens
from game.ui.box import Box
from game.ui.controls import Command
from game.ui.dialogs import Menu
from game.ui.frame import Frame
from game.ui.theme import SMALL
from game.ui.widgets import button


def draw_form(frame: Frame, box: Box, form: Form[Fool]) -> None:
    bots = [Command(bot.title, partial(form.change, Fool(name), "")) for name, bot in BOTS.items()]
    row, bot = box.take_top(FORM_LINE, 8), BOTS[form.task.bot]
    pick = Command(bot.title, partial(form.open_menu, Menu(row, bots)), icon="down")
    button(frame, row, pick, name="Bot")
    frame.flow(f"It believes that {bot.belief}.", box, SMALL)
    about = "Players start from open water. Land that you draw only tries the bot out."
    frame.flow(about, box, SMALL, frame.theme.muted)


SCREENS = Screens(FoolScene, open_duel, draw_form)
