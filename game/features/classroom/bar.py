"""The controls under the stage, which make way while a clicker runs the lesson."""

from game.drawing import timeline
from game.features.classroom.state.room import Room
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Action, Command
from game.widgets.easing import during, smooth
from game.widgets.frame import Frame
from game.widgets.input_state import NOWHERE
from game.widgets.theme import Style

GAP = 7
LEAVING = 0.7  # seconds
FADED = 0.55  # how far through that the stage starts to grow
ONWARD = Style("bold", 17)


class Bar:
    def __init__(self, room: Room, list_stops: Action) -> None:
        self._room, self._list_stops = room, list_stops
        self._is_dismissed = False
        self._left_at: float | None = None
        self._focus = ""  # as it was then

    def dismiss(self) -> None:
        self._is_dismissed = True

    def absence(self, frame: Frame) -> float:
        """How far it has gone, from 0 to 1."""
        state = frame.input_state
        if self._is_dismissed and self._left_at is None:
            self._left_at, self._focus = frame.now, state.focus
        # Any key parks the pointer, so one that is somewhere has moved since.
        if state.pointer != NOWHERE or state.focus not in ("", self._focus):
            self._is_dismissed, self._left_at = False, None
        return frame.motion(self._left_at, LEAVING) if self._is_dismissed else 0

    @property
    def place(self) -> str:
        return f"Stop {self._room.lesson.index + 1} of {len(self._room.lesson.stops)}"

    def draw(self, frame: Frame, body: Box, absence: float) -> None:
        """Takes its room from the bottom of the body."""
        room, presenter = self._room, self._room.presenter
        onward = Command(
            self._onward_label(), room.forward, ("pagedown", "enter"), not room.is_over
        )
        if absence >= FADED:
            body.take_bottom((timeline.HEIGHT + GAP) * (1 - smooth(during(absence, FADED, 1))))
            timeline.offer_playback(frame, presenter, presenter.size)
            frame.offer(onward)
            return
        whole = body.take_bottom(timeline.HEIGHT, GAP)
        bar = whole.inset()
        place = bar.take_right(290, 8)
        families = presenter.shown.filed.family_of
        timeline.draw_timeline(frame, bar, presenter, families, presenter.size)
        frame.panel(place)
        row = place.inset(9)
        button(frame, row.take_right(150, 6), onward, "primary", name="onward", style=ONWARD)
        button(frame, row, Command(self.place, self._list_stops), name="stops")
        if absence:
            frame.veil(whole, frame.theme.page, absence / FADED)

    def _onward_label(self) -> str:
        presenter = self._room.presenter
        if presenter.is_over:
            return "The end" if self._room.is_over else "Next stop"
        if presenter.can_mend:
            return "Fix it"
        if self._room.stage.view == "board":
            return "Skip" if presenter.playing else "Reveal"
        return "Reveal" if presenter.prompt else "Next"
