"""The teacher's side of homework: a class's results, in the window and by `islands results`."""

import csv
import io
import shutil
import sys
from dataclasses import replace
from itertools import permutations

import pytest

from game.cli import main
from game.core.jobs import finish
from game.core.level import Pack
from game.features.homework.app_hooks import homework_of
from game.features.homework.state.results import results_of
from game.features.homework.state.summary import common_mistakes
from game.files.levels.share import encode as share
from game.files.saves.documents import my_levels_folder, save_new
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.table import CAUSES, KINDS
from tests.features.homework.classes import (
    CORNERS,
    MIRRORS,
    NOON,
    WEEK,
    a_year,
    attempt_at,
    code,
    hand_in,
    receive,
    thirty,
)
from tests.layout import layout_faults
from tests.paths import SAMPLES
from tests.player import save

RIGHT = attempt_at(MIRRORS)
OLDER = replace(WEEK, levels=(CORNERS, MIRRORS))
OTHER = Pack((MIRRORS,), "Week 2")


@pytest.fixture
def teacher(start, home):
    """Return a player whose own levels include the pack that was set as homework."""
    finish(save_new(my_levels_folder(home), WEEK))
    return start()


def rows_of(path):
    """Return a saved sheet's rows, each as a dictionary by heading."""
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"))))


def standings(*hand_ins):
    """Return each student's name and points, checking that the order of arrival does not matter."""
    outcomes = set()
    for order in permutations(hand_ins):
        students = [student for results in results_of(order) for student in results.students]
        outcomes.add(tuple((student.name, student.latest.points) for student in students))
    (outcome,) = outcomes
    return list(outcome)


def test_a_repeat_counts_once_a_later_one_replaces_and_namesakes_stay_two():
    early, late = hand_in("Ada"), hand_in("Ada", RIGHT, time=NOON + 1)
    namesake = hand_in("Ada", student="other")
    assert standings(early, late, late, namesake) == [("Ada", 100), ("Ada", 0)]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("ada", "Ada Lovelace", 1),
        ("Lovelace, Ada", "Ada Lovelace", 1),
        ("Zoe Muller", "Zoë Müller", 1),
        ("Mario Rossi", "Maria Rossi", 2),
        ("मीना", "मोना", 2),
        ("Ada Lovelace", "Tom Lovelace", 2),
        ("Student 1012", "Student 1013", 2),
    ],
)
def test_a_mended_name_is_one_student_and_a_shared_folder_is_two(first, second, count):
    found = standings(hand_in(first, student="x"), hand_in(second, student="x", time=NOON + 1))
    assert len(found) == count
    assert (second, 0) in found


def test_a_pack_that_is_used_again_keeps_last_weeks_results():
    found = results_of([hand_in("Ada", pack=OLDER), hand_in("Ada", time=NOON + 1)], [WEEK])
    assert [(results.levels, results.is_current) for results in found] == [
        (WEEK.levels, True),
        (OLDER.levels, False),
    ]


def test_a_late_hand_in_brings_no_name_to_the_projector(teacher):
    teacher.paste("\n".join(thirty()))
    teacher.press("enter")
    teacher.paste(f"{code('Abe')} {code('Torn')[:-9]}")
    assert "1 new student; 1 damaged" in teacher.text
    with teacher.revealing("Torn"):
        teacher.press("enter")
    teacher.press("escape")
    with teacher.revealing("Abe"):
        teacher.press("n")


def test_a_folder_given_to_test_my_code_is_not_taken_for_hand_ins(player, tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "ada.py").write_text("def numDistinctIslands(grid): return 0")
    (folder / "ada.txt").write_text(code("Ada"))
    player.press("j")
    player.drop(folder)
    assert player.screen_name == "ClassScreen"


def test_a_mistake_counts_each_student_once_and_points_to_its_worst_level():
    slip = Attempt((Miss("2", "mirrored"), Miss("sorting AAB", "mirrored")))
    bare = Attempt((Miss("7"),))
    class_ = [hand_in("A", slip, slip), hand_in("B", bare, slip), hand_in("C", bare, bare, slip)]
    mistakes = common_mistakes(results_of(class_, [WEEK])[0])
    assert [(mistake.headline, mistake.where) for mistake in mistakes] == [
        ("3 of 3 counted mirror images as the same.", "2 of them on level 2, Corners"),
        ("2 of 3 answered 7.", "On level 1, Mirrors"),
        ("1 of 3 answered 7.", "On level 2, Corners"),
    ]


