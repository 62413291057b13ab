"""The controls under the stage, which make way while a clicker runs the lesson."""

from collections.abc import Sequence
from functools import partial

from game.drawing import timeline
from game.features.classroom.state.room import Room
from game.screens.requests import Work
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Action, Command
from game.widgets.easing import during, smooth
from game.widgets.frame import Frame
from game.widgets.input_state import NOWHERE
from game.widgets.theme import Style

GAP = 7
LEAVING_SECONDS = 0.7  # the bar fades, and then the stage grows into its room
FADING_SHARE = 0.55  # of that time
FORWARD_STYLE = Style("bold", 17)


def forward_work(room: Room) -> Work:
    """Return the work of taking a lesson's next step, which in a puzzle may take a while."""
    return Work("Working out the next step…", room.forward())


class Bar:
    """The timeline and the buttons under the stage. It can be dismissed, to give the stage room."""

    def __init__(self, room: Room, list_stops: Action) -> None:
        """Make the bar for a room. `list_stops` opens the list of the lesson's stops."""
        self._room = room
        self._list_stops = list_stops
        self._is_dismissed = False
        self._left_at: float | None = None  # the time at which it began to fade
        self._focus_on_leaving = ""  # the control that had the focus then

    def dismiss(self) -> None:
        """Have the bar fade away, until the pointer or the focus next moves."""
        self._is_dismissed = True

    def _absence(self, frame: Frame) -> float:
        """Return how far the bar has gone, from 0 when it is in full view to 1 when it is away.

        This also brings a dismissed bar back if the pointer or the focus has moved.
        """
        state = frame.input_state
        if self._is_dismissed and self._left_at is None:
            self._left_at = frame.now
            self._focus_on_leaving = state.focus
        # Any key parks the pointer, so one that is somewhere has moved since.
        if state.pointer != NOWHERE or state.focus not in ("", self._focus_on_leaving):
            self._is_dismissed = False
            self._left_at = None
        return frame.motion(self._left_at, LEAVING_SECONDS) if self._is_dismissed else 0

    def draw(self, frame: Frame, body: Box, tools: Sequence[Command] = ()) -> None:
        """Draw the bar in a strip taken off the bottom of `body`, fading if it is dismissed.

        A puzzle's `tools` take the timeline's place. Once the bar has faded out, the strip shrinks
        away, but its shortcuts still work.
        """
        room, presenter, absence = self._room, self._room.presenter, self._absence(frame)
        # In a puzzle Enter checks the class's answer, so it must never give away a step.
        keys = ("pagedown",) if tools else ("pagedown", "enter")
        forward = Command(
            self._forward_label(), partial(forward_work, room), keys, not room.is_over
        )
        if absence >= FADING_SHARE:
            share_left = 1 - smooth(during(absence, FADING_SHARE, 1))
            body.take_bottom((timeline.HEIGHT + GAP) * share_left)
            if not tools:
                timeline.offer_playback(frame, presenter, presenter.size)
            frame.offer(*tools, forward)
            return
        whole = body.take_bottom(timeline.HEIGHT, GAP)
        bar = whole.inset()
        place = bar.take_right(290, 8)
        if tools:
            frame.panel(bar)
            for command, box in zip(tools, bar.inset(9).columns(len(tools), 6), strict=True):
                button(frame, box, command)
        else:
            families = presenter.shown.filed.family_of
            timeline.draw_timeline(frame, bar, presenter, families, presenter.size)
        frame.panel(place)
        row = place.inset(9)
        forward_place = row.take_right(150, 6)
        button(frame, forward_place, forward, "primary", name="onward", style=FORWARD_STYLE)
        stop = f"Stop {room.lesson.index + 1} of {len(room.lesson.stops)}"
        button(frame, row, Command(stop, self._list_stops), name="stops")
        if absence:
            frame.veil(whole, frame.theme.page, absence / FADING_SHARE)

    def _forward_label(self) -> str:
        """Return the forward button's label, which says what pressing it will do."""
        presenter = self._room.presenter
        if self._room.is_stop_over:
            return "The end" if self._room.is_over else "Next stop"
        if self._room.puzzle:
            return "Show a step"
        if presenter.can_mend:
            return "Fix it"
        if self._room.stage.view == "board":
            return "Skip" if presenter.playing else "Reveal"
        return "Reveal" if presenter.prompt else "Next"
