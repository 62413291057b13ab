"""Short messages that show for a while over any screen."""

from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import BODY

MOST_SHOWN = 3
WIDEST = 720


class Notices:
    def __init__(self) -> None:
        self._seconds_left: dict[str, float] = {}

    def post(self, text: str) -> None:
        """Longer messages stay longer, and wait their turn if there are several."""
        self._seconds_left[text] = min(12, 2 + len(text) / 18)

    @property
    def shown(self) -> list[str]:
        return list(self._seconds_left)[:MOST_SHOWN]

    def tick(self, seconds: float) -> None:
        for text in self.shown:
            self._seconds_left[text] -= seconds
            if self._seconds_left[text] <= 0:
                del self._seconds_left[text]

    def draw(self, frame: Frame) -> None:
        y = 10.0
        for text in () if frame.is_blank else self.shown:
            w = min(WIDEST, frame.width_of(text) + 4)
            h = min(130, frame.height_of(text, w))
            box = Box(frame.area.centre[0] - w / 2 - 18, y, w + 36, h + 20)
            frame.panel(box, frame.theme.text, 10)
            frame.paragraph(text, box.inset(18, 10), BODY, frame.theme.page)
            y = box.bottom + 6
