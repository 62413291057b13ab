"""The commonest mistakes, one of which is chosen to be taught."""

from collections.abc import Callable
from functools import partial

from game.features.homework.state.mistakes import CommonMistake, common_mistakes
from game.features.homework.state.results import Results
from game.widgets.box import Box
from game.widgets.controls import Control
from game.widgets.events import KeyPress
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import BODY, SMALL

HEIGHT = 74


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
        self._scroller.reveal(self._chosen * HEIGHT, (self._chosen + 1) * HEIGHT)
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
        for at, row in self._scroller.rows(frame, box, len(self._mistakes), HEIGHT):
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
