"""A bad entry in a received pack or a draft costs only itself."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from game.core.jobs import finish
from game.core.rules import Rules
from game.features.editor.state.drafts import waiting_drafts
from game.files.levels.writer import dumps, to_data
from game.files.saves.received import ReceivedPacks
from game.puzzles.terraform.rules import Terraform
from tests.features.homework.classes import BRIDGE, CORNERS, FORK, MIRRORS, WEEK
from tests.files.saves.test_damage import spoilt
from tests.player import level_of

RULES = Rules(rotations=True, diagonals=True)
DRAWN = level_of("1101/0001/1000", title="Half done", rules=RULES, task=Terraform(1, 1))


def received(home, tell):
    """Return the received packs that a fresh start finds."""
    packs = ReceivedPacks(home, tell)
    finish(packs.refresh())
    return packs.packs


def received_from(home, text):
    """Return the packs and the notice of a first start, and check that a second is quiet."""
    (home / "received").mkdir(parents=True)
    (home / "received/week.json").write_text(text)
    packs = received(home, (told := []).append)
    assert received(home, pytest.fail) == packs
    assert (spare := home / "received/week.json.damaged-1").read_text() == text
    assert [str(spare) in each for each in told] == [True]
    return packs, told[0]


@pytest.mark.parametrize(
    ("place", "words", "changes"),
    [
        (("author",), "author", {"author": ""}),
        (("levels", 1), "levels / entry 2", {"levels": (MIRRORS, BRIDGE, FORK)}),
        (("levels", 1, "grid", 0), "levels / entry 2", {"levels": (MIRRORS, BRIDGE, FORK)}),
        (("levels", 2, "task", "flips"), "levels / entry 3", {"levels": (MIRRORS, CORNERS, FORK)}),
        (
            ("levels", 1, "title"),
            "levels / entry 2 / title",
            {"levels": (MIRRORS, replace(CORNERS, title=""), BRIDGE, FORK)},
        ),
    ],
)
def test_a_received_pack_keeps_the_rest(home, place, words, changes):
    packs, said = received_from(home, json.dumps(spoilt(to_data(WEEK), place, 0.5)))
    assert (packs, f"without: {words}. " in said) == ([replace(WEEK, **changes)], True)


def test_a_received_pack_that_is_cut_short_keeps_its_whole_levels(home):
    packs, _ = received_from(home, dumps(WEEK).partition('"terraform"')[0])
    assert packs == [replace(WEEK, levels=(MIRRORS, CORNERS))]


def test_a_received_pack_that_is_beyond_repair_is_reported_once(home):
    packs, said = received_from(home, "")
    assert (packs, "none of it could be read" in said) == ([], True)


def test_a_received_pack_of_a_newer_format_is_left_alone(home):
    (home / "received").mkdir(parents=True)
    (path := home / "received/week.json").write_text(json.dumps(to_data(WEEK) | {"format": 2}))
    assert received(home, (told := []).append) == []
    assert ("newer version" in told[0], list(path.parent.iterdir())) == (True, [path])


@pytest.mark.parametrize(
    ("place", "changes"),
    [
        (("level", "title"), {"title": ""}),
        (("level", "rules", "diagonals"), {"rules": Rules(rotations=True)}),
        (("level", "task", "flips"), {"task": level_of("1").task}),
        (("level", "grid", 1), {"grid": level_of("1101/0000/1000").grid}),
        (("drawing",), {}),
        (("origin",), {}),
    ],
)
def test_a_draft_keeps_the_rest(tmp_path, place, changes):
    data = spoilt({"format": 1, "level": to_data(DRAWN)}, place, 0.5)
    (path := tmp_path / "a.json").write_text(json.dumps(data))
    ((_, draft),) = waiting_drafts(tmp_path, (told := []).append)
    assert (draft.level, len(told)) == (replace(DRAWN, **changes), 1)
    assert json.loads(Path(f"{path}.damaged-1").read_text()) == data
    assert waiting_drafts(tmp_path, pytest.fail) == [(path, draft)]
