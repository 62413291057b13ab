"""A lesson's stops, the changes made to them on the stage, undo for both, and the lesson's file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from game.core.history import History
from game.core.jobs import Steps
from game.core.level import MAX_NAME, MAX_PACK, Level, Pack, stage_of
from game.drawing.stage.state.panels import panels_of
from game.files.reader import read_path
from game.files.reading import FileVersion
from game.files.resources import bundled
from game.files.saves.documents import my_levels_folder, save_or_move
from game.puzzles.staging import in_language, in_order, language_among, with_rings, with_words_of
from game.puzzles.table import playing_of

Levels = tuple[Level, ...]

NEW_LESSON = "My lesson"

COPY = " (my lesson)"


class Words(NamedTuple):
    """What a teacher writes for a stop."""

    title: str
    caption: str  # read as it opens
    closing: str  # read at its end


@dataclass(frozen=True)
class _State:
    stops: Levels  # as they are saved
    shown: Levels  # as they are on the stage
    order: str = ""  # the teacher's, for every stop; until one is set, each has its own
    language: str = ""  # likewise
    # Undo goes back to where the change was made, and redo to where it led.
    made_at: int = field(default=0, compare=False)
    led_to: int = field(default=0, compare=False)


class Position(NamedTuple):
    stop: int
    moves: int  # the place in the history of changes


class Lesson:
    """Only adding, replacing, moving and removing stops changes `stops`."""

    def __init__(self, content: Level | Pack, language: str = "") -> None:
        """`language` is for a lesson that names none."""
        self._cover = content if isinstance(content, Pack) else Pack((content,), NEW_LESSON)
        stops = self._cover.levels
        self._usual_language = language_among(stops, language)
        shown = tuple(self._spoken(playing_of(each).for_classroom()) for each in stops)
        self._history = History(_State(stops, shown))
        # A plain level is only something to start from, so the first stop takes its place.
        self._stand_in = stops if isinstance(content, Level) and not content.stage else None
        self.index = 0

    @property
    def stops(self) -> Levels:
        return self._history.now.stops

    @property
    def name(self) -> str:
        return self._cover.name

    def rename(self, name: str) -> None:
        """With the original's id, a copy would replace the original when shared."""
        self._cover = replace(self._cover, title=name, id="")

    @property
    def language(self) -> str:
        """The one that the teacher has chosen since the lesson opened, if any."""
        return self._history.now.language

    @property
    def pack(self) -> Pack:
        """The stops in the teacher's order and language. A task that is no stop is left alone."""
        levels = (
            self._as_chosen(each) if each.stage or not each.names_a_task else each
            for each in self.stops
        )
        return replace(self._cover, levels=tuple(levels))

    @property
    def level(self) -> Level:
        """What is on the stage."""
        return self._history.now.shown[self.index]

    @property
    def is_changed(self) -> bool:
        """Whether the stage differs from the saved stop."""
        return self.level != self.as_saved(self.index)

    @property
    def position(self) -> Position:
        return Position(self.index, self._history.cursor)

    def return_to(self, position: Position) -> None:
        """Only to a position from which at most one change has been made."""
        self.index, self._history.cursor = position

    @property
    def has_room(self) -> bool:
        return len(self.stops) < MAX_PACK

    def show(self, level: Level) -> None:
        """Put another level on the stage."""
        self._push(self.stops, self._with(self._history.now.shown, level), self.index)

    def alter(self, level: Level) -> None:
        """Change the level on the stage. Its words go while they may mislead.

        Its rings last longer: until the islands themselves change.
        """
        saved = self.as_saved(self.index)
        if _board(level) != _board(self.level):
            is_back = _board(level) == _board(saved)
            level = with_rings(level, stage_of(saved).ringed if is_back else ())
        if _substance(level) == _substance(saved):
            level = with_words_of(saved, level) if level.title == saved.title else level
        elif _substance(level) != _substance(self.level):
            level = with_words_of(Level(level.grid), level)
        if _asks_the_class(level) and not _asks_the_class(saved):  # that is now the question
            level = replace(level, stage=replace(stage_of(level), caption=""))
        self.show(level)

    def reorder(self, order: str) -> None:
        """Set the neighbour order of the whole lesson. It is saved along with any stop."""
        shown = tuple(in_order(each, order) for each in self._history.now.shown)
        self._push(self.stops, shown, self.index, order=order)

    def translate(self, language: str) -> None:
        """Set the language of the whole lesson. It too is saved along with any stop."""
        shown = tuple(in_language(each, language) for each in self._history.now.shown)
        self._push(self.stops, shown, self.index, language=language)

    def fitted(self, level: Level) -> Level:
        """A staged level in this lesson's neighbour order and language."""
        return self._spoken(self._as_chosen(level))

    def as_saved(self, index: int) -> Level:
        """How a stop opens."""
        return self.fitted(playing_of(self.stops[index]).for_classroom())

    def restore(self) -> None:
        """Put the stage back as the stop was saved."""
        self._push(self.stops, self._restored(), self.index)

    def add_stop(self, words: Words) -> None:
        """Keep the stage as a new stop after this one, which goes back to how it was saved."""
        stop = self._worded(words)
        if self.stops == self._stand_in:
            self._push((stop,), (stop,), 0)
        elif self.has_room:
            at, stops, shown = self.index + 1, self._to_keep(), self._restored()
            self._push((*stops[:at], stop, *stops[at:]), (*shown[:at], stop, *shown[at:]), at)

    def replace_stop(self, words: Words) -> None:
        """Keep the stage in place of this stop."""
        stops = self._to_keep()
        stop, old = self._worded(words), stops[self.index]
        if _board(old) == _board(stop):  # it is still the same puzzle
            stop = replace(stop, task=old.task, intro=old.intro, hint=old.hint, trap=old.trap)
        shown = self._with(self._history.now.shown, playing_of(stop).for_classroom())
        self._push(self._with(stops, stop), shown, self.index)

    def move_stop(self, by: int) -> None:
        if 0 <= (to := self.index + by) < len(self.stops):
            order = list(range(len(self.stops)))
            order.insert(to, order.pop(self.index))
            self._rearrange(order, to)

    def remove_stop(self) -> None:
        """A lesson keeps at least one stop."""
        if order := [each for each in range(len(self.stops)) if each != self.index]:
            self._rearrange(order, min(self.index, len(order) - 1))

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    def undo(self) -> None:
        if self.can_undo:
            self.index = self._history.now.made_at
            self._history.undo()

    def redo(self) -> None:
        if self.can_redo:
            self._history.redo()
            self.index = self._history.now.led_to

    def _worded(self, words: Words) -> Level:
        stage = replace(stage_of(self.level), caption=words.caption.strip())
        return replace(
            self.level, title=words.title.strip(), takeaway=words.closing.strip(), stage=stage
        )

    def _with(self, levels: Levels, level: Level) -> Levels:
        return (*levels[: self.index], level, *levels[self.index + 1 :])

    def _as_chosen(self, level: Level) -> Level:
        now = self._history.now
        level = in_order(level, now.order) if now.order else level
        return in_language(level, now.language) if now.language else level

    def _spoken(self, level: Level) -> Level:
        return in_language(level, stage_of(level).language or self._usual_language)

    def _to_keep(self) -> Levels:
        """A stop that is saved has its language, and the others keep it company."""
        return tuple(map(self._spoken, self.pack.levels))

    def _restored(self) -> Levels:
        return self._with(self._history.now.shown, self.as_saved(self.index))

    def _rearrange(self, order: list[int], index: int) -> None:
        stops, shown = self.stops, self._history.now.shown
        self._push(tuple(stops[n] for n in order), tuple(shown[n] for n in order), index)

    def _push(
        self, stops: Levels, shown: Levels, index: int, *, order: str = "", language: str = ""
    ) -> None:
        now = self._history.now
        chosen = order or now.order, language or now.language
        self._history.push(_State(stops, shown, *chosen, self.index, index))
        self.index = index


