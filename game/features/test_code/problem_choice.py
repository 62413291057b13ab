"""Choosing the problem that solutions are tested on, and its rules."""

from collections.abc import Callable
from dataclasses import replace

from game.core.rules import Rules
from game.drawing.rules_note import SWITCH_LABELS, draw_rule_switches
from game.judge.problems import PROBLEMS, Problem, Variant
from game.widgets.box import Box
from game.widgets.buttons import choice
from game.widgets.controls import Command, Request
from game.widgets.frame import Frame

Choose = Callable[[Variant], Request | None]

# Comparing shapes builds on finding islands, so the problems that do so come last.
EASIEST_FIRST = sorted(PROBLEMS.values(), key=lambda problem: problem.has_keys)
SWITCH_HEIGHT = 30


def rules_that_apply(problem: Problem, rules: Rules) -> Rules:
    """Return the rules without turns and mirrors, unless the problem compares shapes."""
    return rules if problem.has_keys else Rules(diagonals=rules.diagonals)


def problem_after(problem: Problem) -> Problem | None:
    """Return the next harder problem, or None if this is the hardest."""
    return next(iter(EASIEST_FIRST[EASIEST_FIRST.index(problem) + 1 :]), None)


def draw_problem_choice(frame: Frame, box: Box, variant: Variant, choose: Choose) -> None:
    """Draw the problems side by side. A click, or P, calls `choose` with another one."""

    def choose_problem(problem: Problem) -> Request | None:
        """Choose a problem, with those of the present rules that apply to it."""
        return choose(Variant(problem.name, rules_that_apply(problem, variant.rules)))

    labels = {problem: problem.short_title for problem in EASIEST_FIRST}
    choice(frame, box, labels, variant.problem, choose_problem)
    following = problem_after(variant.problem) or EASIEST_FIRST[0]
    frame.offer(Command("Change the problem", lambda: choose_problem(following), ("p",)))


def _switches_for(problem: Problem) -> tuple[str, ...]:
    """Return the names of the rules that apply to a problem."""
    return tuple(SWITCH_LABELS) if problem.has_keys else ("diagonals",)


def height_of_switches(problem: Problem) -> float:
    """Return the height that `draw_variant_switches` takes for a problem."""
    return len(_switches_for(problem)) * (SWITCH_HEIGHT + 2)


def draw_variant_switches(frame: Frame, box: Box, variant: Variant, choose: Choose) -> None:
    """Draw a switch for each rule that applies to the problem, at the top of `box`.

    Flipping one calls `choose` with the changed variant.
    """

    def choose_rules(rules: Rules) -> Request | None:
        """Choose the same problem under other rules."""
        return choose(replace(variant, rules=rules))

    names = _switches_for(variant.problem)
    draw_rule_switches(frame, box, SWITCH_HEIGHT, variant.rules, choose_rules, names)
