"""What keys are called, and where a Mac's differ. Everywhere, "ctrl" stands for its Cmd."""

import sys
from functools import cache

LABELS = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}
REMOVE = ("delete", "backspace")  # a Mac's delete key is the second
# A Mac's keys in text, and the ones that do the same elsewhere. Its Option is "alt".
MAC_TEXT_KEYS = {
    "alt+left": "ctrl+left",
    "alt+right": "ctrl+right",
    "alt+backspace": "ctrl+backspace",
    "alt+delete": "ctrl+delete",
    "ctrl+left": "home",
    "ctrl+right": "end",
    "ctrl+up": "ctrl+home",
    "ctrl+down": "ctrl+end",
}


def is_mac() -> bool:
    return sys.platform == "darwin"


def fullscreen_key() -> str:
    """macOS keeps F11 for showing the desktop."""
    return "ctrl+enter" if is_mac() else "f11"


def key_label(name: str) -> str:
    """A key as it is shown: "Ctrl+Z" for "ctrl+z"."""
    return _label(name, "Cmd" if is_mac() else "Ctrl")


@cache  # each button asks several times a frame
def _label(name: str, ctrl: str) -> str:
    *held, last = name[:-1].split("+")
    labels = LABELS | {"ctrl": ctrl}
    return "+".join(labels.get(part, part.capitalize()) for part in (*held, last + name[-1]))


def in_text(name: str) -> str:
    """What a key means in a text field."""
    if is_mac() and (meant := MAC_TEXT_KEYS.get(name.replace("shift+", ""))):
        return "shift+" * ("shift+" in name) + meant
    return name