def _board(level: Level) -> object:
    return level.grid, level.rules


def _substance(level: Level) -> object:
    """What a stop's words are about."""
    stage = stage_of(level)
    return _board(level), stage.algorithm, stage.view, stage.mistake, stage.order


def _asks_the_class(level: Level) -> bool:
    return "ask" in panels_of(stage_of(level))


def ready_lesson() -> Level | Pack:
    return read_path(bundled("assets", "lesson.json")).content


class LessonFile:
    """A lesson is saved where it came from. Anything else is left alone, and a copy is saved."""

    def __init__(self, content: Level | Pack, file: FileVersion | None, data_folder: Path) -> None:
        is_lesson = isinstance(content, Pack) and content.is_lesson
        self._file = file if is_lesson else None
        self._folder = my_levels_folder(data_folder)
        self.new_name = "" if self._file else _suggested_name(content)  # until it has a file

    def save(self, lesson: Lesson) -> Steps[str]:
        """Returns what to tell the teacher. Raises BadInput if it can be saved nowhere."""
        pack, before = lesson.pack, self._file
        if self.new_name:
            pack = replace(pack, title=self.new_name, id="")
        self._file, trouble = yield from save_or_move(before, pack, self._folder)
        if self.new_name:
            lesson.rename(self.new_name)
            self.new_name = ""
        if before and not trouble:
            return f"Saved the lesson in {before.path.name}."
        return f"{trouble} Saved the lesson in My levels, as {self._file.path.name}.".lstrip()


def _suggested_name(content: Level | Pack) -> str:
    if isinstance(content, Level):
        return NEW_LESSON
    return content.name.removesuffix(COPY)[: MAX_NAME - len(COPY)] + COPY
