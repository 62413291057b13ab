"""The first screen of Test my code, and which screen opens for the code that is given."""

from contextlib import suppress
from functools import partial

from game.core.errors import BadInput, visible
from game.core.grid import Grid
from game.core.jobs import Steps, run_in_thread
from game.drawing.sprites import draw_thumbnail
from game.features.test_code.base import SAFETY_TOPIC, JudgeScreen, draw_safety_note
from game.features.test_code.class_list import open_class
from game.features.test_code.solution import open_solution
from game.features.test_code.state.class_file import SavedClass, latest_file_name
from game.files.literals import LANGUAGES, Language
from game.judge.running import sandbox
from game.judge.source.class_work import ClassWork, read_class
from game.judge.source.starter import FILE_NAMES, write_starter
from game.judge.source.text import Source, read_solution
from game.screens.desktop import new_file
from game.screens.requests import Instead, OpenFile, OpenJudge, Read, Work
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets import clipboard
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.code_page import draw_code
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.theme import BODY, BUTTON, GAP, HEADING, MAIN_BUTTON_HEIGHT, ROW, TITLE

EXAMPLE_GRID = Grid.parse("11011/10000/00001/11011")
EXAMPLE_CODE = (
    "def numDistinctIslands(grid):",
    "    # grid[r][c] is 1 for land",
    "    ...",
    "    return len(shapes)  # 3, for this grid",
)
INTRODUCTION = (
    "Write the algorithm yourself, in Python, Java or C++, just as for an online judge. If it is "
    "wrong, you get a small board that breaks it, and see why. A zip or a folder tests a "
    "whole class."
)


class StartScreen(JudgeScreen):
    """The screen that explains Test my code, and offers the ways to bring a solution to it."""

    name = "Test my code"
    topics = (
        Topic(
            "Bring a solution",
            "Open it, paste it or drop it on the window. A course site's zip, or a folder with "
            "a file or a subfolder for each student, tests a whole class.",
            "enter",
        ),
        Topic("Go back to a class", "The results of the last class that was run are kept.", "c"),
        Topic("Begin from a starter", "It is saved as a new file, for your own editor.", "1 2 3"),
        SAFETY_TOPIC,
    )

    def __init__(self, services: Services) -> None:
        """Look up the class that was tested last, if any, so that its results can be offered."""
        super().__init__(services)
        name = latest_file_name(services.folder)
        saved = services.save_file(name, SavedClass()).value if name else None
        self._last_class = saved.handed_in if saved and saved.paths else None

    def _open_starter(self, language: Language) -> Request | None:
        """Save a new starter file in a language, and return a request to open it.

        If it cannot be saved, say why and return None.
        """
        try:
            path = new_file(self.services, FILE_NAMES[language])
            write_starter(path)
            source = read_solution(path)
        except BadInput as error:
            self.open(Page("No starter was made", str(error)))
            return None
        self.services.tell(f"Saved {path.name}. Fill it in, then press Run.")
        return Instead(OpenJudge(source))

    def _paste(self) -> Request:
        """Return a request to read whatever is on the clipboard."""
        return Read(clipboard.paste(), "The clipboard")

    def draw(self, frame: Frame) -> None:
        """Draw an example, the ways to open, paste or start a solution, and any last class."""
        body, _ = self.header(frame, self.name)
        last_class_height = ROW + 12 if self._last_class else 0
        panel = body.middle(780, 480 + last_class_height)
        frame.panel(panel)
        box = panel.inset(32, 26)
        draw_safety_note(frame, box)
        top = box.take_top(150, 20)
        draw_thumbnail(frame, top.take_left(230, GAP), EXAMPLE_GRID)
        draw_code(frame, top, EXAMPLE_CODE)
        frame.text("Can you count the distinct islands in code?", box.take_top(34, 2), TITLE)
        frame.flow(INTRODUCTION, box, BODY, frame.theme.muted, 18)
        open_place, paste_place = box.take_top(MAIN_BUTTON_HEIGHT, 22).columns(2, 8)
        open_file = Command(
            "Open a solution…", partial(OpenFile, "code"), ("enter",), icon="folder"
        )
        button(frame, open_place, open_file, "primary", style=BUTTON)
        button(frame, paste_place, Command("Paste code", self._paste, ("ctrl+v",), icon="copy"))
        self._draw_starters(frame, box.take_top(ROW, 12))
        if last := self._last_class:
            label, place = box.take_top(ROW).columns(2, 8)
            frame.text(f"Last class: {visible(last.title)}", label, HEADING)
            reopen = Command("See its results", partial(_reopen, last), ("c",))
            button(frame, place, reopen)

    def _draw_starters(self, frame: Frame, row: Box) -> None:
        """Draw a button for each language, which makes a starter file in that language."""
        frame.text("Or begin from a starter file", row.take_left(row.w / 2 - 4, 8), HEADING)
        places = row.columns(len(LANGUAGES), 8)
        for number, (place, language) in enumerate(zip(places, LANGUAGES, strict=True), 1):
            open_starter = partial(self._open_starter, language)
            button(frame, place, Command(LANGUAGES[language], open_starter, (str(number),)))


def _reopen(as_saved: ClassWork) -> Work:
    """Return the work of opening a class as it is now or, if it has gone, as it was last run."""

    def steps() -> Steps[Request]:
        """Read the class's files again, and return the request to show it."""
        handed_in = as_saved
        with suppress(BadInput):
            handed_in = yield from run_in_thread(partial(read_class, as_saved.paths))
        return Instead(OpenJudge(handed_in))

    return Work("Reading…", steps())


def open_judge(services: Services, code: Source | ClassWork | None) -> Steps[Screen]:
    """Return the screen for one solution or for a class's, or the first screen if given no code."""
    yield from run_in_thread(sandbox.protection)  # so that no frame has to wait for the probe
    if isinstance(code, Source):
        return (yield from open_solution(services, code))
    if code:
        return (yield from open_class(services, code))
    return StartScreen(services)
