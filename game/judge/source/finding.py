"""Telling how much some code looks like a solution, without running it."""

import re

from game.core.rules import SLIDE_ONLY, Rules
from game.judge.problems import DISTINCT, Problem, Variant
from game.judge.source import outline, python
from game.judge.source.entry import Entry, NameRank, Rank, choose_entry, problem_named_by
from game.judge.source.text import Source, Unrunnable, excess_as_unrunnable

# This finds the name of a function in code that cannot be parsed: "def numDistinctIslands(".
FUNCTION_HEADING = re.compile(r"(?:def|int) [ ]+ (\w{1,60}) [ ]* \(", re.IGNORECASE | re.VERBOSE)
NO_SOLUTION = Rank(NameRank.ORDINARY, takes_a_grid=False)


@excess_as_unrunnable()
def entry_of(source: Source, rules: Rules = SLIDE_ONLY, problem: Problem = DISTINCT) -> Entry:
    """Return the function that the judge would call in this code. Raises Unrunnable if none."""
    if source.language == "python":
        functions = list(python.functions_in(python.parse(source).body))
    else:
        functions = outline.functions_among(outline.members_of(source.text, source.language))
    return choose_entry(functions, Variant(problem.name, rules))


def is_a_solution(source: Source) -> bool:
    """Return whether code is meant as a solution to any problem, even if it does not compile."""
    return rank_of(source) > NO_SOLUTION


def rank_of(source: Source, problem: Problem = DISTINCT) -> Rank:
    """Return how much some code looks like a solution, going by its likeliest function.

    A solution to another problem ranks above `NO_SOLUTION`, but below one that is named for this.
    """
    try:
        return entry_of(source, problem=problem).rank
    except Unrunnable:
        named_for = set(map(problem_named_by, FUNCTION_HEADING.findall(source.text))) - {None}
        by_name = NameRank.USUAL if problem in named_for else NameRank.ORDINARY
        return Rank(by_name, takes_a_grid=bool(named_for))
