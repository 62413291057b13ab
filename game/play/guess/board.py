"""The board of a guess level, where islands are tagged, lifted and compared."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import dist, exp
from typing import Self

from game.core.fit import Fit, turned_on_the_spot
from game.core.grid import Cell, Cells, Grid, bounds, moved
from game.core.jobs import Steps
from game.core.rules import Pose
from game.core.solver import Solution
from game.drawing.board import BoardView
from game.drawing.sprites import extent
from game.puzzles.guess.rules import GuessRound
from game.screens.requests import Work
from game.widgets.box import Box, Point
from game.widgets.controls import Command, Drag
from game.widgets.easing import between
from game.widgets.events import ARROWS, Press
from game.widgets.frame import Frame
from game.widgets.input_state import nearest_towards
from game.widgets.theme import WHITE

DRAG_STARTS = 7  # design units; a shorter move is still a click
GHOST_ALPHA = 150
GLIDE = 22  # how fast the ghost closes on its cell


@dataclass(frozen=True)
class Ghost:
    """Sliding it changes only `slide`, so that even a vast one keeps up with the pointer."""

    island: int
    shape: Cells  # as it was lifted, or last turned
    box: tuple[int, int, int, int]  # the bounds of `shape`
    first: Cell  # of `shape`, in reading order
    slide: Cell = (0, 0)

    @classmethod
    def of(cls, island: int, shape: Cells) -> Self:
        box = top, left, _, width = bounds(shape)
        first = next((top, c) for c in range(left, left + width) if (top, c) in shape)
        return cls(island, shape, box, first)

    @property
    def cells(self) -> Cells:
        return moved(self.shape, self.slide)

    @property
    def first_cell(self) -> Cell:
        return self.first[0] + self.slide[0], self.first[1] + self.slide[1]

    def covers(self, cell: Cell) -> bool:
        return (cell[0] - self.slide[0], cell[1] - self.slide[1]) in self.shape

    def slid_to(self, slide: Cell, grid: Grid) -> "Ghost":
        """Some of it always stays over the board."""
        top, left, height, width = self.box
        down = max(1 - top - height, min(grid.height - 1 - top, slide[0]))
        right = max(1 - left - width, min(grid.width - 1 - left, slide[1]))
        return replace(self, slide=(down, right))

    def posed(self, pose: Pose) -> "Ghost":
        """Turned or mirrored on the spot."""
        turned = Ghost.of(self.island, turned_on_the_spot(self.shape, pose))
        return replace(turned, slide=self.slide)

    def target(self, truth: Solution) -> int | None:
        """The other island that it covers most of."""
        if len(truth.islands) < 2:
            return None
        (down, right), island_at = self.slide, truth.island_at.get
        covered = Counter([island_at((r + down, c + right), self.island) for r, c in self.shape])
        del covered[self.island]
        return max(sorted(covered), key=covered.__getitem__, default=None)


class GuessBoard:
    def __init__(self, played: GuessRound, board: BoardView, tapped: Callable[[], None]) -> None:
        self.round = played
        self.board = board
        self.tag = 0
        self.ghost: Ghost | None = None
        self.target: int | None = None  # the island under the ghost
        self.fit: Fit | None = None  # set once the pair has been checked
        self.cursor: int | None = None  # the island that the keyboard is on
        self._tapped = tapped
        self._shown_slide: Point = (0, 0)

    def tick(self, seconds: float) -> bool:
        if not self.ghost or self._shown_slide == self.ghost.slide:
            return False
        (r, c), (to_r, to_c) = self._shown_slide, self.ghost.slide
        share = 1 if dist((r, c), (to_r, to_c)) < 0.02 else 1 - exp(-GLIDE * seconds)
        self._shown_slide = (
            (to_r, to_c) if share == 1 else (between(r, to_r, share), between(c, to_c, share))
        )
        return True

    def draw(
        self, frame: Frame, box: Box, pointed_out: tuple[int, ...], extra: Callable[[], None]
    ) -> None:
        """`extra` draws over the board, last of all."""
        board, level, islands = self.board, self.round.level, self.round.truth.islands
        truth, tags = self.round.truth, self.round.tags.now
        paint = partial(board.colour, truth, tags)
        with board.drawn(frame, box, level.grid, level.rules, press=self._press, paint=paint):
            for island in pointed_out:
                board.outline(frame, islands[island], frame.theme.cursor)
            letters = ((truth.first_cells[island], tag) for island, tag in tags.items())
            board.letters(frame, letters, len(tags))
            if self.ghost:
                slide = self.ghost.slide if frame.reduced_motion else self._shown_slide
                board.stamp(frame, self.ghost.shape, WHITE, slide, GHOST_ALPHA)
                board.outline(frame, self.ghost.shape, frame.theme.text, slide)
                if self.fit:
                    board.crosses(frame, self.fit.differing)
            elif self.cursor is not None:
                top, left, *size = extent(islands[self.cursor])
                around = board.camera.box_of((top, left), *size).inset(-board.camera.cell * 0.16)
                board.outline(frame, islands[self.cursor], frame.theme.text)
                board.ring_box(frame, around, frame.theme.text)  # a pale coast hides the outline
            extra()
        for name, way in ARROWS.items():
            frame.offer(
                Command("Move", partial(self._arrow, way), (name,), repeats=True, listed=False)
            )

    def _press(self, cell: Cell, press: Press) -> Drag | None:
        self.cursor = None
        island = self.round.truth.island_at.get(cell)
        if self.ghost and self.ghost.covers(cell):
            return self._dragging(self.ghost, press.point, lambda: None)
        had_ghost = self.ghost is not None
        self.hold(None)
        if island is None:
            return self.board.panning(press.point)
        if press.button == "right":
            self.start_family(island)
            return None
        # A click that puts the ghost away does nothing else.
        click = (lambda: None) if had_ghost else partial(self.toggle_tag, island)
        return self._dragging(
            Ghost.of(island, self.round.truth.islands[island]), press.point, click
        )

    def _dragging(self, held: Ghost, start: Point, click: Callable[[], None]) -> Drag:
        camera, grid = self.board.camera, self.round.level.grid
        grip, last, has_moved = camera.place_at(start), (0, 0), False

        def move(point: Point) -> None:
            nonlocal last, has_moved
            if not has_moved and dist(point, start) >= DRAG_STARTS:
                has_moved = True
                self.hold(self.ghost or held)
            x, y = camera.place_at(point)
            now = round(y - grip[1]), round(x - grip[0])
            # By differences, so that the ghost may be turned in the middle of a drag.
            if has_moved and now != last and self.ghost:
                r, c = self.ghost.slide
                self.hold(self.ghost.slid_to((r + now[0] - last[0], c + now[1] - last[1]), grid))
                last = now

        def finish() -> None:
            if not has_moved:
                click()
            elif self.ghost and self._is_at_home(self.ghost):
                self.hold(None)

        return Drag(move, finish)

    def _is_at_home(self, ghost: Ghost) -> bool:
        truth = self.round.truth
        is_there = ghost.first_cell == truth.first_cells[ghost.island]
        return is_there and ghost.cells == truth.islands[ghost.island]

    def hold(self, ghost: Ghost | None) -> None:
        if ghost and not (self.ghost and self.ghost.shape is ghost.shape):
            self._shown_slide = ghost.slide
        self.ghost, self.fit = ghost, None
        self.target = ghost.target(self.round.truth) if ghost else None

    def _arrow(self, way: Cell) -> None:
        islands = self.round.truth.islands
        if self.ghost:
            r, c = self.ghost.slide
            self.hold(self.ghost.slid_to((r + way[0], c + way[1]), self.round.level.grid))
            self.board.camera.follow(self.ghost.first_cell)
        elif islands:
            if self.cursor is None:
                self.cursor = 0
            else:
                centres = self.round.centres
                ahead = nearest_towards(centres[self.cursor], centres, way)
                self.cursor = self.cursor if ahead is None else ahead
            self.board.camera.follow(self.round.truth.first_cells[self.cursor])

    def cycle(self, direction: int) -> None:
        """Go through the islands in reading order, which reaches those that no arrow leads to."""
        islands = self.round.truth.islands
        here = self.target if self.ghost else self.cursor
        here = (self.ghost.island if self.ghost else min(0, -direction)) if here is None else here
        chosen = (here + direction) % len(islands)
        self.board.camera.follow(self.round.truth.first_cells[chosen])
        if not self.ghost:
            self.cursor = chosen
            return
        (top, left, *_), (from_top, from_left, *_) = extent(islands[chosen]), self.ghost.box
        self.hold(self.ghost.slid_to((top - from_top, left - from_left), self.round.level.grid))
        self.target = None if chosen == self.ghost.island else chosen

    def lift(self) -> None:
        if self.cursor is not None:
            self.hold(Ghost.of(self.cursor, self.round.truth.islands[self.cursor]))

    def turn(self, pose: Pose) -> Work:
        def steps() -> Steps[None]:
            if self.ghost:
                turned = self.ghost.posed(pose)
                yield 0.5
                self.hold(turned)

        return Work("Turning the island…", steps())

    def toggle_tag(self, island: int) -> None:
        self.round.tag((island,), None if self.round.tags.now.get(island) == self.tag else self.tag)
        self._tapped()

    def start_family(self, island: int) -> None:
        self.tag = self.round.unused_tag
        self.toggle_tag(island)

    def tag_and_go_on(self, tag: int) -> None:
        """Choose a letter, and give it to the keyboard's island. A sorting then moves on."""
        self.tag = tag
        if self.cursor is not None:
            self.toggle_tag(self.cursor)
            if self.round.is_sorting and self.cursor in self.round.tags.now:
                self.go_to_untagged()

    def go_to_untagged(self) -> None:
        """The next in reading order, or else the first."""
        if untagged := self.round.untagged:
            self.cursor = next(
                (each for each in untagged if each >= (self.cursor or 0)), untagged[0]
            )
            self.board.camera.follow(self.round.truth.first_cells[self.cursor])

    def tag_both(self) -> None:
        """The pair shares the tag that either has, or a new one."""
        if self.ghost and self.target is not None:
            tags, pair = self.round.tags.now, (self.target, self.ghost.island)
            self.tag = next((tags[each] for each in pair if each in tags), self.round.unused_tag)
            self.round.tag(pair, self.tag)
            self.hold(None)
            self._tapped()

    def check(self) -> Work | None:
        if not self.ghost or self.target is None:
            return None
        return self.overlay(self.ghost.island, self.target, for_a_fee=True)

    def overlay(self, lifted: int, target: int, *, for_a_fee: bool = False) -> Work:
        """Lay one island on another as well as it goes, and mark what differs."""

        def steps() -> Steps[None]:
            fit = yield from self.round.fit(lifted, target)
            if for_a_fee:
                self.round.pay_for_check(lifted, target)
            self.hold(Ghost.of(lifted, fit.cells))
            self.fit, self.target = fit, target
            self.board.camera.follow(min(fit.cells))

        return Work("Finding the best fit…", steps())
