"""The player's code at work: its board, its calls, its keys and its variables, scene by scene."""

import re
from collections.abc import Sequence
from textwrap import wrap

from game.core.errors import visible
from game.core.grid import Grid
from game.core.replay.playback import Playback
from game.core.words import counted
from game.drawing import timeline
from game.drawing.fill_strip import characters_in
from game.drawing.key_list import KeyCard, KeyList
from game.drawing.stage.lettering import fitted
from game.judge.exercises.result import CALLS_LEFT_OUT, Scene, Showing, ShownCall
from game.play.write.scene_board import SceneBoard
from game.screens.level_header import PLAYBACK_KEYS
from game.widgets.box import Box
from game.widgets.controls import Topic
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style, mix

RUN_TOPIC = Topic(
    "Watch your code",
    "The ring is on the cell that your code is at. A cell turns pale when your code reaches it, "
    "and gold when it is marked or returned. These keys work while you are not typing.",
    PLAYBACK_KEYS,
)
WHY_THIS_BOARD = "The smallest failing board"
MOST_CELLS_NAMED = 16
LEAD_UP_SECONDS = 2.5  # how much of a failing run is played before its last scene
VARIABLES_STYLE = Style("mono", 12)
WORDS_ROWS = 3  # which a scene's sentence and its variables share
WORDS_ROW_HEIGHT = 18
CALL_STYLE = Style("mono", 13)
CALL_HEIGHT = 22
CALL_GAP = 3
CALLS_WIDTH = 146
KEYS_WIDTH = 180
CALLS_UNDER_KEYS_HEIGHT = 106  # which is room for three calls
UNBROKEN_SPACE = "\N{NO-BREAK SPACE}"
SPACE_IN_PAIR = re.compile(r"(?<=\d,) (?=-?\d)")  # without it, a row never ends inside "(0, 1)"


class RunView:
    """A level's board, on which each run of the player's code is played."""

    def __init__(self, board: Grid, speed: float = 1) -> None:
        """Start with just the level's board. Each run will begin at `speed`, one of `SPEEDS`."""
        self._speed = speed
        self._level_grid = board
        self._board = SceneBoard(board, shows_water=_is_small(board))
        self._key_list = KeyList("keys")
        self._showing: Showing | None = None
        self._playback: Playback | None = None
        self._has_failed = False
        self._has_calls = False  # whether any scene has one call inside another
        self._is_opening = False  # whether the run has yet to be drawn

    def show(self, showing: Showing | None, *, has_failed: bool = False) -> None:
        """Play a run, unless it is on show already. With None, go back to the level's board.

        A run that `has_failed` starts just before its end, so that the fault is soon seen.
        """
        if showing is self._showing:
            return
        self._showing, self._has_failed = showing, has_failed
        if not showing:
            self._board = SceneBoard(self._level_grid, shows_water=_is_small(self._level_grid))
            self._playback = None
            return
        pointed_at = [scene.cell for scene in showing.scenes if scene.cell]
        places = {*pointed_at, *showing.marked, *showing.at_fault}
        shows_water = _is_small(showing.grid) and not showing.claims
        self._board = SceneBoard(showing.grid, places, shows_water=shows_water)
        self._has_calls = any(len(scene.calls) > 1 for scene in showing.scenes)
        self._playback = Playback(showing.schedule, playing=True)
        self._playback.speed = self._speed
        if has_failed:
            self._playback.time = max(0, showing.schedule.duration - LEAD_UP_SECONDS)
        self._is_opening = True

    def tick(self, seconds: float) -> bool:
        """Move the run on, and return whether it needs drawing again."""
        return bool(self._playback and self._playback.tick(seconds))

    @property
    def _scene(self) -> Scene | None:
        """The scene that is on show, or None if there is no run."""
        if not (self._showing and self._playback):
            return None
        return self._showing.scenes[self._playback.moment.step]

    @property
    def line(self) -> int | None:
        """The line of the player's code to light, counted from 1, or None."""
        return self._scene.line if self._scene else None

    @property
    def is_at_end(self) -> bool:
        """Whether a run has been played to its last scene."""
        return bool(self._playback and self._playback.moment.is_last)

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw the board and, once there is a run, whichever other parts that run has."""
        showing, playback = self._showing, self._playback
        if not (showing and playback):
            self._board.draw(frame, box)
            return
        if self._is_opening and frame.reduced_motion:
            playback.skip()
            frame.needs_redraw = True  # the lit line may have been drawn already
        self._is_opening = False
        box, scene = box.inset(), showing.scenes[playback.moment.step]
        bar = box.take_bottom(timeline.SMALL_HEIGHT, 6)
        timeline.draw_small_timeline(frame, bar, playback, [it.key for it in showing.claims])
        self._draw_words(frame, box.take_bottom(WORDS_ROWS * WORDS_ROW_HEIGHT + 8, 4), scene)
        self._draw_keys_and_calls(frame, box, showing, scene)
        heading = box.take_top(20) if self._has_failed else None
        self._board.draw(
            frame,
            box,
            reached=showing.reached[: scene.reached],
            marked=showing.marked[: scene.marked],
            claims=showing.claims[: scene.claims],
            final_claims=len(showing.claims),
            ringed=scene.cell,
            crossed=showing.at_fault if self.is_at_end else frozenset(),
        )
        if heading:
            frame.text(WHY_THIS_BOARD, heading, SMALL, frame.theme.muted, "centre")

    def _draw_words(self, frame: Frame, box: Box, scene: Scene) -> None:
        """Draw a scene's sentence over its variables. The last sentence is green or red."""
        theme = frame.theme
        frame.panel(box, radius=9)
        inside = box.inset(10, 4)
        running = f"{scene.calls[-1].text} is running." if scene.calls else ""
        words = visible(scene.words or running)
        verdict = theme.bad if self._has_failed else theme.good
        rows = 1 if frame.width_of(words, SMALL) <= inside.w else 2
        place = inside.take_top(rows * WORDS_ROW_HEIGHT)
        frame.paragraph(words, place, SMALL, verdict if self.is_at_end else theme.text)
        columns = characters_in(frame, inside.w, VARIABLES_STYLE)
        for row in _rows_of_variables(scene, columns, WORDS_ROWS - rows):
            frame.text(row, inside.take_top(WORDS_ROW_HEIGHT), VARIABLES_STYLE, theme.muted)

    def _draw_keys_and_calls(self, frame: Frame, box: Box, showing: Showing, scene: Scene) -> None:
        """Draw any keys of the run above any calls, in room taken off the right of `box`."""
        if showing.claims:
            column = box.take_right(KEYS_WIDTH, 4)
            if self._has_calls and scene.calls:  # once all have returned, the keys get the room
                _draw_calls(frame, column.take_bottom(CALLS_UNDER_KEYS_HEIGHT, 4), scene.calls)
            count = len({claim.key for claim in showing.claims[: scene.claims]})
            cards = [KeyCard(SPACE_IN_PAIR.sub("", key)) for key in showing.keys[:count]]
            self._key_list.draw(frame, column, counted(count, "key"), cards)
        elif self._has_calls:
            _draw_calls(frame, box.take_right(CALLS_WIDTH, 4), scene.calls)


