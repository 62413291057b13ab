"""The student's side: first attempts, the hand-in screen, and what a received level withholds."""

import shutil
from dataclasses import replace

import pygame
import pytest

from game.core.jobs import finish
from game.core.level import Pack, Stage
from game.features.homework.state.hand_in import decode
from game.features.homework.state.inbox import inbox_of
from game.files.levels.share import encode
from game.files.saves.documents import my_levels_folder, save_new
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.build.rules import Build
from game.puzzles.context import LevelContext
from game.puzzles.fool.rules import Fool
from game.puzzles.steer.rules import Steer
from game.screens import requests
from tests.features.homework.classes import CORNERS, MIRRORS, WEEK, receive
from tests.paths import SAMPLES
from tests.player import at, level_of

TWO_RINGED = ((0, 0), (0, 3))


def handed_in(player, name="Ada", pack=WEEK):
    """Hand in a pack under a name, and return the hand-in that reaches the clipboard."""
    player.open(requests.OpenHandIn(LevelContext(pack)))
    player.press("ctrl+a")
    player.type(name)
    player.press("enter", "escape")
    return decode(pygame.scrap.get_text())[0]


def play(player, index, pack=WEEK):
    """Open one level of a pack, and return the player."""
    return player.open(requests.Play(LevelContext(pack, index)))


def menu_of(player):
    """Return the labels in the present screen's menu."""
    player.press("f10")
    names = [each.name[4:] for each in player.app.frame.controls if each.name.startswith("row ")]
    player.press("escape")
    return names


def test_every_guess_is_kept_with_its_diagnosis_across_restarts(start):
    player = receive(start())
    player.press("enter", "h")
    player.guess(5)
    later = play(start(), 0)
    later.sort("AAABC")
    last = play(start(), 0)
    last.sort("ABBCD")
    first, *others = handed_in(last).attempts
    assert [(each.said, each.cause) for each in first.misses] == [
        ("5", "islands"),
        ("sorting AAABC", "mirrored"),
        ("sorting ABBCD", "twins"),
    ]
    assert first.misses[1].islands == TWO_RINGED
    assert (first.hints, first.is_over, first.is_solved, first.was_seen) == (1, True, False, False)
    assert others == [Attempt()] * 3


def test_a_replay_does_not_change_the_first_attempt(player):
    receive(player).press("enter")
    player.guess(2)
    player.sort("ABBAC")
    player.press("r")
    player.sort("ABBAC")
    assert player.app.services.progress.of(MIRRORS).best == 100
    assert handed_in(player).attempts[0] == Attempt((Miss("2"),), 0, 70, "sorting ABBAC")


def test_a_second_window_cannot_better_an_attempt_that_is_over(start):
    first, second = play(receive(start()), 0), play(start(), 0)
    first.guess(2)
    first.press("s")
    second.guess(3)
    assert handed_in(second).attempts[0] == Attempt((Miss("2"),), 0, 15)


def test_each_pack_has_its_own_first_attempt_at_a_level(player):
    play(receive(player), 0).guess(3)
    next_week = Pack((MIRRORS,), "Week 4")
    assert handed_in(player, pack=next_week).attempts == (Attempt(was_seen=True),)
    play(player, 0, next_week).sort("ABBAC")
    assert handed_in(player, pack=next_week).attempts[0].was_seen
    assert handed_in(player).attempts[0] == Attempt((), 0, 100, "3")


@pytest.mark.parametrize("key", ["e", "c"])
def test_a_look_before_the_pack_is_on_the_map_is_reported(player, key):
    player.paste(finish(encode(Pack((MIRRORS,), "Week 3", "A teacher", id="week-3"))))
    player.press(key)
    if key == "e":
        player.press("e")
    play(receive(player.open(requests.OpenMap())), 0).guess(3)
    first, second, *_ = handed_in(player).attempts
    assert (first.points, first.was_seen, second.was_seen) == (100, True, False)


def test_a_look_in_the_middle_of_an_attempt_is_reported(player):
    play(receive(player), 0).guess(2)
    player.open(requests.Edit(MIRRORS)).press("enter", "escape")
    player.sort("ABBAC")
    assert handed_in(player).attempts[0] == Attempt((Miss("2"),), 0, 70, "sorting ABBAC", True)


def test_show_me_is_giving_up_and_not_another_route(player):
    play(receive(player), 2).click(at(player.screen.board, (1, 0)))
    player.press("enter", "enter", "s", "enter")
    attempt = handed_in(player).attempts[2]
    assert attempt == Attempt((Miss("flip (1,0)", "wrong-count"),), 0, 15)


def test_a_traces_slips_are_told_by_their_causes(player):
    play(receive(player), 3)
    for cell in ((1, 0), (0, 1), (1, 0), (0, 2), (1, 0)):
        player.click(at(player.screen.board, cell))
    slips = Miss("(1,0) at click 1", "order"), Miss("(1,0) at click 2", "back-early")
    assert handed_in(player).attempts[3] == Attempt(slips, 0, 90, "3 cells")


@pytest.mark.parametrize(
    ("level", "miss"),
    [
        (level_of("000/000", task=Fool("area")), Miss("flip (1,1)", "not-fooled")),
        (
            level_of("111/101/111", task=Steer("dfs", ((2, 0), (2, 2)), 1)),
            Miss("flip (1,1)", "flag-order"),
        ),
        (
            level_of("1101", task=Build("dfs", ("move", "list"), ("move",))),
            Miss("move + list", "key-joins"),
        ),
    ],
)
def test_the_other_kinds_report_their_misses(player, level, miss):
    play(player, 0, pack := Pack((level,), "One"))
    if player.screen.has_board:
        player.click(at(player.screen.board, (1, 1)))
    player.press("enter")
    assert handed_in(player, pack=pack).attempts == (Attempt((miss,)),)


