"""The choices on the export screen, and the order that they add up to."""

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
from game.export.order import PICTURES, SUFFIXES, ExportOrder, NewSet, Paper
from game.files.places import LONGEST_PATH, typed_path
from game.files.saves.documents import file_stem
from game.files.saves.settings import Settings, ThemeName
from game.puzzles.generating.generator import seed_apart
from game.puzzles.staging import language_among
from game.screens.requests import Export
from game.widgets.box import Box
from game.widgets.buttons import button, choice
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, SMALL

FORMATS = {".png": "Picture", ".gif": "Animation", ".pdf": "Worksheet", ".json": "Level file"}
PURPOSES = {
    ".png": "A PNG for slides, a page or a message.",
    ".gif": "A GIF of the flood fill finding and filing each island.",
    ".pdf": "A PDF to print, with its answer key as a second file.",
    ".json": "One file for anyone to open in the game.",
}
STOP_PURPOSE = "A GIF of this stop, just as the stage plays it."
LABEL_WIDTH, LINE = 92, 36


class ExportForm:
    def __init__(self, request: Export, folder: Path, settings: Settings, paper: Paper) -> None:
        self._settings = settings
        self._content = content = request.content
        self._moment, self._hides_answers = request.moment, request.hides_answers
        # An animation ends on the answer, and a worksheet comes with its key.
        self._suffixes = (".png", ".json") if request.hides_answers else tuple(FORMATS)
        self._levels = content.levels if isinstance(content, Pack) else (content,)
        lesson = request.lesson
        self._lesson = lesson if lesson and len(lesson.levels) > 1 else None
        self.folder = folder
        self.suffix = ".json" if isinstance(content, Pack) else ".png"
        self._picks: dict[str, Any] = {
            "Show": "screen" if request.moment else "puzzle",
            "Theme": settings.theme,
            "Search": request.algorithm,
            "Paper": paper,
            "Tracing": "",
            "Puzzles": "lesson" if self._lesson else "given",
            "Difficulty": 3,
            "How many": 6,
        }
        self._index = 0  # which of a pack's levels a picture shows
        self._seed = randrange(1000, 10_000)
        self._suggested = self._suggestion()
        self.path = TextField("path", self._suggested, self._follow, limit=LONGEST_PATH)

    @property
    def content(self) -> Level | Pack | NewSet:
        if self.suffix in PICTURES:
            return self._levels[self._index]
        picks = self._picks
        if self.suffix == ".pdf" and picks["Puzzles"] == "new":
            neighbours = stage_of(self._levels[0]).order
            return NewSet(self._seed, picks["Difficulty"], picks["How many"], neighbours)
        if self.suffix == ".pdf" and picks["Puzzles"] == "lesson" and self._lesson:
            return self._lesson
        return self._content

    @property
    def draw_screen(self) -> Callable[[Frame], None] | None:
        return self._moment if (self.suffix, self._picks["Show"]) == (".png", "screen") else None

    @property
    def theme(self) -> ThemeName:
        theme: ThemeName = self._picks["Theme"]
        return theme

    def order(self) -> ExportOrder:
        """Raises BadInput if what is typed is no path."""
        picks = self._picks
        return ExportOrder(
            self.content,
            self._destination(),
            theme=self.theme,
            algorithm=self._search if self.suffix == ".gif" else picks["Tracing"] or None,
            solved=picks["Show"] == "solution",
            draw_screen=self.draw_screen,
            paper=picks["Paper"],
            tracing=bool(picks["Tracing"]),
            language=language_among(self._levels, self._settings.language),
            text_size=self._settings.text_size,
        )

    @property
    def _search(self) -> Algorithm:
        """A stop is animated with its own."""
        level = self._levels[self._index]
        algorithm: Algorithm = stage_of(level).algorithm if level.is_stop else self._picks["Search"]
        return algorithm

    def _destination(self) -> Path:
        text = self.path.text
        path = typed_path(text, self.folder)
        if text.rstrip().endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 - may raise
            return path / self._suggestion()
        return path if path.suffix.lower() == self.suffix else Path(f"{path}{self.suffix}")

    def _suggestion(self) -> str:
        content = self.content
        if isinstance(content, NewSet):
            return f"worksheet-difficulty-{content.difficulty}.pdf"
        endings = {
            ".png": {"solution": "-solved", "screen": "-screen"}.get(self._picks["Show"], ""),
            ".gif": f"-{self._search}",
        }
        # A worksheet may be handed out as a file, so its name has no seed either.
        name = seed_apart(content.name)[0] if self.suffix == ".pdf" else content.name
        return f"{file_stem(name)}{endings.get(self.suffix, '')}{self.suffix}"

    def _follow(self, text: str) -> None:
        """Typing another format's ending chooses that format."""
        typed = text.rstrip(" \"'”’").lower()
        self.suffix = next((each for each in self._suffixes if typed.endswith(each)), self.suffix)

    def _rename(self) -> None:
        """A suggested name follows the choices. One that was typed changes only its ending."""
        text, before, self._suggested = self.path.text, self._suggested, self._suggestion()
        if text == before or text.endswith(os.sep + before):
            self.path.show(text.removesuffix(before) + self._suggested)
        else:
            ending = rf"(?i)({'|'.join(map(re.escape, SUFFIXES))})(?=[\s\"'”’]*$)"
            self.path.show(re.sub(ending, self.suffix, text))

    def move_to(self, folder: Path) -> None:
        try:
            name = self._destination().name
        except BadInput:
            name = self._suggested
        self.folder = folder
        self.path.show(name)

    def _set_format(self, suffix: str) -> None:
        self.suffix = suffix
        self._rename()

    def _pick(self, label: str, value: object) -> None:
        self._picks[label] = value
        self._rename()

    def _step(self, by: int) -> None:
        self._index = (self._index + by) % len(self._levels)
        self._rename()

    def _reseed(self) -> None:
        self._seed += 1
        self._rename()

    def draw(self, frame: Frame, box: Box) -> None:
        names = FORMATS | ({".json": "Pack file"} if isinstance(self._content, Pack) else {})
        names = {suffix: names[suffix] for suffix in self._suffixes}
        choice(frame, box.take_top(LINE + 6, 8), names, self.suffix, self._set_format)
        plays_a_stop = self.suffix == ".gif" and self._levels[self._index].is_stop
        frame.text(
            STOP_PURPOSE if plays_a_stop else PURPOSES[self.suffix],
            box.take_top(22, 14).inset(2, 0),
            SMALL,
            frame.theme.muted,
        )
        with suppress(BadInput):
            order = self.order()
            made = f"Makes {' and '.join(path.name for path in order.files)} in {order.path.parent}"
            frame.paragraph(made, box.take_bottom(72).inset(2, 0), SMALL, middle=True)
        for label, options in self._questions().items():
            pick = partial(self._pick, label)
            choice(frame, _labelled(frame, box, label), options, self._picks[label], pick)
        if isinstance(self.content, NewSet):
            again = Command("Another set", self._reseed, icon="turn")
            button(frame, _labelled(frame, box, f"Seed {self._seed}"), again)
        if self.suffix in PICTURES and len(self._levels) > 1 and not self.draw_screen:
            row = _labelled(frame, box, "Level")
            for place, label, by, key, icon in (
                (row.take_left(LINE), "Previous level", -1, "pageup", "left"),
                (row.take_right(LINE), "Next level", 1, "pagedown", "right"),
            ):
                step = Command(label, partial(self._step, by), (key,), icon=icon, repeats=True)
                button(frame, place, step)
            frame.text(f"{self._index + 1} of {len(self._levels):,}", row, BODY, align="centre")

    def _questions(self) -> dict[str, Mapping[Any, str]]:
        themes = {"dark": "Dark", "light": "Light"}
        if self.suffix == ".png":
            views = {"screen": "This screen"} if self._moment else {}
            views["puzzle"] = "Unsolved"
            views |= {} if self._hides_answers else {"solution": "Solved"}
            return {"Show": views, "Theme": themes}
        if self.suffix == ".gif":
            searches = {} if self._levels[self._index].is_stop else {"Search": ALGORITHMS}
            return {**searches, "Theme": themes}
        if self.suffix == ".json":
            return {}
        given = {"given": "This pack" if isinstance(self._content, Pack) else "This level"}
        if self._lesson:
            given = {"lesson": "Whole lesson", "given": "This stop"}
        questions: dict[str, Mapping[Any, str]] = {
            "Paper": {"a4": "A4", "letter": "Letter"},
            "Tracing": {"": "None", "dfs": "DFS order", "bfs": "BFS order"},
            "Puzzles": {**given, "new": "A new set"},
        }
        if isinstance(self.content, NewSet):
            questions["Difficulty"] = {n: str(n) for n in range(1, 6)}
            questions["How many"] = {n: str(n) for n in (6, 12, 18, 24, 36)}
        return questions


def _labelled(frame: Frame, box: Box, label: str) -> Box:
    """Takes a line from the box, and returns the room beside its label."""
    row = box.take_top(LINE, 10)
    frame.text(label, row.take_left(LABEL_WIDTH).inset(2, 0), BODY, frame.theme.muted)
    return row
