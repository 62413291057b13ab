"""A lesson and its playback, tested with no window."""

import re
from dataclasses import replace
from itertools import permutations

import pytest

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level, Pack, Stage
from game.core.mistakes import BOTS
from game.core.notes import questions_in
from game.core.search import Act
from game.core.solver import solve
from game.features.classroom.state import changes
from game.features.classroom.state.lesson import Lesson, StopWords, ready_lesson
from game.features.classroom.state.room import Room
from game.puzzles.fool.rules import Fool
from game.puzzles.terraform.rules import Terraform
from tests.bounded import until
from tests.paths import DOCS

# A row of the lesson plan, such as "| 9. Your turn | 2 | How many are there? | 5. |".
PLAN_ROW = re.compile(
    r"""
    ^\|\ \d+\.\ (.*?)  # the stop's number and title
    \ \|\ (\d)\ \|     # its minutes
    """,
    re.MULTILINE | re.VERBOSE,
)


def stop(title, picture="101", **stage):
    """Return a stop with this title and board, and these settings for its stage."""
    return Level(Grid.parse(picture), title, takeaway="So there.", stage=Stage(**stage))


class Following:
    """A room that catches up before each look at it, as its screen does."""

    def __init__(self, content):
        self._room = finish(Room.opened(content))

    def __getattr__(self, name):
        finish(self._room.catch_up())
        return getattr(self._room, name)


def titles(lesson):
    """Return the titles of a lesson's stops, joined together."""
    return "".join(level.title for level in lesson.stops)


def abc():
    """Return a lesson of three stops, whose titles are a, b and c."""
    return Pack((stop("a"), stop("b"), stop("c")))


def test_a_change_on_the_stage_is_not_a_change_to_the_lesson():
    room = Following(abc())
    changes.flip_cell(room, (0, 1))
    room.go_to_stop(1)
    room.go_to_stop(0)
    assert str(room.level.grid) == "111"
    assert room.lesson.pack == abc()
    room.lesson.restore()
    assert room.level == stop("a")


def test_a_stops_words_go_when_they_may_be_untrue_and_undo_brings_them_back():
    room = Following(stop("a", caption="Slide only."))
    changes.set_stage(room, replace(room.stage, step="cell"))
    assert (room.stage.caption, room.level.takeaway) == ("Slide only.", "So there.")
    changes.flip_rule(room, "rotations")
    assert (room.stage.caption, room.level.takeaway) == ("", "")
    room.lesson.undo()
    assert (room.stage.caption, room.level.takeaway) == ("Slide only.", "So there.")


def test_a_change_keeps_the_place_and_recomputes_the_rest():
    room = Following(stop("a", "10111", step="cell"))
    room.presenter.go_to(room.presenter.trace.visit_of[0, 3].recorded)
    changes.flip_cell(room, (0, 0))
    presenter = room.presenter
    assert presenter.trace[presenter.step][:2] == (Act.RECORD, (0, 3))
    assert len(presenter.analysis.truth.islands) == 1


def test_sinking_the_island_in_hand_does_not_jump_to_the_answer():
    room = Following(stop("a", "1"))
    room.presenter.go_to(2)
    changes.flip_cell(room, (0, 0))
    assert not room.presenter.finished


def test_a_changed_board_hides_a_revealed_answer_again():
    room = Following(stop("a", view="board"))
    room.presenter.skip()
    changes.flip_cell(room, (0, 1))
    assert room.presenter.time == 0


def test_any_order_can_be_reached_and_the_search_follows_it():
    room = Following(stop("a", "11/10"))
    changes.try_sooner(room, "D")
    assert room.stage.order == "DRLU"
    assert room.presenter.trace.visits[1].cell == (1, 0)
    changes.try_sooner(room, "D")
    assert room.stage.order == "RLUD"


def test_an_order_is_set_once_for_the_lesson_and_saved_with_any_stop():
    room = Following(Pack((stop("a", caption="Look."), stop("b"))))
    changes.try_sooner(room, "D")
    assert (room.stage.caption, room.lesson.stops[0].stage.order) == ("Look.", "RDLU")
    room.go_to_stop(1)
    changes.choose_mistake(room, "area", on_example=True)
    assert room.stage.order == "DRLU"
    room.lesson.restore()
    room.lesson.replace_stop(StopWords("b", "", ""))
    assert [level.stage.order for level in room.lesson.stops] == ["DRLU", "DRLU"]


