"""What each exercise must do: the calls that are made on a board, and what is wrong with a reply.

Only what the exercise asks for is checked, so that any right way of writing it passes.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from game.core.grid import Cell, Cells, Grid
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import canonical, shape_of
from game.core.solver import Solution, solve
from game.core.words import WAYS, counted, pair
from game.judge.child.calling import Given, Item, Returned
from game.judge.explaining.account import extent_of, wrong_keys
from game.judge.imitations import Cause
from game.judge.problems import Problem
from game.judge.recording import Claim
from game.judge.subject import right_answer
from game.puzzles.exercises import Exercise

MOST_CELLS_FOR_EVERY_START = 12  # on a larger board, each island is filled only from its first cell
RETURNS_NONE = (
    "returns None, which is what a function gives if it ends without reaching a return. Printing a "
    "value does not return it."
)
WHAT_LASTS = "Whatever is made outside the function lasts from one call to the next."
A_CELL_IS = "A cell is one pair in round brackets: (row, column)."


class Fault(NamedTuple):
    """Something that a step's code did wrong on a board."""

    cause: Cause
    calls: Sequence[Given]  # those that show it
    cells: Cells = frozenset()  # that the words speak of


@lru_cache(maxsize=2048)
def truth_of(grid: Grid, rules: Rules = SLIDE_ONLY) -> Solution:
    """Return a board's islands and families, which are remembered for the next run."""
    return solve(grid, rules)


def _cell_of(call: Given) -> Cell:
    """Return the cell that a call is for."""
    return call["r"], call["c"]


def _at(cell: Cell) -> Given:
    """Return the arguments of a call for a cell."""
    return {"r": cell[0], "c": cell[1]}


def _sides_of(cell: Cell) -> dict[Cell, str]:
    """Return the four cells beside one, on the board or not, each with a word such as "left"."""
    r, c = cell
    return {(r + dr, c + dc): WAYS[dr, dc] for dr, dc in SLIDE_ONLY.directions()}


def _why_off(grid: Grid, cell: Cell) -> str:
    """Return the sentence that says why a cell is not on a board."""
    side, index = ("column", cell[1]) if 0 <= cell[0] < grid.height else ("row", cell[0])
    return f"This board has {extent_of(grid, side)}, so there is no {side} {index}."


def _cells_among(items: Sequence[Item]) -> list[Cell]:
    """Return those items that are cells."""
    return [(item[0], item[1]) for item in items if isinstance(item, list)]


class Check(ABC):
    """The test of one exercise's function, on any board."""

    problem: Problem | None = None  # that the function solves by itself, if there is one

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    @abstractmethod
    def calls_on(self, grid: Grid) -> list[Given]:
        """Return the calls that test the function on a board, the plainest first."""

    def shown_on(self, grid: Grid) -> list[Given]:
        """Return a few calls that show a right function at work on a board."""
        return self.calls_on(grid)

    @abstractmethod
    def faults(self, grid: Grid, made: Sequence[tuple[Given, Returned]]) -> Iterator[Fault]:
        """Yield what is wrong with these calls and their results. Only the first is told."""

    def call_in_words(self, call: Given) -> str:
        """Return a call as the player would write it, such as "fill(grid, 0, 1, seen)"."""
        return self.exercise.call_for(_cell_of(call) if "r" in call else ())

    def _wrong_sort(self, call: Given, returned: Returned, wanted: str) -> Fault:
        """Return the fault of a call that returned something other than what is `wanted`."""
        called = self.call_in_words(call)
        if returned["type"] == "NoneType":
            words = f"{called} {RETURNS_NONE} Here it must return {wanted}."
            return Fault(Cause("no-return", words), [call])
        if returned["type"] == "str":
            words = f"{called} returns the text {returned['text']}, but it must return {wanted}."
            return Fault(Cause("characters", words), [call])
        words = f"{called} returns {returned['text']}, but it must return {wanted}."
        return Fault(Cause("collection", words), [call])


