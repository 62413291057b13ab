"""The base class of every screen, and the requests that carry a screen or deliver to one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from game.screens.requests import Back, Preview, ShowHelp, Wanted
from game.widgets.buttons import button
from game.widgets.controls import Action, Command, Request
from game.widgets.theme import BODY, MARGIN, TITLE

if TYPE_CHECKING:
    from game.core.level import Level
    from game.files.reading import Reading
    from game.files.saves.save_file import Unsaved
    from game.screens.services import Services
    from game.widgets.box import Box
    from game.widgets.controls import Topic
    from game.widgets.frame import Frame

HEADER_HEIGHT = 62
IDLE_SLICE = 0.008  # seconds of a frame that a screen may give to work in the background
HELP = Command("Help", ShowHelp, ("?", "f1"), icon="help", listed=False)


class Dialog(Protocol):
    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the dialog. Its buttons call `close` to put it away."""


class Screen(ABC):
    """One page of the game. The app calls these methods, and a subclass must supply `draw`."""

    name = "Back"  # shown on the back button of any screen that opens over this one
    topics: Sequence[Topic] = ()  # the sections of its help
    sea_name = ""  # the name of the sea that fills the window; a plain screen has none
    is_projected = False  # whether a class is watching, so names and the screensaver keep off
    wants: Wanted = "level"  # what a paste or a file is expected to be

    def __init__(self, services: Services) -> None:
        self.services = services
        self.behind = "Back"  # the name of the screen under this one
        self.dialog: Dialog | None = None
        self.in_play: Level | None = None  # a level whose score is at stake here

    @abstractmethod
    def draw(self, frame: Frame) -> None:
        """Draw everything, and offer the frame every command that can be used now."""

    def enter(self) -> None:  # noqa: B027
        """Do whatever has to wait until the screen has opened. It is called once."""

    def catch_up(self) -> Request | None:
        """Return any work that the last action has made necessary, or None.

        It is called after each action.
        """
        return None

    def tick(self, seconds: float) -> bool | Request:
        """Let some seconds pass.

        Return True to be drawn again, or a request to have it carried out.
        """
        return False

    def autosave(self) -> None:  # noqa: B027 - most screens have nothing to keep
        """Save the screen's work. It is called after input, and before the screen is left."""

    @property
    def unsaved(self) -> Unsaved | None:
        """The work that this screen has tried to save by itself and could not, or None."""
        return None

    def save_again(self) -> None:  # noqa: B027
        """Retry a save that failed.

        It is called every few seconds, even if the screen is covered.
        """

    def warning_of_loss(self, leave: Request) -> Dialog | None:
        """Save the work and return None, or return a dialog that says that it cannot be saved.

        One of that dialog's answers must carry out `leave` anyway.
        """
        return None

    def leave(self) -> None:
        """Finish up. It is called once, when the screen or the window closes, or after a crash."""
        self.autosave()

    def resume(self) -> None:  # noqa: B027
        """Catch up with what happened on the screen over this one, which has just closed."""

    def answer(self, request: Request) -> bool:
        """Hear a request to open a screen over this one. Return True to handle it here instead."""
        return False

    def take_delivery(self, delivery: Delivery) -> Request | None:
        """Deal with anything that was pasted, dropped or opened, and return any request to follow.

        By default, the delivery is handled in its own usual way.
        """
        return delivery.hand_to(self)

    def receive(self, reading: Reading, source: str) -> Request | None:
        """Return the request, if any, for levels that were pasted, dropped or opened.

        By default it is for a preview. `source` says in words where they came from.
        """
        return Preview(reading, source)

    def open(self, dialog: Dialog) -> None:
        """Show a dialog over this screen, in place of any that is open."""
        self.dialog = dialog

    def close_dialog(self) -> None:
        self.dialog = None

    def _open_menu(self, anchor: Box, commands: Sequence[Command]) -> None:
        """Show a menu of commands beside the button at `anchor`."""
        from game.widgets.dialogs import Menu

        self.open(Menu(anchor, commands))

    def header(
        self,
        frame: Frame,
        title: str,
        note: str = "",
        *,
        back: Action = Back,
        more: Sequence[Command] = (),
        hides_more: bool = False,
        room: float = 0,
    ) -> tuple[Box, Box]:
        """Draw the top bar: the back button, the title, a note, Help, and a menu of `more`.

        Returns the box under the bar, and a box in the bar that is `room` wide, for the caller to
        fill. With `hides_more` the menu has no button, though every shortcut still works.
        """
        body = frame.area.inset(MARGIN, 0)
        body.take_bottom(MARGIN - 4)
        bar = body.take_top(HEADER_HEIGHT).inset(0, 14)
        place = bar.take_left(frame.width_of(self.behind) + 44, 12).moved(-8, 0)
        leave = Command(self.behind, back, ("escape",), icon="left", listed=False)
        button(frame, place, leave, "quiet", name="back")
        help_place = bar.take_right(bar.h, 6)
        if more:
            anchor = help_place if hides_more else bar.take_right(bar.h, 6)
            menu = Command("More", lambda: self._open_menu(anchor, more), ("f10",), icon="more")
            frame.offer(*more, menu)
            if not hides_more:
                button(frame, anchor, menu)
        button(frame, help_place, HELP)
        extra = bar.take_right(room + 6, 8)
        extra.take_right(6)
        noted = frame.text(
            note, bar.inset().take_right(bar.w * 0.55), BODY, frame.theme.muted, "right"
        )
        bar.take_right(noted.w, 16)
        frame.text(title, bar, TITLE)
        return body, extra


@dataclass(eq=False, repr=False)
class Show(Request):
    """Open a screen that is already made, as a feature does with its own."""

    screen: Screen


class Delivery(Request, ABC):
    """Give the screen on top something that has been read from a paste or a file."""

    @abstractmethod
    def hand_to(self, screen: Screen) -> Request | None:
        """Do what is usual with the delivery, and return any request to follow.

        This is for a screen that has no use of its own for it.
        """


@dataclass(eq=False, repr=False)
class DeliverLevels(Delivery):
    """A level or a pack has been read."""

    reading: Reading
    source: str  # where it came from, in words

    def hand_to(self, screen: Screen) -> Request | None:
        """Give the levels to the screen's `receive`, and return its request or None."""
        return screen.receive(self.reading, self.source)
