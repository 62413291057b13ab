"""The reveal of Build a key: the usual one, with the built key in place of offsets."""

from dataclasses import replace
from functools import partial

from game.core.grid import Cell, Cells
from game.core.jobs import Steps, at_once, run_in_thread, scale_progress
from game.core.level import Detail
from game.core.replay.schedule import Moment
from game.core.replay.written_keys import MOST_PARTS, Excerpt
from game.core.search import TURNED_DOWN, Act
from game.core.solver import Solution
from game.core.stepwise import group_in_steps
from game.core.trace import Trace
from game.puzzles.build.recipe import BLOCKED, LEAVE, Find, Recipe, events_of
from game.puzzles.build.rules import BuildRound
from game.screens.requests import Reveal
from game.screens.reveal_screen import Replay, replay_of
from game.screens.screen import Screen
from game.screens.services import Services
from game.screens.solver_reveal import SolverReveal
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.note_strip import NOTE_HEIGHT, note_strip

LARGEST_QUICK = 100  # the key of an island with more cells is written in a thread


class BuiltKeys:
    """The keys that the player's recipe writes, in the form that the reveal shows."""

    def __init__(self, recipe: Recipe) -> None:
        """Start with no keys written. `group` must run before any is asked for."""
        self._recipe = recipe
        self.entries: dict[Cell, str] = {}  # what is written on finding each cell, less brackets
        self._written: list[list[str]] = []  # by island
        self._finished: list[tuple[Cells, Excerpt]] = []
        self._families: list[list[int]] = []

    def group(self, islands: tuple[Cells, ...]) -> Steps[Solution]:
        """Return the islands grouped by the recipe's key, and remember what it wrote for each."""

        def key(island: Cells) -> Steps[str]:
            """Return the recipe's key for an island, and keep what it wrote for the reveal."""
            write = partial(self._write, island)
            is_small = len(island) <= LARGEST_QUICK
            written, laid, kept = yield from at_once(write()) if is_small else run_in_thread(write)
            self._written.append(written)
            self._finished.append((laid, Excerpt.start_of(kept, self._recipe.joint)))
            return self._recipe.joint.join(kept)

        filed = yield from group_in_steps(islands, key, key_tells_area=False)
        self._families = filed.families
        return filed

    def _write(self, island: Cells) -> tuple[list[str], Cells, list[str]]:
        """Return what the fill writes for an island, the island as posed, and its finished key.

        Each cell's own part of that writing is added to `entries`.
        """
        recipe, laid = self._recipe, self._recipe.laid(island)
        for event in events_of(island, recipe.algorithm):
            if isinstance(event, Find):
                self.entries[event.cell] = recipe.entry(event).strip("()")
        return recipe.written(island), laid, recipe.kept(recipe.written(laid))

    def so_far(self, trace: Trace, step: int, island: int) -> Excerpt:
        """Return the latest entries and marks written for an island by a step."""

        def count(act: Act) -> int:
            """Return how often the island's fill has done this act, the present step included."""
            return trace.acts.count(act, trace.fills[island].started, step + 1)

        marks, written = self._recipe.marks, count(Act.MARK)
        if BLOCKED in marks:
            written += sum(map(count, TURNED_DOWN))
        if LEAVE in marks:  # breadth-first search has left a cell once it takes the next
            written += count(Act.LEAVE) + max(0, count(Act.TAKE) - 1)
        start = max(0, written - MOST_PARTS)
        latest = tuple(self._written[island][start:written])
        return Excerpt(latest, start + len(latest), start, self._recipe.joint)

    def finished(self, trace: Trace, family: int) -> Excerpt:
        """Return the start of the recipe's finished key for a family's first island."""
        return self._finished[self._families[family][0]][1]

    def laid(self, family: int) -> Cells:
        """Return a family's first island, in the pose whose key the recipe keeps."""
        return self._finished[self._families[family][0]][0]


def open_reveal(services: Services, request: Reveal) -> Steps[Screen]:
    """Return the reveal that counts the board with the player's own key."""
    assert isinstance(request.round, BuildRound)
    replay = yield from scale_progress(replay_of(services, request), 0, 0.7)
    keys = BuiltKeys(request.round.revealed)
    filed = yield from scale_progress(keys.group(replay.truth.islands), 0.7, 1)
    return BuildReveal(
        services, request, replace(replay, truth=filed), keys, request.round.survival
    )


class BuildReveal(SolverReveal):
    """The usual reveal with the built key, under a note on what that key has survived."""

    def __init__(
        self, services: Services, request: Reveal, replay: Replay, keys: BuiltKeys, survival: str
    ) -> None:
        """Set up the reveal of a built key. `survival` is the sentence on whether it survived."""
        super().__init__(services, request, replay, keys, Detail.SET, keys.entries)
        self._survival = survival

    def commentary(self, moment: Moment) -> str:
        """Return one fixed remark, which invites the player to watch the key at work."""
        return "Now watch it at work. Each island’s key goes into the set."

    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        """Draw the usual search and set, under a note on whether the key survived."""
        note_strip(frame, box.take_top(NOTE_HEIGHT - 10, 4), self._survival, self.open)
        super().draw_stage(frame, box, side, moment)
