"""Every right way of writing a step passes, every wrong one fails, and the failure is explained."""

import pytest

from game.core.grid import Grid
from game.judge.exercises.misconceptions import misconception_in
from game.judge.exercises.program import Program
from game.judge.exercises.table import TESTS
from game.puzzles.exercises import EXERCISES
from tests.judge.exercises.running import (
    ANSWERS,
    BOARD,
    answers_that_are,
    first_result_of,
    ours_with,
    result_of,
    results_of,
)
from tests.judge.judging import slow

NEVER_ASKS = ours_with("fill", " and (r2, c2) not in seen", "")
WRAPPING = ours_with("on-board", "0 <= r < rows", "r < rows")


def test_each_step_has_enough_answers_to_be_tested_with():
    for answers in ANSWERS.values():
        assert len({answer["code"] for answer in answers["right"]}) >= 5
        assert len({answer["code"] for answer in answers["wrong"]}) >= 10


@pytest.mark.slow
@pytest.mark.parametrize(("step", "answer"), answers_that_are("right"))
def test_a_right_answer_passes_and_is_shown_at_work(step, answer):
    result = result_of(step, answer["code"])
    assert result.standing == "pass", result.words
    assert result.showing.grid == BOARD
    assert result.showing.scenes[-1].words.endswith("That is right.")


@pytest.mark.slow
@pytest.mark.parametrize(("step", "answer"), answers_that_are("wrong"))
def test_a_wrong_answer_fails_with_a_named_cause(step, answer):
    result = next(it for it in results_of(step, answer["code"]) if it.standing != "so far")
    assert (result.standing, result.blamed) == ("fail", None)
    assert result.cause, result.words
    if result.showing:
        assert result.showing.grid.height * result.showing.grid.width <= 30


def test_no_line_of_a_right_answer_is_taken_for_a_misconception():
    for case in answers_that_are("right"):
        step, answer = case.values
        program = Program.of(EXERCISES[step], answer["code"], {})
        assert misconception_in(program) is None, case.id


@pytest.mark.slow
@pytest.mark.parametrize("step", EXERCISES)
def test_our_own_answer_passes(step):
    assert result_of(step, EXERCISES[step].answer).standing == "pass"


def test_the_small_boards_give_their_verdict_before_the_large_ones():
    standings = [it.standing for it in results_of("fill", EXERCISES["fill"].answer)]
    assert list(dict.fromkeys(standings)) == ["so far", "pass"]


def test_a_missing_return_is_not_blamed_on_another_slip():
    code = ours_with("count", "return count", "print(count)").replace("set()", "{}")
    result = first_result_of("count", code)
    assert (result.cause, "set()" in result.words) == ("no-return", False)


def test_a_fill_that_never_stops_is_shown_on_two_cells_with_its_line():
    result = result_of("fill", NEVER_ASKS)
    assert (result.title, result.lead.line) == ("It never stops", 4)
    assert result.words.startswith("(0,0) calls (0,1), which calls (0,0) again.")
    assert result.showing.grid == Grid.parse("11")
    assert result.small_boards[result.boards_passed] == Grid.parse("11")
    calls = result.showing.scenes[-1].calls
    assert calls[:3] == (("fill(0, 0)", False), ("fill(0, 1)", False), ("fill(0, 0)", True))


