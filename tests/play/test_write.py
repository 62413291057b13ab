from dataclasses import replace

import pytest

from game.core.errors import BadInput
from game.core.level import Pack
from game.features.homework.app_hooks import homework_of
from game.judge.exercises.run import ExerciseRun
from game.play.write.line_order import shuffled
from game.puzzles.context import LevelContext
from game.puzzles.exercises import BLANK, EXERCISES
from game.puzzles.write.rules import Help, Write
from game.screens.requests import Play
from game.widgets.frame import Frame
from tests.bounded import until
from tests.play.writing import (
    NEVER_STOPS,
    NO_LOWER_BOUND,
    choose,
    code_of,
    open_step,
    past_any_demo,
    place_of,
    run,
    stars_of,
    take_help,
    write,
)
from tests.player import level_of

ON_BOARD, NEIGHBOURS, FILL = list(EXERCISES.values())[:3]
HOMEWORK = Pack(
    (level_of("11/01", task=Write("on-board")), level_of("110", task=Write("neighbours"))), "Week 5"
)


@pytest.fixture
def writer(player):
    """Return a player who has just opened the first step."""
    return open_step(player, "on-board")


def reopen(player, step="on-board"):
    """Leave the editor and the screen, and open a step."""
    player.press("escape", "escape")
    assert player.screen_name != "WriteScreen"
    return open_step(player, step)


def marked_line(player, monkeypatch):
    """Return the line that the editor is told to mark as faulty."""
    editor, marks = player.screen.code.editor, []
    with monkeypatch.context() as patch:
        patch.setattr(editor, "draw", lambda *_, lit, faulty: marks.append(faulty))
        player.open(None)
    player.open(None)
    return marks[-1]


def first_attempt(player):
    return homework_of(player.app.services).attempts(HOMEWORK)[0]


# Typing and saving


def test_typing_starts_inside_the_function_and_is_on_disk_at_once(writer, start):
    writer.press("r", "s", "h")
    assert code_of(writer) == ON_BOARD.starter + "rsh"
    assert code_of(open_step(start(), "on-board")) == ON_BOARD.starter + "rsh"


def test_another_level_for_the_step_finds_the_same_code(writer):
    writer.type("mine")
    writer.play(HOMEWORK.levels[0])
    assert code_of(writer) == ON_BOARD.starter + "mine"


def test_the_keys_for_size_change_the_code_and_are_saved(writer, start):
    writer.press("ctrl++", "ctrl++", "ctrl+-")
    assert start().app.services.settings.value.code_size == 16


def test_a_test_play_starts_from_the_starter_and_saves_nothing(writer, home):
    writer.type("mine")
    saved = (home / "code.json").read_bytes()
    writer.open(Play(LevelContext.alone(HOMEWORK.levels[0], kept=False)))
    assert code_of(writer) == ON_BOARD.starter
    writer.type("other")
    take_help(writer, 3)
    assert code_of(writer) == ON_BOARD.with_blanks
    assert (home / "code.json").read_bytes() == saved
    assert not any(each.name.startswith("step") for each in writer.app.frame.controls)


def test_an_idle_window_takes_up_what_another_types(writer, start):
    other = open_step(start(), "on-board")
    other.type("there")
    writer.wait(0.6)
    assert code_of(writer) == ON_BOARD.starter + "there"
    assert not writer.screen.draft.saved.set_aside


def test_when_two_windows_both_type_neither_text_is_lost(writer, start):
    other = open_step(start(), "on-board")
    writer.type("here")
    other.type("there")
    writer.wait(0.6)
    assert code_of(writer) == ON_BOARD.starter + "there"
    assert "Another window" in writer.text
    choose(writer, "Earlier versions…")
    writer.press("enter")
    assert code_of(writer) == ON_BOARD.starter + "here"
    choose(writer, "Earlier versions…")
    writer.press("enter")
    assert code_of(writer) == ON_BOARD.starter + "there"


def test_code_that_cannot_be_saved_is_kept_and_saved_later(writer, home):
    home.mkdir(exist_ok=True)
    (home / "code.json").mkdir()
    writer.type("mine")
    writer.wait(1)
    assert "Not saved: code" in writer.text
    (home / "code.json").rmdir()
    writer.wait(3)
    assert "mine" in (home / "code.json").read_text()


