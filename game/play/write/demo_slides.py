"""What each demo says and shows. A *demo* shows a new idea at work, before the step that needs it.

A demo is a few *slides*, one for each click. They show values, and none of a step's code.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.grid import Cell

LIT = "*"  # before a value that the slide's words are about
CALLS = "Stack of calls"  # the one panel that grows upwards


class Slide(NamedTuple):
    """One click of a demo."""

    board: str  # as `Grid.parse` reads it
    words: str
    panels: dict[str, list[str]]  # the values in each panel, by its title
    marked: tuple[Cell, ...] = ()
    ringed: Cell | None = None
    keys: str = ""  # the letter of each island's key in reading order, for as many as have one


class Demo(NamedTuple):
    """The slides that show one idea."""

    title: str
    slides: tuple[Slide, ...]


def _listed(cells: tuple[Cell, ...]) -> list[str]:
    """Return cells as Python prints them."""
    return [str(cell) for cell in cells]


FORK = "###./.#.#"
FORK_CELLS = ((0, 0), (0, 1), (0, 2), (1, 1))  # in the order that they are marked


def _filling(words: str, marks: int, calls: Sequence[Cell] = ()) -> Slide:
    """Return a slide of the fill of `FORK`, with so many marks made and these calls open."""
    marked = FORK_CELLS[:marks]
    stack = [f"{LIT if cell == calls[-1] else ''}fill{cell}" for cell in calls]
    panels = {CALLS: stack, "seen (a set)": _listed(marked)}
    return Slide(FORK, words, panels, marked, calls[-1] if calls else None)


RECURSION = (
    _filling(
        "Each call of fill has one small job: mark its own cell, and then call fill again for "
        "each neighbour that is new land.",
        0,
    ),
    _filling(
        "The first call marks (0, 0) by adding it to seen, which is a set: a collection with no "
        "order and no repeats.",
        1,
        [(0, 0)],
    ),
    _filling(
        "(0, 1) is new land, so fill calls itself: a second call starts, with its own r and c, "
        "while the first one waits.",
        2,
        [(0, 0), (0, 1)],
    ),
    _filling(
        "The second call starts a third in the same way, and all three share the one set seen.",
        3,
        [(0, 0), (0, 1), (0, 2)],
    ),
    _filling(
        "The only land beside (0, 2) was in seen already, so that call was a dead end, and it "
        "has returned to the one that was waiting.",
        3,
        [(0, 0), (0, 1)],
    ),
    _filling(
        "The call for (0, 1) carries on from where it stopped, and finds more new land below.",
        4,
        [(0, 0), (0, 1), (1, 1)],
    ),
    _filling(
        "(1, 1) skips (0, 1) because it is in seen, or else those two would call each other for "
        "ever.",
        4,
        [(0, 0), (0, 1), (1, 1)],
    ),
    _filling(
        "With no new land left, each call returns in turn, and seen holds the whole island.", 4
    ),
)

TWINS = ".##.../.#..##/....#."
LEFT_CELLS, RIGHT_CELLS = ((0, 1), (0, 2), (1, 1)), ((1, 4), (1, 5), (2, 4))
LEFT_SUMS = ["(0 - 0, 1 - 1) = (0, 0)", "(0 - 0, 2 - 1) = (0, 1)", "(1 - 0, 1 - 1) = (1, 0)"]
RIGHT_SUMS = ["(1 - 1, 4 - 4) = (0, 0)", "(1 - 1, 5 - 4) = (0, 1)", "(2 - 1, 4 - 4) = (1, 0)"]
AS_LIST, AS_TUPLE = "[(0, 0), (0, 1), (1, 0)]", "((0, 0), (0, 1), (1, 0))"

OFFSETS = (
    Slide(
        TWINS,
        "These islands are twins, but Python sees only two different sets of cells.",
        {"Left island": _listed(LEFT_CELLS), "Right island": _listed(RIGHT_CELLS)},
        LEFT_CELLS + RIGHT_CELLS,
    ),
    Slide(
        TWINS,
        "A cell’s offset is how far down and right it is from the first cell: subtract the rows, "
        "and then the columns.",
        {"Left island": _listed(LEFT_CELLS), "Offsets from (0, 1)": LEFT_SUMS},
        LEFT_CELLS,
        LEFT_CELLS[0],
    ),
    Slide(
        TWINS,
        "Measured from its own first cell, the twin has the very same three offsets.",
        {"Right island": _listed(RIGHT_CELLS), "Offsets from (1, 4)": RIGHT_SUMS},
        RIGHT_CELLS,
        RIGHT_CELLS[0],
    ),
    Slide(
        TWINS,
        "Sorted into one order, the offsets make a key: a value that is equal for twins, and for "
        "no other island.",
        {"Left island’s key": [LIT + AS_LIST], "Right island’s key": [LIT + AS_LIST]},
        keys="AA",
    ),
    Slide(
        TWINS,
        "Keys will go into a set, which finds a value by what is in it, and so would lose one "
        "that changed.",
        {"A list": [AS_LIST], "The same list, changed": [f"{LIT}[(0, 0), (0, 1), (9, 9)]"]},
        keys="AA",
    ),
    Slide(
        TWINS,
        "A list, in square brackets, can be changed, so a set refuses it with this error.",
        {"A list": [AS_LIST], "Adding it to a set": ["TypeError", f"{LIT}unhashable type: 'list'"]},
        keys="AA",
    ),
    Slide(
        TWINS,
        "A tuple, in round brackets, is like a list that can never change, so key_of can return "
        "one and a set will take it.",
        {"A tuple": [AS_TUPLE], "The set, with it added": [LIT + AS_TUPLE]},
        keys="AA",
    ),
)

FOUR_ISLANDS = "##.#./...../##..#/....#"
KEY_TEXTS = {"A": "((0, 0), (0, 1))", "B": "((0, 0),)", "C": "((0, 0), (1, 0))"}


def _collecting(words: str, keys: str, *, is_about_last: bool = True) -> Slide:
    """Return a slide on which the first few of `FOUR_ISLANDS` have got these keys."""
    last = keys[-1:] if is_about_last else ""
    kept = [f"{LIT if key == last else ''}{key}  {KEY_TEXTS[key]}" for key in dict.fromkeys(keys)]
    given = [f"{key}  {KEY_TEXTS[key]}" for key in keys]
    return Slide(FOUR_ISLANDS, words, {"What key_of gave": given, "keys (a set)": kept}, keys=keys)


ONE_OF_EACH = (
    _collecting("To count the different shapes, start with an empty set called keys.", ""),
    _collecting("key_of gives the first island’s key, which we call A, and it goes in.", "A"),
    _collecting("The next island has another shape, so its key is new, and the set grows.", "AB"),
    _collecting(
        "The third is a twin of the first, and adding a key that the set already has changes "
        "nothing.",
        "ABA",
    ),
    _collecting("The last one stands upright, so its offsets are different: a third key.", "ABAC"),
    _collecting(
        "Four keys were added, but the set kept one of each, so its size is the number of "
        "shapes: 3.",
        "ABAC",
        is_about_last=False,
    ),
)

BLOCK = "###/##."
BLOCK_CELLS = ((0, 0), (0, 1), (1, 0), (0, 2), (1, 1))  # in the order that they join the queue


def _queueing(words: str, joined: int, taken: int, *, is_over: bool = False) -> Slide:
    """Return a slide of the fill of `BLOCK`, once so many cells have joined and been taken."""
    marked = BLOCK_CELLS[:joined]
    panels = {"Queue, front first": _listed(marked[taken:]), "seen (a set)": _listed(marked)}
    return Slide(BLOCK, words, panels, marked, marked[taken - 1] if taken and not is_over else None)


QUEUE = (
    _queueing("A queue is a waiting line: cells join at the back, and leave from the front.", 0, 0),
    _queueing("This fill never calls itself: it marks the first cell, and queues it.", 1, 0),
    _queueing(
        "A loop takes (0, 0) from the front, and its two new neighbours are marked and join the "
        "queue.",
        3,
        1,
    ),
    _queueing("(0, 1) has waited longest, so it goes next, and two more join at the back.", 5, 2),
    _queueing(
        "(1, 0) is beside (1, 1) too, but that was put in seen as it joined, so it does not join "
        "twice.",
        5,
        3,
    ),
    _queueing("(0, 2) has no new land beside it, so the queue just gets shorter.", 5, 4),
    _queueing(
        "Once the queue is empty, the loop ends, and seen holds the whole island.",
        5,
        5,
        is_over=True,
    ),
)

TWO_POSES = "#..###/#..#../##...."
FOUR_POSES = "#..###.##...#/#..#....#.###/##......#...."
EIGHT_POSES = f"{FOUR_POSES}/............./.#.###.##.#../.#...#.#..###/##.....#....."
A_TURN = ["(0, 0) → (0, 0)", "(1, 0) → (0, -1)", "(2, 0) → (0, -2)", "(2, 1) → (1, -2)"]

POSES = (
    Slide(
        TWO_POSES,
        "These islands are twins if one may be turned, but key_of gives them different keys.",
        {"Keys from key_of": ["A", "B"]},
        keys="AB",
    ),
    Slide(
        TWO_POSES,
        "A quarter turn moves each cell (r, c) to (c, -r), which gives the left island the shape "
        "of the right one.",
        {"A quarter turn": A_TURN},
        ((0, 0), (1, 0), (2, 0), (2, 1)),
    ),
    Slide(
        TWO_POSES,
        "Numbers below 0 do no harm, because key_of measures from the first cell, wherever that "
        "lies.",
        {"A quarter turn": [*A_TURN, f"{LIT}Its key is B"]},
        keys="AB",
    ),
    Slide(
        FOUR_POSES,
        "Each way of lying is a pose, and turning again and again gives four before the first "
        "comes back.",
        {"Keys of the poses": [f"{LIT}A B C D"]},
        keys="ABCD",
    ),
    Slide(
        EIGHT_POSES,
        "A mirror moves (r, c) to (r, -c), and a mirror image of each turn makes eight poses.",
        {"Keys of the poses": ["A B C D", f"{LIT}E F G H"]},
        keys="ABCDEFGH",
    ),
    Slide(
        EIGHT_POSES,
        "Start from any twin and you meet the same eight keys, only in another order.",
        {"From A, and then from B": ["A B C D E F G H", f"{LIT}B C D A F G H E"]},
        keys="ABCDEFGH",
    ),
    Slide(
        EIGHT_POSES,
        "A frozenset has no order and cannot change, so one that holds all eight is a key that "
        "every twin shares.",
        {"One key for them all": [f"{LIT}{{A, B, C, D, E, F, G, H}}"]},
        keys="AAAAAAAA",
    ),
)

# By the name of the exercise that each comes before.
DEMOS = {
    "fill": Demo("A function that calls itself", RECURSION),
    "key": Demo("A key that cannot change", OFFSETS),
    "distinct": Demo("A set keeps one of each", ONE_OF_EACH),
    "queue": Demo("A queue", QUEUE),
    "turns": Demo("Eight poses", POSES),
}
