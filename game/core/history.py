"""Undo and redo. States never change, so this is only a list and a cursor."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    def __init__(self, first: State) -> None:
        self._states = [first]
        self.cursor = 0

    @property
    def now(self) -> State:
        return self._states[self.cursor]

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self._states) - 1

    def push(self, state: State) -> None:
        """A move that changes nothing is not a move."""
        if state != self.now:
            self.cursor += 1
            self._states[self.cursor :] = [state]

    def undo(self) -> None:
        self.cursor -= self.can_undo

    def redo(self) -> None:
        self.cursor += self.can_redo
