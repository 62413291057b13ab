"""The board of a guess level, where islands are ticked off, tagged, lifted and compared."""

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
GHOST_SPEED = 22  # how fast the ghost closes on its cell


@dataclass(frozen=True)
class Ghost:
    """A see-through copy of an island, which the player has lifted to lay it on another.

    Moving it changes only `slide`, so that even a vast one keeps up with the pointer.
    """

    island: int
    shape: Cells  # as it was lifted, or last turned
    box: tuple[int, int, int, int]  # the bounds of `shape`
    first: Cell  # of `shape`, in reading order
    slide: Cell = (0, 0)

    @classmethod
    def of(cls, island: int, shape: Cells) -> Self:
        """Return the ghost of island number `island`, lying on the cells `shape`."""
        box = top, left, _, width = bounds(shape)
        first = next((top, c) for c in range(left, left + width) if (top, c) in shape)
        return cls(island, shape, box, first)

    @property
    def cells(self) -> Cells:
        """The cells that the ghost covers now."""
        return moved(self.shape, self.slide)

    @property
    def first_cell(self) -> Cell:
        """Where the ghost's first cell in reading order lies now."""
        return self.first[0] + self.slide[0], self.first[1] + self.slide[1]

    def covers(self, cell: Cell) -> bool:
        """Return whether the ghost, where it has been slid to, lies over this cell."""
        return (cell[0] - self.slide[0], cell[1] - self.slide[1]) in self.shape

    def slid_to(self, slide: Cell, grid: Grid) -> "Ghost":
        """Return the ghost at another slide, limited so that some of it stays over the board."""
        top, left, height, width = self.box
        down = max(1 - top - height, min(grid.height - 1 - top, slide[0]))
        right = max(1 - left - width, min(grid.width - 1 - left, slide[1]))
        return replace(self, slide=(down, right))

    def posed(self, pose: Pose) -> "Ghost":
        """Return the ghost turned or mirrored on the spot."""
        turned = Ghost.of(self.island, turned_on_the_spot(self.shape, pose))
        return replace(turned, slide=self.slide)

    def target(self, truth: Solution) -> int | None:
        """Return the number of the other island that the ghost covers most of, or None."""
        if len(truth.islands) < 2:
            return None
        down, right = self.slide
        island_at = truth.island_at.get
        covered = Counter([island_at((r + down, c + right), self.island) for r, c in self.shape])
        del covered[self.island]
        return max(sorted(covered), key=covered.__getitem__, default=None)


