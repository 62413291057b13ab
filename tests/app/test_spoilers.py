"""Every route to an answer warns first, and counts as having seen it."""

import pygame
import pytest

from game.core.level import Pack
from game.files.levels.writer import dumps
from game.puzzles.scoring import Record
from game.puzzles.terraform.rules import Terraform
from game.screens.requests import Edit, OpenMap, Play, Teach
from tests.play.flipping import best, flip
from tests.player import level_of
from tests.tours import context

TERRAFORM = level_of("1101/0000", task=Terraform(1, 1), title="Cove")
WARNING = "This shows the answer"


def export(kind, *choices):
    def route(player, folder):
        player.press("ctrl+e")
        for name in (kind, *choices):
            player.click(name)
        player.screen._form.move_to(folder)
        player.press("enter")

    return route


ROUTES = {
    "edit a copy": lambda player, _: player.press("ctrl+d"),
    "classroom": lambda player, _: player.press("ctrl+t"),
    "solved picture": export("Picture", "Solved"),
    "animation": export("Animation"),
    "worksheet": export("Worksheet"),
}


def back_to_the_puzzle(player):
    for _ in range(3):
        if player.screen_name != "TerraformScreen":
            player.press("enter" if "Leave the classroom?" in player.text else "escape")


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_a_route_warns_and_then_leaves_two_stars(player, route, tmp_path, monkeypatch):
    monkeypatch.setattr("game.export.gif.FRAME_MS", 2000)
    route(player.play(TERRAFORM), tmp_path)
    assert "“Cove” will count as seen. After that, it earns two stars at most." in player.text
    player.press("enter")
    back_to_the_puzzle(player)
    assert "Seen, so 2 stars" in player.text
    flip(player, (0, 0))
    player.press("enter")
    assert best(player) == 70


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_saying_no_shows_nothing_and_costs_nothing(player, route, tmp_path):
    route(player.play(TERRAFORM), tmp_path)
    player.press("escape")
    assert player.screen_name in ("TerraformScreen", "ExportScreen")
    assert [path for path in tmp_path.iterdir() if path.is_file()] == []
    back_to_the_puzzle(player)
    assert "Playing for 3 stars" in player.text


def test_a_picture_of_the_puzzle_gives_nothing_away(player, tmp_path):
    export("Picture")(player.play(TERRAFORM), tmp_path)
    assert "Exported" in player.text


def test_a_seen_guess_must_be_sorted(player):
    player.open(Play(context(player, "Four corners"))).press("ctrl+d", "enter", "escape")
    assert "You have seen this answer" in player.text


def test_the_classroom_from_a_wrong_boards_reveal_is_a_route(player):
    flip(player.play(TERRAFORM), (1, 0))
    with player.revealing(WARNING):
        player.press("enter", "ctrl+t")


def test_a_whole_chapter_is_warned_of_once(player):
    chapter = player.app.services.campaign[1]
    player.open(OpenMap(chapter)).press("ctrl+t")
    assert f"{len(chapter.levels)} levels will count as seen" in player.text
    assert "not just a number. A puzzle without tags earns two stars at most." in player.text
    player.press("enter", "escape", "enter", "ctrl+t")
    assert player.screen_name == "ClassroomScreen"
    assert player.app.services.next_level().level.title == "Twins"


@pytest.mark.parametrize("request_to_open", [Edit(), Teach()], ids=["editor", "classroom"])
def test_pasting_a_built_in_level_is_a_route(player, request_to_open):
    player.open(request_to_open).paste(dumps(level_of(str(context(player, "Twins").level.grid))))
    player.press("enter")
    assert "“Twins” will count as seen" in player.text


def test_no_warning_for_a_level_being_made_or_one_with_three_stars(player):
    won = context(player, "Twins").level
    player.app.services.progress.keep(won, Record(best=100))
    assert player.open(Teach(Pack((TERRAFORM, won)))).screen_name == "ClassroomScreen"
    assert player.app.services.progress.of(TERRAFORM) == Record()


@pytest.mark.parametrize(
    ("keys", "then"),
    [
        ("enter enter s enter", 70),
        ("h h ctrl+z space enter", 80),
        ("enter enter x space enter", 100),
    ],
    ids=["show me", "a hint that tells", "found after a miss"],
)
def test_only_a_solution_that_was_shown_caps_the_replay(player, keys, then):
    flip(player.play(TERRAFORM), (1, 0))
    player.move(player.screen.board.camera.box_of((0, 0)).centre)
    player.press(*keys.split(), "r")
    flip(player, (0, 0))
    player.press("enter")
    assert best(player) == then


@pytest.mark.parametrize(("old", "worth"), [(Record(10, True), 70), (Record(70, True), 100)])
def test_an_older_save_tells_by_its_stars_whether_the_solution_was_shown(player, old, worth):
    player.app.services.progress.keep(TERRAFORM, old)
    assert player.play(TERRAFORM).screen.round.worth == worth


def test_a_second_copy_of_an_open_level_does_not_wipe_its_misses(player):
    player.open(Play(context(player, "Four corners"))).press("ctrl+c", "ctrl+v", "p")
    player.guess(4)
    player.press("escape", "escape")
    assert "Not 4. Now sort them" in player.text


def test_a_test_play_from_the_pack_editor_is_a_route(player):
    player.open(OpenMap()).press("ctrl+c", "ctrl+v", "e", "enter")  # past the warning for Clouds
    with player.revealing(WARNING):
        player.press("enter")


@pytest.mark.parametrize(("title", "keys"), [("Sent", "e"), ("", "p escape e")])
def test_a_pasted_level_is_guarded_if_it_has_a_title_or_has_been_opened(player, title, keys):
    player.paste(dumps(level_of("1101", title=title)))
    with player.revealing(WARNING):
        player.press(*keys.split())


@pytest.mark.parametrize("keys", ["n", "t enter"])
def test_a_board_with_one_try_has_no_route_to_its_answer(player, keys):
    player.press(*keys.split())
    level = player.screen.level
    player.paste(dumps(level))
    assert "Nothing can be opened" in player.text
    pygame.scrap.put_text("before")
    player.press("ctrl+c", "ctrl+t", "ctrl+d", "ctrl+e")
    assert (player.screen_name, player.screen.dialog) == ("GuessScreen", None)
    assert pygame.scrap.get_text() == "before"
