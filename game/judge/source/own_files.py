"""Finding a solution's own files, and copying them to the folder that it will run in.

A student's folder or zip is all their own. A file that lies among other people's has only the code
beside it that it uses.
"""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from game.core.errors import BadInput
from game.files.downloads.students import MOST_FILES_EACH
from game.files.downloads.tree import DiskLister, File, files_in
from game.files.paths import check_name
from game.judge.problems import PROBLEMS
from game.judge.source.entry import NameRank
from game.judge.source.finding import rank_of
from game.judge.source.notebooks import is_notebook
from game.judge.source.text import OwnFiles, Source, language_of, name_as_code, source_in

# Gives the files that go by a name, by their own paths.
FilesNamed = Callable[[str], Mapping[str, File] | None]

MOST_FOLDERS = 50  # of a project, that are searched for what its solution uses

# A line that imports, with any further lines inside its brackets.
PYTHON_IMPORT = re.compile(r"^.{0,300}?import(?:[ \t]*\([^)]{0,2000}\)|.*)", re.MULTILINE)
# The "mine" in #include "mine.h" or in #include "mine/grid.h".
CPP_INCLUDE = re.compile(r'\#[ \t]*include[ \t]*"(?:\./)?([^"/.\n]+)')
JAVA_CLASS = re.compile(r"\b(?:class|record|enum|interface)\s+(\w+)")


def names_used_by(source: Source) -> set[str]:
    """Return the names by which some code may be using other files, such as "search"."""
    text = source.text
    if source.language == "cpp":
        return set(CPP_INCLUDE.findall(text))
    if source.language == "java":
        return set(re.findall(r"\w+", text)) - set(JAVA_CLASS.findall(text))
    return set(re.findall(r"\w+", " ".join(PYTHON_IMPORT.findall(text))))


def name_used_for(own_path: str) -> str:
    """Return the name by which other code would use a file: "search" for src/search.py."""
    return PurePosixPath(own_path).name.partition(".")[0]


def helpers_of(source: Source, files_named: FilesNamed) -> dict[str, File]:
    """Return the source files that some code uses, directly or not, by their own paths."""
    helpers: dict[str, File] = {}
    names_seen: set[str] = set()
    to_search = [source]
    while to_search and len(helpers) < MOST_FILES_EACH:
        names = names_used_by(to_search.pop()) - names_seen
        names_seen |= names
        for name in sorted(names):
            for own_path, file in (files_named(name) or {}).items():
                if language_of(PurePosixPath(own_path)) == source.language:
                    helpers[own_path] = file
                    with suppress(BadInput):
                        to_search.append(source_in(file, own_path))
    return helpers


def _own_files_beside(source: Source, path: Path) -> OwnFiles:
    """Return the files of a solution that is at this path on the disk, and is not from a class."""
    beside: defaultdict[str, list[Path]] = defaultdict(list)
    with suppress(OSError):
        for other in path.parent.iterdir():
            beside[name_used_for(other.name)].append(other)
    return OwnFiles(path.name, helpers_of(source, partial(_files_at, beside)))


def _files_at(beside: Mapping[str, list[Path]], name: str) -> dict[str, File]:
    """Return the files that have a name, or are in a folder that has it. No link is followed."""
    found: dict[str, File] = {}
    for path in beside.get(name, ()):
        with suppress(BadInput):
            files = files_in(DiskLister().entry_at(path, path.name, depth=2))
            found |= {file.place: file for file in islice(files, MOST_FILES_EACH)}
    return found


def copied_into(source: Source, folder: Path) -> Source:
    """Copy a solution's own files into a folder, and return the solution as it is there.

    A paste has no files, and is returned as it is. Raises OSError.
    """
    own_files = source.own_files or (source.path and _own_files_beside(source, source.path))
    if not own_files:
        return source
    main = _path_of_copy(own_files.main)
    (folder / main).parent.mkdir(parents=True, exist_ok=True)
    if not _is_named_as_a_module(main):
        with suppress(OSError, ValueError, BadInput):
            _write_new(folder / main, source.text.encode(errors="replace"))
    # Files that keep their names come first, so that search.py wins over search.py.txt.
    for own_path in sorted(own_files.files, key=lambda it: str(_path_of_copy(it)) != it):
        file = own_files.files[own_path]
        # One that cannot be read or named here is left out, since it may not be needed.
        with suppress(OSError, ValueError, BadInput):
            if own_path != own_files.main and not _would_hide_a_module(file, own_path):
                _write_new(folder / _path_of_copy(own_path), file.read())
    return replace(
        source, path=folder / main, folders=_folders_from((folder / main).parent, folder)
    )


def _folders_from(start: Path, top: Path) -> tuple[Path, ...]:
    """Return `top` and the folders inside it, beginning at `start` and going outwards."""
    folders = [Path(folder) for folder, _, _ in os.walk(top)]
    folders.sort(key=lambda folder: (len(Path(os.path.relpath(folder, start)).parts), folder))
    return tuple(folders[:MOST_FOLDERS])


def _path_of_copy(own_path: str) -> PurePosixPath:
    """Return the path that a file's copy has, which for solution.py.txt is solution.py."""
    path = PurePosixPath(own_path)
    if is_notebook(own_path) or language_of(path) == "cpp":  # an #include spells its ending out
        return path
    return PurePosixPath(name_as_code(path) or path)


def _is_named_as_a_module(path: PurePosixPath) -> bool:
    """Return whether a file has the name of one of Python's own modules, as queue.py has."""
    return path.suffix == ".py" and path.stem in sys.stdlib_module_names


def _would_hide_a_module(file: File, own_path: str) -> bool:
    """Return whether a file such as queue.py is a solution, and so not what `import queue` means.

    Raises BadInput if it cannot be read.
    """
    if not _is_named_as_a_module(PurePosixPath(own_path)):
        return False
    source = source_in(file, own_path)
    return any(rank_of(source, problem).name >= NameRank.TELLING for problem in PROBLEMS.values())


def _write_new(path: Path, data: bytes) -> None:
    """Write a file that does not yet exist, and its folders. Raises OSError or BadInput."""
    check_name(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
