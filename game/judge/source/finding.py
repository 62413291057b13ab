"""Finding solutions: in one file, in a paste or a drop, and in a class's folder."""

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
from game.judge.source.entry import Entry, NameRank, Rank, choose_entry
from game.judge.source.text import Source, Unrunnable, language_of, pasted_solution, read_solution

# The names of files and folders that no student meant to hand in.
IGNORED_NAME = re.compile(
    r"""\.  # hidden, as .git is
    | ~\$   # an editor's lock file
    | (__MACOSX | __pycache__ | venv | node_modules | site-packages | cmake-build-\w+) $
    """,
    re.VERBOSE,
)
# This finds a solution by its name in code that cannot be parsed: "def numDistinctIslands(".
SOLUTION_HEADING = re.compile(
    r"""(def|int) [ ]+
    \w{0,20} distinct_?islands? \w{0,20}  # the function's name
    [ ]* \(
    """,
    re.IGNORECASE | re.VERBOSE,
)
NO_SOLUTION = Rank(NameRank.ORDINARY, takes_a_grid=False)

# The limits on a class's folder.
MOST_SOLUTIONS = 5000
MOST_SOURCE_FILES = 20_000  # with whatever is beside the solutions
DEEPEST_FOLDER = 8  # levels inside a student's own folder


def entry_of(source: Source, rules: Rules = SLIDE_ONLY) -> Entry:
    """Return the function that the judge would call in this code. Raises Unrunnable if none."""
    if source.language == "python":
        functions = list(python.functions_in(python.parse(source).body))
    else:
        functions = outline.functions_among(outline.members_of(source.text, source.language))
    return choose_entry(functions, rules)


def is_a_solution(source: Source) -> bool:
    """Return whether code is meant as a solution, even if it does not compile."""
    return _rank_of(source) > NO_SOLUTION


def has_a_well_named_entry(path: Path) -> bool:
    """Return whether this file exists, and has a function such as numDistinctIslands."""
    return _rank_of_file(path).name >= NameRank.TELLING


def _rank_of(source: Source) -> Rank:
    """Return how much some code looks like a solution, going by its likeliest function."""
    try:
        return entry_of(source).rank
    except Unrunnable:
        if SOLUTION_HEADING.search(source.text):
            return Rank(NameRank.USUAL, takes_a_grid=True)
        return NO_SOLUTION


def _rank_of_file(path: Path) -> Rank:
    """Return how much a file looks like a solution. One that cannot be read ranks lowest."""
    try:
        return _rank_of(read_solution(path))
    except BadInput:
        return NO_SOLUTION


@dataclass(frozen=True)
class SolutionFile:
    """One solution's file, not yet read, and the name to show for it.

    A student whose folder holds no source file is listed by that folder, with a name ending in "/".
    """

    name: str
    path: Path

    def read(self) -> Source:
        """Return the file's code. Raises BadInput, with a message that leaves out the name."""
        if self.name.endswith("/"):
            raise BadInput("it holds no .py, .java or .cpp file")
        return read_solution(self.path, self.name)


@dataclass
class ClassFolder:
    """The solutions that a class of students has handed in: a file or a folder from each."""

    folder: Path
    solutions: list[SolutionFile] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # the names of files that are not code
    is_the_whole_folder: bool = False  # and not some files that were picked from it


def code_in(
    text_or_files: str | list[Path], *, is_wanted: bool, holds_a_grid: bool
) -> Source | ClassFolder | None:
    """Return the solution, or the class's solutions, in a paste or dropped files, or else None.

    If `is_wanted`, the screen has asked for code. Then any code will do, and what cannot be read as
    code raises BadInput. `holds_a_grid` says that the same paste or files were read as a grid too.
    """
    try:
        if isinstance(text_or_files, str):
            return _code_in_paste(text_or_files, must_be_code=is_wanted and not holds_a_grid)
        if len(text_or_files) > 1:
            return _class_of_files(text_or_files)
        path = text_or_files[0]
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
            return read_class(path) if is_wanted or not holds_a_grid else None
        with within(str(path)):
            source = read_solution(path)
    except BadInput:
        if is_wanted:
            raise
        return None
    return source if is_wanted or is_a_solution(source) else None


def _code_in_paste(text: str, *, must_be_code: bool) -> Source | None:
    """Return the solution in a paste, or None.

    If it `must_be_code`, any code will do, and a paste with none raises BadInput.
    """
    is_json = text.lstrip().startswith(("{", "["))
    source = None if is_json else pasted_solution(text)
    if not must_be_code:
        return source if source and is_a_solution(source) else None
    if not source:
        raise BadInput("The clipboard holds no Python, Java or C++, and no grid.")
    return source


def _class_of_files(paths: list[Path]) -> ClassFolder | None:
    """Return these files as a class's solutions, or None unless all are Python, Java or C++."""
    if not all(map(language_of, paths)):
        return None
    paths = sorted(paths, key=natural_order)
    return ClassFolder(paths[0].parent, [SolutionFile(path.name, path) for path in paths])


def read_class(folder: Path) -> ClassFolder:
    """List the solutions in a folder that has a file, or a folder, for each student.

    Each is named by its path within the folder. Raises BadInput if there are none, or too many.
    """
    # Files are counted before any is parsed, since a whole disk of code would take many minutes.
    over_the_limit = islice(_source_files(folder, DEEPEST_FOLDER + 1), MOST_SOURCE_FILES, None)
    if any(over_the_limit):
        raise BadInput(
            f"{folder}: it holds more than the limit of {MOST_SOURCE_FILES:,} source files"
        )
    found = ClassFolder(folder, is_the_whole_folder=True)
    for path in _contents_of(folder):
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
            files = _solutions_of_student(path)
            for file in files:
                found.solutions.append(SolutionFile(file.relative_to(folder).as_posix(), file))
            if not files:
                found.solutions.append(SolutionFile(f"{path.name}/", path))
        elif language_of(path):
            found.solutions.append(SolutionFile(path.name, path))
        else:
            found.passed_over.append(path.name)
        if len(found.solutions) > MOST_SOLUTIONS:
            raise BadInput(
                f"{folder}: it holds more than the limit of {MOST_SOLUTIONS:,} solutions"
            )
    if not any(language_of(solution.path) for solution in found.solutions):
        raise BadInput(f"{folder}: there is no .py, .java or .cpp file in this folder")
    return found


def _solutions_of_student(folder: Path) -> list[Path]:
    """Return the files to test in one student's folder, leaving out helpers and tests.

    They are those with a well-named entry, or else those that look most like a solution.
    """
    ranks = {}
    with suppress(BadInput):
        for path in _source_files(folder, DEEPEST_FOLDER):
            ranks[path] = _rank_of_file(path)
    best = max(ranks.values(), default=NO_SOLUTION)
    return [path for path, rank in ranks.items() if rank == best or rank.name >= NameRank.TELLING]


def _source_files(folder: Path, depth: int) -> Iterator[Path]:
    """Yield the Python, Java and C++ files in a folder, and in `depth` levels of folders in it."""
    for path in _contents_of(folder):
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
            if language_of(path):
                yield path
        elif depth and not path.is_symlink():
            with suppress(BadInput):  # one locked folder does not hide the rest
                yield from _source_files(path, depth - 1)


def _contents_of(folder: Path) -> list[Path]:
    """Return a folder's paths in order, less hidden ones and tools' folders. Raises BadInput."""
    try:
        paths = sorted(folder.iterdir(), key=natural_order)
    except OSError as error:
        raise BadInput(f"{folder}: it cannot be read: {error.strerror}") from None
    return [path for path in paths if not IGNORED_NAME.match(path.name)]
