"""The screen of Write it: a step's code on the left, and that code at work on the right."""

from dataclasses import replace
from functools import partial

from game.core.errors import BadInput
from game.core.jobs import Job, run_in_thread
from game.drawing.cheers import STARS_SECONDS, draw_stars_won
from game.files.saves.written_code import CODE_FILE, WrittenCode, own_code
from game.judge.exercises.program import Program
from game.judge.exercises.result import Result
from game.judge.exercises.run import ExerciseRun
from game.judge.running import sandbox
from game.play.write.code_area import CodeArea
from game.play.write.demo import demo_of, has_demo
from game.play.write.draft import Draft
from game.play.write.earlier import draw_earlier
from game.play.write.helping import HelpGiver, draw_note
from game.play.write.result_view import ResultView
from game.play.write.run_view import RUN_TOPIC, RunView
from game.play.write.step_row import StepRow
from game.puzzles import scoring
from game.puzzles.context import LevelContext
from game.puzzles.exercises import EXERCISES
from game.puzzles.write.rules import Help, Write, WriteRound
from game.screens.base_round_screen import BaseRoundScreen
from game.screens.code_size import code_size_commands
from game.screens.level_header import TAKE_IT_AWAY, level_header
from game.screens.requests import Back, Celebrate, Export, Instead, OpenProgram, Play
from game.screens.services import Cue, Services
from game.widgets.box import Box, Point
from game.widgets.buttons import ButtonLook, button, button_row, stars
from game.widgets.controls import Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.theme import BUTTON, GAP, PANEL_ROUND, ROW, SMALL, Style

LEFT_SHARE = 0.6  # of the window's width
RESULT_HEIGHT = 204
INVITATION_HEIGHT = 72  # of the result's panel, before any run
DEMO_BUTTON_WIDTH = 170
ASK_STYLE = Style("bold", 19)
EXAMPLE_STYLE = Style("mono", 12.5)
IF_STUCK = "If you are stuck, press F2 for help."
OUT_OF_ORDER = (
    "The indents are right, but the order is not. A line that is indented further belongs under "
    "one that ends with a colon."
)
LOOK_EVERY = 0.5  # seconds between looks at what another window has saved
WHOLE_PROGRAM = EXERCISES["distinct"]  # from this step on, the player has a program to take away