def test_no_two_kinds_mean_different_things_by_a_cause_and_each_has_words():
    assert all(kind.causes.items() <= CAUSES.items() for kind in KINDS.values())
    assert all(CAUSES.values())


def test_a_paste_on_any_screen_collects_and_survives_a_restart(teacher, start):
    codes = thirty()
    teacher.paste("\n".join(codes[:20]))
    assert "20 new students." in teacher.text
    teacher.paste("\n".join(codes[15:]))
    assert "10 new students; 5 repeated or out of date." in teacher.text
    assert [layer.screen.name for layer in teacher.app.stack.layers] == ["Title", "Results"]
    later = start()
    later.press("r")
    assert "30 students" in later.text
    assert "11 of 30 counted mirror images as the same." in later.text
    assert "4 of 30 joined land at corners." in later.text
    assert "63%" in later.text  # right first time on the first level


def test_names_can_be_hidden_before_the_class(teacher, start):
    teacher.paste("\n".join(thirty()))
    teacher.press("n")
    later = start()
    later.press("r")
    with later.revealing("Ada K"):
        later.press("n")


def test_the_sample_results_open_whole(start, home):
    home.mkdir()
    shutil.copy(SAMPLES / "results-1.json", home / "results.json")
    player = start()
    player.press("r")
    assert "Zoë Müller" in player.text


def test_one_key_teaches_the_islands_concerned_and_no_name_is_shown(teacher):
    receive(teacher)  # so that the level has a score to warn about
    teacher.paste("\n".join(thirty()))
    with teacher.hiding("Ada K"):
        teacher.press("enter", "enter")
    level = teacher.screen.room.level
    assert (level.grid, level.stage.ringed) == (MIRRORS.grid, ((0, 0), (0, 3)))
    assert "11 of 30 counted mirror images as the same." in teacher.text
    teacher.click("back")
    assert teacher.screen_name == "ResultsScreen"
    with teacher.revealing("Ada K"):
        teacher.press("n")
    teacher.press("down", "enter", "enter")
    assert teacher.screen.room.level.grid == CORNERS.grid


@pytest.mark.parametrize("key", ["enter", "c"])
def test_teaching_an_unsolved_level_asks_first_and_marks_it_only_on_a_yes(player, key):
    receive(player).paste(code("Me", Attempt((Miss("2"),))))
    progress, homework = player.app.services.progress, homework_of(player.app.services)
    with player.revealing("If this is homework, your teacher will see"):
        player.press(key)
    player.press("escape")
    assert player.screen_name == "ResultsScreen"
    assert not any(map(homework.has_seen, WEEK.levels))
    player.press(key, "enter")
    assert player.screen_name == "ClassroomScreen"
    assert [level for level in WEEK.levels if progress.of(level).shown] == [MIRRORS]


def test_a_teacher_with_no_score_at_stake_is_not_asked(teacher):
    teacher.paste("\n".join(thirty()))
    teacher.press("enter")
    assert teacher.screen_name == "ClassroomScreen"


def test_a_bare_number_is_taught_by_the_likeliest_mistake_that_gives_it(teacher):
    teacher.paste(code("Ada", Attempt((Miss("2"),))))
    teacher.press("enter", "end")
    assert "The ringed islands differ, so both count." in teacher.text
    assert "2 is what you get if mirror images count as the same" in teacher.text
    assert teacher.screen.room.level.stage.ringed == ((0, 0), (0, 3))


@pytest.mark.parametrize("index", range(4))
def test_any_miss_on_any_level_can_be_taught(teacher, index):
    odd = Attempt((Miss("9" * 80, "unheard-of", ((-5, 10**6), (2, 2))),))
    teacher.paste(code("Eve", *[Attempt()] * index, odd))
    teacher.press("enter", "pagedown")
    assert teacher.screen.room.level.grid == WEEK.levels[index].grid


