"""The ending of Write it: the player's whole program, at work on the campaign's largest board."""

from dataclasses import replace
from functools import partial

from game.core.errors import BadInput
from game.core.level import Guess
from game.drawing.confetti import CONFETTI_SECONDS, draw_confetti
from game.drawing.source_view import SourceView
from game.files.literals import LANGUAGES
from game.files.saves.written_code import CODE_FILE, WrittenCode, passed_code
from game.judge.exercises.program import as_one_file, finished_program
from game.judge.exercises.result import Result
from game.judge.exercises.run import ExerciseRun
from game.judge.problems import DISTINCT, Variant
from game.judge.source.text import Source
from game.play.write.result_view import ResultView
from game.play.write.run_view import RUN_TOPIC, RunView
from game.screens.desktop import save_new_file, say_saved
from game.screens.requests import OpenJudge, OpenStarter, SeeAnswers
from game.screens.screen import Screen
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.buttons import button, button_row
from game.widgets.controls import Command, Topic
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.theme import BODY, BUTTON, GAP, HEADING, PAD, ROW, SMALL, TITLE

FILE_NAME = "distinct_islands.py"
CODE_SHARE = 0.43  # of the window's width
PLAYBACK_SPEED = 2  # the board is large, and each of its steps has been seen before
FORM_NOTE = f"One file, as LeetCode {DISTINCT.number} takes it: no turns or mirrors."


