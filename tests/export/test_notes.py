"""The teacher's notes: what they hold, how they are asked for, and where they never go."""

from dataclasses import replace
from typing import get_args

import pytest
from pypdf import PdfReader

from game.cli import main
from game.core.level import Pack, Stage, View
from game.export.pdf.pages import FOOTER_HEIGHT
from game.features.classroom.state.lesson import ready_lesson
from game.puzzles.terraform.rules import Terraform
from game.screens.requests import Export, Teach
from tests.export.exporting import export, words
from tests.player import level_of, save

NOTES = "Ask: Who is alike?\nListen for: The outer two."
STOP = level_of(
    "10101/00100",
    title="Three",
    takeaway="Twins count once.",
    stage=Stage(view="board", caption="Look hard.", notes=NOTES),
)


def notes_of(folder, *stops):
    """Export the notes of some stops into a folder, and return the file's path."""
    return export(Pack(stops), folder / "notes.pdf", notes=True)


def with_notes(notes):
    """Return `STOP` with other notes."""
    return replace(STOP, stage=replace(STOP.stage, notes=notes))


def pictures_in(path):
    """Return every picture in a PDF file, as Pillow images."""
    return [each.image for page in PdfReader(path).pages for each in page.images]


def test_a_stop_has_its_picture_and_all_of_its_words_in_one_file(tmp_path):
    path = notes_of(tmp_path, STOP)
    assert list(tmp_path.iterdir()) == [path]
    assert (
        "1 Three Caption Look hard. Ask Who is alike? Listen for The outer two. "
        "Closing remark Twins count once."
    ) in words(path)
    (picture,) = pictures_in(path)
    assert picture.size == (1920, 1080)
    assert min(picture.getpixel((2, 2))) > 200  # the light theme


def test_labels_are_found_within_a_line_and_other_words_are_kept(tmp_path):
    notes = "They may ask: why? - ask: <b>Кто</b> & (how)? LISTEN FOR: 100% \\ no."
    assert "Notes They may ask: why? Ask <b>Кто</b> & (how)? Listen for 100% \\ no." in words(
        notes_of(tmp_path, with_notes(notes))
    )


@pytest.mark.parametrize("between", ["\n", "\f", " ", "\nAsk: "], ids=ascii)
def test_long_notes_are_printed_whole_and_keep_above_the_footer(tmp_path, between):
    parts = [f"w{number}" for number in range(2000 // (4 + len(between)))]
    path = notes_of(tmp_path, with_notes(between.join(parts)))
    found, heights = [], []

    def note(text, _, matrix, *__):
        """Record the parts in a piece of text, and how high on its page it is."""
        if own := [word for word in text.split() if word in parts]:
            found.extend(own)
            heights.append(matrix[5])

    for page in PdfReader(path).pages:
        page.extract_text(visitor_text=note)
    assert found == parts
    assert min(heights) > FOOTER_HEIGHT


@pytest.mark.slow
@pytest.mark.parametrize("rows", ["110/001", "000"])
def test_a_stop_of_any_view_has_a_picture_though_it_has_no_notes(tmp_path, rows):
    stops = [level_of(rows, title=view, stage=Stage(view=view)) for view in get_args(View)]
    assert len(pictures_in(notes_of(tmp_path, *stops))) == len(stops)


@pytest.mark.parametrize("stage", [None, Stage(view="puzzle")], ids=["no stage", "puzzle view"])
def test_a_puzzle_is_pictured_with_its_question_and_then_answered(tmp_path, printed, stage):
    path = notes_of(tmp_path, level_of("11011/10010/00010", task=Terraform(1, 1), stage=stage))
    assert "Flip cells to make exactly 1 distinct shape. Par: 1 flip." in printed()
    assert "Stop 1: the answer" in words(path)
    assert "raise row 0, column 2" in words(path)


@pytest.mark.slow
def test_no_other_export_shows_the_notes(tmp_path, printed):
    for name, options in (("a.pdf", {}), ("a.png", {}), ("b.png", {"solved": True}), ("a.gif", {})):
        export(STOP, tmp_path / name, **options)
    shown = " ".join([*printed(), words(tmp_path / "a.pdf"), words(tmp_path / "a-key.pdf")])
    assert ("Look hard." in shown, "alike" in shown, "outer two" in shown) == (True, False, False)


@pytest.mark.slow
def test_the_command_prints_the_ready_made_lesson_by_name(tmp_path, capsys):
    path = tmp_path / "notes.pdf"
    assert main(["export", "lesson", "--notes", "--paper", "letter", "-o", str(path)]) == 0
    assert capsys.readouterr().out.splitlines() == [str(path)]
    assert len(pictures_in(path)) == len(ready_lesson().levels)
    assert PdfReader(path).pages[0].mediabox.height == 792


def test_a_file_named_lesson_is_used_in_place_of_the_ready_made_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "lesson", STOP)
    assert main(["export", "lesson", "--notes", "-o", "a.pdf"]) == 0
    assert "Who is alike?" in words(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.png", [], "--notes makes a PDF"),
        ("a.json", [], "--notes makes a PDF"),
        ("a.pdf", ["--tracing"], "--tracing cannot be used with --notes"),
        ("a.pdf", ["--solved"], "--solved cannot be used with --notes"),
        ("a.pdf", ["--theme", "dark"], "--theme cannot be used with --notes"),
        ("a.pdf", ["--algorithm", "bfs"], "--algorithm cannot be used with --notes"),
    ],
)
def test_the_command_refuses_what_does_not_suit_notes(tmp_path, capsys, name, options, message):
    assert main(["export", "lesson", "--notes", "-o", str(tmp_path / name), *options]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / name).exists()


@pytest.mark.slow
def test_the_classroom_exports_the_notes_of_the_whole_lesson(player, home):
    player.open(Teach()).press("ctrl+e")
    player.click("Worksheet")
    player.click("A new set")
    player.click("Notes")
    player.click("Export")
    (path,) = (home / "exports").iterdir()
    assert path.name == "counting-distinct-islands-notes.pdf"
    assert len(pictures_in(path)) == len(ready_lesson().levels)


@pytest.mark.parametrize(
    ("request_", "is_offered"),
    [
        (Export(Pack((STOP, STOP))), True),
        (Export(Pack((STOP, STOP)), hides_answers=True), False),
        (Export(level_of("1")), False),
    ],
)
def test_notes_are_offered_for_a_lesson_whose_answers_may_be_seen(player, request_, is_offered):
    assert ("Notes" in player.open(request_).text) == is_offered
