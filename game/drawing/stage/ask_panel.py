"""Ask the class: their guess and, once it is revealed, the answer."""

from game.drawing.stage.lettering import Lettering, fitted
from game.drawing.stage.state.presenter import Presenter
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.number_pad import NumberPad
from game.widgets.theme import Style


def draw_ask(
    frame: Frame,
    box: Box,
    pad: NumberPad,
    presenter: Presenter,
    lettering: Lettering,
    *,
    live: bool,
) -> None:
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
    theme = frame.theme
    if guess is not None:
        gap = f"{abs(guess - answer):,} too {'many' if guess > answer else 'few'}"
        remark = f"The class said {guess:,}: {'right!' if guess == answer else gap}"
        style = fitted(frame, remark, box.w, lettering.style(22))
        colour = theme.good if guess == answer else theme.text
        frame.text(remark, box.take_bottom(style.size * 1.6), style, colour, "centre")
    figure = fitted(frame, f"{answer:,}", box.w, Style("bold", max(12, min(120, box.h * 0.8))))
    frame.text(f"{answer:,}", box, figure, theme.accent, "centre")
