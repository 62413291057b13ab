"""Stars and homework are kept by fingerprint, so a class that gains a field must not change one."""

from dataclasses import dataclass, field, make_dataclass, replace

import pytest

from game.core.level import Guess, Pack
from game.core.rules import Rules
from game.features.homework.state.hand_in import PackCopy, copy_of
from game.puzzles.build.rules import Build
from game.puzzles.clouds.rules import Clouds
from game.puzzles.fool.rules import Fool
from game.puzzles.steer.rules import Steer
from game.puzzles.table import KINDS
from game.puzzles.terraform.rules import Terraform
from game.puzzles.trace.rules import Tracing
from game.puzzles.write.rules import Write
from tests.player import level_of

RELEASED = {
    Guess(): "",
    Terraform(2, 1): "terraform 2 1",
    Fool("area"): "fool area",
    Tracing("dfs"): "trace dfs RDLU True False",
    Tracing("bfs", "ULDR", aids=False, fog=True): "trace bfs ULDR False True",
    Steer("dfs", ((2, 0), (2, 3)), 1): "steer dfs ((2, 0), (2, 3)) 1 RDLU",
    Steer("bfs", ((0, 1),), 3, "ULDR"): "steer bfs ((0, 1),) 3 ULDR",
    Build(): "build dfs ('move', 'depth', 'symbol', 'leave-mark', 'list', 'set', 'count') ()",
    Build("bfs", ("move", "list"), ("move",)): "build bfs ('move', 'list') ('move',)",
    Write("fill"): "write fill",
    Clouds("dfs", ((1, 1), (0, 1), (1, 1))): "clouds dfs ((0, 1), (1, 1))",
    Clouds("bfs", ((0, 1),), "ULDR"): "clouds bfs ((0, 1),) order='ULDR'",
}


@dataclass(frozen=True)
class Limits:
    moves: int = 0


def grown(record, **defaults):
    """Return a copy of a dataclass's value, whose class has gained fields with these defaults."""
    added = [
        (name, object, field(default_factory=lambda default=default: default))
        for name, default in defaults.items()
    ]
    return make_dataclass("Grown", added, bases=(type(record),), frozen=True)(**vars(record))


def test_the_released_fingerprints_of_every_kind_stand():
    assert {task: task.fingerprint for task in RELEASED} == RELEASED
    assert {task.kind for task in RELEASED} == set(KINDS)


def test_the_released_identities_of_rules_and_packs_stand():
    switched = [Rules(rotations=True), Rules(reflections=True), Rules(diagonals=True)]
    levels = tuple(level_of("1101/0001", rules=rules) for rules in switched)
    packs = Pack(levels), Pack(levels, "Week 3", "A teacher"), Pack(levels, id="week-3")
    assert [level.fingerprint for level in levels] == [
        "1f30b8cd444639348ee1",
        "5cf613d1c3812f0495e9",
        "6705405424b8909fff3c",
    ]
    assert [pack.identity for pack in packs] == [
        "09433bc0e0fb0c09",
        "afb3ca7d314f6a31",
        "365a10e606e8ec00",
    ]
    assert copy_of(packs[2]) == PackCopy(pack="365a10e6", levels=("1f30", "5cf6", "6705"))


@pytest.mark.parametrize("task", RELEASED, ids=RELEASED.values())
def test_a_new_field_of_a_task_counts_only_away_from_its_default(task):
    level, later = level_of("11", task=task), grown(task, lives=3, coins=3)
    assert replace(level, task=later).fingerprint == level.fingerprint
    changes = [{}, {"lives": 0}, {"coins": 0}, {"lives": "0"}, {"lives": 0, "coins": 0}]
    prints = {replace(level, task=replace(later, **change)).fingerprint for change in changes}
    assert len(prints) == len(changes)


def test_a_new_field_inside_a_tasks_field_counts_only_away_from_its_default():
    task = replace(grown(Fool("area"), limits=()), limits=(Limits(5),))
    later = grown(Limits(5), seconds=0)
    assert replace(task, limits=(later,)).fingerprint == task.fingerprint
    assert replace(task, limits=(replace(later, seconds=9),)).fingerprint != task.fingerprint


def test_a_new_rule_counts_only_away_from_its_default():
    level = level_of("11", rules=Rules(rotations=True))
    later = grown(level.rules, wraps=False)
    assert replace(level, rules=later).fingerprint == level.fingerprint
    assert replace(level, rules=replace(later, wraps=True)).fingerprint != level.fingerprint


def test_a_new_field_of_a_level_or_a_pack_changes_no_identity():
    level = level_of("11")
    later = grown(Pack((grown(level, music=""),)), due="")
    assert copy_of(later) == copy_of(Pack((level,)))
