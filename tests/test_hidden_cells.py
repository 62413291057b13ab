"""Before a Clouds level is solved, no picture of it depends on what its clouds hide.

The puzzle's own screen is tested in tests/play/test_clouds.py.
"""

import shutil
from dataclasses import replace
from itertools import product

import pygame
import pytest

from game.core.jobs import finish
from game.core.level import Pack, Stage
from game.core.solver import solve
from game.features.editor.draft_dialog import DraftDialog
from game.features.editor.state.drafts import Draft
from game.features.homework.app_hooks import homework_of
from game.files.levels.share import encode
from game.puzzles.clouds.rules import Clouds, clues_of
from game.screens import requests
from tests.export.exporting import export
from tests.features.homework.classes import code, receive
from tests.player import Player, level_of, save

TASK = Clouds("dfs", tuple(product(range(2), range(2, 7))))
# One hides the end of a ringed island, and the other an island of its own.
TWO_SKIES = [
    level_of(picture, title="Haze", task=TASK)
    for picture in ("1111000/0000000/1100000", "1100011/0000000/1100000")
]


@pytest.fixture(params=[False, True], ids=["coasts", "raw"])
def levels(request):
    """Return two levels that differ only under their clouds."""
    return [replace(level, raw=request.param) for level in TWO_SKIES]


def pack_of(level):
    """Return a pack that has a plain level, and then this one."""
    return Pack((level_of("101", title="Pair"), level), "Week 5")


def keep(player, content):
    """Put a level or a pack in the player's own levels."""
    folder = player.app.services.folder / "levels"
    folder.mkdir(parents=True, exist_ok=True)
    save(folder / "haze.json", content)


def on_the_map(player, level):
    """Open the map on an untitled pack, which has only its levels to take a look from."""
    player.open(requests.OpenMap(Pack((level,))))


def in_my_levels(player, level):
    """Open My levels, with the level among them."""
    keep(player, level)
    player.open(requests.OpenMyLevels()).wait_for("Haze")


def in_the_pack_editor(player, level):
    """Open the pack editor on a pack that holds the level."""
    player.open(requests.EditPack(pack_of(level)))


def in_the_picker(player, level):
    """Open the pack editor's list of levels to add."""
    keep(player, level)
    player.open(requests.EditPack()).press("a")
    player.wait_for("Haze")


def pasted(player, level):
    """Paste the level's share code, and then show its preview as 0s and 1s or back again."""
    player.paste(finish(encode(level)))
    player.press("w")


def pasted_in_a_pack(player, level):
    """Paste the share code of a pack that holds the level."""
    player.paste(finish(encode(pack_of(level))))


def pasted_into_the_editor(player, level):
    """Paste the level's share code into the editor, which asks before it takes it."""
    player.open(requests.Edit()).paste(finish(encode(level)))


def in_the_editor_with_no_answer(player, level):
    """Open the level in the editor, and hide the answer."""
    player.open(requests.Edit(level)).press("a")


def as_a_draft(player, level):
    """Open the dialog that offers a draft of the level."""
    player.screen.open(DraftDialog([(None, Draft(level))], print, replaces_screen=False))
    player.move((0, 0))  # so that a new frame is drawn


def before_exporting(player, level):
    """Open the export screen on the level."""
    player.open(requests.Export(level))


def among_the_stops(player, level):
    """List the stops of a lesson that has yet to reach the level."""
    player.open(requests.Teach(pack_of(level))).press("l")


def on_the_projector(player, level):
    """Open the level in the classroom, pencil in a cell, and test that."""
    player.open(requests.Teach(level)).press("space", "enter")


def before_handing_in(player, level):
    """Open the screen that hands in a pack with the level in it."""
    receive(player, pack_of(level)).press("h")


def in_the_results(player, level):
    """Open a class's results for a pack with the level in it."""
    receive(player, pack_of(level)).paste(code("Ada", pack=pack_of(level)))


PLACES = (
    on_the_map,
    in_my_levels,
    in_the_pack_editor,
    in_the_picker,
    pasted,
    pasted_in_a_pack,
    pasted_into_the_editor,
    in_the_editor_with_no_answer,
    as_a_draft,
    before_exporting,
    among_the_stops,
    on_the_projector,
    before_handing_in,
    in_the_results,
)


def pixels_of(place, level, home):
    """Return the window's pixels after going to a place in a new game, which saves in `home`."""
    shutil.rmtree(home, ignore_errors=True)
    player = Player(home)
    # Work in a thread takes a varying number of frames, in which the waves would move on.
    player.app.services.settings.update(lambda settings: replace(settings, reduced_motion=True))
    place(player, level)
    player.wait(0.1)
    pixels = pygame.image.tobytes(player.window.surface, "RGB")
    player.close()
    return pixels