@pytest.mark.parametrize("leaves", [False, True])
def test_starting_again_can_be_undone_and_the_help_comes_back(writer, leaves):
    take_help(writer, 5)
    choose(writer, "Start again")
    assert (code_of(writer), writer.screen.round.worth) == (ON_BOARD.starter, 100)
    if leaves:
        choose(reopen(writer), "Earlier versions…")
    writer.press("enter" if leaves else "ctrl+z")
    assert (code_of(writer), writer.screen.round.worth) == (ON_BOARD.answer, 20)


# Help


def test_the_hint_follows_the_code_and_can_be_read_again(player):
    player.play(replace(HOMEWORK.levels[0], hint="Think of a fence."))
    with player.revealing("Think of a fence. len(grid) is the number of rows."):
        player.press("f2")
    with player.revealing("grid[0] is the first row"):
        player.type("rows = len(grid)")
    with player.hiding("grid[0] is the first row"):
        player.press("f2", "escape")
    with player.revealing("grid[0] is the first row"):
        choose(player, "Help again: a hint")


def test_the_outline_is_free_and_replaces_what_was_typed_only_if_asked(writer):
    writer.type("rows = 3")
    with writer.revealing("Find how many rows"):
        writer.press("f2", "f2")
    writer.press("escape")
    assert code_of(writer) == ON_BOARD.starter + "rows = 3"
    writer.press("f3", "enter")
    assert (code_of(writer), writer.screen.round.worth) == (ON_BOARD.outline, 100)
    assert writer.screen.draft.saved.set_aside[0].text.endswith("rows = 3")


def test_code_that_has_passed_can_be_brought_back_after_it_is_broken(writer):
    writer.type("return r in range(len(grid)) and c in range(len(grid[0]))")
    run(writer)
    passing = code_of(writer)
    writer.type(" and False")
    choose(writer, "Earlier versions…")
    writer.press("enter")
    assert code_of(writer) == passing


def test_help_that_costs_a_star_asks_first_and_keeps_what_was_typed(writer):
    writer.type("rows = 3")
    writer.press("f2", "f2", "escape", "f2")
    assert "A pass then earns 2 stars" in writer.text
    writer.press("escape")
    assert writer.screen.round.help == Help.OUTLINE
    take_help(writer, 3)
    assert code_of(writer) == ON_BOARD.answer
    assert any("rows = 3" in each.text for each in reopen(writer).screen.draft.saved.set_aside)


def test_tab_goes_from_blank_to_blank_and_one_too_many_does_no_harm(player):
    take_help(open_step(player, "fill"), 3)
    assert "Tab goes to the next blank" in player.text
    for blank in FILL.blanks:
        player.type(blank)
        player.press("tab")
    assert "No blanks left" in player.text
    assert [line for line in code_of(player).split("\n") if "#" not in line] == FILL.answer.split(
        "\n"
    )


def test_among_blanks_shift_tab_goes_back_and_tab_in_an_indent_still_indents(player):
    take_help(open_step(player, "fill"), 3)
    player.press("shift+tab")
    player.type("last")
    player.press("home", "tab")
    assert code_of(player) == FILL.with_blanks.replace(f" fill({BLANK})", "     fill(last)")


@pytest.mark.slow
def test_lines_in_the_wrong_order_are_not_blamed_on_their_indents(player):
    take_help(open_step(player, "fill"), 4)
    run(player)
    assert "The indents are right, but the order is not." in player.text


@pytest.mark.slow
def test_blanks_earn_two_stars_however_often_they_run_and_writing_it_again_earns_three(writer):
    take_help(writer, 3)
    for blank in ON_BOARD.blanks:
        writer.type(blank)
        writer.press("f3")
    assert BLANK not in code_of(writer)
    run(writer)
    assert run(reopen(writer)).standing == "pass"
    assert stars_of(writer) == 2
    writer.click("Write it again")
    writer.type("return r in range(len(grid)) and c in range(len(grid[0]))")
    run(writer, "ctrl+enter")
    assert stars_of(writer) == 3


@pytest.mark.slow
def test_starting_again_takes_help_off_the_score_only_after_the_first_attempt(writer):
    take_help(writer, 3)
    with writer.revealing("counts for your first pass"):
        choose(writer, "Start again")
    assert writer.screen.round.worth == 70
    take_help(writer, 2)
    choose(writer, "Start again")
    take_help(writer, 3)
    assert writer.screen.round.worth == 70
    choose(writer, "Start again")
    assert writer.screen.round.worth == 100