def test_a_chapter_can_be_handed_in_too(player):
    player.press("enter")
    player.guess(player.screen.round.truth.distinct)
    player.press("escape", "h")
    player.type("Ada")
    player.press("enter")
    assert decode(pygame.scrap.get_text())[0].points == 100


def test_the_name_and_id_stay_and_each_hand_in_is_later_than_the_last(start, monkeypatch):
    first = handed_in(receive(start()), "  Zoë\u3000Müller ")
    monkeypatch.setattr("time.time", lambda: 1000)
    later = start()
    later.press("m", "end", "h", "enter")
    second, _ = decode(pygame.scrap.get_text())
    assert "Copied, but not sent yet" in later.text
    assert (second.name, second.student) == ("Zoë Müller", first.student)
    assert second.time > first.time


def test_two_data_folders_have_two_ids(start, home, tmp_path):
    first = handed_in(start())
    home.rename(tmp_path / "elsewhere")
    assert handed_in(start()).student != first.student


def test_nothing_is_handed_in_without_a_name(player):
    receive(player).press("h", "space")
    before = pygame.scrap.get_text()
    player.press("enter", "ctrl+s")
    assert (pygame.scrap.get_text(), player.screen.dialog) == (before, None)


def test_a_saved_file_is_read_back_and_its_name_stays_in_the_folder(player, home):
    receive(player).press("h")
    player.type("../Zoë/CON")
    player.press("ctrl+s")
    assert "zoë-con-week-3.txt" in player.text
    (found,) = inbox_of([home / "exports" / "zoë-con-week-3.txt"], "").hand_ins
    assert found[1].name == "../Zoë/CON"


def test_the_end_of_a_received_pack_leads_to_handing_in(player):
    receive(player).press("s", "enter")
    assert player.screen_name == "HandInScreen"
    player.click("level 1")
    assert player.screen.level == CORNERS


def test_a_received_levels_menu_hides_the_answer_until_it_is_tried(start):
    receive(start())
    player = start()
    player.press("m", "end")
    assert "Open in the classroom" not in menu_of(player)
    player.press("enter")
    player.guess(2)
    assert menu_of(player) == ["Copy the share code", "Export…", "Hand in…"]
    player.press("ctrl+d")
    assert (player.screen_name, "Try this level first" in player.text) == ("GuessScreen", True)
    player.press("s")
    assert {"Open in the classroom", "Edit a copy"} < set(menu_of(player))


def test_a_received_pack_cannot_be_made_ones_own_before_it_is_tried(player):
    player.paste(finish(encode(WEEK)))
    with player.hiding("Keep in My levels"):
        player.press("enter")
        player.paste(finish(encode(WEEK)))


def test_only_the_puzzle_can_be_exported_until_it_is_tried(player):
    def offered():
        player.press("ctrl+e")
        player.click("Picture")
        names = {each.name for each in player.app.frame.controls}
        player.press("escape")
        return names & {"Unsolved", "Solved", "Animation", "Worksheet"}

    receive(player)
    assert offered() == {"Unsolved"}
    player.press("enter")
    assert offered() == {"Unsolved"}
    player.guess(3)
    assert offered() == {"Unsolved", "Solved", "Animation", "Worksheet"}


def test_a_typed_ending_does_not_bring_a_worksheet_back(player, home):
    receive(player).press("ctrl+e")
    player.click("path")
    player.press("ctrl+a")
    player.type("key.pdf")
    player.press("enter")
    assert [path.name for path in (home / "exports").iterdir()] == ["key.pdf.json"]


@pytest.mark.parametrize("is_own", [True, False])
def test_nothing_is_withheld_from_ones_own_pack_or_a_lesson(player, home, is_own):
    pack = WEEK if is_own else replace(WEEK, levels=(replace(MIRRORS, stage=Stage()),))
    finish(player.app.services.received.add(pack))
    if is_own:
        finish(save_new(my_levels_folder(home), replace(pack, levels=pack.levels[:2])))
    player.press("m", "end")
    assert "Open in the classroom" in menu_of(player)
    player.press("enter")
    assert "Edit a copy" in menu_of(player)


def test_undo_is_offered_only_after_an_update(player):
    def offered():
        return [each for each in menu_of(player) if "update" in each]

    newer = replace(WEEK, levels=WEEK.levels[:2])
    receive(player)
    assert offered() == []
    receive(player, newer)
    for verb, pack in (("Undo", WEEK), ("Redo", newer)):
        assert offered() == [f"{verb} the pack's update"]
        player.press("f10")
        player.click(f"row {verb} the pack's update")
        assert player.app.services.received.packs == [pack]
    player.press("f10")
    player.click("row Remove this pack…")
    player.press("enter")
    receive(player)
    assert offered() == []


def test_the_sample_of_saved_attempts_gives_the_sample_hand_in(start, home):
    samples = SAMPLES
    home.mkdir()
    shutil.copy(samples / "homework-1.json", home / "homework.json")
    expected, _ = decode((samples / "result-1.txt").read_text().strip())
    assert replace(handed_in(start(), "Zoë Müller"), time=expected.time) == expected


def test_a_look_in_another_window_or_after_leaving_is_reported(start):
    first, second = play(receive(start()), 0), start()
    play(second, 1).guess(1)
    for level in (MIRRORS, CORNERS):
        second.press("m")
        second.open(requests.Edit(level)).press("enter")
    first.guess(3)
    assert [each.was_seen for each in handed_in(second).attempts] == [True, True, False, False]


def test_an_untitled_pack_of_one_level_keeps_its_attempt(player):
    receive(player, pack := Pack((MIRRORS,), id="x")).press("enter")
    player.guess(3)
    assert handed_in(player, pack=pack).points == 100
