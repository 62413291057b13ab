"""Carrying out an export order: pictures, animations, and the files that they go to."""

import random
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat
from pypdf import PdfReader

from game.core.errors import BadInput
from game.core.jobs import finish
from game.core.level import Pack, Stage
from game.export import gif, poster, run
from game.export.gif_file import GifFile, shared_palette
from game.export.order import ExportOrder, NewSet
from game.export.run import run_order
from game.files.reader import read_path
from game.puzzles.fool.rules import Fool
from game.puzzles.terraform.rules import Terraform
from game.widgets.theme import DARK, LIGHT, label_colour
from tests.export.exporting import colours_of, export, picture_at
from tests.player import level_of

CORNERS = level_of("11011/10000/00001/11011", title="Four corners")


def noise(side):
    """Return a square level of random land, which is the same every time."""
    dice = random.Random(1)
    rows = ("".join("01"[dice.random() < 0.45] for _ in range(side)) for _ in range(side))
    return level_of("/".join(rows))


def test_a_puzzle_picture_asks_the_question_and_hides_the_answer(tmp_path, printed):
    colours = colours_of(picture_at(export(CORNERS, tmp_path / "a.png")))
    assert DARK.turf in colours
    assert label_colour(0) not in colours
    assert "How many distinct shapes are there?" in printed()


def test_a_solved_picture_has_a_colour_and_a_card_for_each_family(tmp_path, printed):
    colours = colours_of(
        picture_at(export(CORNERS, tmp_path / "a.PNG", solved=True, theme="light"))
    )
    assert [label_colour(n) in colours for n in range(4)] == [True, True, True, False]
    assert LIGHT.page in colours
    assert {"A", "B", "C", "4 islands, 3 distinct shapes."} <= set(printed())


@pytest.mark.parametrize("level", [noise(50), level_of("1011" * 50), level_of("0"), level_of("1")])
def test_a_solved_picture_shows_every_card(tmp_path, printed, level):
    export(level, tmp_path / "a.png", solved=True)
    cards = [text for text in printed() if text.startswith("×")]
    assert len(cards) == finish(poster.answer_to(level)).solution.distinct


def test_a_task_is_answered_by_a_board_that_does_it():
    terraformed = finish(poster.answer_to(level_of("1101", task=Terraform(1, 1))))
    assert (terraformed.solution.distinct, len(terraformed.flips)) == (1, 1)
    trick = finish(poster.answer_to(level_of("000/000/000", task=Fool("area"))))
    assert trick.caption.startswith("The bot counts 1. In truth: 2 islands, 2 distinct")
    hopeless = finish(poster.answer_to(level_of("10", task=Terraform(5, 1))))
    assert hopeless.caption.startswith("No solution was found")


def test_an_animation_runs_from_the_question_to_the_answer_in_true_colours(tmp_path):
    film = picture_at(export(level_of("1011"), tmp_path / "a.gif"))
    assert film.info["loop"] == 0
    first = colours_of(film)
    assert {DARK.page, DARK.sea, DARK.turf, DARK.sand} <= first
    assert label_colour(0) not in first
    film.seek(film.n_frames - 1)
    assert {label_colour(0), label_colour(1), DARK.accent} <= colours_of(film)
    assert film.info["duration"] >= 3000


@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
def test_an_animation_shows_the_search_that_was_asked_for(
    tmp_path, monkeypatch, printed, algorithm
):
    monkeypatch.setattr(gif, "FRAME_MS", 1000)
    export(level_of("111/111"), tmp_path / "a.gif", algorithm=algorithm)
    assert any(text.startswith({"dfs": "Depth", "bfs": "Breadth"}[algorithm]) for text in printed())


def test_an_animation_follows_the_order_of_a_stop(tmp_path, monkeypatch, printed):
    monkeypatch.setattr(gif, "FRAME_MS", 200)
    stage = Stage(view="compare", step="cell", order="DRUL")
    export(level_of("11/10", stage=stage), tmp_path / "a.gif")
    assert "Cell number 2 is (1,0) for both searches." in printed()


