"""The campaign, and what a SOURCE can be. The campaign here is a small one of the tests' own."""

import io
import re

import pytest

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level
from game.storage import campaign
from game.storage.errors import BadInput
from game.storage.share import encode
from game.storage.sources import read_source


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    files = {
        "01-shallows/about.txt": "The shallows\nIslands are not shapes.\n",
        "01-shallows/01-twin-rocks.json": '{"title": "Neptune’s Pair!", "grid": ["101"]}',
        "01-shallows/02-broken.json": "{}",
        "02-deeps/about.txt": "The deeps\nLook closer.\n",
        "02-deeps/01-reef.json": '{"title": "Reef", "grid": ["11"]}',
    }
    for name, text in files.items():
        (path := tmp_path / "levels" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    monkeypatch.setattr(campaign, "bundled", lambda folder: tmp_path / folder)
    monkeypatch.chdir(tmp_path)


def test_the_campaign_is_its_chapters_less_any_bad_level():
    chapters, problems = campaign.read_campaign()
    assert [(each.id, each.title, each.intro, len(each.levels)) for each in chapters] == [
        ("01-shallows", "The shallows", "Islands are not shapes.", 1),
        ("02-deeps", "The deeps", "Look closer.", 1),
    ]
    assert ["02-broken.json" in problem for problem in problems] == [True]


@pytest.mark.parametrize(
    "source",
    [
        "twin-rocks",
        "01-twin-rocks",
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
        ("levels/02-deeps/01-reff.json", 'did you mean "levels/02-deeps/01-reef.json"'),
        ("110/0?1", "row 2, column 2"),
        ("", "no such file or built-in level"),
    ],
)
def test_a_slip_is_explained(source, complaint):
    with pytest.raises(BadInput, match=re.escape(complaint)):
        read_source(source)
