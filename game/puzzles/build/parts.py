"""The parts that a key is built from, in the groups in which the player chooses them."""

from collections.abc import Collection, Iterator
from itertools import combinations, product
from typing import NamedTuple

from game.core.mistakes import BACK_MARK

Parts = frozenset[str]  # the names of the parts that are chosen


class Group(NamedTuple):
    """Some parts that answer one question about a key, such as what it is kept as."""

    title: str
    labels: dict[str, str]  # the words on each part's button, by the part's name in a file
    # The default, in a group where only one part can be chosen. With "", any may be combined.
    usual: str = ""

    def among(self, offered: Collection[str]) -> list[str]:
        """Return the names of this group's parts that are `offered`, in the group's order.

        A level that offers any pose also offers leaving the island as it lies.
        """
        if self is POSES and not self.labels.keys().isdisjoint(offered):
            offered = [*offered, self.usual]
        return [name for name in self.labels if name in offered]


WRITTEN = Group(
    "On finding a cell, write",
    {
        "row": "its row",
        "column": "its column",
        "row-offset": "row offset",
        "column-offset": "column offset",
        "move": "the move",
        "depth": "the depth",
        "symbol": "a dot",
    },
)
MARKS = Group(
    "Write a mark",
    {"leave-mark": f"{BACK_MARK} on leaving a cell", "blocked-mark": "# at a blocked look"},
)
KEEPING = Group(
    "Keep what was written as",
    {"list": "a list", "set": "a set", "count": "a count", "text": "one text"},
    "list",
)
SEPARATORS = Group(
    "In the text, put",
    {"comma": "commas within a cell", "semicolon": "a semicolon after each cell"},
)
POSES = Group(
    "Of these poses, keep the least key",
    {
        "as-it-lies": "as it lies",
        "laid-flat": "laid flat",
        "least-mirror": "4 mirrors",
        "least-turn": "4 turns",
        "least-pose": "all 8 poses",
    },
    "as-it-lies",
)
GROUPS = (WRITTEN, MARKS, KEEPING, SEPARATORS, POSES)
LABELS = {name: label for group in GROUPS for name, label in group.labels.items()}
# What each part does, in words for the player.
MEANINGS = {
    "row": "Which row of the board the cell is in",
    "column": "Which column of the board the cell is in",
    "row-offset": "How many rows below the island’s first cell",
    "column-offset": "How many columns right of the island’s first cell",
    "move": "The step that led here: R, D, L or U, and S for the start",
    "depth": "How many steps from the start, by the way that the fill came",
    "symbol": "The same for every cell: it says only that one was found",
    "leave-mark": "Written once a cell has tried all four of its neighbours",
    "blocked-mark": "Written whenever a neighbour is water, or is already seen",
    "list": "Everything, in the order written",
    "set": "One of each, in no order",
    "count": "Only how many things were written",
    "text": "Everything, joined end to end",
    "comma": "3,4 in place of 34",
    "semicolon": "34;35; in place of 3435",
    "as-it-lies": "No turning and no mirroring",
    "laid-flat": "An island taller than it is wide first gets a quarter turn",
    "least-mirror": "Four keys, mirrored each way and both; keep the first in sorted order",
    "least-turn": "Four keys, one for each quarter turn; keep the first in sorted order",
    "least-pose": "Eight keys, turned and mirrored; keep the first in sorted order",
}


def first_choice(offered: Collection[str], chosen: Collection[str]) -> Parts:
    """Return the parts that a level opens with.

    They are those `chosen`, and the first on offer in each other group that needs exactly one.
    """
    parts = frozenset(name for group in GROUPS if group.usual for name in group.among(offered)[:1])
    for name in dict.fromkeys(chosen):  # a name that is repeated must not be toggled off again
        parts = toggled(parts, name)
    return parts


def toggled(parts: Parts, name: str) -> Parts:
    """Return the parts after a click on the one called `name`.

    In a group that allows only one part, it replaces the other. Elsewhere it is switched on or off.
    """
    group = next(group for group in GROUPS if name in group.labels)
    if group.usual:
        return parts.difference(group.labels) | {name}
    return parts ^ {name}


def writes_something(parts: Parts) -> bool:
    """Return whether a key with these parts writes anything on finding a cell."""
    return not parts.isdisjoint(WRITTEN.labels)


def is_choice_among(parts: Parts, offered: Collection[str]) -> bool:
    """Return whether the buttons of a level that has the `offered` parts could lead to `parts`."""
    fits = (parts & group.labels.keys() in _choices(group, offered) for group in GROUPS)
    return parts <= LABELS.keys() and all(fits)


def every_choice(offered: Collection[str]) -> Iterator[Parts]:
    """Yield every set of the `offered` parts that makes a key, those that write least first."""
    for chosen in product(*(_choices(group, offered) for group in GROUPS)):
        parts: Parts = frozenset().union(*chosen)
        if writes_something(parts):
            yield parts


def _choices(group: Group, offered: Collection[str]) -> list[Parts]:
    """Return every way to choose among one group's `offered` parts, fewest parts first."""
    names = group.among(offered)
    sizes = [min(1, len(names))] if group.usual else range(len(names) + 1)
    return [frozenset(chosen) for size in sizes for chosen in combinations(names, size)]


def in_words(parts: Parts) -> str:
    """Return a key's parts in words, such as "the move; a mark * on leaving a cell; as a list"."""
    leads = {MARKS.title: "a mark ", KEEPING.title: "as ", POSES.title: "the least for "}
    phrases = []
    for group in GROUPS:
        labels = [label for name, label in group.labels.items() if name in parts]
        if labels:
            phrases.append(leads.get(group.title, "") + " and ".join(labels))
    return "; ".join(phrases)
