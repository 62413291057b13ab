"""The base class, the save file and the small drawings that the screens of Test my code share."""

from game.features.test_code.delivery import DeliverCode
from game.features.test_code.state.own_work import OWN_WORK_FILE, OwnWork
from game.files.saves.save_file import SaveFile
from game.judge.report import Verdict
from game.judge.running import sandbox
from game.screens.requests import Instead, OpenJudge
from game.screens.screen import Delivery, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.controls import Request, Topic
from game.widgets.frame import Frame
from game.widgets.seas import HOME_SEA
from game.widgets.theme import SMALL, Colour, Theme

RUN_KEYS = ("r", "f5")
CHANGED_NOTE = "The code has changed since this run."
SAFETY_TOPIC = Topic(
    "It runs code",
    "Only Run and Watch do, in a separate process. The note beside the Run button says what the "
    "code is kept from on this computer.",
)


class JudgeScreen(Screen):
    """A screen of Test my code, which takes pasted or dropped code without asking first."""

    sea_name = HOME_SEA
    wants = "code"

    def take_delivery(self, delivery: Delivery) -> Request | None:
        """Return the request for a paste or a drop. Code goes straight to `receive_code`."""
        if isinstance(delivery, DeliverCode):
            return self.receive_code(delivery)
        return super().take_delivery(delivery)

    def receive_code(self, delivery: DeliverCode) -> Request | None:
        """Return the request to open pasted or dropped code in place of this screen, unasked."""
        return Instead(OpenJudge(delivery.code))


def own_work_file(services: Services) -> SaveFile[OwnWork]:
    """Return the save file that remembers the player's last solution and their starters."""
    return services.save_file(OWN_WORK_FILE, OwnWork())


def look_of_verdict(verdict: Verdict, theme: Theme) -> tuple[str, Colour]:
    """Return the name of the icon, and the colour, that stand for a verdict."""
    if verdict == "pass":
        return "tick", theme.good
    return ("help", theme.accent) if verdict == "unrunnable" else ("cross", theme.bad)


def draw_safety_note(frame: Frame, box: Box) -> None:
    """Say what the sandbox protects on this system, in a strip taken off the bottom of `box`."""
    shown, theme = sandbox.protection(), frame.theme
    is_whole = shown.holds_for_files and shown.blocks_network
    icon, colour = ("lock", theme.good) if is_whole else ("warning", theme.gold)
    place = box.take_bottom(frame.height_of(shown.words, box.w - 30, SMALL), 10)
    frame.icon(icon, place.take_left(20, 10).centre, 20, colour)
    frame.paragraph(shown.words, place, SMALL, theme.muted)