@pytest.mark.slow
def test_starting_again_during_a_run_does_not_make_the_answer_worth_three_stars(writer):
    take_help(writer, 5)
    writer.press("f5", "f3")
    assert (writer.screen.run, stars_of(writer)) == (None, 0)


def lines_of(player):
    return code_of(player).splitlines()


@pytest.mark.slow
def test_lines_are_ordered_by_keys_and_any_right_order_passes(writer):
    take_help(writer, 4)
    rows, columns, last = ON_BOARD.lines_to_order
    assert run(writer).standing == "fail"
    writer.press("space", "down", "down", "down", "space")
    if lines_of(writer)[1] == rows:
        writer.press("up", "space", "up", "space")
    assert lines_of(writer) == [ON_BOARD.heading, columns, rows, last]
    assert run(writer).standing == "pass"
    assert stars_of(writer) == 1
    writer.type("#")
    assert "#" in code_of(writer)


def test_a_line_is_dragged_but_never_above_the_heading_and_the_order_is_kept(writer):
    take_help(writer, 4)
    heading, first, second, third = lines_of(writer)
    rows = writer.control("lines").box.rows(4)
    writer.drag(rows[3].centre, rows[2].centre, rows[0].centre)
    assert lines_of(writer) == [heading, third, first, second]
    reopen(writer).drag(rows[1].centre, rows[2].centre)
    assert lines_of(writer) == [heading, first, third, second]


@pytest.mark.slow
@pytest.mark.parametrize("step", EXERCISES)
def test_the_shuffled_lines_are_the_answers_and_never_pass_as_they_are(player, step):
    take_help(open_step(player, step), 4)
    assert code_of(player) == shuffled(EXERCISES[step])
    assert sorted(lines_of(player)) == sorted(EXERCISES[step].answer.splitlines())
    assert run(player).standing == "fail"


# Running


@pytest.mark.slow
def test_a_failure_marks_its_line_until_that_changes_and_the_hint_offers_the_edit(
    player, monkeypatch
):
    write(open_step(player, "fill"), NEVER_STOPS)
    line = run(player).lead.line
    assert marked_line(player, monkeypatch) == line
    player.press("f2", "f3")
    assert "Take out any line" in player.text
    player.press("escape", "ctrl+home", "enter")
    assert marked_line(player, monkeypatch) is None


@pytest.mark.slow
def test_a_pass_is_for_the_text_that_was_run(writer):
    write(writer, ON_BOARD.answer)
    writer.press("f5")
    assert stars_of(writer) == 0
    writer.type("oops(")
    for _ in until(lambda: not writer.screen.is_running, most=100_000):
        writer.send()
    assert (writer.screen.draft.saved.passed, stars_of(writer)) == (ON_BOARD.answer, 3)
    assert code_of(writer).endswith("oops(")


@pytest.mark.slow
def test_a_step_has_its_tick_only_while_its_code_is_what_passed(writer, monkeypatch):
    def icons():
        """Return the ticks and pencils that are drawn, after leaving the step and coming back."""
        drawn = []
        reopen(writer)
        with monkeypatch.context() as patch:
            patch.setattr(Frame, "icon", lambda _, name, *__, **___: drawn.append(name))
            writer.move("code")
        return {"tick", "pencil"}.intersection(drawn)

    write(writer, ON_BOARD.answer)
    run(writer)
    writer.press("enter")
    assert icons() == {"tick"}
    write(writer, NO_LOWER_BOUND)
    assert icons() == {"pencil"}
    choose(writer, "Start again")  # later steps then call the code that passed
    assert icons() == {"tick"}


@pytest.mark.slow
def test_coming_back_to_a_late_step_that_passed_offers_the_whole_program(player):
    assert "Your program" not in open_step(player, "distinct").text
    write(player, EXERCISES["distinct"].answer)
    run(player)
    reopen(player, "distinct").press("f6")
    assert player.screen_name == "EndingScreen"


def test_leaving_or_running_again_stops_the_run(writer):
    write(writer, ON_BOARD.starter + "while True: pass")
    runs = []
    for _ in range(2):
        writer.press("f5")
        runs.append(writer.screen.run)
    assert [each.is_over for each in runs] == [True, False]
    writer.click("back")
    assert runs[1].is_over


