"""A stop is exported as the stage shows it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageSequence
from pypdf import PdfReader

from game.cli import main
from game.core.jobs import finish
from game.core.level import Guess, Level, Stage
from game.core.mistakes import MISTAKES
from game.drawing.board import HALO_ON_DARK
from game.drawing.stage.state.panels import PRESETS
from game.export import gif
from game.export.pdf.questions import printed_stop
from game.features.classroom.state.lesson import ready_lesson
from game.puzzles.generating.generator import generate_pack
from game.puzzles.staging import with_neighbour_order
from game.puzzles.terraform.rules import Terraform
from game.screens.requests import Export, Teach
from tests.export.exporting import colours_of, export, picture_at, words
from tests.player import level_of, save
from tests.strategies import grids, rules

STOPS = ready_lesson().levels
OFFSETS, BROKEN_KEY = STOPS[2], next(stop for stop in STOPS if stop.stage.mistake)


@pytest.fixture(autouse=True)
def few_frames(monkeypatch):
    """Make animations with far fewer frames than usual, to keep the tests quick."""
    monkeypatch.setattr(gif, "FRAME_MS", 250)


def sheets(content, folder, **options):
    """Export a worksheet into a folder, and return its text and that of its answer key."""
    export(content, folder / "a.pdf", overwrite=True, **options)
    return words(folder / "a.pdf"), words(folder / "a-key.pdf")


def test_an_animation_of_a_broken_key_runs_that_key_and_then_the_fix(tmp_path, printed):
    film = picture_at(export(BROKEN_KEY, tmp_path / "a.gif"))
    shown = " ".join(printed())
    for said in ("A popular shortcut", '"RD"', "counts 1 distinct shape, but", "The fix: "):
        assert said in shown
    held = [frame.info["duration"] >= 3000 for frame in ImageSequence.Iterator(film)]
    assert (held[0], held[-2:]) == (True, [True, True])


def test_an_animation_has_the_stops_offsets_and_keys(tmp_path, printed):
    export(OFFSETS, tmp_path / "a.gif")
    assert {"(1,0) − (0,1) = (1,-1)", "{(0,0), (1,-1), (1,0)}"} <= set(printed())


@pytest.mark.slow
def test_an_animation_of_hashing_tells_its_whole_story(tmp_path, printed):
    export(next(stop for stop in STOPS if stop.stage.view == "hashing"), tmp_path / "a.gif")
    shown = " ".join(printed())
    for said in ("What is this key's hash?", "keep only the hashes", "Can the set still find it?"):
        assert said in shown


def test_an_animation_has_the_rings_from_its_first_frame(tmp_path):
    stop = level_of("101", stage=Stage(view="board", ringed=((0, 2), (7, 7))))
    assert HALO_ON_DARK in colours_of(picture_at(export(stop, tmp_path / "a.gif")))


@pytest.mark.parametrize(("asked", "holder"), [(None, "Queue"), ("dfs", "Call stack")])
def test_a_stop_keeps_its_search_and_words_unless_another_is_named(
    tmp_path, printed, asked, holder
):
    stop = level_of("11", stage=Stage("bfs", "fill", "cell", "In rings."))
    export(stop, tmp_path / "a.gif", algorithm=asked)
    assert (holder in printed(), "In rings." in printed()) == (True, not asked)


def test_a_long_search_is_told_by_its_islands(tmp_path, printed):
    film = picture_at(export(level_of("/".join(["1" * 8] * 8), stage=Stage()), tmp_path / "a.gif"))
    assert "Filling the island that starts at (0,0)…" in printed()
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(film)) < 30_000


def test_pictures_of_a_broken_key_ask_its_question_and_give_its_count(tmp_path, printed):
    export(BROKEN_KEY, tmp_path / "a.png")
    export(BROKEN_KEY, tmp_path / "b.png", solved=True)
    shown = " ".join(printed())
    for said in ("Is that enough?", "Broken key: no backtrack", "counts 1 distinct shape, but"):
        assert said in shown


def test_the_lessons_worksheet_asks_each_stops_own_question(tmp_path):
    sheet, key = sheets(ready_lesson(), tmp_path)
    for stop in STOPS:
        assert stop.stage.caption in sheet
    assert sheet.count("Distinct shapes") == 2
    asked_and_answered = {
        "in the order that depth-first search finds them": "The stack remembers the way back.",
        "Write the offsets": "2: (0,0) (1,-1) (1,0)",
        "new to the set, or seen before?": "2 new (B), 3 seen (B)",
        "each one’s hash and bucket": "5: hash 4, bucket 4, 1 comparison, new",
        "Why does it skip each neighbour?": "left is already seen; up is off the board",
        "list them in BFS’s": "Stack 9 Queue 3",
        "Write the key of each": '1: "RD" 2: "RD"',
        "How many looks": "Here 96 At worst 200",
    }
    for question, answer in asked_and_answered.items():
        assert (question in sheet, answer in key, answer in sheet) == (True, True, False), question


@pytest.mark.parametrize(("order", "second"), [("RDLU", (0, 2)), ("DRUL", (1, 1))])
def test_an_answer_is_worked_out_for_the_stop_as_it_is(order, second):
    question, answer = finish(printed_stop(with_neighbour_order(STOPS[1], order)))
    assert (question.labels, answer.labels[second], len(answer.labels)) == ({(0, 1): "1"}, "2", 6)


@settings(max_examples=150)
@given(
    grids(5),
    rules,
    st.builds(
        Stage,
        st.sampled_from(["dfs", "bfs"]),
        st.sampled_from(sorted(PRESETS.keys() - {"puzzle"})),
        caption=st.sampled_from(["", "Why?"]),
        mistake=st.sampled_from([""] * 12 + list(MISTAKES)),
    ),
)
def test_any_stop_has_a_question_with_somewhere_to_answer_it(grid, rules, stage):
    question, answer = finish(printed_stop(Level(grid, rules=rules, stage=stage)))
    assert any(line.style == "task" for line in question.lines)
    assert question.boxes or question.ruled_lines or question.drawn_on
    assert [bool(value) for _, value in question.boxes] == [False] * len(answer.boxes)
    assert all(value for _, value in answer.boxes)


def test_ringed_islands_are_marked_on_paper(tmp_path):
    def drawing(*ringed):
        """Return the PDF drawing commands for a stop on which these cells are ringed."""
        sheets(level_of("101", stage=Stage(view="board", ringed=ringed)), tmp_path)
        return PdfReader(tmp_path / "a.pdf").pages[0].get_contents().get_data()

    assert drawing() == drawing((0, 1), (5, 5)) != drawing((0, 0))


def test_the_window_exports_in_the_teachers_language(player, home, printed):
    player.open(Teach()).press("c", "escape", "enter")
    player.open(Export(BROKEN_KEY))
    for kind in ("Animation", "Worksheet"):
        player.click(kind)
        player.click("Export")
        player.click("Export more")
    assert "onBoard" in printed()
    assert "void fill" in words(home / "exports" / "a-shorter-key.pdf")


def test_the_hashing_question_shows_its_keys_and_counts_both_kinds_of_comparison():
    stop = level_of("1101011011/0001000010", stage=Stage(view="hashing"))
    question, answer = finish(printed_stop(stop))
    assert "2: (0,0) (1,0)" in "\n".join(line.text for line in question.lines)
    assert answer.lines[0].text.splitlines() == [
        "1: hash 1, bucket 1, 0 comparisons, new",
        "2: hash 1, bucket 1, 1 comparison, new",
        "3: hash 1, bucket 1, 1 comparison, seen",
        "4: hash 2, bucket 2, 0 comparisons, new",
    ]
    assert answer.boxes == (("The set", "2"), ("A list", "4"))


def test_a_key_too_long_to_add_up_gets_another_question(tmp_path):
    sheet, _ = sheets(level_of("1" * 20, stage=Stage(view="hashing")), tmp_path)
    assert "new to the set, or seen before?" in sheet


def test_the_code_question_shows_the_line_that_files_a_key(tmp_path):
    sheet, _ = sheets(level_of("11", stage=Stage(caption="Read this.")), tmp_path)
    assert "shapes.add(frozenset(shape))" in sheet


def test_the_island_to_number_is_not_one_whose_only_cell_is_numbered_already(tmp_path):
    sheet, _ = sheets(level_of("10111", stage=Stage(view="fill")), tmp_path)
    assert "the cells of the island at (0,2)" in sheet


@pytest.mark.slow
@pytest.mark.parametrize("task", [Guess(), Terraform(1, 1)], ids=["guess", "terraform"])
@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.pdf"])
def test_a_puzzle_stop_is_exported_as_its_puzzle(tmp_path, task, name):
    puzzle = level_of("1101", task=task)
    stop = replace(puzzle, stage=Stage(view="puzzle", notes="Ask: Why?"))
    plain = export(puzzle, tmp_path / name).read_bytes()
    assert export(stop, tmp_path / name, overwrite=True).read_bytes() == plain


@pytest.mark.parametrize("flags", [[], ["--title", "Week 3"]], ids=str)
def test_a_generated_packs_seed_is_on_its_answer_key_only(tmp_path, flags):
    save(source := tmp_path / "set.json", finish(generate_pack(48151, 1, 2)))
    assert main(["export", str(source), "-o", str(tmp_path / "a.pdf"), *flags]) == 0
    assert "seed 48151" in words(tmp_path / "a-key.pdf")
    assert "48151" not in words(tmp_path / "a.pdf") + str(PdfReader(tmp_path / "a.pdf").metadata)


@pytest.mark.parametrize("kind", ["terraform", "steer"])
def test_no_other_kind_prints_its_seed_on_the_sheet(tmp_path, capsys, kind):
    assert main(["generate", "--kind", kind, "--seed", "48151", "--count", "2"]) == 0
    (source := tmp_path / "set.json").write_text(capsys.readouterr().out, "utf-8")
    assert main(["export", str(source), "-o", str(tmp_path / "a.pdf")]) == 0
    assert "seed 48151" in words(tmp_path / "a-key.pdf")
    assert "48151" not in words(tmp_path / "a.pdf")


def test_a_worksheets_file_name_has_no_seed(player):
    player.open(Export(finish(generate_pack(48151, 1, 2)))).click("Worksheet")
    assert "Makes uncharted-waters-difficulty-1.pdf" in player.text
    player.click("A new set")
    assert "Makes worksheet-difficulty-3.pdf" in player.text
