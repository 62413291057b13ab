"""A pack to set as homework, and the hand-ins of students who really play it."""

from dataclasses import replace
from random import Random

from game.core.jobs import finish
from game.core.level import Pack
from game.core.mistakes import MISTAKES
from game.core.solver import solve
from game.features.homework.state.hand_in import HandIn, copy_of, encode
from game.files.levels.share import encode as share
from game.puzzles.attempt import Attempt
from game.puzzles.terraform.rules import Terraform
from game.puzzles.trace.rules import Tracing
from tests.player import level_of, started

MIRRORS = level_of("110110011/100010001/000000000/110000000/100000100", title="Mirrors")
CORNERS = level_of("1100011/0010000/0000101", title="Corners", trap="corners")
BRIDGE = level_of("1101/0001", title="Bridge", task=Terraform(1, 1))
FORK = level_of("111/100", title="Fork", task=Tracing("dfs"))
WEEK = Pack((MIRRORS, CORNERS, BRIDGE, FORK), "Week 3", "A teacher", id="week-3")
NOON = 1_800_000_000
FIRST_NAMES = [
    "Ada",
    "Björn",
    "Chloé",
    "Dmitri",
    "Élodie",
    "Farid",
    "Grace",
    "Hana",
    "Iñaki",
    "Zoë",
]


def sorted_as(played, mistake):
    """Tag a round's islands as someone making the named mistake would, and return their count.

    The count is of distinct islands. If `mistake` is "", the tags and the count are right.
    """
    level = played.level
    belief = MISTAKES[mistake].solve(level.grid, level.rules) if mistake else played.truth
    for island, cell in enumerate(played.truth.first_cells):
        played.tag((island,), belief.family_of[belief.island_at[cell]])
    return belief.distinct


def attempt_at(level, mistake=""):
    """Return the attempt of a student who makes the named mistake, and then sorts rightly.

    If `mistake` is "", the first guess is right.
    """
    played = started(level)
    played.guess(sorted_as(played, mistake))
    finish(played.diagnose_last_miss())
    if not played.outcome:
        sorted_as(played, "")
        played.commit_sorting()
    return Attempt().continued(played.attempt)


def hand_in(name, *attempts, student=None, time=NOON, pack=WEEK):
    """Return a student's hand-in, with these attempts at the pack's first levels.

    The remaining levels are untried. The student's identity is made from `name` unless it is given.
    """
    untried = (Attempt(),) * (len(pack.levels) - len(attempts))
    student = student or name.casefold().replace(" ", "")
    return HandIn(name, student, time, pack.title, copy_of(pack), (*attempts, *untried))


def code(*arguments, **named):
    """Return the text code of the hand-in that `hand_in` makes from these arguments."""
    return encode(hand_in(*arguments, **named))


def thirty():
    """Return the hand-in codes of a class of thirty, for the pack `WEEK`.

    Eleven of the students count mirror images as the same, and four join land at corners.
    """
    mirrors = [attempt_at(MIRRORS, each) for each in ("mirrored", "")]
    corners = [attempt_at(CORNERS, each) for each in ("corners", "")]
    return [
        code(f"{FIRST_NAMES[n % 10]} {'KLM'[n // 10]}", mirrors[n >= 11], corners[n % 8 > 0])
        for n in range(30)
    ]


def a_year(pack, count):
    """Return the hand-in codes of `count` students of mixed fortunes.

    Every level of the pack must be a Guess level.
    """
    dice, slips = Random(1), ("", "", "", "mirrored", "mirrored", "turned", "area", "islands")
    choices = []
    for level in pack.levels:
        given_up = started(level)
        given_up.guess(solve(level.grid, level.rules).distinct + 1)
        begun = given_up.attempt
        given_up.give_up()
        seen = replace(attempt_at(level), was_seen=True)
        usual = [attempt_at(level, each) for each in slips]
        choices.append([*usual, *usual, begun, given_up.attempt, seen, Attempt()])
    return [
        code(
            f"{dice.choice(FIRST_NAMES)} {n}", *map(dice.choice, choices), time=NOON + n, pack=pack
        )
        for n in range(count)
    ]


def receive(player, pack=WEEK):
    """Paste a pack's share code and accept the pack. Return the player, who is left on the map."""
    player.paste(finish(share(pack)))
    player.press("enter")
    return player
