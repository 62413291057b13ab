"""Where a step's code is worked on: the editor, or the lines to put in order, over one draft."""

from collections.abc import Callable, Sequence
from functools import partial

from game.files.saves.written_code import Version
from game.play.write.code_dialog import CodeDialog
from game.play.write.draft import Draft
from game.play.write.line_order import LineOrder, shuffled
from game.puzzles.exercises import BLANK
from game.puzzles.write.rules import Help
from game.widgets.box import Box
from game.widgets.code_editor import CodeEditor
from game.widgets.controls import Command
from game.widgets.frame import Frame


class CodeArea:
    """The step's code on screen. Whatever replaces the whole text goes through here."""

    def __init__(
        self,
        draft: Draft,
        open_dialog: Callable[[CodeDialog], None],
        replaced: Callable[[], None],
    ) -> None:
        """Show a draft. `replaced` is called whenever other text has taken the place of its own."""
        self.draft = draft
        self.editor = CodeEditor("code", draft.version.text, draft.edit)
        self._lines = LineOrder(draft.exercise, self.editor.replace)
        self._open_dialog = open_dialog
        self._replaced = replaced
        self._wants_focus = True

    @property
    def text(self) -> str:
        return self.draft.version.text

    def draw(
        self, frame: Frame, box: Box, size: float, lit: int | None, faulty: int | None
    ) -> None:
        """Draw the code in type of this `size`, with the lines `lit` and `faulty` marked."""
        version = self.draft.version
        if version.is_being_ordered:
            self._lines.draw(frame, box, self.text, lit=lit, faulty=faulty)
            frame.first_focus = self._lines.name
        else:
            # This lasts beyond the last blank, so that one Tab too many does not indent its line.
            self.editor.is_for_blanks = version.help == Help.BLANKS or BLANK in self.text
            self.editor.draw(frame, box, size, lit=lit, faulty=faulty)
            frame.first_focus = self.editor.name
        if self._wants_focus:
            frame.input_state.focus, frame.input_state.escaped = frame.first_focus, ""
            frame.needs_redraw, self._wants_focus = True, False

    def put_in(self, help: Help) -> None:
        """Put the outline, the blanks, the shuffled lines or the answer into the code.

        Any code that is there is set aside, but for the outline only if the player chooses.
        """
        exercise = self.draft.exercise
        if help == Help.OUTLINE:
            self._offer_outline()
            return
        texts = {
            Help.BLANKS: exercise.with_blanks,
            Help.LINES: shuffled(exercise),
            Help.ANSWER: exercise.answer,
        }
        self.draft.take_help(help, texts[help])
        self._show_draft()
        self.editor.select_blank()

    def _offer_outline(self) -> None:
        """Start from the outline if nothing is written yet, or else show it in a dialog."""
        exercise = self.draft.exercise
        if not exercise.is_written_in(self.text):
            self._start_from_outline()
            return
        self.draft.note_help(Help.OUTLINE)
        words = "Compare it with your code. If you start from it, Earlier versions keeps yours."
        start = Command("Start from it", self._start_from_outline)
        self._open_dialog(CodeDialog("The outline", words, exercise.outline, [start]))

    def _start_from_outline(self) -> None:
        """Replace the code with the outline, and put the caret after its first comment."""
        self.draft.take_help(Help.OUTLINE, self.draft.exercise.outline)
        self._show_draft()
        self.editor.buffer.move_to(self.editor.buffer.line_end(self.text.index("#")))

    def go_to_next_blank(self) -> None:
        """Select the next blank, so that typing fills it in."""
        self.editor.select_blank()
        self._wants_focus = True

    def start_again(self) -> None:
        """Go back to the starter, with the caret where its first line is to be typed."""
        self.draft.start_again()
        self._show_draft()

    def take_up_saved(self) -> bool:
        """Show any text that another window has saved, and return whether there was one."""
        if has_changed := self.draft.take_up_saved():
            self.editor.show(self.text)
            self._replaced()
        return has_changed

    def show_earlier_versions(self) -> None:
        """Open the dialog that shows the texts that were set aside, at the latest."""
        self._show_version(self.draft.saved.set_aside, 0)

    def _show_version(self, versions: Sequence[Version], index: int) -> None:
        """Open the dialog on one of some versions, with a way on to the one before it."""
        answers = [Command("Bring it back", partial(self._bring_back, versions[index]))]
        if len(versions) > 1:
            older = partial(self._show_version, versions, (index + 1) % len(versions))
            answers.append(Command("Show another", older, ("right",)))
        title = f"Earlier version {index + 1} of {len(versions)}"
        words = "If you bring this back, the code that you have now is kept here in its turn."
        rows = max(each.text.rstrip().count("\n") + 1 for each in versions)
        self._open_dialog(CodeDialog(title, words, versions[index].text, answers, rows))

    def _bring_back(self, version: Version) -> None:
        """Show a version that was set aside, in place of the present one."""
        self.draft.bring_back(version)
        self._show_draft()

    def _show_draft(self) -> None:
        """Give the editor the draft's new text, which Undo can take back, and then the focus."""
        self.editor.show(self.text)
        self.editor.buffer.move_to(len(self.text.rstrip("\n")))
        self._wants_focus = True
        self._replaced()
