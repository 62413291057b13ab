"""Models of keys that join an island's offsets into text with a separator missing.

A *model* is one way to write such a key. `MODELS` lists every way that is considered.
"""

from collections import deque
from itertools import permutations, product
from typing import NamedTuple

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
# How one offset is written: with no separator inside it, none between it and the next, or neither.
NONE_INSIDE, NONE_BETWEEN, NONE_AT_ALL = "%d%d;", "%d,%d", "%d%d"
ROW_FIRST, COLUMN_FIRST = "row, column", "column, row"
# How an offset is measured: against the island's first cell, or the corner of its box.
FROM_FIRST, TO_FIRST, FROM_CORNER = "cell - first", "first - cell", "cell - corner"


def depth_first(cells, steps):
    """Return the cells in the order that a recursive fill enters them, and that it leaves them."""
    unseen = set(cells)
    entered, left = [], []

    def visit(r, c):
        unseen.remove((r, c))
        entered.append((r, c))
        for down, across in steps:
            if (r + down, c + across) in unseen:
                visit(r + down, c + across)
        left.append((r, c))

    visit(*min(cells))
    return entered, left


def marking_on_push(cells, steps, pop):
    """Return the cells in the order that a fill pushes them, and in the order that it pops them.

    `pop` takes the next cell from a deque, and so makes it a queue or a stack.
    """
    first = min(cells)
    unseen = set(cells) - {first}
    waiting = deque([first])
    pushed, popped = [first], []
    while waiting:
        r, c = pop(waiting)
        popped.append((r, c))
        for down, across in steps:
            if (cell := (r + down, c + across)) in unseen:
                unseen.remove(cell)
                waiting.append(cell)
                pushed.append(cell)
    return pushed, popped


FILLS = {
    "pre-order": lambda cells, steps: depth_first(cells, steps)[0],
    "post-order": lambda cells, steps: depth_first(cells, steps)[1],
    "queue": lambda cells, steps: marking_on_push(cells, steps, deque.popleft)[0],
    "stack, as pushed": lambda cells, steps: marking_on_push(cells, steps, deque.pop)[0],
    "stack, as popped": lambda cells, steps: marking_on_push(cells, steps, deque.pop)[1],
    # This is recursion in disguise, with the last neighbour pushed as the first one entered.
    "stack, marking on pop": lambda cells, steps: depth_first(cells, steps[::-1])[0],
}


class Model(NamedTuple):
    """One way to turn an island into text."""

    text: str  # the format of one offset
    axes: str  # whether the row or the column is written first
    offset: str  # how it is measured
    order: str  # a fill, "sorted" or "set"
    steps: tuple = ()  # for a fill, the order in which it tries neighbours


# Leaving out the first cell's "0,0" needs no model: it is at the same end of every island's text.
MODELS = [
    Model(text, axes, offset, *order)
    for text, axes, offset in product(
        (NONE_INSIDE, NONE_BETWEEN, NONE_AT_ALL),
        (ROW_FIRST, COLUMN_FIRST),
        (FROM_CORNER, FROM_FIRST, TO_FIRST),
    )
    for order in [*product(FILLS, permutations(STEPS)), ("sorted",), ("set",)]
    if order != ("set",) or text == NONE_INSIDE
]


def in_order(model, cells):
    """Return an island's cells in the order in which this model writes them."""
    return FILLS[model.order](cells, model.steps) if model.steps else sorted(cells)


def key(model, cells):
    """Return the key that this model gives an island."""
    top, left = min(cells)
    if model.offset == FROM_CORNER:
        left = min(c for _, c in cells)
    sign = -1 if model.offset == TO_FIRST else 1
    offsets = [(sign * (r - top), sign * (c - left)) for r, c in in_order(model, cells)]
    words = [model.text % ((r, c) if model.axes == ROW_FIRST else (c, r)) for r, c in offsets]
    return frozenset(words) if model.order == "set" else "".join(words)


def confuses(model, pair):
    """Return whether this model gives both islands of a pair the same key."""
    return key(model, pair[0]) == key(model, pair[1])


def seems_right(model):
    """Return whether, in this model, something else does the work of the missing separator."""
    if model.order == "sorted" and model.text != NONE_AT_ALL:
        return True  # each row is the last one or the next, which says where its digits end
    if model.offset != TO_FIRST:
        return False
    # No cell is above the first, so each row is written as a lone 0 or starts with a minus.
    if model.axes == ROW_FIRST:
        return model.text == NONE_BETWEEN
    # Sorted with no separator at all, a text may have a second reading, but no connected one.
    return model.text == NONE_INSIDE or model.order == "sorted"
