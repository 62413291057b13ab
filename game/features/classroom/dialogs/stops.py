"""The classroom's dialogs for making a lesson: its stops, one stop's words, and its name."""

from collections.abc import Callable
from functools import partial

from game.core.level import MAX_NAME, MAX_TEXT, Level, stage_of
from game.core.search import ALGORITHMS
from game.drawing.sprites import thumbnail
from game.drawing.stage.state.panels import panels_of, predicts
from game.drawing.stage.state.sentences import mistake_note
from game.features.classroom.dialogs.clicker import CLICKER
from game.features.classroom.dialogs.setup import PANELS, VIEWS
from game.features.classroom.state.lesson import LessonFile, Words
from game.features.classroom.state.room import Room
from game.files.literals import LANGUAGES
from game.screens.screen import Dialog
from game.widgets.box import Box
from game.widgets.buttons import button, button_row, undo_commands
from game.widgets.controls import Command, Control
from game.widgets.dialogs import closing, sheet
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE
from game.widgets.scroller import Scroller
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, GAP, HEADING, ROW, SMALL, Style

STOP_HEIGHT = 50


def _draw_facts(frame: Frame, line: Box, level: Level) -> None:
    """One line of how a stop is set up. A mistaken solver comes first, and stands out."""
    stage, theme = stage_of(level), frame.theme
    if stage.mistake:
        note = frame.text(mistake_note(stage.mistake), line, Style("bold", SMALL.size), theme.bad)
        line.take_left(note.w, 10)
    extras = {
        "Predict": predicts(stage),
        "own panels": stage.panels is not None,
        "0s and 1s": level.raw,
        "rings": bool(stage.ringed),
    }
    facts = [VIEWS[stage.view], ALGORITHMS[stage.algorithm], f"by {stage.step}"]
    facts += [name for language, name in LANGUAGES.items() if language == stage.language]
    facts += [name for name, is_on in extras.items() if is_on]
    frame.text(", ".join(facts), line, SMALL, theme.muted)


class StopForm:
    """The words for what is on the stage."""

    def __init__(self, room: Room, *, is_new: bool) -> None:
        self._room, self._is_new = room, is_new
        saved = room.lesson.stops[room.lesson.index]
        self._title = TextField("title", room.level.title, limit=MAX_NAME, placeholder="Title")
        self._caption = TextField(
            "caption",
            "" if is_new else stage_of(saved).caption,
            limit=MAX_TEXT,
            wraps=True,
            placeholder="Caption: what the class reads as the stop opens",
        )
        self._closing = TextField(
            "closing",
            "" if is_new else saved.takeaway,
            limit=MAX_TEXT,
            wraps=True,
            placeholder="Closing remark, if any: what they read at its end",
        )

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        box = sheet(frame, "Add a stop" if self._is_new else "Change this stop", 700, 372)
        where = "as a new stop after this one" if self._is_new else "in place of this stop"
        frame.text(f"All that is on the stage is saved {where}:", box.take_top(22, 4))
        level, muted = self._room.level, frame.theme.muted
        _draw_facts(frame, box.take_top(22), level)
        panels = [name for panel, name in PANELS.items() if panel in panels_of(stage_of(level))]
        kept = f"Panels: {', '.join(panels).lower() or 'none'}.\n{level.rules.describe()}"
        frame.paragraph(kept, box.take_top(38, 6), SMALL, muted)
        foot = box.take_bottom(ROW + 2, GAP + 4)
        self._title.draw(frame, box.take_top(ROW, 8))
        for field, place in zip((self._caption, self._closing), box.rows(2, 8), strict=True):
            field.draw(frame, place)
        frame.first_focus = (self._caption if level.title.strip() else self._title).name
        save = closing(Command("Save the stop", self._save, ("enter",)), close)
        button_row(frame, foot, [save, Command("Cancel", close, ("escape",))], save)

    def _save(self) -> None:
        lesson = self._room.lesson
        keep = lesson.add_stop if self._is_new else lesson.replace_stop
        keep(Words(self._title.text, self._caption.text, self._closing.text))
        self._room.go_to_stop(lesson.index)  # from its start, where the caption shows


