"""The classroom: a lesson on a projector, run by a clicker, the mouse or the keyboard."""

from dataclasses import replace
from functools import partial

from game.core.jobs import Steps, run_in_thread
from game.core.level import Pack, levels_in
from game.core.notes import questions_in
from game.drawing.import_preview import ImportDialog, ImportPreview
from game.drawing.stage.lettering import ZOOMS, Lettering
from game.drawing.stage.stage import TALLY_STYLE, tally
from game.drawing.stage.state.panels import fits_view
from game.features.classroom.bar import Bar
from game.features.classroom.clicker import Clicker
from game.features.classroom.dialogs.clicker import BLANK_KEYS, BlankDialog, LeaveQuestion
from game.features.classroom.dialogs.questions import QuestionCard
from game.features.classroom.dialogs.setup import SetUpDialog, next_option, views_of
from game.features.classroom.dialogs.stops import LessonNameDialog, StopList, stop_commands
from game.features.classroom.puzzle_stage import PuzzleStage, load_puzzle_views
from game.features.classroom.saving import LessonSaver
from game.features.classroom.search_stage import SearchStage
from game.features.classroom.state import changes
from game.features.classroom.state.lesson import ready_lesson
from game.features.classroom.state.lesson_file import LessonFile
from game.features.classroom.state.room import Room
from game.files.reading import Reading
from game.files.saves.save_file import Unsaved
from game.screens.level_header import PLAYBACK_KEYS
from game.screens.requests import Back, Export, SeeAnswers, Teach, Work
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button, undo_commands
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.syntax import load_lexer

RUN_THE_LESSON = Topic(
    "Run the lesson",
    "A clicker’s PgDn and PgUp walk through every step of every stop.",
    "pagedown pageup f5 b [ ]",
)
KEEP_IT = Topic(
    "Keep it",
    "What is on the stage is saved only as a stop.",
    "ctrl+n ctrl+s l ctrl+c ctrl+e",
)
SEARCH_TOPICS = (
    RUN_THE_LESSON,
    Topic("Play the search", keys=f"{PLAYBACK_KEYS} z"),
    Topic("Ask the class", keys="q p r s n enter"),
    Topic(
        "Change the stage",
        "Click a cell to raise or sink it, or paste a grid.",
        "u v g a k c t e w ctrl+z ctrl+y",
    ),
    KEEP_IT,
)
PUZZLE_TOPICS = (
    RUN_THE_LESSON,
    Topic(
        "Play the class’s moves",
        "Click the board, or choose a cell with the arrows. Nothing is scored. PgDn goes on to a "
        "solution from wherever you are.",
        "space enter ctrl+enter x n delete + - 0 1 2 3 4 5 6 7 8 9 q",
    ),
    Topic("Change the stage", keys="u v g t w ctrl+z ctrl+y"),
    KEEP_IT,
)


def open_classroom(services: Services, request: Teach) -> Steps[Screen]:
    """Return the classroom, open on the requested level or lesson, or on the ready-made one."""
    content = request.content or ready_lesson()
    file = LessonFile(content, request.file if request.content else None, services.folder)
    language = services.settings.value.language
    if any(level.names_a_task for level in levels_in(content)):
        yield from run_in_thread(load_puzzle_views)
    room = yield from Room.opened(content, language, request.miss)
    yield from run_in_thread(partial(load_lexer, room.presenter.analysis.language))
    return ClassroomScreen(services, room, file)


