"""Short messages that show for a while over any screen."""

from collections.abc import Iterator

import pygame

from game.widgets.box import Box
from game.widgets.controls import Control
from game.widgets.frame import Frame
from game.widgets.theme import BODY

MOST_SHOWN = 3
WIDTHS = (720, 560, 400, 244)
TALLEST = 130
PADDING = (18, 10)
EDGE, STRIDE = 10, 18


class Notices:
    def __init__(self) -> None:
        self._seconds_left: dict[str, float] = {}
        self._places: dict[str, Box] = {}
        self._layout: object = None  # that they were placed in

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
        """Each keeps its place, unless the screen changes and puts something under it."""
        texts = () if frame.is_blank else self.shown
        before, self._places = self._places, {}
        buttons = (
            [frame.rect(each.box) for each in frame.controls if _is_button(each, frame)]
            if texts
            else []
        )
        if (layout := (frame.surface.size, buttons.copy())) != self._layout:
            self._layout, before = (
                layout,
                {it: box for it, box in before.items() if _is_clear(frame, box, buttons)},
            )
        for text in texts:
            box = self._places[text] = before.get(text) or _emptiest_place(frame, text, buttons)
            buttons.append(frame.rect(box))
            frame.panel(box, frame.theme.text, 10)
            frame.paragraph(text, box.inset(*PADDING), BODY, frame.theme.panel)


def _is_button(control: Control, frame: Frame) -> bool:
    """Any control but a board, or the like, which is too large to keep clear."""
    box, area = control.box, frame.area
    return box.w * box.h < area.w * area.h / 8


def _is_clear(frame: Frame, box: Box, buttons: list[pygame.Rect]) -> bool:
    rect, words = frame.rect(box), [frame.rect(each.box) for each in frame.printed]
    return frame.surface.get_rect().contains(rect) and not rect.collidelistall(buttons + words)


def _emptiest_place(frame: Frame, text: str, buttons: list[pygame.Rect]) -> Box:
    """Off the controls if that can be, then off words and boards, and then high up."""
    words = [frame.rect(each.box) for each in frame.printed]

    boards = [frame.rect(it.box) for it in frame.controls if it.press and not _is_button(it, frame)]

    def cost(box: Box) -> tuple[int, int, int]:
        rect = frame.rect(box)
        covered = (rect.clip(buttons[number]) for number in rect.collidelistall(buttons))
        return (
            sum(part.w * part.h for part in covered),
            len(rect.collidelistall(words)),
            len(rect.collidelistall(boards)),
        )

    return min(_places_for(frame, text), key=cost)


def _places_for(frame: Frame, text: str) -> Iterator[Box]:
    room = frame.area.inset(EDGE)
    for widest in WIDTHS:
        w = min(widest, frame.width_of(text) + 4)
        if (h := frame.height_of(text, w)) > TALLEST and widest != WIDTHS[0]:
            return  # any narrower, and the end of the text would be cut off
        w, h = w + 2 * PADDING[0], min(TALLEST, h) + 2 * PADDING[1]
        for y in range(int(room.y), int(room.bottom - h), STRIDE):
            for across in (0.5, 0.35, 0.65, 0.2, 0.8, 0.04, 0.965):
                yield Box(round(room.x + (room.w - w) * across), y, round(w), round(h))
