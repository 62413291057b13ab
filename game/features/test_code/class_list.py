"""The screen that tests a whole class's solutions, and saves their verdicts and feedback."""

from collections import Counter
from dataclasses import replace
from functools import partial
from importlib import import_module

from game.core.errors import BadInput, as_sentence, visible
from game.core.jobs import Steps, run_in_thread
from game.core.words import counted
from game.features.test_code.base import (
    CHANGED_NOTE,
    RUN_KEYS,
    SAFETY_TOPIC,
    JudgeScreen,
    draw_safety_note,
)
from game.features.test_code.class_rows import draw_student, draw_tally, in_brief
from game.features.test_code.problem_choice import (
    draw_problem_choice,
    draw_variant_switches,
    height_of_switches,
)
from game.features.test_code.solution import open_solution
from game.features.test_code.state.class_file import SavedClass, SavedReport, file_name_for
from game.files.downloads.sites import Student
from game.files.saves.documents import file_stem
from game.judge.class_sheet import recursion_note, sheet_of
from game.judge.problems import Variant
from game.judge.report import Report
from game.judge.running import sandbox
from game.judge.running.process import Workplace
from game.judge.source.class_work import ClassWork, StudentWork, read_class
from game.judge.testing import Options, followed_by_lead, on_all_cores, report_on_student
from game.judge.trial import Progress
from game.screens.desktop import new_file, save_sheet, say_saved
from game.screens.requests import Work
from game.screens.screen import Screen, Show
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.scroller import Scroller
from game.widgets.theme import (
    BUTTON,
    GAP,
    HEADING,
    MAIN_BUTTON_HEIGHT,
    PAD,
    ROW,
    SIDE_WIDTH,
    SMALL,
    TITLE,
)

ROW_HEIGHT = 50
CHOICE_WIDTH = 270
NOTE_HEIGHT = 38  # two lines
MOST_LEFT_OUT_LISTED = 30  # more than fit on those lines


def open_class(services: Services, handed_in: ClassWork, variant: Variant) -> Steps[Screen]:
    """Return a class's screen, as it was left. A new class is ready to be tested on `variant`."""
    screen = ClassScreen(services, handed_in, variant)
    yield from screen.load()
    return screen


def _listed_for(handed_in: ClassWork, variant: Variant) -> Steps[tuple[StudentWork, ...]]:
    """Return each student's work, with the files that are likeliest to solve this problem."""
    works = (work.for_problem(variant.problem) for work in handed_in.students)
    return run_in_thread(lambda: tuple(works))


