"""What keys are called, and how a Mac's differ. On a Mac, "ctrl" always stands for Cmd."""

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
# The keys that remove a thing. A Mac's delete key is the second.
REMOVE_KEYS = ("delete", "backspace")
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
    """Return the shortcut for fullscreen. It differs on macOS, where F11 shows the desktop."""
    return "ctrl+enter" if is_mac() else "f11"


def key_label(name: str) -> str:
    """Return a key's name as it is shown, such as "Ctrl+Z" for "ctrl+z"."""
    return _label(name, "Cmd" if is_mac() else "Ctrl")


@cache  # each button asks several times a frame
def _label(name: str, ctrl: str) -> str:
    """Return a key's name as it is shown, given the word to show for "ctrl"."""
    *held, last = name[:-1].split("+")  # the final character is kept back, as it may be "+" itself
    last += name[-1]
    labels = LABELS | {"ctrl": ctrl}
    return "+".join(labels.get(part, part.capitalize()) for part in (*held, last))


def as_text_key(name: str) -> str:
    """Return the usual name for what a key does in a text field, which differs only on a Mac."""
    usual = MAC_TEXT_KEYS.get(name.replace("shift+", "")) if is_mac() else None
    if not usual:
        return name
    return f"shift+{usual}" if "shift+" in name else usual
