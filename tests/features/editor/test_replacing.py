"""Saving another puzzle under another title asks before it replaces the level in the file."""

from dataclasses import replace

import pytest

from game.core.level import Pack
from game.core.rules import Rules
from game.files.reader import read_path
from game.puzzles.trace.rules import Tracing
from game.screens.requests import Edit
from tests.player import level_of, opened, save

FIRST = level_of("111/010", title="First")
QUESTION = "Keep the earlier level?"
CHANGES = {
    "another task": {"task": Tracing("dfs")},
    "other rules": {"rules": Rules(rotations=True)},
    "another board": {"grid": level_of("11/01").grid},
}


@pytest.fixture
def file(tmp_path):
    save(tmp_path / "first.json", FIRST)
    return tmp_path / "first.json"


@pytest.mark.parametrize("words", CHANGES)
def test_another_puzzle_with_another_title_can_be_saved_apart(player, home, file, words):
    player.open(Edit(*opened(file))).screen.editing.change(title="Second", **CHANGES[words])
    with player.revealing(QUESTION):
        player.press("ctrl+s")
    assert words in player.text
    player.press("enter")
    second = replace(FIRST, title="Second", **CHANGES[words])
    assert (read_path(file).content, read_path(home / "levels").levels) == (FIRST, (second,))


@pytest.mark.parametrize("change", [*CHANGES.values(), {"title": "Second", "hint": "Look."}])
def test_a_change_to_the_puzzle_or_the_words_alone_is_saved_in_place(player, file, change):
    player.open(Edit(*opened(file))).screen.editing.change(**change)
    player.press("ctrl+s")
    assert read_path(file).content == replace(FIRST, **change)


@pytest.mark.parametrize(("content", "index"), [(FIRST, None), (Pack((level_of("1"), FIRST)), 1)])
def test_a_draft_that_is_taken_up_at_the_next_start_asks_too(start, file, content, index):
    save(file, content)
    player = start().open(Edit(FIRST, opened(file)[1], index))
    player.screen.editing.change(title="Second", task=Tracing("dfs"))
    player.press("ctrl+q")
    later = start()
    later.press("enter")
    with later.revealing(QUESTION):
        later.press("ctrl+s")
    assert read_path(file).content == content
    later.press("r")
    assert read_path(file).levels[-1].title == "Second"
