import os

import pytest

from game.core.errors import BadInput
from game.core.jobs import finish
from game.core.level import Pack
from game.features.library.state.library import Library
from game.files.reader import read_path
from tests.player import level_of

COVE = level_of("110/001", title="Cove")


def name_of(library, path):
    if not library.has_read(path):
        finish(library.read([path]))
    return library.entry(path).name


@pytest.fixture
def library(home):
    return Library.listed(home)


def test_the_newest_file_comes_first_and_a_changed_one_is_read_again(library):
    old, new = finish(library.add(COVE)).path, finish(library.add(level_of("1", title="Dot"))).path
    assert name_of(library, old) == "Cove"
    old.write_text('{"title": "Bay", "grid": ["1"]}')
    os.utime(old, (1, 1))
    library.refresh()
    assert library.paths == [new, old]
    assert name_of(library, old) == "Bay"


def test_deleted_files_come_back_latest_first_in_a_later_run(library, home):
    paths = [finish(library.add(level_of("1", title=f"Dot {n}"))).path for n in range(11)]
    for path in paths:
        library.delete(path)
    later = Library.listed(home)
    assert later.paths == []
    assert [later.restore() for _ in paths] == paths[::-1]
    assert later.last_deleted is None


def test_a_restored_file_never_replaces_one_that_took_its_name(library):
    library.delete(path := finish(library.add(COVE)).path)
    other = level_of("1", title="Cove")
    assert finish(library.add(other)).path == path
    assert read_path(library.restore()).content == COVE
    assert read_path(path).content == other


def test_a_file_returns_to_the_folder_that_it_was_in(library):
    (path := library.folder / "week 1" / "a.txt").parent.mkdir(parents=True)
    path.write_text("10\n01")
    library.delete(path)
    path.parent.rmdir()
    assert library.restore() == path


def test_a_delete_that_cannot_be_undone_does_not_happen(library, home):
    path = finish(library.add(COVE)).path
    (home / "deleted").write_text("in the way")
    with pytest.raises(BadInput, match="Cannot delete"):
        library.delete(path)
    assert path.exists()


@pytest.mark.parametrize("title", ["../x", "CON", "a/b", "岛" * 200])
def test_a_title_is_only_a_title(library, title):
    path = finish(library.rename(finish(library.add(COVE)).path, title))
    copy = finish(library.duplicate(path))
    assert {path.parent, copy.parent} == {library.folder}
    assert name_of(library, path) == title
    assert name_of(library, copy) == f"{title[:193]} (copy)"


def test_renaming_a_text_file_leaves_it_as_it_is(library):
    library.folder.mkdir(parents=True)
    (text := library.folder / "code.txt").write_text("grid = [[1, 0], [0, 1]]  # mine")
    renamed = read_path(finish(library.rename(text, "Pair"))).content
    assert (renamed.title, renamed.grid.rows) == ("Pair", ("10", "01"))
    assert text.read_text().endswith("# mine")


def test_a_duplicate_pack_is_another_pack_to_its_receiver(library):
    copy = read_path(
        finish(library.duplicate(finish(library.add(Pack((COVE,), "Set", id="first"))).path))
    ).content
    assert copy.id not in ("", "first")
