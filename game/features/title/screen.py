"""The title screen, which is the first that the player sees."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.features.title.groups import Group, Row, draw_row, menu_groups
from game.screens.requests import OfferDrafts, OpenMap, OpenSettings, Quit
from game.screens.screen import HELP, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.seas import HOME_SEA
from game.widgets.theme import HEADING, MARGIN, PAD, PANEL_ROUND

if TYPE_CHECKING:
    from game.features.title.extras import TitleExtras

LOGO_HEIGHT = 196  # with the line under it
MENU_ROW_HEIGHT = 58
MENU_GAP = 8
SMALL_BUTTON_HEIGHT = 32
SETTINGS = Command("Settings", OpenSettings, ("s",), icon="sliders")


class TitleScreen(Screen):
    """A screen with the main menu, which lies under every other screen."""

    name = "Title"
    sea_name = HOME_SEA
    topics = (
        Topic(
            "Play",
            "Two islands have the same shape if one slides onto the other.",
            "enter h m t n w j",
        ),
        Topic("Make", "Drop a file, or paste a grid or a share code, on any screen.", "e l"),
        Topic("Teach", keys="c r"),
        Topic("Change the look and the sound", keys="s"),
    )

    def __init__(self, services: Services, read_notes: Callable[[], tuple[str, str]]) -> None:
        """Make the screen.

        `read_notes` returns the notes for the buttons of Today's voyage and of Endless.
        """
        super().__init__(services)
        self._read_notes = read_notes
        self._notes = "", ""
        self._open_group = ""  # the label of the group that is shown in place of the main menu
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
        """Return to the main menu, look again for homework, and update the menu's notes."""
        self._open_group = ""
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
        column.take_top(LOGO_HEIGHT)
        groups = menu_groups(self.services, *self._notes)
        # Every shortcut works, whichever rows are on show.
        frame.offer(SETTINGS, *(row.command for group in groups for row in group.rows))
        if group := next((it for it in groups if it.label == self._open_group), None):
            self._draw_group(frame, column, group)
        else:
            self._draw_main_menu(frame, column, groups)
        self._has_been_drawn = True

    def _show_group(self, label: str) -> None:
        """Show the rows of the group with this label, or the main menu if the label is ""."""
        self._open_group = label

    def _draw_main_menu(self, frame: Frame, column: Box, groups: tuple[Group, ...]) -> None:
        """Draw the Play button, a row that opens each group, and the small buttons at the foot."""
        services, extras = self.services, self._extras
        box = _draw_panel(frame, column, 1 + len(groups))
        has_begun = bool(extras) and services.progress.has_begun
        label = self._label_for_going_on() if has_begun else "Play"
        play = Command(label, lambda: OpenMap(then=services.next_level()), ("enter",))
        place = box.take_top(MENU_ROW_HEIGHT, MENU_GAP)
        button(frame, place, play, "primary", name="play", style=HEADING)
        frame.first_focus = "play"
        for group in groups:
            show = Command(group.label, partial(self._show_group, group.label), icon=group.icon)
            row = Row(show, group.description, group.note)
            draw_row(frame, box.take_top(MENU_ROW_HEIGHT, MENU_GAP), row)
        button(frame, box.take_left(102), SETTINGS, "quiet")
        button(frame, box.take_left(76), HELP, "quiet")
        if services.settings.value.fullscreen:  # a window has its own button for closing it
            leave = Command("Quit", Quit, ("ctrl+q",), icon="cross")
            button(frame, box.take_left(72), leave, "quiet")
        if extras and has_begun:
            extras.draw_stars(frame, box.inset(6, 0))

    def _draw_group(self, frame: Frame, column: Box, group: Group) -> None:
        """Draw a group's rows, under its label and a button that goes back to the main menu."""
        box = _draw_panel(frame, column, len(group.rows))
        heading = box.take_top(SMALL_BUTTON_HEIGHT, MENU_GAP)
        frame.text(group.label, heading, HEADING, align="centre")
        back = Command(
            "Back", partial(self._show_group, ""), ("escape",), icon="left", listed=False
        )
        button(frame, heading.take_left(76), back, "quiet", name="back")
        for row in group.rows:
            draw_row(frame, box.take_top(MENU_ROW_HEIGHT, MENU_GAP), row)
        frame.first_focus = group.rows[0].command.label

    def _label_for_going_on(self) -> str:
        """Return the Play button's label for a player who has begun, such as "Continue: Shoal"."""
        unsolved = self.services.next_level()
        if not unsolved:
            return "Play again"
        is_first_level = (unsolved.chapter, unsolved.index) == (1, 0)
        return "Play" if is_first_level else f"Continue: {unsolved.level.name}"


def _draw_panel(frame: Frame, column: Box, rows: int) -> Box:
    """Draw a panel at the top of `column`, and return the box inside it.

    It has room for this many rows, and for one line of small buttons.
    """
    panel = column.take_top(rows * (MENU_ROW_HEIGHT + MENU_GAP) + SMALL_BUTTON_HEIGHT + 2 * PAD)
    frame.panel(panel, radius=PANEL_ROUND)
    return panel.inset(PAD)
