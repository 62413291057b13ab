"""Finding solutions: the entry of one file, and the files of a class."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from game.core.errors import BadInput, within
from game.core.rules import SLIDE_ONLY, Rules
from game.files.reader import natural_order
from game.judge.source import outline, python
from game.judge.source.entry import Entry, choose_entry
from game.judge.source.text import Source, Unrunnable, language_of, pasted_solution, read_solution

NOT_HANDED_IN = re.compile(
    r"\.|~\$|(__MACOSX|__pycache__|venv|node_modules|site-packages|cmake-build-\w+)$"
)
MOST_FILES, MOST_SOURCES = 5000, 20_000  # solutions; and with whatever is beside them
DEEPEST = 8  # folders


def entry_of(source: Source, rules: Rules = SLIDE_ONLY, wanted: str = "") -> Entry:
    """Raises Unrunnable."""
    if source.language == "python":
        functions = list(python.functions_in(python.parse(source).body))
    else:
        members = outline.members_of(source.text, source.language)
        functions = [each.function for each in members if each.function]
    return choose_entry(functions, rules, wanted)


def is_a_solution(source: Source) -> bool:
    """Whether it is meant as one, even if it does not compile."""
    return any(_claim_of(source))


def has_a_well_named_entry(path: Path) -> bool:
    """Return whether this file exists, and has a function such as numDistinctIslands."""
    try:
        return bool(_claim_of(read_solution(path))[0])
    except BadInput:
        return False


def _claim_of(source: Source) -> tuple[int, bool]:
    try:
        return entry_of(source).rank
    except Unrunnable:
        named = re.search(r"(def|int) +\w{0,20}distinct_?islands?\w{0,20} *\(", source.text, re.I)
        return 2 * bool(named), bool(named)


@dataclass(frozen=True)
class HandedIn:
    name: str
    path: Path  # a folder, if a student's holds no source file

    def read(self) -> Source:
        """Raises BadInput."""
        if self.name.endswith("/"):
            raise BadInput("it holds no .py, .java or .cpp file")
        return read_solution(self.path, self.name)


@dataclass
class Class:
    """What a folder holds, with a file or a folder for each student."""

    folder: Path
    solutions: list[HandedIn] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # the names of other files
    is_the_whole_folder: bool = False  # and not some files that were picked from it


def code_in(
    text_or_files: str | list[Path], *, is_wanted: bool, holds_a_grid: bool
) -> Source | Class | None:
    """In a paste or a drop. Where code is wanted any will do, and none raises BadInput."""
    try:
        if isinstance(text_or_files, str):
            is_json = text_or_files.lstrip()[:1] in ("{", "[")
            source = None if is_json else pasted_solution(text_or_files)
            is_wanted &= not holds_a_grid
        elif len(text_or_files) > 1:
            files = sorted(filter(language_of, text_or_files), key=natural_order)
            handed_in = [HandedIn(each.name, each) for each in files]
            return Class(files[0].parent, handed_in) if len(files) == len(text_or_files) else None
        elif os.path.isdir(path := text_or_files[0]):  # noqa: PTH112
            return read_class(path) if is_wanted or not holds_a_grid else None
        else:
            with within(str(path)):
                source = read_solution(path)
    except BadInput:
        if is_wanted:
            raise
        return None
    if not source and is_wanted:
        raise BadInput("The clipboard holds no Python, Java or C++, and no grid.")
    return source if source and (is_wanted or is_a_solution(source)) else None


def read_class(folder: Path) -> Class:
    """Names are relative to the folder. Raises BadInput."""
    # Counted before any is parsed, since a whole disk of code would take many minutes.
    if any(islice(_source_files(folder, DEEPEST + 1), MOST_SOURCES, None)):
        raise BadInput(f"{folder}: it holds more than the limit of {MOST_SOURCES:,} source files")
    found = Class(folder, is_the_whole_folder=True)
    for path in _listed(folder):
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
            for each in _solutions_of_student(path) or [path]:
                name = each.relative_to(folder).as_posix()
                found.solutions.append(HandedIn(name + "/" * (each == path), each))
        elif language_of(path):
            found.solutions.append(HandedIn(path.name, path))
        else:
            found.passed_over.append(path.name)
        if len(found.solutions) > MOST_FILES:
            raise BadInput(f"{folder}: it holds more than the limit of {MOST_FILES:,} solutions")
    if not any(language_of(each.path) for each in found.solutions):
        raise BadInput(f"{folder}: there is no .py, .java or .cpp file in this folder")
    return found


def _solutions_of_student(folder: Path) -> list[Path]:
    """The files with a well-named entry, or else the best. That leaves out helpers and tests."""
    claims = {}
    with suppress(BadInput):
        for path in _source_files(folder, DEEPEST):
            try:
                claims[path] = _claim_of(read_solution(path))
            except BadInput:
                claims[path] = 0, False
    best = max(claims.values(), default=None)
    return [path for path, claim in claims.items() if claim == best or claim[0]]


def _source_files(folder: Path, depth: int) -> Iterator[Path]:
    for path in _listed(folder):
        if not os.path.isdir(path):  # noqa: PTH112
            yield from [path] if language_of(path) else []
        elif depth and not path.is_symlink():
            with suppress(BadInput):  # one locked folder does not hide the rest
                yield from _source_files(path, depth - 1)


def _listed(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=natural_order)
    except OSError as error:
        raise BadInput(f"{folder}: it cannot be read: {error.strerror}") from None
    return [path for path in paths if not NOT_HANDED_IN.match(path.name)]
