"""The campaign, and what a SOURCE can be. The campaign here is a small one of the tests' own."""

import io
import re
import shutil
from pathlib import Path

import pytest

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level
from game.files import campaign
from game.files.levels.share import encode
from game.files.sources import read_source


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    files = {
        "01-shallows/chapter.toml": 'title = "The shallows"\nintro = "Set sail."\nreveal = "key"',
        "01-shallows/01-twin-rocks.json": '{"title": "Neptune’s Pair!", "grid": ["101"]}',
        "01-shallows/02-broken.json": "{}",
        "01-shallows/03-atoll.json": '{"title": "Atoll", "grid": ["111"]}',
        "02-deeps/chapter.toml": 'title = "The deeps"\nintro = "Look closer."',
        "02-deeps/01-reef.json": '{"title": "Reef", "grid": ["11"]}',
    }
    for name, text in files.items():
        (path := tmp_path / "levels" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    monkeypatch.setattr(campaign, "bundled", lambda *parts: tmp_path.joinpath(*parts))
    monkeypatch.chdir(tmp_path)


def test_the_campaign_is_its_chapters_less_any_bad_level():
    chapters, (problem,) = campaign.read_campaign()
    assert [(each.title, each.intro, each.detail.name) for each in chapters] == [
        ("The shallows", "Set sail.", "KEY"),
        ("The deeps", "Look closer.", "SET"),
    ]
    assert [level.title for level in chapters[0].levels] == ["Neptune’s Pair!", "Atoll"]
    assert "02-broken.json" in problem


@pytest.mark.parametrize(
    "text", ["", "[title", "title = 1", 'title = "A"\nintro = "B"\nreveal = "all"']
)
def test_a_damaged_chapter_is_reported_and_the_others_stay(tmp_path, text):
    (tmp_path / "levels/01-shallows/chapter.toml").write_text(text)
    chapters, (problem,) = campaign.read_campaign()
    assert [chapter.title for chapter in chapters] == ["The deeps"]
    assert "chapter.toml" in problem


def test_missing_levels_are_reported(tmp_path):
    shutil.rmtree(tmp_path / "levels")
    chapters, (problem,) = campaign.read_campaign()
    assert chapters == []
    assert "the built-in levels are missing" in problem


@pytest.mark.parametrize(
    "source", ["shallows", "01-shallows", "The Shallows", "levels/01-shallows/"]
)
def test_a_chapters_name_or_folder_gives_what_the_map_shows_and_names_its_bad_level(source):
    reading = read_source(source)
    assert reading.content == campaign.read_campaign()[0][0]
    assert ["02-broken.json" in message for message in reading.skipped] == [True]


def test_the_whole_levels_folder_is_one_pack_in_playing_order():
    reading = read_source("levels")
    assert [level.title for level in reading.levels] == ["Neptune’s Pair!", "Atoll", "Reef"]
    assert (len(reading.skipped), reading.notes) == (1, ())


@pytest.mark.parametrize(
    "source",
    [
        "twin-rocks",
        "01-twin-rocks",
        "07-twin-rocks",
        "Twin Rocks",
        "neptune's pair",
        "The Shallows",
        "levels/01-shallows/01-twin-rocks.json",
        "101",
        "#.#",
        "lwl",
        "[[1,0,1]]",
        finish(encode(Level(Grid.parse("101"), intro="".join(map(chr, range(1000, 1400)))))),
    ],
    ids=lambda source: source[:20],
)
def test_a_source_is_a_name_a_path_or_the_text_itself(source):
    assert str(read_source(source).levels[0].grid) == "101"


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("10\n01".encode("utf-16"))))
    assert str(read_source("-").content.grid) == "10/01"


def test_a_file_wins_over_a_built_in_level(tmp_path):
    (tmp_path / "reef").write_text("000")
    assert str(read_source("reef").content.grid) == "000"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("twin-rokcs", 'no such file or built-in level (did you mean "twin-rocks"?)'),
        ("1010101.txt", "1010101.txt: there is no such file"),
        ("levels/02-deeps/01-reff.json", f'did you mean "{Path("levels/02-deeps/01-reef.json")}"'),
        ("110/0?1", "row 2, column 2"),
        ("", "no such file or built-in level"),
    ],
)
def test_a_slip_is_explained(source, complaint):
    with pytest.raises(BadInput, match=re.escape(complaint)):
        read_source(source)
