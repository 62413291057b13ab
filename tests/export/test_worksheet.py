"""What a worksheet and its answer key say, and how they are laid out."""

import io
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import groupby, pairwise

import pytest
from hypothesis import given
from PIL import Image, ImageOps
from pypdf import PdfReader

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level, Pack, Stage
from game.core.mistakes import BOTS
from game.core.rules import Rules
from game.export.pdf.coast import UNIT, coasts
from game.export.pdf.text import MISSING_NOTE
from game.export.pdf.worksheet import SheetOptions, worksheets
from game.features.classroom.state.lesson import ready_lesson
from game.files.campaign import read_campaign
from game.puzzles.build.rules import Build
from game.puzzles.fool.rules import Fool
from game.puzzles.table import printing_of
from game.puzzles.terraform.rules import Terraform
from tests import strategies
from tests.export.exporting import picture_at
from tests.tiny_fonts import only_fonts_in

CORNERS = Level(Grid.parse("11011/10000/00001/11011"), "Four corners", takeaway="Mind the turn.")
ONE_OF_EACH_KIND = {
    level.task.kind: level for chapter in read_campaign()[0] for level in chapter.levels
}.values()


def run(pack, **options):
    """Return the bytes of a pack's worksheet and answer key, and the progress that was reported."""
    files = []

    def making():
        files.extend((yield from worksheets(pack, SheetOptions(**options))))

    progress = list(making())
    return (*files, progress)


def pages(data):
    """Return the pages of the PDF that has these bytes."""
    return PdfReader(io.BytesIO(data), strict=True).pages


def words(data):
    """Return all the text of a PDF, with single spaces between words."""
    return " ".join(" ".join(page.extract_text() for page in pages(data)).split())


def printed(*levels, **options):
    """Return the text of the worksheet for some levels, and that of its answer key."""
    sheet, key, _ = run(Pack(levels), **options)
    return words(sheet), words(key)


def test_the_sheet_asks_and_only_the_key_answers():
    sheet, key = printed(CORNERS)
    assert "Four corners How many distinct shapes are there? Slide only" in sheet
    assert not re.search(r"Distinct shapes \d|Mind the turn|×", sheet)
    assert "4 islands: A×1, B×2, C×1. Mind the turn." in key
    assert "Distinct shapes 3 A B C B" in key


def test_the_key_follows_the_rules_of_each_level():
    sheet, key = printed(CORNERS, replace(CORNERS, rules=Rules(rotations=True)))
    assert "Turned shapes match" in sheet
    assert re.findall(r"Distinct shapes (\d+)", key) == ["3", "2"]


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_pages_are_vector_and_hold_several_puzzles(paper, size):
    for data in run(Pack((CORNERS,) * 8), paper=paper)[:2]:
        assert len(pages(data)) == 2
        for page in pages(data):
            assert [round(side) for side in page.mediabox[2:]] == size
            assert not page.images


@pytest.mark.parametrize(
    ("algorithm", "offsets"),
    [("dfs", "(0,0) (0,1) (1,1) (1,0) (1,-1)"), ("bfs", "(0,0) (0,1) (1,0) (1,1) (1,-1)")],
)
def test_tracing_is_asked_on_request_and_answered_in_the_key(algorithm, offsets):
    level = Level(Grid.parse("10011/00111"))
    sheet, key = printed(level, tracing=True, algorithm=algorithm)
    assert "Number this island’s cells" in sheet
    assert offsets in key
    assert offsets not in sheet
    assert "Trace" not in printed(level)[0]


def test_tracing_follows_the_order_of_a_stop():
    sheet, key = printed(Level(Grid.parse("11/10"), stage=Stage(order="DRUL")), tracing=True)
    assert "Try neighbours down, right, up, left." in sheet
    assert "(0,0) (1,0) (0,1)" in key


def test_tracing_skips_open_water_and_stops_early_on_a_large_island():
    sheet, _ = printed(Level(Grid.blank(2, 2)), Level(Grid(("1" * 30,) * 30)), tracing=True)
    assert sheet.count("Trace the") == 1
    assert "the first 14 cells" in sheet