@pytest.mark.slow
def test_a_busy_animation_drops_frames_to_keep_within_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(gif, "FRAME_MS", 800)
    free = export(noise(50), tmp_path / "free.gif")
    limit = free.stat().st_size * 9 // 10
    monkeypatch.setattr(gif, "MOST_BYTES", limit)
    monkeypatch.setattr(gif, "LAST_FRAME_BYTES", limit // 2)
    tight = export(noise(50), tmp_path / "tight.gif")
    assert tight.stat().st_size <= limit
    films = [picture_at(free), picture_at(tight)]
    lengths = [
        sum(frame.info["duration"] for frame in ImageSequence.Iterator(film)) for film in films
    ]
    assert lengths[0] == lengths[1] <= 30_000
    assert not ImageChops.difference(*(film.convert("RGB") for film in films)).getbbox()


def test_frames_made_of_changes_decode_to_the_pictures_that_were_given():
    ramp = Image.linear_gradient("L").convert("RGB")
    marked = ramp.copy()
    marked.paste(DARK.cursor, (40, 40, 90, 60))
    file = GifFile(shared_palette([ramp, marked], [DARK.cursor]), ramp, 100)
    for picture in (marked, marked, ramp):
        file.add(picture, 40)
    film = Image.open(BytesIO(file.finish()))
    frames = [
        (frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(film)
    ]
    assert [duration for _, duration in frames] == [100, 80, 40]
    for (decoded, _), given in zip(frames, (ramp, marked, ramp), strict=True):
        assert max(ImageStat.Stat(ImageChops.difference(decoded, given)).mean) < 4
    assert frames[1][0].getpixel((50, 50)) == DARK.cursor


def test_a_new_set_becomes_a_worksheet_and_a_key(tmp_path):
    export(NewSet(7, 1, 2), tmp_path / "week 1.pdf", paper="letter")
    sheet, key = (PdfReader(tmp_path / name).pages[0] for name in ("week 1.pdf", "week 1-key.pdf"))
    assert sheet.mediabox.width == 612
    assert "difficulty 1" in sheet.extract_text()
    assert ["seed 7" in page.extract_text() for page in (sheet, key)] == [False, True]
    assert "seed" not in PdfReader(tmp_path / "week 1.pdf").metadata.title
    assert "Answer key" in key.extract_text()


@pytest.mark.parametrize("content", [CORNERS, Pack((CORNERS, level_of("1")), "Мой набор", id="x")])
def test_json_reads_back_as_it_was(tmp_path, content):
    assert read_path(export(content, tmp_path / "a.json")).content == content


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.pdf", "a.json"])
def test_a_job_that_is_cancelled_leaves_the_old_file_and_nothing_else(tmp_path, name):
    (path := tmp_path / name).write_text("old")
    job = run_order(ExportOrder(CORNERS, path, overwrite=True))
    for _ in range(1 if name == "a.json" else 2):
        next(job)
    job.close()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, "old")]


def test_a_file_that_appears_during_the_job_is_not_replaced(tmp_path):
    job = run_order(ExportOrder(CORNERS, tmp_path / "a.pdf"))
    next(job)
    (tmp_path / "a-key.pdf").write_text("mine")
    with pytest.raises(BadInput, match="already exists"):
        finish(job)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("existed", [False, True])
def test_a_worksheet_is_never_left_beside_the_wrong_key(tmp_path, monkeypatch, existed):
    write = run.write_atomically

    def fill_the_disk(path, data):
        if "key" in path.name:
            raise OSError(28, "No space left on device")
        write(path, data)

    monkeypatch.setattr(run, "write_atomically", fill_the_disk)
    if existed:
        (tmp_path / "a.pdf").write_text("old")
    with pytest.raises(BadInput, match=r"a-key\.pdf: it cannot be written: No space"):
        export(CORNERS, tmp_path / "a.pdf", overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == (["old"] if existed else [])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing/a.png", "there is no folder"),
        ("folder.png", "it is a folder"),
        ("a.jpg", "must end in"),
        ("x" * 300 + ".json", "cannot be written"),
    ],
)
def test_a_bad_destination_is_explained(tmp_path, name, cause):
    (tmp_path / "folder.png").mkdir()
    with pytest.raises(BadInput, match=cause):
        export(CORNERS, tmp_path / name, overwrite=True)
