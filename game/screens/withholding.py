"""Keeping the answers of a pack that the player was sent out of reach until they have tried."""

from collections.abc import Sequence

from game.core.level import Level, Pack
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets.controls import Command
from game.widgets.frame import Frame


def was_sent(services: Services, pack: Pack) -> bool:
    """Return whether the player received a pack, and does not have it among their own."""
    return bool(services.received.copy_on_map(pack)) and not services.own_packs.has_copy_of(pack)


def withheld_levels(services: Services, pack: Pack, levels: Sequence[Level]) -> list[Level]:
    """Return those of a pack's `levels` whose answers must stay out of the menus for now."""
    puzzles = [level for level in levels if not level.stage] if was_sent(services, pack) else []
    return [level for level in puzzles if not services.progress.of(level).seen]


def withhold(screen: Screen, frame: Frame, commands: list[Command], advice: str) -> None:
    """Make the shortcuts of commands that were left out of a menu say why they do nothing.

    `advice` is a sentence that ends the notice.
    """
    keys = tuple(key for each in commands for key in each.shortcuts)
    why = f"That would show an answer of a pack that you were sent. {advice}"
    frame.offer(Command("Withheld", lambda: screen.services.tell(why), keys, listed=False))
