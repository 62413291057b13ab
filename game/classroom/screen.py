"""The classroom: a lesson on a projector, run by a clicker, the mouse or the keyboard."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from game.classroom.dialogs.clicker import BLANK_KEYS, START_KEYS, Blank, Leaving
from game.classroom.dialogs.setup import (
    STEP_SIZES,
    VIEWS,
    Arrival,
    SetUp,
    ShapeKeyChooser,
)
from game.classroom.dialogs.stops import StopList, stop_commands
from game.classroom.state.lesson_file import LessonFile, ready_lesson
from game.classroom.state.room import Room
from game.classroom.views.lettering import ZOOMS, Lettering
from game.classroom.views.narration import draw_narration, draw_sentence, narration_height
from game.classroom.views.stage import StageView
from game.core.jobs import Job, Steps, finish
from game.core.level import Pack
from game.core.search import ALGORITHMS
from game.scenes.requests import Back, Export, SeeAnswers, Teach, Work
from game.scenes.scene import HEADER, IDLE_SLICE, Scene
from game.scenes.services import Services
from game.scenes.topics import PLAYBACK_KEYS
from game.storage.errors import BadInput
from game.storage.reading import Reading
from game.ui.box import Box
from game.ui.controls import Action, Command, Request
from game.ui.frame import Frame
from game.ui.theme import MARGIN, TITLE, Style
from game.ui.topic import Topic
from game.ui.widgets import button, undo_commands
from game.views import timeline
from game.views.shelf import families_among

Option = TypeVar("Option")

TALLY = Style("regular", 21)
ONWARD = Style("bold", 17)


def open_classroom(services: Services, request: Teach) -> Steps[Scene]:
    content = request.content or ready_lesson()
    file = LessonFile(content, request.file if request.content else None, services.folder)
    return ClassroomScene(services, (yield from Room.opened(content)), file)


class ClassroomScene(Scene):
    name = "Classroom"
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
            "u v a k c t e ctrl+z ctrl+y",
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
        self.view = StageView(self.room)
        self._file = file
        self._saved = self._tried = self.room.lesson.stops
        self._saving: Job[None] | None = None
        self._start_was_pressed = False

    def catch_up(self) -> Work | None:
        room = self.room
        if room.is_behind:
            return Work("Running the search…", room.catch_up(), self._take_back)
        if room.lesson.stops is not self._tried:
            self._tried, self._saving = room.lesson.stops, None
            return Work("Saving the lesson…", self._save(), self._save_in_background)
        return None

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

    def _save(self) -> Steps[None]:
        if (stops := self.room.lesson.stops) != self._saved:
            try:
                self.services.tell((yield from self._file.save(self.room.lesson.pack)))
            except BadInput as error:
                self.services.tell(f"The lesson is not saved. {error}")
            else:
                self._saved = stops

    def receive(self, reading: Reading, source: str) -> None:
        content = reading.content
        if isinstance(content, Pack):
            accept = Command("Open it as a lesson", lambda: Teach(content, reading.json_file))
        else:
            show = SeeAnswers((content,), partial(self.room.put_on_stage, content))
            accept = Command("Put it on the stage", lambda: show)
        self.open(Arrival(reading, source, accept))

    def draw(self, frame: Frame) -> None:
        presenter, lettering = self.room.presenter, self.view.lettering
        copy_code = Command("Copy the code", self._copy_code, ("ctrl+c",), icon="copy")
        body = self._draw_header(frame, copy_code)
        self._draw_bar(frame, body.take_bottom(timeline.HEIGHT, 7))
        frame.offer(*self._shortcuts(), *self._clicker())
        strip = body.take_bottom(
            narration_height(frame, body.w, self.room.stage.caption, lettering), 6
        )
        self.view.draw(frame, body, copy_code)
        words = self.room.words
        if self.view.board.is_editing and not presenter.prompt:
            words = "Changing the board: the arrows move, Space raises or sinks, and E finishes."
            frame.offer(Command("Finish changing", self._toggle_editing, ("escape",), listed=False))
        draw_narration(frame, strip, presenter, words, lettering, self.open)

    def draw_slide(self, frame: Frame) -> None:
        """This moment with nothing to press, for a picture."""
        body, lettering = frame.area.inset(MARGIN, 0), self.view.lettering
        head = body.take_top(HEADER).inset(4, 0)
        head.take_right(frame.text(self._tally(), head, TALLY, align="right").w, 16)
        frame.text(self.room.level.name, head, TITLE)
        strip = body.take_bottom(
            narration_height(frame, body.w, self.room.stage.caption, lettering) + MARGIN
        )
        self.view.draw(frame, body, None)
        draw_sentence(frame, strip.inset(0, 6), self.room.words, lettering)

    def _draw_header(self, frame: Frame, copy_code: Command) -> Box:
        room, tally = self.room, self._tally()
        set_up = Command(
            "Set up", lambda: self.open(SetUp(room, self.view)), ("u",), icon="sliders"
        )
        width = frame.width_of(tally, TALLY) + 124
        more = self._menu(copy_code)
        body, bar = self.header(frame, room.level.name, back=self._back, more=more, room=width)
        button(frame, bar.take_right(104, 18), set_up)
        frame.text(tally, bar, TALLY, align="right")
        return body

    def _tally(self) -> str:
        presenter = self.room.presenter
        moment, (right, given) = presenter.moment, presenter.quiz.score
        if not moment.step:
            return ""
        islands = moment.trace.started_count(moment.step)
        distinct = families_among(presenter.shown.filed, moment.landed)
        lead = f"Score {right} of {given}" if given else f"Islands {islands:,}"
        return f"{lead}     Distinct{'' if presenter.finished else ' so far'} {distinct:,}"

    def _draw_bar(self, frame: Frame, bar: Box) -> None:
        room, presenter, lesson = self.room, self.room.presenter, self.room.lesson
        place = bar.take_right(290, 8)
        timeline.draw_timeline(
            frame, bar, presenter, presenter.shown.filed.family_of, presenter.size
        )
        frame.panel(place)
        row = place.inset(9)
        onward = Command(
            self._onward_label(), room.forward, ("pagedown", "enter"), not room.is_over
        )
        button(frame, row.take_right(150, 6), onward, "primary", name="onward", style=ONWARD)
        label = f"Stop {lesson.index + 1} of {len(lesson.stops)}"
        stops = Command(label, lambda: self.open(StopList(room, self.open)))
        button(frame, row, stops, name="stops")

    def _onward_label(self) -> str:
        presenter = self.room.presenter
        if presenter.is_over:
            return "The end" if self.room.is_over else "Next stop"
        if presenter.can_mend:
            return "Fix it"
        if self.room.stage.view == "board":
            return "Skip" if presenter.playing else "Reveal"
        return "Reveal" if presenter.prompt else "Next"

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
                presenter.toggle_predicting,
                ("p",),
            ),
            Command("Swap the shape key…", lambda: self.open(ShapeKeyChooser(room)), ("k",)),
            Command("Change cells by keyboard", self._toggle_editing, ("e",)),
            Command("Blank the screen", lambda: self.open(Blank()), BLANK_KEYS),
            *undo_commands(room.lesson),
            *stop_commands(room, self.open),
            Command("List the stops…", lambda: self.open(StopList(room, self.open)), ("l",)),
            copy_code,
            Command("Copy the lesson's share code", lambda: self.services.share(room.lesson.pack)),
            Command("Export…", self._export, ("ctrl+e",)),
            Command("Export the lesson…", lambda: Export(room.lesson.pack, room.stage.algorithm)),
        ]

    def _export(self) -> Export:
        room = self.room
        return Export(room.level, room.stage.algorithm, self.draw_slide, room.lesson.pack)

    def _shortcuts(self) -> list[Command]:
        """Quick ways to what the dialogs offer."""
        room, stage, index = self.room, self.room.stage, self.room.lesson.index
        other_search = replace(stage, algorithm=_after(stage.algorithm, ALGORITHMS))
        other_step = replace(stage, step=_after(stage.step, STEP_SIZES))
        return [
            Command("Previous stop", partial(room.go_to_stop, index - 1), ("[", "ctrl+pageup")),
            Command("Next stop", partial(room.go_to_stop, index + 1), ("]", "ctrl+pagedown")),
            Command("Next view", partial(room.choose_view, _after(stage.view, VIEWS)), ("v",)),
            Command("DFS or BFS", partial(room.restage, other_search), ("a",)),
            Command("Line, cell or island", partial(room.restage, other_step), ("z",)),
            Command("Next language", self.view.code.choose_next, ("c",)),
            Command("Text size", self._enlarge, ("t",)),
        ]

    def _clicker(self) -> list[Command]:
        def presenting(action: Action) -> Action:
            def act() -> Request | None:
                self.view.board.is_editing = False
                return action()

            return act

        return [
            Command("Clicker: forward", presenting(self.room.forward), ("pagedown",), listed=False),
            Command("Clicker: back", presenting(self.room.backward), ("pageup",)),
            Command("Clicker: play", presenting(self._start), START_KEYS),
            Command("Leave the classroom", self._escape, ("escape",), listed=False),
        ]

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
        if presenter.prompt or self.room.is_asking:
            self.services.tell("When the class has answered, press forward (PgDn).")
        else:
            presenter.toggle()

    def _back(self) -> Request | None:
        self.dialog = self.warning_of_loss(Back())
        return None if self.dialog else Back()

    def warning_of_loss(self, leave: Request) -> Leaving | None:
        self._saving = None
        finish(self._save())
        if self.room.lesson.stops == self._saved:
            return None
        text = "Its share code holds every stop: keep that somewhere, and paste it in next time."
        share = Command("Copy the share code", lambda: self.services.share(self.room.lesson.pack))
        answers = [share, Command("Leave anyway", lambda: leave)]
        return Leaving("The lesson is not saved", text, answers, "Stay")

    def _copy_code(self) -> None:
        self.services.copy(self.view.program.text, "the whole program")

    def _toggle_editing(self) -> None:
        self.view.board.is_editing = not self.view.board.is_editing

    def _enlarge(self) -> None:
        self.view.lettering = Lettering(_after(self.view.lettering.zoom, ZOOMS))


def _after(option: Option, options: Iterable[Option]) -> Option:
    """The next option, going round."""
    ring = list(options)
    return ring[(ring.index(option) + 1) % len(ring)]
