"""The classroom's dialogs for making a lesson: its stops, one stop's words, and its name."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from game.core.level import MAX_NAME, MAX_TEXT, Level, stage_of
from game.core.notes import questions_in
from game.core.search import ALGORITHMS
from game.drawing.level_cards import draw_board_thumbnail
from game.drawing.stage.state.panels import panels_of, predicts
from game.drawing.stage.state.sentences import mistake_note
from game.features.classroom.dialogs.clicker import CLICKER_KEYS
from game.features.classroom.dialogs.setup import LABEL_WIDTH, PANELS, VIEWS
from game.features.classroom.state.lesson import StopWords
from game.features.classroom.state.lesson_file import LessonFile
from game.features.classroom.state.room import Room
from game.files.literals import LANGUAGES
from game.puzzles.table import kind_of
from game.screens.screen import Dialog
from game.widgets.box import Box
from game.widgets.buttons import button, button_row, undo_commands
from game.widgets.controls import Command, Control
from game.widgets.dialogs import closing, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE_KEYS
from game.widgets.scroller import Scroller
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, GAP, HEADING, ROW, SMALL, Style

LOSES_TASK = (
    "This is not the puzzle’s board, so the stop is saved without its task. "
    "To keep that, cancel and press G."
)
STOP_HEIGHT = 50
LONGEST_PREVIEW = 150  # characters of the questions in a stop's notes
WORDS_HEIGHT = 60  # of the fields for a caption and a closing remark


def _draw_settings_line(frame: Frame, line: Box, level: Level) -> None:
    """Draw one line that says how a stop is set up. A mistaken key comes first, and stands out."""
    stage, theme = stage_of(level), frame.theme
    if stage.view == "puzzle":
        kind = f"Puzzle: {kind_of(level).label}"
        frame.text(f"{kind}, notes" if stage.notes else kind, line, SMALL, theme.muted)
        return
    if stage.mistake:
        note = frame.text(mistake_note(stage.mistake), line, Style("bold", SMALL.size), theme.bad)
        line.take_left(note.w, 10)
    extras = {
        "Predict": predicts(stage),
        "own panels": stage.panels is not None,
        "0s and 1s": level.raw,
        "rings": bool(stage.ringed),
        "notes": bool(stage.notes),
    }
    facts = [VIEWS[stage.view], ALGORITHMS[stage.algorithm], f"by {stage.step}"]
    facts += [name for language, name in LANGUAGES.items() if language == stage.language]
    facts += [name for name, is_on in extras.items() if is_on]
    frame.text(", ".join(facts), line, SMALL, theme.muted)


def _what_the_class_sees(notes: str) -> str:
    """Return a line that tells the teacher which part of their notes Q will put on the stage."""
    if questions := questions_in(notes):
        shown = shorten("  ·  ".join(questions), LONGEST_PREVIEW, placeholder=" …")
        return f"Q shows the class only this: {shown}"
    return (
        "Start a question with “Ask:”, and Q will show it to the class without its answer. "
        "Shift+Enter starts a new line."
    )


def _beside_label(frame: Frame, box: Box, label: str) -> Box:
    """Draw a label at the top left of a box, and return the rest of the box's width."""
    frame.text(label, box.take_left(LABEL_WIDTH).take_top(ROW), BODY, frame.theme.muted)
    return box


