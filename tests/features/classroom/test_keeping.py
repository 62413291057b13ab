"""What a stop keeps, what a teacher's machine remembers, and what a new lesson is called."""

from dataclasses import replace

import pygame
import pytest

from game.core.level import Pack, Stage
from game.core.mistakes import BOTS
from game.files.literals import LANGUAGES
from game.files.reader import read_text
from game.screens.requests import Teach
from tests.features.classroom.teaching import add_stop, board_of, click, saved, teach
from tests.layout import layout_faults
from tests.player import Player, level_of, opened, save


def set_up(player, *names):
    for name in ("Set up", *names, "Done"):
        player.click(name)


def languages_on_show(player):
    """Return the languages in which the program, or the ready lesson's broken key, is on show."""
    text = "".join(player.text.split())
    signs = {
        "python": ("shapes=set()", "key.append(MOVES"),
        "java": ("newHashSet", "key+=c2>c"),
        "cpp": ("set<Shape>", "key+=dc>0"),
    }
    return [name for name, marks in signs.items() if any(mark in text for mark in marks)]


def test_a_stop_reopens_on_another_machine_just_as_it_was(player, home, tmp_path):
    room = teach(player)
    set_up(player, "Stack or queue", "Shape keys", "Predict what comes next", "Java")
    player.press("w")
    add_stop(player, "Mine")
    panels = room.presenter.panels
    assert panels == {"code", "keys", "shapes", "order"}
    (path,) = (home / "levels").iterdir()
    other = Player(tmp_path / "elsewhere")
    try:
        other.open_unwarned(Teach(*opened(path))).press("]")
        presenter = other.screen.room.presenter
        assert (presenter.panels, presenter.predicts) == (panels, True)
        assert (languages_on_show(other), board_of(other).is_raw) == (["java"], True)
        assert other.app.services.settings.value.language == ""
    finally:
        other.close()


def test_a_stop_keeps_predict_off_and_its_caption_beside_the_ask_panel(player):
    room = teach(player, view="fill")
    player.press("p", "q")
    add_stop(player, "Guess first.")
    player.press("[")
    assert room.presenter.predicts
    player.press("]")
    assert not room.presenter.predicts
    assert "Guess first." in player.text
    assert "Reveal at once" in player.text


def test_a_panel_or_a_language_leaves_the_question_and_the_score_standing(player):
    room = teach(player, "111/100/100", view="fill", step="cell", caption="Look.")
    click(player)
    click(player)
    player.press("right", "enter")
    player.wait(2)
    click(player)
    player.move((1, 1))
    set_up(player, "The code", "C++", "Show 0s and 1s")
    for words in ("Score 1 of 1", "Which cell is next?"):
        assert words in player.text
    assert room.stage.caption == "Look."
    player.click("Set up")
    player.click("Back to the saved stop")
    assert (room.stage.panels, room.level.raw, room.stage.language) == (None, False, "cpp")


def test_the_code_comes_back_when_the_class_has_been_asked(player):
    teach(player, caption="Look.")
    with player.hiding("Look."):
        player.press("q")
    player.press("q")
    assert ("Look." in player.text, languages_on_show(player)) == (True, ["python"])


def test_a_file_that_asks_for_too_many_panels_still_fits(player):
    every = ("ask", "code", "cost", "waiting", "offsets", "shapes", "keys", "order", "ask")
    room = teach(player, panels=every)
    assert room.presenter.panels & {"ask", "code", "cost"} == {"ask"}
    room = teach(player, view="compare", panels=every)
    assert (room.presenter.panels, layout_faults(player.app.frame)) == (
        {"waiting", "shapes", "order"},
        [],
    )


@pytest.mark.parametrize(
    ("mistake", "words"), [("area", "area only"), ("mirrored", "mirror images")]
)
def test_a_mistaken_solver_is_named_in_every_view_and_wherever_a_stop_is(player, mistake, words):
    teach(player, mistake=mistake)
    for _ in range(7):
        player.press("v", "end")
        assert words in player.text
    for key in ("u", "l", "ctrl+n"):
        player.press(key)
        assert words in player.text
        assert layout_faults(player.app.frame) == []
        player.press("escape")