class EndingScreen(Screen):
    """The finished program beside a large board, with the ways to take the program away."""

    name = "Your program"
    sea_name = "harbour"
    topics = (
        Topic("Run it", "This shows the answer to the campaign’s largest board.", "enter f5"),
        RUN_TOPIC,
        Topic(
            "Take it with you",
            "The file has the code with which you last passed each step, or else ours. Saving "
            "always makes a new file.",
            "ctrl+c ctrl+s t",
        ),
        Topic("Write it in another language", "A starter opens in Test my code.", "j c"),
    )

    def __init__(self, services: Services) -> None:
        """Join the code that has passed into one program. None of it runs until Run is pressed."""
        super().__init__(services)
        self._own_code = passed_code(services.save_file(CODE_FILE, WrittenCode()).value)
        self._program = finished_program(self._own_code)
        parts = self._program.parts_needed_by(self._program.exercise.function)
        self._exercises = [part.exercise for part in parts]
        self._source = Source(as_one_file(self._program), "python", FILE_NAME)
        levels = [place.level for place in services.campaign_levels()]
        guesses = [level for level in levels if isinstance(level.task, Guess)]
        self._level = max(guesses, key=lambda level: level.grid.width * level.grid.height)
        self._code = SourceView(self._source)
        self._run_view = RunView(self._level.grid, PLAYBACK_SPEED)
        self._result_view = ResultView()
        self._run: ExerciseRun | None = None
        self._since_the_end: float | None = None  # seconds; None until a pass has played through

    @property
    def _result(self) -> Result | None:
        """What the latest run has found so far, or None."""
        return self._run.result if self._run else None

    def _start_run(self) -> None:
        """Start to test the program and to record it on the board, in place of any earlier run."""
        self._stop_run()
        self._run = ExerciseRun(self._program, self._level.grid)
        self._run_view.show(None)
        self._since_the_end = None

    def _stop_run(self) -> None:
        """Stop any run that is still going."""
        if self._run:
            self._run.stop()

    def leave(self) -> None:
        """Stop any run, so that its process does not outlive the screen."""
        self._stop_run()

    def tick(self, seconds: float) -> bool:
        """Move the run and its playback on, and celebrate once both have ended well."""
        has_news = self._advance_run()
        has_moved = self._run_view.tick(seconds)
        if self._since_the_end is not None:
            self._since_the_end += seconds
            return has_moved or self._since_the_end - seconds < CONFETTI_SECONDS
        result = self._result
        if result and result.standing == "pass" and self._run_view.is_at_end:
            self._since_the_end = CONFETTI_SECONDS if self.services.reduced_motion else 0
            self.services.sound(Cue.FANFARE)
            return True
        return has_news or has_moved

    def _advance_run(self) -> bool:
        """Look in on any run, and return whether it has changed. If it cannot go on, say why."""
        try:
            if not (self._run and self._run.advance()):
                return False
        except BadInput as error:
            self._run = None
            self.open(Page("Your program could not be run", str(error)))
        if result := self._result:
            self._run_view.show(result.showing, has_failed=result.standing == "fail")
        return True

    def _save(self) -> None:
        """Save the program as a new file, and say where it is or why it was not saved."""
        try:
            path = save_new_file(self.services, FILE_NAME, self._source.text.encode())
        except BadInput as error:
            self.open(Page("Your program was not saved", str(error)))
        else:
            say_saved(self, path, "your program")

    def draw(self, frame: Frame) -> None:
        """Draw the program and its buttons on the left, and the board and Run on the right."""
        body, _ = self.header(frame, self.name, DISTINCT.title)
        left = body.take_left(body.w * CODE_SHARE, GAP)
        self._draw_run_panel(frame, body.take_bottom(76, 8))
        result = self._result
        if self._run and result and (result.standing == "fail" or not result.showing):
            # Its lines are counted within a step, and not within the file, so the step is named.
            result = replace(result, blamed=result.blamed or self._program.exercise)
            place = body.take_bottom(180, 8)
            self._result_view.draw(frame, place, result, is_running=not self._run.is_over)
        frame.offer(*self._code.scroller.commands())
        self._run_view.draw(frame, body)
        self._draw_authors(frame, left)
        self._draw_ways_to_take_it(frame, left.take_bottom(2 * ROW + 56, 8))
        self._code.draw(frame, left, None)
        draw_confetti(frame, self._since_the_end or 0, 90)

    def _draw_authors(self, frame: Frame, box: Box) -> None:
        """Say which functions are the player's and which ours, in room off the top of `box`."""
        theme = frame.theme
        names: dict[str, list[str]] = {"Yours": [], "Ours": []}
        for exercise in self._exercises:
            names["Yours" if exercise.name in self._own_code else "Ours"].append(exercise.function)
        lines = {whose: f"{whose}: {', '.join(them)}" for whose, them in names.items() if them}
        height = sum(frame.height_of(line, box.w - 2 * PAD) for line in lines.values())
        panel = box.take_top(height + 20, 8)
        frame.panel(panel)
        inside = panel.inset(PAD, 10)
        for whose, line in lines.items():
            frame.flow(line, inside, BODY, theme.good if whose == "Yours" else theme.muted, 0)

    def _draw_run_panel(self, frame: Frame, box: Box) -> None:
        """Draw Run, beside what it will do, what it is doing, or the count that it came to."""
        theme, level, result = frame.theme, self._level, self._result
        frame.panel(box)
        inside = box.inset(PAD, 12)
        start = partial(SeeAnswers, [level], self._start_run)
        label, keys = ("Run again", ("f5",)) if self._run else ("Run", ("enter", "f5"))
        run = Command(label, start, keys, icon="play")
        place = inside.take_right(176, GAP)
        button(frame, place, run, "plain" if self._run else "primary", name="run", style=BUTTON)
        heading = inside.take_top(28)
        if result and result.showing and self._since_the_end is not None:
            is_all_own = all(exercise.name in self._own_code for exercise in self._exercises)
            frame.text("You wrote it!" if is_all_own else "It works!", heading, TITLE, theme.accent)
            frame.paragraph(result.showing.scenes[-1].words, inside, middle=True)
            return
        frame.text(f"{level.name}, {level.grid.height}×{level.grid.width}", heading, HEADING)
        words = "Your program is at work…" if self._run else "Count the campaign’s largest board."
        if result and result.standing == "fail":
            words = "Mend the step, and come back."
        elif result and not result.showing:
            words = "This run could not be recorded."
        frame.text(words, inside, BODY, theme.muted)

    def _draw_ways_to_take_it(self, frame: Frame, box: Box) -> None:
        """Draw the buttons that copy, save and test the file, and those for the other languages."""
        frame.panel(box)
        inside = box.inset(12, 10)
        frame.text(FORM_NOTE, inside.take_top(22, 6).inset(4, 0), SMALL)
        copy_file = partial(self.services.copy, self._source.text, "your program")
        copy = Command("Copy", copy_file, ("ctrl+c",), icon="copy")
        save = Command("Save", self._save, ("ctrl+s",), icon="file")
        test = Command("Test my code", partial(OpenJudge, self._source, Variant()), ("t",))
        primary = None if self._since_the_end is None else save
        button_row(frame, inside.take_top(ROW, 8), [copy, save, test], primary)
        starters = [
            Command(
                f"{LANGUAGES[language]} starter", partial(OpenStarter, language), (language[0],)
            )
            for language in LANGUAGES
            if language != "python"
        ]
        button_row(frame, inside, starters)