def _is_small(grid: Grid) -> bool:
    """Return whether a board has so few cells that naming each one would not clutter it."""
    return grid.height * grid.width <= MOST_CELLS_NAMED


def _rows_of_variables(scene: Scene, columns: int, most_rows: int) -> list[str]:
    """Return a scene's variables as rows of text, with the longest values shortened to fit."""
    variables = [(visible(name), visible(value)) for name, value in scene.variables]
    rows: list[str] = []
    for longest in range(columns, 3, -2):
        texts = (f"{name}={_shortened(value, longest)}" for name, value in variables)
        unbroken = (text.replace(" ", UNBROKEN_SPACE) for text in texts)
        rows = wrap("  ".join(unbroken), columns, break_on_hyphens=False)
        if len(rows) <= most_rows:
            break
    return [row.replace(UNBROKEN_SPACE, " ") for row in rows[:most_rows]]


def _shortened(text: str, longest: int) -> str:
    """Return a text or, if it has more than `longest` characters, its start and an ellipsis."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _draw_calls(frame: Frame, box: Box, calls: Sequence[ShownCall]) -> None:
    """Draw the open calls as a stack that grows upwards, with the running one on top."""
    theme = frame.theme
    frame.panel(box)
    inside = box.inset(6)
    frame.text("Your calls", inside.take_top(20, 2).inset(4, 0), SMALL, theme.muted)
    if not calls:
        frame.paragraph("All have returned.", inside, SMALL, theme.muted, "centre", middle=True)
    room = max(2, int((inside.h + CALL_GAP) / (CALL_HEIGHT + CALL_GAP)))
    if len(calls) > room:
        calls = [CALLS_LEFT_OUT, *calls[1 - room :]]
    for depth, call in enumerate(calls, 1):
        place, text = inside.take_bottom(CALL_HEIGHT, CALL_GAP), visible(call.text)
        face = mix(theme.panel, theme.bad, 0.35) if call.is_repeat else theme.raised
        frame.panel(place, face, 6)
        if depth == len(calls):
            frame.outline(place, theme.bad if call.is_repeat else theme.accent, 6, 1.5)
        frame.text(text, place, fitted(frame, text, place.w - 12, CALL_STYLE), align="centre")
