"""A pack to set, and students who really play it."""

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
    """Tag the islands as someone with this belief would, or rightly."""
    level = played.level
    belief = MISTAKES[mistake].solve(level.grid, level.rules) if mistake else played.truth
    for island, cell in enumerate(played.truth.first_cells):
        played.tag((island,), belief.family_of[belief.island_at[cell]])
    return belief.distinct


def attempt_at(level, mistake=""):
    """Make the mistake with tags, and then sort the islands rightly."""
    played = started(level)
    played.guess(sorted_as(played, mistake))
    finish(played.diagnose_last_miss())
    if not played.outcome:
        sorted_as(played, "")
        played.commit_sorting()
    return Attempt().continued(played.attempt)


def hand_in(name, *attempts, student=None, time=NOON, pack=WEEK):
    untried = (Attempt(),) * (len(pack.levels) - len(attempts))
    student = student or name.casefold().replace(" ", "")
    return HandIn(name, student, time, pack.title, copy_of(pack), (*attempts, *untried))


def code(*arguments, **named):
    return encode(hand_in(*arguments, **named))


def thirty():
    """Eleven count mirror images as the same, and four join corners."""
    mirrors = [attempt_at(MIRRORS, each) for each in ("mirrored", "")]
    corners = [attempt_at(CORNERS, each) for each in ("corners", "")]
    return [
        code(f"{FIRST_NAMES[n % 10]} {'KLM'[n // 10]}", mirrors[n >= 11], corners[n % 8 > 0])
        for n in range(30)
    ]


def a_year(pack, count):
    """The codes of many students with mixed fortunes, on a pack of guesses."""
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
    """Leaves the player on the map."""
    player.paste(finish(share(pack)))
    player.press("enter")
    return player
