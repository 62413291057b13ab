"""Telling how much some code looks like a solution, without running it."""

import re

from game.core.rules import SLIDE_ONLY, Rules
from game.judge.source import outline, python
from game.judge.source.entry import Entry, NameRank, Rank, choose_entry
from game.judge.source.text import Source, Unrunnable, excess_as_unrunnable

# This finds a solution by its name in code that cannot be parsed: "def numDistinctIslands(".
SOLUTION_HEADING = re.compile(
    r"""(def|int) [ ]+
    \w{0,20} distinct_?islands? \w{0,20}  # the function's name
    [ ]* \(
    """,
    re.IGNORECASE | re.VERBOSE,
)
NO_SOLUTION = Rank(NameRank.ORDINARY, takes_a_grid=False)


@excess_as_unrunnable()
def entry_of(source: Source, rules: Rules = SLIDE_ONLY) -> Entry:
    """Return the function that the judge would call in this code. Raises Unrunnable if none."""
    if source.language == "python":
        functions = list(python.functions_in(python.parse(source).body))
    else:
        functions = outline.functions_among(outline.members_of(source.text, source.language))
    return choose_entry(functions, rules)


def is_a_solution(source: Source) -> bool:
    """Return whether code is meant as a solution, even if it does not compile."""
    return rank_of(source) > NO_SOLUTION


def rank_of(source: Source) -> Rank:
    """Return how much some code looks like a solution, going by its likeliest function."""
    try:
        return entry_of(source).rank
    except Unrunnable:
        if SOLUTION_HEADING.search(source.text):
            return Rank(NameRank.USUAL, takes_a_grid=True)
        return NO_SOLUTION
