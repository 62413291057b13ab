"""A stop's notes: writing them, and putting their questions to the class."""

import pytest

from game.core.errors import BadInput
from game.files.reader import read_path
from game.screens.requests import Teach
from tests.features.classroom.teaching import cell, click, saved, teach
from tests.layout import layout_faults

NOTES = "Ask: Why a set?\nListen for: Few comparisons.\nAsk: Why frozen? Its hash would change."


def test_q_shows_each_question_in_turn_and_then_the_stage(player):
    teach(player, notes=NOTES, caption="Look closely.")
    with player.revealing("Why a set?"), player.hiding("Look closely."):
        player.press("q")
    with player.revealing("Why frozen?"), player.hiding("Why a set?"):
        player.press("q")
    with player.revealing("Look closely."):
        player.press("q")


def test_no_answer_of_the_ready_lesson_reaches_the_stage(player):
    room = player.open(Teach()).screen.room
    for stop in room.lesson.stops:
        lines = stop.stage.notes.splitlines()
        for question, answer in zip(lines[::2], lines[1::2], strict=True):
            player.press("q")
            asked, when = question.removeprefix("Ask: ").split("? (")
            answer_start = answer.removeprefix("Listen for: ")[:20]
            assert [it in player.text for it in (asked, when, answer_start)] == [True, False, False]
            assert layout_faults(player.app.frame) == []
        player.press("q", "]")


def test_a_clicker_puts_the_question_away_without_giving_the_answer(player):
    presenter = teach(player, notes=NOTES).presenter
    player.press("q")
    with player.hiding("Why a set?"):
        click(player)
    assert presenter.time == 0


def test_q_goes_on_from_the_last_question_that_was_asked(player):
    teach(player, notes=NOTES)
    for question in ("Why a set?", "Why frozen?", "Why a set?"):
        with player.revealing(question):
            player.press("q")
        click(player)
        click(player)


def test_the_guess_is_typed_and_the_screen_is_blanked_while_a_question_is_up(player):
    teach(player, view="board", notes="Ask: How many?")
    player.press("q")
    player.type("4")
    assert "How many?" in player.text
    player.press("b")
    assert player.app.frame.is_blank
    player.press("b", "r")
    assert "The class said 4" in player.text


def test_the_questions_go_while_the_board_is_changed(player):
    room = teach(player, notes=NOTES)
    player.click(cell(player, (1, 2)))
    with player.revealing("How many different shapes?"):
        player.press("q")
    player.press("ctrl+z", "ctrl+z")
    assert room.stage.notes == NOTES


def test_a_teacher_writes_notes_and_they_are_saved(player, home):
    teach(player)
    player.press("ctrl+s")
    player.click("notes")
    with player.revealing("only this: Why a set?"):
        player.type("Ask: Why a set?")
    player.press("shift+enter")
    player.type("Listen for: Speed.")
    player.press("enter", "enter")
    (lesson,) = saved(home).values()
    assert lesson.levels[0].stage.notes == "Ask: Why a set?\nListen for: Speed."
    with player.revealing("Why a set?"):
        player.press("q")


def test_the_hashing_view_with_a_mistaken_key_is_refused(tmp_path):
    path = tmp_path / "stop.json"
    path.write_text('{"grid": ["1"], "stage": {"view": "hashing", "key": "area"}}', "utf-8")
    with pytest.raises(BadInput, match="uses the right key"):
        read_path(path)


def test_notes_that_are_typed_as_a_list_read_as_lines(tmp_path):
    path = tmp_path / "stop.json"
    path.write_text('{"grid": ["1"], "stage": {"notes": ["Ask: Why?", "Listen for: 4"]}}', "utf-8")
    assert read_path(path).content.stage.notes == "Ask: Why?\nListen for: 4"