@pytest.mark.parametrize("order", ["".join(each) for each in permutations("RDLU")])
def test_the_ready_lesson_keeps_its_points_in_any_order(order):
    room, heard = Following(ready_lesson()), []
    room.lesson.set_order(order)
    for _ in until(lambda: room.is_over):
        heard.append((room.level.title, room.presenter.narration))
        finish(room.forward())
        room.presenter.tick(1000)
    points = {
        "Flood fill": ["backtrack"],
        "The code": ["off the board", "is water, so skip", "already seen", "already in the set"],
        "DFS against BFS": ["DFS enters", "stack peaked at 9, and the queue at 3"],
        "A shorter key": ["A popular shortcut", "But the shapes differ!", "With * for"],
    }
    for title, wanted in points.items():
        said = " ".join(words for where, words in heard if where == title)
        assert [point for point in wanted if point not in said] == []
    assert len(heard) <= 100
    for key in BOTS:
        changes.choose_mistake(room, key, on_example=True)
        assert room.presenter.analysis.confused


def test_going_round_the_views_keeps_the_place_and_brings_the_words_back():
    room = Following(stop("a", "111", view="cost", caption="Look."))
    room.presenter.go_to(5)
    changes.choose_view(room, "board")
    assert (room.presenter.step, room.stage.caption) == (0, "")
    changes.choose_view(room, "cost")
    assert (room.presenter.step, room.stage.caption) == (5, "Look.")


def test_a_task_in_a_search_view_stays_but_its_words_leave_the_stage():
    task, stage = Terraform(2, 1), Stage(view="cost")
    room = Following(Level(Grid.parse("101"), intro="Flip.", hint="Here.", task=task, stage=stage))
    assert (room.puzzle, room.stage.view) == (None, "cost")
    assert (room.level.task, room.level.intro, room.level.hint) == (task, "", "")


def test_back_from_the_start_of_a_stop_opens_the_end_of_the_last():
    room = Following(abc())
    room.go_to_stop(1)
    room.backward()
    assert (room.lesson.index, room.presenter.finished) == (0, True)
    finish(room.forward())
    assert (room.lesson.index, room.presenter.step) == (1, 0)


def test_one_large_panel_takes_the_place_of_another():
    room = Following(abc())
    changes.toggle_panel(room, "ask")
    assert {"ask", "code"} & room.presenter.panels == {"ask"}


def test_a_fool_level_in_a_search_view_opens_on_its_bots_example():
    room = Following(Level(Grid.blank(5, 5), task=Fool("flattened"), stage=Stage()))
    assert (room.level.grid, room.stage.mistake) == (BOTS["flattened"].flaw.example, "flattened")


def test_a_key_can_run_on_the_board_that_is_there():
    room = Following(stop("a", "1101/0001/1000"))
    changes.choose_mistake(room, "area", on_example=False)
    assert (room.presenter.analysis.filed.distinct, room.presenter.analysis.truth.distinct) == (
        2,
        3,
    )
    assert {"keys", "code"} & room.presenter.panels == {"keys"}


def test_adding_a_stop_keeps_the_stage_and_puts_the_old_stop_back():
    room = Following(abc())
    changes.flip_cell(room, (0, 1))
    room.lesson.add_stop(StopWords("x", "Look.", ""))
    assert titles(room.lesson) == "axbc"
    assert (str(room.lesson.stops[1].grid), room.stage.caption) == ("111", "Look.")
    room.go_to_stop(0)
    assert room.level == stop("a")


def test_the_first_stop_takes_the_place_of_a_plain_level():
    lesson = Lesson(Level(Grid.parse("1"), "plain"))
    lesson.add_stop(StopWords("x", "", ""))
    lesson.add_stop(StopWords("y", "", ""))
    assert titles(lesson) == "xy"


def test_moving_and_removing_stops_can_be_undone_and_redone():
    lesson = Lesson(abc())
    lesson.move_stop(-1)
    lesson.move_stop(1)
    lesson.move_stop(1)
    lesson.remove_stop()
    assert (titles(lesson), lesson.level.title) == ("bc", "c")
    lesson.undo()
    assert (titles(lesson), lesson.level.title) == ("bca", "a")
    lesson.redo()
    lesson.remove_stop()
    lesson.remove_stop()
    assert titles(lesson) == "b"


def test_rewording_a_stop_keeps_its_task_and_unknown_keys():
    level = Level(Grid.parse("101"), intro="Flip.", task=Terraform(2, 1), unknown={"room": 12})
    lesson = Lesson(Pack((level,)))
    lesson.replace_stop(StopWords("x", "", ""))
    assert (lesson.stops[0].task, lesson.stops[0].unknown) == (level.task, level.unknown)
    assert (lesson.stops[0].intro, lesson.level.task) == ("Flip.", level.task)


def test_the_teaching_plan_matches_the_ready_lesson():
    page = (DOCS / "giving-the-lesson.md").read_text(encoding="utf-8")
    rows = PLAN_ROW.findall(page)
    stops = ready_lesson().levels
    assert [title for title, _ in rows] == [level.title for level in stops]
    assert 19 <= sum(int(minutes) for _, minutes in rows) <= 21
    for level in stops:
        assert len(questions_in(level.stage.notes)) == level.stage.notes.count("Listen for:") > 0
        if level.stage.view == "board":
            assert f"Listen for: {solve(level.grid).distinct}." in level.stage.notes