@pytest.mark.parametrize(
    ("step", "old", "new", "cause", "line", "words"),
    [
        ("on-board", "< columns", "<= columns", "bounds", 4, "there is no column 1"),
        ("on-board", "return 0 <=", "0 <=", "no-return", 4, "returns None"),
        ("on-board", "rows and", "rows &&", "syntax", 4, "as words"),
        ("on-board", "def on_board", "def onboard", "call", 1, "no function called on_board"),
        ("neighbours", "(r - 1, c)", "(r - 1, c - 1)", "direction", 3, "one step up"),
        ("neighbours", "on_board(grid, ", "on_board(", "call", 4, "form: on_board(grid, r, c)"),
        ("fill", "in neighbours", "in neighbors", "mixed-up", 3, "Did you mean neighbours?"),
        ("fill", "add((r, c))", "add(r, c)", "collection", 2, "brackets of its own"),
        ("fill", "seen.add((r, c))", "seen = {(r, c)}", "marks", 2, "already given seen"),
        ("fill", "== 1", "== ___", "unfinished", 4, "still has a blank"),
        ("count", "seen = set()", "seen = []", "collection", 2, "Write: seen = set()"),
        ("count", " and (r, c) not in seen", "", "refill", 6, "a second fill at (0,1)"),
        slow(
            "count",
            "(grid):\n    seen = set()",
            "(grid, seen=set()):",
            "kept-state",
            1,
            "only once",
        ),
        ("largest", "  fill(", "  island = fill(", "call", 8, "fill returns nothing"),
        ("on-board", "rows = len(grid)", "grid = [[1]]", "mixed-up", 2, "do not make one"),
        ("on-board", "len(grid)", "grid.length", "collection", 2, "len(x) gives"),
        ("on-board", "len(grid[0])", "len(grid(0))", "collection", 3, "square brackets"),
        ("on-board", "0 <= r < rows", "grid[r][c] == 1", "condition", 4, "does not matter"),
        ("on-board", "0 <= r < rows", "r and c < 1", "condition", 4, "a whole test"),
        ("neighbours", "(r, c + 1), ", "(r, c + 1) ", "syntax", 3, "A comma is missing"),
        ("neighbours", "on_board(grid, r2, c2)", "on_board", "no-effect", 4, "brackets follow"),
        ("neighbours", "found.append", "found = found.append", "no-effect", 5, "returns None"),
        ("fill", "(r2, c2) not", "grid[r2][c2] not", "collection", 4, "what a cell holds"),
        ("fill", "add((r, c))", "add([r, c])", "collection", 2, "A cell has round ones"),
        ("count", "in range(len(grid))", "in grid", "collection", 4, "numbers of the rows"),
        ("count", "    count = 0\n", "", "mixed-up", 8, "begins: count ="),
        ("distinct", "key_of(island)", "key_of((r, c))", "call", 10, "one whole island"),
        ("queue", "r, c = queue", "queue", "no-effect", 7, "thrown away"),
        ("queue", "from collections import deque", "", "mixed-up", 5, "import deque"),
        ("on-board", "< columns", "< 4", "bounds", 4, "Boards differ in size"),
        ("fill", "seen.add((r, c))", "seen = seen + (r, c)", "collection", 2, "seen is a set"),
        ("fill", "fill(grid, r2, c2, seen)", "seen.add((r2, c2))", "stops-short", None, "carries"),
        ("largest", "update(island)", "add(island)", "collection", 9, "seen.update(island)"),
        ("distinct", "key_of(island)", "island", "unhashable", 10, "add its key_of()"),
        ("queue", "deque([(r, c)])", "deque((r, c))", "collection", 5, "queues two numbers"),
        ("queue", "while queue", "while queue != []", "condition", 6, "never equals a list"),
        ("queue", "r, c = queue", "cell = queue", "mixed-up", 8, "still the first cell"),
        ("turns", "        island = turned\n", "", "misplaced", 6, "island = turned"),
        ("turns", "mirrored.add((r, -c))", "r, c = r, -c", "no-effect", 8, "does not change"),
        ("neighbours", "grid, r2, c2", "grid, r, c", "mixed-up", 4, "the neighbour is meant"),
        ("fill", "grid, r2, c2", "grid, r, c", "mixed-up", 5, "the neighbour is meant"),
        ("count", "return count", "return len(seen)", "mixed-up", 9, "counts the marked cells"),
        ("key", "tuple(sorted(offsets))", "sorted(offsets)", "unhashable", 6, "can change"),
        ("key", "c - c0", "c", "different-keys", 5, "are twins"),
        slow("distinct", "key_of(island)", "len(island)", "same-key", None, "different shapes"),
        ("queue", "popleft()", "pop()", "not-a-queue", 7, "oldest cell first"),
        slow("turns", "        keys.add(key_of(mirrored))\n", "", "different-keys", None, "mirror"),
    ],
)
def test_a_slip_is_named_in_plain_words_with_its_line(step, old, new, cause, line, words):
    result = result_of(step, ours_with(step, old, new))
    assert words in result.words
    assert (result.cause, result.lead.line if result.lead else result.line) == (cause, line)