class StopForm:
    """The dialog that asks for a stop's words, and saves the stage as a new or a changed stop."""

    def __init__(self, room: Room, *, is_new: bool) -> None:
        """Make the form for a new stop if `is_new`, or else fill it with this stop's words.

        A puzzle brings its words to a new stop too.
        """
        self._room = room
        self._is_new = is_new
        saved = room.level if room.puzzle else room.lesson.stops[room.lesson.index]
        is_blank = is_new and not room.puzzle
        self._title = TextField(
            "title", room.level.title, limit=MAX_NAME, placeholder="What the stop is about"
        )
        self._caption = TextField(
            "caption",
            "" if is_blank else stage_of(saved).caption,
            limit=MAX_TEXT,
            wraps=True,
            placeholder="What the class reads as the stop opens",
        )
        self._closing = TextField(
            "closing",
            "" if is_blank else saved.takeaway,
            limit=MAX_TEXT,
            wraps=True,
            placeholder="A closing remark, if you want one",
        )
        self._notes = TextField(
            "notes",
            "" if is_blank else stage_of(saved).notes,
            limit=MAX_TEXT,
            wraps=True,
            placeholder="Ask: Why is it a set?\nListen for: It needs fewer comparisons.",
        )

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw what will be saved, the fields for the stop's words, and Save and Cancel."""
        box = draw_dialog_panel(
            frame, "Add a stop" if self._is_new else "Change this stop", 860, 500
        )
        where = "as a new stop after this one" if self._is_new else "in place of this stop"
        frame.text(f"All that is on the stage is saved {where}:", box.take_top(22, 4))
        level, muted = self._room.level, frame.theme.muted
        _draw_settings_line(frame, box.take_top(22), level)
        panels = [name for panel, name in PANELS.items() if panel in panels_of(stage_of(level))]
        kept = f"Panels: {', '.join(panels).lower() or 'none'}.\n{level.rules.describe()}"
        if self._room.loses_task:
            frame.paragraph(LOSES_TASK, box.take_top(38, 6), BODY, frame.theme.bad)
        else:
            frame.paragraph(kept, box.take_top(38, 6), SMALL, muted)
        foot = box.take_bottom(ROW + 2, GAP + 4)
        self._title.draw(frame, _beside_label(frame, box.take_top(ROW, 8), "Title"))
        self._caption.draw(frame, _beside_label(frame, box.take_top(WORDS_HEIGHT, 8), "Caption"))
        self._closing.draw(frame, _beside_label(frame, box.take_top(WORDS_HEIGHT, 8), "At the end"))
        notes = _beside_label(frame, box, "Your notes")
        frame.paragraph(
            _what_the_class_sees(self._notes.text), notes.take_bottom(38, 4), SMALL, muted
        )
        self._notes.draw(frame, notes)
        frame.first_focus = (self._caption if level.title.strip() else self._title).name
        save = closing(Command("Save the stop", self._save, ("enter",)), close)
        button_row(frame, foot, [save, Command("Cancel", close, ("escape",))], save)

    def _save(self) -> None:
        """Keep the stage as a stop with the words that were typed, and open it from its start."""
        lesson = self._room.lesson
        keep = lesson.add_stop if self._is_new else lesson.replace_stop
        keep(StopWords(self._title.text, self._caption.text, self._closing.text, self._notes.text))
        self._room.go_to_stop(lesson.index)  # from its start, where the caption shows


def stop_commands(room: Room, show: Callable[[Dialog], None]) -> tuple[Command, Command]:
    """Return the commands "Add stop…" and "Change this stop…", which `show` the stop's form."""

    def open_form(*, is_new: bool) -> None:
        """Show the form that adds a stop if `is_new`, or else changes this one."""
        show(StopForm(room, is_new=is_new))

    return (
        Command("Add stop…", partial(open_form, is_new=True), ("ctrl+n",), room.lesson.has_room),
        Command("Change this stop…", partial(open_form, is_new=False), ("ctrl+s",)),
    )