class OnBoardCheck(Check):
    """Asks about each cell of the board, and of two rings round it."""

    def calls_on(self, grid: Grid) -> list[Given]:
        """Return a call for each cell, those on the board first and the furthest last."""

        def distance(cell: Cell) -> int:
            """Return how many steps a cell is from the board."""
            r, c = cell
            return max(0, -r, r - grid.height + 1) + max(0, -c, c - grid.width + 1)

        cells = product(range(-2, grid.height + 2), range(-2, grid.width + 2))
        return list(map(_at, sorted(cells, key=distance)))

    def shown_on(self, grid: Grid) -> list[Given]:
        """Return calls for two corners, and for a cell just off each side."""
        bottom, right = grid.height - 1, grid.width - 1
        cells = (0, 0), (-1, 0), (0, -1), (bottom, right), (bottom, right + 1), (bottom + 1, right)
        return list(map(_at, cells))

    def faults(self, grid: Grid, made: Sequence[tuple[Given, Returned]]) -> Iterator[Fault]:
        """Yield a fault for each answer that is not the right one of True and False."""
        for call, returned in made:
            cell = _cell_of(call)
            if returned.get("number") not in (0, 1):
                yield self._wrong_sort(call, returned, str(cell in grid))
            elif returned["number"] != (cell in grid):
                size = f"{counted(grid.height, 'row')} and {counted(grid.width, 'column')}"
                what = "land" if grid.is_land(cell) else "water"
                why = f"This board has {size}, and the {what} at {pair(cell)} is on it."
                words = f"{self.call_in_words(call)} returns {returned['text']}, but must return "
                words += f"{cell in grid}. {why if cell in grid else _why_off(grid, cell)}"
                yield Fault(Cause("bounds", words), [call], frozenset({cell}))


