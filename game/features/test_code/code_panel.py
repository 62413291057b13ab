"""The panel that holds a solution's code, and keeps up with changes from the keys or its file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.core.errors import BadInput, visible
from game.core.jobs import Job, Steps, run_in_thread
from game.drawing.source_view import SourceView
from game.features.test_code.editor_view import EditorView, line_now
from game.features.test_code.own_code import OwnCode
from game.features.test_code.problem_choice import rules_that_apply
from game.features.test_code.state.followed_code import FollowedCode
from game.files.literals import LANGUAGES
from game.judge.problems import Problem, Variant
from game.judge.source.entry import Entry
from game.judge.source.finding import entry_of
from game.judge.source.text import Source, Unrunnable
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.controls import Request
from game.widgets.frame import Frame

SECONDS_BETWEEN_LOOKS = 0.5  # at the code, to see whether it has changed


class CodePanel:
    """A solution's code: in an editor if the player may type in it, and otherwise only to read."""

    def __init__(
        self,
        services: Services,
        code: FollowedCode,
        open_source: Callable[[Source], Request],
        *,
        is_own: bool,
    ) -> None:
        """Take some code, which `is_own` if it is the player's and no student's. Call `load` next.

        `open_source` returns the request to show another solution in place of this one.
        """
        self.code = code  # as it was last read, which may be older than its file and the editor
        self.is_own = is_own
        self.variant = Variant()  # what it is to be tested on
        self.entry: Entry | Unrunnable | None = None  # the function to call, or why there is none
        self.editor_view: EditorView | None = None  # in place of the source view, if it can be
        self._services = services
        self._open_source = open_source
        self._source_view = SourceView(code.source)
        self._own: OwnCode | None = None
        self._loaded_text = ""  # what the editor held when the entry was found
        self._reloading: Job[None] | None = None  # finds the entry again while the player types
        self._since_last_look = 0.0  # seconds, or since the last key that was typed

    @property
    def can_be_watched(self) -> bool:
        """Whether the code can be played back: it must be Python, with a function to call."""
        return self.code.source.language == "python" and isinstance(self.entry, Entry)

    @property
    def named_for(self) -> Variant | None:
        """The problem that the function's name suggests, or None unless that is another one."""
        problem = self.entry.function.named_for if isinstance(self.entry, Entry) else None
        if not problem or problem is self.variant.problem:
            return None
        return Variant(problem.name, rules_that_apply(problem, self.variant.rules))

    @property
    def _typed_text(self) -> str:
        """What the editor holds, or "" if there is none."""
        return self.editor_view.editor.text if self.editor_view else ""

    @property
    def has_changed(self) -> bool:
        """Whether the code has changed since it was last loaded, here or in its file."""
        if self.editor_view:
            return self._typed_text != self._loaded_text
        return self.code.is_saved_since

    @property
    def how_to_edit(self) -> str:
        """Words on how the code can be changed, or "" if it cannot."""
        path = self.code.source.path
        if self.editor_view and path:
            return f"What you type is saved in {path}. You can use your own editor too."
        if self.editor_view:
            return "What you type is kept, and opens again with Test my code."
        why = f"You cannot type here, because {self._own.why_not_editable}. " if self._own else ""
        if path:
            return f"{why}Edit {path} in your own editor. Each run picks up what you saved."
        return f"{why}To change it, paste it again." if self._own else ""

    def is_typed_in(self, frame: Frame) -> bool:
        """Return whether the keys go to the editor."""
        return bool(self.editor_view and frame.has_focus(self.editor_view.editor.name))

    def line_now(self, line: int | None) -> int | None:
        """Return where a line of the loaded code is now, or None if that is unsure."""
        return line_now(line, self._loaded_text, self._typed_text) if self.editor_view else line

    def load(self, code: FollowedCode, variant: Variant) -> Steps[None]:
        """Show a reading of the code, and find the function that a test would call. Nothing runs.

        The player's own code is remembered as their last solution.
        """
        typed_text = self._typed_text
        find_entry = partial(entry_of, code.source, variant.rules, variant.problem)
        try:
            self.entry = yield from run_in_thread(find_entry)
        except Unrunnable as why:
            self.entry = why
        if code.source != self.code.source:
            self._source_view = SourceView(code.source)
        self.code, self.variant, self._loaded_text = code, variant, typed_text
        if self._own:
            self._own.set_variant(variant)
        elif self.is_own:
            self._own = own = OwnCode(self._services, code.source, variant)
            if not own.why_not_editable:
                keep = partial(self._keep, own)
                self.editor_view = EditorView(self._services, own, keep, self._open_source)
                self._loaded_text = self._typed_text

    def _keep(self, own: OwnCode, text: str) -> None:
        """Save what has just been typed, and put off any slower work until the typing pauses."""
        self._since_last_look = 0
        own.keep(text)

    def reread(self, problem: Problem) -> FollowedCode:
        """Return the code as it is now, in its file or else in the editor. Raises BadInput."""
        self.catch_up()
        if self._own and not self._own.is_in_its_file:
            return FollowedCode(replace(self.code.source, text=self._own.text))
        return self.code.reread(problem)

    def reload(self, variant: Variant) -> Steps[None]:
        """Return the steps that load the code as it is now or, if it cannot be read, as it was."""
        code = self.code
        with suppress(BadInput):  # Run will say why the file cannot be read
            code = self.reread(variant.problem)
        return self.load(code, variant)

    def is_time_to_look(self, seconds: float) -> bool:
        """Let some seconds pass, and return whether to look for changes to the code again."""
        self._since_last_look += seconds
        if self._since_last_look < SECONDS_BETWEEN_LOOKS:
            return False
        self._since_last_look = 0
        return True

    def catch_up(self) -> bool:
        """Return whether the code has been changed outside, and show that in the editor, if any."""
        if not (self._own and self.editor_view):
            return self.code.notices_a_save()
        self._own.write_to_disk()
        has_changed = self._own.catch_up()
        self.editor_view.editor.show(self._own.text)
        if self._own.why_not_editable:
            self.editor_view = None
        return has_changed

    def start_reloading(self) -> None:
        """Begin to load any newly typed code in the background, so that typing can go on."""
        if self.has_changed and not self._reloading:
            self._reloading = Job(self.reload(self.variant))

    def advance_reloading(self) -> bool:
        """Look in on the loading of newly typed code, and return whether it has just ended."""
        if not (self._reloading and self._reloading.advance()):
            return False
        self._reloading = None
        return True

    def stop(self) -> None:
        """End any loading in the background, and see that all typing is on the disk."""
        if self._reloading:
            self._reloading.cancel()
            self._reloading = None
        if self._own:
            self._own.write_to_disk()

    def draw(self, frame: Frame, box: Box, lit: int | None, faulty: int | None) -> None:
        """Draw the code under its name, with one line `lit` and a `faulty` one marked in red."""
        title = f"{visible(self.code.name)}  ·  {LANGUAGES[self.code.source.language]}"
        if self.editor_view:
            self.editor_view.draw(frame, box, self.line_now(lit), self.line_now(faulty), title)
        else:
            self._source_view.draw(frame, box, lit, faulty, title)
            frame.offer(*self._source_view.scroller.commands())

    def draw_before_a_run(self, frame: Frame, box: Box) -> None:
        """Draw the code with its entry lit, or the line that stops it from running in red."""
        entry = self.entry
        lit = entry.function.line if isinstance(entry, Entry) else None
        faulty = entry.line if isinstance(entry, Unrunnable) else None
        if self.editor_view:  # a mark would scroll the editor away from the caret
            lit, faulty = None, None if self.is_typed_in(frame) else faulty
        self.draw(frame, box, lit, faulty)
