"""Write it as a kind of level: in a file, in the editor, in the classroom and on paper."""

import json
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from game.cli import main
from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Stage
from game.core.rules import SLIDE_ONLY, Rules
from game.export.pdf.pages import MARGIN, PAPERS
from game.export.pdf.text import CODE_TO_WRITE_IN, Paragraph
from game.files.campaign import read_campaign
from game.files.levels.writer import dumps
from game.files.reader import read_path, read_text
from game.puzzles.exercises import EXERCISES
from game.puzzles.table import editing_of, playing_of, printing_of
from game.puzzles.write.rules import Write
from game.screens.requests import Edit, Teach
from tests.layout import layout_faults
from tests.paths import SAMPLES
from tests.play.writing import code_of, past_any_demo
from tests.player import level_of, opened, save

STEPS = {level.task.step: level for level in read_campaign()[0][-1].levels}
ANY_WAY_UP = Rules(rotations=True, reflections=True)


def read(task, grid=("##.#", "...#"), **fields):
    """Return the reading of a level file whose task has these fields besides its kind."""
    return read_text(json.dumps({"task": {"kind": "write", **task}, "grid": grid, **fields}))


def test_a_stored_pack_opens_with_the_fingerprints_that_its_stars_are_kept_under():
    levels = read_path(SAMPLES / "write-1.json").levels
    assert [level.fingerprint for level in levels] == [
        "bbf4fd84480f1549686d",
        "a6e31f0543febc376679",
    ]


@pytest.mark.parametrize(
    ("task", "fields", "complaint"),
    [
        ({"step": "fil"}, {}, 'did you mean "fill".*the choices are on-board, neighbours, fill'),
        ({}, {}, 'there is no "step"'),
        ({"step": 3}, {}, '"step" must be text'),
        ({"step": "key"}, {"rules": {"rotations": True}}, '"key" cannot have "rotations"'),
        ({"step": "turns"}, {"rules": {"diagonals": True}}, '"turns" cannot have "diagonals"'),
        ({"step": "fill"}, {"grid": ["..", ".."]}, "needs some land"),
        ({"step": "fill"}, {"grid": ["#" * 21]}, "at most 20×20.*this board is 1×21"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(task, fields, complaint):
    with pytest.raises(BadInput, match=complaint):
        read(task, **fields)


@pytest.mark.parametrize("rules", [None, {"rotations": True}, {"reflections": False}])
def test_the_last_step_has_turns_and_mirrors_whatever_its_file_says(rules):
    assert read({"step": "turns"}, rules=rules).content.rules == ANY_WAY_UP


def test_code_in_a_file_is_noted_as_unknown_and_the_player_gets_the_starter(player):
    reading = read({"step": "on-board", "code": "def on_board(grid, r, c):\n    return 42"})
    assert reading.notes == ('"task": unknown key "code"',)
    assert code_of(past_any_demo(player.play(reading.content))) == EXERCISES["on-board"].starter


@pytest.mark.parametrize("grid", [Grid.blank(3, 3), Grid.blank(30, 30), Grid(("1" * 30,) * 25)])
def test_whatever_the_editor_holds_leaves_it_as_a_level_that_opens(grid):
    editing = editing_of(replace(STEPS["fill"], grid=grid, rules=Rules(diagonals=True)))
    assert finish(editing.review()).fault
    assert read_text(dumps(editing.playable)).content == editing.playable


def test_a_teacher_chooses_a_step_and_it_brings_its_own_rules(player, tmp_path):
    save(path := tmp_path / "mine.json", level_of("1101/0001", task=Write("fill")))
    player.open(Edit(*opened(path))).press("4")
    for exercise in EXERCISES.values():
        player.click(exercise.short_title)
        assert exercise.ask in player.text
        assert layout_faults(player.app.frame) == []
    with player.revealing("This step has rules of its own."):
        player.press("ctrl+s")
    assert (opened(path)[0].task, opened(path)[0].rules) == (Write("turns"), ANY_WAY_UP)
    player.click("Count")
    player.press("ctrl+s")
    assert (opened(path)[0].task, opened(path)[0].rules) == (Write("count"), SLIDE_ONLY)


@pytest.mark.parametrize("step", STEPS)
def test_each_steps_idea_plays_to_its_end_in_the_classroom(step, player):
    player.open_unwarned(Teach(STEPS[step]))
    assert EXERCISES[step].ask in player.text
    assert layout_faults(player.app.frame) == []
    player.press("g", "end")
    assert player.screen.room.presenter.finished


def test_the_classroom_shows_the_steps_idea_unless_the_teacher_set_a_stage():
    stages = {step: playing_of(level).search_stage for step, level in STEPS.items()}
    assert [step for step, stage in stages.items() if stage.algorithm == "bfs"] == ["queue"]
    assert stages["key"].view == "offsets"
    own = Stage(view="cost")
    assert playing_of(replace(STEPS["queue"], stage=own)).for_classroom().stage == own


def test_the_warning_before_the_classroom_says_how_to_win_three_stars_again(player):
    player.open(Teach(STEPS["fill"]))
    assert "two stars at most, until you start its code again" in player.text


@pytest.mark.parametrize("step", STEPS)
def test_the_result_that_is_printed_is_what_our_code_gives(step):
    names = {"grid": [list(map(int, row)) for row in STEPS[step].grid.rows], "seen": set()}
    for exercise in list(EXERCISES.values())[: EXERCISES[step].number]:
        exec(exercise.answer, names)

    def island_at(cell):
        names["fill"](names["grid"], *cell, island := set())
        return island

    caption = finish(printing_of(STEPS[step]).answer()).caption
    subject, result = re.fullmatch(r"Here, (.*) is (.*)\.", caption).groups()
    if step == "key":
        given = names["key_of"](island_at(eval(subject.partition(" at ")[2])))
    elif step == "turns":
        given = len({names["key_any_way_up"](island_at(at)) for at in STEPS[step].grid.land()})
    else:
        for call in reversed(subject.split(" after ")):
            given = eval(call, names)
    assert str(given) == result


@pytest.mark.parametrize("step", STEPS)
def test_a_worksheet_keeps_each_line_whole_and_its_key_fills_the_blanks(step):
    exercise = EXERCISES[step]
    question, answer = finish(printing_of(STEPS[step]).printed())
    (code,) = [line.text for line in question.lines if line.style == "code to write in"]
    room = min(width for width, _ in PAPERS.values()) - 2 * MARGIN
    assert list(Paragraph(code, CODE_TO_WRITE_IN).lines(room)) == re.findall(".+", code)
    blanks = re.findall(r"\.{4,}", code)
    untold = [missing for missing in exercise.blanks if missing not in exercise.detail]
    assert untold
    assert all(len(a) > 2 * len(b) for a, b in zip(blanks, untold, strict=True))
    (filled,) = [line.text for line in answer.lines if line.style == "code"]
    assert re.sub(r"(?m)^ *#.*\n", "", filled) == exercise.answer


def test_only_the_answer_key_prints_what_goes_in_a_blank(tmp_path):
    assert main(["export", "offsets-as-a-key", "-o", str(tmp_path / "a.pdf")]) == 0
    pages = (PdfReader(tmp_path / name).pages[0] for name in ("a.pdf", "a-key.pdf"))
    assert ["r - r0" in page.extract_text() for page in pages] == [False, True]
