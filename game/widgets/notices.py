"""Short messages that show for a while over any screen.

A message belongs to the first screen that is shown after it is posted, and goes when that screen
does. So one that is posted on leaving a screen, such as "Saved", is seen on the next.
"""

from collections.abc import Iterator

import pygame

from game.widgets.box import Box
from game.widgets.controls import Control
from game.widgets.frame import Frame
from game.widgets.theme import BODY

MOST_SHOWN = 3  # notices at one time
TEXT_WIDTHS = (720, 560, 400, 244)  # the widths to which a notice's text may be wrapped
TALLEST_TEXT = 130
PADDING = (18, 10)  # round the text: at each side, and above and below
WINDOW_MARGIN = 10
SEARCH_STEP = 18  # how far apart, from top to bottom, the places that are tried lie


class Notices:
    """The messages that are on show or waiting their turn, with the time that each has left."""

    def __init__(self) -> None:
        """Start with no messages on show or waiting."""
        self._seconds_left: dict[str, float] = {}
        self._unowned: set[str] = set()  # the messages that will belong to the next screen shown
        self._owners: dict[str, object] = {}  # the screen that each message belongs to
        self._places: dict[str, Box] = {}
        self._layout: object = None  # the window's size and its buttons, when they were placed

    def post(self, text: str, *, has_screen: bool = True) -> None:
        """Add a message. A longer one stays longer, and it waits its turn if several are up.

        Unless it `has_screen`, it stays for its whole time, wherever the player goes.
        """
        self._seconds_left[text] = min(12, 2 + len(text) / 18)
        self._owners.pop(text, None)
        if has_screen:
            self._unowned.add(text)

    def show_over(self, screen: object, *, is_waiting: bool) -> None:
        """Remove the messages of every other screen, and give the new messages to this one.

        A screen that `is_waiting` for work takes none yet, since the work may end on another.
        """
        for text in [text for text, owner in self._owners.items() if owner is not screen]:
            self._remove(text)
        if not is_waiting:
            self._owners |= dict.fromkeys(self._unowned, screen)
            self._unowned.clear()

    def _remove(self, text: str) -> None:
        """Forget a message, and the screen that it belongs to."""
        del self._seconds_left[text]
        self._owners.pop(text, None)
        self._unowned.discard(text)

    @property
    def shown(self) -> list[str]:
        """The messages that are on show, oldest first."""
        return list(self._seconds_left)[:MOST_SHOWN]

    def tick(self, seconds: float) -> None:
        """Let some seconds pass, and remove the messages whose time is up."""
        for text in self.shown:
            self._seconds_left[text] -= seconds
            if self._seconds_left[text] <= 0:
                self._remove(text)

    def draw(self, frame: Frame) -> None:
        """Draw the messages where they hide least.

        Each keeps its place, unless the screen changes and puts something under it.
        """
        texts = [] if frame.is_blank else self.shown
        controls = frame.controls if texts else []
        buttons = [frame.rect(control.box) for control in controls if _is_button(control, frame)]
        kept = self._places
        layout = (frame.surface.size, buttons.copy())
        if layout != self._layout:
            self._layout = layout
            kept = {text: box for text, box in kept.items() if _is_clear(frame, box, buttons)}
        self._places = {}
        for text in texts:
            box = kept.get(text) or _emptiest_place(frame, text, buttons)
            self._places[text] = box
            buttons.append(frame.rect(box))  # so that the next message avoids this one
            frame.panel(box, frame.theme.text, 10)
            frame.paragraph(text, box.inset(*PADDING), BODY, frame.theme.panel)


def _is_button(control: Control, frame: Frame) -> bool:
    """Return whether a control is small enough to be kept uncovered, as a board is not."""
    box, area = control.box, frame.area
    return box.w * box.h < area.w * area.h / 8


def _is_clear(frame: Frame, box: Box, buttons: list[pygame.Rect]) -> bool:
    """Return whether a box lies inside the window, and covers no button and no text."""
    rect = frame.rect(box)
    words = [frame.rect(printed.box) for printed in frame.printed]
    return frame.surface.get_rect().contains(rect) and not rect.collidelistall(buttons + words)


def _emptiest_place(frame: Frame, text: str, buttons: list[pygame.Rect]) -> Box:
    """Return the box in which a message would hide least.

    Keeping off the buttons matters most, then off text, and then off boards. Of equally good
    places, the widest and then the highest wins.
    """
    words = [frame.rect(printed.box) for printed in frame.printed]
    boards = [
        frame.rect(control.box)
        for control in frame.controls
        if control.press and not _is_button(control, frame)
    ]

    def cost(box: Box) -> tuple[int, int, int]:
        """Return what a box would cover: the pixels of buttons, then how many texts and boards.

        The place for which this is least is the best.
        """
        rect = frame.rect(box)
        covered = (rect.clip(buttons[number]) for number in rect.collidelistall(buttons))
        return (
            sum(part.w * part.h for part in covered),
            len(rect.collidelistall(words)),
            len(rect.collidelistall(boards)),
        )

    return min(_places_for(frame, text), key=cost)


def _places_for(frame: Frame, text: str) -> Iterator[Box]:
    """Yield the boxes that a message could go in: the widest first, and from the top down."""
    room = frame.area.inset(WINDOW_MARGIN)
    for widest in TEXT_WIDTHS:
        w = min(widest, frame.width_of(text) + 4)
        h = frame.height_of(text, w)
        if h > TALLEST_TEXT and widest != TEXT_WIDTHS[0]:
            return  # any narrower, and the end of the text would be cut off
        w += 2 * PADDING[0]
        h = min(TALLEST_TEXT, h) + 2 * PADDING[1]
        for y in range(int(room.y), int(room.bottom - h), SEARCH_STEP):
            for across in (0.5, 0.35, 0.65, 0.2, 0.8, 0.04, 0.965):
                yield Box(round(room.x + (room.w - w) * across), y, round(w), round(h))
