"""Saving a level or a pack never loses it, and never replaces someone else's work."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level, Pack
from game.files.reader import read_path
from game.files.reading import FileVersion
from game.files.saves.documents import ChangedOnDisk, Origin, save_new, save_over
from tests.player import save

ONE, TWO, THREE = (Level(Grid.parse("1" * n), f"Level {n}") for n in (1, 2, 3))


def failing(number):
    """Return a function that raises the OSError with this number."""

    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Mind your Ps & Q's", "mind-your-ps-qs"),
        ("../x", "x"),
        ("a/b", "a-b"),
        ("C:\\a", "c-a"),
        ("CON", "con-level"),
        ("lpt1.", "lpt1-level"),
        (".hidden", "hidden"),
        ("level.schema", "level-schema"),
        ("\u200b", "untitled"),
        ("🏝", "untitled"),
        ("島" * 200, "島" * 48),
    ],
)
def test_a_title_is_only_a_title(tmp_path, title, name):
    path = finish(save_new(tmp_path / "levels", replace(ONE, title=title))).path
    assert list((tmp_path / "levels").iterdir()) == [path]
    assert path.name == f"{name}.json"
    assert read_path(path).content.title == title


@pytest.mark.parametrize("has_links", [True, False])
def test_racing_saves_of_one_title_all_survive(tmp_path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    levels = [replace(ONE, hint=str(n)) for n in range(12)]
    with ThreadPoolExecutor(6) as pool:
        paths = list(pool.map(lambda level: finish(save_new(tmp_path, level)).path, levels))
    assert [read_path(path).content for path in paths] == levels
    assert len(list(tmp_path.iterdir())) == len(levels)


def test_a_full_disk_is_explained_and_changes_nothing(tmp_path, monkeypatch):
    path = finish(save_new(tmp_path, ONE)).path
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(BadInput, match="No space left"):
        finish(save_new(tmp_path, TWO))
    with pytest.raises(BadInput, match="No space left"):
        finish(save_over(read_path(path).json_file, TWO))
    assert list(tmp_path.iterdir()) == [path]
    assert read_path(path).content == ONE


@pytest.mark.parametrize("existed", [True, False])
def test_someone_elses_change_is_replaced_only_by_force(tmp_path, existed):
    path = tmp_path / "level.json"
    if existed:
        save(path, ONE)
    version = read_path(path).json_file if existed else FileVersion(path)
    save(path, TWO)
    with pytest.raises(ChangedOnDisk):
        finish(save_over(version, THREE))
    assert read_path(path).content == TWO
    finish(save_over(finish(save_over(version, THREE, force=True)), ONE))
    assert read_path(path).content == ONE


def test_a_level_finds_its_place_in_a_pack_that_was_reordered(tmp_path):
    path = finish(save_new(tmp_path, Pack((ONE, TWO)))).path
    origin = Origin.of(ONE, read_path(path).json_file, 0)
    save(path, Pack((TWO, ONE), "Renamed"))
    finish(origin.save(THREE))
    assert read_path(path).content == Pack((TWO, THREE), "Renamed")


def test_a_level_never_replaces_another_in_a_pack(tmp_path):
    path = finish(save_new(tmp_path, Pack((ONE, TWO)))).path
    origin = Origin.of(ONE, read_path(path).json_file, 0)
    save(path, Pack((TWO,)))
    with pytest.raises(ChangedOnDisk):
        finish(origin.save(THREE, force=True))
    assert read_path(path).content == Pack((TWO,))


def test_a_pack_that_has_since_gained_comments_is_not_rewritten_without_them(tmp_path):
    file = finish(save_new(tmp_path, Pack((ONE, TWO))))
    file.path.write_text(text := "// Week 3\n" + file.path.read_text())
    with pytest.raises(ChangedOnDisk):
        finish(Origin.of(ONE, file, 0).save(THREE))
    assert file.path.read_text() == text
