"""The requests and functions through which the app ties homework to the other screens."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from game.features.homework.state.attempts import HOMEWORK_FILE, Homework, SavedHomework
from game.screens.requests import OpenResults
from game.screens.screen import Delivery, Screen
from game.screens.services import Services

if TYPE_CHECKING:
    from game.features.homework.state.inbox import Inbox
    from game.screens.base_round_screen import BaseRoundScreen


@dataclass(eq=False, repr=False)
class CollectHandIns(OpenResults):
    """Open the class results, and add these hand-ins to them."""

    inbox: Inbox
    hides_names: bool = False  # true if they arrived while a class was watching


@dataclass(eq=False, repr=False)
class DeliverHandIns(Delivery):
    """Students' hand-ins have been read from a paste or a file."""

    inbox: Inbox

    def hand_to(self, screen: Screen) -> CollectHandIns:
        """Return the request to add them to the class results, hiding names if a class watches."""
        return CollectHandIns(self.inbox, hides_names=screen.is_projected)


def homework_of(services: Services) -> Homework:
    """Return the player's first attempts, as they are saved now."""
    file = services.save_file(HOMEWORK_FILE, SavedHomework())
    return Homework(file, services.progress, services.campaign)


def keep_first_attempt(screen: BaseRoundScreen[Any]) -> None:
    """Have a puzzle screen report its round as homework, if its level could be handed in."""
    context, services = screen.context, screen.services
    is_in_a_pack = context.is_series or services.received.copy_on_map(context.pack)
    if screen.in_play and is_in_a_pack:
        screen.report_attempt = homework_of(services).attempt_recorder(context.pack, screen.level)
