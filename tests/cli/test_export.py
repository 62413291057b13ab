import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from game.cli import main
from game.files.reader import read_path
from tests.paths import ROOT

PROJECT = ROOT


@pytest.fixture
def export(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def export(*arguments):
        return main(["export", *arguments]), *capsys.readouterr()

    return export


def test_a_picture_needs_no_display_and_prints_only_its_name(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
    done = subprocess.run(
        [sys.executable, PROJECT / "main.py", "export", "-", "--solved", "-o", "a.png"],
        input="110\n001\n",
        cwd=tmp_path,
        env={name: value for name, value in os.environ.items() if name not in hidden},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "a.png\n", "")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.format == "PNG"


def test_several_sources_make_one_pack_in_order(export):
    assert export("four-corners", "lakes", "101", "-o", "week 3.json")[0] == 0
    pack = read_path(Path("week 3.json")).content
    assert (pack.title, len(pack.levels)) == ("week 3", 10)
    assert (pack.levels[0].title, pack.levels[-1].grid.rows) == ("Four corners", ("101",))


def test_one_level_stays_a_level(export):
    export("ab/bb", "--land", "a", "-o", "a.json", "--title", "Dot")
    level = read_path(Path("a.json")).content
    assert (level.title, level.grid.rows) == ("Dot", ("10", "00"))


def test_force_covers_the_worksheet_and_its_key(export):
    Path("a-key.pdf").write_text("mine")
    status, _, error = export("101", "-o", "a.pdf")
    assert (status, error) == (1, "a-key.pdf: it already exists; --force replaces it\n")
    assert not Path("a.pdf").exists()
    options = ("--force", "--tracing", "--algorithm", "bfs", "--title", "<b>& Острова")
    assert export("four-corners", "101", "-o", "a.pdf", *options) == (0, "a.pdf\na-key.pdf\n", "")
    text = PdfReader("a-key.pdf").pages[0].extract_text()
    assert "<b>& Острова" in text
    assert "breadth-first" in text.lower()


def test_a_picture_of_a_pack_needs_a_level_number(export):
    assert "--level N" in export("lakes", "-o", "a.png")[2]
    assert "from 1 to 8" in export("lakes", "-o", "a.png", "--level", "9")[2]
    assert export("lakes", "-o", "a.json", "--level", "2")[0] == 0
    assert read_path(Path("a.json")).content.title == "False alarm"


def test_every_bad_source_is_named_and_nothing_is_written(export):
    Path("set").mkdir()
    Path("set/good.txt").write_text("10\n01")
    Path("set/bad.json").write_text("{")
    status, _, error = export("set", "missing.json", "-o", "a.pdf")
    assert status == 1
    assert "bad.json" in error
    assert "missing.json" in error
    assert export("set", "-o", "a.pdf")[0] == 1
    assert not Path("a.pdf").exists()


def test_an_unknown_ending_is_bad_usage(export):
    status, _, error = export("101", "-o", "a.jpg")
    assert status == 2
    assert ".png, .gif, .pdf, .json" in error


def test_an_option_for_another_format_is_pointed_out(export):
    note = "--solved makes no difference to a .json file\n"
    assert export("101", "-o", "a.json", "--solved") == (0, "a.json\n", note)