def test_terraform_prints_its_task_and_the_key_a_solution():
    sheet, key = printed(Level(Grid.parse("11011/10010/00010"), task=Terraform(1, 1)))
    assert "Make exactly 1 distinct shape. Par: 1 flip." in sheet
    assert "raise row 0, column 2" in key
    assert "raise row" not in sheet


@pytest.mark.parametrize("level", ONE_OF_EACH_KIND, ids=lambda level: level.task.kind)
def test_no_answer_box_can_be_filled_in_from_the_question(level):
    question, answer = finish(printing_of(level).printed())
    asked = " ".join(line.text for line in question.lines if line.style == "task")
    assert not {value for _, value in answer.boxes} & set(re.findall(r"\d+", asked))


def test_a_build_sheet_shows_the_key_to_start_from_and_the_answer_works_out_its_own():
    task = Build(parts=("row-offset", "column-offset", "list"), chosen=("row-offset",))
    sheet, key = printed(Level(Grid.parse("1101/0001"), task=task))
    assert "to mend if it fails: row offset; as a list." in sheet
    assert "Island 1: (0,0) (0,1) Island 2: (0,0) (1,0)" in key


@pytest.mark.slow
def test_every_program_is_printed_whole_and_with_no_line_wrapped():
    levels = read_campaign()[0][-1].levels
    for side, data in enumerate(run(Pack(levels))[:2]):
        on_paper = {line for page in pages(data) for line in page.extract_text().splitlines()}
        for level in levels:
            lines = finish(printing_of(level).printed())[side].lines
            (code,) = (line.text for line in lines if line.style.startswith("code"))
            assert set(filter(None, code.splitlines())) <= on_paper


def longest_blank_share(page):
    """Return the share of a page's height that its tallest band with no ink takes."""
    ink = ImageOps.invert(page).getprojection()[1]
    return max(len(list(run)) for has_ink, run in groupby(ink) if not has_ink) / page.height


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is not installed")
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("pack", [ready_lesson(), Pack((CORNERS,) * 7)], ids=["lesson", "seven"])
def test_no_page_is_left_even_a_third_empty(tmp_path, pack, paper):
    for n, data in enumerate(run(pack, paper=paper)[:2]):
        command = ["pdftoppm", "-gray", "-r", "20", "-", tmp_path / str(n)]
        subprocess.run(command, input=data, check=True)
    shares = [longest_blank_share(picture_at(file)) for file in tmp_path.glob("*.pgm")]
    assert max(shares) < 1 / 3


@pytest.mark.parametrize(
    ("target", "verdict"), [(9, "No board of this size has 9"), (1, "already has 1")]
)
def test_the_key_owns_up_to_a_terraform_level_that_is_wrong(target, verdict):
    assert verdict in printed(Level(Grid.parse("10"), task=Terraform(target, 1)))[1]


@pytest.mark.parametrize("bot", BOTS)
def test_a_fool_level_prints_its_bot_and_the_key_a_trick(bot):
    sheet, key = printed(Level(Grid.blank(7, 4), task=Fool(bot)))
    assert " ".join(BOTS[bot].flaw.code.replace("WIDTH", "4").split()) in sheet
    believed, true = re.search(r"Bot’s count (\d) True count (\d)", key).groups()
    assert believed != true


def test_a_fool_level_with_no_room_for_a_trick_says_so():
    assert "No drawing" in printed(Level(Grid.blank(1, 1), task=Fool("area")))[1]


@pytest.mark.parametrize("title", ["<b>& co</b>", "Острова (ёж) \\ 100%", "Ελλάδα, café"])
def test_titles_print_as_typed(title):
    for data in run(Pack((replace(CORNERS, title=title),), title=f"{title}!"))[:2]:
        assert f"1 {title} " in words(data)
        assert f"{title}!" in words(data)


def test_a_character_that_no_font_has_is_numbered_explained_and_kept_in_the_bookmark(tmp_path):
    with only_fonts_in(tmp_path):
        sheet, _, _ = run(Pack((replace(CORNERS, title="a島b😀c\0d\ud800e"),), title="\0\ud800"))
    assert "a5CF6b01F600cde" in words(sheet).replace(" ", "")
    assert MISSING_NOTE in words(sheet)
    assert PdfReader(io.BytesIO(sheet)).outline[0].title == "1. a島b😀c d e"
    assert MISSING_NOTE not in printed(CORNERS)[0]


