"""The screen that tests a whole class's solutions, and saves their verdicts as a sheet."""

from collections import Counter
from dataclasses import replace
from functools import partial

from game.core.errors import BadInput, visible
from game.core.jobs import Steps, run_in_thread
from game.core.rules import Rules
from game.core.words import counted
from game.drawing.rules_note import draw_rule_switches
from game.drawing.sprites import draw_thumbnail
from game.features.test_code.base import (
    RUN_KEYS,
    SAFETY_TOPIC,
    JudgeScreen,
    draw_safety_warning,
    look_of_verdict,
)
from game.features.test_code.solution import open_solution
from game.features.test_code.state.class_file import SavedClass, changed_since, file_name_for
from game.judge.report import HEADLINES, Report, sheet_of
from game.judge.source.finding import ClassFolder, SolutionFile, read_class
from game.judge.testing import Options, on_all_cores, report_on_file
from game.screens.desktop import save_sheet
from game.screens.requests import Work
from game.screens.screen import Screen, Show
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control, Request, Topic
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.scroller import Scroller
from game.widgets.theme import (
    BODY,
    BUTTON,
    GAP,
    MAIN_BUTTON_HEIGHT,
    PAD,
    ROW,
    SIDE_WIDTH,
    SMALL,
    TITLE,
)

ROW_HEIGHT = 50
TALLY_ROW_HEIGHT = 21
CHANGED_NOTE = "The file has changed since this run."


def open_class(services: Services, handed_in: ClassFolder) -> Steps[Screen]:
    """Return a class's screen, with the results of its last run, if it has had one."""
    screen = ClassScreen(services, handed_in)
    yield from screen.load()
    return screen


