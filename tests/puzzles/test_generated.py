"""What `generated` promises for every kind that it makes."""

import os
import subprocess
import sys

import pytest

from game.core.jobs import finish
from game.core.rules import Rules
from game.puzzles.generating.generator import GENERATOR_VERSION, generate_in_steps
from game.puzzles.table import GENERATED, generated

PRINT_LEVELS = """
from game.core.jobs import finish
from game.core.rules import Rules
from game.puzzles.table import GENERATED, generated
for kind in GENERATED:
    for difficulty in range(1, 6):
        print(finish(generated(kind, 3, difficulty, Rules(diagonals=difficulty % 2 == 0))))
"""


def test_four_kinds_are_generated_and_another_is_refused():
    assert GENERATED == ("guess", "clouds", "terraform", "steer")
    with pytest.raises(ValueError, match="no Trace levels"):
        finish(generated("trace", 1, 1))


@pytest.mark.parametrize("kind", GENERATED)
@pytest.mark.parametrize("difficulty", [0, 6])
def test_a_difficulty_out_of_range_is_refused(kind, difficulty):
    with pytest.raises(ValueError, match="1 to 5"):
        finish(generated(kind, 1, difficulty))


def test_a_guess_takes_rules_and_steer_and_clouds_ignore_them():
    rules = Rules(rotations=True, diagonals=True)
    assert finish(generated("guess", 4, 2, rules)) == finish(generate_in_steps(4, 2, rules=rules))
    for kind in ("steer", "clouds"):
        assert finish(generated(kind, 4, 2, rules)) == finish(generated(kind, 4, 2))


def test_a_seed_always_gives_the_same_level():
    """If this fails, raise GENERATOR_VERSION and pin the new levels."""
    levels = [
        finish(generated(kind, 2024, difficulty, Rules(*[difficulty == 3] * 3)))
        for kind in ("terraform", "steer", "clouds")
        for difficulty in range(1, 6)
    ]
    assert GENERATOR_VERSION == 3
    assert [(level.title, level.fingerprint) for level in levels] == [
        ("Whispering Gulf", "bd78dcaa7a6f592587a2"),
        ("Windward Sound", "021caeade3f8a61fb69d"),
        ("Kelp Passage", "cb417c69d20799167a68"),
        ("Limpet Channel", "cc3a65a6ea7700df2f67"),
        ("Sleepy Isles", "02adef7134bf8a26f5dc"),
        ("Bramble Gulf", "371c7221927c3a23b4c0"),
        ("Indigo Passage", "13d0c7f5b83a50e9b3ec"),
        ("Copper Skerries", "7ee1130b8288a56598e5"),
        ("Kelp Bay", "f899e2d0a3970f4ae5e1"),
        ("Gannet Narrows", "7f657199503cb0ff37cd"),
        ("Tern Reach", "62d97652c392762abb36"),
        ("Oyster Sound", "205b1e220607d1fc85ee"),
        ("Limpet Channel", "7360d9d91d9cedfef19b"),
        ("Whispering Banks", "f874cc32ee0aa5da37b2"),
        ("Driftwood Bay", "c41ea78b48309754cb7b"),
    ]


@pytest.mark.slow
def test_no_level_depends_on_how_python_hashes(pytestconfig):
    first, second = (
        subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", PRINT_LEVELS],
            cwd=pytestconfig.rootpath,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in "12"
    )
    assert first == second
    assert len(first.splitlines()) == 5 * len(GENERATED)


@pytest.mark.parametrize("kind", GENERATED)
def test_the_work_comes_in_many_steps(kind):
    shares = list(generated(kind, 1, 4))
    assert len(shares) > 20
    assert 0 <= min(shares) <= max(shares) <= 1
