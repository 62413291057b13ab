"""What every screen is."""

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

HEADER = 62
IDLE_SLICE = 0.008  # seconds of a frame that a screen may give to work in the background
HELP = Command("Help", ShowHelp, ("?", "f1"), icon="help", listed=False)


class Dialog(Protocol):
    def draw(self, frame: Frame, close: Callable[[], None]) -> None: ...


class Screen(ABC):
    name = "Back"  # on the back button of the screens that open over this one
    topics: Sequence[Topic] = ()  # for the help
    sea_name = ""  # the name of the sea that fills the window; a plain screen has none
    is_projected = False  # so neither a student's name nor the screensaver may cover it
    wants: Wanted = "level"  # what a paste or a file is expected to be

    def __init__(self, services: Services) -> None:
        self.services = services
        self.behind = "Back"  # the name of the screen under this one
        self.dialog: Dialog | None = None
        self.in_play: Level | None = None  # a level whose score is at stake here

    @abstractmethod
    def draw(self, frame: Frame) -> None:
        """Draw everything, and offer what can be done."""

    def enter(self) -> None:  # noqa: B027
        """Called once, when the screen has opened."""

    def catch_up(self) -> Request | None:
        """Called after each action, to ask for any work that it has made necessary."""
        return None

    def tick(self, seconds: float) -> bool | Request:
        """Let time pass. True asks for a redraw; input always brings one."""
        return False

    def autosave(self) -> None:  # noqa: B027 - most screens have nothing to keep
        """Called after input, and before the screen is left for any reason: keep the work."""

    @property
    def unsaved(self) -> Unsaved | None:
        """The work that this screen has tried to save by itself, and could not."""
        return None

    def save_again(self) -> None:  # noqa: B027
        """Called every so often while anything is `unsaved`, even if the screen is covered."""

    def warning_of_loss(self, leave: Request) -> Dialog | None:
        """Keep the work or, where it cannot be kept, say so. One answer is to `leave` anyway."""
        return None

    def leave(self) -> None:
        """Called once, when the screen or the window closes, or after a crash."""
        self.autosave()

    def resume(self) -> None:  # noqa: B027
        """Called when the screen over this one has closed."""

    def answer(self, request: Request) -> bool:
        """Hear of a screen about to open over this one. True means that this one does the job."""
        return False

    def take_delivery(self, delivery: Delivery) -> Request | None:
        """Deal with anything that was pasted, dropped or opened, by default in its usual way."""
        return delivery.hand_to(self)

    def receive(self, reading: Reading, source: str) -> Request | None:
        """Deal with levels that were pasted, dropped or opened, by default with a preview."""
        return Preview(reading, source)

    def open(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def close_dialog(self) -> None:
        self.dialog = None

    def _open_menu(self, anchor: Box, commands: Sequence[Command]) -> None:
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
        room: float = 0,
    ) -> tuple[Box, Box]:
        """Draw the top bar, with `more` in a menu. Returns the body, and `room` in the bar."""
        body = frame.area.inset(MARGIN, 0)
        body.take_bottom(MARGIN - 4)
        bar = body.take_top(HEADER).inset(0, 14)
        place = bar.take_left(frame.width_of(self.behind) + 44, 12).moved(-8, 0)
        leave = Command(self.behind, back, ("escape",), icon="left", listed=False)
        button(frame, place, leave, "quiet", name="back")
        help_place = bar.take_right(bar.h, 6)
        if more:
            frame.offer(*more)
            anchor = bar.take_right(bar.h, 6)
            menu = Command("More", lambda: self._open_menu(anchor, more), ("f10",), icon="more")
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


@dataclass(frozen=True)
class Show(Request):
    """Open a screen that is already made, as a feature does with its own."""

    screen: Screen


class Delivery(Request, ABC):
    """Give the screen on top something that has been read from a paste or a file."""

    @abstractmethod
    def hand_to(self, screen: Screen) -> Request | None:
        """Do what is usual with it, for a screen that has no use of its own for it."""


@dataclass(frozen=True)
class DeliverLevels(Delivery):
    """A level or a pack has been read."""

    reading: Reading
    source: str  # where it came from, in words

    def hand_to(self, screen: Screen) -> Request | None:
        return screen.receive(self.reading, self.source)
