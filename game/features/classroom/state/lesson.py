"""A lesson's stops, and the changes made to them on the stage.

Each stop has two versions: the one that is saved, and the one on the stage, which the teacher may
change freely while teaching. One undo history covers both.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.core.history import History
from game.core.level import DEFAULT_TASK, MAX_PACK, Level, Pack, Stage, stage_of
from game.drawing.stage.state.panels import panels_of
from game.files.reader import read_path
from game.files.resources import bundled
from game.puzzles.staging import (
    first_named_language,
    in_language,
    with_neighbour_order,
    with_rings,
    with_words_of,
)
from game.puzzles.table import playing_of

Levels = tuple[Level, ...]

NEW_LESSON_NAME = "My lesson"


class StopWords(NamedTuple):
    """What a teacher writes for a stop."""

    title: str
    caption: str  # read as it opens
    closing: str  # read at its end
    notes: str = ""  # for the teacher alone, except for their questions


@dataclass(frozen=True)
class _State:
    """One step in a lesson's undo history."""

    stops: Levels  # as they are saved
    shown: Levels  # as they are on the stage
    # The teacher's choices for the whole lesson. While one is "", each stop keeps its own.
    order: str = ""
    language: str = ""
    # Undo goes back to the stop at which this change was made, and redo to the one it led to.
    made_at: int = field(default=0, compare=False)
    led_to: int = field(default=0, compare=False)


class Position(NamedTuple):
    """Which stop a lesson is at, and which step of its undo history."""

    stop: int
    history_cursor: int


