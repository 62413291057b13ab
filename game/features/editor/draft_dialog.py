"""The dialog that shows waiting drafts, one at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.drawing.import_preview import size_in_words
from game.drawing.level_cards import draw_board_thumbnail
from game.features.editor.state.drafts import Draft, DraftFile
from game.files.saves.save_file import Tell
from game.screens.requests import Edit, Instead
from game.widgets.buttons import button, button_row
from game.widgets.controls import Command
from game.widgets.dialogs import closing, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.theme import BODY, HEADING, ROW, SMALL


@dataclass
class DraftDialog:
    """A dialog that offers to carry on with a draft, discard it, or leave it for later."""

    drafts: list[tuple[Path, Draft]]
    tell: Tell
    replaces_screen: bool  # whether the draft's editor opens in place of the present screen
    shown: int = 0  # the index of the draft on show

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw a waiting draft, with buttons to carry on, discard it, leave it or see the next."""
        path, draft = self.drafts[self.shown]
        level, muted = draft.level, frame.theme.muted
        box = draw_dialog_panel(frame, "Carry on with your draft?", 540, 216)
        edit = Instead(Edit(draft=path)) if self.replaces_screen else Edit(draft=path)
        resume = closing(Command("Carry on", lambda: edit, ("enter",)), close)
        discard = Command("Discard it", partial(self._discard, close))
        later = Command("Not now", close, ("escape",))
        button_row(frame, box.take_bottom(ROW + 2, 20), [resume, discard, later], resume)
        draw_board_thumbnail(frame, box.take_left(220, 18), level)
        if len(self.drafts) > 1:
            row = box.take_bottom(32, 6)
            button(frame, row.take_right(130), Command("Next draft", self._next, ("n",)))
            frame.text(f"{self.shown + 1} of {len(self.drafts)}", row, BODY, muted)
        frame.text(level.name, box.take_top(26, 2), HEADING)
        frame.flow(size_in_words(level), box, BODY, muted)
        origin = draft.origin
        note = f"Unsaved changes to {origin.file.name}" if origin else "It has not been saved yet."
        frame.flow(note, box, SMALL, muted)

    def _next(self) -> None:
        """Show the next draft, or the first after the last."""
        self.shown = (self.shown + 1) % len(self.drafts)

    def _discard(self, close: Callable[[], None]) -> None:
        """Delete the draft on show, and close the dialog if it was the only one left."""
        path, _ = self.drafts.pop(self.shown)
        file = DraftFile(path)
        try:
            file.discard()
        except OSError as error:
            self.tell(f"Cannot remove {file.path}: {error.strerror}.")
        file.release()
        self.shown = 0
        if not self.drafts:
            close()
