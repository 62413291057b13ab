"""A lesson's stops, the changes made to them on the stage, and undo for both."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.core.level import MAX_PACK, Fool, Level, Pack, Stage
from game.core.mistakes import BOTS
from game.core.rules import SLIDE_ONLY, USUAL_ORDER
from game.play.history import History

Levels = tuple[Level, ...]


def stage_of(level: Level) -> Stage:
    return level.stage or Stage(step="cell")


def staged(level: Level) -> Level:
    """Any level as the classroom shows it: a board and a stage, with no task."""
    shown = replace(level, task=None, stage=stage_of(level))
    if isinstance(level.task, Fool):
        return counter_example(shown, level.task.bot)
    is_about_a_task = level.task and not level.stage
    return replace(shown, lesson="") if is_about_a_task else shown


def counter_example(level: Level, key: str) -> Level:
    """The level moved to the smallest board on which a mistaken key fails."""
    flaw = BOTS[key].flaw
    stage = replace(
        stage_of(level), view="shapes", step="island", key=key, order=USUAL_ORDER, caption=""
    )
    grid = flaw.example if flaw else level.grid
    return replace(
        level, grid=grid, title=BOTS[key].title, rules=SLIDE_ONLY, stage=stage, lesson=""
    )


class Words(NamedTuple):
    """What a teacher writes for a stop."""

    title: str
    caption: str  # read as it opens
    closing: str  # read at its end


@dataclass(frozen=True)
class _State:
    stops: Levels  # as they are saved
    shown: Levels  # as they are on the stage
    # Undo goes back to where the change was made, and redo to where it led.
    made_at: int = field(default=0, compare=False)
    led_to: int = field(default=0, compare=False)


class Lesson:
    """Only adding, replacing, moving and removing stops changes `pack`."""

    def __init__(self, content: Level | Pack) -> None:
        self._cover = content if isinstance(content, Pack) else Pack((content,), "My lesson")
        stops = self._cover.levels
        self._history = History(_State(stops, tuple(map(staged, stops))))
        # A plain level is only something to start from, so the first stop takes its place.
        self._stand_in = stops if isinstance(content, Level) and not content.stage else None
        self.index = 0

    @property
    def stops(self) -> Levels:
        return self._history.now.stops

    @property
    def pack(self) -> Pack:
        return replace(self._cover, levels=self.stops)

    @property
    def level(self) -> Level:
        """What is on the stage."""
        return self._history.now.shown[self.index]

    @property
    def is_changed(self) -> bool:
        """Whether the stage differs from the saved stop."""
        return self.level != staged(self.stops[self.index])

    @property
    def has_room(self) -> bool:
        return len(self.stops) < MAX_PACK

    def show(self, level: Level) -> None:
        """Put another level on the stage."""
        self._push(self.stops, self._with(self._history.now.shown, level), self.index)

    def alter(self, level: Level) -> None:
        """Change the level on the stage. Its caption and closing remark go if they may mislead."""
        if _substance(level) != _substance(self.level):
            level = replace(level, lesson="", stage=replace(stage_of(level), caption=""))
        self.show(level)

    def restore(self) -> None:
        """Put the stage back as the stop was saved."""
        self._push(self.stops, self._restored(), self.index)

    def add_stop(self, words: Words) -> None:
        """Keep the stage as a new stop after this one, which goes back to how it was saved."""
        stop = self._worded(words)
        if self.stops == self._stand_in:
            self._push((stop,), (stop,), 0)
        elif self.has_room:
            at, stops, shown = self.index + 1, self.stops, self._restored()
            self._push((*stops[:at], stop, *stops[at:]), (*shown[:at], stop, *shown[at:]), at)

    def replace_stop(self, words: Words) -> None:
        """Keep the stage in place of this stop."""
        shown, old = self._worded(words), self.stops[self.index]
        is_same_puzzle = (old.grid, old.rules) == (shown.grid, shown.rules)
        stop = replace(shown, task=old.task) if is_same_puzzle else shown
        self._push(
            self._with(self.stops, stop), self._with(self._history.now.shown, shown), self.index
        )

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
            self.level, title=words.title.strip(), lesson=words.closing.strip(), stage=stage
        )

    def _with(self, levels: Levels, level: Level) -> Levels:
        return (*levels[: self.index], level, *levels[self.index + 1 :])

    def _restored(self) -> Levels:
        return self._with(self._history.now.shown, staged(self.stops[self.index]))

    def _rearrange(self, order: list[int], index: int) -> None:
        stops, shown = self.stops, self._history.now.shown
        self._push(tuple(stops[n] for n in order), tuple(shown[n] for n in order), index)

    def _push(self, stops: Levels, shown: Levels, index: int) -> None:
        self._history.push(_State(stops, shown, self.index, index))
        self.index = index


def _substance(level: Level) -> object:
    return level.grid, level.rules, replace(stage_of(level), step="line")
