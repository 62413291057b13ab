"""The screen that shows one solution's code, runs it, and gives the verdict."""

from collections.abc import Callable
from functools import partial

from game.core.errors import BadInput, quoted
from game.core.jobs import Steps, run_in_thread
from game.core.level import Level
from game.features.test_code.base import RUN_KEYS, SAFETY_TOPIC, JudgeScreen
from game.features.test_code.code_panel import CodePanel
from game.features.test_code.delivery import DeliverCode
from game.features.test_code.lead_view import LeadView
from game.features.test_code.next_steps import NextSteps, draw_primary_button
from game.features.test_code.readiness import draw_readiness
from game.features.test_code.starters import open_fresh_starter
from game.features.test_code.state.followed_code import FollowedCode
from game.features.test_code.state.line_search import LineSearch
from game.features.test_code.verdict_view import VerdictView
from game.features.test_code.watch import open_watch
from game.files.reading import Reading
from game.judge.problems import Variant
from game.judge.report import Report
from game.judge.source.class_work import StudentWork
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
    screen = SolutionScreen(services, code, report, on_report)
    yield from run_in_thread(partial(load_lexer, tested.language))
    yield from screen.panel.load(code, variant)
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
        report: Report | None,
        on_report: Callable[[Report], None],
    ) -> None:
        """Show some code and a class's `report` on it, if any. New reports go to `on_report`."""
        super().__init__(services)
        self.panel = CodePanel(services, code, self._open_instead, is_own=not (code.work or report))
        self._on_report = on_report
        self._lead_view = LeadView()
        # These two are set while there is a verdict.
        self._verdict = VerdictView(report) if report else None
        self._search = LineSearch(report) if report else None
        self._has_run = False  # whether Run has been pressed here, as well as for a whole class

    @property
    def source(self) -> Source:
        """The code as it was last read, which may be older than its file and the editor."""
        return self.panel.code.source

    def _open_instead(self, source: Source) -> Work:
        """Return the work of showing another solution of the player's, for the same problem."""

        def steps() -> Steps[None]:
            """Load the code in a new panel, which then takes the place of the present one."""
            panel = CodePanel(self.services, FollowedCode(source), self._open_instead, is_own=True)
            yield from panel.load(panel.code, self.panel.variant)
            self.panel = panel

        return self._start_over(steps())

    def _choose(self, variant: Variant) -> Work:
        """Return the work of making the code, as it is now saved, ready for a variant."""
        return self._start_over(self.panel.reload(variant))

    def _start_over(self, loading: Steps[None]) -> Work:
        """Forget the verdict, and return the work of loading code for a new test."""
        self._stop()
        self._verdict = self._search = None
        return Work("Reading…", loading, stopped=None)

    def _stop(self) -> None:
        """End all that goes on in the background, so that no child process is left."""
        self.panel.stop()
        if self._search:
            self._search.stop()

    def leave(self) -> None:
        """End any search, and see that typing is on the disk."""
        self._stop()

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
        if not self.panel.can_be_watched or len(reading.levels) > 1:
            return super().receive(reading, source)
        level = reading.levels[0]
        run = Command("Run", lambda: SeeAnswers((level,), partial(self._watch, level)))
        size = f"{level.grid.height}×{level.grid.width}"
        text = f"This runs {quoted(self.panel.code.name)} on that {size} board, for you to watch."
        self.open(Question("Run your code on it?", text, [run]))
        return None

    def tick(self, seconds: float) -> bool | Request:
        """Follow the file, the search and any celebration, and return whether to draw again.

        If the code has been changed outside, return the work of loading it. But while there is a
        verdict, that stays, and the change is only noted.
        """
        panel, is_saved = self.panel, False
        if panel.is_time_to_look(seconds):
            is_saved = panel.catch_up()
            if is_saved and not self._verdict:
                return self._choose(panel.variant)
            if not self._verdict:
                panel.start_reloading()
        is_celebrating = self._verdict and self._verdict.celebrate(seconds, self.services)
        return any((is_saved, panel.advance_reloading(), self._advance_search(), is_celebrating))

    def _advance_search(self) -> bool:
        """Look in on the search for the line to change, and return whether it has just ended."""
        try:
            if not (self._search and self._search.advance()):
                return False
        except BadInput as error:
            self._stop()
            self.services.tell(str(error))
            return True
        if not self.panel.has_changed:  # or the report would pass for one on the newer code
            self._on_report(self._search.report)
        return True

    def _run(self, variant: Variant | None = None) -> Work:
        """Return the work of testing the code as it is saved, on the present variant or another.

        It ends with the verdict. The search for the line to change then goes on by itself.
        """
        chosen = variant or self.panel.variant

        def steps() -> Steps[None]:
            """Reread and test the code, show the verdict, and start the search."""
            code = self.panel.reread(chosen.problem)
            options = Options(chosen.rules, problem=chosen.problem)
            test = partial(report_on_source, code.source, options)
            if code.work:
                test = partial(report_on_student, code.work, options)
            [report] = yield from on_all_cores([test])
            yield from self.panel.load(code, chosen)
            self._verdict, self._search = VerdictView(report, is_new=True), LineSearch(report)
            self._search.start()
            self._has_run = True
            self._on_report(report)
            self.services.sound(Cue.RIGHT if report.verdict == "pass" else Cue.WRONG)

        self._stop()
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

        return Work(title, steps_or_dialog(), detail=self.panel.code.name)

    def _watch(self, level: Level, tested: Source | None = None) -> Work:
        """Return the work of running the code on a level's board, and playing that back.

        It is the code as it is now saved, unless the code that was `tested` is given.
        """
        rules, problem = self.panel.variant.rules, self.panel.variant.problem

        def steps() -> Steps[Request]:
            """Record the code, and return the request to show the playback."""
            source = tested or self.panel.reread(problem).source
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
        # A button shows its first key, and R would only be typed.
        run_keys = ("f5",) if self.panel.is_typed_in(frame) else RUN_KEYS
        if verdict and search:
            self._lead_view.draw(frame, body, search, self.source, self.panel.line_now)
            lead = search.shown_lead
            self.panel.draw(frame, body, lead.line if lead else None, search.report.line)
            next_steps = self._next_steps(search, run_keys)
            next_steps.draw(frame, verdict.draw(frame, side, next_steps.height))
            verdict.draw_celebration(frame)
            return
        self.panel.draw_before_a_run(frame, body)
        frame.panel(side)
        side = side.inset(PAD)
        draw_primary_button(frame, side, Command("Run", self._run, run_keys, icon="play"))
        draw_readiness(frame, side, self.panel, self._choose)

    def _draw_header(self, frame: Frame, report: Report | None) -> Box:
        """Draw the top bar, which names the problem, and return the box under it."""
        problem, more = self.panel.variant.problem, self._more_commands(report)
        if not self.panel.is_own:
            return self.header(frame, problem.title, "Test a class", more=more)[0]
        body, place = self.header(frame, problem.title, "Test my code", more=more, room=176)
        start = OpenJudge(variant=Variant(problem.name))
        button(frame, place, Command("Another solution", partial(Instead, start), ("n",)))
        return body

    def _next_steps(self, search: LineSearch, run_keys: tuple[str, ...]) -> NextSteps:
        """Return what can be done after the verdict."""
        return NextSteps(
            search,
            run=self._run,
            run_keys=run_keys,
            watch=self._watch_command(search.report),
            named_for=self.panel.named_for,
            choose=self._choose if self.panel.is_own else None,
            open_page=self.open,
            is_saved_since=self.panel.has_changed,
        )

    def _watch_command(self, report: Report) -> Command | None:
        """Return the command to watch the code on its failing board, or with none on any level.

        It is None if the code cannot be watched.
        """
        if not self.panel.can_be_watched or report.verdict == "unrunnable":
            return None
        if not report.level:
            return self._watch_level_command()
        if self._has_run:
            watch_it_fail = partial(self._watch, report.level, self.source)
            return Command("Watch it fail", watch_it_fail, ("v",), icon="eye")
        return Command("Run it and watch", partial(self._watch, report.level), ("v",), icon="eye")

    def _watch_level_command(self) -> Command:
        """Return the command that lets the player choose a level to watch the code on."""
        choose = partial(ChooseLevel, "Watch your code on…", "Run on this level", self._watch)
        return Command("Watch on a level…", choose, ("l",), self.panel.can_be_watched, "eye")

    def _more_commands(self, report: Report | None) -> list[Command]:
        """Return the entries of the header's More menu."""
        level = report.level if report else None
        share = partial(self.services.share, level) if level else lambda: None
        path, variant = self.source.path, self.panel.variant
        # Only the folder: on Windows, opening a .py file runs it.
        show = partial(show_outside, self.services, path.parent) if path else lambda: None
        start_over = partial(self._choose, variant)
        fresh = partial(open_fresh_starter, self, variant.problem, self.source.language)
        return [
            Command("Open another solution…", partial(OpenFile, "code"), ("ctrl+o",)),
            Command("Make a fresh starter", fresh, enabled=self.panel.is_own),
            Command("Show its folder", show, ("f",), enabled=bool(path)),
            Command("Change the problem or rules", start_over, ("u",), enabled=bool(report)),
            self._watch_level_command(),
            Command("Copy the board", share, ("ctrl+c",), enabled=bool(level)),
            Command("Edit the board", partial(Edit, level), ("e",), enabled=bool(level)),
        ]
