"""What a screen offers: commands, the places on it that respond, and the topics of its help."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from game.widgets.box import Box, Point
from game.widgets.events import KeyPress, Press, Wheel
from game.widgets.keys import key_label


class Request:
    """Something that only the app can do, such as changing the screen."""


Action = Callable[[], Request | None]


@dataclass(frozen=True, eq=False)
class Command:
    """Something that the player can do. One command feeds a button, a shortcut and the help."""

    label: str
    action: Action
    shortcuts: tuple[str, ...] = ()
    enabled: bool = True
    icon: str = ""
    repeats: bool = False  # whether holding the key does it again
    listed: bool = True  # whether the help lists it; tips cover groups such as the arrows

    @property
    def shortcut(self) -> str:
        """The first shortcut as it is shown, such as "Ctrl+Z", or "" if there is none."""
        return key_label(self.shortcuts[0]) if self.shortcuts else ""


@dataclass(frozen=True, eq=False)
class Drag:
    """What to do as the pointer moves with a button held, and when the button is released."""

    move: Callable[[Point], None]
    finish: Action = lambda: None


def click_or_drag(start: Point, slack: float, move: Callable[[Point], None], click: Action) -> Drag:
    """Return a `Drag` for a press at `start` that may turn out to be only a click.

    Once the pointer has gone further than `slack`, `move` is called with each point. If it never
    does, `click` is called on release.
    """
    has_moved = False

    def follow(point: Point) -> None:
        """Pass a point to `move`, once the pointer has strayed more than `slack` from `start`."""
        nonlocal has_moved
        has_moved |= dist(point, start) > slack
        if has_moved:
            move(point)

    return Drag(follow, lambda: None if has_moved else click())


@dataclass(eq=False, repr=False)
class Control:
    """A place on the screen that responds to the pointer or the keyboard.

    Its name must be unique on that screen, and the same from frame to frame.
    """

    name: str
    box: Box
    activate: Action | None = None  # on a click, or Enter or Space with the focus
    press: Callable[[Press], Drag | None] | None = None  # as a button goes down; may start a drag
    on_key: Callable[[KeyPress], bool] | None = None  # with the focus; True if it used the key
    wheel: Callable[[Wheel], None] | None = None
    compose: Callable[[str], None] | None = None  # takes a text field's unfinished input
    tip: str = ""  # its tooltip
    tab_stop: bool = True
    leaves_focus: bool = False  # whether a press on it leaves the focus where it was
    radius: float = 9  # of its corners, which the focus ring follows
    whole: Box | None = None  # the box before scrolling cropped it

    @property
    def focusable(self) -> bool:
        """Whether Tab and the arrow keys can move the focus to it."""
        return self.tab_stop and bool(self.activate or self.on_key)


class Topic(NamedTuple):
    """A heading in the help, with a tip and the commands that are listed under it."""

    title: str  # something that the player wants to do
    tip: str = ""
    keys: str = ""  # the first shortcut of each command that belongs here, with spaces between
