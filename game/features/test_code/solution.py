"""The screen that shows one solution's code, runs it, and gives the verdict."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.core.errors import BadInput, quoted, within
from game.core.jobs import Steps, run_in_thread, scale_progress
from game.core.level import Level
from game.core.rules import SLIDE_ONLY, Rules
from game.drawing.rules_note import draw_rule_switches
from game.features.test_code.base import RUN_KEYS, SAFETY_TOPIC, JudgeScreen, draw_safety_note
from game.features.test_code.delivery import DeliverCode
from game.features.test_code.source_view import SourceView
from game.features.test_code.verdict_view import VerdictView
from game.features.test_code.watch import open_watch
from game.files.downloads.sites import short_name
from game.files.literals import LANGUAGES
from game.files.reading import Reading
from game.files.saves.documents import stamp_of
from game.judge.recording import Recording
from game.judge.report import Report
from game.judge.source.class_work import StudentWork
from game.judge.source.entry import Entry
from game.judge.source.finding import entry_of
from game.judge.source.text import Source, Unrunnable, read_solution
from game.judge.testing import (
    Options,
    on_all_cores,
    recording_of,
    report_on_source,
    report_on_student,
)
from game.screens.desktop import show_outside
from game.screens.requests import ChooseLevel, Edit, OpenFile, SeeAnswers, Work
from game.screens.screen import Screen, Show
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.buttons import button, button_row
from game.widgets.controls import Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.syntax import load_lexer
from game.widgets.theme import (
    BODY,
    BUTTON,
    GAP,
    HEADING,
    MAIN_BUTTON_HEIGHT,
    PAD,
    ROW,
    SMALL,
    TITLE,
)

SECONDS_BETWEEN_LOOKS = 0.5  # at the file, to see whether it has been saved


def open_solution(
    services: Services,
    source: Source,
    report: Report | None = None,
    on_report: Callable[[Report], None] = lambda _: None,
    work: StudentWork | None = None,
) -> Steps[Screen]:
    """Return the screen for one solution, which passes each new report to `on_report`.

    If an earlier `report` is given, it is shown with the code that it is about. `work` is all
    that the student handed in, if the solution is one of a class's.
    """
    tested = report.source if report and report.source else source
    is_saved_since = tested != source
    screen = SolutionScreen(
        services, tested, report, on_report, work, is_saved_since=is_saved_since
    )
    yield from run_in_thread(partial(load_lexer, tested.language))
    yield from screen.load(tested)
    return screen


class SolutionScreen(JudgeScreen):
    """A solution's code, beside either what Run will do or the verdict of the last run."""

    name = "My code"
    topics = (
        Topic(
            "Test it",
            "Each run reads the file again: edit it in your own editor, save, and press R.",
            "enter r u",
        ),
        Topic("See why", "Python can be watched, on the failing board or on any level.", "v l"),
        Topic("Use the failing board", keys="ctrl+c e"),
        Topic("Find the file", keys="f"),
        SAFETY_TOPIC,
    )

    def __init__(
        self,
        services: Services,
        source: Source,
        report: Report | None,
        on_report: Callable[[Report], None],
        work: StudentWork | None,
        *,
        is_saved_since: bool,
    ) -> None:
        """Show some code and any earlier `report` on it, and pass new reports to `on_report`.

        `work` is all that a student handed in, if the code is theirs. `is_saved_since` means that
        the file has changed since the report.
        """
        super().__init__(services)
        self._code = SourceView(source)
        self._rules = report.rules if report else SLIDE_ONLY
        self._verdict = VerdictView(report) if report else None
        self._entry: Entry | Unrunnable | None = None  # the function to call, or why there is none
        self._recording: Recording | None = None  # of the code on the failing board
        self._stamp = stamp_of(source.path) if source.path else None  # of the file, when read
        self._is_saved_since = is_saved_since  # whether the file has changed since the verdict
        self._since_last_look = 0.0  # seconds
        self._on_report = on_report
        self._work = work

    @property
    def source(self) -> Source:
        """The code that is on show, which may be older than its file."""
        return self._code.source

    @property
    def _name(self) -> str:
        """What to call the code: its file's name, after its student's if it is one of a class's."""
        if not self._work:
            return self.source.name
        names = (self._work.student.name, short_name(self.source.name))
        return "  ·  ".join(dict.fromkeys(names))  # a loose file's name is its student's too

    @property
    def _can_watch(self) -> bool:
        """Whether the code can be played back: it must be Python, with a function to call."""
        return self.source.language == "python" and isinstance(self._entry, Entry)

    def load(self, source: Source) -> Steps[None]:
        """Show some code, and find the function in it that a test would call. Nothing is run."""
        try:
            self._entry = yield from run_in_thread(partial(entry_of, source, self._rules))
        except Unrunnable as why:
            self._entry = why
        if source != self.source:
            self._code = SourceView(source)

    def _start_over(self, source: Source, rules: Rules) -> Work:
        """Forget the verdict, and return the work of showing this code under these rules."""
        self._verdict = self._recording = None
        self._rules = rules
        self._is_saved_since = False
        self._stamp = stamp_of(source.path) if source.path else None
        return Work("Reading…", self.load(source), stopped=None)

    def receive_code(self, delivery: DeliverCode) -> Request | None:
        """Return the work of showing a pasted or dropped solution here, under the same rules.

        For a class's solutions, return the request to open them in place of this screen.
        """
        if isinstance(delivery.code, Source):
            self._work = None
            return self._start_over(delivery.code, self._rules)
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
        text = f"This runs {quoted(self._name)} on that {size} board, for you to watch."
        self.open(Question("Run your code on it?", text, [run]))
        return None

    def tick(self, seconds: float) -> bool | Request:
        """Look now and then at whether the file has been saved, and return False if it has not.

        If it has, return the work of loading it again. But a verdict stays with the code that it is
        about, so while there is one, only note the save and return True.
        """
        self._since_last_look += seconds
        path = self.source.path
        if not path or self._is_saved_since or self._since_last_look < SECONDS_BETWEEN_LOOKS:
            return False
        self._since_last_look = 0
        if stamp_of(path) == self._stamp:
            return False
        if self._verdict:
            self._is_saved_since = True
            return True
        with suppress(BadInput):  # an editor may be in the middle of saving
            return self._start_over(self._reread_source(), self._rules)
        return False

    def _reread_source(self) -> Source:
        """Return the code that is in the file now, or the pasted code if there is no file.

        Raises BadInput if the file cannot be read.
        """
        source = self.source
        with within(str(source.path or source.name)):
            if self._work:
                return self._work.read()
            return read_solution(source.path, source.name) if source.path else source

    def _run(self) -> Work:
        """Return the work of testing the code as it is saved, and showing the verdict.

        Python that fails on a board is also recorded on that board, ready to be watched.
        """

        def steps() -> Steps[None]:
            """Reread and test the code, record a failing run of Python, and show the verdict."""
            stamp = stamp_of(self.source.path) if self.source.path else None
            source = self._reread_source()
            options = Options(self._rules)
            test = partial(report_on_source, source, options)
            if self._work:
                test = partial(report_on_student, self._work, options)
            [report] = yield from scale_progress(on_all_cores([test]), 0, 0.95)
            recording = None
            if report.level and source.language == "python":
                with suppress(Unrunnable):  # the verdict stands without it
                    recording = yield from self._record(source, report.level)
            yield from self.load(source)
            self._verdict = VerdictView(report)
            self._recording = recording
            self._stamp = stamp
            self._is_saved_since = False
            self._on_report(report)
            self.services.sound(Cue.RIGHT if report.verdict == "pass" else Cue.WRONG)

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

        return Work(title, steps_or_dialog(), detail=self._name)

    def _record(self, source: Source, level: Level) -> Steps[Recording]:
        """Run Python code on a level's board, and return a recording of each line that ran."""
        task = partial(recording_of, source, Options(self._rules), level.grid)
        [recording] = yield from on_all_cores([task])
        return recording

    def _watch(self, level: Level, recording: Recording | None = None) -> Work:
        """Return the work of opening the screen that plays back the code on a level's board.

        It runs the code first, unless a `recording` on that board is given.
        """

        def steps() -> Steps[Request]:
            """Return the request to show the playback, recording the code first if need be."""
            run = recording or (yield from self._record(self._reread_source(), level))
            screen = yield from open_watch(self.services, run, self._rules, level, self._run)
            return Show(screen)

        return self._work_with_errors_shown("Opening…" if recording else "Running…", steps)

    def draw(self, frame: Frame) -> None:
        """Draw the code, and beside it the verdict or, before a run, whether it is ready to test.

        The line at fault is lit, or else the line of the function to be called.
        """
        report = self._verdict.report if self._verdict else None
        note = f"{self._name}  ·  {LANGUAGES[self.source.language]}"
        body, _ = self.header(frame, "Test my code", note, more=self._more_commands(report))
        side = body.take_right(max(410, body.w * 0.4), GAP)
        frame.panel(side)
        faulty_line = report.line if report else getattr(self._entry, "line", None)
        entry_line = self._entry.function.line if isinstance(self._entry, Entry) else None
        self._code.draw(frame, body, faulty_line or entry_line, is_at_fault=bool(faulty_line))
        frame.offer(*self._code.scroller.commands())
        side = side.inset(PAD)
        run = Command("Run again" if report else "Run", self._run, RUN_KEYS, icon="play")
        if self._verdict and report:
            self._draw_buttons(frame, side, report, run)
            self._verdict.draw(frame, side)
        else:
            _draw_primary_button(frame, side, run)
            self._draw_readiness(frame, side)

    def _draw_readiness(self, frame: Frame, box: Box) -> None:
        """Draw the panel before a run: what will be called, or why nothing can, and the rules."""
        theme, entry = frame.theme, self._entry
        draw_safety_note(frame, box)
        if isinstance(entry, Entry):
            frame.text("Ready to test", box.take_top(32, 6), TITLE)
            words = f"Run calls {entry} on hundreds of boards, from the smallest up."
            frame.flow(self.source.with_cells_named(words), box, BODY, gap=8)
        else:
            frame.text("Not ready yet", box.take_top(32, 6), TITLE, theme.accent)
            frame.paragraph(self.source.with_cells_named(str(entry)), box.take_top(84, 8), BODY)
        if path := self.source.path:
            how = f"Edit {path} in your own editor. Each run picks up what you saved."
            frame.paragraph(how, box.take_top(72, 10), SMALL, theme.muted)
        elif not self._work:
            frame.flow("To change it, paste it again.", box, SMALL, theme.muted, 24)
        frame.text("For a variant of the problem", box.take_top(26, 4), HEADING)
        draw_rule_switches(frame, box, 32, self._rules, partial(self._start_over, self.source))

    def _draw_buttons(self, frame: Frame, box: Box, report: Report, run: Command) -> None:
        """Draw the buttons under a verdict, in strips taken off the bottom of `box`.

        Watch is the main one, unless the code cannot be watched or its file has been saved since.
        """
        can_watch = self._can_watch and report.verdict != "unrunnable"
        watch = None
        if can_watch and report.level:
            label = "Watch it fail" if self._recording else "Run it on this board, and watch"
            watch = Command(
                label, partial(self._watch, report.level, self._recording), ("v",), icon="eye"
            )
        elif can_watch:
            watch = self._watch_level_command()
        first, second = (run, watch) if self._is_saved_since or not watch else (watch, run)
        _draw_primary_button(frame, box, first)
        copy = self._copy_board_command(report)
        others = [command for command in (second, copy) if command and command.enabled]
        if others:
            button_row(frame, box.take_bottom(ROW, 10), others)
        if self._is_saved_since:
            words = "The file has been saved since this run."
            frame.text(words, box.take_bottom(20, 6), SMALL, frame.theme.accent)

    def _watch_level_command(self) -> Command:
        """Return the command that lets the player choose a level to watch the code on."""
        choose = partial(ChooseLevel, "Watch your code on…", "Run on this level", self._watch)
        return Command("Watch on a level…", choose, ("l",), enabled=self._can_watch, icon="eye")

    def _copy_board_command(self, report: Report | None) -> Command:
        """Return the command that copies the failing board's share code, disabled without one."""
        level = report.level if report else None
        share = partial(self.services.share, level) if level else lambda: None
        return Command("Copy the board", share, ("ctrl+c",), enabled=bool(level), icon="copy")

    def _more_commands(self, report: Report | None) -> list[Command]:
        """Return the entries of the header's More menu."""
        level = report.level if report else None
        path = self.source.path
        # Only the folder: on Windows, opening a .py file runs it.
        show = partial(show_outside, self.services, path.parent) if path else lambda: None
        start_over = partial(self._start_over, self.source, self._rules)
        return [
            Command("Open another solution…", partial(OpenFile, "code"), ("ctrl+o",)),
            Command("Show its folder", show, ("f",), enabled=bool(path)),
            Command("Change the rules", start_over, ("u",), enabled=bool(report)),
            self._watch_level_command(),
            self._copy_board_command(report),
            Command("Edit the board", partial(Edit, level), ("e",), enabled=bool(level)),
        ]


def _draw_primary_button(frame: Frame, box: Box, command: Command) -> None:
    """Draw the main button in a strip taken off the bottom of `box`, and have Enter press it."""
    frame.offer(replace(command, shortcuts=("enter",), listed=False))
    button(frame, box.take_bottom(MAIN_BUTTON_HEIGHT, 8), command, "primary", style=BUTTON)
