"""A dialog that lists every pack, and copy of a pack, that has hand-ins."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.words import counted
from game.features.homework.state.results import Results
from game.features.homework.state.sheet import when
from game.widgets.buttons import button
from game.widgets.controls import Command, Control, Request
from game.widgets.dialogs import closing, sheet
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import BODY, GAP, ROW, SMALL

HEIGHT = 54


class PackList:
    def __init__(
        self, every: Sequence[Results], shown: Results, show: Callable[[Results], Request | None]
    ) -> None:
        self._every = sorted(every, key=lambda each: -each.time)
        self._shown, self._show = shown, show
        self._scroller = Scroller("packs")

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        theme, count = frame.theme, len(self._every)
        box = sheet(frame, "Which pack?", 560, min(7.5, count) * HEIGHT + ROW + GAP)
        cancel = box.take_bottom(ROW, GAP).take_right(140)
        for at, row in self._scroller.rows(frame, box, count, HEIGHT):
            results, name, row = self._every[at], f"pack {at}", row.inset(4, 3)
            show = closing(Command("", partial(self._show, results)), close)
            frame.add(Control(name, row, show.action))
            if frame.is_hot(name):
                frame.panel(row, theme.raised, 9)
            inside = row.inset(10, 3)
            tick = inside.take_right(22, 8)
            if results.copy == self._shown.copy:
                frame.icon("tick", tick.centre, 20, theme.accent)
            upper, lower = inside.rows(2)
            frame.text(results.name, upper, BODY)
            facts = [
                counted(len(results.students), "student"),
                counted(len(results.levels), "level"),
                f"latest {when(results.time)}",
            ]
            facts += ["an older copy"] * (results.is_current is False)
            frame.text("  ·  ".join(facts), lower, SMALL, theme.muted)
        button(frame, cancel, Command("Cancel", close, ("escape",)))
        others = (at for at, each in enumerate(self._every) if each.copy != self._shown.copy)
        frame.first_focus = f"pack {next(others, 0)}"
