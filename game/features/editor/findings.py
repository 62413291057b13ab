"""What the editor has found out about the board: its answer, its shelf and what it catches."""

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

MOST_NAMED = 3  # mistakes, in the line that lists them


class Findings:
    def __init__(self, inspector: Inspector, pick_trap: Callable[[], None]) -> None:
        self.is_shown = True
        self.shelf = ShelfView()
        self.toggle = Command("Show the answer", self._toggle, ("a",))
        self._inspector = inspector
        self._pick_trap = pick_trap
        self._caught: dict[str, int] | None = None  # stays up while the next is worked out

    def _toggle(self) -> None:
        self.is_shown = not self.is_shown

    def draw(self, frame: Frame, box: Box, level: Level, solution: Solution | None) -> None:
        theme, foot = frame.theme, box.take_bottom(28, 6)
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
        theme, row = frame.theme, box.take_top(28, 6)
        answer = frame.text(counted(solution.distinct, "shape"), row, TITLE)
        row.take_left(answer.w, 6)
        frame.text(counted(len(solution.islands), "island"), row, SMALL, theme.muted, "right")
        self._draw_status(frame, box, level)
        caught = self._inspector.caught(level)
        self._caught = self._caught if caught is None else caught
        trap_row = box.take_bottom(30, 6) if editing_of(level).has_trap else None
        line = box.take_bottom(36, 6)
        self.shelf.draw(frame, box, solution, level.rules)
        is_waiting = caught is None and is_large(level.grid)
        words = "On a board this large, mistakes are looked for only when you ask."
        colour = theme.muted if caught is None else theme.text
        frame.paragraph(
            words if is_waiting else self._line(level), line, SMALL, colour, middle=True
        )
        if trap_row:
            label = f"Trap: {MISTAKES[level.trap].title}" if level.trap else "Choose a trap…"
            is_broken = level.trap and caught is not None and level.trap not in caught
            label = "The trap no longer works" if is_broken else label
            pick = Command(label, self._pick_trap, icon="flag")
            button(frame, trap_row, pick, name="Trap", style=SMALL)
            if is_broken:
                frame.outline(trap_row, theme.bad, 9)

    def _draw_status(self, frame: Frame, box: Box, level: Level) -> None:
        review = self._inspector.review(level)
        if status := review.status if review else editing_of(level).status_while_reviewing:
            colour = colour_of(review.tone if review else "unsure", frame.theme)
            frame.text(status, box.take_top(18, 8), SMALL, colour)

    def _line(self, level: Level) -> str:
        if self._caught is None:
            return "Looking for the mistakes that it catches…"
        if verdict := editing_of(level).verdict_on(self._caught):
            return verdict
        titles = [MISTAKES[name].title.lower() for name in self._caught]
        if not titles:
            return "Catches no mistake yet. Try a twin, a mirror image or touching corners."
        if len(titles) > MOST_NAMED:
            named = MOST_NAMED - 1
            return f"Catches: {', '.join(titles[:named])} and {len(titles) - named} more mistakes."
        return f"Catches: {', '.join(titles)}."
