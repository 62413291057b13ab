"""The colours, type sizes and spacing that every screen shares."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
Face = Literal["regular", "bold", "mono"]


class Style(NamedTuple):
    """A typeface and a type size."""

    face: Face
    size: float  # in design units

    def scaled(self, by: float) -> "Style":
        """Return the same typeface with its size multiplied `by` a factor."""
        return Style(self.face, self.size * by)


HUGE = Style("bold", 46)
TITLE = Style("bold", 23)
HEADING = Style("bold", 17)
BUTTON = Style("bold", 15.5)
BODY = Style("regular", 15.5)
SMALL = Style("regular", 13.5)
CODE = Style("mono", 14.5)
KEYCAP = Style("mono", 12)

MARGIN = 22  # around a screen
GAP = 12  # between panels
PAD = 16  # inside a panel
ROUND = 13  # the radius of a panel's corners
PANEL_ROUND = 18  # the same for the panel that floats on the sea
SIDE_WIDTH = 304  # the width of the column beside a board
ROW = 38  # the height of a button
MAIN_BUTTON_HEIGHT = 46  # the height of the button for a screen's one obvious next action

WHITE: Colour = (255, 255, 255)
GOLD: Colour = (255, 201, 60)  # in pictures, whatever the theme
SHADE: Colour = (5, 14, 22)  # over a screen that a dialog covers


def rgb(code: int) -> Colour:
    """Return the colour that is written as 0xRRGGBB."""
    return code >> 16, code >> 8 & 255, code & 255


@lru_cache(maxsize=512)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    """Return the colour that lies a `share` of the way from `first` (0) to `second` (1)."""
    r, g, b = (round(x + (y - x) * share) for x, y in zip(first, second, strict=True))
    return r, g, b


INK = rgb(0x0B1B28)  # for text, which can be read on every one of the LABEL_COLOURS
# The first six follow Okabe and Ito's colour-blind-safe set. None is the green of plain land.
_HUES = (
    *(0xE69F00, 0x56B4E9, 0xCC79A7, 0xF0E442, 0xE8702A, 0x14B8A0),
    *(0xA995F5, 0xFF9E9E, 0x9FA9B8, 0xB98B62, 0xF06BE0),
)
LABEL_COLOURS = tuple(mix(rgb(hue), WHITE, paler) for paler in (0, 0.45) for hue in _HUES)


def label_colour(number: int) -> Colour:
    """Return the colour for a family or a tag with this number. The colours repeat in the end."""
    return LABEL_COLOURS[number % len(LABEL_COLOURS)]


@dataclass(frozen=True, eq=False)
class Theme:
    """A colour for each part of a screen."""

    page: Colour  # behind everything
    panel: Colour
    raised: Colour  # buttons and cards
    well: Colour  # behind text fields and snippets of code
    text: Colour
    muted: Colour  # less important text, and comments in code
    accent: Colour
    on_accent: Colour  # text on the accent colour
    good: Colour
    bad: Colour
    gold: Colour
    marker: Colour  # behind a lit line or selected text
    keyword: Colour
    literal: Colour  # numbers and strings in code
    function: Colour
    sea: Colour
    shallows: Colour
    sand: Colour
    cliff: Colour
    turf: Colour
    active: Colour  # a cell on the stack or in the queue
    visited: Colour  # a cell that the search has finished with
    cursor: Colour
    scenery: str = ""  # what grows on the land; a plain theme has nothing, and no open sea

    @property
    def is_dark(self) -> bool:
        """Whether the theme has light text on a darker page."""
        return sum(self.text) > sum(self.page)

    @property
    def is_open_sea(self) -> bool:
        """Whether water fills the window, from `sea` in the middle to `page` at its corners."""
        return bool(self.scenery)


DARK = Theme(
    page=rgb(0x0B1B28),
    panel=rgb(0x14293B),
    raised=rgb(0x1F3F58),
    well=rgb(0x0B1B28),
    text=rgb(0xF2F6F9),
    muted=rgb(0xA9BDCC),
    accent=rgb(0xFFD166),
    on_accent=INK,
    good=rgb(0x7FDDA0),
    bad=rgb(0xFF9C8F),
    gold=rgb(0xFFD166),
    marker=rgb(0x3A4634),
    keyword=rgb(0xE3A8FF),
    literal=rgb(0xFFC58A),
    function=rgb(0x8FD3FF),
    sea=rgb(0x123F5C),
    shallows=rgb(0x1B5D7D),
    sand=rgb(0xF3DFA8),
    cliff=rgb(0xB98F4E),
    turf=rgb(0x6DB36B),
    active=rgb(0x1F5FC4),
    visited=rgb(0xA9C6F2),
    cursor=rgb(0xFF6B57),
)
LIGHT = Theme(
    page=rgb(0xF4F0E5),
    panel=WHITE,
    raised=rgb(0xE9E3D3),
    well=rgb(0xFAF8F1),
    text=rgb(0x14232E),
    muted=rgb(0x4A5D6B),
    accent=rgb(0x1D5BBF),
    on_accent=WHITE,
    good=rgb(0x146B38),
    bad=rgb(0xB02A1E),
    gold=rgb(0xC98300),
    marker=rgb(0xFFE9A8),
    keyword=rgb(0x8A1FA8),
    literal=rgb(0x9A4300),
    function=rgb(0x1450A8),
    sea=rgb(0xBFE0EC),
    shallows=rgb(0xDDF0F5),
    sand=rgb(0xF5E2AE),
    cliff=rgb(0xAE8747),
    turf=rgb(0x80BB78),
    active=rgb(0x1F5FC4),
    visited=rgb(0x9DBDF0),
    cursor=rgb(0xC43028),
)
THEMES = {"dark": DARK, "light": LIGHT}
