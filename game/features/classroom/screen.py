"""The classroom: a lesson on a projector, run by a clicker, the mouse or the keyboard."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from game.core.errors import BadInput
from game.core.jobs import Job, Steps, finish
from game.core.level import Pack
from game.core.search import ALGORITHMS
from game.drawing.board import raw_toggle
from game.drawing.import_preview import ImportDialog, ImportPreview
from game.drawing.stage.lettering import ZOOMS, Lettering, StageActions
from game.drawing.stage.narration import draw_narration, narration_height
from game.drawing.stage.stage import TALLY, StageView, draw_slide, tally
from game.features.classroom.bar import Bar
from game.features.classroom.dialogs.clicker import BLANK_KEYS, START_KEYS, Blank, Leaving
from game.features.classroom.dialogs.setup import (
    STEP_SIZES,
    VIEWS,
    SetUp,
    ShapeKeyChooser,
)
from game.features.classroom.dialogs.stops import LessonName, StopList, stop_commands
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

Option = TypeVar("Option")


def open_classroom(services: Services, request: Teach) -> Steps[Screen]:
    content = request.content or ready_lesson()
    file = LessonFile(content, request.file if request.content else None, services.folder)
    room = yield from Room.opened(content, services.settings.value.language)
    return ClassroomScreen(services, room, file)


class ClassroomScreen(Screen):
    name = "Classroom"
    is_projected = True
    topics = (
        Topic(
            "Run the lesson",
            "A clicker’s PgDn and PgUp walk through every step, question and stop.",
            "pagedown pageup f5 b [ ]",
        ),
        Topic("Play the search", keys=f"{PLAYBACK_KEYS} z"),
        Topic("Ask the class", keys="q p r s n enter"),
        Topic(
            "Change the stage",
            "Click a cell to raise or sink it, or paste a grid.",
            "u v a k c t e w ctrl+z ctrl+y",
        ),
        Topic(
            "Keep it",
            "What is on the stage is saved only as a stop.",
            "ctrl+n ctrl+s l ctrl+c ctrl+e",
        ),
    )

    def __init__(self, services: Services, room: Room, file: LessonFile) -> None:
        super().__init__(services)
        self.room = room
        self.view = StageView()
        self._bar = Bar(room, self._list_stops)
        self._file = file
        self._wants_name = bool(file.new_name)
        self._usual_language = services.settings.value.language
        self._remembered: str = self._usual_language
        self._saved = self._tried = self.room.lesson.stops
        self._saving: Job[None] | None = None
        self._failure = ""  # why the last save failed
        self._start_was_pressed = False

    def catch_up(self) -> Work | None:
        room = self.room
        if room.is_behind:
            return Work("Running the search…", room.catch_up(), self._take_back)
        self._remember_language()
        if room.lesson.stops is self._tried or isinstance(self.dialog, LessonName):
            return None
        if self._wants_name and room.lesson.stops != self._saved:
            self._wants_name = False
            self.open(LessonName(self._file, self.dialog, self.open))
            return None
        self._tried, self._saving = room.lesson.stops, None
        return Work("Saving the lesson…", self._save(), self._save_in_background)

    def _remember_language(self) -> None:
        """Only the teacher's own choice, and not the language of a lesson that they opened."""
        if (language := self.room.lesson.language or self._usual_language) != self._remembered:
            self._remembered = language
            self.services.settings.update(partial(replace, language=language))

    def _take_back(self) -> None:
        self.room.take_back()
        self.services.tell("Stopped, so that change was taken back.")

    def _save_in_background(self) -> None:
        self._saving = Job(self._save())

    def tick(self, seconds: float) -> bool:
        if self._saving and self._saving.advance(IDLE_SLICE):
            self._saving = None
        return not self.dialog and self.room.presenter.tick(seconds)

    def leave(self) -> None:
        finish(self._save())

    @property
    def unsaved(self) -> Unsaved | None:
        is_behind = self._failure and self.room.lesson.stops != self._saved
        return Unsaved("the lesson", self._failure) if is_behind else None

    def save_again(self) -> None:
        self._saving = None
        finish(self._save())

    def _save(self) -> Steps[None]:
        if (stops := self.room.lesson.stops) != self._saved:
            try:
                self.services.tell((yield from self._file.save(self.room.lesson)))
            except BadInput as error:
                if str(error) != self._failure:
                    self.services.tell(f"The lesson is not saved. {error}")
                self._failure = str(error)
            else:
                self._saved, self._failure = stops, ""

    def receive(self, reading: Reading, source: str) -> None:
        self.open(ImportDialog(source, ImportPreview(reading), self._uses_of))

    def _uses_of(self, reading: Reading) -> tuple[list[Command], str]:
        if isinstance(content := reading.content, Pack):
            return [Command("Open it as a lesson", lambda: Teach(content, reading.json_file))], ""
        show = SeeAnswers((content,), partial(self.room.put_on_stage, content))
        return [Command("Put it on the stage", lambda: show)], ""

    def draw(self, frame: Frame) -> None:
        room, presenter, lettering = self.room, self.room.presenter, self._lettering
        copy_code = Command("Copy the code", self._copy_code, ("ctrl+c",), icon="copy")
        absence = self._bar.absence(frame)
        body = self._draw_header(frame, copy_code, self._bar.place if absence == 1 else "")
        self._bar.draw(frame, body, absence)
        frame.offer(*self._shortcuts(), *self._clicker())
        strip = body.take_bottom(narration_height(frame, body.w, room.stage.caption, lettering), 6)
        actions = StageActions(copy_code, room.lesson.translate, room.flip_cell)
        self.view.draw(frame, body, presenter, lettering, actions)
        # In place of the board's own, for a stop keeps this too.
        frame.offer(replace(raw_toggle(self.view.board.animation.board), action=room.toggle_digits))
        words = presenter.narration
        if self.view.board.is_editing and not presenter.prompt:
            words = "Changing the board: the arrows move, Space raises or sinks, and E finishes."
            frame.offer(Command("Finish changing", self._toggle_editing, ("escape",), listed=False))
        draw_narration(frame, strip, presenter, words, lettering, self.open)

    @property
    def _lettering(self) -> Lettering:
        return Lettering(ZOOMS[self.services.settings.value.text_size])

    def _draw_slide(self, frame: Frame) -> None:
        draw_slide(frame, self.view, self.room.presenter, self._lettering)

    def _draw_header(self, frame: Frame, copy_code: Command, note: str) -> Box:
        room, counts = self.room, tally(self.room.presenter)
        dialog = SetUp(room, self.services.settings, self.open)
        set_up = Command("Set up", partial(self.open, dialog), ("u",), icon="sliders")
        width = frame.width_of(counts, TALLY) + (146 if counts else 124)
        more = self._menu(copy_code)
        body, bar = self.header(
            frame, room.level.name, note, back=self._back, more=more, room=width
        )
        button(frame, bar.take_right(104, 18), set_up)
        frame.text(counts, bar, TALLY, align="right")
        return body

    def _list_stops(self) -> None:
        self.open(StopList(self.room, self.open))

    def _menu(self, copy_code: Command) -> list[Command]:
        room, presenter = self.room, self.room.presenter
        return [
            Command(
                "Ask the class",
                partial(room.toggle_panel, "ask"),
                ("q",),
                room.stage.view != "compare",
            ),
            Command(
                "Stop predicting" if presenter.predicts else "Predict",
                room.toggle_predicting,
                ("p",),
            ),
            Command("Swap the shape key…", lambda: self.open(ShapeKeyChooser(room)), ("k",)),
            Command("Change cells by keyboard", self._toggle_editing, ("e",)),
            Command("Blank the screen", lambda: self.open(Blank()), BLANK_KEYS),
            *undo_commands(room.lesson),
            *stop_commands(room, self.open),
            Command("List the stops…", self._list_stops, ("l",)),
            copy_code,
            Command("Copy the lesson's share code", lambda: self.services.share(room.lesson.pack)),
            Command("Export…", self._export, ("ctrl+e",)),
            Command("Export the lesson…", lambda: Export(room.lesson.pack, room.stage.algorithm)),
        ]

    def _export(self) -> Export:
        room = self.room
        if room.presenter.playing:
            room.presenter.settle()
        return Export(room.level, room.stage.algorithm, self._draw_slide, room.lesson.pack)

    def _shortcuts(self) -> list[Command]:
        """Quick ways to what the dialogs offer."""
        room, stage, index = self.room, self.room.stage, self.room.lesson.index
        other_search = replace(stage, algorithm=_after(stage.algorithm, ALGORITHMS))
        other_step = replace(stage, step=_after(stage.step, STEP_SIZES))
        language = _after(room.presenter.analysis.language, LANGUAGES)
        return [
            Command("Previous stop", partial(room.go_to_stop, index - 1), ("[", "ctrl+pageup")),
            Command("Next stop", partial(room.go_to_stop, index + 1), ("]", "ctrl+pagedown")),
            Command("Next view", partial(room.choose_view, _after(stage.view, VIEWS)), ("v",)),
            Command("DFS or BFS", partial(room.restage, other_search), ("a",)),
            Command("Line, cell or island", partial(room.restage, other_step), ("z",)),
            Command("Next language", partial(room.lesson.translate, language), ("c",)),
            Command("Text size", self._enlarge, ("t",)),
        ]

    def _clicker(self) -> list[Command]:
        def presenting(action: Action) -> Action:
            def act() -> Request | None:
                self.view.board.is_editing = False
                self._bar.dismiss()
                return action()

            return act

        return [
            Command("Clicker: forward", presenting(self._forward), ("pagedown",), listed=False),
            Command("Clicker: back", presenting(self.room.backward), ("pageup",)),
            Command("Clicker: play", presenting(self._start), START_KEYS),
            Command("Leave the classroom", self._escape, ("escape",), listed=False),
        ]

    def _forward(self) -> None:
        lesson = self.room.lesson
        if self.room.presenter.is_over and lesson.index == len(lesson.stops) - 1:
            self.services.tell("That is the end of the lesson.")
        self.room.forward()

    def _start(self) -> None:
        self._start_was_pressed = True
        self._play_or_pause()

    def _escape(self) -> None:
        """Many clickers' start button sends F5 and Esc by turns, and both mean the same here."""
        if self._start_was_pressed:
            self._start_was_pressed = False
            self._play_or_pause()
        else:
            text = "Press Enter to leave. Any button of a clicker carries on with the lesson."
            leave = Command("Leave", self._back)
            self.open(Leaving("Leave the classroom?", text, [leave], "Stay", self._start))

    def _play_or_pause(self) -> None:
        """A teacher who presses start out of habit must not give an answer away."""
        presenter = self.room.presenter
        if presenter.prompt or presenter.is_asking:
            self.services.tell("When the class has answered, press forward (PgDn).")
        else:
            presenter.toggle()

    def _back(self) -> Request | None:
        self.dialog = self.warning_of_loss(Back())
        return None if self.dialog else Back()

    def warning_of_loss(self, leave: Request) -> Leaving | None:
        self.save_again()
        if self.room.lesson.stops == self._saved:
            return None
        text = "Its share code holds every stop: keep that somewhere, and paste it in next time."
        share = Command("Copy the share code", lambda: self.services.share(self.room.lesson.pack))
        answers = [share, Command("Leave anyway", lambda: leave)]
        return Leaving("The lesson is not saved", text, answers, "Stay")

    def _copy_code(self) -> None:
        self.services.copy(self.room.presenter.shown.program.text, "the whole program")

    def _toggle_editing(self) -> None:
        self.view.board.is_editing = not self.view.board.is_editing

    def _enlarge(self) -> None:
        settings = self.services.settings
        settings.update(partial(replace, text_size=_after(settings.value.text_size, ZOOMS)))


def _after(option: Option, options: Iterable[Option]) -> Option:
    """The next option, going round."""
    ring = list(options)
    return ring[(ring.index(option) + 1) % len(ring)]
