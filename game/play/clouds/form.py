"""Clouds' part of the editor's form."""

from game.core.jobs import Steps
from game.play.form import FORM_LINE, Form, colour_of, draw_search_form
from game.puzzles.clouds.authoring import with_suggested_clouds
from game.puzzles.clouds.rules import Clouds
from game.screens.requests import Work
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import SMALL


def draw_form(frame: Frame, box: Box, form: Form[Clouds]) -> None:
    """Draw the choice of search, the cloud tools, and whether only one filling fits."""
    task, review, theme = form.task, form.review, frame.theme

    def suggest() -> Steps[None]:
        """Move the clouds to places that make a fair puzzle, or say that none were found."""
        suggested = yield from with_suggested_clouds(form.grid, task)
        if suggested == task:
            form.tell("No new places for clouds were found. Try larger islands.")
        form.change(suggested, "")

    frame.flow("The player works out the hidden land.", box, SMALL, theme.muted)
    draw_search_form(frame, box, form, task.search)
    left, right = box.take_top(FORM_LINE, 8).columns(2, 6)
    button(frame, left, form.tool, "chosen" if form.is_tool_in_hand else "plain", style=SMALL)
    suggestion = Command("Suggest clouds", lambda: Work("Trying clouds…", suggest()))
    button(frame, right, suggestion, style=SMALL)
    if not review:
        frame.flow("Looking for a second filling…", box, SMALL, theme.muted)
        return
    words = review.fault or " ".join(review.remarks)
    frame.paragraph(words, box, SMALL, colour_of(review.tone, theme))
