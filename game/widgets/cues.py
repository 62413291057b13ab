"""The sounds that a screen can ask for."""

from enum import Enum, auto


class Cue(Enum):
    TAP = auto()
    SPLASH = auto()
    NEW = auto()
    MATCH = auto()
    RIGHT = auto()
    WRONG = auto()
    STAR = auto()
    FANFARE = auto()
