"""No stored file, with any value in any field, stops the game from opening or from being used."""

import json
import os
from contextlib import closing
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.reader import read_path
from game.puzzles.context import LevelContext
from game.puzzles.fool.rules import Fool
from game.puzzles.terraform.rules import Terraform
from game.screens import requests
from tests.features.homework.classes import WEEK
from tests.paths import SAMPLES
from tests.play.writing import choose, code_of, open_step
from tests.player import Player, level_of

EXAMPLES = int(os.environ.get("ISLANDS_EXAMPLES", "12"))  # for each file; raise it for a long run
LEVELS = [
    level_of("11011/10000/00001/11011"),
    level_of("1101/0001", task=Terraform(1, 1)),
    level_of("0000/0000", task=Fool("area")),
]


def sample(name):
    return json.loads((SAMPLES / f"{name}-1.json").read_text("utf-8"))


def progress():
    """Return the sample progress file's JSON, with its one record copied for each of `LEVELS`."""
    data = sample("progress")
    (record,) = data["levels"].values()
    return data | {"levels": {level.fingerprint: deepcopy(record) for level in LEVELS}}


def play(player):
    player.press("n", "escape", "escape", "m", "escape")
    for level in LEVELS:
        player.play(level).press("h", "t", "right", "space", "1", "enter", "s", "enter")


def play_each_task(player):
    for level in read_path(SAMPLES / "tasks-1.json").levels:
        player.play(level).press("right", "space", "1", "ctrl+z", "w")


def carry_on_with_the_draft(player):
    player.press("enter", "space", "ctrl+s")


def choose_files(player):
    player.press("ctrl+o")
    player.open(requests.Export(LEVELS[0]))


def sail_on(player):
    player.press("n", "h", "right", "space", "1", "enter", "escape", "escape", "escape")


def look_at_the_days(player):
    player.press("t", "enter", "h", "escape", "left", "right", "right", "pagedown", "enter")


def look_at_the_map(player):
    player.press("m", "pageup", "enter")


def look_at_my_levels(player):
    player.press("l", "enter", "escape", "e", "escape", "c")


def edit_a_pack(player):
    player.open(requests.EditPack(WEEK)).wait(0.5)


def do_homework(player):
    player.open(requests.Play(LevelContext(WEEK, 2))).press("h")
    player.open(requests.OpenHandIn(LevelContext(WEEK))).press("a", "enter", "ctrl+s")


def look_at_results(player):
    player.press("r", "o", "enter", "escape", "s")


def add_to_the_results(player):
    player.paste(sample("results")["codes"][0])
    player.press("down", "s", "c", "escape", "delete", "enter")


def look_at_a_class(player):
    player.press("j", "c")
    if "Ada Example" in player.text and player.screen_name == "ClassScreen":
        player.click("student 0")
        player.press("h", "h")
    player.press("escape", "s")


def come_back_to_a_solution(player):
    player.press("j", "n", "1")


def come_back_to_the_code(player):
    open_step(player, "on-board").press("a", "space", "down")
    choose(player, "Earlier versions…")
    player.press("right", "enter")
    open_step(player, "neighbours").click("read on_board")
    player.open(requests.OpenProgram())


STORED = {
    "code.json": (sample("code"), come_back_to_the_code),
    "classes/week-3-1cad2361a9b9.json": (sample("class"), look_at_a_class),
    "solutions.json": (sample("solutions"), come_back_to_a_solution),
    "homework.json": (sample("homework"), do_homework),
    "results.json": (sample("results"), look_at_results),
    "senders.json": (sample("senders"), add_to_the_results),
    "settings.json": (sample("settings"), look_at_the_map),
    "progress.json": (progress(), play),
    "./progress.json": (sample("progress-tasks"), play_each_task),
    "received/b.json": (sample("tasks"), look_at_the_map),
    "endless.json": (sample("endless"), sail_on),
    "daily.json": (sample("daily"), look_at_the_days),
    "originals.json": (sample("originals"), edit_a_pack),
    "habits.json": (sample("habits"), choose_files),
    "drafts/a.json": (sample("draft"), carry_on_with_the_draft),
    "received/a.json": (sample("pack"), look_at_the_map),
    "levels/a.json": (sample("level"), look_at_my_levels),
    "levels/b.json": (sample("pack"), look_at_my_levels),
}

AWKWARD = [float("inf"), float("nan"), -1, 0, 0.5, 10**30, -(10**30), 10**400, True, None]
AWKWARD += ["", "\0", "\ud800", "x" * 5000, "../..", [], {}, [[]], [[-1, -1]], [[10**30, 10**30]]]
values = st.sampled_from(AWKWARD) | st.recursive(
    st.sampled_from(AWKWARD) | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def places_in(data):
    """Yield the keys and indices that lead to each value in the data, at any depth."""
    inner = enumerate(data) if isinstance(data, list) else data.items()
    for step, value in inner:
        yield (step,)
        if isinstance(value, list | dict):
            yield from ((step, *rest) for rest in places_in(value))


def use_with(name, place, value, monkeypatch):
    """Open and use the game with `value` put at `place` in the stored file called `name`.

    Return the text of the first screen.
    """
    data, use = deepcopy(STORED[name][0]), STORED[name][1]
    reduce(getitem, place[:-1], data)[place[-1]] = value
    with TemporaryDirectory() as folder, monkeypatch.context() as patch:
        patch.chdir(folder)  # a draft's origin may be a relative path
        patch.setenv("ISLANDS_HOME", str(home := Path(folder, "a", "home")))
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text(json.dumps(data))
        with closing(Player(home)) as player:
            at_start = player.text
            assert player.screen_name == "TitleScreen"
            use(player)
            assert player.app.is_running
        return at_start


@pytest.mark.filterwarnings("ignore:'fc-list' is missing")
@pytest.mark.slow
@pytest.mark.parametrize("name", STORED)
def test_any_value_in_any_field(name, monkeypatch):
    @settings(max_examples=EXAMPLES)
    @given(st.sampled_from(list(places_in(STORED[name][0]))), values)
    def holds(place, value):
        use_with(name, place, value, monkeypatch)

    holds()


@pytest.mark.parametrize(
    ("field", "value"),
    [("index", float("inf")), ("file", "a\0b"), ("file", "\ud800"), ("version", 3)],
)
def test_a_draft_whose_origin_is_damaged_still_offers_its_drawing(field, value, monkeypatch):
    assert "Half done" in use_with("drafts/a.json", ("origin", field), value, monkeypatch)


def test_the_sample_code_opens_whole(home, start):
    home.mkdir()
    (home / "code.json").write_text(json.dumps(stored := sample("code")))
    player = open_step(start(), "on-board")
    assert code_of(player) == stored["steps"]["on-board"]["present"]["text"]
    assert player.screen.round.worth == 70
    player.type("#")
    player.press("backspace")
    assert json.loads((home / "code.json").read_text()) == stored


def test_the_sample_round_of_each_task_opens_whole(home, start):
    home.mkdir()
    (home / "progress.json").write_text(json.dumps(stored := sample("progress-tasks")))
    player, worths = start(), []
    for level in read_path(SAMPLES / "tasks-1.json").levels:
        played = player.play(level).screen.round
        assert (
            json.loads(json.dumps(played.work)).items()
            <= stored["levels"][level.fingerprint].items()
        )
        worths.append((len(played.work), played.worth, played.is_capped))
    assert worths == [(2, 40, False), (2, 100, False), (2, 70, True), (2, 100, False)]
