"""The sea, its motion, and what is laid over it."""

import pygame
import pytest

from game.core.mistakes import BOTS
from game.drawing.bots import BOT_CHARACTERS, portrait
from game.puzzles.fool.rules import Fool
from game.puzzles.scoring import Record
from game.puzzles.terraform.rules import Terraform
from game.screens import requests
from game.widgets.help import grouped
from game.widgets.seas import SEAS
from tests.layout import layout_faults, overlap
from tests.player import at, level_of
from tests.tours import TOURS, context

TERRAFORM = level_of("11000/00001/00001", task=Terraform(1, 2))


@pytest.fixture
def calm(home, start):
    home.mkdir()
    (home / "settings.json").write_text('{"format": 1, "reduced_motion": true}')
    return start()


def picture(player, box=None):
    surface = player.window.surface
    return pygame.image.tobytes(
        surface.subsurface(player.app.frame.rect(box)) if box else surface, "RGB"
    )


def pictures_over(player, seconds, box=None):
    seen = {picture(player, box)}
    for _ in range(round(seconds * 10)):
        player.wait(0.1)
        seen.add(picture(player, box))
    return len(seen)


def test_each_chapter_has_a_sea_of_its_own_and_the_workrooms_have_none(player):
    assert sorted(chapter.sea_name for chapter in player.app.services.campaign) == sorted(SEAS)
    player.open(requests.Play(context(player, "Ripples")))
    assert player.app.frame.theme.scenery == "pine"
    for request in (requests.Edit(), requests.Teach()):
        assert not player.open(request).app.frame.theme.is_open_sea


@pytest.mark.parametrize("key", ["s", "m", "t", "n"])
def test_the_sea_moves_with_the_player_and_rests_within_two_seconds(player, key):
    player.press(key)
    assert pictures_over(player, 1.9) > 5
    frame = player.app.frame
    player.wait(3)
    assert player.app.frame is frame


def test_land_rises_with_a_splash_that_leaves_no_trace(player, start):
    player.play(TERRAFORM).click(at(player.screen.board, (1, 2)))
    player.move((5, 5))
    around = player.screen.board.camera.box_of((0, 1), 3, 3)
    assert pictures_over(player, 1, around) > 3
    assert picture(player, around) == picture(start().play(TERRAFORM), around)


def test_three_stars_are_greeted_at_once_by_a_large_star_and_fewer_by_a_tick(player):
    def middle_of_the_sea(seconds):
        colours = []
        for _ in range(round(seconds * 10)):
            player.wait(0.1)
            view = player.screen._animation.board.camera.view
            colours.append(
                player.window.surface.get_at((int(view.centre[0]) - 12, int(view.centre[1]) + 20))[
                    :3
                ]
            )
        return colours

    greetings = []
    for picture_, keys in (("10001/00000/00000", ()), ("00000/00000/10001", ("h",))):
        player.play(level_of(picture_)).press(*keys)
        player.guess(1)
        colours = middle_of_the_sea(1)
        has_star = any(red > blue + 120 for red, _, blue in colours)
        has_tick = any(green > red + 60 and green > blue + 40 for red, green, blue in colours)
        greetings.append((has_star, has_tick))
    assert greetings == [(True, False), (False, True)]


def test_reduced_motion_stills_everything(calm):
    calm.press("m", "5")
    assert pictures_over(calm, 1) == 1
    calm.play(TERRAFORM).click(at(calm.screen.board, (1, 2)))
    assert pictures_over(calm, 1) == 1
    calm.open(requests.Play(context(calm, "Fool the Weigher"))).move((5, 5))
    assert pictures_over(calm, 1) == 1
    calm.open(requests.Play(context(calm, "Twins")))
    assert ("It fits" in calm.text, pictures_over(calm, 5)) == (True, 1)
    for title in ("Twins", "Castle walls"):  # the second ends its chapter
        calm.open(requests.Instead(requests.Play(context(calm, title))))
        calm.guess(calm.screen.round.truth.distinct)
        calm.press("end")
        assert pictures_over(calm, 1) == 1
    for level in calm.screen.context.pack.levels:
        calm.app.services.progress.keep(level, Record(best=100, seen=True))
    calm.press("enter")
    assert (calm.screen_name, pictures_over(calm, 2)) == ("FinaleScreen", 1)


def test_every_bot_has_a_face_of_its_own_for_each_mood():
    faces = [portrait(bot, mood, 64) for bot in BOTS for mood in ("proud", "gloating", "fooled")]
    assert len({pygame.image.tobytes(face, "RGBA") for face in faces}) == 3 * len(BOT_CHARACTERS)


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_boasts_gloats_and_is_dismayed(player, bot):
    example = BOTS[bot].flaw.example
    blank = example.blank(example.height, example.width)
    player.play(level_of(str(blank), task=Fool(bot)))
    assert BOT_CHARACTERS[bot].boast in " ".join(player.text.split())
    first, *rest = example.land()
    player.click(at(player.screen.board, first))
    player.press("enter", "end")
    assert BOT_CHARACTERS[bot].gloat in player.text
    player.press("enter")
    for cell in rest:
        player.click(at(player.screen.board, cell))
    player.press("enter", "end")
    assert BOT_CHARACTERS[bot].dismay in player.text


@pytest.mark.parametrize("size", [(1024, 640), (1280, 800), (1366, 768), (1100, 1000)], ids=str)
def test_no_bot_has_its_code_clipped(start, size):
    player = start(size)
    for each in player.app.services.campaign_levels():
        if isinstance(each.level.task, Fool):
            player.open(requests.Instead(requests.Play(each)))
            assert layout_faults(player.app.frame) == [], each.level.title
            code = player.screen.round.bot.code(each.level.grid.width, each.level.rules)
            assert "".join("".join(code).split()) in "".join(player.text.split())


@pytest.mark.slow
@pytest.mark.parametrize("tour", TOURS)
def test_on_every_screen_the_help_is_grouped_and_a_notice_keeps_off_the_controls(start, tour):
    player = start()
    for name in tour(player):
        frame, notices = player.app.frame, type(player.app.notices)()
        if player.screen.dialog:
            continue
        unclaimed = [
            it for it in grouped(player.screen.topics, frame.commands) if it.topic.title == "Also"
        ]
        assert [command.label for it in unclaimed for command in it.commands] == [], name
        notices.post(words := "The start, and the cells before it, cannot be flipped.")
        notices.draw(frame)
        buttons = (it for it in frame.controls if it.activate and it.box != frame.area)
        assert [it.name for it in buttons if overlap(it.box, notices._places[words])] == [], name


def test_a_notice_keeps_off_a_long_title(player):
    player.play(level_of("1", title="A long and winding title " * 2))
    player.press("ctrl+c")
    assert "Copied the share code" in player.text
    assert layout_faults(player.app.frame, may_cut=True) == []
