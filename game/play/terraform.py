"""Terraform's puzzle screen, and its form in the editor."""

from dataclasses import replace
from functools import partial

from game.core.grid import MAX_SIDE
from game.core.words import counted
from game.drawing.rules_note import draw_rules
from game.play.flip_board import PIP, FlipScreen
from game.play.form import FORM_LINE, Form, colour_of
from game.puzzles.terraform.kind import UnprovedParReview, goal_of
from game.puzzles.terraform.rules import SPARE_FLIPS, Terraform, TerraformRound
from game.screens.level_header import STUCK, TAKE_IT_AWAY
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Topic
from game.widgets.frame import Frame
from game.widgets.theme import BODY, HEADING, SMALL, TITLE

MOST_PIPS = 8  # with more flips allowed, they are shown as a number and not as squares


class TerraformScreen(FlipScreen[TerraformRound]):
    """The screen on which the player flips cells to reach a number of shapes."""

    commit_label = "Check my board"
    topics = (
        Topic(
            "Change the land",
            "Click a cell to raise or sink it, and again to take that back. From the keyboard, "
            "the arrows choose a cell.",
            "space ctrl+z ctrl+y x",
        ),
        Topic(
            "Reach the target",
            "A flip can join islands, cut one in two, or turn one into another’s twin.",
            "enter",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw the board with the player's flips, and no other marks of this kind's own."""
        with self.flip_board.drawn(frame, box, hint=self.hint):
            pass

    def draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the target, the rules, the flips used against par, and what a spare flip costs."""
        theme, task = frame.theme, self.round.task
        frame.flow("Terraform", box, SMALL, theme.accent, gap=2)
        frame.flow(f"Make exactly {goal_of(task)}.", box, TITLE, gap=4)
        draw_rules(frame, box, self.level.rules)
        frame.flow(f"Raise or sink {counted(task.flips, 'cell')}.", box, BODY, gap=8)
        if self.round.most_flips <= MOST_PIPS:
            self.flip_board.draw_pips(
                frame, box.take_top(PIP, 8), task.flips, self.round.most_flips
            )
        else:
            frame.flow(f"{len(self.flip_board.flips)} used", box, BODY)
        left = SPARE_FLIPS - self.round.over_par
        spare = f"{counted(left, 'spare flip')} left. Using one costs points."
        frame.flow(spare if left > 0 else "No spare flips are left.", box, SMALL, theme.muted)


def draw_form(frame: Frame, box: Box, form: Form[Terraform]) -> None:
    """Draw Terraform's part of the editor: the target, and what is known about par."""
    muted, review = frame.theme.muted, form.review
    about = "The player flips cells until the board holds so many distinct shapes."
    frame.flow(about, box, SMALL, muted, gap=8)
    _draw_stepper(frame, box, "Shapes to make", form, "target", form.task.target)
    if not review:
        frame.flow("Working out par…", box, BODY, muted)
        return
    style = BODY
    if isinstance(review, UnprovedParReview):
        _draw_stepper(frame, box, "Par", form, "flips", review.task.flips, review.least)
        style = SMALL
    words = review.fault or " ".join(review.remarks)
    frame.flow(words, box, style, colour_of(review.tone, frame.theme))
    if review.flips:
        marks = "While the answer is shown, the board marks one way to do it."
        frame.flow(marks, box, SMALL, muted)


def _draw_stepper(
    frame: Frame,
    box: Box,
    label: str,
    form: Form[Terraform],
    field: str,
    value: int,
    least: int = 0,
) -> None:
    """Draw a row with a number and its − and + buttons, which change the task's `field`.

    `value` is the number as it stands, and it cannot be stepped below `least`.
    """
    row = box.take_top(FORM_LINE, 8)
    down, number, up = row.take_right(132).columns(3, 2)
    for place, word, icon, by in ((down, "fewer", "minus", -1), (up, "more", "plus", 1)):
        step = partial(form.change, replace(form.task, **{field: value + by}), field)
        is_allowed = least <= value + by <= MAX_SIDE**2
        button(frame, place, Command(f"{label}: {word}", step, enabled=is_allowed, icon=icon))
    frame.text(str(value), number, HEADING if value < 1000 else SMALL, align="centre")
    frame.text(label, row.inset(4, 0))
