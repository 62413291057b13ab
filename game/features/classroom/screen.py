"""The classroom: a lesson on a projector, run by a clicker, the mouse or the keyboard."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from game.core.errors import BadInput
from game.core.jobs import Job, Steps, finish, run_in_thread
from game.core.level import Pack, levels_in
from game.core.notes import questions_in
from game.core.search import ALGORITHMS
from game.drawing.board import raw_toggle
from game.drawing.import_preview import ImportDialog, ImportPreview
from game.drawing.stage.lettering import ZOOMS, Lettering, StageActions
from game.drawing.stage.narration import draw_narration, narration_height
from game.drawing.stage.stage import TALLY_STYLE, StageView, draw_slide, tally
from game.drawing.stage.state.panels import fits_view
from game.features.classroom.bar import Bar
from game.features.classroom.dialogs.clicker import (
    BLANK_KEYS,
    START_KEYS,
    BlankDialog,
    LeaveQuestion,
)
from game.features.classroom.dialogs.questions import QuestionCard
from game.features.classroom.dialogs.setup import (
    STEP_SIZES,
    SetUpDialog,
    ShapeKeyChooser,
    views_of,
)
from game.features.classroom.dialogs.stops import LessonNameDialog, StopList, stop_commands
from game.features.classroom.puzzle_stage import PuzzleStage, load_puzzle_views
from game.features.classroom.state.lesson import LessonFile, ready_lesson
from game.features.classroom.state.room import Room
from game.files.literals import LANGUAGES
from game.files.reading import Reading
from game.files.saves.save_file import Unsaved
from game.screens.level_header import PLAYBACK_KEYS
from game.screens.requests import Back, Export, SeeAnswers, Teach, Work
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button, undo_commands
from game.widgets.controls import Action, Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.syntax import load_lexer

Option = TypeVar("Option")

RUN_THE_LESSON = Topic(
    "Run the lesson",
    "A clicker’s PgDn and PgUp walk through every step, question and stop.",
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
        self.view = StageView()
        self.puzzle_stage = PuzzleStage(room, services)
        self._bar = Bar(room, self._list_stops)
        self._file = file
        self._wants_name = bool(file.new_name)  # a new lesson is named before its first save
        self._usual_language = services.settings.value.language
        self._remembered_language: str = self._usual_language
        self._saved_stops = self.room.lesson.stops
        self._tried_stops = self._saved_stops  # as they were when a save was last begun
        self._saving: Job[None] | None = None  # a save that goes on between frames
        self._failure = ""  # why the last save failed
        self._start_was_pressed = False

    def catch_up(self) -> Work | None:
        """Return the work of updating the stage or of saving changed stops, or None if none is due.

        Before a new lesson's first save, this opens the dialog that asks for its name.
        """
        room = self.room
        if room.is_behind:
            return Work("Running the search…", room.catch_up(), self._cancel_change)
        self._remember_language()
        if room.lesson.stops is self._tried_stops or isinstance(self.dialog, LessonNameDialog):
            return None
        if self._wants_name and room.lesson.stops != self._saved_stops:
            self._wants_name = False
            self.open(LessonNameDialog(self._file, self.dialog, self.open))
            return None
        self._tried_stops = room.lesson.stops
        self._saving = None
        return Work("Saving the lesson…", self._save(), self._save_in_background)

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

    def _save_in_background(self) -> None:
        """Start a save that goes on between frames, for a teacher who will not wait for it."""
        self._saving = Job(self._save())

    def tick(self, seconds: float) -> bool:
        """Advance any background save, and play the search unless a dialog is open.

        Return True if the stage needs drawing again.
        """
        if self._saving and self._saving.advance(IDLE_SLICE):
            self._saving = None
        return not self.dialog and self.room.presenter.tick(seconds)

    def leave(self) -> None:
        """Save the lesson at once, if its stops have changed."""
        finish(self._save())

    @property
    def unsaved(self) -> Unsaved | None:
        """The lesson, if its last save failed and it still has unsaved changes, or else None."""
        if self._failure and self.room.lesson.stops != self._saved_stops:
            return Unsaved("the lesson", self._failure)
        return None

    def save_again(self) -> None:
        """Drop any background save, and save the lesson at once if its stops have changed."""
        self._saving = None
        finish(self._save())

    def _save(self) -> Steps[None]:
        """Save the lesson if its stops have changed, and tell the teacher how that went.

        The same failure is not announced twice running.
        """
        stops = self.room.lesson.stops
        if stops == self._saved_stops:
            return
        try:
            message = yield from self._file.save(self.room.lesson)
        except BadInput as error:
            if str(error) != self._failure:
                self.services.tell(f"The lesson is not saved. {error}")
            self._failure = str(error)
        else:
            self.services.tell(message)
            self._saved_stops = stops
            self._failure = ""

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
        """Draw the header, the lesson's bar, the stage and the narration, and offer the keys."""
        room, presenter, lettering = self.room, self.room.presenter, self._lettering
        copy_code = Command("Copy the code", self._copy_code, ("ctrl+c",), icon="copy")
        absence = self._bar.absence(frame)
        note = self._bar.stop_label if absence == 1 else ""
        if room.walkthrough and not room.puzzle:
            note = "G: the puzzle"
        body = self._draw_header(frame, note)
        actions = StageActions(copy_code, room.lesson.set_language, room.flip_cell)
        self.topics = PUZZLE_TOPICS if room.puzzle else SEARCH_TOPICS
        if room.puzzle:
            self._draw_puzzle(frame, body, absence)
            return
        if isinstance(self.dialog, QuestionCard):
            body.take_bottom(self.dialog.height(frame), 8)
            self.view.draw(frame, body, presenter, lettering, actions)
            return
        self._bar.draw(frame, body, absence)
        frame.offer(
            copy_code, *self._shortcuts(), *self._search_shortcuts(), *self._clicker_commands()
        )
        strip = body.take_bottom(narration_height(frame, body.w, room.stage.caption, lettering), 6)
        self.view.draw(frame, body, presenter, lettering, actions)
        # The board's own switch for 0s and 1s is redirected, since a stop saves that choice.
        frame.offer(replace(raw_toggle(self.view.board.animation.board), action=room.toggle_digits))
        words = presenter.narration
        if self.view.board.is_editing and not presenter.prompt:
            words = "Changing the board: the arrows move, Space raises or sinks, and E finishes."
            frame.offer(Command("Finish changing", self._toggle_editing, ("escape",), listed=False))
        draw_narration(frame, strip, presenter, words, lettering, self.open)

    def _draw_puzzle(self, frame: Frame, body: Box, absence: float) -> None:
        """Draw the stop's puzzle over the bar and its sentence, or over a question."""
        stage, lettering = self.puzzle_stage, self._lettering
        if isinstance(self.dialog, QuestionCard):
            body.take_bottom(self.dialog.height(frame), 8)
            stage.view.draw(frame, body, lettering)
            return
        frame.offer(*self._shortcuts())
        self._bar.draw(frame, body, absence, stage.tools)
        stage.draw(frame, body, lettering, self.open)
        frame.offer(*self._clicker_commands())

    @property
    def _lettering(self) -> Lettering:
        """The sizes of the stage's text, as chosen in the settings."""
        return Lettering(ZOOMS[self.services.settings.value.text_size])

    def _draw_slide(self, frame: Frame) -> None:
        """Draw the stage as it stands, with no buttons, for exporting as a picture."""
        if self.room.puzzle:
            self.puzzle_stage.draw_slide(frame, self._lettering)
        else:
            draw_slide(frame, self.view, self.room.presenter, self._lettering)

    def _draw_header(self, frame: Frame, note: str) -> Box:
        """Draw the top bar, with the running counts and a `note`, and return the box under it."""
        room = self.room
        counts = tally(room.presenter)
        dialog = SetUpDialog(room, self.services.settings, self.open)
        set_up = Command("Set up", partial(self.open, dialog), ("u",), icon="sliders")
        width = frame.width_of(counts, TALLY_STYLE) + (200 if counts else 180)
        body, bar = self.header(
            frame, room.level.name, note, back=self._back, more=self._more_commands(), room=width
        )
        button(frame, bar.take_right(104, 6), set_up)
        button(frame, bar.take_right(68, 18), self._ask_command())
        frame.text(counts, bar, TALLY_STYLE, align="right")
        return body

    def _ask_command(self) -> Command:
        """Return the command that asks the stop's questions or, if it has none, for the count."""
        room = self.room
        if questions := questions_in(room.stage.notes):
            return Command(
                "Ask", partial(self.open, QuestionCard(questions, self._lettering)), ("q",)
            )
        can_ask = fits_view("ask", room.stage)
        return Command("Ask", partial(room.toggle_panel, "ask"), ("q",), can_ask)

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
        return Export(room.level, room.stage.algorithm, self._draw_slide, room.lesson.pack)

    def _shortcuts(self) -> list[Command]:
        """Return the commands of every view that have a key, but no place in the header or menu."""
        room, stage, index = self.room, self.room.stage, self.room.lesson.index
        # Passing through the hashing view would take a mistaken key off the stage.
        views = [view for view in views_of(room) if not (view == "hashing" and stage.mistake)]
        return [
            Command("List the stops…", self._list_stops, ("l",)),
            *undo_commands(room.lesson),
            Command("Previous stop", partial(room.go_to_stop, index - 1), ("[", "ctrl+pageup")),
            Command("Next stop", partial(room.go_to_stop, index + 1), ("]", "ctrl+pagedown")),
            Command(
                "Next view", partial(room.choose_view, _next_option(stage.view, views)), ("v",)
            ),
            Command("Text size", self._next_text_size, ("t",)),
        ]

    def _search_shortcuts(self) -> list[Command]:
        """Return the further commands with only a key that the search views have."""
        room, stage = self.room, self.room.stage
        other_search = replace(stage, algorithm=_next_option(stage.algorithm, ALGORITHMS))
        other_step = replace(stage, step=_next_option(stage.step, STEP_SIZES))
        language = _next_option(room.presenter.analysis.language, LANGUAGES)
        predict = "Stop predicting" if room.presenter.predicts else "Predict"
        to_puzzle = Command("Back to the puzzle", partial(room.choose_view, "puzzle"), ("g",))
        return [
            Command(predict, room.toggle_predicting, ("p",), room.can_predict),
            Command("Swap the shape key…", lambda: self.open(ShapeKeyChooser(room)), ("k",)),
            Command("Change cells by keyboard", self._toggle_editing, ("e",)),
            Command("DFS or BFS", partial(room.set_stage, other_search), ("a",)),
            Command("Line, cell or island", partial(room.set_stage, other_step), ("z",)),
            Command("Next language", partial(room.lesson.set_language, language), ("c",)),
            *([to_puzzle] if room.walkthrough else []),
        ]

    def _clicker_commands(self) -> list[Command]:
        """Return the commands for the keys that a presentation clicker's buttons send."""

        def presenting(action: Action) -> Action:
            """Return an action that ends any editing and dismisses the bar, then does `action`."""

            def act() -> Request | None:
                """End any editing, dismiss the bar, then do `action` and return its request."""
                self.view.board.is_editing = False
                self._bar.dismiss()
                return action()

            return act

        return [
            Command(
                "Clicker: forward", presenting(self._press_forward), ("pagedown",), listed=False
            ),
            Command("Clicker: back", presenting(self.room.backward), ("pageup",)),
            Command("Clicker: play", presenting(self._press_start), START_KEYS),
            Command("Leave the classroom", self._press_escape, ("escape",), listed=False),
        ]

    def _press_forward(self) -> Work:
        """Return the work of taking the lesson's next step, and say so if there is none."""
        if self.room.is_over:
            self.services.tell("That is the end of the lesson.")
        return self._bar.forward()

    def _press_start(self) -> None:
        """Play or pause the search, and note that the next Esc may be the same clicker button."""
        self._start_was_pressed = True
        self._play_or_pause()

    def _press_escape(self) -> None:
        """Ask whether to leave the classroom. The first Esc after start plays or pauses instead.

        That is because many clickers' start button sends F5 and Esc by turns.
        """
        if self._start_was_pressed:
            self._start_was_pressed = False
            self._play_or_pause()
        else:
            text = "Press Enter to leave. Any button of a clicker carries on with the lesson."
            leave = Command("Leave", self._back)
            self.open(
                LeaveQuestion("Leave the classroom?", text, [leave], "Stay", self._press_start)
            )

    def _play_or_pause(self) -> None:
        """Play or pause the search, unless the class has a question to answer.

        A teacher who presses start out of habit must not give an answer away.
        """
        presenter = self.room.presenter
        if presenter.prompt or presenter.is_asking or self.room.puzzle:
            self.services.tell("When the class has answered, press forward (PgDn).")
        else:
            presenter.toggle()

    def _back(self) -> Request | None:
        """Save the lesson and return Back. If it cannot be saved, warn and return None."""
        self.dialog = self.warning_of_loss(Back())
        return None if self.dialog else Back()

    def warning_of_loss(self, leave: Request) -> LeaveQuestion | None:
        """Save the lesson and return None or, if that fails, return a question about leaving.

        Its answers copy the lesson's share code, or carry out `leave` anyway.
        """
        self.save_again()
        if self.room.lesson.stops == self._saved_stops:
            return None
        text = "Its share code holds every stop: keep that somewhere, and paste it in next time."
        share = Command("Copy the share code", lambda: self.services.share(self.room.lesson.pack))
        answers = [share, Command("Leave anyway", lambda: leave)]
        return LeaveQuestion("The lesson is not saved", text, answers, "Stay")

    def _copy_code(self) -> None:
        """Copy the whole of the program that the stage shows to the clipboard."""
        self.services.copy(self.room.presenter.shown.program.text, "the whole program")

    def _toggle_editing(self) -> None:
        """Start or finish changing the board's cells with the keyboard."""
        self.view.board.is_editing = not self.view.board.is_editing

    def _next_text_size(self) -> None:
        """Switch to the next larger text size, or from the largest back to the smallest."""
        settings = self.services.settings
        size = _next_option(settings.value.text_size, ZOOMS)
        settings.update(partial(replace, text_size=size))


def _next_option(option: Option, options: Iterable[Option]) -> Option:
    """Return the option that follows `option`, or the first if it is the last."""
    ring = list(options)
    return ring[(ring.index(option) + 1) % len(ring)]
