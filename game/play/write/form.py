"""Write it's form in the level editor."""

from game.play.form import FORM_LINE, Form, colour_of
from game.puzzles.exercises import EXERCISES
from game.puzzles.write.rules import Write
from game.widgets.box import Box
from game.widgets.buttons import choice
from game.widgets.code_page import draw_code
from game.widgets.frame import Frame
from game.widgets.theme import BODY, SMALL

STEPS_IN_A_ROW = 3


def draw_form(frame: Frame, box: Box, form: Form[Write]) -> None:
    """Draw the choice of a step, and what it asks for or else what is wrong with the board."""
    theme, chosen, review = frame.theme, form.task.exercise, form.review
    frame.text("The step to write", box.take_top(18, 4), SMALL, theme.muted)
    exercises = list(EXERCISES.values())
    for first in range(0, len(exercises), STEPS_IN_A_ROW):
        labels = {each.name: each.short_title for each in exercises[first : first + STEPS_IN_A_ROW]}
        row = box.take_top(FORM_LINE, 4)
        choice(frame, row, labels, chosen.name, lambda step: form.change(Write(step), ""), SMALL)
    box.take_top(6)
    if review and review.fault:
        frame.flow(review.fault, box, SMALL, colour_of(review.tone, theme))
    else:
        draw_code(frame, box.take_top(FORM_LINE, 6), [chosen.heading])
        frame.flow(chosen.ask, box, BODY)
