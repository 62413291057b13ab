"""Terraform's screens, and its form in the editor."""

from dataclasses import replace
from functools import partial

from game.core.grid import MAX_SIDE
from game.play.form import FORM_LINE, Form, Screens, colour_of
from game.play.terraform.puzzle import TerraformScene
from game.puzzles.terraform.claims import OpenPar
from game.puzzles.terraform.task import Terraform
from game.screens.solver_reveal import open_solver_reveal
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import BODY, HEADING, SMALL


def draw_form(frame: Frame, box: Box, form: Form[Terraform]) -> None:
    muted, review = frame.theme.muted, form.review
    about = "The player flips cells until the board holds so many distinct shapes."
    frame.flow(about, box, SMALL, muted, gap=8)
    _stepper(frame, box, "Shapes to make", form, "target", form.task.target)
    if not review:
        frame.flow("Working out par…", box, BODY, muted)
        return
    style = BODY
    if isinstance(review, OpenPar):
        _stepper(frame, box, "Par", form, "flips", review.task.flips, review.least)
        style = SMALL
    words = review.fault or " ".join(review.remarks)
    frame.flow(words, box, style, colour_of(review.tone, frame.theme))
    if review.flips:
        marks = "While the answer is shown, the board marks one way to do it."
        frame.flow(marks, box, SMALL, muted)


def _stepper(
    frame: Frame,
    box: Box,
    label: str,
    form: Form[Terraform],
    field: str,
    value: int,
    least: int = 0,
) -> None:
    row = box.take_top(FORM_LINE, 8)
    down, number, up = row.take_right(132).columns(3, 2)
    for place, word, icon, by in ((down, "fewer", "minus", -1), (up, "more", "plus", 1)):
        step = partial(form.change, replace(form.task, **{field: value + by}), field)
        can = least <= value + by <= MAX_SIDE**2
        button(frame, place, Command(f"{label}: {word}", step, enabled=can, icon=icon))
    frame.text(str(value), number, HEADING if value < 1000 else SMALL, align="centre")
    frame.text(label, row.inset(4, 0))


SCREENS = Screens(TerraformScene, open_solver_reveal, draw_form)