class ClassScreen(JudgeScreen):
    """A list of a class's solutions with the verdict on each, and a button that runs them all."""

    name = "Class"
    topics = (
        Topic("Test them all", "Esc stops a run, and keeps the verdicts that are in.", "r s"),
        Topic(
            "Come back later",
            "Results are kept, for each setting of the rules. Open the same folder again, or "
            "choose the last class on Test my code.",
        ),
        Topic("See one", "Click a row, or Tab to it and press Enter."),
        SAFETY_TOPIC,
    )

    def __init__(self, services: Services, handed_in: ClassFolder) -> None:
        """Open the class's save file and take up its last rules. `load` fetches the reports."""
        super().__init__(services)
        self._class = handed_in
        self._file = services.save_file(file_name_for(handed_in), SavedClass())
        self._rules = self._file.value.rules
        self._reports: dict[SolutionFile, Report] = {}  # under those rules
        self._changed: set[SolutionFile] = set()  # the files that differ from what was tested
        self._scroller = Scroller("class")

    def load(self, rules: Rules | None = None) -> Steps[None]:
        """Show the results that are kept for these rules, or for the present ones."""
        rules = rules or self._rules
        reports = yield from run_in_thread(partial(self._file.value.reports_on, self._class, rules))
        self._changed = yield from run_in_thread(partial(changed_since, reports))
        self._rules = rules
        self._reports = reports

    def _choose_rules(self, rules: Rules) -> Work:
        """Return the work of switching to other rules, and showing the results kept for them."""
        return Work("Reading…", self.load(rules), stopped=None)

    def _show_report(self, file: SolutionFile, report: Report) -> None:
        """Put a fresh report in a file's row, so that the file no longer counts as changed."""
        self._reports[file] = report
        self._changed.discard(file)

    def _save_reports(self, reports: dict[SolutionFile, Report]) -> None:
        """Add some reports to the class's saved results, under the present rules."""
        handed_in, rules = self._class, self._rules
        if reports:
            self._file.update(lambda saved: saved.with_run(handed_in, rules, reports))

    def _run(self) -> Work:
        """Return the work of testing every solution. Verdicts are kept even if it is stopped."""
        new: dict[SolutionFile, Report] = {}

        def on_report(report: Report) -> None:
            """Note and show the report on the next solution. They arrive in the files' order."""
            file = self._class.solutions[len(new)]
            new[file] = report
            self._show_report(file, report)

        def steps() -> Steps[None]:
            """Look for new solutions, test them all, and save the reports, even if stopped."""
            try:
                if self._class.is_the_whole_folder:  # more may have been handed in since
                    self._class = yield from run_in_thread(partial(read_class, self._class.folder))
                options = Options(self._rules)
                tasks = [partial(report_on_file, file, options) for file in self._class.solutions]
                yield from on_all_cores(tasks, on_report)
            except BadInput as error:
                self.open(Page("That did not work", str(error)))
            finally:  # after Esc too, and when the window closes
                self._save_reports(new)

        return Work("Testing…", steps(), detail=counted(len(self._class.solutions), "solution"))

    def _reports_in_order(self) -> list[Report]:
        """Return the reports in the order of the files. Any that is out of date says so."""
        reports = []
        for file in self._class.solutions:
            if report := self._reports.get(file):
                if file in self._changed:
                    report = replace(report, warnings=(CHANGED_NOTE, *report.warnings))
                reports.append(report)
        return reports

    def _save_sheet(self) -> Work:
        """Return the work of saving the verdicts as a spreadsheet, with a row for each solution."""
        make_rows = partial(sheet_of, self._reports_in_order())
        return save_sheet(self, self._class.folder.name, make_rows)

    def _open_solution(self, file: SolutionFile) -> Work:
        """Return the work of opening one student's solution on its own screen, with its verdict."""
        report = self._reports.get(file)

        def update(new: Report) -> None:
            """Show and save a report from that screen, if it is for this file and these rules."""
            is_same_file = new.source and new.source.path == file.path.absolute()
            if is_same_file and new.rules == self._rules:
                self._show_report(file, new)
                self._save_reports({file: new})

        def steps() -> Steps[Request | None]:
            """Return the request to show the solution, or say why it is unreadable and give None.

            If the file has gone, the code in its last report is shown instead.
            """
            try:
                source = file.read()
            except BadInput as error:
                if not (report and report.source):
                    self.open(Page("That could not be read", f"{visible(file.name)}: {error}"))
                    return None
                source = report.source  # the file has gone, but its verdict can still be seen
            screen = yield from open_solution(self.services, source, report, update)
            return Show(screen)

        return Work("Opening…", steps())

    def draw(self, frame: Frame) -> None:
        """Draw a row for each solution with its verdict, and the side panel for the whole class."""
        body, _ = self.header(frame, "Test a class", visible(self._class.folder.name))
        side = body.take_right(SIDE_WIDTH + 20, GAP)
        frame.panel(side)
        frame.panel(body)
        count = len(self._class.solutions)
        for index, row in self._scroller.rows(frame, body.inset(8), count, ROW_HEIGHT):
            self._draw_row(frame, row.inset(3), index)
        self._draw_side(frame, side.inset(PAD))

    def _draw_row(self, frame: Frame, row: Box, index: int) -> None:
        """Draw one solution's row: its name, its verdict, the reason, and any failing board."""
        theme = frame.theme
        name = f"solution {index}"
        file = self._class.solutions[index]
        report = self._reports.get(file)
        frame.add(Control(name, row, partial(self._open_solution, file)))
        if frame.is_hovered(name):
            frame.panel(row, theme.raised, 9)
        row = row.inset(8, 2)
        icon, colour = look_of_verdict(report.verdict, theme) if report else ("code", theme.muted)
        frame.icon(icon, row.take_left(22, 10).centre, 22, colour)
        picture = row.take_right(84, 10)
        if report and report.grid:
            draw_thumbnail(frame, picture, report.grid, diagonals=self._rules.diagonals)
        is_changed = file in self._changed
        if is_changed:
            detail = CHANGED_NOTE
        elif report:
            detail = report.why or report.symptom
        else:
            detail = "Not run yet"
        upper, lower = row.rows(2) if detail else (row, row)
        if report:
            label = frame.text(_in_brief(report), upper, SMALL, colour, "right")
            upper.take_right(label.w, 8)
        frame.text(visible(file.name), upper, BODY)
        frame.text(visible(detail), lower, SMALL, theme.accent if is_changed else theme.muted)

    def _draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the side panel: how many passed, a tally of faults, the rules and the buttons."""
        total = len(self._class.solutions)
        reports = self._reports_in_order()
        is_done = len(reports) == total
        run = Command("Run again" if reports else "Run them all", self._run, RUN_KEYS, icon="play")
        save = Command(
            "Save the sheet", self._save_sheet, ("s",), enabled=bool(reports), icon="export"
        )
        first, second = (save, run) if is_done and not self._changed else (run, save)
        button(frame, box.take_bottom(MAIN_BUTTON_HEIGHT, 8), first, "primary", style=BUTTON)
        button(frame, box.take_bottom(ROW, 12), second)
        draw_safety_warning(frame, box)
        draw_rule_switches(frame, box.take_bottom(96, 8), 30, self._rules, self._choose_rules)
        passed = sum(report.verdict == "pass" for report in reports)
        heading = f"{passed:,} of {total:,} passed" if reports else counted(total, "solution")
        frame.text(heading, box.take_top(32, 4), TITLE)
        if others := self._class.passed_over:
            words = f"Left out, as not .py, .java or .cpp: {visible(', '.join(others))}"
            frame.paragraph(words, box.take_bottom(38, 4), SMALL, frame.theme.muted)
        faults = Counter(_in_brief(report) for report in reports if report.verdict != "pass")
        if reports and not is_done:
            faults["Not run"] = total - len(reports)
        _draw_tally(frame, box, faults)


def _draw_tally(frame: Frame, box: Box, faults: Counter[str]) -> None:
    """Draw each fault with its count, commonest first. Those that do not fit become "Others"."""
    listed = faults.most_common()
    rows = int(box.h // TALLY_ROW_HEIGHT)
    if len(listed) > rows:
        others = sum(count for _, count in listed[rows - 1 :])
        listed[rows - 1 :] = [("Others", others)]
    for fault, count in listed:
        row = box.take_top(TALLY_ROW_HEIGHT)
        frame.text(f"{count:,}", row.take_left(30, 8), BODY, frame.theme.accent, "right")
        frame.text(fault, row, BODY)


def _in_brief(report: Report) -> str:
    """Return a few words for a report: its likely cause if that is known, or else its verdict."""
    return report.cause.title if report.cause else HEADLINES[report.verdict]
