"""Turning pygame's events into the game's own, which are the same on every system and keyboard."""

import unicodedata

import pygame

from game.widgets.box import Point
from game.widgets.events import (
    Button,
    Composing,
    Event,
    Interrupt,
    KeyPress,
    Move,
    Press,
    Release,
    Wheel,
)
from game.widgets.input_state import NOWHERE
from game.widgets.keys import is_mac

NAMED_KEYS = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    **{pygame.K_F1 + n: f"f{n + 1}" for n in range(12)},
}
KEYPAD = {pygame.K_KP_PLUS: "+", pygame.K_KP_MINUS: "-", pygame.K_KP_0: "0"}
BUTTONS: dict[int, Button] = {1: "left", 2: "middle", 3: "right"}
INTERRUPTIONS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWSIZECHANGED, pygame.WINDOWMINIMIZED)
DOUBLE_SECONDS = 0.4  # seconds within which a second click or Enter belongs to the first
NEVER = -1.0  # a time so long ago that nothing can be its double


def _is_ctrl(modifiers: int) -> bool:
    """Return whether these modifier keys make a shortcut.

    Cmd counts as Ctrl. Ctrl with Alt does not, since that is how Windows reports AltGr, which types
    a character.
    """
    return (
        bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not modifiers & pygame.KMOD_ALT
    )


class Translator:
    """Turns pygame's events into the game's, keeping track of held keys and double clicks."""

    def __init__(self) -> None:
        self.pointer: Point = NOWHERE
        self._held: set[int] = set()
        self._is_fresh = False  # a key has gone down, and has not yet typed anything
        self._is_shortcut = False  # Ctrl is down, so a letter that comes with it is not typing
        self._last_text = self._last_key = ""
        self._enter_at = self._click_at = NEVER
        self._click_place = (0, 0)
        self._button: int | None = None

    def translate(self, event: pygame.Event, now: float, units: float) -> list[Event]:
        """Return the game's events for one of pygame's. There may be none, one or several.

        `now` is the time in seconds, and `units` is how many design units make one window
        coordinate.
        """
        if hasattr(event, "pos"):
            self.pointer = event.pos[0] * units, event.pos[1] * units
        match event.type:
            case pygame.KEYDOWN:
                return self._key_down(event, now)
            case pygame.KEYUP:
                self._held.discard(event.key)
                self._is_shortcut = False
            case pygame.TEXTINPUT if not self._is_shortcut:
                return self._typed(event.text)
            case pygame.TEXTEDITING:
                return [Composing(event.text)]
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                return self._mouse(event, now)
            case pygame.MOUSEWHEEL:
                # Not precise_y: pygame drops a touchpad's fractions until they add up to a step.
                return [Wheel(self.pointer, event.y)]
            case pygame.WINDOWLEAVE if self._button is None:
                return [Move(NOWHERE)]
            case kind if kind in INTERRUPTIONS:
                self._held.clear()
                self._button, self._is_shortcut = None, False
                return [Interrupt()]
        return []

    def _key_down(self, event: pygame.Event, now: float) -> list[Event]:
        """Return the key press for a named key or a Ctrl shortcut. Typing comes later, as text.

        The list is empty for any other key, and while Alt is held except on a Mac.
        """
        repeat = event.key in self._held
        ctrl = _is_ctrl(event.mod)
        self._held.add(event.key)
        self._is_fresh |= not repeat
        self._is_shortcut = ctrl
        self._last_key = _printed_on(event)
        name = NAMED_KEYS.get(event.key) or (self._last_key if ctrl else "")
        if name == "enter":
            repeat |= now - self._enter_at < DOUBLE_SECONDS
        if not repeat:
            self._enter_at = now if name == "enter" else NEVER
        # Some layouts need Shift for a digit or a sign, so there it is not part of the name.
        shift = event.mod & pygame.KMOD_SHIFT and name.isalnum() and not name.isdigit()
        alt = bool(event.mod & pygame.KMOD_ALT)
        if not name or (alt and not is_mac()):  # elsewhere, Alt belongs to the desktop
            return []
        modifiers = {"ctrl": ctrl, "alt": alt, "shift": shift}
        held = [modifier for modifier, is_down in modifiers.items() if is_down]
        return [KeyPress("+".join([*held, name]), repeat=repeat)]

    def _typed(self, text: str) -> list[Event]:
        """Return a key press for each typed character, which is right on any keyboard layout."""
        repeat = bool(self._held) and not self._is_fresh and text == self._last_text
        self._is_fresh = False
        self._last_text = text
        self._enter_at = NEVER
        return [KeyPress(self._name_of(character), character, repeat) for character in text]

    def _name_of(self, character: str) -> str:
        """Return the shortcut name of a typed character, such as "a" or "space".

        A letter of another script goes by the Latin letter on its key, so that shortcuts work.
        """
        name = unicodedata.normalize("NFKC", character).lower()
        if name.isalpha() and not name.isascii() and self._held and self._last_key.isalpha():
            return self._last_key
        return "space" if name == " " else name

    def _mouse(self, event: pygame.Event, now: float) -> list[Event]:
        """Return the game's events for a mouse move, press or release.

        One button counts at a time. `now`, in seconds, tells a double click from two single ones.
        On a Mac, Ctrl with a click is a right-click.
        """
        if event.type == pygame.MOUSEMOTION:
            if self._button and not any(event.buttons):  # it was let go outside the window
                self._button = None
                return [Interrupt(), Move(self.pointer)]
            return [Move(self.pointer)]
        if event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
            self._button = None
            return [Release(self.pointer)]
        if event.type == pygame.MOUSEBUTTONUP or event.button not in BUTTONS or self._button:
            return []
        is_near = pygame.Vector2(event.pos).distance_to(self._click_place) < 5
        double = is_near and now - self._click_at < DOUBLE_SECONDS
        self._button, self._click_place = event.button, event.pos
        self._click_at = NEVER if double else now  # a third click starts a new pair
        self._enter_at = NEVER
        held = pygame.key.get_mods()
        shift = bool(held & pygame.KMOD_SHIFT)
        if is_mac() and held & pygame.KMOD_CTRL and event.button == pygame.BUTTON_LEFT:
            return [Press(self.pointer, "right", shift, double=double)]
        return [Press(self.pointer, BUTTONS[event.button], shift, _is_ctrl(held), double)]


def _printed_on(event: pygame.Event) -> str:
    """Return the character on a key, or "". On a non-Latin layout it is what QWERTY has there."""
    if 32 < event.key < 127:
        return chr(event.key)
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    if 0 <= place <= ord("z") - ord("a"):
        return chr(ord("a") + place)
    return "0" if place + pygame.KSCAN_A == pygame.KSCAN_0 else KEYPAD.get(event.key, "")
