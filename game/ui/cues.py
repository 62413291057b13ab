"""The sounds that a screen can ask for."""

from enum import Enum, auto


class Cue(Enum):
    TAP = auto()
    NEW = auto()
    MATCH = auto()
    RIGHT = auto()
    WRONG = auto()
    FANFARE = auto()