class ClassroomScreen(Screen):
    """The screen that presents a lesson to a class, and saves the lesson when its stops change."""

    name = "Classroom"
    is_projected = True

    def __init__(self, services: Services, room: Room, file: LessonFile) -> None:
        """Make the screen that presents a room's lesson, and saves its stops to `file`."""
        super().__init__(services)
        self.room = room
        self.search_stage = SearchStage(room, self)
        self.puzzle_stage = PuzzleStage(room, self)
        self._bar = Bar(room, self._list_stops)
        self._clicker = Clicker(self, room, self._clear_the_stage, self._back)
        self._saver = LessonSaver(room.lesson, file, services)
        self._card: QuestionCard | None = None  # the one that was last shown
        self._usual_language = services.settings.value.language
        self._remembered_language: str = self._usual_language

    def catch_up(self) -> Work | None:
        """Return the work of updating the stage or of saving changed stops, or None if none is due.

        Before a new lesson's first save, this opens the dialog that asks for its name.
        """
        room, saver = self.room, self._saver
        if room.is_behind:
            return Work("Running the search…", room.catch_up(), self._cancel_change)
        self._remember_language()
        if not saver.is_due or isinstance(self.dialog, LessonNameDialog):
            return None
        if saver.wants_name and saver.has_changes:
            saver.wants_name = False
            self.open(LessonNameDialog(saver.file, self.dialog, self.open))
            return None
        return saver.begin()

    def _remember_language(self) -> None:
        """Save the language that the teacher has chosen in the settings, for next time.

        The language of a lesson that they merely opened is not remembered.
        """
        language = self.room.lesson.language or self._usual_language
        if language != self._remembered_language:
            self._remembered_language = language
            self.services.settings.update(partial(replace, language=language))

    def _cancel_change(self) -> None:
        """Take back the change whose search the teacher has stopped, and tell them so."""
        self.room.cancel_change()
        self.services.tell("Stopped, so that change was taken back.")

    def tick(self, seconds: float) -> bool:
        """Advance any background work, and play the search unless a dialog is open.

        Return True if the stage needs drawing again.
        """
        self._saver.advance()
        self.puzzle_stage.look_for_solution()
        return not self.dialog and self.room.presenter.tick(seconds)

    def leave(self) -> None:
        """Save the lesson at once, if its stops have changed."""
        self._saver.save_now()

    @property
    def unsaved(self) -> Unsaved | None:
        """The lesson, if its last save failed and it still has unsaved changes, or else None."""
        return self._saver.unsaved

    def save_again(self) -> None:
        """Try once more to save the lesson, if its stops have changed."""
        self._saver.save_now()

    def receive(self, reading: Reading, source: str) -> None:
        """Offer to put a pasted or dropped level on the stage, or to open a pack as a lesson."""
        self.open(ImportDialog(source, ImportPreview(reading), self._import_choices))

    def _import_choices(self, reading: Reading) -> tuple[list[Command], str]:
        """Return the import dialog's button for what was read, and an empty note to go with it."""
        content = reading.content
        if isinstance(content, Pack):
            return [Command("Open it as a lesson", lambda: Teach(content, reading.json_file))], ""
        show = SeeAnswers((content,), partial(self.room.put_on_stage, content))
        return [Command("Put it on the stage", lambda: show)], ""

    def draw(self, frame: Frame) -> None:
        """Draw the header, and the stage over the bar or over a question, and offer the keys."""
        self.topics = PUZZLE_TOPICS if self.room.puzzle else SEARCH_TOPICS
        body = self._draw_header(frame)
        if isinstance(self.dialog, QuestionCard):
            body.take_bottom(self.dialog.height(frame), 8)
            self._stage.draw_without_words(frame, body, self._lettering)
            return
        self._bar.draw(frame, body, self.puzzle_stage.tools if self.room.puzzle else ())
        frame.offer(*self._shortcuts(), *self._clicker.commands)
        self._stage.draw(frame, body, self._lettering)

    @property
    def _stage(self) -> PuzzleStage | SearchStage:
        """Whichever of the two stages is on show."""
        return self.puzzle_stage if self.room.puzzle else self.search_stage

    @property
    def _lettering(self) -> Lettering:
        """The sizes of the stage's text, as chosen in the settings."""
        return Lettering(ZOOMS[self.services.settings.value.text_size])

    def _draw_header(self, frame: Frame) -> Box:
        """Draw the top bar, with the running counts, and return the box under it.

        The title is numbered as it is in the printed notes.
        """
        room, lesson = self.room, self.room.lesson
        number = f"{lesson.index + 1}. " if len(lesson.stops) > 1 else ""
        counts, buttons = tally(room.presenter), self._header_buttons()
        needed = sum(width + 6 for _, width in buttons) + frame.width_of(counts, TALLY_STYLE) + 16
        title, more = number + room.level.name, self._more_commands()
        body, bar = self.header(frame, title, back=self._back, more=more, room=needed)
        for command, width in buttons:
            button(frame, bar.take_right(width, 6), command)
        frame.text(counts, bar.inset(6, 0), TALLY_STYLE, align="right")
        return body

    def _header_buttons(self) -> list[tuple[Command, float]]:
        """Return the header's own commands from right to left, each with its button's width."""
        room = self.room
        dialog = SetUpDialog(room, self.services.settings, self.open)
        set_up = Command("Set up", partial(self.open, dialog), ("u",), icon="sliders")
        buttons = [(set_up, 104.0)]
        if questions_in(room.stage.notes) or fits_view("ask", room.stage):
            buttons.append((Command("Ask", self._ask, ("q",)), 68))
        if room.walkthrough and not room.puzzle:
            show_puzzle = partial(changes.choose_view, room, "puzzle")
            buttons.append((Command("The puzzle", show_puzzle, ("g",)), 124))
        return buttons

    def _ask(self) -> None:
        """Show the stop's next question or, if it has none, the panel that asks for the count."""
        if questions := questions_in(self.room.stage.notes):
            self._card = QuestionCard(questions, self._lettering, after=self._card)
            self.open(self._card)
        else:
            changes.toggle_panel(self.room, "ask")

    def _clear_the_stage(self) -> None:
        """End any editing of the board, and have the bar fade away."""
        self.search_stage.view.board.is_editing = False
        self._bar.dismiss()

    def _list_stops(self) -> None:
        """Open the dialog that lists the lesson's stops."""
        self.open(StopList(self.room, self.open))

    def _more_commands(self) -> list[Command]:
        """Return the entries of the header's More menu, which are those with no other button."""
        room = self.room
        return [
            Command("Blank the screen", lambda: self.open(BlankDialog()), BLANK_KEYS),
            undo_commands(room.lesson)[0],
            *stop_commands(room, self.open),
            Command("Copy the lesson's share code", lambda: self.services.share(room.lesson.pack)),
            Command("Export this stop…", self._export, ("ctrl+e",)),
            Command("Export the lesson…", lambda: Export(room.lesson.pack, room.stage.algorithm)),
        ]

    def _export(self) -> Export:
        """Pause the search if it is playing, and return a request to export the stage."""
        room = self.room
        if room.presenter.playing:
            room.presenter.settle()
        draw_slide = partial(self._stage.draw_slide, lettering=self._lettering)
        return Export(room.level, room.stage.algorithm, draw_slide, room.lesson.pack)

    def _shortcuts(self) -> list[Command]:
        """Return the commands of every view that have a key, but no place in the header or menu."""
        room, stage, index = self.room, self.room.stage, self.room.lesson.index
        # Passing through the hashing view would take a mistaken key off the stage.
        views = [view for view in views_of(room) if not (view == "hashing" and stage.mistake)]
        next_view = next_option(stage.view, views)
        return [
            Command("List the stops…", self._list_stops, ("l",)),
            *undo_commands(room.lesson),
            Command("Previous stop", partial(room.go_to_stop, index - 1), ("[", "ctrl+pageup")),
            Command("Next stop", partial(room.go_to_stop, index + 1), ("]", "ctrl+pagedown")),
            Command("Next view", partial(changes.choose_view, room, next_view), ("v",)),
            Command("Text size", self._next_text_size, ("t",)),
        ]

    def _back(self) -> Request | None:
        """Save the lesson and return Back. If it cannot be saved, warn and return None."""
        self.dialog = self.warning_of_loss(Back())
        return None if self.dialog else Back()

    def warning_of_loss(self, leave: Request) -> LeaveQuestion | None:
        """Save the lesson and return None or, if that fails, return a question about leaving.

        Its answers copy the lesson's share code, or carry out `leave` anyway.
        """
        self._saver.save_now()
        if not self._saver.has_changes:
            return None
        text = "Its share code holds every stop: keep that somewhere, and paste it in next time."
        share = Command("Copy the share code", lambda: self.services.share(self.room.lesson.pack))
        answers = [share, Command("Leave anyway", lambda: leave)]
        return LeaveQuestion("The lesson is not saved", text, answers, "Stay")

    def _next_text_size(self) -> None:
        """Switch to the next larger text size, or from the largest back to the smallest."""
        settings = self.services.settings
        size = next_option(settings.value.text_size, ZOOMS)
        settings.update(partial(replace, text_size=size))
