"""The campaign, and what a SOURCE can be. The campaign here is a small one of the tests' own."""

import io
import re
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
        "01-shallows/about.txt": "The shallows\nIslands are not shapes.\n",
        "01-shallows/01-twin-rocks.json": '{"title": "Neptune’s Pair!", "grid": ["101"]}',
        "01-shallows/02-broken.json": "{}",
        "02-deeps/about.txt": "The deeps\nLook closer.\n",
        "02-deeps/01-reef.json": '{"title": "Reef", "grid": ["11"]}',
        "campaign.toml": """
            [[chapter]]
            title = "First leg"
            intro = "Set sail."
            reveal = "key"
            levels = ["reef", "broken", "twin-rocks", "reff"]
        """,
    }
    for name, text in files.items():
        (path := tmp_path / "levels" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    monkeypatch.setattr(campaign, "bundled", lambda *parts: tmp_path.joinpath(*parts))
    monkeypatch.chdir(tmp_path)


def test_the_campaign_is_its_chapters_less_any_bad_level():
    chapters, problems = campaign.read_campaign()
    assert [(each.title, each.intro, each.detail.name) for each in chapters] == [
        ("First leg", "Set sail.", "KEY")
    ]
    assert [level.title for level in chapters[0].levels] == ["Reef", "Neptune’s Pair!"]
    assert ("02-broken.json" in problems[0], 'did you mean "reef"' in problems[1]) == (True, True)


@pytest.mark.parametrize("text", ["", "[[chapter]", "[[chapter]]\ntitle = 1"])
def test_a_damaged_route_is_reported(tmp_path, text):
    (tmp_path / "levels/campaign.toml").write_text(text)
    chapters, (problem,) = campaign.read_campaign()
    assert (chapters, "campaign.toml" in problem) == ([], True)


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
        ("levels/02-deeps/01-reff.json", f'did you mean "{Path("levels/02-deeps/01-reef.json")}"'),
        ("110/0?1", "row 2, column 2"),
        ("", "no such file or built-in level"),
    ],
)
def test_a_slip_is_explained(source, complaint):
    with pytest.raises(BadInput, match=re.escape(complaint)):
        read_source(source)