def stop_commands(room: Room, show: Callable[[Dialog], None]) -> tuple[Command, Command]:
    def form(*, is_new: bool) -> None:
        show(StopForm(room, is_new=is_new))

    return (
        Command("Add stop…", partial(form, is_new=True), ("ctrl+n",), room.lesson.has_room),
        Command("Change this stop…", partial(form, is_new=False), ("ctrl+s",)),
    )


class StopList:
    def __init__(self, room: Room, show: Callable[[Dialog], None]) -> None:
        self._room, self._show = room, show
        self._scroller = Scroller("stops")
        self._followed = -1

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        lesson = self._room.lesson
        box = sheet(frame, lesson.name, 900, 470)
        self._draw_buttons(frame, box.take_right(210, 16), close)
        if self._followed != lesson.index:
            self._followed = lesson.index
            top = lesson.index * STOP_HEIGHT
            self._scroller.offset = min(top, max(self._scroller.offset, top + STOP_HEIGHT - box.h))
        with self._scroller.area(frame, box, len(lesson.stops) * STOP_HEIGHT) as content:
            for index in range(len(lesson.stops)):
                row = content.take_top(STOP_HEIGHT).inset(0, 2)
                if row.within(box).h:
                    self._draw_stop(frame, row, index)
        for key, by in (("up", -1), ("down", 1)):
            choose = partial(self._room.go_to_stop, lesson.index + by)
            frame.offer(Command("Choose", choose, (key,), repeats=True))

    def _draw_stop(self, frame: Frame, row: Box, index: int) -> None:
        theme, name, level = frame.theme, f"stop {index + 1}", self._room.lesson.as_saved(index)
        frame.add(Control(name, row, partial(self._room.go_to_stop, index), tab_stop=False))
        is_chosen = index == self._room.lesson.index
        if is_chosen or frame.is_hot(name):
            frame.panel(row, theme.raised, 9)
        if is_chosen:
            frame.outline(row, theme.accent, 9)
        inside = row.inset(10, 4)
        frame.text(str(index + 1), inside.take_left(42), HEADING, theme.muted)
        thumbnail(frame, inside.take_left(60, 12), level.grid, diagonals=level.rules.diagonals)
        _draw_facts(frame, inside.take_bottom(17), level)
        frame.text(level.name, inside, BODY)

    def _draw_buttons(self, frame: Frame, box: Box, close: Callable[[], None]) -> None:
        lesson = self._room.lesson
        index, last = lesson.index, len(lesson.stops) - 1
        commands = (
            *stop_commands(self._room, self._show),
            Command("Move up", partial(lesson.move_stop, -1), ("ctrl+up",), index > 0),
            Command("Move down", partial(lesson.move_stop, 1), ("ctrl+down",), index < last),
            Command("Remove", lesson.remove_stop, REMOVE, last > 0),
            *undo_commands(lesson),
        )
        for command in commands:
            button(frame, box.take_top(ROW, 8), command)
        done = Command("Show this stop", close, ("enter", "escape", *CLICKER))
        button(frame, box.take_bottom(ROW + 4), done, "primary")


class LessonName:
    """There is no way to cancel, for a lesson is always saved."""

    def __init__(
        self, file: LessonFile, interrupted: Dialog | None, show: Callable[[Dialog], None]
    ) -> None:
        self._file, self._interrupted, self._show = file, interrupted, show
        self._suggested = file.new_name
        self._field = TextField("lesson name", file.new_name, self._follow, limit=MAX_NAME)
        self._field.buffer.select_all()

    def _follow(self, text: str) -> None:
        self._file.new_name = text.strip() or self._suggested

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        box = sheet(frame, "Name your new lesson", 520, 2 * ROW + 60)
        note = "It goes into My levels, and saves itself from now on."
        frame.text(note, box.take_top(22, 12), BODY, frame.theme.muted)
        self._field.draw(frame, box.take_top(ROW + 4, 20))
        frame.first_focus = self._field.name
        save = Command("Save the lesson", self._carry_on, ("enter", "escape"))
        button(frame, box.take_right(210), closing(save, close), "primary")

    def _carry_on(self) -> None:
        if self._interrupted:
            self._show(self._interrupted)
