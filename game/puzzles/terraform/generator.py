"""Terraform levels from a seed: draft a board by a recipe, and keep it if its par is proved."""

from itertools import cycle

from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import Rules
from game.core.solver import solve
from game.puzzles.generating.attempts import first_to_pass
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.generator import dice_for
from game.puzzles.generating.level_text import title
from game.puzzles.terraform.blurbs import hint_and_takeaway
from game.puzzles.terraform.falling import Fall, altered, broken, fused
from game.puzzles.terraform.par import fewest_ways
from game.puzzles.terraform.rising import Rise
from game.puzzles.terraform.shortcuts import has_shortcut, makes_twins

MOST_WAYS = 2
ATTEMPTS = 25  # at one recipe
RECIPES: dict[int, tuple[Fall | Rise, ...]] = {
    1: (
        Fall((7, 9), (5, 6), (2,), (broken,)),
        Fall((7, 9), (5, 6), (1, 1), (broken,)),
        Fall((7, 9), (4, 5), (2,), (fused,)),
        Fall((8, 10), (4, 5), (2, 2), (altered,)),
        Rise((7, 9), (3, 3), twigs=2, par=1, least=2),
        Rise((7, 9), (4, 3), twigs=1, par=1, least=3),
    ),
    2: (
        Fall((9, 10), (6, 7), (2, 2), (broken,), lookalikes=True),
        Fall((9, 10), (5, 6), (2, 1), (fused,)),
        Fall((9, 10), (7, 8), (2,), (fused,)),
        Fall((9, 10), (6, 7), (2, 2), (altered,), lookalikes=True),
        Fall((10, 10), (6, 7), (1, 2, 1), (broken,), lookalikes=True),
        Rise((8, 10), (4, 4), twigs=5, par=1, least=3),
        Rise((10, 10), (3, 4), twigs=0, par=1, least=3, twin=True),
    ),
    3: (
        Fall((9, 10), (6, 7), (1, 1), (broken, broken)),
        Fall((9, 10), (6, 7), (1, 1), (broken, altered)),
        Fall((9, 10), (5, 7), (1,), (fused, broken)),
        Fall((9, 10), (6, 8), (2,), (altered, altered)),
        Rise((9, 10), (3, 3, 3), twigs=4, par=2, least=4),
        Rise((9, 10), (4, 4), twigs=10, par=2, least=5),
    ),
    4: (
        Fall((10, 10), (6, 7), (1, 1, 1), (broken, broken), lookalikes=True),
        Fall((10, 10), (6, 8), (1, 1), (fused, broken), lookalikes=True),
        Fall((10, 10), (7, 8), (1, 2), (broken, altered), lookalikes=True),
        Fall((10, 10), (6, 7), (2, 1), (fused, altered)),
        Fall((9, 10), (6, 8), (0,), (fused, broken)),
        Rise((10, 10), (4, 4, 3), twigs=10, par=2, least=5),
        Rise((10, 10), (4, 4), twigs=18, par=2, least=5),
    ),
    5: (
        Fall((10, 10), (7, 9), (1, 1), (broken, altered, broken), lookalikes=True),
        Fall((10, 10), (6, 7), (1,), (fused, broken, altered)),
        Fall((9, 10), (8, 10), (0,), (altered, broken, altered)),
        Fall((10, 10), (7, 8), (0, 1), (broken, broken, altered)),
        Rise((10, 10), (4, 3, 3), twigs=12, par=3, least=6),
        Rise((10, 10), (4, 4), twigs=22, par=3, least=6),
    ),
}


def make_level(seed: int, difficulty: int, rules: Rules) -> Steps[Level]:
    dice = dice_for("terraform", seed, difficulty)
    # Some recipes seldom work under some rules, so each has its turn and then gives way.
    turns = (each for each in dice.shuffled(RECIPES[difficulty]) for _ in range(ATTEMPTS))
    recipes = cycle(turns)
    return (yield from first_to_pass(lambda: _attempt(dice, next(recipes), rules)))


def _attempt(dice: Dice, recipe: Fall | Rise, rules: Rules) -> Steps[Level | None]:
    if not (draft := (yield from recipe.draft(dice, rules))):
        return None
    grid, task = draft
    yield 0
    if has_shortcut(board := solve(grid, rules), task, rules):
        return None
    ways = yield from fewest_ways(grid, rules, task.target, task.flips, MOST_WAYS + 1)
    if not 1 <= len(ways) <= MOST_WAYS or len(ways[0]) < task.flips:
        return None
    for way in ways if task.target < board.distinct else ():
        yield 0
        if not makes_twins(grid, way, rules):
            return None
    yield 0
    hint, takeaway = hint_and_takeaway(grid, ways[0], rules)
    return Level(grid, title(dice), hint=hint, takeaway=takeaway, rules=rules, task=task)