class ClassScreen(JudgeScreen):
    """A list of a class's students with the verdict on each, and a button that runs them all."""

    name = "Class"
    topics = (
        Topic("Test them all", "Esc stops a run, and keeps the verdicts that are in.", "r p"),
        Topic("Keep the results", "Save a sheet, or a page to send to each student.", "s f"),
        Topic(
            "Come back later",
            "Results are kept, for each problem and its rules. Open the same zip or folder again, "
            "or choose the last class on Test my code.",
        ),
        Topic("See one", "Click a row, or Tab to it and press Enter."),
        SAFETY_TOPIC,
    )

    def __init__(self, services: Services, handed_in: ClassWork, variant: Variant) -> None:
        """Take up the class's saved variant, or else `variant`. `load` fetches the reports."""
        super().__init__(services)
        self._class = handed_in
        self._file = services.save_file(file_name_for(handed_in), SavedClass())
        self._variant = self._file.value.variant if self._file.value.paths else variant
        self._reports: dict[Student, Report] = {}  # for that variant
        self._listed = handed_in.students  # each with the likeliest files for that problem
        self._changed: set[Student] = set()  # those whose code differs from what was tested
        self._is_trusted = False  # whether the teacher has agreed to run them with no sandbox
        self._scroller = Scroller("class")

    def load(self) -> Steps[None]:
        """Show the results that are kept for the present variant."""
        saved, handed_in, variant = self._file.value, self._class, self._variant
        reports = yield from run_in_thread(partial(saved.reports_on, handed_in, variant))
        self._changed = yield from run_in_thread(partial(saved.changed_since, handed_in, variant))
        self._reports = reports
        self._listed = yield from _listed_for(handed_in, variant)

    def _choose(self, variant: Variant) -> Work:
        """Remember another problem or other rules, and return the work of showing their results."""
        handed_in = self._class
        self._variant, self._reports = variant, {}
        self._file.update(lambda saved: saved.with_run(handed_in, variant, {}), is_work=False)
        return Work("Reading…", self.load(), stopped=None)

    def _show_report(self, student: Student, report: Report) -> None:
        """Put a fresh report in a student's row, so that it no longer counts as changed."""
        self._reports[student] = report
        self._changed.discard(student)

    def _save_reports(self, reports: dict[Student, SavedReport]) -> None:
        """Add some reports to the class's saved results, for the present variant."""
        handed_in, variant = self._class, self._variant
        if reports:
            self._file.update(lambda saved: saved.with_run(handed_in, variant, reports))

    def _run_if_safe(self) -> Work | None:
        """Return the work of testing the class. With no sandbox, ask first, and return None."""
        shown = sandbox.protection()
        if shown.holds_for_files or self._is_trusted:
            return self._run()

        def trust_and_run() -> Work:
            """Remember that the teacher has agreed, and return the work of testing the class."""
            self._is_trusted = True
            return self._run()

        agree = Command("I trust it: run", trust_and_run, ("t",))
        text = f"{shown.words} Go on only if you have read the code, or this computer is a spare."
        self.open(Question("Run their code with no sandbox?", text, [agree]))
        return None

    def _run(self) -> Work:
        """Return the work of testing every student. Verdicts are kept even if it is stopped."""
        options = Options(self._variant.rules, problem=self._variant.problem)
        new: dict[Student, SavedReport] = {}

        def test(work: StudentWork, workplace: Workplace, progress: Progress) -> tuple[str, Report]:
            """Return the digest of a student's code, and the report on it with any lead."""
            task = partial(report_on_student, work, options)
            return work.digest(), followed_by_lead(task, options, workplace, progress)

        def on_result(result: tuple[str, Report]) -> None:
            """Note and show the report on the next student. They arrive in the list's order."""
            digest, report = result
            student = self._class.students[len(new)].student
            new[student] = SavedReport.of(report, digest)
            self._show_report(student, report)

        def steps() -> Steps[None]:
            """Look for new work, test it all, and save the reports, even if stopped."""
            try:
                handed_in = yield from run_in_thread(partial(read_class, self._class.paths))
                self._listed = yield from _listed_for(handed_in, self._variant)
                self._class = handed_in
                tasks = [partial(test, work) for work in self._class.students]
                yield from on_all_cores(tasks, on_result)
            except BadInput as error:
                self.open(Page("That did not work", str(error)))
            finally:  # after Esc too, and when the window closes
                self._save_reports(new)

        return Work("Testing…", steps(), detail=counted(len(self._class.students), "student"))

    def _reports_in_order(self) -> list[Report]:
        """Return the reports in the order of the list. Any that is out of date says so."""
        reports = []
        for work in self._class.students:
            if report := self._reports.get(work.student):
                if work.student in self._changed:
                    report = replace(report, warnings=(CHANGED_NOTE, *report.warnings))
                reports.append(report)
        return reports

    def _save_sheet(self) -> Work:
        """Return the work of saving the verdicts as a spreadsheet, with a row for each student."""
        students = [work.student for work in self._class.students]
        make_sheet = partial(sheet_of, self._reports_in_order(), students)
        return save_sheet(self, self._class.title, make_sheet)

    def _save_feedback(self) -> Work:
        """Return the work of saving a new folder, with a page of feedback for each student."""

        def steps() -> Steps[None]:
            """Write the pages, then say where they are or why they were not saved."""
            # It is slow to import, and would hold up a frame.
            yield from run_in_thread(partial(import_module, "game.export.pdf.feedback"))
            from game.export.pdf.feedback import write_feedback

            reports = self._reports_in_order()
            try:
                folder = new_file(self.services, f"{file_stem(self._class.title)}-feedback")
                yield from write_feedback(reports, folder)
            except BadInput as error:
                self.open(Page("No feedback was saved", str(error)))
            else:
                say_saved(self, folder, f"{counted(len(reports), 'page')} of feedback")

        return Work("Saving…", steps())

    def _open_solution(self, work: StudentWork) -> Work:
        """Return the work of opening one student's solution on its own screen, with its verdict."""
        student, problem = work.student, self._variant.problem
        report = self._reports.get(student)

        def update(new: Report) -> None:
            """Show and save a report from that screen, if it is on this student and variant."""
            if new.student == student and new.variant == self._variant:
                self._show_report(student, new)
                self._save_reports({student: SavedReport.of(new, work.digest())})

        def steps() -> Steps[Request | None]:
            """Return the request to show the solution, or say why there is none and give None.

            If the file has gone, the code in its last report is shown instead.
            """
            try:
                source = yield from run_in_thread(lambda: work.for_problem(problem).read())
            except BadInput as error:
                if not (report and report.source):
                    reason = report.message if report else as_sentence(error)
                    self.open(Page(visible(student.name), visible(reason)))
                    return None
                return Show((yield from open_solution(self.services, report.source, report)))
            opening = open_solution(
                self.services, source, report, variant=self._variant, on_report=update, work=work
            )
            return Show((yield from opening))

        return Work("Opening…", steps())

    def draw(self, frame: Frame) -> None:
        """Draw a row for each student with their verdict, and the side panel for the class."""
        body, _ = self.header(frame, self._variant.problem.title, "Test a class")
        side = body.take_right(SIDE_WIDTH + 20, GAP)
        frame.panel(side)
        frame.panel(body)
        reports = self._reports_in_order()
        box = body.inset(8)
        top = box.take_top(ROW + 2, 6).inset(4, 3)
        draw_problem_choice(frame, top.take_right(CHOICE_WIDTH, 8), self._variant, self._choose)
        frame.text(visible(self._class.title), top.inset(7, 0), HEADING)
        self._draw_notes(frame, box, reports)
        for index, row in self._scroller.rows(frame, box, len(self._class.students), ROW_HEIGHT):
            work = self._class.students[index]
            name = f"student {index}"
            row = row.inset(3)
            frame.add(Control(name, row, partial(self._open_solution, work)))
            if frame.is_hovered(name):
                frame.panel(row, frame.theme.raised, 9)
            report = self._reports.get(work.student)
            is_changed = work.student in self._changed
            draw_student(frame, row.inset(8, 2), self._listed[index], report, is_changed)
        self._draw_side(frame, side.inset(PAD), reports)

    def _draw_notes(self, frame: Frame, box: Box, reports: list[Report]) -> None:
        """Draw what is said once for the whole class, in a strip taken off the bottom of `box`."""
        notes = [recursion_note(reports)]
        if left_out := self._class.left_out[:MOST_LEFT_OUT_LISTED]:
            notes.append(f"Left out, as no student’s: {visible(', '.join(left_out))}")
        notes = [note for note in notes if note]
        heights = [min(NOTE_HEIGHT, frame.height_of(it, box.w - 24, SMALL)) + 2 for it in notes]
        if notes:
            strip = box.take_bottom(sum(heights) + 12, 6)
            frame.panel(strip, frame.theme.raised, 9)
            strip = strip.inset(12, 6)
            for note, height in zip(notes, heights, strict=True):
                frame.paragraph(note, strip.take_top(height), SMALL, frame.theme.muted)

    def _draw_side(self, frame: Frame, box: Box, reports: list[Report]) -> None:
        """Draw the side panel: how many passed, a tally of faults, the rules and the buttons."""
        total = len(self._class.students)
        is_done = len(reports) == total
        run_label = "Run again" if reports else "Run them all"
        run = Command(run_label, self._run_if_safe, RUN_KEYS, icon="play")
        save = Command("Save the sheet", self._save_sheet, ("s",), icon="export")
        feedback = Command("Save the feedback", self._save_feedback, ("f",), icon="export")
        save, feedback = (replace(it, enabled=bool(reports)) for it in (save, feedback))
        is_up_to_date = is_done and not self._changed
        first, *others = (save, feedback, run) if is_up_to_date else (run, save, feedback)
        button(frame, box.take_bottom(MAIN_BUTTON_HEIGHT, 8), first, "primary", style=BUTTON)
        for command in others:
            button(frame, box.take_bottom(ROW, 8), command)
        draw_safety_note(frame, box)
        switches = box.take_bottom(height_of_switches(self._variant.problem), 6)
        draw_variant_switches(frame, switches, self._variant, self._choose)
        passed = sum(report.verdict == "pass" for report in reports)
        heading = f"{passed:,} of {total:,} passed" if reports else counted(total, "student")
        frame.text(heading, box.take_top(32, 4), TITLE)
        faults = Counter(in_brief(report) for report in reports if report.verdict != "pass")
        if reports and not is_done:
            faults["Not run"] = total - len(reports)
        draw_tally(frame, box, faults)