@pytest.mark.parametrize(
    ("step", "body", "line", "words"),
    [
        ("fill", "for n in neighbours(grid, r, c):/ if n == 1:/  pass", 3, "n is a whole cell"),
        ("fill", "for _ in 'a':/ fill(grid, r, 0, seen)/seen.add((r, c))", 4, "too late"),
        ("neighbours", "a = [(r, c + 1)] * 2/for n in a:/ a.remove(n)/return a", 4, "skips some"),
    ],
)
def test_a_wrong_idea_that_spans_lines_is_named(step, body, line, words):
    lines = [EXERCISES[step].heading, *(f"    {line}" for line in body.split("/"))]
    result = result_of(step, "\n".join(lines))
    assert (result.line, words in result.words) == (line, True)


def test_a_fill_is_told_to_ask_about_seen_and_not_to_sink_its_cells():
    code = NEVER_ASKS.replace("r2, c2 in", "n in").replace("r2", "n[0]").replace("c2", "n[1]")
    result = result_of("fill", code)
    assert result.words.endswith("A cell that is already in seen must be skipped.")
    assert result.lead.edit[1].endswith("if (r, c) in seen:")


def test_a_crash_for_want_of_land_is_shown_on_a_board_with_none():
    result = first_result_of("distinct", ours_with("distinct", "len(keys)", "len([max(keys)])"))
    assert result.showing.grid == Grid.parse("0")


def test_lines_that_have_lost_their_indent_are_pointed_out():
    code = "def fill(grid, r, c, seen):\n    seen.add((r, c))\nfor cell in neighbours(grid, r, c):"
    result = first_result_of("fill", f"{code}\n    fill(grid, *cell, seen)\n")
    assert (result.line, result.words[:23]) == (3, "Line 3 is not indented,")


@pytest.mark.parametrize("step", EXERCISES)
def test_help_that_is_run_as_it_stands_is_called_unfinished(step):
    exercise = EXERCISES[step]
    for code in (exercise.starter, exercise.outline, exercise.with_blanks):
        assert first_result_of(step, code).cause == "unfinished"


def test_a_fault_in_an_earlier_step_is_blamed_there():
    result = result_of("count", EXERCISES["count"].answer, {"on-board": WRAPPING})
    assert result.blamed == EXERCISES["on-board"]
    assert result.words.startswith("The fault is in your on_board, from step 1.")
    assert result.lead.line == 4
    assert result.small_boards == TESTS["on-board"].first_boards


def test_a_right_earlier_step_is_not_blamed_for_what_it_is_given():
    own_code = {"fill": EXERCISES["fill"].answer}
    result = first_result_of("count", ours_with("count", "= set()", "= {}"), own_code)
    assert (result.blamed, result.line) == (None, 2)


def test_a_broken_earlier_step_matters_only_if_it_is_called():
    own_code = {"fill": "def fill(grid, r, c, seen)\n    return"}
    assert first_result_of("key", EXERCISES["key"].answer, own_code).standing != "fail"
    result = first_result_of("count", EXERCISES["count"].answer, own_code)
    assert (result.blamed, result.line) == (EXERCISES["fill"], 1)


def test_min_is_explained_only_if_the_players_keys_are_sets():
    code = ours_with("turns", "frozenset(keys)", "min(keys)")
    assert first_result_of("turns", code).standing != "fail"
    own_code = {"key": ours_with("key", "tuple(sorted(offsets))", "frozenset(offsets)")}
    assert "min() cannot put sets in order" in first_result_of("turns", code, own_code).words


def test_a_step_runs_in_the_sandbox(needs_sandbox, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("1")
    code = ours_with("on-board", "rows = len(grid)", f"rows = int(open({str(secret)!r}).read())")
    assert "It tried to read" in first_result_of("on-board", code).words


def test_with_no_sandbox_code_that_opens_files_is_not_edited(no_sandbox):
    assert result_of("on-board", WRAPPING).lead
    assert not result_of("on-board", f"{WRAPPING}\ndef unused(): open('x')\n").lead


@pytest.mark.parametrize("statement", ["exit()", "import os; os._exit(3)", "input()", "1 / 0"])
def test_code_that_ends_itself_gets_a_failure(statement):
    code = ours_with("on-board", "rows = len(grid)", statement)
    assert first_result_of("on-board", code).standing == "fail"