def test_a_pack_that_is_not_here_is_asked_for_and_then_taught(player):
    player.paste("\n".join(thirty()))
    player.press("enter")
    assert "not in My levels" in player.text
    player.press("escape")
    player.paste(finish(share(WEEK)))
    player.press("enter")
    assert player.screen_name == "ClassroomScreen"


def test_other_packs_and_copies_are_kept_apart_and_a_damaged_one_is_named(teacher):
    strays = [code("Old Hand", RIGHT, pack=OLDER), code("Lost", pack=OTHER), code("Torn")[:-9]]
    teacher.paste("\n".join([*strays, *thirty()]))
    assert '"Torn" is damaged' in teacher.text
    assert "30 new students; 2 for another pack or copy, kept apart; 1 damaged" in teacher.text
    teacher.press("escape")
    assert "30 students" in teacher.text
    teacher.press("p")
    listed = teacher.screen.dialog._all_results
    teacher.click(next(f"pack {n}" for n in range(3) if listed[n].is_current is False))
    assert "an older copy" in teacher.text
    assert "Old Hand  ·  Level 1, Corners" in teacher.text


def test_a_tile_tells_its_story_by_mouse_and_by_keys(teacher):
    teacher.paste("\n".join(thirty()))
    teacher.click("student 1")
    teacher.press("home", "left", "left", "left", "right")
    assert "Ada K  ·  Level 2, Corners" in teacher.text
    assert "Joined land at corners." in teacher.text


def test_removing_a_student_takes_their_earlier_hand_ins_too(teacher, start):
    teacher.paste(" ".join([code("Ada"), code("Ada", RIGHT, time=NOON + 1), code("Bo")]))
    with teacher.hiding("Ada"):
        teacher.press("delete", "enter")
    later = start()
    later.press("r")
    assert "1 student" in later.text


def test_what_is_no_hand_in_is_told_so_on_the_results_screen(player):
    player.press("r")
    player.paste("Dear teacher, 101 010")
    assert "The clipboard: it holds no hand-in" in player.text


def test_a_typed_path_brings_hand_ins_to_the_screen_that_asked(teacher, tmp_path):
    (tmp_path / "form.csv").write_text("\n".join(thirty()))
    teacher.press("r", "ctrl+o")
    teacher.type(str(tmp_path / "form.csv"))
    teacher.press("enter")
    assert "30 students" in teacher.text
    assert len(teacher.app.stack.layers) == 2


def test_a_large_class_on_a_long_pack_scrolls_both_ways(player, home):
    levels = [each.level for each in player.app.services.campaign_levels()[:3]]
    pack = Pack(tuple(levels * 10), "Long")
    player.paste("\n".join(a_year(pack, 300)))
    player.click("student 3")
    player.press("end", *["right"] * 30)
    assert "Level 30" in player.text
    assert player.control("student 299")
    assert layout_faults(player.app.frame) == []


def test_the_window_and_the_command_write_one_sheet(teacher, home, tmp_path, capsys):
    (codes := tmp_path / "codes.txt").write_text("\n".join(thirty()))
    save(tmp_path / "week.json", WEEK)
    teacher.drop(codes)
    teacher.press("s", "c")
    sheet = tmp_path / "out.csv"
    assert (
        main(["results", str(codes), "--pack", str(tmp_path / "week.json"), "-o", str(sheet)]) == 0
    )
    assert sheet.read_bytes() == (home / "exports" / "week-3-results.csv").read_bytes()
    assert (
        "11 of 30 counted mirror images as the same. On level 1, Mirrors."
        in capsys.readouterr().out
    )
    rows = rows_of(sheet)
    assert (len(rows), rows[3]["Name"], rows[3]["Points"]) == (30, "Björn K", "170")
    assert rows[3]["Level 1, Mirrors: answers"] == "2 (wrong), then sorting ABBAC (right)"
    assert rows[3]["Level 1, Mirrors: mistakes"] == "counted mirror images as the same"
    assert (rows[3]["Level 3, Bridge: points"], rows[3]["Level 3, Bridge: result"]) == (
        "",
        "not tried",
    )


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=HYPERLINK(1)", "'=HYPERLINK(1)"),
        ("@Ada", "'@Ada"),
        ("a;+1", "a;'+1"),
        ("007", "'007"),
        ("3/4", "'3/4"),
        ("12E3", "'12E3"),
        ("May 5", "'May 5"),
        ("TRUE", "'TRUE"),
        ("May", "May"),
        ("Maria 2", "Maria 2"),
        ('O\'Neil, "Jo"', 'O\'Neil, "Jo"'),
        ("علی\u200cرضا 李", "علی\u200cرضا 李"),
        ("\x1b[2JEve", "\\x1b[2JEve"),
    ],
)
def test_names_stay_text(name, cell, tmp_path, capsys):
    sheet, other = tmp_path / "out.csv", code(name, student="y", pack=OTHER, time=0)
    assert main(["results", code(name, student="x"), other, "-o", str(sheet)]) == 0
    assert [row["Name"] for row in rows_of(sheet)] == [cell]
    assert capsys.readouterr().err.replace("\n", "").isprintable()