class NeighboursCheck(Check):
    """Asks for the neighbours of each cell."""

    def calls_on(self, grid: Grid) -> list[Given]:
        """Return a call for each cell."""
        return list(map(_at, grid.cells()))

    def shown_on(self, grid: Grid) -> list[Given]:
        """Return the call for a cell on the top edge, of which one side is off the board."""
        return [_at((0, grid.width // 2))]

    def faults(self, grid: Grid, made: Sequence[tuple[Given, Returned]]) -> Iterator[Fault]:
        """Yield a fault for each cell that is wrongly returned, or wrongly left out."""
        for call, returned in made:
            is_one_pair = returned["type"] == "tuple" and returned["text"].count("(") == 1
            if "items" not in returned or (is_one_pair and returned["items"]):
                yield self._wrong_sort(call, returned, "a list of cells")
                continue
            told = f"{self.call_in_words(call)} returns"
            for item in (item for item in returned["items"] if isinstance(item, str)):
                words = f"{told} {returned['text']}, in which {item} is no cell. {A_CELL_IS}"
                yield Fault(Cause("collection", words), [call])
            cells = _cells_among(returned["items"])
            told += f" [{', '.join(map(pair, cells[:9]))}]."
            for cell, name, words in self._wrong_cells(grid, _cell_of(call), cells):
                yield Fault(Cause(name, f"{told} {words}"), [call], frozenset({cell}))

    @staticmethod
    def _wrong_cells(grid: Grid, start: Cell, cells: list[Cell]) -> Iterator[tuple[Cell, str, str]]:
        """Yield each cell that a list of neighbours is wrong about, with a cause and its words."""
        sides = _sides_of(start)
        for cell in cells:
            if cell == start:
                yield cell, "wrong-cells", f"But {pair(cell)} is the cell itself, and no neighbour."
            elif cell not in sides:
                words = f"But {pair(cell)} does not share a side with {pair(start)}."
                yield cell, "wrong-cells", words
            elif cell not in grid:
                yield cell, "bounds", f"{pair(cell)} is off the board. {_why_off(grid, cell)}"
            elif cells.count(cell) > 1:
                yield cell, "wrong-cells", f"{pair(cell)} is there more than once."
        for cell, way in sides.items():
            if cell in grid and cell not in cells:
                what = "land" if grid.is_land(cell) else "water"
                words = f"It leaves out the {what} at {pair(cell)}, one step {way}."
                yield cell, "direction", words


class FillCheck(Check):
    """Fills each island, with the earlier ones already marked, and from each of its cells."""

    def calls_on(self, grid: Grid) -> list[Given]:
        """Return a call for each island and, on a small board, for each land cell."""
        calls: list[Given] = []
        if grid.height * grid.width <= MOST_CELLS_FOR_EVERY_START:
            calls += [{**_at(cell), "seen": []} for cell in grid.land()]
        islands = truth_of(grid).islands
        for before, island in pairwise((frozenset(), *islands)):
            calls.append({**_at(min(island)), "seen": sorted(before)})
        return calls

    def shown_on(self, grid: Grid) -> list[Given]:
        """Return the call that fills the largest island."""
        largest = sorted(truth_of(grid).islands, key=len)[-1:]
        return [{**_at(min(island)), "seen": []} for island in largest]

    def faults(self, grid: Grid, made: Sequence[tuple[Given, Returned]]) -> Iterator[Fault]:
        """Yield a fault for each cell that is wrongly marked, or wrongly left unmarked."""
        for call, returned in made:
            for cell, name, words in self._wrong_marks(grid, call, returned):
                cause = Cause(name, f"{self.call_in_words(call)} {words}")
                yield Fault(cause, [call], frozenset({cell}))

    def _wrong_marks(
        self, grid: Grid, call: Given, returned: Returned
    ) -> Iterator[tuple[Cell, str, str]]:
        """Yield each cell that one fill is wrong about, with a cause and the end of a sentence."""
        truth, start = truth_of(grid), _cell_of(call)
        island = truth.islands[truth.island_at[start]]
        for item in (item for item in returned["held"] if isinstance(item, str)):
            yield start, "collection", f"puts {item} into seen, and that is no cell. {A_CELL_IS}"
        marked, before = set(_cells_among(returned["held"])), set(call["seen"])
        for cell in sorted(before - marked):
            yield cell, "marks", f"takes away the mark on {pair(cell)}, made by an earlier fill."
        for cell in sorted(marked - before - island):
            if cell not in grid:
                yield cell, "bounds", f"marks {pair(cell)}. {_why_off(grid, cell)}"
            elif grid.is_land(cell):
                yield cell, "strays", f"marks {pair(cell)}, which is on another island."
            else:
                yield cell, "fills-water", f"marks {pair(cell)}, which is water."
        if start not in marked:
            words = (
                f"ends with {pair(start)}, its own cell, still not in the set that it was given."
            )
            if "items" in returned:
                words += " Returning a set is not enough: add to that one."
            yield start, "marks", words
        for inside in sorted(island & marked):
            for cell, way in _sides_of(inside).items():
                if cell in island and cell not in marked:
                    words = f"stops short. It marks {pair(inside)}, but not the land at "
                    yield cell, "stops-short", f"{words}{pair(cell)}, one step {way}."


class QueueCheck(FillCheck):
    """Also checks that cells are marked as a queue would find them: the nearest first."""

    def _wrong_marks(
        self, grid: Grid, call: Given, returned: Returned
    ) -> Iterator[tuple[Cell, str, str]]:
        """Yield what any fill can get wrong, and then each cell that is marked too soon."""
        yield from super()._wrong_marks(grid, call, returned)
        distances = _distances_from(grid, _cell_of(call))
        in_order = filter(distances.get, _cells_among(returned["held"][: returned["added"]]))
        for first, second in pairwise(in_order):
            if distances[first] > distances[second]:
                words = (
                    f"finds the whole island, but marks {pair(first)}, {distances[first]} steps "
                    f"away, before {pair(second)}, which is nearer. A stack does that, and so does "
                    "a function that calls itself. A queue takes the oldest cell first."
                )
                yield first, "not-a-queue", words


def _distances_from(grid: Grid, start: Cell) -> dict[Cell, int]:
    """Return how many steps over land each cell of an island is from `start`."""
    distances, queue = {start: 0}, [start]
    for cell in queue:  # the list grows as we walk it
        for side in _sides_of(cell):
            if grid.is_land(side) and side not in distances:
                distances[side] = distances[cell] + 1
                queue.append(side)
    return distances


class CountCheck(Check):
    """Asks for one number about the whole board."""

    problem: Problem

    def __init__(self, exercise: Exercise, problem: Problem) -> None:
        super().__init__(exercise)
        self.problem = problem

    def calls_on(self, grid: Grid) -> list[Given]:
        """Return one call or, on a small board, three, so that anything that is kept shows."""
        is_small = grid.height * grid.width <= MOST_CELLS_FOR_EVERY_START
        return [{}, {}, {"is_sunk": True}] if is_small else [{}]

    def shown_on(self, grid: Grid) -> list[Given]:
        """Return the one call."""
        return [{}]

    def faults(self, grid: Grid, made: Sequence[tuple[Given, Returned]]) -> Iterator[Fault]:
        """Yield a fault for each answer that is not the right number."""
        for number, (call, returned) in enumerate(made):
            expected = 0 if call else right_answer(self.problem.oracle, grid, SLIDE_ONLY)
            wrongly = f"returns {returned['text']}, but the right answer is {expected}."
            is_a_number = returned["type"] != "bool" and "number" in returned
            if is_a_number and returned["number"] == expected:
                continue
            if number > 0:
                board = "a board with no land" if call else "the same board"
                words = f"It is right the first time. Called next for {board}, it {wrongly} "
                yield Fault(Cause("kept-state", words + WHAT_LASTS), [{}] if call else [{}, {}])
            elif is_a_number:
                yield Fault(Cause("wrong-number", f"{self.call_in_words(call)} {wrongly}"), [call])
            else:
                yield self._wrong_sort(call, returned, f"the number {expected}")


class KeyCheck(Check):
    """Asks for the key of each island."""

    def calls_on(self, grid: Grid) -> list[Given]:
        """Return a call for each island."""
        return [{"island": sorted(island)} for island in truth_of(grid).islands]

    def faults(self, grid: Grid, made: Sequence[tuple[Given, Returned]]) -> Iterator[Fault]:
        """Yield a fault for each value that is no key, and then for keys that match wrongly."""
        for call, returned in made:
            told = f"{self.call_in_words(call)} returns {returned['text']}"
            if returned["type"] == "NoneType":
                yield self._wrong_sort(call, returned, "a key")
            elif "key" not in returned:
                words = (
                    f"{told}. That can change, or holds something that can, so no set will take "
                    "it. A list or a set can change. A tuple or a frozenset cannot."
                )
                yield Fault(Cause("unhashable", words), [call])
            elif set(_cells_among(returned["held"])) != set(call["island"]):
                words = "It changes the set that it is given, which its caller still needs."
                yield Fault(Cause("wrong-cells", f"{words} Work on a copy."), [call])
        yield from self._wrong_matches(truth_of(grid, self.exercise.rules), made)

    @staticmethod
    def _wrong_matches(truth: Solution, made: Sequence[tuple[Given, Returned]]) -> Iterator[Fault]:
        """Yield a fault for each island whose key is wrongly like, or unlike, an earlier one's."""
        first_with_key: dict[int, int] = {}
        first_in_family: dict[int, int] = {}
        for island, (_, returned) in enumerate(made):
            by_key = first_with_key.setdefault(returned["key"], island)
            by_family = first_in_family.setdefault(truth.family_of[island], island)
            if by_key != by_family:
                both = min(by_key, by_family), island
                claims = [Claim(0, made[it][1]["key"], truth.islands[it]) for it in both]
                texts = {made[it][1]["key"]: made[it][1]["text"] for it in both}
                if cause := wrong_keys(truth, claims, texts):
                    one, other = (claim.cells for claim in claims)
                    if cause.name == "different-keys":
                        cause = replace(cause, words=cause.words + _how_twins(one, other))
                    yield Fault(cause, [made[it][0] for it in both])


def _how_twins(one: Cells, other: Cells) -> str:
    """Return a sentence, after a space, on how one twin lies on the other, or "" if it slides."""
    if shape_of(one) == shape_of(other):
        return ""
    turns = Rules(rotations=True)
    if canonical(one, turns) == canonical(other, turns):
        return " One is the other, turned."
    return " One is a mirror image of the other, so no turn alone makes them match."
