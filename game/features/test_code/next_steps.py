"""The buttons under a verdict, of which one is the obvious thing to do next."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from game.features.test_code.base import CHANGED_NOTE
from game.features.test_code.lead_view import HELP_KEYS
from game.features.test_code.problem_choice import Choose, problem_after
from game.features.test_code.state.line_search import LineSearch
from game.judge.problems import Variant
from game.screens.requests import Instead, OpenJudge
from game.widgets.box import Box
from game.widgets.buttons import button, button_row
from game.widgets.controls import Command, Request
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.theme import BUTTON, MAIN_BUTTON_HEIGHT, ROW, SMALL

STATUS_HEIGHT = 20
MOST_PLAIN_BUTTONS = 2  # the keys of any others still work


@dataclass(frozen=True)
class NextSteps:
    """What can be done after a verdict."""

    search: LineSearch
    run: Callable[[Variant], Request]  # tests the code again
    run_keys: tuple[str, ...]
    watch: Command | None
    named_for: Variant | None  # another problem, if the function's name suggests one
    choose: Choose | None  # makes the code ready for a variant; a student's code has none
    open_page: Callable[[Page], None]
    is_saved_since: bool  # whether the code has changed since the verdict

    @property
    def height(self) -> float:
        """The height that `draw` needs. It stays the same while the search goes on and ends."""
        report = self.search.report
        has_status = report.may_have_a_lead or self.is_saved_since
        has_row = len(self._commands()) > 1
        return MAIN_BUTTON_HEIGHT + has_row * (ROW + 8) + has_status * (STATUS_HEIGHT + 8)

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw the main button, the plain ones, and a line on the file or the search."""
        first, *others = self._commands()
        frame.offer(*others)
        draw_primary_button(frame, box, first)
        if others:
            button_row(frame, box.take_bottom(ROW, 8), others[:MOST_PLAIN_BUTTONS])
        if self.search.is_searching:
            stop = Command("Stop (Esc)", self.search.stop, ("escape",), listed=False)
            button(frame, box.take_right(84, 4), stop, "quiet", style=SMALL, tip="Stop looking")
        if self.is_saved_since:
            frame.text(CHANGED_NOTE, box, SMALL, frame.theme.accent)
        else:
            colour = frame.theme.accent if self.search.is_line_wanted else frame.theme.muted
            frame.text(self._state_of_search(), box, SMALL, colour)

    def _state_of_search(self) -> str:
        """Return a sentence on how the search for the line to change stands, or ""."""
        search = self.search
        if search.is_searching:
            return "Looking for the line to change…"
        if search.was_stopped:
            return "The search for the line to change was stopped."
        if search.found_nothing:
            return "No single line to change was found."
        return "A line to change was found." if search.has_line_to_offer else ""

    def _commands(self) -> list[Command]:
        """Return a command for each thing that can be done, the most useful first."""
        report = self.search.report
        run = Command("Run again", partial(self.run, report.variant), self.run_keys, icon="play")
        if report.verdict == "pass":
            useful = [self._harder_command(), self.watch, self._remarks_command("What was tried")]
        else:
            useful = [self._other_problem_command(), self._where_command(), self.watch]
        commands = [command for command in useful if command]
        commands.insert(0 if self.is_saved_since else len(commands), run)
        if report.warnings and report.verdict != "pass":  # a long cause pushes them out of sight
            commands.append(self._remarks_command("Worth knowing"))
        return commands

    def _where_command(self) -> Command | None:
        """Return the command that asks for the line to change, or None if there is no need."""
        search = self.search
        if search.is_searching and search.is_line_wanted:
            return Command("It will be shown when found", search.ask_for_line, HELP_KEYS, False)
        if search.has_line_to_offer:
            return Command("Show me where", search.ask_for_line, HELP_KEYS, icon="flag")
        return None

    def _other_problem_command(self) -> Command | None:
        """Return the command that tests the code on a problem that it is right or named for."""
        if not (variant := self.search.report.right_for or self.named_for):
            return None
        label = f"Test it as LeetCode {variant.number}"
        return Command(label, partial(self.run, variant), ("t",), icon="play")

    def _harder_command(self) -> Command | None:
        """Return the command that goes on from the player's pass to a harder task, if any."""
        problem, rules = self.search.report.problem, self.search.report.rules
        if not self.choose:
            return None
        if following := problem_after(problem):
            start = OpenJudge(variant=Variant(following.name))
            return Command(f"Next: {following.title}", partial(Instead, start), ("enter",))
        any_way_up = replace(rules, rotations=True, reflections=True)
        if problem.has_keys and rules != any_way_up:
            choose = partial(self.choose, Variant(problem.name, any_way_up))
            return Command("Next: turned and mirrored shapes", choose, ("enter",))
        return None

    def _remarks_command(self, title: str) -> Command:
        """Return the command that shows every warning, after what a pass was tried on."""
        report = self.search.report
        page = Page(title, "\n\n".join((*report.tried, *report.warnings)))
        return Command(title, partial(self.open_page, page), ("i",), icon="table")


def draw_primary_button(frame: Frame, box: Box, command: Command) -> None:
    """Draw the main button in a strip taken off the bottom of `box`, and have Enter press it."""
    frame.offer(replace(command, shortcuts=("enter",), listed=False))
    button(frame, box.take_bottom(MAIN_BUTTON_HEIGHT, 8), command, "primary", style=BUTTON)