class Lesson:
    """The stops of a lesson, and the version of stop that is on the stage, with undo.

    Changing the stage leaves `stops` alone. Only adding, replacing, moving and removing stops
    change what is saved.
    """

    def __init__(self, content: Level | Pack, language: str = "") -> None:
        """Open a pack or a single level as a lesson. `language` is used if no stop names one."""
        # This pack supplies the lesson's title, author and id. Its stops are in the history.
        self._original = content if isinstance(content, Pack) else Pack((content,), NEW_LESSON_NAME)
        stops = self._original.levels
        self._usual_language = first_named_language(stops, language)
        # A guess among puzzles is one too, so it opens as a question.
        self._is_of_puzzles = isinstance(content, Pack) and (
            not content.is_lesson or any(stop.names_a_task for stop in stops)
        )
        shown = tuple(self._with_language(self._opened(stop)) for stop in stops)
        self._history = History(_State(stops, shown))
        # A plain level is only something to start from, so the first stop takes its place.
        self._stand_in = stops if isinstance(content, Level) and not content.stage else None
        self.index = 0  # of the stop that is on the stage

    @property
    def stops(self) -> Levels:
        """The stops as they are saved, without any changes that were made only on the stage."""
        return self._history.now.stops

    @property
    def name(self) -> str:
        """The lesson's title, as it is shown."""
        return self._original.name

    def rename(self, name: str) -> None:
        """Give the lesson a new title, and remove its id.

        With the original's id, a copy would replace the original when shared.
        """
        self._original = replace(self._original, title=name, id="")

    @property
    def language(self) -> str:
        """The code's language that the teacher has chosen since the lesson opened, or ""."""
        return self._history.now.language

    @property
    def pack(self) -> Pack:
        """The lesson as a pack to save or share, in the teacher's neighbour order and language.

        A level that is only a puzzle is left as it is.
        """
        levels = (
            stop if self._is_only_a_puzzle(stop) else self._with_choices(stop)
            for stop in self.stops
        )
        return replace(self._original, levels=tuple(levels))

    @property
    def level(self) -> Level:
        """The level that is on the stage."""
        return self._history.now.shown[self.index]

    @property
    def is_changed(self) -> bool:
        """Whether the stage differs from the saved stop."""
        return self.level != self.as_saved(self.index)

    @property
    def position(self) -> Position:
        """The present stop and step of the history, which `return_to` can come back to."""
        return Position(self.index, self._history.cursor)

    def return_to(self, position: Position) -> None:
        """Go back to an earlier position. At most one change may have been made since then."""
        self.index = position.stop
        self._history.cursor = position.history_cursor

    @property
    def has_room(self) -> bool:
        """Whether another stop can be added without passing the limit on a pack's size."""
        return len(self.stops) < MAX_PACK

    def put_on_stage(self, level: Level) -> None:
        """Put a level on the stage exactly as it is, in a step that can be undone."""
        shown = self._replacing_current(self._history.now.shown, level)
        self._push(self.stops, shown, self.index)

    def change_stage(self, level: Level) -> None:
        """Put a changed version of the present level on the stage, without what may now be untrue.

        The stop's words are removed if what they describe has changed, and the rings round its
        islands and its task are removed if the board or the rules have. They all return when the
        change is reversed.
        """
        saved = self.as_saved(self.index)
        if _board_and_rules(level) != _board_and_rules(self.level):
            is_saved_board = _board_and_rules(level) == _board_and_rules(saved)
            level = with_rings(level, stage_of(saved).ringed if is_saved_board else ())
            level = replace(level, task=saved.task if is_saved_board else DEFAULT_TASK)
        if _subject_of_words(level) == _subject_of_words(saved):
            if level.title == saved.title:
                level = with_words_of(saved, level)
        elif _subject_of_words(level) != _subject_of_words(self.level):
            wordless = Level(level.grid)
            level = with_words_of(wordless, level)
        if _asks_the_class(level) and not _asks_the_class(saved):
            # The panel's question takes the caption's place.
            level = replace(level, stage=replace(stage_of(level), caption=""))
        self.put_on_stage(level)

    def set_order(self, order: str) -> None:
        """Set the neighbour order of every stop. It is saved when any stop next is."""
        shown = tuple(with_neighbour_order(stop, order) for stop in self._history.now.shown)
        self._push(self.stops, shown, self.index, order=order)

    def set_language(self, language: str) -> None:
        """Set the language of every stop's code. It is saved when any stop next is."""
        shown = tuple(in_language(stop, language) for stop in self._history.now.shown)
        self._push(self.stops, shown, self.index, language=language)

    def fitted_to_lesson(self, level: Level) -> Level:
        """Return a level for the stage, given this lesson's neighbour order and language."""
        return self._with_language(self._with_choices(level))

    def as_saved(self, index: int) -> Level:
        """Return the stop at `index` as it opens on the stage, before any changes there."""
        return self.fitted_to_lesson(self._opened(self.stops[index]))

    def restore(self) -> None:
        """Put the stage back as the stop was saved."""
        self._push(self.stops, self._shown_with_stop_restored(), self.index)

    def add_stop(self, words: StopWords) -> None:
        """Keep the stage, with `words`, as a new stop after this one, and go to it.

        This stop goes back to how it was saved. A full lesson is left as it is. If the lesson was
        opened from a plain level, its first new stop replaces that level.
        """
        stop = self._stage_with_words(words)
        if self.stops == self._stand_in:
            self._push((stop,), (stop,), 0)
        elif self.has_room:
            at = self.index + 1
            stops = self._stops_to_save()
            shown = self._shown_with_stop_restored()
            self._push((*stops[:at], stop, *stops[at:]), (*shown[:at], stop, *shown[at:]), at)

    def replace_stop(self, words: StopWords) -> None:
        """Keep the stage, with `words`, in place of this stop.

        The stop's task, intro, hint and trap stay if it is still the same puzzle.
        """
        stops = self._stops_to_save()
        old = stops[self.index]
        stop = self._stage_with_words(words)
        has_no_new_task = stop.task in (old.task, DEFAULT_TASK)
        if _board_and_rules(old) == _board_and_rules(stop) and has_no_new_task:
            stop = replace(stop, task=old.task, intro=old.intro, hint=old.hint, trap=old.trap)
        shown = self._replacing_current(self._history.now.shown, playing_of(stop).for_classroom())
        self._push(self._replacing_current(stops, stop), shown, self.index)

    def move_stop(self, by: int) -> None:
        """Move this stop `by` so many places later, unless that would be outside the lesson."""
        new_index = self.index + by
        if 0 <= new_index < len(self.stops):
            indexes = list(range(len(self.stops)))
            indexes.insert(new_index, indexes.pop(self.index))
            self._rearrange(indexes, new_index)

    def remove_stop(self) -> None:
        """Remove this stop, unless it is the only one."""
        remaining = [index for index in range(len(self.stops)) if index != self.index]
        if remaining:
            self._rearrange(remaining, min(self.index, len(remaining) - 1))

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    def undo(self) -> None:
        """Undo the last change, if there is one, and go to the stop at which it was made."""
        if self.can_undo:
            self.index = self._history.now.made_at
            self._history.undo()

    def redo(self) -> None:
        """Redo the last undone change, if there is one, and go to the stop that it led to."""
        if self.can_redo:
            self._history.redo()
            self.index = self._history.now.led_to

    def _is_only_a_puzzle(self, stop: Level) -> bool:
        """Return whether a stop has no stage of its own, and opens as its puzzle."""
        return not stop.stage and (stop.names_a_task or self._is_of_puzzles)

    def _opened(self, stop: Level) -> Level:
        """Return a stop as the stage opens it, before the teacher's choices for the lesson."""
        if self._is_only_a_puzzle(stop) and not stop.names_a_task:
            stop = replace(stop, stage=Stage(view="puzzle"))
        return playing_of(stop).for_classroom()

    def _stage_with_words(self, words: StopWords) -> Level:
        """Return the level on the stage, with the teacher's `words` in place of its own."""
        caption, notes = words.caption.strip(), words.notes.strip()
        stage = replace(stage_of(self.level), caption=caption, notes=notes)
        return replace(
            self.level, title=words.title.strip(), takeaway=words.closing.strip(), stage=stage
        )

    def _replacing_current(self, levels: Levels, level: Level) -> Levels:
        """Return `levels` with `level` in the place of the present stop."""
        return (*levels[: self.index], level, *levels[self.index + 1 :])

    def _with_choices(self, level: Level) -> Level:
        """Return a level in any neighbour order and language that the teacher has chosen."""
        now = self._history.now
        level = with_neighbour_order(level, now.order) if now.order else level
        return in_language(level, now.language) if now.language else level

    def _with_language(self, level: Level) -> Level:
        """Return a level whose stage names a language: its own, or else the lesson's usual one."""
        return in_language(level, stage_of(level).language or self._usual_language)

    def _stops_to_save(self) -> Levels:
        """Return the stops with the teacher's choices applied, and a language named in each.

        A stop that is saved from the stage names its language, so the others must too.
        """
        stops = self.pack.levels
        if not any(stop.names_a_task for stop in stops):  # nothing else would mark them as puzzles
            stops = tuple(self._opened(it) if self._is_only_a_puzzle(it) else it for it in stops)
        return tuple(map(self._with_language, stops))

    def _shown_with_stop_restored(self) -> Levels:
        """Return the stage's version of every stop, with the present one back as it was saved."""
        return self._replacing_current(self._history.now.shown, self.as_saved(self.index))

    def _rearrange(self, indexes: list[int], new_index: int) -> None:
        """Keep only the stops at `indexes`, in that order, and go to the one at `new_index`."""
        stops = tuple(self.stops[index] for index in indexes)
        shown = tuple(self._history.now.shown[index] for index in indexes)
        self._push(stops, shown, new_index)

    def _push(
        self, stops: Levels, shown: Levels, index: int, *, order: str = "", language: str = ""
    ) -> None:
        """Add a step to the undo history, and go to the stop at `index`.

        `stops` are the stops as they are saved, and `shown` as they stand on the stage. An `order`
        or a `language` of "" leaves that choice as it was.
        """
        now = self._history.now
        order = order or now.order
        language = language or now.language
        self._history.push(_State(stops, shown, order, language, made_at=self.index, led_to=index))
        self.index = index


def _board_and_rules(level: Level) -> object:
    """Return what decides a level's islands and shapes, as one value for comparing."""
    return level.grid, level.rules


def _subject_of_words(level: Level) -> object:
    """Return everything that a stop's words may describe, as one value for comparing."""
    stage = stage_of(level)
    return _board_and_rules(level), stage.algorithm, stage.view, stage.mistake, stage.order


def _asks_the_class(level: Level) -> bool:
    """Return whether a level's stage shows the panel that asks the class for a guess."""
    return "ask" in panels_of(stage_of(level))


def ready_lesson() -> Level | Pack:
    """Read and return the ready-made lesson that comes with the game."""
    return read_path(bundled("assets", "lesson.json")).content
