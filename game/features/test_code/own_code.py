"""The player's own solution while they type in it, and keeping every key press.

A file's code is kept in that file. A paste is kept in solutions.json, and so is typing that its
file cannot take. Typed code that has to make way there is first saved as a new file.
"""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath

from game.core.errors import BadInput
from game.features.test_code.base import own_work_file
from game.features.test_code.state.code_file import ChangedOutside, CodeFile, NotEditable
from game.features.test_code.state.own_work import OwnWork, origin_of
from game.judge.problems import Variant
from game.judge.source.starter import FILE_NAMES
from game.judge.source.text import Source
from game.screens.desktop import save_new_file
from game.screens.services import Services

LONGEST_EDITED = 100_000  # characters; in a longer solution, each key press would be slow


class OwnCode:
    """The text of the player's solution, which follows changes from outside and is always saved."""

    def __init__(self, services: Services, source: Source, variant: Variant) -> None:
        """Open a solution, and remember it as the last one. Its file is not written to."""
        self.source = source  # as it was opened
        self.text = source.text
        self.why_not_editable = "it is so long" if len(source.text) > LONGEST_EDITED else ""
        self.trouble = ""  # a sentence on why the text is not in its file, if it is not
        self._is_on_disk = True  # whether all that was typed would outlast a power cut
        self._services = services
        self._variant = variant
        self._saves = own_work_file(services)
        self._file: CodeFile | None = None
        work = self._saves.value
        # What solutions.json held of this code when last seen, and the paste that it grew from.
        self._kept = "" if source.path else source.text
        is_resumed = work.origin and work.pasted == self._kept
        self._origin = work.origin if is_resumed else origin_of(source.text)
        if source.path:
            self._read_file(source.path)
        self._remember(for_a_key=False)

    @property
    def is_in_its_file(self) -> bool:
        """Whether the code has a file, which holds all that has been typed."""
        return bool(self.source.path) and not self.trouble

    def set_variant(self, variant: Variant) -> None:
        """Remember what the code is tested on, unless another window has opened other code."""

        def change(work: OwnWork) -> OwnWork:
            """Return the saved work with the new variant, if it is still about this code."""
            path = self.source.path
            is_same = work.path == str(path.absolute()) if path else work.origin == self._origin
            return replace(work, variant=variant) if is_same else work

        if variant != self._variant:
            self._variant = variant
            self._saves.update(change, is_work=False)

    def keep(self, text: str) -> None:
        """Save what the player has typed: in its file if that is safe, or else in the saves."""
        had_trouble = bool(self.trouble)
        self.text, self.trouble = text, ""
        self._is_on_disk = False
        if self._file:
            try:
                self._file = self._file.written(text)
            except ChangedOutside:
                self.trouble = f"{self.source.name} was changed outside the game while you typed."
            except OSError as error:
                self.trouble = f"{self.source.name} cannot be saved: {error.strerror}."
        if had_trouble or not self.is_in_its_file:
            self._remember(for_a_key=True)

    def write_to_disk(self) -> None:
        """Wait until what was typed has reached the disk, which a key press is too quick to do."""
        if not self._is_on_disk:
            path = self._file.path if self._file and not self.trouble else self._saves.path
            with suppress(OSError), path.open("r+b") as file:
                os.fsync(file.fileno())
            self._is_on_disk = True

    def catch_up(self) -> bool:
        """Take up any change that another program or window has made, and return whether one was.

        Typing that is not yet in its file is never replaced.
        """
        before = self.text, self.why_not_editable
        if not self.source.path:
            work = self._saves.refresh().value
            if work.origin == self._origin and not self.trouble:
                self.text = self._kept = work.pasted
        elif not self.trouble:
            self._read_file(self.source.path)
        return before != (self.text, self.why_not_editable)

    def save_as_new_file(self) -> Path:
        """Save the text as a new file, and drop it from solutions.json. Raises BadInput."""
        data = replace(self._file, text=self.text).data if self._file else self.text.encode()
        path = save_new_file(self._services, self.source.name, data)
        kept = self._kept
        self._saves.update(lambda work: work.without_paste(kept), is_work=False)
        return path

    def _read_file(self, path: Path) -> None:
        """Take the text from its file, or note why that cannot be edited."""
        if self.why_not_editable:
            return
        try:
            self._file = CodeFile.read(path)
        except NotEditable as why:
            self.why_not_editable = str(why)
        except OSError:  # it may be back soon, as some editors remove a file while they save it
            if not self._file:
                self.why_not_editable = "it cannot be read"
        else:
            self.text = self._file.text

    def _remember(self, *, for_a_key: bool) -> None:
        """Make this the last solution, once any other typing that is kept there is in a file.

        `for_a_key` says that the player has just typed, and has not merely opened the code.
        """
        work = self._saves.refresh().value
        if work.is_typed_in and work.pasted != self._kept:
            name = "pasted" + PurePath(FILE_NAMES[work.language or "python"]).suffix
            try:
                path = save_new_file(self._services, name, work.pasted.encode())
            except BadInput as error:
                if for_a_key:
                    self.trouble = f"Other code that you typed is in the way. {error}."
                return
            self._services.tell(f"The other code that you typed is now in {path}.")
        source, variant, origin = replace(self.source, text=self.text), self._variant, self._origin
        if not self.is_in_its_file:
            source = replace(source, path=None)
        self._kept = "" if source.path else source.text
        self._saves.update(
            lambda work: work.with_last(source, variant, origin),
            is_work=for_a_key,
            durable=not for_a_key,
        )
