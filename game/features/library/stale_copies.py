"""The pack editor's signs on levels that have changed in My levels, and its way to update them."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.jobs import Job, Steps
from game.core.level import Level
from game.files.saves.originals import Originals, StaleCopy
from game.screens.screen import IDLE_SLICE, Screen
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.theme import BODY, GAP, PAD, ROW, Style

SIGN = "Out of date"
SIGN_STYLE = Style("bold", 13)
OWN_CHANGES = (
    "This copy may have been changed inside the pack. Updating it replaces those changes with the "
    "level in My levels. Undo brings them back, until you leave the pack."
)


class StaleCopies:
    """The part of the pack editor that compares a pack's levels with their originals."""

    def __init__(self, screen: Screen, replace_level: Callable[[int, Level], None]) -> None:
        """Start with nothing compared. `replace_level` puts a level in the pack at an index."""
        self._screen = screen
        self._replace_level = replace_level
        self._originals = Originals(screen.services.folder, screen.services.tell)
        self._comparing: Job[None] | None = None
        self._stale: dict[Level, StaleCopy] = {}  # as the last comparison found them

    def compare(self, levels: Sequence[Level]) -> None:
        """Begin to compare the pack's levels with My levels. `advance` does the work."""

        def steps() -> Steps[None]:
            """Reread My levels, and note which levels differ from their originals there."""
            yield from self._originals.refresh()
            yield from self._originals.link(levels)
            self._stale = {it.copy: it for it in map(self._originals.stale, levels) if it}

        self._comparing = Job(steps())

    def advance(self) -> bool:
        """Compare for part of a frame, and return whether that finished the comparison."""
        if not self._comparing or not self._comparing.advance(IDLE_SLICE):
            return False
        self._comparing = None
        return True

    def among(self, levels: Sequence[Level]) -> dict[int, StaleCopy]:
        """Return the pack's stale copies by their index."""
        found = map(self._stale.get, levels)
        return {index: stale for index, stale in enumerate(found) if stale}

    def draw_offer(self, frame: Frame, body: Box, index: int, stale: StaleCopy) -> None:
        """Take a strip from the foot of `body`, and offer in it to update the level at `index`."""
        strip = body.take_bottom(ROW + 16, GAP)
        frame.panel(strip)
        inside = strip.inset(8)
        update = Command(f"Update level {index + 1}", partial(self._update, index, stale), ("u",))
        button(frame, inside.take_right(180, GAP), update, name="Update")
        inside.take_left(PAD - 8)
        frame.text(f"My levels has another version of “{stale.original.name}”.", inside, BODY)

    def _update(self, index: int, stale: StaleCopy) -> None:
        """Update the level at `index`, but ask first if that might replace its own changes."""
        update = partial(self._replace_level, index, stale.updated)
        if not stale.may_have_own_changes:
            update()
            return
        keep = Command("Keep this copy", partial(self._keep, stale), ("k",))
        answers = [Command("Update it", update), keep]
        self._screen.open(Question(f"Update level {index + 1}?", OWN_CHANGES, answers))

    def _keep(self, stale: StaleCopy) -> None:
        """Leave a copy as it is, and take its sign away until its original changes again."""
        self._originals.keep(stale)
        self._stale.pop(stale.copy, None)


def draw_stale_sign(frame: Frame, card: Box) -> None:
    """Draw the sign of a stale copy in the top left corner of its card."""
    sign = Box(card.x + 12, card.y + 12, frame.width_of(SIGN, SIGN_STYLE) + 18, 22)
    frame.panel(sign, frame.theme.accent, 11)
    frame.text(SIGN, sign, SIGN_STYLE, frame.theme.on_accent, "centre")