class StopList:
    """The dialog that lists a lesson's stops, for choosing, reordering and removing them."""

    def __init__(self, room: Room, show: Callable[[Dialog], None]) -> None:
        """Make the list of a room's stops. `show` opens another dialog in its place."""
        self._room = room
        self._show = show
        self._scroller = Scroller("stops")
        self._scrolled_to = -1  # the index of the stop that was last brought into view

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the stops, scrolling to a newly chosen one, and the buttons that act on it."""
        lesson = self._room.lesson
        box = draw_dialog_panel(frame, lesson.name, 900, 470)
        self._draw_buttons(frame, box.take_right(210, 16), close)
        if self._scrolled_to != lesson.index:
            self._scrolled_to = lesson.index
            top = lesson.index * STOP_HEIGHT
            least_offset = top + STOP_HEIGHT - box.h  # which puts its row at the bottom of the list
            self._scroller.offset = min(top, max(self._scroller.offset, least_offset))
        with self._scroller.area(frame, box, len(lesson.stops) * STOP_HEIGHT) as content:
            for index in range(len(lesson.stops)):
                row = content.take_top(STOP_HEIGHT).inset(0, 2)
                if row.within(box).h:
                    self._draw_stop(frame, row, index)
        for key, by in (("up", -1), ("down", 1)):
            choose = partial(self._room.go_to_stop, lesson.index + by)
            frame.offer(Command("Choose", choose, (key,), repeats=True))

    def _draw_stop(self, frame: Frame, row: Box, index: int) -> None:
        """Draw the row for the stop at `index`. Clicking it opens that stop."""
        theme = frame.theme
        name = f"stop {index + 1}"
        level = self._room.lesson.as_saved(index)
        frame.add(Control(name, row, partial(self._room.go_to_stop, index), tab_stop=False))
        is_chosen = index == self._room.lesson.index
        if is_chosen or frame.is_hovered(name):
            frame.panel(row, theme.raised, 9)
        if is_chosen:
            frame.outline(row, theme.accent, 9)
        inside = row.inset(10, 4)
        frame.text(str(index + 1), inside.take_left(42), HEADING, theme.muted)
        draw_board_thumbnail(frame, inside.take_left(60, 12), self._room.lesson.stops[index])
        _draw_settings_line(frame, inside.take_bottom(17), level)
        frame.text(level.name, inside, BODY)

    def _draw_buttons(self, frame: Frame, box: Box, close: Callable[[], None]) -> None:
        """Draw the column of buttons that add, change, move, remove and show the chosen stop."""
        lesson = self._room.lesson
        index, last = lesson.index, len(lesson.stops) - 1
        commands = (
            *stop_commands(self._room, self._show),
            Command("Move up", partial(lesson.move_stop, -1), ("ctrl+up",), index > 0),
            Command("Move down", partial(lesson.move_stop, 1), ("ctrl+down",), index < last),
            Command("Remove", lesson.remove_stop, REMOVE_KEYS, last > 0),
            *undo_commands(lesson),
        )
        for command in commands:
            button(frame, box.take_top(ROW, 8), command)
        done = Command("Show this stop", close, ("enter", "escape", *CLICKER_KEYS))
        button(frame, box.take_bottom(ROW + 4), done, "primary")


class LessonNameDialog:
    """The dialog that asks for a new lesson's name.

    It cannot be cancelled, since a lesson is always saved.
    """

    def __init__(
        self, file: LessonFile, interrupted: Dialog | None, show: Callable[[Dialog], None]
    ) -> None:
        """Make a dialog that sets `file.new_name`, and then has `show` reopen `interrupted`."""
        self._file = file
        self._interrupted = interrupted  # the dialog that was open before this one
        self._show = show
        self._suggested = file.new_name
        self._field = TextField("lesson name", file.new_name, self._set_name, limit=MAX_NAME)
        self._field.buffer.select_all()

    def _set_name(self, text: str) -> None:
        """Use what has been typed as the lesson's name, or the suggested name if that is blank."""
        self._file.new_name = text.strip() or self._suggested

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the field for the name, and a Save button that both Enter and Esc press."""
        box = draw_dialog_panel(frame, "Name your new lesson", 520, 2 * ROW + 60)
        note = "It goes into My levels, and saves itself from now on."
        frame.text(note, box.take_top(22, 12), BODY, frame.theme.muted)
        self._field.draw(frame, box.take_top(ROW + 4, 20))
        frame.first_focus = self._field.name
        save = Command("Save the lesson", self._reopen_interrupted, ("enter", "escape"))
        button(frame, box.take_right(210), closing(save, close), "primary")

    def _reopen_interrupted(self) -> None:
        """Show again the dialog that this one took the place of, if there was one."""
        if self._interrupted:
            self._show(self._interrupted)
