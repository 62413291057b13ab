"""The lists on the results screen: a class's commonest mistakes, and the packs handed in."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.words import counted
from game.features.homework.state.results import Results
from game.features.homework.state.sheet import CommonMistake, common_mistakes, when
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control, Request
from game.widgets.dialogs import closing, sheet
from game.widgets.events import KeyPress
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import BODY, GAP, ROW, SMALL

MISTAKE_ROW = 74

PACK_ROW = 54


class MistakeList:
    def __init__(self, results: Results, point_out: Callable[[CommonMistake], None]) -> None:
        self._point_out = point_out
        self._mistakes = common_mistakes(results)
        self._chosen = 0
        self._scroller = Scroller("mistake list")

    @property
    def chosen(self) -> CommonMistake | None:
        return self._mistakes[self._chosen] if self._mistakes else None

    def choose(self, index: int) -> None:
        self._chosen = max(0, min(len(self._mistakes) - 1, index))
        self._scroller.reveal(self._chosen * MISTAKE_ROW, (self._chosen + 1) * MISTAKE_ROW)
        if self.chosen:
            self._point_out(self.chosen)

    def _key(self, key: KeyPress) -> bool:
        if by := {"up": -1, "down": 1}.get(key.name):
            self.choose(self._chosen + by)
        return bool(by)

    def draw(self, frame: Frame, box: Box) -> None:
        theme = frame.theme
        if not self._mistakes:
            frame.paragraph("Nobody has given a wrong answer.", box.inset(4), BODY, theme.muted)
            return
        frame.add(Control("mistakes", box.inset(), on_key=self._key))
        for at, row in self._scroller.rows(frame, box, len(self._mistakes), MISTAKE_ROW):
            mistake, name, row = self._mistakes[at], f"mistake {at}", row.inset(2)
            frame.add(Control(name, row, partial(self.choose, at), tab_stop=False))
            if at == self._chosen or frame.is_hot(name):
                frame.panel(row, theme.raised, 9)
            if at == self._chosen:
                frame.outline(row, theme.accent, 9, 1.5)
            inside = row.inset(10, 4)
            words = min(44, frame.height_of(mistake.headline, inside.w))
            inside = inside.middle(inside.w, words + 18)
            frame.text(mistake.where, inside.take_bottom(18), SMALL, theme.muted)
            frame.paragraph(mistake.headline, inside)


class PackList:
    def __init__(
        self, every: Sequence[Results], shown: Results, show: Callable[[Results], Request | None]
    ) -> None:
        self._every = sorted(every, key=lambda each: -each.time)
        self._shown, self._show = shown, show
        self._scroller = Scroller("packs")

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        theme, count = frame.theme, len(self._every)
        box = sheet(frame, "Which pack?", 560, min(7.5, count) * PACK_ROW + ROW + GAP)
        cancel = box.take_bottom(ROW, GAP).take_right(140)
        for at, row in self._scroller.rows(frame, box, count, PACK_ROW):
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
