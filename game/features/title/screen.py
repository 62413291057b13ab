"""The title screen, which is the first that the player sees."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.screens.requests import (
    Edit,
    OfferDrafts,
    OpenDaily,
    OpenEndless,
    OpenMap,
    OpenMyLevels,
    OpenResults,
    OpenSettings,
    Quit,
    ResumeJudge,
    Teach,
)
from game.screens.screen import HELP, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.seas import HOME_SEA
from game.widgets.theme import HEADING, MARGIN, PAD, PANEL_ROUND, ROW, SMALL

if TYPE_CHECKING:
    from game.features.title.extras import TitleExtras


class TitleScreen(Screen):
    """A screen with the main menu, which lies under every other screen."""

    name = "Title"
    sea_name = HOME_SEA
    topics = (
        Topic(
            "Play", "Two islands have the same shape if one slides onto the other.", "enter h t n m"
        ),
        Topic("Write it yourself", "Run your own solution, and see what breaks it.", "j"),
        Topic(
            "Make and teach",
            "Drop a file, or paste a grid or a share code, on any screen.",
            "e l c r s",
        ),
    )

    def __init__(self, services: Services, read_notes: Callable[[], tuple[str, str]]) -> None:
        """Make the screen.

        `read_notes` returns the notes for the buttons of Today's voyage and of Endless.
        """
        super().__init__(services)
        self._read_notes = read_notes
        self._notes = "", ""
        self._extras: TitleExtras | None = None
        self._has_been_drawn = False

    def tick(self, seconds: float) -> bool | Request:
        """Once the menu has been drawn, load the logo, picture and progress, and offer any draft.

        They come a frame after the menu, so that the window opens sooner. That tick returns the
        request to offer drafts. Later ones look for homework, and return True when that has just
        finished.
        """
        if self._extras:
            return self._extras.tick()
        if not self._has_been_drawn:
            return False
        from game.features.title.extras import TitleExtras

        self._extras = TitleExtras(self.services)
        self._notes = self._read_notes()
        return OfferDrafts()

    def resume(self) -> None:
        """Look again for homework, and update the notes on the menu's buttons."""
        if self._extras:
            self._extras.refresh()
            self._notes = self._read_notes()

    def draw(self, frame: Frame) -> None:
        """Draw the menu and, once they have been loaded, the logo and the picture."""
        page = frame.area.middle(1120, 640).inset(MARGIN + 10, MARGIN)
        column = page.take_left(396, 24)
        if self._extras:
            self._extras.draw_logo(frame, column.inset(6, 0))
            self._extras.draw_picture(frame, page)
        panel = column.take_bottom(400)
        frame.panel(panel, radius=PANEL_ROUND)
        self._draw_menu(frame, panel.inset(PAD))
        self._has_been_drawn = True

    def _draw_menu(self, frame: Frame, box: Box) -> None:
        """Draw the main menu's buttons, from Play at the top to Quit at the foot."""
        services, extras = self.services, self._extras
        has_begun = bool(extras) and services.progress.has_begun
        label = self._label_for_going_on() if has_begun else "Play"
        play = Command(label, lambda: OpenMap(then=services.next_level()), ("enter",))
        button(frame, box.take_top(ROW + 18, 10), play, "primary", name="play", style=HEADING)
        frame.first_focus = "play"
        daily, endless = self._notes
        for command, note in (
            (Command("Today’s voyage", OpenDaily, ("t",), icon="sun"), daily),
            (Command("Endless", OpenEndless, ("n",), icon="heart"), endless),
        ):
            place = box.take_top(ROW + 14, 8)
            button(frame, place, command)
            if note:
                frame.text(note, place.inset(36, 0), SMALL, frame.theme.accent, "right")
        box.take_top(6)
        others = (
            Command("Level map", OpenMap, ("m",), icon="flag"),
            Command("Classroom", Teach, ("c",), icon="screen"),
            Command("Make a level", Edit, ("e",), icon="pencil"),
            Command("My levels", OpenMyLevels, ("l",), icon="folder"),
            Command("Test my code", ResumeJudge, ("j",), icon="code"),
            Command("Class results", OpenResults, ("r",), icon="table"),
        )
        places = [place for _ in range(3) for place in box.take_top(ROW + 2, 8).columns(2, 8)]
        for place, command in zip(places, others, strict=True):
            button(frame, place, command)
        foot = box.take_bottom(30)
        button(frame, foot.take_left(72), Command("Quit", Quit, ("ctrl+q",), icon="cross"), "quiet")
        button(frame, foot.take_left(76), HELP, "quiet")
        settings = Command("Settings", OpenSettings, ("s",), icon="sliders")
        button(frame, foot.take_left(102), settings, "quiet")
        if extras and has_begun:
            extras.draw_stars(frame, foot.inset(6, 0))

    def _label_for_going_on(self) -> str:
        """Return the Play button's label for a player who has begun, such as "Continue: Shoal"."""
        unsolved = self.services.next_level()
        if not unsolved:
            return "Play again"
        is_first_level = (unsolved.chapter, unsolved.index) == (1, 0)
        return "Play" if is_first_level else f"Continue: {unsolved.level.name}"