def test_a_broken_key_does_not_follow_a_new_board_into_the_next_stop(player):
    room = teach(player)
    player.press("k")
    player.click(BOTS["area"].title)
    add_stop(player, "Broken")
    player.paste("[[1,0],[0,1]]")
    player.press("enter")
    add_stop(player, "Sound")
    assert [stop.stage.mistake for stop in room.lesson.stops] == ["", "area", ""]


def test_set_up_leads_back_to_the_right_key(player):
    room = teach(player, mistake="area")
    for name in ("Set up", "Swap…", "Offsets"):
        player.click(name)
    assert room.stage.mistake == ""


@pytest.mark.parametrize(("presses", "language"), list(enumerate(LANGUAGES)))
def test_the_language_is_remembered_and_every_stop_obeys_it(start, presses, language):
    start().open(Teach()).press(*"c" * presses)
    player, seen = start().open(Teach()), []
    for _ in player.screen.room.lesson.stops:
        seen += languages_on_show(player)
        player.press("]")
    assert seen == [language, language]


def test_the_text_size_is_remembered(start):
    def height(player):
        return next(it.box.h for it in player.app.frame.printed if it.text.startswith("In this"))

    first = start().open(Teach())
    normal = height(first)
    set_up(first, "Largest")
    assert height(start().open(Teach())) == height(first) > 1.3 * normal


def test_a_lessons_own_language_beats_the_remembered_one_until_the_teacher_chooses(
    player, tmp_path
):
    settings = player.app.services.settings
    settings.update(lambda old: replace(old, language="python"))
    stops = [level_of("1", stage=Stage(language=each)) for each in ("", "java")]
    save(path := tmp_path / "week.json", Pack(tuple(stops), "Week"))
    player.open(Teach(*opened(path)))
    assert (languages_on_show(player), settings.value.language) == (["java"], "python")
    player.press("c", "]")
    assert (languages_on_show(player), settings.value.language) == (["cpp"], "cpp")
    player.press("ctrl+z")
    assert (languages_on_show(player), settings.value.language) == (["java"], "python")
    player.press("ctrl+y", "ctrl+s", "enter")
    assert [stop.stage.language for stop in opened(path)[0].levels] == ["cpp", "cpp"]


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", BOTS)
def test_every_broken_key_is_shown_whole_in_every_language(player, key, language):
    teach(player, view="shapes", mistake=key, language=language)
    player.press("t", "t")
    code = [each for each in player.app.frame.printed if each.text in ("return", "for")]
    assert min(each.box.h for each in code) >= 13
    assert (";" in player.text) == (language != "python")
    assert layout_faults(player.app.frame) == []


def test_a_new_lesson_asks_for_its_name_once(player, home):
    teach(player)
    with player.revealing("Name your new lesson"):
        player.press("ctrl+n", "enter")
    assert (saved(home), layout_faults(player.app.frame)) == ({}, [])
    player.type("Year 12: ../<b>")
    player.press("enter", "ctrl+n", "enter", "l")
    assert {name: (it.title, len(it.levels)) for name, it in saved(home).items()} == {
        "year-12-b.json": ("Year 12: ../<b>", 3)
    }
    assert "Year 12: ../<b>" in player.text
    player.press("escape", "f10")
    player.click("row Copy the lesson's share code")
    assert read_text(pygame.scrap.get_text()).content.title == "Year 12: ../<b>"


def test_moving_a_stop_of_the_ready_lesson_asks_too_and_returns_to_the_list(player, home):
    player.open(Teach()).press("l", "ctrl+down", "backspace", "escape")
    assert [each.title for each in saved(home).values()] == [
        "Counting distinct islands (my lesson)"
    ]
    assert "Move up" in player.text


def test_closing_the_window_while_naming_loses_nothing(player, home):
    teach(player)
    player.press("ctrl+n", "enter")
    player.type("Half a na")
    player.send(pygame.Event(pygame.QUIT))
    assert list(saved(home)) == ["half-a-na.json"]
