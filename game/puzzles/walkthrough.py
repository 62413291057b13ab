"""Going over a puzzle with a class: their moves, a verdict on them, and the solution step by step.

A walkthrough is a history of *scenes*. The class's own move adds a scene with no words. A step
forward works out the next scene from the present one, so the solution goes on from wherever the
class has got to. A step back is an undo. Nothing is scored or saved.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from game.core.grid import Cells, Grid
from game.core.history import History
from game.core.jobs import Steps
from game.puzzles.attempt import Miss
from game.puzzles.round import Round

R = TypeVar("R", bound=Round)
Moves = TypeVar("Moves")  # a state in the history of a kind's round, such as the cells flipped
Evidence = TypeVar("Evidence")  # what a kind draws to bear out a scene's words


@dataclass(frozen=True, eq=False)
class Scene(Generic[Moves, Evidence]):
    """The moves that have been made in a puzzle, and what is said about them."""

    moves: Moves
    words: str = ""
    evidence: Evidence | None = None
    ringed: Cells = frozenset()  # the cells that the words are about
    is_right: bool | None = None  # the verdict, if the words give one
    is_last: bool = False  # whether the solution has no step after this


class Walkthrough(ABC, Generic[R, Moves, Evidence]):
    """One puzzle in the classroom. A kind says what it asks, how it judges, and its next step."""

    def __init__(self, played: R, miss: Miss | None = None) -> None:
        """Start from a new round. The first step shows any `miss` that the class made."""
        self.round = played
        self.level = played.level
        self._miss = miss
        self._opening: Scene[Moves, Evidence] = Scene(played.history.now)
        self._scenes = History(self._opening)

    @property
    @abstractmethod
    def goal(self) -> str:
        """One line that says what the puzzle asks."""

    @property
    @abstractmethod
    def advice(self) -> str:
        """How to play, which is said while there is nothing else to say."""

    @abstractmethod
    def next_scene(self, scene: Scene[Moves, Evidence]) -> Steps[Scene[Moves, Evidence]]:
        """Return the scene that is one step nearer to a solution, and change nothing."""

    @abstractmethod
    def scene_of_miss(self, miss: Miss) -> Steps[Scene[Moves, Evidence] | None]:
        """Return a scene that shows why a wrong answer fails, or None if too little is known.

        The miss comes from a hand-in, so it may say anything.
        """

    @property
    def board(self) -> Grid:
        """The board as the class sees it now, on which they can watch the search."""
        return self.level.visible_grid

    @property
    def scene(self) -> Scene[Moves, Evidence]:
        """The scene on show. A move that was made in the round becomes a new one."""
        if (moves := self.round.history.now) != self._scenes.now.moves:
            self._scenes.push(Scene(moves))
        return self._scenes.now

    @property
    def is_at_start(self) -> bool:
        """Whether there is no move or step to go back from."""
        return self.scene is self._opening

    @property
    def is_over(self) -> bool:
        """Whether the solution has been shown, and then any closing words."""
        return self.scene.is_last and self.level.takeaway.strip() in ("", self.scene.words)

    def show(self, scene: Scene[Moves, Evidence]) -> None:
        """Put a scene on show, and make its moves in the round."""
        self._scenes.push(scene)
        self.round.history.push(scene.moves)

    def forward(self) -> Steps[None]:
        """Take one step: to the class's miss, along the solution, or to the closing words."""
        scene, following = self.scene, None
        if scene.is_last:
            following = Scene(
                scene.moves, self.level.takeaway.strip(), scene.evidence, is_last=True
            )
        elif self._miss and self.is_at_start:
            following = yield from self.scene_of_miss(self._miss)
        self.show(following or (yield from self.next_scene(scene)))

    def to_the_end(self) -> Steps[None]:
        """Take every step that is left."""
        while not self.is_over:
            yield from self.forward()
            yield 0

    def back(self) -> None:
        """Take back the latest step or move, if there is one."""
        if not self.is_at_start:
            self._scenes.undo()
            self.round.history.push(self._scenes.now.moves)

    def start_over(self) -> None:
        """Take back every step and move."""
        while not self.is_at_start:
            self.back()


AnyWalkthrough = Walkthrough[Any, Any, Any]