def test_the_two_levels_have_the_same_clues_but_different_answers():
    first, second = TWO_SKIES
    assert finish(clues_of(first.grid, TASK)) == finish(clues_of(second.grid, TASK))
    assert solve(first.grid).distinct != solve(second.grid).distinct


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES)
def test_a_screen_shows_the_clouds_and_nothing_under_them(place, levels, home):
    first, second = levels
    fewer_clouds = replace(first, task=replace(TASK, clouds=TASK.clouds[:-1]))
    pictures = [pixels_of(place, level, home) for level in (first, second, fewer_clouds)]
    assert len(set(pictures[:2])) == 1
    assert len(set(pictures)) == 2


@pytest.mark.parametrize("key", ["g", "v"])
def test_the_search_of_a_projected_puzzle_has_only_the_land_that_was_pencilled(key, player):
    level = TWO_SKIES[1]
    player.open(requests.Teach(level)).press("space", key)
    assert player.screen.room.level.grid == level.visible_grid.flipped([min(TASK.clouds)])


@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_an_unsolved_export_is_the_same_file(suffix, levels, tmp_path):
    stage = Stage(view="offsets", ringed=((0, 0),))
    first, second = (
        export(replace(level, stage=stage), tmp_path / f"{number}{suffix}", tracing=True)
        for number, level in enumerate(levels)
    )
    assert len({first.read_bytes(), second.read_bytes()}) == 1


def test_the_answers_do_differ(tmp_path):
    for number, level in enumerate(TWO_SKIES):
        export(level, tmp_path / f"{number}.png", solved=True)
        export(level, tmp_path / f"{number}.pdf")
    for ending in (".png", "-key.pdf"):
        assert len({(tmp_path / f"{number}{ending}").read_bytes() for number in (0, 1)}) == 2


@pytest.mark.parametrize("key", ["ctrl+t", "ctrl+d"])
def test_the_classroom_and_the_editor_warn_before_they_show_the_land(key, player):
    player.play(TWO_SKIES[0])
    with player.revealing("This shows the answer"):
        player.press(key)


def as_a_level_file(player, level):
    """Export the level's file from its puzzle."""
    player.play(level).press("ctrl+e")
    player.click("Level file")
    player.press("enter")


def as_a_pack_file(player, level):
    """Export the file of a pack on the map, from the pack's preview."""
    receive(player, pack_of(level)).press("ctrl+c", "ctrl+v", "ctrl+e", "enter")


def kept_in_my_levels(player, level):
    """Paste the level's share code, and keep it."""
    player.paste(finish(encode(level)))
    player.press("k")


def saved_by_the_pack_editor(player, level):
    """Edit a pack on the map, from its preview."""
    receive(player, pack_of(level)).press("ctrl+c", "ctrl+v", "e")


def added_to_a_pack(player, level):
    """Paste a level that is on the map into a new pack."""
    receive(player, pack_of(level)).open(requests.EditPack()).paste(finish(encode(level)))
    player.press("enter")


@pytest.mark.parametrize(
    "route",
    [as_a_level_file, as_a_pack_file, kept_in_my_levels, saved_by_the_pack_editor, added_to_a_pack],
)
def test_a_readable_file_counts_as_showing_the_answer(route, player, home):
    route(player, TWO_SKIES[0])
    homework = homework_of(player.app.services)
    assert "“Haze” will count as seen" in player.text
    assert not homework.has_seen(TWO_SKIES[0])
    assert [*home.glob("levels/*.json"), *home.glob("exports/*")] == []
    player.press("enter")
    assert list(filter(homework.has_seen, pack_of(TWO_SKIES[0]).levels)) == [TWO_SKIES[0]]


@pytest.mark.parametrize(
    ("level", "has_file"), [(TWO_SKIES[0], False), (level_of("11", title="Plain"), True)]
)
def test_untried_homework_is_offered_as_a_file_only_if_it_hides_nothing(level, has_file, player):
    receive(player, Pack((level,), "Week 5")).press("ctrl+e")
    assert (player.screen_name, "Pack file" in player.text) == ("ExportScreen", has_file)
    player.press("escape", "enter", "ctrl+e")
    assert (player.screen_name, "Level file" in player.text) == ("ExportScreen", has_file)
    player.press("enter")
    assert "Exported" in player.text
    assert not homework_of(player.app.services).has_seen(level)
