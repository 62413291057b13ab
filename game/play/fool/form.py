"""Fool the bot's screens, and its form in the editor."""

from functools import partial

from game.core.mistakes import BOTS
from game.play.fool.puzzle import FoolScene
from game.play.fool.reveal import open_duel
from game.play.form import FORM_LINE, Form, Screens
from game.puzzles.fool.task import Fool
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.dialogs import Menu
from game.widgets.frame import Frame
from game.widgets.theme import SMALL


def draw_form(frame: Frame, box: Box, form: Form[Fool]) -> None:
    bots = [Command(bot.title, partial(form.change, Fool(name), "")) for name, bot in BOTS.items()]
    row, bot = box.take_top(FORM_LINE, 8), BOTS[form.task.bot]
    pick = Command(bot.title, partial(form.open_menu, Menu(row, bots)), icon="down")
    button(frame, row, pick, name="Bot")
    frame.flow(f"It believes that {bot.belief}.", box, SMALL)
    about = "Players start from open water. Land that you draw only tries the bot out."
    frame.flow(about, box, SMALL, frame.theme.muted)


SCREENS = Screens(FoolScene, open_duel, draw_form)
