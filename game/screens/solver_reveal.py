"""The reveal: the flood fill writes each island's key, and the set keeps one of each."""

from collections.abc import Mapping

from game.core.grid import Cell
from game.core.jobs import Steps, scale_progress
from game.core.level import Detail
from game.core.replay.narration import commentary, introduction
from game.core.replay.schedule import Moment
from game.core.replay.written_keys import Excerpt, WrittenKeys, offset_keys
from game.core.search import Act
from game.core.shapes import letter
from game.core.words import counted
from game.drawing.board import BoardView
from game.drawing.fill_strip import draw_key, draw_waiting, take_strip
from game.drawing.flights import NEW_OR_SAME_SHARE
from game.drawing.key_shelf import KeyShelf
from game.drawing.rules_note import draw_changed_rules
from game.drawing.search_animation import SearchAnimation
from game.drawing.search_view import Label, draw_close_up, offset_once_found
from game.drawing.shelf import families_among
from game.screens.requests import Reveal
from game.screens.reveal_screen import Replay, RevealScreen, replay_of
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style

MISS_SECONDS = 3.2  # how long the islands behind a miss are shown before the search starts
MOST_KEYS_LISTED = 40  # a larger set is shown as pictures alone
COUNT_STYLE = Style("bold", 28)


def open_solver_reveal(
    services: Services,
    request: Reveal,
    least: Detail = Detail.OFFSETS,
    reveal_type: type["SolverReveal"] | None = None,
) -> Steps["SolverReveal"]:
    """Return the usual reveal for a round, as a `reveal_type` if one is given.

    It shows as much of the algorithm as the level's chapter does, or `least` if that is more.
    """
    replay = yield from scale_progress(replay_of(services, request), 0, 0.9)
    keys = yield from scale_progress(offset_keys(replay.truth, request.context.level.rules), 0.9, 1)
    detail = max(least, request.context.detail)
    return (reveal_type or SolverReveal)(services, request, replay, keys, detail)


