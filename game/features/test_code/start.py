"""The first screen of Test my code, and which screen opens for the code that is given."""

from contextlib import suppress
from functools import partial

from game.core.errors import BadInput, visible
from game.core.grid import Grid
from game.core.jobs import Steps, run_in_thread
from game.core.rules import SLIDE_ONLY
from game.core.solver import solve
from game.drawing.board import BoardView
from game.features.test_code.base import SAFETY_TOPIC, JudgeScreen, draw_safety_note, own_work_file
from game.features.test_code.class_list import open_class
from game.features.test_code.delivery import DeliverCode
from game.features.test_code.problem_choice import draw_problem_choice
from game.features.test_code.solution import open_solution
from game.features.test_code.starters import open_starter
from game.features.test_code.state.class_file import SavedClass, latest_file_name
from game.files.literals import LANGUAGES
from game.judge.problems import Variant
from game.judge.running import sandbox
from game.judge.source.class_work import ClassWork, read_class
from game.judge.source.text import Source
from game.screens.requests import Instead, OpenFile, OpenJudge, OpenMap, Read, ResumeJudge, Work
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets import clipboard
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.code_page import draw_code
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.theme import (
    BODY,
    BUTTON,
    GAP,
    HEADING,
    MAIN_BUTTON_HEIGHT,
    PAD,
    PANEL_ROUND,
    ROW,
    TITLE,
)

EXAMPLE_GRID = Grid.parse("110110/100100/000001/110011/000011")
EXAMPLE_FAMILIES = solve(EXAMPLE_GRID)
INTRODUCTION = (
    "Write it in Python, Java or C++, just as for an online judge. If it is wrong, you get a small "
    "board that breaks it, and see why. A zip or a folder tests a whole class."
)
PANEL_WIDTH = 500
PANEL_HEIGHT = 404  # without the rows of `_other_ways`