def test_a_run_that_cannot_start_says_why(writer, monkeypatch):
    def refuse(_):
        raise BadInput("No temporary folder can be made.")

    monkeypatch.setattr(ExerciseRun, "advance", refuse)
    with writer.revealing("No temporary folder can be made."):
        writer.press("f5")


@pytest.mark.slow
def test_a_fault_in_an_earlier_step_leads_there(writer):
    write(writer, ON_BOARD.answer)
    run(writer)
    write(writer, NO_LOWER_BOUND)
    writer.click("step 2")
    assert "yours, from step 1" in writer.text
    write(writer, NEIGHBOURS.answer)
    blaming = run(writer)
    assert [miss.cause for miss in writer.screen.round.wrong_answers] == ["earlier-step"]
    writer.press("f6")
    assert code_of(writer) == NO_LOWER_BOUND
    assert run(writer).showing.grid == blaming.showing.grid


@pytest.mark.slow
def test_later_steps_call_ours_until_a_pass_and_the_passed_text_after_starting_again(writer):
    write(writer, NO_LOWER_BOUND)
    writer.click("step 2")
    writer.click("read on_board")
    assert "on_board: ours" in writer.text
    writer.press("escape")
    writer.click("step 1")
    write(writer, ON_BOARD.answer.replace("rows", "height"))
    run(writer)
    choose(writer, "Start again")
    writer.click("step 2")
    with writer.revealing("height"):
        writer.click("read on_board")


def test_a_step_with_no_grid_is_shown_only_the_functions_that_it_can_call(player):
    assert "ours" not in open_step(player, "key").text.split()
    assert open_step(player, "turns").text.split().count("ours") == 1
    assert "def key_of(island):" in player.text


def test_a_step_shows_the_functions_that_it_needs_and_has_the_rest_in_a_menu(player):
    assert "def key_of(island):" in open_step(player, "distinct").text
    player.click("4 more")
    with player.revealing("Return a list of the cells beside"):
        player.click("row neighbours: ours")


def test_with_no_sandbox_the_screen_says_so_before_any_run(no_sandbox, player):
    open_step(player, "on-board").wait_for("There is no sandbox")
    assert player.screen.run is None


# Packs and hand-ins


@pytest.mark.slow
def test_a_first_attempt_has_its_causes_and_help_and_ends_at_the_first_pass(player):
    player.open(Play(LevelContext(HOMEWORK)))
    write(player, NO_LOWER_BOUND)
    cause = run(player).cause
    take_help(player)
    write(player, ON_BOARD.answer)
    run(player)
    attempt = first_attempt(player)
    assert ([miss.cause for miss in attempt.misses], attempt.hints) == ([cause], 1)
    assert attempt.points == 100
    take_help(player, 5)
    assert first_attempt(player) == attempt


@pytest.mark.slow
def test_a_first_attempt_ends_at_the_shown_answer(player):
    take_help(player.open(Play(LevelContext(HOMEWORK))), 5)
    assert run(player).standing == "pass"
    assert (first_attempt(player).points, stars_of(player)) == (0, 1)


def test_a_pill_leads_to_this_packs_level_or_else_the_campaigns(player):
    player.open(Play(LevelContext(HOMEWORK))).click("step 2")
    assert past_any_demo(player).screen.context == LevelContext(HOMEWORK, 1)
    player.click("step 4")
    assert past_any_demo(player).screen.context == place_of(player, "count")


def test_a_demo_opens_by_itself_once_and_can_be_seen_again(player):
    player.open(Play(place_of(player, "fill")))
    demo = player.screen_name
    assert demo != "WriteScreen"
    past_any_demo(player).click("back")
    assert player.open(Play(place_of(player, "fill"))).screen_name == "WriteScreen"
    player.press("f4")
    assert player.screen_name == demo


@pytest.mark.slow
def test_the_whole_chapter_is_played_by_its_obvious_next_actions(writer):
    for exercise in EXERCISES.values():
        assert past_any_demo(writer).screen.exercise is exercise
        write(writer, exercise.answer)
        assert run(writer).standing == "pass"
        assert stars_of(writer) == 3
        assert ("Your program" in writer.text) == (exercise.number >= 7)
        writer.press("f6")
        if exercise.name == "distinct":
            assert writer.screen_name != "WriteScreen"
            writer.press("escape")
            writer.click("Next step")
    assert writer.screen_name == "FinaleScreen"
