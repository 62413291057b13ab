"""The editor's Shapes tab, which shows the board's answer and the mistakes that it catches."""

from collections.abc import Callable

from game.core.level import Level
from game.core.mistakes import MISTAKES
from game.core.solver import Solution
from game.core.words import counted
from game.drawing.shelf import ShelfView
from game.features.editor.state.inspection import Inspector, is_large
from game.play.form import colour_of
from game.puzzles.table import editing_of
from game.widgets.box import Box
from game.widgets.buttons import button, switch
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import BODY, SMALL, TITLE

MOST_MISTAKES_NAMED = 3  # in the line that lists them


class Findings:
    """The panel of what is known about the board, with a switch that hides the answer."""

    def __init__(self, inspector: Inspector, pick_trap: Callable[[], None]) -> None:
        """Start with the answer shown. `pick_trap` opens the dialog that chooses a trap."""
        self.is_shown = True
        self.shelf = ShelfView()
        self.toggle = Command("Show the answer", self._toggle_answer, ("a",))
        self._inspector = inspector
        self._pick_trap = pick_trap
        self._caught: dict[str, int] | None = None  # stays up while the next is worked out

    def _toggle_answer(self) -> None:
        """Hide the answer if it is shown, or show it if it is hidden."""
        self.is_shown = not self.is_shown

    def draw(self, frame: Frame, box: Box, level: Level, solution: Solution | None) -> None:
        """Draw the panel in `box`. A solution of None means that the answer is hidden."""
        theme = frame.theme
        foot = box.take_bottom(28, 6)
        if solution is None:
            hidden = "Hidden, so that you can try the board yourself, or draw it for a class."
            frame.paragraph(hidden, box, BODY, theme.muted, "centre", middle=True)
        elif not solution.islands:
            empty = "Draw some islands. Their shapes will gather here, with twins in one colour."
            frame.paragraph(empty, box, BODY, theme.muted, "centre", middle=True)
        else:
            self._draw_found(frame, box, level, solution)
        switch(frame, foot, self.toggle, on=self.is_shown)

    def _draw_found(self, frame: Frame, box: Box, level: Level, solution: Solution) -> None:
        """Draw the counts, the shelf of shapes, the mistakes caught and the trap's button."""
        theme = frame.theme
        row = box.take_top(28, 6)
        answer = frame.text(counted(solution.distinct, "shape"), row, TITLE)
        row.take_left(answer.w, 6)
        frame.text(counted(len(solution.islands), "island"), row, SMALL, theme.muted, "right")
        self._draw_status(frame, box, level)
        caught = self._inspector.caught(level)
        if caught is not None:
            self._caught = caught
        trap_row = box.take_bottom(30, 6) if editing_of(level).has_trap else None
        line = box.take_bottom(36, 6)
        self.shelf.draw(frame, box, solution, level.rules)
        words = self._describe_caught(level, is_known=caught is not None)
        colour = theme.muted if caught is None else theme.text
        frame.paragraph(words, line, SMALL, colour, middle=True)
        if trap_row:
            self._draw_trap_button(frame, trap_row, level.trap, caught)

    def _draw_trap_button(
        self, frame: Frame, row: Box, trap: str, caught: dict[str, int] | None
    ) -> None:
        """Draw the button that chooses a trap, with a warning if `trap` is not among `caught`."""
        is_broken = trap and caught is not None and trap not in caught
        if is_broken:
            label = "The trap no longer works"
        elif trap:
            label = f"Trap: {MISTAKES[trap].title}"
        else:
            label = "Choose a trap…"
        button(frame, row, Command(label, self._pick_trap, icon="flag"), name="Trap", style=SMALL)
        if is_broken:
            frame.outline(row, frame.theme.bad, 9)

    def _draw_status(self, frame: Frame, box: Box, level: Level) -> None:
        """Draw any short remark that the level's kind has about its task, such as the par."""
        review = self._inspector.review(level)
        status = review.status if review else editing_of(level).status_while_reviewing
        if status:
            colour = colour_of(review.tone if review else "unsure", frame.theme)
            frame.text(status, box.take_top(18, 8), SMALL, colour)

    def _describe_caught(self, level: Level, *, is_known: bool) -> str:
        """Return a sentence about the mistakes that the board was last found to catch.

        `is_known` means that they have been found for the board as it stands. The result is "" if
        they do not matter to the level's kind.
        """
        kind = editing_of(level)
        verdict = kind.verdict_on(self._caught or {})
        if not (verdict or kind.has_trap):
            return ""
        if not is_known and is_large(level.grid):
            return "On a board this large, mistakes are looked for only when you ask."
        if self._caught is None:
            return "Looking for the mistakes that it catches…"
        if verdict:
            return verdict
        titles = [MISTAKES[name].title.lower() for name in self._caught]
        if not titles:
            return "Catches no mistake yet. Try a twin, a mirror image or touching corners."
        if len(titles) > MOST_MISTAKES_NAMED:
            named = MOST_MISTAKES_NAMED - 1
            return f"Catches: {', '.join(titles[:named])} and {len(titles) - named} more mistakes."
        return f"Catches: {', '.join(titles)}."