class StartScreen(JudgeScreen):
    """The screen that shows a problem, and offers the ways to bring a solution to it."""

    name = "Test my code"
    topics = (
        Topic("Choose the problem", "They are in order, from the easiest.", "p"),
        Topic(
            "Bring a solution",
            "Open it, paste it or drop it on the window. A course site's zip, or a folder with "
            "a file or a subfolder for each student, tests a whole class.",
            "enter",
        ),
        Topic("Learn to write it", "The chapter Write it takes one small function at a time.", "w"),
        Topic("Go back", "Your last solution is remembered, and so is the last class.", "j c"),
        Topic(
            "Begin from a starter",
            "It is a new file, to fill in here or in your own editor. Next time, it opens again.",
            "1 2 3",
        ),
        SAFETY_TOPIC,
    )

    def __init__(self, services: Services, variant: Variant | None = None) -> None:
        """Show a problem, or the default one, and look up the last solution and the last class."""
        super().__init__(services)
        self._chosen = variant  # None until the player has chosen
        self._last_name = own_work_file(services).value.last_name
        name = latest_file_name(services.folder)
        saved = services.save_file(name, SavedClass()).value if name else None
        self._last_class = saved.handed_in if saved and saved.paths else None
        self._board = BoardView()

    @property
    def _variant(self) -> Variant:
        """The problem that is on show."""
        return self._chosen or Variant()

    def _choose(self, variant: Variant) -> None:
        """Show another problem, and have whatever is opened next tested on it."""
        self._chosen = variant
        self._board = BoardView()  # the old one has the old problem's colours

    def receive_code(self, delivery: DeliverCode) -> Request | None:
        """Return the request to open pasted or dropped code, ready for the chosen problem."""
        return Instead(OpenJudge(delivery.code, self._chosen))

    def _paste(self) -> Request:
        """Return a request to read whatever is on the clipboard."""
        return Read(clipboard.paste(), "The clipboard")

    def draw(self, frame: Frame) -> None:
        """Draw an example, beside the problems and the ways to open, paste or start a solution."""
        body, _ = self.header(frame, self.name)
        other_ways = self._other_ways()
        page = body.middle(1120, body.h)
        panel = page.take_right(PANEL_WIDTH, 2 * GAP)
        panel = panel.middle(panel.w, PANEL_HEIGHT + len(other_ways) * (ROW + 8))
        self._draw_example(frame, page.middle(page.w, panel.h))
        frame.panel(panel, radius=PANEL_ROUND)
        box = panel.inset(PAD + 4)
        draw_safety_note(frame, box)
        draw_problem_choice(frame, box.take_top(ROW, 14), self._variant, self._choose)
        frame.text(self._variant.problem.title, box.take_top(32, 4), TITLE)
        frame.flow(INTRODUCTION, box, BODY, frame.theme.muted, 14)
        open_place, paste_place = box.take_top(MAIN_BUTTON_HEIGHT, 14).columns(2, 8)
        open_file = Command(
            "Open a solution…", partial(OpenFile, "code"), ("enter",), icon="folder"
        )
        button(frame, open_place, open_file, "primary", style=BUTTON)
        button(frame, paste_place, Command("Paste code", self._paste, ("ctrl+v",), icon="copy"))
        self._draw_starters(frame, box)
        for words, command in other_ways:
            row = box.take_top(ROW, 8)
            button(frame, row.take_right(148, 8), command)
            frame.text(words, row)

    def _draw_example(self, frame: Frame, box: Box) -> None:
        """Draw a board on the sea, above what the function must return for it."""
        problem, board = self._variant.problem, self._board
        panel = box.take_bottom(140, GAP)
        frame.panel(panel, radius=PANEL_ROUND)
        inside = panel.inset(PAD)
        frame.text(f"Return {problem.asks_for}.", inside.take_top(24, 8), BUTTON)
        code = (
            f"def {problem.function_name}(grid):",
            f"    # LeetCode {problem.number}",
            f"    return ...  # {problem.oracle(EXAMPLE_GRID, SLIDE_ONLY)}, for this grid",
        )
        draw_code(frame, inside, code)

        def paint() -> None:
            """Colour the islands by shape, if the problem is about shapes."""
            if problem.has_keys:
                board.colour_families(EXAMPLE_FAMILIES)

        with board.drawn(frame, box, EXAMPLE_GRID, SLIDE_ONLY, zooms=False, paint=paint):
            if problem.has_keys:
                board.family_letters(frame, EXAMPLE_FAMILIES)

    def _draw_starters(self, frame: Frame, box: Box) -> None:
        """Draw a button that opens each language's starter, in room taken off the top of `box`."""
        frame.text("Or begin from a starter file", box.take_top(24, 6), HEADING)
        places = box.take_top(ROW, 16).columns(len(LANGUAGES), 8)
        for number, (place, language) in enumerate(zip(places, LANGUAGES, strict=True), 1):
            begin = partial(open_starter, self, self._variant.problem, language)
            button(frame, place, Command(LANGUAGES[language], begin, (str(number),)))

    def _other_ways(self) -> list[tuple[str, Command]]:
        """Return the words and the command for each of Write it, the last solution and class."""
        ways = []
        if step := self.services.next_step_to_write():
            write = Command("Write it", lambda: Instead(OpenMap(then=step)), ("w",), icon="code")
            ways.append(("New to this? Take it a step at a time.", write))
        if self._last_name:
            resume = Command("Go back to it", partial(Instead, ResumeJudge()), ("j",))
            ways.append((f"Last solution: {visible(self._last_name)}", resume))
        if last := self._last_class:
            reopen = Command("See its results", partial(_reopen, last), ("c",))
            ways.append((f"Last class: {visible(last.title)}", reopen))
        return ways


def _reopen(as_saved: ClassWork) -> Work:
    """Return the work of opening a class as it is now or, if it has gone, as it was last run."""

    def steps() -> Steps[Request]:
        """Read the class's files again, and return the request to show it."""
        handed_in = as_saved
        with suppress(BadInput):
            handed_in = yield from run_in_thread(partial(read_class, as_saved.paths))
        return Instead(OpenJudge(handed_in))

    return Work("Reading…", steps())


def open_judge(
    services: Services, code: Source | ClassWork | None, variant: Variant | None = None
) -> Steps[Screen]:
    """Return the screen for one solution or for a class's, or the first screen if given no code.

    `variant` is the problem and the rules, if the player has just chosen them.
    """
    yield from run_in_thread(sandbox.protection)  # so that no frame has to wait for the probe
    if isinstance(code, Source):
        variant = variant or own_work_file(services).value.variant_for(code)
        return (yield from open_solution(services, code, variant=variant))
    if code:
        return (yield from open_class(services, code, variant or Variant()))
    return StartScreen(services, variant)


def resume_judge(services: Services) -> Steps[Screen]:
    """Return the screen for the player's last solution, or the first screen if there is none."""
    own_work = own_work_file(services).value
    if not own_work.last_name:
        return (yield from open_judge(services, None))
    try:
        source = yield from run_in_thread(own_work.read_last)
    except BadInput as error:
        services.tell(f"Your last solution could not be opened. {error}")
        return (yield from open_judge(services, None, Variant(own_work.variant.problem_name)))
    return (yield from open_judge(services, source, own_work.variant))
