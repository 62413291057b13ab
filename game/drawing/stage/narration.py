"""Draws what the stage says to the class: this step's sentence, a question, or their guess."""

from collections.abc import Callable
from functools import partial

from game.drawing.stage.lettering import Lettering, fitted
from game.drawing.stage.state.presenter import Presenter
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.canvas import LEADING
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.number_pad import NumberPad
from game.widgets.theme import Style

SENTENCE_SIZE = 23
SMALLEST_SENTENCE_SIZE = 17  # a text that does not fit at this size gets a "Read all" button
ANSWER_STYLE = Style("regular", 19)


def narration_height(frame: Frame, width: float, caption: str, lettering: Lettering) -> float:
    """Return the height to keep for narration: two lines, or three if the caption needs more.

    The height is the same all through a stop, so that the board does not jump.
    """
    style = lettering.style(SENTENCE_SIZE)
    lines = 3 if len(frame.lines_of(caption, width, style)) > 2 else 2
    return lines * LEADING * style.size


def draw_narration(
    frame: Frame,
    box: Box,
    presenter: Presenter,
    text: str,
    lettering: Lettering,
    open_page: Callable[[Page], None],
) -> None:
    """Draw the stage's `text` as a question, or as a sentence after any "Yes!" or "No.".

    If it is too long, a "Read all" button calls `open_page` with a dialog that holds all of it.
    """
    if presenter.prompt:
        _draw_question(frame, box, presenter, text, lettering)
        return
    verdict = presenter.verdict
    is_right = verdict.is_right if verdict and verdict.given is not None else None
    draw_remark(frame, box, text, is_right, lettering, open_page)


def draw_remark(
    frame: Frame,
    box: Box,
    text: str,
    is_right: bool | None,
    lettering: Lettering,
    open_page: Callable[[Page], None],
) -> None:
    """Draw a text after "Yes!" or "No.", or by itself if `is_right` is None.

    If it is too long, a "Read all" button calls `open_page` with a dialog that holds all of it.
    """
    theme = frame.theme
    if is_right is not None:
        lead, colour = ("Yes!", theme.good) if is_right else ("No.", theme.bad)
        drawn = frame.text(lead, box.inset(6, 0), lettering.style(27, "bold"), colour)
        box.take_left(drawn.w, 22)
    if frame.height_of(text, box.w, Style("regular", SMALLEST_SENTENCE_SIZE)) > box.h:
        read = Command("Read all", lambda: open_page(Page("In full", text)))
        button(frame, box.take_right(100, 8).middle(100, 36), read)
    draw_sentence(frame, box, text, lettering)


def draw_sentence(frame: Frame, box: Box, text: str, lettering: Lettering) -> None:
    """Draw a sentence or two in large type, in the centre of a box."""
    style = lettering.style(SENTENCE_SIZE)
    if frame.height_of(text, box.w, style) > box.h + 1:
        text = text.replace("\n", " ")  # large type matters more than a break between sentences
    if "\n" not in text and box.w < (width := frame.width_of(text, style)):
        box = box.middle(width * 0.58, box.h)  # two even lines, not a line and a stray word
    frame.paragraph(text, box, style, align="centre", middle=True)


def _draw_question(
    frame: Frame, box: Box, presenter: Presenter, text: str, lettering: Lettering
) -> None:
    """Draw the waiting question, with buttons to answer it or a hint on how to choose a cell."""
    theme = frame.theme
    frame.panel(box, theme.marker)
    frame.outline(box, theme.gold)
    row = box.inset(9)
    if presenter.prompt and presenter.prompt.wants_cell:
        hint = frame.text(
            "Click it, or use the arrows and Enter",
            row.inset(8, 0),
            Style("regular", 16),
            align="right",
        )
        row.take_right(hint.w + 8, 12)
    else:
        for label, is_new, key in (("Seen before", False, "s"), ("New shape", True, "n")):
            answer = Command(label, partial(presenter.answer, is_new), (key,))
            button(frame, row.take_right(162, 8).middle(162, 44), answer, style=ANSWER_STYLE)
    row.take_left(10)
    frame.text(text, row, fitted(frame, text, row.w, lettering.style(25, "bold")))


def draw_ask(
    frame: Frame,
    box: Box,
    pad: NumberPad,
    presenter: Presenter,
    lettering: Lettering,
    *,
    live: bool,
) -> None:
    """Draw the panel that takes the class's guess at the count, and at the end shows the answer.

    Unless it is `live`, it only shows the guess, and has no buttons.
    """
    if presenter.finished:
        inside = lettering.panel(frame, box, "Distinct shapes")
        _draw_answer(frame, inside, presenter.analysis.truth.distinct, pad.value, lettering)
        return
    inside = lettering.panel(frame, box, "How many different shapes?", frame.theme.text).inset(4, 2)
    if not live:
        guess = "?" if pad.value is None else f"{pad.value:,}"
        frame.text(guess, inside, lettering.style(44, "bold"), align="centre")
        return
    reveal = Command("Reveal at once", presenter.skip, ("r",), icon="eye")
    button(
        frame, inside.take_bottom(min(40, inside.h * 0.4), 8), reveal, style=Style("regular", 17)
    )
    pad.draw(frame, inside.middle(inside.w, min(inside.w / 4.6, 84)))


def _draw_answer(
    frame: Frame, box: Box, answer: int, guess: int | None, lettering: Lettering
) -> None:
    """Draw the number of distinct shapes, and how far off the class's guess was, if any."""
    theme = frame.theme
    if guess is not None:
        if guess == answer:
            outcome = "right!"
        elif guess > answer:
            outcome = f"{guess - answer:,} too many"
        else:
            outcome = f"{answer - guess:,} too few"
        remark = f"The class said {guess:,}: {outcome}"
        style = fitted(frame, remark, box.w, lettering.style(22))
        colour = theme.good if guess == answer else theme.text
        frame.text(remark, box.take_bottom(style.size * 1.6), style, colour, "centre")
    figure = fitted(frame, f"{answer:,}", box.w, Style("bold", max(12, min(120, box.h * 0.8))))
    frame.text(f"{answer:,}", box, figure, theme.accent, "centre")
