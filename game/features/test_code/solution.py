"""The screen that shows one solution's code, runs it, and gives the verdict."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

from game.core.errors import BadInput, quoted, visible
from game.core.jobs import Job, Steps, run_in_thread
from game.core.level import Level
from game.drawing.cheers import STAR_SHINES, STARS_SECONDS
from game.drawing.confetti import CONFETTI_SECONDS
from game.drawing.source_view import SourceView
from game.features.test_code.base import RUN_KEYS, SAFETY_TOPIC, JudgeScreen
from game.features.test_code.delivery import DeliverCode
from game.features.test_code.editor_view import EditorView, line_now
from game.features.test_code.lead_view import LeadView
from game.features.test_code.next_steps import NextSteps, draw_primary_button
from game.features.test_code.own_code import OwnCode
from game.features.test_code.readiness import draw_readiness
from game.features.test_code.starters import open_fresh_starter
from game.features.test_code.state.followed_code import FollowedCode
from game.features.test_code.state.line_search import LineSearch
from game.features.test_code.verdict_view import VerdictView
from game.features.test_code.watch import open_watch
from game.files.literals import LANGUAGES
from game.files.reading import Reading
from game.judge.problems import Problem, Variant
from game.judge.report import Report
from game.judge.source.class_work import StudentWork
from game.judge.source.entry import Entry
from game.judge.source.finding import entry_of
from game.judge.source.text import Source, Unrunnable
from game.judge.testing import (
    Options,
    on_all_cores,
    recording_of,
    report_on_source,
    report_on_student,
)
from game.screens.desktop import show_outside
from game.screens.requests import ChooseLevel, Edit, Instead, OpenFile, OpenJudge, SeeAnswers, Work
from game.screens.screen import Screen, Show
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.syntax import load_lexer
from game.widgets.theme import GAP, PAD

SECONDS_BETWEEN_LOOKS = 0.5  # at the code, to see whether it has changed


def open_solution(
    services: Services,
    source: Source,
    report: Report | None = None,
    *,
    variant: Variant | None = None,
    on_report: Callable[[Report], None] = lambda _: None,
    work: StudentWork | None = None,
) -> Steps[Screen]:
    """Return the screen for one solution, which passes each new report to `on_report`.

    If a class's `report` is given, it is shown with the code that it is about. Otherwise the code
    is ready to be tested on `variant`. `work` is all that a student handed in, if it is theirs.
    """
    tested = report.source if report and report.source else source
    code = FollowedCode(tested, work, is_saved_since=tested != source)
    variant = report.variant if report else variant or Variant()
    screen = SolutionScreen(services, code, variant, report, on_report)
    yield from run_in_thread(partial(load_lexer, tested.language))
    yield from screen.load(code, variant)
    return screen


class SolutionScreen(JudgeScreen):
    """A solution's code, beside either what Run will do or the verdict of the last run."""

    name = "My code"
    topics = (
        Topic(
            "Change it",
            "Click the code and type: each key is saved, and Esc leaves. Or save it in your own "
            "editor.",
            "c ctrl++ ctrl+-",
        ),
        Topic("Test it", "F5 runs it even while you are typing.", "enter r f5 u p t i"),
        Topic(
            "Find the line",
            "After Python fails, small edits are tried on a copy. Esc stops that. H shows where "
            "to look, and H again shows the change.",
            "h",
        ),
        Topic("See why", "Python can be watched, on the failing board or on any level.", "v l"),
        Topic("Use the failing board", "A cell is named by its row, then its column.", "ctrl+c e"),
        Topic("Files", keys="n f"),
        SAFETY_TOPIC,
    )

    def __init__(
        self,
        services: Services,
        code: FollowedCode,
        variant: Variant,
        report: Report | None,
        on_report: Callable[[Report], None],
    ) -> None:
        """Show some code and a class's `report` on it, if any. New reports go to `on_report`."""
        super().__init__(services)
        self._code = code
        self._variant = variant
        self._on_report = on_report
        self._is_own = not (code.work or report)  # whether it is the player's, and no student's
        self._entry: Entry | Unrunnable | None = None  # the function to call, or why there is none
        self._source_view = SourceView(code.source)
        self._own: OwnCode | None = None
        self._editor_view: EditorView | None = None  # in place of the source view, if it can be
        self._loaded_text = ""  # what the editor held when the entry, and any verdict, were found
        self._reloading: Job[None] | None = None  # finds the entry again while the player types
        self._since_last_look = 0.0  # seconds, or since the last key that was typed
        self._lead_view = LeadView()
        # These two are set while there is a verdict.
        self._verdict = VerdictView(report) if report else None
        self._search = LineSearch(report) if report else None
        self._has_run = False  # whether Run has been pressed here, as well as for a whole class
        self._since_pass = inf  # seconds

    @property
    def source(self) -> Source:
        """The code as it was last read, which may be older than its file and the editor."""
        return self._code.source

    @property
    def _can_watch(self) -> bool:
        """Whether the code can be played back: it must be Python, with a function to call."""
        return self.source.language == "python" and isinstance(self._entry, Entry)

    @property
    def _typed_text(self) -> str:
        """What the editor holds, or "" if there is none."""
        return self._editor_view.editor.text if self._editor_view else ""

    @property
    def _has_changed(self) -> bool:
        """Whether the code has changed since it was last read, here or in its file."""
        if self._editor_view:
            return self._typed_text != self._loaded_text
        return self._code.is_saved_since

    def _line_now(self, line: int | None) -> int | None:
        """Return where a line of the code that was last read is now, or None if that is unsure."""
        return line_now(line, self._loaded_text, self._typed_text) if self._editor_view else line

    def load(self, code: FollowedCode, variant: Variant) -> Steps[None]:
        """Show some code, and find the function in it that a test would call. Nothing is run.

        The player's own code is remembered as their last solution.
        """
        typed_text = self._typed_text
        find_entry = partial(entry_of, code.source, variant.rules, variant.problem)
        try:
            self._entry = yield from run_in_thread(find_entry)
        except Unrunnable as why:
            self._entry = why
        if code.source != self.source:
            self._source_view = SourceView(code.source)
        self._code, self._variant, self._loaded_text = code, variant, typed_text
        if self._own:
            self._own.set_variant(variant)
        elif self._is_own:
            self._own = OwnCode(self.services, code.source, variant)
            if not self._own.why_not_editable:
                self._editor_view = EditorView(
                    self.services, self._own, self._keep, self._open_instead
                )
                self._loaded_text = self._typed_text

    def _keep(self, text: str) -> None:
        """Save what has just been typed, and put off any slower work until the typing pauses."""
        self._since_last_look = 0
        if self._own:
            self._own.keep(text)

    def _catch_up(self) -> bool:
        """Return whether the code has been changed outside, and show that in the editor, if any."""
        if not (self._own and self._editor_view):
            return self._code.notices_a_save()
        self._own.write_to_disk()
        has_changed = self._own.catch_up()
        self._editor_view.editor.show(self._own.text)
        if self._own.why_not_editable:
            self._editor_view = None
        return has_changed

    def _reread(self, problem: Problem) -> FollowedCode:
        """Return the code as it is now, in its file or else in the editor. Raises BadInput."""
        self._catch_up()
        if self._own and not self._own.is_in_its_file:
            return FollowedCode(replace(self.source, text=self._own.text))
        return self._code.reread(problem)

    def _open_instead(self, source: Source) -> Work:
        """Return the work of showing another solution of the player's, for the same problem."""
        self._is_own, self._own, self._editor_view = True, None, None
        return self._start_over(FollowedCode(source), self._variant)

    def _start_over(self, code: FollowedCode, variant: Variant) -> Work:
        """Forget the verdict, and return the work of making this code ready for a variant."""
        self._stop_search()
        self._verdict = self._search = None
        return Work("Reading…", self.load(code, variant), stopped=None)

    def _choose(self, variant: Variant) -> Work:
        """Return the work of making the code, as it is now saved, ready for a variant."""
        return self._start_over(self._latest_code(variant), variant)

    def _latest_code(self, variant: Variant) -> FollowedCode:
        """Return the code as it is now or, if its file cannot be read, as it last was."""
        with suppress(BadInput):  # Run will say why the file cannot be read
            return self._reread(variant.problem)
        return self._code

    def _stop_search(self) -> None:
        """End any search for the line to change, or for the function to call."""
        if self._reloading:
            self._reloading.cancel()
            self._reloading = None
        if self._search:
            self._search.stop()

    def leave(self) -> None:
        """End any search, so that no child process is left, and see that typing is on the disk."""
        self._stop_search()
        if self._own:
            self._own.write_to_disk()

    def receive_code(self, delivery: DeliverCode) -> Request | None:
        """Return the work of showing a pasted or dropped solution here, for the same problem.

        For a class's solutions, return the request to open them in place of this screen.
        """
        if isinstance(delivery.code, Source):
            return self._open_instead(delivery.code)
        return super().receive_code(delivery)

    def receive(self, reading: Reading, source: str) -> Request | None:
        """Ask whether to watch the code run on a pasted or dropped board, and return None.

        For several boards, or code that cannot be watched, return the request for the usual
        preview.
        """
        if not self._can_watch or len(reading.levels) > 1:
            return super().receive(reading, source)
        level = reading.levels[0]
        run = Command("Run", lambda: SeeAnswers((level,), partial(self._watch, level)))
        size = f"{level.grid.height}×{level.grid.width}"
        text = f"This runs {quoted(self._code.name)} on that {size} board, for you to watch."
        self.open(Question("Run your code on it?", text, [run]))
        return None

    def tick(self, seconds: float) -> bool | Request:
        """Follow the file, the search and any celebration, and return whether to draw again.

        If the code has been changed outside, return the work of loading it. But while there is a
        verdict, that stays, and the change is only noted.
        """
        is_saved = False
        self._since_last_look += seconds
        if self._since_last_look >= SECONDS_BETWEEN_LOOKS:
            self._since_last_look = 0
            is_saved = self._catch_up()
            if is_saved and not self._verdict:
                return self._choose(self._variant)
            if self._has_changed and not (self._verdict or self._reloading):
                self._reloading = Job(self.load(self._latest_code(self._variant), self._variant))
        moved = (self._advance_reloading(), self._advance_search(), self._celebrate(seconds))
        return is_saved or any(moved)

    def _advance_reloading(self) -> bool:
        """Look in on the reading of newly typed code, and return whether it has just ended."""
        if not (self._reloading and self._reloading.advance()):
            return False
        self._reloading = None
        return True

    def _advance_search(self) -> bool:
        """Look in on the search for the line to change, and return whether it has just ended."""
        try:
            if not (self._search and self._search.advance()):
                return False
        except BadInput as error:
            self._stop_search()
            self.services.tell(str(error))
            return True
        if not self._has_changed:  # or the report would pass for one on the newer code
            self._on_report(self._search.report)
        return True

    def _celebrate(self, seconds: float) -> bool:
        """Move the celebration of a pass on, and return whether any of it is still moving."""
        earlier, self._since_pass = self._since_pass, self._since_pass + seconds
        if earlier <= STARS_SECONDS * STAR_SHINES < self._since_pass:
            self.services.sound(Cue.STAR)
        return earlier < CONFETTI_SECONDS and not self.services.reduced_motion

    def _run(self, variant: Variant | None = None) -> Work:
        """Return the work of testing the code as it is saved, on the present variant or another.

        It ends with the verdict. The search for the line to change then goes on by itself.
        """
        chosen = variant or self._variant

        def steps() -> Steps[None]:
            """Reread and test the code, show the verdict, and start the search."""
            code = self._reread(chosen.problem)
            options = Options(chosen.rules, problem=chosen.problem)
            test = partial(report_on_source, code.source, options)
            if code.work:
                test = partial(report_on_student, code.work, options)
            [report] = yield from on_all_cores([test])
            yield from self.load(code, chosen)
            self._verdict, self._search = VerdictView(report), LineSearch(report)
            self._search.start()
            self._has_run = True
            self._since_pass = 0 if report.verdict == "pass" else inf
            self._on_report(report)
            self.services.sound(Cue.RIGHT if report.verdict == "pass" else Cue.WRONG)

        self._stop_search()
        return self._work_with_errors_shown("Testing…", steps)

    def _work_with_errors_shown(
        self, title: str, steps: Callable[[], Steps[Request | None]]
    ) -> Work:
        """Return work that does `steps`, and explains in a dialog if the code cannot be used."""

        def steps_or_dialog() -> Steps[Request | None]:
            """Return what `steps` returns, or show why it failed and return None."""
            try:
                return (yield from steps())
            except (BadInput, Unrunnable) as why:
                self.open(Page("That did not work", str(why)))
                return None

        return Work(title, steps_or_dialog(), detail=self._code.name)

    def _watch(self, level: Level, tested: Source | None = None) -> Work:
        """Return the work of running the code on a level's board, and playing that back.

        It is the code as it is now saved, unless the code that was `tested` is given.
        """
        rules, problem = self._variant.rules, self._variant.problem

        def steps() -> Steps[Request]:
            """Record the code, and return the request to show the playback."""
            source = tested or self._reread(problem).source
            task = partial(recording_of, source, Options(rules, problem=problem), level.grid)
            [run] = yield from on_all_cores([task])
            screen = yield from open_watch(self.services, run, rules, level, self._run, problem)
            return Show(screen)

        return self._work_with_errors_shown("Running…", steps)

    def draw(self, frame: Frame) -> None:
        """Draw the code, and beside it the verdict or, before a run, whether it is ready."""
        verdict, search = self._verdict, self._search
        body = self._draw_header(frame, search.report if search else None)
        side = body.take_right(max(420, body.w * 0.4), GAP)
        is_typing = bool(self._editor_view and frame.has_focus(self._editor_view.editor.name))
        run_keys = ("f5",) if is_typing else RUN_KEYS  # a button shows its first key
        if verdict and search:
            self._lead_view.draw(frame, body, search, self.source, self._line_now)
            lead = search.shown_lead
            self._draw_code(frame, body, lead.line if lead else None, search.report.line)
            next_steps = self._next_steps(search, run_keys)
            next_steps.draw(frame, verdict.draw(frame, side, next_steps.height))
            verdict.draw_celebration(frame, inf if frame.reduced_motion else self._since_pass)
            return
        entry = self._entry
        entry_line = entry.function.line if isinstance(entry, Entry) else None
        faulty_line = entry.line if isinstance(entry, Unrunnable) else None
        if self._editor_view:  # a mark would scroll the editor away from the caret
            entry_line, faulty_line = None, None if is_typing else faulty_line
        self._draw_code(frame, body, entry_line, faulty_line)
        frame.panel(side)
        side = side.inset(PAD)
        draw_primary_button(frame, side, Command("Run", self._run, run_keys, icon="play"))
        draw_readiness(
            frame, side, self._code, entry, self._variant, self._choose, self._how_to_edit
        )

    @property
    def _how_to_edit(self) -> str:
        """Words on how the code can be changed, or "" if it cannot."""
        path = self.source.path
        if self._editor_view and path:
            return f"What you type is saved in {path}. You can use your own editor too."
        if self._editor_view:
            return "What you type is kept, and opens again with Test my code."
        why = f"You cannot type here, because {self._own.why_not_editable}. " if self._own else ""
        if path:
            return f"{why}Edit {path} in your own editor. Each run picks up what you saved."
        return f"{why}To change it, paste it again." if self._own else ""

    def _draw_header(self, frame: Frame, report: Report | None) -> Box:
        """Draw the top bar, which names the problem, and return the box under it."""
        problem, more = self._variant.problem, self._more_commands(report)
        if not self._is_own:
            return self.header(frame, problem.title, "Test a class", more=more)[0]
        body, place = self.header(frame, problem.title, "Test my code", more=more, room=176)
        start = OpenJudge(variant=Variant(problem.name))
        button(frame, place, Command("Another solution", partial(Instead, start), ("n",)))
        return body

    def _draw_code(self, frame: Frame, box: Box, lit: int | None, faulty: int | None) -> None:
        """Draw the code under its name, with one line `lit` and a `faulty` one marked in red."""
        title = f"{visible(self._code.name)}  ·  {LANGUAGES[self.source.language]}"
        if self._editor_view:
            self._editor_view.draw(frame, box, self._line_now(lit), self._line_now(faulty), title)
        else:
            self._source_view.draw(frame, box, lit, faulty, title)
            frame.offer(*self._source_view.scroller.commands())

    def _next_steps(self, search: LineSearch, run_keys: tuple[str, ...]) -> NextSteps:
        """Return what can be done after the verdict."""
        report, watch = search.report, None
        if self._can_watch and report.level and self._has_run:
            watch_it_fail = partial(self._watch, report.level, self.source)
            watch = Command("Watch it fail", watch_it_fail, ("v",), icon="eye")
        elif self._can_watch and report.level:
            run_and_watch = partial(self._watch, report.level)
            watch = Command("Run it and watch", run_and_watch, ("v",), icon="eye")
        elif self._can_watch and report.verdict != "unrunnable":
            watch = self._watch_level_command()
        return NextSteps(
            search,
            run=self._run,
            run_keys=run_keys,
            watch=watch,
            choose=self._choose if self._is_own else None,
            open_page=self.open,
            is_saved_since=self._has_changed,
        )

    def _watch_level_command(self) -> Command:
        """Return the command that lets the player choose a level to watch the code on."""
        choose = partial(ChooseLevel, "Watch your code on…", "Run on this level", self._watch)
        return Command("Watch on a level…", choose, ("l",), enabled=self._can_watch, icon="eye")

    def _more_commands(self, report: Report | None) -> list[Command]:
        """Return the entries of the header's More menu."""
        level = report.level if report else None
        share = partial(self.services.share, level) if level else lambda: None
        path = self.source.path
        # Only the folder: on Windows, opening a .py file runs it.
        show = partial(show_outside, self.services, path.parent) if path else lambda: None
        start_over = partial(self._choose, self._variant)
        fresh = partial(open_fresh_starter, self, self._variant.problem, self.source.language)
        return [
            Command("Open another solution…", partial(OpenFile, "code"), ("ctrl+o",)),
            Command("Make a fresh starter", fresh, enabled=self._is_own),
            Command("Show its folder", show, ("f",), enabled=bool(path)),
            Command("Change the problem or rules", start_over, ("u",), enabled=bool(report)),
            self._watch_level_command(),
            Command("Copy the board", share, ("ctrl+c",), enabled=bool(level)),
            Command("Edit the board", partial(Edit, level), ("e",), enabled=bool(level)),
        ]
