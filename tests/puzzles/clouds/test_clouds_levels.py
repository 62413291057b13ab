"""Clouds levels in files, in `islands check`, on paper and in the classroom."""

import json
from dataclasses import replace
from itertools import product

import pygame
import pytest
from pypdf import PdfReader

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Pack
from game.files.levels.writer import dumps
from game.files.reader import read_text
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.clouds.authoring import review_clouds, with_suggested_clouds
from game.puzzles.clouds.round import MISCOUNT
from game.puzzles.clouds.rules import Clouds
from game.puzzles.clouds.verdict import TOO_SOON, WRONG_TOTAL
from game.puzzles.table import printing_of
from game.screens.requests import Edit, Teach
from tests.export.exporting import export
from tests.features.homework.classes import code, receive
from tests.player import level_of, save

LOW_CLOUD = level_of(
    "...##..... .####....# ....#.#### .......##. ...#.....# ####..#### ..##...##.",
    title="Low cloud",
    task=Clouds(
        "dfs", (*product((0, 1), (4, 5)), *product((4, 5), (3, 4)), *product(range(3, 7), (7, 8)))
    ),
)


def file_with(task, **fields):
    """Return the text of a small Clouds level's file, with these fields in and beside its task."""
    whole_task = {"kind": "clouds", "algorithm": "dfs", "clouds": [[0, 1]], **task}
    return json.dumps({"grid": ["111", "000"], "task": whole_task, **fields})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (file_with({}, rules={"diagonals": True}), 'a clouds level takes no "rules"'),
        (file_with({"clouds": [[2, 0]]}), r"the cloud at \[2, 0\] is off the board"),
        (file_with({"clouds": [[0, -1]]}), r"the cloud at \[0, -1\] is off the board"),
        (file_with({"clouds": [0, 1]}), '"clouds" must be a list of cells'),
        (file_with({"clouds": [[0, 1, 2]]}), '"clouds" must be a list of cells'),
        (file_with({"clouds": None}), 'there is no "clouds"'),
        (file_with({"algorithm": "astar"}), '"algorithm" must be one of'),
        (file_with({"algorithm": None}), 'there is no "algorithm"; the choices are bfs, dfs'),
        (file_with({"order": "rdlu"}), '"rdlu"; it must be the capitals R, D, L and U, once each$'),
        (file_with({"clouds": None}, clouds=[[0, 1]]), 'move "clouds" inside "task"'),
        (file_with({}, grid=["1?1", "111"]), "must be the true board"),
        (file_with({}, grid=["1?3", "2.."]), "must be the true board"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(text)


def test_an_optional_field_outside_its_section_gets_a_note():
    assert 'move "order" inside "task"' in read_text(file_with({}, order="DRUL")).notes


def test_the_clouds_of_one_row_are_written_on_one_line_up_to_eight():
    level = level_of("1" * 9 + "/" + "0" * 9, task=Clouds("dfs", tuple(product((0, 1), range(9)))))
    lines = [line.strip() for line in dumps(level).splitlines()]
    assert [line.count("[") for line in lines if line.startswith("[")] == [8, 1, 8, 1]
    assert read_text(dumps(level)).content == level


@pytest.mark.parametrize(
    ("level", "status", "findings"),
    [
        (LOW_CLOUD, 0, ["proved: Only one filling fits."]),
        (
            level_of("11/00", task=Clouds("dfs", ((0, 1), (1, 0)))),
            1,
            ["wrong: A second filling fits. It has land at [1, 0], and water at [0, 1]."],
        ),
        (level_of("10", task=Clouds("dfs", ((0, 1),))), 0, ["note: The clouds hide no land"]),
        (level_of("11", task=Clouds("dfs", ())), 1, ["wrong: There are no clouds"]),
        (
            level_of("101", task=Clouds("dfs", ((0, 2),))),
            0,
            ["proved:", "note: An island is wholly hidden, at [0, 2]."],
        ),
    ],
)
def test_check_judges_the_fillings(level, status, findings, islands, tmp_path):
    save(tmp_path / "a.json", level)
    returned, out, err = islands("check", "a.json")
    assert returned == status
    for finding in findings:
        assert finding in (err if status else out)


def test_share_warns_of_a_second_filling_and_still_prints_the_code(islands, tmp_path):
    ambiguous = level_of("11/00", title="Mist", task=Clouds("dfs", ((0, 1), (1, 0))))
    save(tmp_path / "a.json", pack := Pack((LOW_CLOUD, ambiguous)))
    status, out, err = islands("share", "a.json")
    assert (status, read_text(out).content) == (0, pack)
    assert '"Mist": wrong: A second filling fits.' in err
    assert "Low cloud" not in err


def test_check_says_when_a_level_needs_trial_and_when_it_gives_up(islands, tmp_path, monkeypatch):
    save(tmp_path / "a.json", LOW_CLOUD)
    monkeypatch.setattr("game.puzzles.clouds.reasoning.MOST_CELLS_CHARTED", 0)
    status, out, _ = islands("check", "a.json")
    assert (status, ": proved:" in out, "note: Simple steps did not" in out) == (0, True, True)
    monkeypatch.setattr("game.puzzles.clouds.fillings.BUDGET", 1)
    status, out, _ = islands("check", "a.json")
    assert (status, ": proved:" in out, ": unproved: No second filling" in out) == (0, False, True)


def test_suggested_clouds_make_a_fair_puzzle_or_are_left_alone():
    cloudless = Clouds("bfs", ())
    task = finish(with_suggested_clouds(LOW_CLOUD.grid, cloudless))
    assert len(task.clouds) >= 8
    assert finish(review_clouds(LOW_CLOUD.grid, task)).tone == "good"
    assert finish(with_suggested_clouds(Grid.parse("101"), cloudless)) == cloudless


def test_a_worksheet_has_the_rule_and_the_visible_numbers_and_its_key_has_all(tmp_path):
    task = Clouds("bfs", ((0, 2), (0, 3), (1, 3)), "DRUL")
    export(level_of("1111111/0000000", title="Bar", task=task), tmp_path / "a.pdf")
    sheet, key = (
        " ".join(PdfReader(tmp_path / name).pages[0].extract_text().split())
        for name in ("a.pdf", "a-key.pdf")
    )
    for words in ("hide 2 land cells", "breadth-first", "down, right, up, left", "1 2 5 6 7"):
        assert words in sheet
    for words in ("may hide water", "Shade the hidden land", "starting again at 1"):
        assert words in sheet
    assert "1 2 3 4 5 6 7" in key
    assert "Distinct shapes 1" in key
    assert "Another filling" not in key


def test_the_key_rings_where_a_second_filling_differs_and_gives_its_count():
    level = level_of("11011/00000", task=Clouds("dfs", ((0, 1), (1, 0))))
    question, answer = finish(printing_of(level).printed())
    assert (question.ringed, answer.ringed) == (set(), {(0, 1), (1, 0)})
    assert answer.boxes == (("Distinct shapes", "1"),)
    assert answer.lines[-1].text.endswith("in the ringed cells, and has 2 distinct shapes.")


def test_a_puzzle_with_nothing_beside_it_has_more_than_half_the_width_for_its_words(tmp_path):
    export(level_of("111", task=Clouds("dfs", ((0, 1),))), tmp_path / "a.pdf")
    lines = PdfReader(tmp_path / "a.pdf").pages[0].extract_text().splitlines()
    assert any(line.startswith("The clouds hide") and "Shade the" in line for line in lines)


def test_a_familys_letter_leaves_the_1_of_its_island_in_sight(player):
    player.open(Edit(level_of("000/011", task=Clouds("dfs", ((1, 2),)))))
    player.wait(0.5)  # for the islands to be found
    frame = player.app.frame
    middle = frame.rect(player.screen.editor_board.board.camera.box_of((1, 1)))
    middle.scale_by_ip(0.15)

    def pixels():
        """Return the pixels in the middle of the island's first cell."""
        return pygame.image.tobytes(player.window.surface.subsurface(middle), "RGB")

    with_letter = pixels()
    player.press("a")
    assert pixels() == with_letter


def test_the_classroom_shows_the_search_that_numbers_the_level(player):
    player.open(Teach(replace(LOW_CLOUD, task=replace(LOW_CLOUD.task, algorithm="bfs"))))
    assert "Breadth-first search tries" in player.text
    player.press("g")
    assert "BFS tries" in player.text


@pytest.mark.parametrize(
    ("miss", "advice"),
    [
        (
            Miss("land that makes the 4 come 3rd", TOO_SOON, ((1, 3),)),
            "must find more land",
        ),
        (Miss("too much land", WRONG_TOTAL), "The total is a clue too"),
        (Miss("4", MISCOUNT), "but counted 4."),
    ],
)
def test_a_class_miss_is_taught_from_the_results(miss, advice, player):
    pack = Pack((LOW_CLOUD,), "Week 5", id="week-5")
    receive(player, pack).paste(code("Ada", Attempt((miss,), points=0), pack=pack))
    player.press("enter", "enter")
    with player.revealing(advice):
        player.press("pagedown")
    assert player.screen.room.puzzle.sky.named == set(miss.islands)
