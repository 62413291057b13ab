"""What the buttons of a presentation clicker do in the classroom."""

from collections.abc import Callable
from functools import partial

from game.features.classroom.bar import forward_work
from game.features.classroom.dialogs.clicker import START_KEYS, LeaveQuestion
from game.features.classroom.state.room import Room
from game.screens.requests import Work
from game.screens.screen import Screen
from game.widgets.controls import Action, Command, Request


class Clicker:
    """Turns the keys that a clicker sends into steps of a lesson."""

    def __init__(
        self, screen: Screen, room: Room, on_press: Callable[[], None], leave: Action
    ) -> None:
        """Make a clicker that calls `on_press` before each step. `leave` closes the classroom."""
        self._screen = screen
        self._room = room
        self._on_press = on_press
        self._leave = leave
        self._start_was_pressed = False

    @property
    def commands(self) -> list[Command]:
        """The commands for the clicker's keys."""
        forward = partial(self._press, self._forward)
        return [
            Command("Clicker: forward", forward, ("pagedown",), listed=False),
            Command("Clicker: back", partial(self._press, self._room.backward), ("pageup",)),
            Command("Clicker: play", partial(self._press, self._start), START_KEYS),
            Command("Leave the classroom", self._escape, ("escape",), listed=False),
        ]

    def _press(self, action: Action) -> Request | None:
        """Report a press of a button, then do its `action` and return any request."""
        self._on_press()
        return action()

    def _forward(self) -> Work:
        """Return the work of taking the lesson's next step, and say so if there is none."""
        if self._room.is_over:
            self._screen.services.tell("That is the end of the lesson.")
        return forward_work(self._room)

    def _start(self) -> None:
        """Play or pause the search, and note that the next Esc may be the same clicker button."""
        self._start_was_pressed = True
        self._play_or_pause()

    def _escape(self) -> None:
        """Ask whether to leave the classroom. The first Esc after start plays or pauses instead.

        That is because many clickers' start button sends F5 and Esc by turns.
        """
        if self._start_was_pressed:
            self._start_was_pressed = False
            self._play_or_pause()
        else:
            text = "Press Enter to leave. Any button of a clicker carries on with the lesson."
            leave = Command("Leave", self._leave)
            self._screen.open(
                LeaveQuestion("Leave the classroom?", text, [leave], "Stay", self._start)
            )

    def _play_or_pause(self) -> None:
        """Play or pause the search, unless the class has a question to answer.

        A teacher who presses start out of habit must not give an answer away.
        """
        presenter = self._room.presenter
        if presenter.prompt or presenter.is_asking or self._room.puzzle:
            self._screen.services.tell("When the class has answered, press forward (PgDn).")
        else:
            presenter.toggle()
