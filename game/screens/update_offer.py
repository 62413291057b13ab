"""The offer to update packs' copies of a level that has just been changed in My levels."""

from collections.abc import Sequence
from functools import partial

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level
from game.core.words import counted, first_few
from game.files.saves.documents import Origin, save_over
from game.files.saves.originals import Originals, StalePack
from game.screens.requests import Work
from game.screens.screen import Screen
from game.widgets.controls import Command, Request
from game.widgets.dialogs import Question
from game.widgets.note_strip import Page

MOST_PACKS_NAMED = 3
LONGEST_NAME = 40  # characters of a title in a message
NEW_PUZZLE = (
    "The puzzle has changed. If it is homework, hand-ins for the old and the new pack are kept "
    "apart."
)


class UpdateOffer:
    """The part of a screen that asks, once a level is saved, whether its packs should follow."""

    def __init__(self, screen: Screen) -> None:
        """Get ready to ask on `screen`. No level is read until one has been saved."""
        self._screen = screen
        self._originals = Originals(screen.services.folder, screen.services.tell)

    def after_saving(
        self, origin: Origin, old: Level, new: Level, then: Request | None = None
    ) -> Work:
        """Return the work of finding stale copies of a level, and of offering to update them.

        `new` has just replaced `old` at `origin`. The request `then` is carried out afterwards.
        """

        def steps() -> Steps[Request | None]:
            """Return `then` if there is nothing to ask, or else open the question."""
            packs = yield from self._originals.follow_change(origin, old, new)
            unchanged = [each for each in packs if not each.may_have_own_changes]
            changed = [each for each in packs if each.may_have_own_changes]
            if unchanged:
                self._screen.open(self._question(unchanged, changed, then))
                return None
            if changed:
                self._screen.services.tell(_left_alone(changed))
            return then

        return Work("Looking through your packs…", steps())

    def _question(
        self, packs: Sequence[StalePack], changed: Sequence[StalePack], then: Request | None
    ) -> Question:
        """Return the offer to update `packs`, which also says that those `changed` are left."""
        lines = [f"There is an older copy of this level in {_names_of(packs)}."]
        copies = (stale for each in packs for stale in each.copies.values())
        if any(stale.copy.fingerprint != stale.original.fingerprint for stale in copies):
            lines.append(NEW_PUZZLE)
        if changed:
            lines.append(_left_alone(changed))
        update = partial(Work, "Saving…", self._update(packs, then))
        answers = [Command(f"Update {counted(len(packs), 'pack')}", update)]
        title = f"Update your {'pack' if len(packs) == 1 else 'packs'} too?"
        if not then:
            return Question(title, "\n".join(lines), answers, "Not now")
        answers.append(Command("Not now", lambda: then, ("n",)))
        return Question(title, "\n".join(lines), answers, "Keep editing")

    def _update(self, packs: Sequence[StalePack], then: Request | None) -> Steps[Request | None]:
        """Update each pack's file and return `then`. If any fails, say why and return None."""
        failures = []
        for each in packs:
            updated = each.updated
            try:
                yield from save_over(each.file, updated)
            except BadInput as error:
                failures.append(str(error))
            else:
                yield from self._originals.link(updated.levels)
        self._screen.resume()  # it may be showing those packs
        if failures:
            self._screen.open(Page("Not every pack was updated", "\n".join(failures)))
            return None
        self._screen.services.tell(f"Updated {_names_of(packs)}.")
        return then


def _left_alone(packs: Sequence[StalePack]) -> str:
    """Return the sentence which says that these packs' copies are not updated, and why."""
    return (
        f"The copy in {_names_of(packs)} may have changes of its own. To update it, edit the pack."
    )


def _names_of(packs: Sequence[StalePack]) -> str:
    """Return the first few packs' titles, in quotation marks."""
    return first_few([f"“{each.pack.name[:LONGEST_NAME]}”" for each in packs], MOST_PACKS_NAMED)