class GuessBoard:
    """The board of a guess, with the chosen tag, the keyboard's island and any lifted ghost."""

    def __init__(self, played: GuessRound, board: BoardView, tapped: Callable[[], None]) -> None:
        """Start with nothing ticked, chosen or lifted. `tapped` plays the sound of tagging."""
        self.round = played
        self.board = board
        self.tag = 0  # the letter that tagging gives, counted from 0 for A
        self.has_used_letters = False  # whether the player has chosen one or given one
        self.ticked: set[int] = set()  # the islands that were clicked in counting them
        self.ghost: Ghost | None = None
        self.target: int | None = None  # the island under the ghost
        self.fit: Fit | None = None  # set once the pair has been checked
        self.cursor: int | None = None  # the island that the keyboard is on
        self._tapped = tapped
        self._shown_slide: Point = (0, 0)

    @property
    def is_tagging(self) -> bool:
        """Whether a click tags an island. Until letters come into it, a click only ticks it off."""
        played = self.round
        return bool(
            self.has_used_letters or played.tags.now or played.is_sorting or played.needs_tags
        )

    def choose(self, tag: int) -> None:
        """Make this the letter that tagging gives, counted from 0 for A."""
        self.tag, self.has_used_letters = tag, True

    def begin_sorting(self) -> None:
        """Put down any island and letter, so that keys meant for a number cannot tag anything."""
        self.hold(None)
        self.cursor, self.tag, self.has_used_letters = None, self.round.unused_tag, False

    def tick(self, seconds: float) -> bool:
        """Glide the ghost towards its cell, and return whether it moved."""
        if not self.ghost or self._shown_slide == self.ghost.slide:
            return False
        (r, c), (to_r, to_c) = self._shown_slide, self.ghost.slide
        share = 1 if dist((r, c), (to_r, to_c)) < 0.02 else 1 - exp(-GHOST_SPEED * seconds)
        self._shown_slide = (
            (to_r, to_c) if share == 1 else (between(r, to_r, share), between(c, to_c, share))
        )
        return True

    def draw(
        self, frame: Frame, box: Box, pointed_out: tuple[int, ...], extra: Callable[[], None]
    ) -> None:
        """Draw the board with its tags and ghost, and outline the islands in `pointed_out`.

        `extra` is called last, to draw over the board.
        """
        board, level, islands = self.board, self.round.level, self.round.truth.islands
        truth, tags = self.round.truth, self.round.tags.now
        paint = partial(board.colour_families, truth, tags)
        with board.drawn(frame, box, level.grid, level.rules, press=self._press, paint=paint):
            for island in pointed_out:
                board.outline(frame, islands[island], frame.theme.cursor)
            letters = ((truth.first_cells[island], tag) for island, tag in tags.items())
            board.letters(frame, letters, len(tags))
            self._draw_marks(frame)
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
                Command(
                    "Move", partial(self._move_by_arrow, way), (name,), repeats=True, listed=False
                )
            )

    def _draw_marks(self, frame: Frame) -> None:
        """Draw a question mark on each island still to sort, or a tick on each one ticked off."""
        first_cells = self.round.truth.first_cells
        if self.round.is_sorting:
            for island in self.round.untagged:
                self.board.badge_icon(frame, first_cells[island], "help")
        elif not self.is_tagging:
            for island in self.ticked:
                self.board.badge_icon(frame, first_cells[island], "tick")

    def _press(self, cell: Cell, press: Press) -> Drag | None:
        """Act on a press on a cell, and return the drag that follows it, if any.

        A press on the ghost carries it. Any other press first puts the ghost away. Then, on water,
        the drag pans the board. On an island, a right-click tags it with a new letter and returns
        None. Otherwise a drag lifts the island, and a mere click toggles its tag or its tick,
        unless it has just put a ghost away.
        """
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
        toggle = self.toggle_tag if self.is_tagging else self._toggle_tick
        click = (lambda: None) if had_ghost else partial(toggle, island)
        return self._dragging(
            Ghost.of(island, self.round.truth.islands[island]), press.point, click
        )

    def _dragging(self, held: Ghost, start: Point, click: Callable[[], None]) -> Drag:
        """Return a drag from `start` that carries a ghost, or calls `click` if it hardly moves.

        `held` is lifted if no ghost is yet. A ghost that is dropped on its own island is put away.
        """
        camera, grid = self.board.camera, self.round.level.grid
        grip = camera.place_at(start)
        last = (0, 0)  # how many rows and columns the pointer had moved when last seen
        has_moved = False

        def move(point: Point) -> None:
            """Lift the ghost once the pointer has gone far enough, and slide it by whole cells."""
            nonlocal last, has_moved
            if not has_moved and dist(point, start) >= DRAG_STARTS:
                has_moved = True
                self.hold(self.ghost or held)
            x, y = camera.place_at(point)
            now = round(y - grip[1]), round(x - grip[0])
            # The ghost moves by the difference, so that it may be turned in the middle of a drag.
            if has_moved and now != last and self.ghost:
                r, c = self.ghost.slide
                self.hold(self.ghost.slid_to((r + now[0] - last[0], c + now[1] - last[1]), grid))
                last = now

        def finish() -> None:
            """Treat a drag that hardly moved as a click, or put away a ghost that is back home."""
            if not has_moved:
                click()
            elif self.ghost and self._is_at_home(self.ghost):
                self.hold(None)

        return Drag(move, finish)

    def _is_at_home(self, ghost: Ghost) -> bool:
        """Return whether a ghost lies exactly on the island that it was lifted from."""
        truth = self.round.truth
        is_there = ghost.first_cell == truth.first_cells[ghost.island]
        return is_there and ghost.cells == truth.islands[ghost.island]

    def hold(self, ghost: Ghost | None) -> None:
        """Make this the lifted ghost, and note which island it lies on. None puts it away."""
        if ghost and not (self.ghost and self.ghost.shape is ghost.shape):
            self._shown_slide = ghost.slide
        self.ghost, self.fit = ghost, None
        self.target = ghost.target(self.round.truth) if ghost else None

    def _move_by_arrow(self, way: Cell) -> None:
        """Slide the ghost one cell or, with none lifted, go to the nearest island that way."""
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
        """Move the cursor, or the ghost, to the next (1) or previous (-1) island in reading order.

        This reaches islands that no arrow leads to.
        """
        islands = self.round.truth.islands
        here = self.target if self.ghost else self.cursor
        if here is None:  # without a ghost, start just before the first island or after the last
            here = self.ghost.island if self.ghost else min(0, -direction)
        chosen = (here + direction) % len(islands)
        self.board.camera.follow(self.round.truth.first_cells[chosen])
        if not self.ghost:
            self.cursor = chosen
            return
        top, left, *_ = extent(islands[chosen])
        from_top, from_left, *_ = self.ghost.box
        self.hold(self.ghost.slid_to((top - from_top, left - from_left), self.round.level.grid))
        self.target = None if chosen == self.ghost.island else chosen

    def lift(self) -> None:
        """Lift a ghost of the island that the keyboard is on."""
        if self.cursor is not None:
            self.hold(Ghost.of(self.cursor, self.round.truth.islands[self.cursor]))

    def turn(self, pose: Pose) -> Work:
        """Return the work of turning or mirroring the ghost."""

        def steps() -> Steps[None]:
            """Turn or mirror the ghost on the spot, if one is lifted."""
            if self.ghost:
                turned = self.ghost.posed(pose)
                yield 0.5
                self.hold(turned)

        return Work("Turning the island…", steps())

    def _toggle_tick(self, island: int) -> None:
        """Tick an island off, or take its tick away. A tick says nothing about its shape."""
        self.ticked ^= {island}
        self._tapped()

    def toggle_tag(self, island: int) -> None:
        """Give an island the chosen letter, or take it off if the island has it already."""
        self.has_used_letters = True
        self.round.tag((island,), None if self.round.tags.now.get(island) == self.tag else self.tag)
        self._tapped()

    def start_family(self, island: int) -> None:
        """Choose a letter that no island has yet, and give it to this one."""
        self.tag = self.round.unused_tag
        self.toggle_tag(island)

    def tag_and_go_on(self, tag: int) -> None:
        """Choose a letter and give it to the keyboard's island. In a sorting, go to the next."""
        self.choose(tag)
        if self.cursor is not None:
            self.toggle_tag(self.cursor)
            if self.round.is_sorting and self.cursor in self.round.tags.now:
                self.go_to_untagged()

    def go_to_untagged(self) -> None:
        """Move the cursor to the next island without a tag, or else to the first such island."""
        if untagged := self.round.untagged:
            self.cursor = next(
                (each for each in untagged if each >= (self.cursor or 0)), untagged[0]
            )
            self.board.camera.follow(self.round.truth.first_cells[self.cursor])

    def tag_both(self) -> None:
        """Give the lifted island and the one under it a letter that either has, or a new one."""
        if self.ghost and self.target is not None:
            tags, pair = self.round.tags.now, (self.target, self.ghost.island)
            self.tag = next((tags[each] for each in pair if each in tags), self.round.unused_tag)
            self.round.tag(pair, self.tag)
            self.hold(None)
            self._tapped()

    def check(self) -> Work | None:
        """Return the work of comparing the ghost with the island under it, for any fee that is due.

        Return None if no ghost lies on another island.
        """
        if not self.ghost or self.target is None:
            return None
        return self.overlay(self.ghost.island, self.target, for_a_fee=True)

    def overlay(self, lifted: int, target: int, *, for_a_fee: bool = False) -> Work:
        """Return the work of laying one island on another as well as it fits, marking what differs.

        With `for_a_fee`, the round is charged for the check.
        """

        def steps() -> Steps[None]:
            """Find the best fit, charge any fee, and hold the lifted island's ghost there."""
            fit = yield from self.round.fit(lifted, target)
            if for_a_fee:
                self.round.pay_for_check(lifted, target)
            self.hold(Ghost.of(lifted, fit.cells))
            self.fit, self.target = fit, target
            self.board.camera.follow(min(fit.cells))

        return Work("Finding the best fit…", steps())
