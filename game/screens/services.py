"""What the app lends to every screen: the saves, the campaign, notices, sounds and copying."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from game.core.errors import BadInput
from game.files.saves.save_file import SaveFile, Unsaved
from game.screens.requests import Work
from game.widgets import clipboard

if TYPE_CHECKING:
    from game.core.jobs import Steps
    from game.core.level import Chapter, Level, Pack
    from game.files.saves.pack_folder import PackFolder
    from game.files.saves.progress import Progress
    from game.files.saves.received import ReceivedPacks
    from game.files.saves.save_file import Value
    from game.files.saves.settings import Settings
    from game.puzzles.context import LevelContext
    from game.puzzles.scoring import Record


class Cue(Enum):
    """A sound that a screen can ask for."""

    TAP = auto()
    SPLASH = auto()
    NEW = auto()
    MATCH = auto()
    RIGHT = auto()
    WRONG = auto()
    STAR = auto()
    FANFARE = auto()


class Store(Protocol):
    """Something that saves each change, and holds on to any that it could not save."""

    @property
    def unsaved(self) -> Unsaved | None:
        """What could not be saved, or None if all is saved."""

    def flush(self) -> None:
        """Try again to save whatever is unsaved."""


@dataclass(eq=False, repr=False)
class Services:
    """The one object through which screens reach saved data and the rest of the app."""

    folder: Path  # the player's data
    settings: SaveFile[Settings]
    tell: Callable[[str], None]  # shows a notice
    sound: Callable[[Cue], None]

    # These are read when first wanted, so that the window does not wait for them.
    @cached_property
    def progress(self) -> Progress:
        """The player's scores and unfinished rounds."""
        from game.files.saves.progress import Progress

        return Progress.load(self.folder, self.tell)

    @cached_property
    def campaign(self) -> Sequence[Chapter]:
        """The built-in chapters, in order."""
        from game.files.campaign import read_campaign

        chapters, problems = read_campaign()
        for problem in problems:
            self.tell(problem)
        return chapters

    @cached_property
    def received(self) -> ReceivedPacks:
        """The packs that the player was given, which are on the map."""
        from game.files.saves.received import ReceivedPacks

        return ReceivedPacks(self.folder, self.tell)

    @cached_property
    def own_packs(self) -> PackFolder:
        """The packs in My levels."""
        from game.files.saves.documents import my_levels_folder
        from game.files.saves.pack_folder import PackFolder

        return PackFolder(my_levels_folder(self.folder))  # My levels reports its own bad files

    def refresh_packs(self) -> Steps[None]:
        """Reread the received packs and the player's own. `was_sent` needs both to be current."""
        yield from self.received.refresh()
        if self.received.packs:
            yield from self.own_packs.refresh()

    @cached_property
    def _save_files(self) -> dict[str, SaveFile[Any]]:
        """The files that `save_file` has loaded so far, by name."""
        return {}

    def save_file(self, name: str, default: Value) -> SaveFile[Value]:
        """Return the save file of this name, brought up to date, or `default` if there is none.

        All screens share one object for it, so what cannot be written still lasts until the game
        closes.
        """
        if name not in self._save_files:
            self._save_files[name] = SaveFile.load(self.folder / name, default, self.tell)
        return self._save_files[name].refresh()

    @property
    def _stores(self) -> list[Store]:
        """Everything that saves itself, leaving out what has not been opened yet."""
        opened = (vars(self).get(name) for name in ("progress", "received"))
        return [*self._save_files.values(), *filter(None, opened), self.settings]

    @property
    def unsaved(self) -> list[Unsaved]:
        """All that is held only in memory, because saving it failed."""
        return [store.unsaved for store in self._stores if store.unsaved]

    def flush(self) -> None:
        """Try again to save whatever is unsaved."""
        for store in self._stores:
            store.flush()

    @property
    def reduced_motion(self) -> bool:
        return self.settings.value.reduced_motion

    def copy(self, text: str, what: str) -> None:
        """Put a text on the clipboard, and show a notice that calls it `what`."""
        copied = clipboard.copy(text)
        self.tell(f"Copied {what}." if copied else f"There is no clipboard to copy {what} to.")

    def share(self, content: Level | Pack) -> Work:
        """Return the work of making a share code and putting it on the clipboard."""
        from game.files.levels.share import encode

        def steps() -> Steps[None]:
            """Make the share code and copy it, or tell the player why there is none."""
            try:
                self.copy((yield from encode(content)), "the share code")
            except BadInput as error:
                self.tell(str(error))

        return Work("Making the share code…", steps())

    def campaign_levels(self) -> list[LevelContext]:
        """Return every level of the campaign, in order."""
        from game.puzzles.context import LevelContext

        return [
            LevelContext(pack, index, chapter)
            for chapter, pack in enumerate(self.campaign, 1)
            for index in range(len(pack.levels))
        ]

    def campaign_stars(self) -> tuple[int, int]:
        """Return how many stars the player has won in the campaign, and how many it offers."""
        levels = [each.level for each in self.campaign_levels()]
        return self.progress.stars(levels), 3 * len(levels)

    def unsolved_levels(self) -> list[LevelContext]:
        """Return the campaign's unsolved levels, in the order in which they should be offered.

        The main route comes first. Then comes the optional chapter in which the player has won
        most stars or, on a tie, the one that ends in a program. Within each, the levels that have
        been tried and lost come last.
        """
        stars = {chapter.id: self.progress.stars(chapter.levels) for chapter in self.campaign}

        def turn_of(place: LevelContext) -> tuple[bool, tuple[int, bool], bool]:
            """Return a key that sorts the levels into that order."""
            appeal = (-stars[place.pack.id], not place.ends_in_program)
            is_tried = self.progress.of(place.level).seen
            return place.is_optional, appeal if place.is_optional else (0, False), is_tried

        levels = self.campaign_levels()
        return sorted((it for it in levels if not self.progress.stars([it.level])), key=turn_of)

    def next_level(self) -> LevelContext | None:
        """Return the campaign level to play next, or None if all are solved."""
        return next(iter(self.unsolved_levels()), None)

    def next_step_to_write(self) -> LevelContext | None:
        """Return the next unsolved level of the chapter that ends in a program, or None."""
        return next((place for place in self.unsolved_levels() if place.ends_in_program), None)

    def offered_after(self, solved: LevelContext) -> LevelContext | None:
        """Return the unsolved level of another chapter that a campaign level leads to, or None."""
        for place in self.unsolved_levels() if solved.chapter else ():
            offers = self.campaign[place.chapter - 1].offered_after
            if offers.get(solved.level.title) == place.level.title:
                return place
        return None

    def record_of(self, context: LevelContext) -> Record:
        """Return what is saved about a level, from its run or from the player's progress.

        A level whose result is not kept, as in a test-play, has a blank record.
        """
        from game.puzzles.scoring import Record

        if context.run:
            return context.run.record(context.board_index)
        return self.progress.of(context.level) if context.kept else Record()

    def keep(self, context: LevelContext, record: Record) -> None:
        """Save a level's record, in its run or in the player's progress."""
        if context.run:
            context.run.keep(context.board_index, record)
        else:
            self.progress.keep(context.level, record)
