"""The window itself."""

import os

import pygame

from game.core.errors import BadInput
from game.files.resources import bundled
from game.widgets.canvas import DESIGN_SIZE

TITLE = "Distinct Islands"
PREFERRED_SIZE = (1280, 800)
NO_DISPLAY = (
    "There is no display to open a window on. "
    "`islands solve SOURCE` prints a level's answer without one."
)


class Window:
    """The game's one window, which can be resized or fill the screen."""

    def __init__(self) -> None:
        """Open the window. Raises BadInput if there is no display."""
        # Without these Windows stretches a small picture, and hides an input method's choices.
        # SDL's own scaling would size the window in points, though it gives the desktop in pixels.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        try:
            pygame.display.init()
        except pygame.error as error:
            raise BadInput(f"{NO_DISPLAY} ({error})") from None
        is_unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        if is_unseen and not os.environ.get("SDL_VIDEODRIVER"):
            raise BadInput(NO_DISPLAY)
        self._window = pygame.Window(TITLE, _first_size(), resizable=True, allow_high_dpi=True)
        self._is_fullscreen = False
        self._window.set_icon(pygame.image.load(bundled("assets", "icon.png")))
        pygame.key.set_repeat(350, 45)
        pygame.key.start_text_input()

    @property
    def surface(self) -> pygame.Surface:
        """The surface to draw on, at the window's present size."""
        return self._window.get_surface()

    @property
    def density(self) -> float:
        """How many pixels make one of the window's points: 2 on many high-DPI screens."""
        return self.surface.width / max(1, self._window.size[0])

    def set_fullscreen(self, wanted: bool) -> None:
        """Fill the desktop if `wanted`, or else go back to a window, unless it is so already."""
        if wanted != self._is_fullscreen:
            self._is_fullscreen = wanted
            if wanted:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()

    def flip(self) -> None:
        """Show what has been drawn on the surface."""
        self._window.flip()


def _first_size() -> tuple[int, int]:
    """Return the window's starting size, which suits the desktop and fits on it."""
    w, h = pygame.display.get_desktop_sizes()[0]
    share = max(1, h * 0.72 / PREFERRED_SIZE[1])  # a 4K desktop that does not scale
    share = min(share, w * 0.94 / PREFERRED_SIZE[0], h * 0.88 / PREFERRED_SIZE[1])
    return (
        min(w, max(DESIGN_SIZE[0], round(PREFERRED_SIZE[0] * share))),
        min(h, max(DESIGN_SIZE[1], round(PREFERRED_SIZE[1] * share))),
    )
