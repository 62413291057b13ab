"""The first screen."""

from collections.abc import Callable

from game.scenes.requests import (
    Edit,
    OfferDrafts,
    OpenEndless,
    OpenMap,
    OpenMyLevels,
    OpenSettings,
    Quit,
    Teach,
)
from game.scenes.scene import HELP, Scene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.frame import Frame
from game.ui.theme import BODY, HEADING, MARGIN, ROW, Style
from game.ui.widgets import button

LOGO = Style("bold", 54)


class TitleScene(Scene):
    name = "Title"
    tips = (
        "Two islands have the same shape if one slides onto the other. Count the shapes.",
        "Drop a file on the window, or paste a grid or a share code, to open it from any screen.",
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._draw_picture: Callable[[Frame, Box], None] | None = None
        self._has_shown = False

    def tick(self, seconds: float) -> bool | Request:
        """The menu goes up first. The picture, progress and any draft come a frame later."""
        if self._draw_picture or not self._has_shown:
            return False
        from game.voyage.title_picture import TitlePicture

        self._draw_picture = TitlePicture().draw
        return OfferDrafts()

    def draw(self, frame: Frame) -> None:
        page = frame.area.middle(1080, 640).inset(MARGIN + 16, MARGIN + 12)
        picture = page.take_right(510, 48)
        if self._draw_picture:
            self._draw_picture(frame, picture)
        frame.text("Distinct", page.take_top(58), LOGO)
        frame.text("Islands", page.take_top(58, 10), LOGO, frame.theme.accent)
        frame.flow(
            "Some islands are twins. How many different shapes can you see?",
            page,
            BODY.scaled(1.1),
            frame.theme.muted,
            26,
        )
        self._draw_menu(frame, page)
        self._has_shown = True

    def _draw_menu(self, frame: Frame, box: Box) -> None:
        services = self.services
        has_begun = bool(self._draw_picture) and services.progress.has_begun
        label = "Play"
        if has_begun:
            following = services.next_level()
            label = f"Continue: {following.level.name}" if following else "Play again"
        play = Command(label, lambda: OpenMap(then=services.next_level()), ("enter",))
        button(frame, box.take_top(ROW + 18, 12), play, "primary", name="play", style=HEADING)
        frame.first_focus = "play"
        rows = (
            (
                Command("Level map", OpenMap, ("m",), icon="flag"),
                Command("Endless", OpenEndless, ("n",), icon="heart"),
            ),
            (
                Command("Make a level", Edit, ("e",), icon="pencil"),
                Command("My levels", OpenMyLevels, ("l",), icon="folder"),
            ),
            (
                Command("Classroom", Teach, ("c",), icon="screen"),
                Command("Settings", OpenSettings, ("s",), icon="sliders"),
            ),
        )
        for commands in rows:
            for place, command in zip(
                box.take_top(ROW + 10, 10).columns(2, 10), commands, strict=True
            ):
                button(frame, place, command)
        foot = box.take_bottom(34)
        button(frame, foot.take_left(84, 6), HELP, "quiet")
        button(frame, foot.take_left(84), Command("Quit", Quit, ("ctrl+q",), icon="cross"), "quiet")
        if has_begun:
            levels = [each.level for each in services.campaign_levels()]
            earned = f"{services.progress.stars(levels)} of {3 * len(levels)}"
            text = frame.text(earned, foot, BODY, frame.theme.muted, "right")
            frame.icon("star", (text.x - 16, text.centre[1]), 20, frame.theme.gold)
