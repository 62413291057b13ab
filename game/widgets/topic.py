"""One part of a screen's help."""

from typing import NamedTuple


class Topic(NamedTuple):
    title: str  # something that the player wants to do
    tip: str = ""
    keys: str = ""  # the first shortcut of each command that belongs here, with spaces between
