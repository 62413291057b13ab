"""What the window shows while work goes on: its progress, and a screen that is yet to open."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from game.screens import requests
from game.screens.screen import Screen
from game.widgets.box import Box
from game.widgets.buttons import button, meter
from game.widgets.controls import Action, Command, Request
from game.widgets.seas import HOME_SEA
from game.widgets.theme import BODY, GAP, ROW, SIDE_WIDTH

if TYPE_CHECKING:
    from game.core.jobs import Job
    from game.core.level import Level
    from game.screens.services import Services
    from game.widgets.events import KeyPress
    from game.widgets.frame import Frame

UNNOTICED = 0.15  # seconds; a dialog for a shorter wait would only flicker
TYPING_AHEAD = 0.5  # seconds; after a longer wait, keys would come as a surprise


@dataclass(eq=False, repr=False)
class Running:
    """Work that did not finish in the frame that began it."""

    work: requests.Work
    job: Job[Request | None]
    seconds: float = 0
    has_just_begun: bool = True
    typed_ahead: list[KeyPress] = field(default_factory=list)

    def keeps_for_later(self, key: KeyPress) -> bool:
        """Hold back a key that was pressed during a short wait, and return whether it was held.

        Such a key was meant for whatever follows the wait.
        """
        is_meant_now = key.name == "ctrl+q" or (key.name == "escape" and self.work.stopped)
        is_kept = self.seconds < TYPING_AHEAD and not is_meant_now
        if is_kept:
            self.typed_ahead.append(key)
        return is_kept

    def draw(self, frame: Frame, stop: Action) -> None:
        """Draw the progress dialog, whose Cancel calls `stop`.

        At first it only disables the screen.
        """
        cancel = Command("Cancel", stop, ("escape",), bool(self.work.stopped))
        if self.seconds < UNNOTICED:
            frame.disable()
            frame.offer(cancel)
            return
        from game.widgets.dialogs import draw_dialog_panel

        box = draw_dialog_panel(frame, self.work.title, 460, 2 * ROW + 36)
        words, share = box.take_top(24, 8), self.job.share
        if share:
            frame.text(f"{share:.0%}", words.take_right(50), BODY, align="right")
        frame.text(self.work.detail, words, BODY, frame.theme.muted)
        track = box.take_top(12)
        meter(frame, track, share)
        if not share:  # how long it takes is not known, but it is still going
            swing = 0.5 if frame.reduced_motion else abs(self.seconds % 2 - 1)
            meter(frame, Box(track.x + swing * track.w * 0.8, track.y, track.w * 0.2, track.h), 1)
        button(frame, box.take_bottom(ROW + 2).take_right(140), cancel)


class OpeningScreen(Screen):
    """A placeholder that is shown while a screen takes more than a frame to open."""

    def __init__(self, services: Services, request: Request, sea_name: str) -> None:
        """Make the placeholder for a request. `sea_name` is the sea of the screen behind it."""
        super().__init__(services)
        self.sea_name = _sea_name_of(request, sea_name)
        self._level = _level_in(request)
        self.is_urgent = isinstance(request, requests.Play)  # a puzzle shows its board at once

    def draw(self, frame: Frame) -> None:
        """Draw a header and empty panels, with a rough board if a level is being opened."""
        from game.drawing.sprites import draw_rough_board

        level = self._level
        body, _ = self.header(frame, level.name if level else "")
        frame.panel(body.take_right(SIDE_WIDTH, GAP + 4))
        if not self.sea_name:
            frame.panel(body, frame.theme.sea)
        if level:
            draw_rough_board(frame, body.inset(GAP), level.visible_grid)


def _sea_name_of(request: Request, behind: str) -> str:
    """Return the name of the sea that the requested screen will have, or "" for a plain page.

    A map or a run's next board keeps `behind`, the sea of the screen that it opens over.
    """
    match request:
        case requests.Play(context) | requests.Reveal(context):
            return context.sea_name
        case requests.PlayNextBoard() | requests.OpenMap():
            return behind
        case requests.OpenJudge() | requests.ResumeJudge():
            return HOME_SEA
    return ""


def _level_in(request: Request) -> Level | None:
    """Return the level that a request is about to show, or None if it has none."""
    from game.core.level import levels_in

    match request:
        case requests.Play(context) | requests.Reveal(context):
            return context.level
        case requests.Teach(content):
            return levels_in(content)[0] if content else None
    return None
