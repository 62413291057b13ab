"""The parts that a key is built from."""

from collections.abc import Collection, Iterator
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

Parts = frozenset[str]


class Group(NamedTuple):
    title: str
    labels: dict[str, str]  # by each part's name in a file
    usual: str = ""  # the part that holds until another is chosen; with none, any may be combined

    def among(self, offered: Collection[str]) -> list[str]:
        """Its parts that a level offers. Any other pose brings the usual one with it."""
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
    "Write a mark", {"leave-mark": "B on leaving a cell", "blocked-mark": "# at a blocked look"}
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
    usual = frozenset(name for group in GROUPS if group.usual for name in group.among(offered)[:1])
    return reduce(toggled, dict.fromkeys(chosen), usual)


def toggled(parts: Parts, name: str) -> Parts:
    group = next(each for each in GROUPS if name in each.labels)
    return parts.difference(group.labels) | {name} if group.usual else parts ^ {name}


def writes_something(parts: Parts) -> bool:
    return not parts.isdisjoint(WRITTEN.labels)


def is_choice_among(parts: Parts, offered: Collection[str]) -> bool:
    """Whether the buttons of a level could have led to these parts."""
    fits = (parts & group.labels.keys() in _choices(group, offered) for group in GROUPS)
    return parts <= LABELS.keys() and all(fits)


def every_choice(offered: Collection[str]) -> Iterator[Parts]:
    """Those that write the least come first."""
    for chosen in product(*(_choices(group, offered) for group in GROUPS)):
        if writes_something(parts := frozenset().union(*chosen)):
            yield parts


def _choices(group: Group, offered: Collection[str]) -> list[Parts]:
    names = group.among(offered)
    sizes = [min(1, len(names))] if group.usual else range(len(names) + 1)
    return [frozenset(chosen) for size in sizes for chosen in combinations(names, size)]


def in_words(parts: Parts) -> str:
    """Such as "the move; a mark B on leaving a cell; as a list"."""
    leads = {MARKS.title: "a mark ", KEEPING.title: "as ", POSES.title: "the least for "}
    return "; ".join(
        leads.get(group.title, "") + " and ".join(labels)
        for group in GROUPS
        if (labels := [label for name, label in group.labels.items() if name in parts])
    )