class SolverReveal(RevealScreen):
    """The usual reveal, in which the solver finds each island and files its key in the set."""

    def __init__(
        self,
        services: Services,
        request: Reveal,
        replay: Replay,
        keys: WrittenKeys,
        detail: Detail,
        names: Mapping[Cell, str] | None = None,
    ) -> None:
        """Set up the animation of the search, showing as much of the algorithm as `detail` says.

        `keys` gives the keys to write out. From `Detail.SET` on, the set lists those keys instead
        of pictures of shapes, unless there are too many. If a miss was diagnosed, the islands
        concerned are pointed out before the search begins. `names` gives what to write on each
        found cell, in place of its offset.
        """
        super().__init__(services, request, replay)
        self._keys, self._detail = keys, detail
        self._label: Label = (lambda _, visit: names[visit.cell]) if names else offset_once_found
        self._names = names
        self._animation = SearchAnimation(self.truth, self.level.rules, tags=self.outcome.tags)
        if self._detail >= Detail.SET and self.truth.distinct <= MOST_KEYS_LISTED:
            self._animation.shelf = KeyShelf(keys, self.playback.trace, self.outcome.tags)
        diagnosis = self.outcome.diagnosis
        self._missed_islands = diagnosis.islands if diagnosis else ()
        self._miss_seconds_left = MISS_SECONDS if self._missed_islands else 0

    def _key_of(self, family: int) -> Excerpt:
        """Return the finished key of a family, as it is written on screen."""
        return self._keys.finished(self.playback.trace, family)

    def advance_replay(self, seconds: float) -> bool:
        """Advance the replay by some seconds, and return whether it moved.

        After a miss, the replay first waits for `MISS_SECONDS` while the islands concerned are
        shown, and the result is False. Pausing or seeking ends that wait.
        """
        waiting = self._miss_seconds_left > 0 and self.playback.playing and not self.playback.time
        self._miss_seconds_left = self._miss_seconds_left - seconds if waiting else 0
        return not waiting and super().advance_replay(seconds)

    def verdict(self, moment: Moment) -> str:
        """Return the cheer for a win, or else a headline such as "Not yet" or "Out of lives".

        It is the same at every moment.
        """
        if self.outcome.solved:
            return self.outcome.cheer
        if not self.outcome.ends_round:
            return "Not yet"
        if self.context.run and self.context.run.lives == 0:
            return "Out of lives"
        return "Not this time" if self.outcome.misses else "The answer"

    def commentary(self, moment: Moment) -> str:
        """Return a sentence on what the search is doing or, before it begins, on any slip."""
        if self.outcome.diagnosis and self._missed_islands and not self.playback.time:
            subject = "miss" if self.outcome.misses else "tags"
            return f"About your {subject}: {self.outcome.diagnosis.text}"
        if not self.outcome.ends_round:  # anything else here would read as the reason
            return "Watch the search count the shapes on your board."
        if moment.landed < 2 and self.truth.islands:
            return introduction(self._detail, moment.trace.algorithm)
        return commentary(moment, self.truth, self.level.rules)

    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        """Draw the search on the board in `box`, and the set of shapes found so far in `side`.

        With enough detail, the stack or queue and the key in hand go under the board.
        """
        animation = self._animation
        if isinstance(animation.shelf, KeyShelf):
            animation.shelf.follow(moment.trace)
        # One line under the board shows the stack or queue, and a second one the key.
        count = (self._detail >= Detail.WAITING) + (self._detail >= Detail.KEY)
        lines = take_strip(frame, box, count) if count else []
        self._draw_board(frame, box, moment)
        self._draw_set(frame, side, moment)
        if lines:
            draw_waiting(frame, lines[0], moment.trace, moment.step, self._names)
        written = draw_key(frame, lines[1], *self._key_in_hand(moment)) if count > 1 else None
        animation.draw_flights(frame, moment)
        if written and len(moment.flying) == 1 and isinstance(animation.shelf, KeyShelf):
            family = self.truth.family_of[moment.flying[0]]
            animation.shelf.draw_flying_key(frame, written, moment, family)

    def _draw_board(self, frame: Frame, box: Box, moment: Moment) -> None:
        """Draw the board with the search on it, and a close-up if its cells are too small."""
        animation, playback = self._animation, self.playback
        spotlit = () if playback.time else self._missed_islands
        with animation.board_drawn(frame, box, moment, spotlit=spotlit, label=self._label):
            animation.board.draw_flips(frame, self.level.grid, self.outcome.flips)
            self.draw_on_board(frame, animation.board, moment)
            island = moment.trace.island_in_hand(moment.step)
            # At full speed it would only flash past.
            if island is not None and (island in playback.schedule.slow or not playback.playing):
                cells, diagonals = self.truth.islands[island], self.level.rules.diagonals
                camera = animation.board.camera
                draw_close_up(frame, camera, moment, cells, self._label, diagonals=diagonals)

    def draw_on_board(self, frame: Frame, board: BoardView, moment: Moment) -> None:
        """Draw whatever a kind adds on top of the board. By default that is nothing."""

    def _draw_set(self, frame: Frame, box: Box, moment: Moment) -> None:
        """Draw the set of shapes found so far, under a heading that counts them."""
        theme, heading = frame.theme, box.take_top(30, 6).inset(4, 0)
        count = f"{families_among(self.truth, moment.landed):,}"
        colour = theme.accent if moment.is_last else theme.muted
        heading.take_right(frame.text(count, heading, COUNT_STYLE, colour, "right").w, 8)
        title = f"The set of {'keys' if self._detail >= Detail.SET else 'shapes'}"
        title += f", from {counted(moment.landed, 'island')}" if moment.is_last else " so far"
        frame.paragraph(title, heading, SMALL, theme.muted, middle=True)
        draw_changed_rules(frame, box, self.level.rules)
        self._animation.draw_shelf(frame, box, moment)

    def _key_in_hand(self, moment: Moment) -> tuple[Excerpt | None, str]:
        """Return the key to show under the board, or None, and a note to go beside it."""
        trace, island = moment.trace, moment.trace.island_in_hand(moment.step)
        if (family := self._animation.lit) is not None:
            return self._key_of(family), f"shape {letter(self._animation.shelf.tag_of(family))}"
        if moment.is_last:
            return None, "Point at an island to see its key."
        if island is None:
            return None, "Scanning for new land…"
        if trace.acts[moment.step] != Act.FILE:
            return self._keys.so_far(trace, moment.step, island), ""
        family = self.truth.family_of[island]
        if moment.step_share < NEW_OR_SAME_SHARE:
            return self._key_of(family), "seen before?"
        is_new = self.truth.families[family][0] == island
        return self._key_of(family), "a new key" if is_new else "seen before"
