"""Undo and redo. States never change, so this is only a list and a cursor."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    """Every state that something has been in, and which of them is the present one."""

    def __init__(self, first: State) -> None:
        """Start a history at the state `first`, with nothing to undo or redo."""
        self._states = [first]
        self.cursor = 0

    @property
    def now(self) -> State:
        """The present state, after any undoing and redoing."""
        return self._states[self.cursor]

    @property
    def so_far(self) -> list[State]:
        """Every state that has led to the present one, and then that one."""
        return self._states[: self.cursor + 1]

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self._states) - 1

    def push(self, state: State) -> None:
        """Make a new state the present one, and forget any redo. An equal state is ignored."""
        if state != self.now:
            self.cursor += 1
            self._states[self.cursor :] = [state]

    def undo(self) -> None:
        """Go back one state, if there is an earlier one."""
        if self.can_undo:
            self.cursor -= 1

    def redo(self) -> None:
        """Go forward one state, if any has been undone."""
        if self.can_redo:
            self.cursor += 1
