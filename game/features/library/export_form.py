"""The form on the export screen, whose choices add up to an `ExportOrder`."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import randrange
from typing import Any

from game.core.errors import BadInput
from game.core.level import Level, Pack, stage_of
from game.core.search import ALGORITHMS, Algorithm
from game.export.order import PICTURE_SUFFIXES, SUFFIXES, ExportOrder, NewSet, Paper
from game.export.stops import is_exported_as_stop
from game.files.levels.writer import given_away_as_text
from game.files.places import LONGEST_PATH, typed_path
from game.files.saves.documents import file_stem
from game.files.saves.settings import Settings, ThemeName
from game.puzzles.generating.generator import split_off_seed
from game.puzzles.staging import first_named_language
from game.screens.requests import Export
from game.widgets.box import Box
from game.widgets.buttons import button, choice
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, SMALL

NOTES = "notes"  # the one format that is not known by its suffix, since a worksheet has that
FORMATS = {
    ".png": "Picture",
    ".gif": "Animation",
    ".pdf": "Worksheet",
    NOTES: "Notes",
    ".json": "Level file",
}
PURPOSES = {
    ".png": "A PNG for slides, a page or a message.",
    ".gif": "A GIF of the flood fill finding and filing each island.",
    ".pdf": "A PDF to print, with its answer key as a second file.",
    NOTES: "A PDF of the teacher's notes, with each stop's picture.",
    ".json": "One file for anyone to open in the game.",
}
STOP_PURPOSE = "A GIF of this stop, just as the stage plays it."
TEXT_WARNING = "It shows the hidden land. Send players a share code."
ANY_SUFFIX = "|".join(map(re.escape, SUFFIXES))
AT_THE_END = r"(?=[\s\"'”’]*$)"  # only spaces and closing quotes may follow
TYPED_SUFFIX = re.compile(f"({ANY_SUFFIX}){AT_THE_END}", re.IGNORECASE)  # the .png of "a b.png"
LABEL_WIDTH = 92
LINE_HEIGHT = 36


class ExportForm:
    """The choices for an export: its format, that format's options, and the file's path."""

    def __init__(self, request: Export, folder: Path, settings: Settings, paper: Paper) -> None:
        """Fill in the usual choices for what is to be exported, and suggest a file name.

        If the request hides answers, the formats that would show them are left out.
        """
        self._settings = settings
        self._content = content = request.content
        self._moment = request.moment  # draws the screen that the player came from, if any
        self._hides_answers = request.hides_answers
        self._text_shows_answers = bool(given_away_as_text(content))
        # An animation ends on the answer, a worksheet comes with its key, and notes give answers.
        without_answers = (".png",) if self._text_shows_answers else (".png", ".json")
        self._levels = content.levels if isinstance(content, Pack) else (content,)
        is_taught = request.lesson or any(level.stage for level in self._levels)
        usual = tuple(name for name in FORMATS if is_taught or name != NOTES)
        self._formats = without_answers if request.hides_answers else usual
        lesson = request.lesson
        self._lesson = lesson if lesson and len(lesson.levels) > 1 else None
        self.folder = folder
        self._format = ".json" if isinstance(content, Pack) and ".json" in self._formats else ".png"
        self._picks: dict[str, Any] = {  # the answer to each question, by its label
            "Show": "screen" if request.moment else "puzzle",
            "Theme": settings.theme,
            "Search": request.algorithm,
            "Paper": paper,
            "Tracing": "",
            "Puzzles": "lesson" if self._lesson else "given",
            "Stops": "lesson",
            "Difficulty": 3,
            "How many": 6,
        }
        self._index = 0  # which of a pack's levels a picture shows
        self._seed = randrange(1000, 10_000)
        self._last_suggested = self._suggested_name()
        self.path = TextField(
            "path", self._last_suggested, self._follow_typed_suffix, limit=LONGEST_PATH
        )

    @property
    def suffix(self) -> str:
        """The suffix of the chosen format's file, such as ".png"."""
        return ".pdf" if self._format == NOTES else self._format

    @property
    def content(self) -> Level | Pack | NewSet:
        """What would be exported: a level, a pack, or a set of new puzzles to generate."""
        if self.suffix in PICTURE_SUFFIXES:
            return self._levels[self._index]
        picks = self._picks
        if self._format == ".pdf" and picks["Puzzles"] == "new":
            neighbour_order = stage_of(self._levels[0]).order
            return NewSet(self._seed, picks["Difficulty"], picks["How many"], neighbour_order)
        which = picks["Stops" if self._format == NOTES else "Puzzles"]
        if self.suffix == ".pdf" and which == "lesson" and self._lesson:
            return self._lesson
        return self._content

    @property
    def draw_screen(self) -> Callable[[Frame], None] | None:
        """The function that draws the screen to export, or None unless "This screen" is chosen."""
        shows_screen = self.suffix == ".png" and self._picks["Show"] == "screen"
        return self._moment if shows_screen else None

    @property
    def theme(self) -> ThemeName:
        """The name of the theme that is chosen for a picture or an animation."""
        theme: ThemeName = self._picks["Theme"]
        return theme

    def order(self) -> ExportOrder:
        """Return the export that the choices describe. Raises BadInput if the path is no path."""
        picks = self._picks
        traced_search = picks["Tracing"] or None
        return ExportOrder(
            self.content,
            self._destination(),
            theme=self.theme,
            algorithm=self._search if self.suffix == ".gif" else traced_search,
            solved=picks["Show"] == "solution",
            draw_screen=self.draw_screen,
            paper=picks["Paper"],
            tracing=bool(picks["Tracing"]),
            notes=self._format == NOTES,
            language=first_named_language(self._levels, self._settings.language),
            text_size=self._settings.text_size,
        )

    @property
    def _search(self) -> Algorithm:
        """The search that an animation shows: a lesson stop's own, or else the one chosen."""
        stage = stage_of(self._levels[self._index])
        algorithm: Algorithm = stage.algorithm if self._is_a_stop else self._picks["Search"]
        return algorithm

    @property
    def _is_a_stop(self) -> bool:
        """Whether the level to be animated is shown as the stage plays it."""
        return is_exported_as_stop(self._levels[self._index])

    def _destination(self) -> Path:
        """Return the path of the file to write. Raises BadInput if what is typed is no path.

        A folder gets the suggested name added, and a name without the format's suffix gets that.
        """
        text = self.path.text
        path = typed_path(text, self.folder)
        if text.rstrip().endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 - may raise
            return path / self._suggested_name()
        return path if path.suffix.lower() == self.suffix else Path(f"{path}{self.suffix}")

    def _suggested_name(self) -> str:
        """Return a file name that suits the choices, such as "twins-solved.png"."""
        content = self.content
        if isinstance(content, NewSet):
            return f"worksheet-difficulty-{content.difficulty}.pdf"
        endings = {
            ".png": {"solution": "-solved", "screen": "-screen"}.get(self._picks["Show"], ""),
            ".gif": f"-{self._search}",
            NOTES: "-notes",
        }
        # A worksheet may be handed out as a file, so its name has no seed either.
        name = split_off_seed(content.name)[0] if self.suffix == ".pdf" else content.name
        return f"{file_stem(name)}{endings.get(self._format, '')}{self.suffix}"

    def _follow_typed_suffix(self, text: str) -> None:
        """Choose the format whose suffix ends the typed path, unless the present one's does."""
        typed = text.rstrip(" \"'”’").lower()
        if not typed.endswith(self.suffix):
            self._format = next(filter(typed.endswith, set(self._formats) - {NOTES}), self._format)

    def _update_file_name(self) -> None:
        """Bring the path field up to date after a choice has changed.

        A suggested name follows the choices. One that was typed changes only its suffix.
        """
        text = self.path.text
        before = self._last_suggested
        self._last_suggested = self._suggested_name()
        if text == before or text.endswith(os.sep + before):
            self.path.show(text.removesuffix(before) + self._last_suggested)
        else:
            self.path.show(TYPED_SUFFIX.sub(self.suffix, text))

    def move_to(self, folder: Path) -> None:
        """Export into another folder, under the same file name."""
        try:
            name = self._destination().name
        except BadInput:
            name = self._last_suggested
        self.folder = folder
        self.path.show(name)

    def _set_format(self, name: str) -> None:
        """Choose one of `FORMATS`, such as ".png", and update the file's name."""
        self._format = name
        self._update_file_name()

    def _pick(self, label: str, value: object) -> None:
        """Set the answer to the question with this label."""
        self._picks[label] = value
        self._update_file_name()

    def _step_level(self, by: int) -> None:
        """Picture the pack's next level if `by` is 1, or its previous if -1, wrapping round."""
        self._index = (self._index + by) % len(self._levels)
        self._update_file_name()

    def _reseed(self) -> None:
        """Change the seed, so that a worksheet gets a different set of new puzzles."""
        self._seed += 1
        self._update_file_name()

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw the choice of format, that format's questions, and which files will be made."""
        names = {name: FORMATS[name] for name in self._formats}
        if isinstance(self._content, Pack) and ".json" in names:
            names[".json"] = "Pack file"
        choice(frame, box.take_top(LINE_HEIGHT + 6, 8), names, self._format, self._set_format)
        plays_a_stop = self.suffix == ".gif" and self._is_a_stop
        purpose = STOP_PURPOSE if plays_a_stop else PURPOSES[self._format]
        if self.suffix == ".json" and self._text_shows_answers:
            purpose = TEXT_WARNING
        frame.text(purpose, box.take_top(22, 14).inset(2, 0), SMALL, frame.theme.muted)
        with suppress(BadInput):
            order = self.order()
            made = f"Makes {' and '.join(path.name for path in order.files)} in {order.path.parent}"
            frame.paragraph(made, box.take_bottom(72).inset(2, 0), SMALL, middle=True)
        for label, options in self._questions().items():
            pick = partial(self._pick, label)
            choice(frame, _labelled_line(frame, box, label), options, self._picks[label], pick)
        if isinstance(self.content, NewSet):
            again = Command("Another set", self._reseed, icon="turn")
            button(frame, _labelled_line(frame, box, f"Seed {self._seed}"), again)
        if self.suffix in PICTURE_SUFFIXES and len(self._levels) > 1 and not self.draw_screen:
            self._draw_level_stepper(frame, _labelled_line(frame, box, "Level"))

    def _draw_level_stepper(self, frame: Frame, row: Box) -> None:
        """Draw the buttons that choose which of a pack's levels is pictured."""
        for place, label, by, key, icon in (
            (row.take_left(LINE_HEIGHT), "Previous level", -1, "pageup", "left"),
            (row.take_right(LINE_HEIGHT), "Next level", 1, "pagedown", "right"),
        ):
            step = Command(label, partial(self._step_level, by), (key,), icon=icon, repeats=True)
            button(frame, place, step)
        frame.text(f"{self._index + 1} of {len(self._levels):,}", row, BODY, align="centre")

    def _questions(self) -> dict[str, Mapping[Any, str]]:
        """Return the chosen format's questions by label, each with its answers and their words."""
        themes = {"dark": "Dark", "light": "Light"}
        if self.suffix == ".png":
            views = {"screen": "This screen"} if self._moment else {}
            views["puzzle"] = "Unsolved"
            if not self._hides_answers:
                views["solution"] = "Solved"
            return {"Show": views, "Theme": themes}
        if self.suffix == ".gif":
            searches = {} if self._is_a_stop else {"Search": ALGORITHMS}
            return {**searches, "Theme": themes}
        if self.suffix == ".json":
            return {}
        given = {"given": "This pack" if isinstance(self._content, Pack) else "This level"}
        if self._lesson:
            given = {"lesson": "Whole lesson", "given": "This stop"}
        papers = {"a4": "A4", "letter": "Letter"}
        if self._format == NOTES:
            return {"Paper": papers, "Stops": given} if self._lesson else {"Paper": papers}
        questions: dict[str, Mapping[Any, str]] = {
            "Paper": papers,
            "Tracing": {"": "None", "dfs": "DFS order", "bfs": "BFS order"},
            "Puzzles": {**given, "new": "A new set"},
        }
        if isinstance(self.content, NewSet):
            questions["Difficulty"] = {n: str(n) for n in range(1, 6)}
            questions["How many"] = {n: str(n) for n in (6, 12, 18, 24, 36)}
        return questions


def _labelled_line(frame: Frame, box: Box, label: str) -> Box:
    """Take a line off the top of `box`, draw a label in it, and return the room beside that."""
    row = box.take_top(LINE_HEIGHT, 10)
    frame.text(label, row.take_left(LABEL_WIDTH).inset(2, 0), BODY, frame.theme.muted)
    return row
