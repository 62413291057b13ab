"""The first screen of Test my code, and which screen opens for the code that is given."""

from functools import partial

from game.core.errors import BadInput, visible
from game.core.grid import Grid
from game.core.jobs import Steps, at_once
from game.drawing.sprites import thumbnail
from game.features.test_code.base import SAFETY, JudgeScreen, draw_warning
from game.features.test_code.class_list import open_class
from game.features.test_code.solution import open_solution
from game.features.test_code.state.class_file import SavedClass, latest_file_name
from game.files.literals import LANGUAGES, Language
from game.judge.running.starter import FILE_NAMES, write_starter
from game.judge.source.finding import Class
from game.judge.source.text import Source, read_solution
from game.screens.desktop import new_file
from game.screens.requests import Instead, OpenFile, OpenJudge, Read
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets import clipboard
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.code_page import draw_code
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.theme import BODY, BUTTON, FOOT, GAP, HEADING, ROW, TITLE

PICTURE = Grid.parse("11011/10000/00001/11011")
SIGNATURE = (
    "def numDistinctIslands(grid):",
    "    # grid[r][c] is 1 for land",
    "    ...",
    "    return len(shapes)  # 3, for this grid",
)
PROMISE = (
    "Write the algorithm yourself, in Python, Java or C++, just as for an online judge. If it is "
    "wrong, you get a small board that breaks it, and see why. A folder tests a whole class."
)


class StartScreen(JudgeScreen):
    name = "Test my code"
    topics = (
        Topic(
            "Bring a solution",
            "Open it, paste it or drop it on the window. A folder with a file or a subfolder for "
            "each student tests a whole class.",
            "enter",
        ),
        Topic("Go back to a class", "The results of the last class that was run are kept.", "c"),
        Topic("Begin from a starter", "It is saved as a new file, for your own editor.", "1 2 3"),
        SAFETY,
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        name = latest_file_name(services.folder)
        saved = services.save_file(name, SavedClass()).value if name else None
        self._last_class = saved.handed_in if saved and saved.names else None

    def _start(self, language: Language) -> Request | None:
        try:
            write_starter(path := new_file(self.services, FILE_NAMES[language]))
            source = read_solution(path)
        except BadInput as error:
            self.open(Page("No starter was made", str(error)))
            return None
        self.services.tell(f"Saved {path.name}. Fill it in, then press Run.")
        return Instead(OpenJudge(source))

    def _paste(self) -> Request:
        return Read(clipboard.paste(), "The clipboard")

    def draw(self, frame: Frame) -> None:
        body, _ = self.header(frame, self.name)
        frame.panel(box := body.middle(780, 480 + (ROW + 12 if self._last_class else 0)))
        box = box.inset(32, 26)
        draw_warning(frame, box)
        top = box.take_top(150, 20)
        thumbnail(frame, top.take_left(230, GAP), PICTURE)
        draw_code(frame, top, SIGNATURE)
        frame.text("Can you count the distinct islands in code?", box.take_top(34, 2), TITLE)
        frame.flow(PROMISE, box, BODY, frame.theme.muted, 18)
        opener, paster = box.take_top(FOOT, 22).columns(2, 8)
        open_file = Command(
            "Open a solution…", partial(OpenFile, "code"), ("enter",), icon="folder"
        )
        button(frame, opener, open_file, "primary", style=BUTTON)
        button(frame, paster, Command("Paste code", self._paste, ("ctrl+v",), icon="copy"))
        self._draw_starters(frame, box.take_top(ROW, 12))
        if last := self._last_class:
            label, place = box.take_top(ROW).columns(2, 8)
            frame.text(f"Last class: {visible(last.folder.name)}", label, HEADING)
            reopen = Command("See its results", lambda: Instead(OpenJudge(last)), ("c",))
            button(frame, place, reopen)

    def _draw_starters(self, frame: Frame, row: Box) -> None:
        frame.text("Or begin from a starter file", row.take_left(row.w / 2 - 4, 8), HEADING)
        places = row.columns(len(LANGUAGES), 8)
        for number, (place, language) in enumerate(zip(places, LANGUAGES, strict=True), 1):
            start = Command(LANGUAGES[language], partial(self._start, language), (str(number),))
            button(frame, place, start)


def open_judge(services: Services, code: Source | Class | None) -> Steps[Screen]:
    if isinstance(code, Source):
        return open_solution(services, code)
    return open_class(services, code) if code else at_once(StartScreen(services))
