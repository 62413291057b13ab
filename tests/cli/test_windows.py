"""Windows's shells and paths. On other systems, most of these tests switch Windows's rules on."""

import os
from pathlib import Path

import pytest

from game.cli import main
from game.files import paths
from game.files.atomic import write_atomically

windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows's hold on open files")


@pytest.fixture
def islands(capsys, tmp_path, monkeypatch):
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    monkeypatch.setattr(paths, "is_windows", lambda: True)
    return lambda *argv: (main(argv), *capsys.readouterr())


def test_wildcards_name_files_and_brackets_are_ordinary(islands):
    for name in ("b [2].json", "a [2].json", "c.txt"):
        Path(name).write_text('{"grid": ["1"]}')
    assert islands("check", "* [2].json", "?.txt")[1].splitlines() == [
        f"{name}: ok, 1 level" for name in ("a [2].json", "b [2].json", "c.txt")
    ]
    assert "*.csv: there is no such file" in islands("check", "*.csv")[2]


def test_a_wildcard_that_stands_for_land_is_a_grid(islands):
    Path("a.txt").write_text("1")
    assert islands("check", "--land", "*", "*.*")[1].startswith('"*.*": ok')


@pytest.mark.parametrize(("grid", "answer"), [("##/..", 1), ("#./../.#", 1), (".../...", 0)])
def test_a_grid_that_windows_would_tidy_into_a_folder_is_solved(islands, grid, answer):
    assert islands("solve", grid)[:2] == (0, f"{answer}\n")


def test_a_real_path_through_a_parent_is_still_a_path(islands):
    Path("level.txt").write_text("1101")
    assert islands("solve", "../here/level.txt")[1] == "2\n"


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["export", "1", "-o", "nul.png"], "keeps the name nul"),
        (["export", "1", "-o", "COM1.x.pdf", "--force"], "keeps the name COM1"),
        (["export", "1", "-o", "Week 1: fills.pdf"], "allows no :"),
        (["test", "--starter", "con.py"], "keeps the name con"),
        (["results", "-", "-o", "aux.csv"], "keeps the name aux"),
        (["edit", "what?.json"], "allows no ?"),
    ],
)
def test_a_name_that_windows_cannot_give_a_file_is_explained(islands, argv, cause):
    status, _, said = islands(*argv)
    assert (status, cause in said, list(Path().iterdir())) == (1, True, [])


@pytest.mark.parametrize(("refusals", "kept"), [(2, b"new"), (99, b"old")])
def test_a_file_in_use_is_tried_again_and_then_left_whole(tmp_path, monkeypatch, refusals, kept):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    in_use, tries, replace = PermissionError(13, "Access is denied"), [], Path.replace
    in_use.winerror = 5

    def held_for_a_while(*both):
        tries.append(both)
        if len(tries) <= refusals:
            raise in_use
        return replace(*both)

    monkeypatch.setattr(Path, "replace", held_for_a_while)
    if kept == b"new":
        write_atomically(path, b"new")
    else:
        with pytest.raises(PermissionError, match="open in another program; close it"):
            write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [kept]


@windows_only
def test_an_export_over_a_file_that_is_open_says_to_close_it(islands):
    Path("a.json").write_text("old")
    with Path("a.json").open() as held:
        assert "close it there first" in islands("export", "1", "-o", "a.json", "--force")[2]
        assert held.read() == "old"
