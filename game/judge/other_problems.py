"""Noticing that a solution which fails is a right answer to another problem."""

import re
from collections.abc import Iterator
from dataclasses import replace

from game.core.grid import Grid
from game.judge.causes import probe_boards
from game.judge.imitations import TWINS_APART_ADVICE, Cause
from game.judge.problems import COUNT, LISTED, Problem, Variant
from game.judge.source.entry import NameRank, name_rank, problem_named_by
from game.judge.source.other_languages import COMMENT
from game.judge.source.text import Source
from game.judge.subject import Subject

# Names that code gives to its keys, such as `shapes` or `seenPatterns`.
NAMES_KEYS = re.compile(
    r"""(?<!\.)  # and not a library's name, such as `grid.shape`
    ( shape | distinct | signature | pattern | unique(?!_ptr) | \bkeys\b )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def problem_it_solves(
    subject: Subject, grid: Grid, function_name: str, source: Source | None
) -> Variant | None:
    """Return another problem that the solution answers rightly, or None. It has failed on `grid`.

    `function_name` and `source` are its entry's name and its code, which a whole program lacks.
    """
    if subject.has_timed_out_too_often:
        return None
    asked, runner = subject.variant, subject.runner
    for other in _other_problems(asked):
        if _may_be_a_slip(asked, other, function_name, source):
            continue
        may_want_text = other.problem.has_text_cells and runner.is_python
        for as_text in (False, True) if may_want_text else (False,):
            with runner.giving_text_cells(as_text):
                if all(map(subject.tested_on(other).is_right, _evidence(other.problem, grid))):
                    return other
    return None


def _evidence(problem: Problem, grid: Grid) -> Iterator[Grid]:
    """Yield the boards that a solution must get right, to be told that it solves this problem.

    They end with some of every sort. An ordinary slip is wrong on one of the first, which the
    search for its cause would run anyway.
    """
    yield grid
    yield from probe_boards(problem)
    for group in problem.groups:
        yield from group.boards[group.sample]


def _other_problems(asked: Variant) -> Iterator[Variant]:
    """Yield each listed problem but the one that was asked, with corners joining as was asked.

    With only one of turns and mirrors, a miscount of shapes is left to be named as a wrong rule.
    """
    is_listed = asked.rules.rotations == asked.rules.reflections
    for listed in LISTED:
        if listed.number != asked.number and (is_listed or listed.problem is not asked.problem):
            yield replace(listed, rules=replace(listed.rules, diagonals=asked.rules.diagonals))


def _may_be_a_slip(
    asked: Variant, other: Variant, function_name: str, source: Source | None
) -> bool:
    """Return whether the code is meant for `asked`, and one slip would make it answer `other`.

    Keys that hold positions count every island, and keys that are not turned miss the sequel. Only
    the code's words can tell those from a solution that was written for the other problem.
    """
    if other.problem is asked.problem:
        return name_rank(function_name, asked) == NameRank.SEQUEL
    if not (source and _counts_twins_too(asked, other)):
        return False
    is_named_for_it = problem_named_by(function_name) is asked.problem
    return is_named_for_it or bool(NAMES_KEYS.search(COMMENT.sub("", source.text)))


def _counts_twins_too(asked: Variant, other: Variant) -> bool:
    """Return whether a right answer to `other` counts every island, where shapes were asked for."""
    return asked.problem.has_keys and other.problem is COUNT


def other_problem_cause(asked: Variant, other: Variant, *, is_code_seen: bool) -> Cause:
    """Return the cause that tells a learner which problem they have solved, and which was asked.

    Unseen code that counts every island may have keys with a slip, or none, so it is told both.
    """
    if not is_code_seen and _counts_twins_too(asked, other):
        words = (
            f"It counts every island, twins too, which is right for {other.describe()}. "
            f"Was it meant to count shapes? {TWINS_APART_ADVICE}"
        )
        return Cause("islands", words)
    words = (
        f"Its answers are right for another problem, {other.describe()}, which asks for "
        f"{_what_is_asked(other)}. This test asks for {_what_is_asked(asked)}."
    )
    return Cause("other-problem", words)


def _what_is_asked(variant: Variant) -> str:
    """Return what a problem's function should return, in words that tell it from the sequel's."""
    if variant.is_sequel:
        return f"{variant.problem.asks_for}, where turned and mirrored ones match"
    if variant.problem.has_keys and len(variant.rules.poses()) == 1:
        return f"{variant.problem.asks_for}, with no turning or mirroring"
    return variant.problem.asks_for


def note_on_name(asked: Variant, function_name: str) -> str:
    """Return a sentence for a failing function that is named for another problem, or else ""."""
    named_for = problem_named_by(function_name)
    if not named_for or named_for is asked.problem:
        return ""
    return (
        f"The name {function_name} suggests {Variant(named_for.name).describe()}, "
        f"but it was tested on {asked.describe()}."
    )