class WriteScreen(BaseRoundScreen[WriteRound]):
    """One step of Write it. When a round ends another begins, so the player need never leave."""

    name = "Code"
    topics = (
        Topic(
            "Write and run",
            "Every key that you press is saved. Run is free, however often. It tries your code in "
            "a separate process, on small boards first. Esc leaves the editor.",
            "f5 f6 ctrl++ ctrl+-",
        ),
        Topic(
            "Get unstuck",
            "Help comes a little at a time. A hint and the outline are free. After more than that, "
            "write the step again from nothing to win three stars.",
            "f2 f3 f4",
        ),
        RUN_TOPIC,
        Topic(
            "Go back to older code",
            "Nothing that replaces your code loses it. Undo brings it back, and so does Earlier "
            "versions, in the menu.",
            "f9",
        ),
        TAKE_IT_AWAY,
    )

    def __init__(self, services: Services, context: LevelContext, played: WriteRound) -> None:
        """Open a step on the player's saved code or, in a test-play, on its starter."""
        super().__init__(services, context, played)
        self.exercise = played.exercise
        file = services.save_file(CODE_FILE, WrittenCode()) if context.kept else None
        self.draft = Draft(self.exercise, file)
        self.code = CodeArea(self.draft, self.open, self._forget_run)
        self.run: ExerciseRun | None = None  # the latest, which may be over
        self._help_giver = HelpGiver(self.code, self.open, self._note_help)
        self._help_giver.shows_hint = played.help == Help.HINT
        self._steps = StepRow(services, context, self.exercise)
        self._run_view = RunView(self.level.grid)
        self._result_view = ResultView()
        self._protection = Job(run_in_thread(sandbox.protection))  # what the sandbox holds
        self._since_look = 0.0  # seconds
        self._stars_won = 0  # by the latest run
        self._cheered_at: float | None = None
        self._completes_pack = False  # whether a pass on this screen has done that
        self._tell_round_of_code()

    @property
    def result(self) -> Result | None:
        """How the latest run has done so far, or None if it has not said."""
        result = self.run.result if self.run else None
        is_ordering = self.draft.version.is_being_ordered
        if result and is_ordering and result.cause == "syntax" and not result.blamed:
            return replace(result, words=OUT_OF_ORDER)  # the judge's advice is for typed code
        return result

    @property
    def is_running(self) -> bool:
        return bool(self.run and not self.run.is_over)

    @property
    def _program(self) -> Program:
        """The code as it stands, with the earlier functions that it may call."""
        return Program.of(self.exercise, self.code.text, own_code(self.draft.written))

    # Keeping up

    def catch_up(self) -> Request | None:
        """Return the request for the step's demo if it has never opened, or for any reopening."""
        self._tell_round_of_code()
        if self.context.kept and has_demo(self.exercise) and not self.draft.saved.has_seen_demo:
            self.draft.note_demo()
            return demo_of(self.services, self.exercise)
        return super().catch_up()

    def tick(self, seconds: float) -> bool:
        """Follow the run, its playback and any other window. Return whether anything changed."""
        changes = [self._run_view.tick(seconds), self._follow_run()]
        if not self._protection.is_done:
            changes.append(self._protection.advance())
        self._since_look += seconds
        if self._since_look >= LOOK_EVERY:
            self._since_look = 0
            changes.append(self._follow_other_windows())
        return any(changes)

    def _follow_other_windows(self) -> bool:
        """Show any code that another window has saved, and return whether there was some."""
        shown = self.draft.version
        has_changed = self.code.take_up_saved()
        if has_changed and shown in self.draft.saved.set_aside:
            self.services.tell("Another window changed this code. Yours is in Earlier versions.")
        return has_changed

    def leave(self) -> None:
        """Stop any run, and save the round and the code."""
        self._stop_run()
        self.draft.write_to_disk()
        super().leave()

    def _tell_round_of_code(self) -> None:
        """Tell the round how much help is in the code, which decides what a pass is worth."""
        self.round.help_in_code = Help(self.draft.version.help)
        self.round.is_rewritten = self.draft.version.is_rewritten

    def _note_help(self, help: Help) -> None:
        """Tell the round of some help that has been given. The answer ends it."""
        self.services.sound(Cue.TAP)
        self.round.take_help(help)
        if self.round.outcome:
            self._begin_another_round()

    def _begin_another_round(self) -> None:
        """Save the round that has ended, and begin a new one, which is no first attempt."""
        self.autosave()
        self.report_attempt = None
        self.round = WriteRound(self.context, self.round.record, Write(self.exercise.name))
        self._tell_round_of_code()

    # Running

    def _start_run(self) -> None:
        """Run the code as it stands, in place of any run that is still going."""
        self._forget_run()
        self.draft.write_to_disk()
        self.run = ExerciseRun(self._program, self.level.grid)

    def _stop_run(self) -> None:
        """Stop a run that is still going, and count any failure that it has found."""
        if self.run and self.is_running:
            self.run.stop()
            self._note_any_failure()

    def _forget_run(self) -> None:
        """Stop any run, and clear away all that it showed."""
        self._stop_run()
        self.run, self._stars_won, self._cheered_at = None, 0, None
        self._run_view.show(None)

    def _follow_run(self) -> bool:
        """Look in on the run, act on any news, and return whether there was some."""
        try:
            if not (self.run and self.run.advance()):
                return False
        except BadInput as error:
            self._forget_run()
            self.open(Question("The code cannot be run", str(error), refusal="Close"))
            return True
        if result := self.result:
            self._run_view.show(result.showing, has_failed=result.standing == "fail")
            if self.run.is_over and result.standing == "pass":
                self._note_pass(self.run.program.text)
            elif self.run.is_over:
                self._note_any_failure()
        return True

    def _note_any_failure(self) -> None:
        """Tell the round of the run's failure, if it has failed."""
        if (result := self.result) and result.standing == "fail":
            self.round.note_failure("earlier-step" if result.blamed else result.cause)
            self.autosave()

    def _note_pass(self, text: str) -> None:
        """Keep the text that has passed, award its stars, and begin another round."""
        levels, progress = self.context.pack.levels, self.services.progress
        was_complete = progress.has_solved(levels)
        self.draft.note_pass(text)
        if text == self.code.text:
            self.draft.stop_ordering()
        self._help_giver.shows_hint = False
        self._stars_won = scoring.stars(self.round.worth)
        self.round.note_pass()
        self._begin_another_round()
        self._completes_pack |= not was_complete and progress.has_solved(levels)
        self.services.sound(Cue.RIGHT)

    def _still_true(self, line: int | None) -> int | None:
        """Return a line of the run, or None if it is another step's or has changed or moved."""
        if not (line and self.run and self.result) or self.result.blamed:
            return None
        then, now = (text.split("\n")[:line] for text in (self.run.program.text, self.code.text))
        return line if len(now) == line and then[-1] == now[-1] else None

    # Drawing

    def draw(self, frame: Frame) -> None:
        """Draw the header, the row of steps, the panel with the code, and the run beside it."""
        room = DEMO_BUTTON_WIDTH if has_demo(self.exercise) else 0
        body, extra = level_header(self, frame, self.context, Export(self.level), room)
        if room:
            demo = partial(demo_of, self.services, self.exercise)
            button(frame, extra, Command("See the idea", demo, ("f4",), icon="eye"))
        self._steps.draw(frame, body.take_top(26, 8), self.draft.written)
        panel = body.take_left(body.w * LEFT_SHARE, GAP)
        frame.panel(panel, radius=PANEL_ROUND)
        box = panel.inset(GAP)
        self._draw_ask(frame, box)
        draw_earlier(frame, box, self._program, self.open)
        buttons, ways_on = box.take_bottom(ROW, 8), self._ways_on()
        row_of_ways = box.take_bottom(ROW, 6) if ways_on else None
        self._draw_code(frame, box)
        self._draw_buttons(frame, buttons, "plain" if ways_on else "primary")
        self._draw_run(frame, body)
        frame.offer(*code_size_commands(self.services))  # last, to take the board's keys for zoom
        if row_of_ways:
            self._draw_ways_on(frame, row_of_ways, ways_on, panel.centre)

    def _draw_ask(self, frame: Frame, box: Box) -> None:
        """Draw what the function must do, with an example, in room taken off the top of `box`."""
        words = box.inset(4, 0)
        frame.flow(self.exercise.ask, words, ASK_STYLE, gap=2)
        frame.flow(self.exercise.detail, words, SMALL, gap=3)
        frame.flow(self.exercise.example, words, EXAMPLE_STYLE, frame.theme.muted, gap=8)
        box.take_top(words.y - box.y)

    def _draw_code(self, frame: Frame, box: Box) -> None:
        """Draw the code with the run's marks on it, over any note that goes with it."""
        result = self.result
        lead = result.lead if result else None
        faulty = self._still_true(result.line_to_look_at) if result else None
        has_passed = bool(self._stars_won)
        note = self._help_giver.note(self.round, lead if faulty else None, has_passed=has_passed)
        draw_note(frame, box, note, self.open)
        # The editor scrolls to a lit line, which must not happen under someone who is typing.
        is_as_run = self.run and self.run.program.text == self.code.text
        is_playing = is_as_run and not self._run_view.is_at_end
        lit = self._still_true(self._run_view.line) if is_playing else None
        self.code.draw(frame, box, self.services.settings.value.code_size, lit, faulty)

    def _draw_buttons(self, frame: Frame, row: Box, run_look: ButtonLook) -> None:
        """Draw Help, the menu for the code, Run and, until a pass, the stars that it would earn."""
        button(frame, row.take_left(228, 6), self._help_giver.next_help(self.round), name="help me")
        anchor, others = row.take_left(88, 6), self._other_commands()
        menu = Command("Menu", lambda: self._open_menu(anchor, others), ("f9",))
        button(frame, anchor, menu)
        run = Command("Run", self._start_run, ("f5", "ctrl+enter"), icon="play")
        button(frame, row.take_right(112, 10), run, run_look, style=BUTTON)
        if not self._stars_won:
            stars(frame, row.take_right(54, 5), scoring.stars(self.round.worth))

    def _other_commands(self) -> list[Command]:
        """Return the commands of the menu under the code."""
        has_versions = bool(self.draft.saved.set_aside)
        return [
            *self._help_giver.earlier_help(self.round),
            Command("Start again", self.code.start_again),
            Command("Earlier versions…", self.code.show_earlier_versions, enabled=has_versions),
            *code_size_commands(self.services),
            *self._ways_to_program(),
        ]

    def _draw_run(self, frame: Frame, box: Box) -> None:
        """Draw the run over its result, and a warning if the sandbox does not wholly hold."""
        if self._protection.is_done and not self._protection.result.blocks_network:
            words = self._protection.result.words
            place = box.take_bottom(frame.height_of(words, box.w - 30, SMALL), 6)
            frame.icon("warning", place.take_left(20, 10).centre, 20, frame.theme.gold)
            frame.paragraph(words, place, SMALL)
        panel = box.take_bottom(RESULT_HEIGHT if self.run else INVITATION_HEIGHT, 8)
        self._run_view.draw(frame, box)
        self._result_view.draw(
            frame,
            panel,
            self.result,
            is_running=self.is_running,
            takeaway=self.level.takeaway,
            advice=IF_STUCK,
        )

    def _draw_ways_on(self, frame: Frame, row: Box, ways: list[Command], middle: Point) -> None:
        """Draw the buttons that lead on, and any stars won. A third star flies from `middle`."""
        star_place = row.take_left(90, 12) if self._stars_won else None
        first = replace(ways[0], shortcuts=("f6",))
        button_row(frame, row, [*ways[1:], first], first)
        if star_place:
            self._cheered_at = self._cheered_at or frame.now
            share = frame.motion(self._cheered_at, STARS_SECONDS)
            draw_stars_won(frame, star_place, self._stars_won, share, middle)

    # Going on

    def _ways_on(self) -> list[Command]:
        """Return where the latest run leads, with the obvious next action first.

        With no run, code that has passed before still leads to the player's whole program.
        """
        if not self.run:
            return self._ways_to_program() if self.draft.is_as_it_passed else []
        blamed = self.result.blamed if self.result else None
        if blamed and (way := self._steps.way_to(blamed)):
            label = f"Go to step {blamed.number}, and Run it to see the fault"
            return [Command(label, lambda: way)]
        if not self._stars_won:
            return []
        ways = [self._way_after_level(), *self._ways_to_program()]
        ends_unfinished = not (self.context.following or self._completes_pack)
        return ways[::-1] if self.exercise is WHOLE_PROGRAM or ends_unfinished else ways

    def _way_after_level(self) -> Command:
        """Return the command that leads to the next level, to the pack's finale, or back."""
        context, following = self.context, self.context.following
        if context.is_series and context.kept and (self._completes_pack or not following):
            return Command("Finish", lambda: Instead(Celebrate(context)))
        if following:
            label = "Next step" if isinstance(following.level.task, Write) else "Next level"
            return Command(label, lambda: Instead(Play(following)))
        return Command("Done", Back)

    def _ways_to_program(self) -> list[Command]:
        """Return the command that shows the whole program, in a list that is empty if too soon."""
        is_late = self.context.kept and self.exercise.number >= WHOLE_PROGRAM.number
        return [Command("Your program", OpenProgram)] if is_late else []
