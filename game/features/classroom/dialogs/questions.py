"""The card that puts a stop's questions to the class, one at a time."""

from collections.abc import Callable, Sequence

from game.drawing.stage.lettering import Lettering
from game.features.classroom.dialogs.clicker import CLICKER_KEYS
from game.widgets.controls import Command, Control
from game.widgets.frame import Frame
from game.widgets.theme import BODY, MARGIN, PANEL_ROUND

QUESTION_SIZE = 30
SIDE_MARGIN = 24
MOST_SHARE = 0.3  # of the window's height
CLOSING_KEYS = ("escape", "enter", "space", "[", "]", *CLICKER_KEYS)


class QuestionCard:
    """A dialog that shows a question under the stage, in place of the narration and the bar."""

    def __init__(
        self, questions: Sequence[str], lettering: Lettering, after: "QuestionCard | None"
    ) -> None:
        """Make the card. If it comes `after` one with the same questions, it goes on from there."""
        self._questions = questions
        self._style = lettering.style(QUESTION_SIZE, "bold")
        self._index: int = 0
        if after and after._questions == questions:
            self._index = (after._index + 1) % len(questions)

    def height(self, frame: Frame) -> float:
        """Return the room that the card takes at the bottom of the window, for any question."""
        width = frame.area.w - 2 * (MARGIN + SIDE_MARGIN)
        tallest = max(frame.height_of(question, width, self._style) for question in self._questions)
        return min(tallest + 56, MOST_SHARE * frame.area.h)

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the question. Q or a click brings the next, and a clicker puts the card away.

        The keys of what is still on show go on working, so that the class's guess can be typed.
        """
        theme, question = frame.theme, self._questions[self._index]
        is_last = self._index + 1 == len(self._questions)
        onward = close if is_last else self._show_next
        card = frame.area.inset(MARGIN, MARGIN - 4).take_bottom(self.height(frame))
        frame.panel(card, theme.marker, PANEL_ROUND)
        frame.outline(card, theme.gold, PANEL_ROUND)
        frame.add(Control("question", frame.area, onward, tab_stop=False))
        inside = card.inset(SIDE_MARGIN, 10)
        advice = "PgDn goes back to the stage"
        if not is_last:
            advice = f"Q asks the next question  ·  {advice}"
        frame.text(advice, inside.take_bottom(22, 2), BODY, align="right")
        frame.paragraph(question, inside, self._style, align="centre", middle=True)
        frame.offer(Command("Next question", onward, ("q",)))
        frame.offer(Command("Back to the stage", close, CLOSING_KEYS))

    def _show_next(self) -> None:
        """Show the next question."""
        self._index += 1
