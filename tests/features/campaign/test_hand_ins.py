"""Hand-ins for packs of built-in levels, such as the packs that earlier releases had."""

import json

import pytest

from game.cli import main
from game.core.level import Pack
from game.files.campaign import read_campaign, rebuild_pack
from tests.features.homework.classes import MIRRORS, code
from tests.paths import SAMPLES

CHAPTERS, _ = read_campaign()
BUILT_IN = {level.fingerprint: level for chapter in CHAPTERS for level in chapter.levels}
RELEASED = json.loads((SAMPLES / "built-in-1.json").read_text("utf-8"))
RELEASED_PACKS = [name for name in RELEASED if len(RELEASED[name]) > 1 and name[0].isalpha()]
# An earlier version wrote this for its pack "Lakes", after one wrong guess at the first level.
LAKES_HAND_IN = (
    "ISLE1HANDINNWHTCCUAGAIAJ74SHJC442DSFHW73AKYLRZITBJABA3P4XRDFCBNODWLZ3XKQ6VONPFLVRLZ42OY4"
    "K7FAM5LBTVDKYBS3OJOEOAMFWHBNVFNY6FFZW5WYVHBPOR2V3KVNY2OBY7ODCRPIJ6FCYSY4GFTYSQZBGDX3Q4IS"
    "MYHSA4PT4HPT6TBGJSTFEXQ"
)


def test_a_collected_hand_in_for_a_pack_that_is_gone_is_listed_and_taught(start, home):
    home.mkdir()
    (home / "results.json").write_text(json.dumps({"format": 1, "codes": [LAKES_HAND_IN]}))
    teacher = start()
    teacher.press("r")
    assert "Ada  ·  Level 1, Doughnuts" in teacher.text
    assert "1 of 1 counted every island, twins too." in teacher.text
    teacher.press("enter")
    teacher.click("Go on anyway")  # since this teacher has not solved the level
    assert teacher.screen.room.level.grid == BUILT_IN[RELEASED["doughnuts"][0]].grid


def test_the_command_names_the_levels_of_a_pack_that_is_gone(capsys):
    assert main(["results", LAKES_HAND_IN]) == 0
    assert "On level 1, Doughnuts." in capsys.readouterr().out


@pytest.mark.parametrize("name", RELEASED_PACKS)
def test_every_level_of_a_released_pack_is_recognised_in_a_hand_in(player, name):
    levels = tuple(BUILT_IN[fingerprint] for fingerprint in RELEASED[name])
    player.paste(code("Ada", pack=Pack(levels, name)))
    player.click("student 0")
    player.press(*["left"] * len(levels))
    for number, level in enumerate(levels, 1):
        assert f"Ada  ·  Level {number}, {level.title}" in player.text
        player.press("right")


def test_no_pack_is_rebuilt_from_one_level_or_with_a_level_that_is_not_built_in():
    first, second = CHAPTERS[0].levels[:2]
    starts = [second.fingerprint[:4], first.fingerprint[:4]]
    assert rebuild_pack(starts, CHAPTERS) == Pack((second, first))
    assert rebuild_pack(starts[:1], CHAPTERS) is None
    assert rebuild_pack([*starts, MIRRORS.fingerprint[:4]], CHAPTERS) is None
    assert rebuild_pack([*starts, ""], CHAPTERS) is None