def test_the_command_reads_the_rest_and_fails_for_a_damaged_one(tmp_path, monkeypatch, capsys):
    text = f"{code('Ada')}\n{code('Bo')[:-9]}\n{code('Cy', pack=OLDER, time=0)}"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert main(["results", "-", "missing.txt", "-o", str(sheet := tmp_path / "out.csv")]) == 1
    errors = capsys.readouterr().err
    assert 'Standard input, line 2: the hand-in of "Bo" is damaged' in errors
    assert "missing.txt" in errors
    assert "Kept apart: 1 student, for another copy of “Week 3”: Cy" in errors
    assert [row["Name"] for row in rows_of(sheet)] == ["Ada"]


def test_the_pack_named_wins_over_the_commonest(tmp_path, capsys):
    codes, sheet = [*thirty(), code("Lost", pack=OTHER)], tmp_path / "out.csv"
    assert main(["results", *codes, "--pack", finish(share(OTHER)), "-o", str(sheet)]) == 0
    assert [row["Name"] for row in rows_of(sheet)] == ["Lost"]
    assert main(["results", *codes, "--pack", finish(share(OLDER))]) == 1
    assert "no hand-in is for this copy of the pack" in capsys.readouterr().err


def test_the_sheet_never_replaces_a_form_and_is_not_read_back_as_one(tmp_path, capsys):
    (form := tmp_path / "form.csv").write_text(code("Ada"))
    assert main(["results", str(form), "-o", str(form)]) == 1
    assert form.read_text() == code("Ada")
    for _ in range(2):
        assert main(["results", str(tmp_path), "-o", str(tmp_path / "out.csv")]) == 0
    assert capsys.readouterr().err.count("holds") == 1


def test_the_command_replaces_only_its_own_sheet_unless_forced(tmp_path, capsys):
    sheet = tmp_path / "marks.csv"
    assert main(["results", code("Old", pack=OTHER), "-o", str(sheet)]) == 0
    command = ["results", code("Ada"), "-o", str(sheet)]
    assert (main(command), [row["Name"] for row in rows_of(sheet)]) == (0, ["Ada"])
    with_marks = sheet.read_bytes().replace(b"\r\n", b",Mark\r\n")
    of_code = b"file,verdict,cause,board,expected,got,line,entry,code,warnings\r\n"
    for theirs in (b"Name,Id,Points\r\nAda,1,9\r\n", with_marks, of_code):
        sheet.write_bytes(theirs)
        assert (main(command), sheet.read_bytes()) == (1, theirs)
        assert "--force" in capsys.readouterr().err
        assert (main([*command, "--force"]), len(rows_of(sheet))) == (0, 1)


def test_the_command_replaces_a_sheet_that_a_release_wrote(tmp_path):
    sample = SAMPLES / "results-sheet-1.csv"
    (sheet := tmp_path / "marks.csv").write_bytes(sample.read_bytes())
    assert main(["results", code("Zed"), "-o", str(sheet)]) == 0
    assert [row["Name"] for row in rows_of(sheet)] == ["Zed"]
