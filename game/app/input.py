"""From pygame's events to the game's."""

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
DOUBLE = 0.4  # seconds within which a second click or Enter belongs to the first


def _is_ctrl(modifiers: int) -> bool:
    """Cmd counts as Ctrl. Ctrl with Alt is how Windows reports AltGr, which types a character."""
    return (
        bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not modifiers & pygame.KMOD_ALT
    )


class Translator:
    def __init__(self) -> None:
        self.pointer: Point = NOWHERE
        self._held: set[int] = set()
        self._is_fresh = False  # a key has gone down, and has not yet typed anything
        self._is_shortcut = False  # so the letter that some layouts send with it is not typing
        self._last_text = self._last_key = ""
        self._enter_at = self._click_at = -1.0
        self._click_place = (0, 0)
        self._button: int | None = None

    def translate(self, event: pygame.Event, now: float, units: float) -> list[Event]:
        """`units` turns the window's coordinates into design units."""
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
        repeat, ctrl = event.key in self._held, _is_ctrl(event.mod)
        self._held.add(event.key)
        self._is_fresh |= not repeat
        self._is_shortcut = ctrl
        self._last_key = _printed_on(event)
        name = NAMED_KEYS.get(event.key) or (self._last_key if ctrl else "")
        if name == "enter":
            repeat |= now - self._enter_at < DOUBLE
        self._enter_at = self._enter_at if repeat else now if name == "enter" else -1
        # Some layouts need Shift for a digit or a sign, so there it is not part of the name.
        shift = event.mod & pygame.KMOD_SHIFT and name.isalnum() and not name.isdigit()
        alt = bool(event.mod & pygame.KMOD_ALT)
        if not name or (alt and not is_mac()):  # elsewhere, Alt belongs to the desktop
            return []
        held = "ctrl+" * ctrl + "alt+" * alt + "shift+" * bool(shift)
        return [KeyPress(held + name, repeat=repeat)]

    def _typed(self, text: str) -> list[Event]:
        """Letters and digits come from here, so that they are right on every layout."""
        repeat = bool(self._held) and not self._is_fresh and text == self._last_text
        self._is_fresh, self._last_text, self._enter_at = False, text, -1
        return [KeyPress(self._name_of(character), character, repeat) for character in text]

    def _name_of(self, character: str) -> str:
        """A letter of another script goes by the Latin one on its key, so that shortcuts work."""
        name = unicodedata.normalize("NFKC", character).lower()
        if name.isalpha() and not name.isascii() and self._held and self._last_key.isalpha():
            return self._last_key
        return "space" if name == " " else name

    def _mouse(self, event: pygame.Event, now: float) -> list[Event]:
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
        double = is_near and now - self._click_at < DOUBLE
        self._button, self._click_place = event.button, event.pos
        self._click_at, self._enter_at = -1 if double else now, -1
        held = pygame.key.get_mods()
        shift = bool(held & pygame.KMOD_SHIFT)
        if is_mac() and held & pygame.KMOD_CTRL and event.button == pygame.BUTTON_LEFT:
            return [Press(self.pointer, "right", shift, double=double)]
        return [Press(self.pointer, BUTTONS[event.button], shift, _is_ctrl(held), double)]


def _printed_on(event: pygame.Event) -> str:
    """The character on a key. On a layout without Latin letters, the one that QWERTY has there."""
    if 32 < event.key < 127:
        return chr(event.key)
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    if 0 <= place <= ord("z") - ord("a"):
        return chr(ord("a") + place)
    return "0" if place + pygame.KSCAN_A == pygame.KSCAN_0 else KEYPAD.get(event.key, "")
