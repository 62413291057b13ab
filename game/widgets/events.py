"""The player's input as events, free of pygame's types. Points are in design units."""

from typing import Literal, NamedTuple

from game.widgets.box import Point

Button = Literal["left", "middle", "right"]
ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}  # as (down, right)


class KeyPress(NamedTuple):
    """A key such as "enter" or "ctrl+shift+z", or a typed character, which also has `text`."""

    name: str
    text: str = ""
    repeat: bool = False  # whether it is held down, or is a second Enter just after the first


class Composing(NamedTuple):
    """Text that an input method, such as one for Chinese, has not finished."""

    text: str


class Press(NamedTuple):
    """A mouse button going down."""

    point: Point
    button: Button = "left"
    shift: bool = False
    ctrl: bool = False
    double: bool = False  # whether it is the second half of a double click


class Move(NamedTuple):
    """The pointer moving to a point."""

    point: Point


class Release(NamedTuple):
    """A mouse button coming up."""

    point: Point


class Wheel(NamedTuple):
    """A turn of the mouse wheel, with the pointer at a point."""

    point: Point
    steps: float  # positive is away from the player


class Interrupt:
    """The window was resized or lost the focus, so whatever was being dragged is let go."""


Event = KeyPress | Composing | Press | Move | Release | Wheel | Interrupt
