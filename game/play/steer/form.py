"""Steer's screens, and its form in the editor."""

from game.core.jobs import Steps
from game.play.form import FORM_LINE, Form, Screens, colour_of
from game.play.search_form import draw_search_form
from game.play.steer.puzzle import SteerScene
from game.play.steer.reveal import open_run
from game.puzzles.steer.authoring import with_suggested_flags
from game.puzzles.steer.task import Steer
from game.screens.requests import Work
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import SMALL


def draw_form(frame: Frame, box: Box, form: Form[Steer]) -> None:
    task, review, theme = form.task, form.review, frame.theme

    def suggest() -> Steps[None]:
        if (suggested := (yield from with_suggested_flags(form.grid, task))) == task:
            form.tell(
                "No good places for flags were found. Try a larger island, with a loop in it."
            )
        form.change(suggested, "")

    frame.flow(
        "The player flips cells until the search finds the flags in order.", box, SMALL, theme.muted
    )
    draw_search_form(frame, box, form, task.search)
    left, right = box.take_top(FORM_LINE, 8).columns(2, 6)
    button(
        frame, left, form.place_flags, "chosen" if form.is_placing_flags else "plain", style=SMALL
    )
    button(
        frame,
        right,
        Command("Suggest flags", lambda: Work("Trying flags…", suggest())),
        style=SMALL,
    )
    if review:
        frame.flow(
            review.fault or " ".join(review.remarks), box, SMALL, colour_of(review.tone, theme)
        )
    else:
        frame.flow("Working out par…", box, SMALL, theme.muted)


SCREENS = Screens(SteerScene, open_run, draw_form)
