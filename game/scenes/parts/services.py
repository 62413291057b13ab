"""What the app lends to every screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.core.level import Level, Pack
from game.play.course import Outing
from game.storage.progress import Progress
from game.storage.received import ReceivedPacks
from game.storage.saves import SaveFile
from game.storage.settings import Settings
from game.ui import clipboard
from game.ui.cues import Cue


@dataclass(frozen=True)
class Services:
    folder: Path  # the player's data
    settings: SaveFile[Settings]
    progress: Progress
    campaign: Sequence[Pack]
    received: ReceivedPacks
    tell: Callable[[str], None]  # shows a notice
    sound: Callable[[Cue], None]

    @property
    def calm(self) -> bool:
        return self.settings.value.reduced_motion

    def copy(self, text: str, what: str) -> None:
        copied = clipboard.copy(text)
        self.tell(f"Copied {what}." if copied else f"There is no clipboard to copy {what} to.")

    def share(self, content: Level | Pack) -> None:
        from game.storage.errors import BadInput
        from game.storage.share import encode

        try:
            self.copy(encode(content), "the share code")
        except BadInput as error:
            self.tell(str(error))

    def outings(self) -> list[Outing]:
        """Every level of the campaign, in order."""
        return [
            Outing(pack, index, chapter)
            for chapter, pack in enumerate(self.campaign, 1)
            for index in range(len(pack.levels))
        ]

    def next_outing(self) -> Outing | None:
        """The first level not yet finished or, failing that, not yet solved."""
        records = [(each, self.progress.of(each.level)) for each in self.outings()]
        unsolved = [(each, record) for each, record in records if not record.stars]
        return min(unsolved, key=lambda pair: pair[1].seen)[0] if unsolved else None