def test_a_long_title_wraps_and_an_endless_one_is_shortened():
    title = " ".join(f"word{n}" for n in range(20))
    sheet, _ = printed(replace(CORNERS, title=title), replace(CORNERS, title="W" * 200))
    assert title in sheet
    assert "W…" in sheet


@pytest.mark.parametrize(
    ("height", "width", "last_part"),
    [
        (1, 200, "Row 0, columns 150 to 199"),
        (200, 1, "Rows 150 to 199, column 0"),
        (200, 200, "Rows 100 to 199, columns 133 to 199"),
    ],
)
def test_a_vast_board_is_printed_in_parts(height, width, last_part):
    grid = Grid.blank(height, width).flipped([(0, 0), (height - 1, width - 1)])
    sheet, key = printed(Level(grid))
    assert last_part in sheet
    assert "2 islands: A×2." in key
    assert f"{last_part} A" in key


def test_a_50_by_50_board_needs_just_one_page():
    assert len(pages(run(Pack((Level(Grid.blank(50, 50)),)), paper="letter")[0])) == 1


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is not installed")
def test_no_ink_strays_into_the_margins(tmp_path):
    wordy = {"title": "W" * 200, "author": "M" * 200, "intro": "wide words\n" * 180}
    levels = [
        Level(Grid(("10" * (width // 2),) * height), takeaway="W" * 2000, **wordy)
        for height, width in [(2, 2), (80, 80), (100, 30), (1, 200), (60, 2)]
    ]
    levels += [CORNERS, Level(Grid.blank(30, 30), task=Fool("no-backtrack"), **wordy)]
    for n, data in enumerate(run(Pack(tuple(levels), **wordy), paper="letter", tracing=True)[:2]):
        command = ["pdftoppm", "-gray", "-r", "36", "-", tmp_path / str(n)]
        subprocess.run(command, input=data, check=True)
    files = list(tmp_path.glob("*.pgm"))
    assert len(files) > len(levels)
    for file in files:
        with Image.open(file) as page:
            left, top, right, bottom = ImageOps.invert(page).getbbox()
            assert min(left, top, page.width - right) >= 19
            assert page.height - bottom >= 12


def test_progress_rises_from_0_to_1_with_pauses_inside_a_large_board():
    *_, progress = run(Pack((Level(Grid(("10" * 25, "01" * 25) * 25)),)))
    assert (progress[0], progress[-1]) == (0, 1)
    assert all(before <= after for before, after in pairwise(progress))
    assert len(progress) > 30


def test_an_abandoned_export_changes_no_later_one(monkeypatch):
    # Wait for each thread to end, so that the number of progress reports does not depend on speed.
    monkeypatch.setattr("game.core.jobs.THREAD_WAIT", None)
    pack = Pack((CORNERS,))
    first = run(pack)
    abandoned = worksheets(Pack((replace(CORNERS, title="Острова"),) * 4), SheetOptions())
    assert any(share >= 0.6 for share in abandoned)
    assert run(pack) == first


@given(strategies.grids())
def test_the_coast_encloses_exactly_the_land(grid):
    uprights, loop = [], []
    for piece in coasts(frozenset(grid.land())):
        if piece == "h":
            uprights += [(a[0], a[1], b[1]) for a, b in pairwise([*loop, loop[0]]) if a[0] == b[0]]
            loop = []
        else:
            numbers = [int(number) / UNIT for number in re.findall(r"-?\d+", piece)]
            loop += [numbers[:2], numbers[-2:]]

    def is_inside(r, c):
        """Return whether a line going left from a cell crosses the coast an odd number of times."""
        crossed = [x < c + 0.5 and min(ends) < r + 0.5 < max(ends) for x, *ends in uprights]
        return sum(crossed) % 2

    assert [cell for cell in grid.cells() if is_inside(*cell)] == grid.land()
