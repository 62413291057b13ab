"""Finding each student's solution in what a class has handed in. Nothing is run."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath

from game.core.errors import BadInput
from game.files.downloads.plain import STRAY_NAME
from game.files.downloads.sites import Student
from game.files.downloads.students import Submission, read_download
from game.files.downloads.tree import File
from game.judge.source.entry import NameRank, Rank
from game.judge.source.finding import NO_SOLUTION, rank_of
from game.judge.source.other_languages import other_language_of
from game.judge.source.own_files import helpers_of, name_used_for, names_used_by
from game.judge.source.text import OwnFiles, Source, name_as_code, source_in

RankOfFile = Callable[[File], Rank]

MOST_NAMES_LISTED = 6  # of the files that a student sent
# Words in a path that make a file less likely, or more likely, to be the one that is meant.
UNLIKELY_WORD = re.compile(
    r"(?<![a-z])(old|bak|backup|copy|draft|scratch|broken|unused|starter|template|tests?)(?![a-z])"
)
LIKELY_WORD = re.compile(r"(?<![a-z])(final|fixed)(?![a-z])")
NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])")  # in a name such as SolutionOld


@dataclass(frozen=True, eq=False)
class StudentWork:
    """What one student has handed in, and which of it may be their solution."""

    student: Student
    place: str  # of the file that will be tested, or else of what they sent, within the download
    files: Mapping[str, File] = field(default_factory=dict)  # by their own paths
    candidates: tuple[str, ...] = ()  # the own paths of what may be the solution, likeliest first
    problems: tuple[str, ...] = ()  # what was left out, and why

    def name_of(self, own_path: str) -> str:
        """Return what to call one of the files: its own path, or its name if a site changed it."""
        name = self.files[own_path].name
        return own_path if own_path.endswith(f"/{name}") else name

    def source_at(self, own_path: str) -> Source:
        """Return the code in one of the files. Raises BadInput, which does not name the file."""
        source = source_in(self.files[own_path], own_path)
        return replace(source, own_files=OwnFiles(own_path, self.files))

    def read(self) -> Source:
        """Return the likeliest solution. Raises BadInput, which says why there is none."""
        if not self.candidates:
            raise BadInput(self._why_nothing_runs())
        return self.source_at(self.candidates[0])

    def _why_nothing_runs(self) -> str:
        """Return words that say what was handed in, when none of it is code that can be run."""
        if not self.files:
            return "it has no file in it"
        listed = [_described(*named) for named in list(self.files.items())[:MOST_NAMES_LISTED]]
        if more := len(self.files) - len(listed):
            listed.append(f"and {more:,} more")
        return f"it has no Python, Java or C++. What was handed in: {', '.join(listed)}"

    def digest(self) -> str:
        """Return a text that changes whenever the student's code does."""
        digest = sha256()
        for own_path, file in self.files.items():
            digest.update(ascii(own_path).encode())
            if own_path in self.candidates or name_as_code(PurePosixPath(own_path)):
                with suppress(BadInput):
                    digest.update(file.read())
        return digest.hexdigest()[:16]


def _described(own_path: str, file: File) -> str:
    """Return a file's path, and its language if it is other code, or what is wrong with it."""
    remark = other_language_of(PurePosixPath(own_path))
    if not file.size:  # as for any file that was refused
        try:
            file.read()
        except BadInput as error:
            remark = str(error)
    return f"{own_path} ({remark})" if remark else own_path


@dataclass(frozen=True)
class ClassWork:
    """What a whole class has handed in."""

    paths: tuple[Path, ...]  # the folder or the zip, or else the files that were picked
    students: tuple[StudentWork, ...]
    left_out: tuple[str, ...] = ()  # the files that are no student's

    @property
    def place(self) -> Path:
        """The folder or the zip, or else the folder that the files were picked from."""
        return self.paths[0] if len(self.paths) == 1 else self.paths[0].parent

    @property
    def title(self) -> str:
        """The name of the class's folder, or that of its zip without the ending."""
        name = os.path.basename(os.path.abspath(self.place))  # noqa: PTH100, PTH119 - it may be ".."
        return re.sub(r"(?i)\.zip$", "", name)


def is_a_download(path: Path) -> bool:
    """Return whether a path names a folder or a zip, and so stands for a whole class."""
    return os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112


def read_class(paths: Sequence[Path]) -> ClassWork:
    """Return each student's work in a folder or a zip, or among several files.

    Raises BadInput if nobody has handed in any code, or if the download is over a limit.
    """
    rank_of_file = cache(_rank_of_file)
    download = read_download(paths, lambda file: rank_of_file(file) > NO_SOLUTION)
    helpers = _share_out_helpers(download.submissions, rank_of_file)
    students = [_work_in(it, rank_of_file) for it in download.submissions if it not in helpers]
    left_out = [file.place for file in download.strays] + sorted(it.place for it in helpers)
    found = ClassWork(tuple(paths), tuple(students), (*left_out, *download.problems))
    if not any(work.candidates for work in students):
        reasons = ["there is no .py, .java, .cpp or .ipynb file in it", *download.problems[:1]]
        raise BadInput(f"{found.place}: {'; '.join(reasons)}")
    return found


def _rank_of_file(file: File) -> Rank:
    """Return how much a source file, a notebook or a text file looks like a solution."""
    path = PurePosixPath(file.name)
    is_text = path.suffix.lower() == ".txt" and not STRAY_NAME.match(file.name)
    if is_text or name_as_code(path):
        with suppress(BadInput):
            return rank_of(source_in(file, file.name))
    return NO_SOLUTION


def _share_out_helpers(submissions: list[Submission], rank_of_file: RankOfFile) -> set[Submission]:
    """Give each loose solution the loose files that it imports, and return those helpers.

    A helper is no student. Another student's solution is never one, so nobody can import it.
    """
    loose = {it: next(iter(it.files.values())) for it in submissions if it.is_loose}
    # The files that may be helpers: by their folder, then by the name that code uses for them.
    offered: defaultdict[PurePosixPath, dict[str, dict[str, File]]] = defaultdict(dict)
    for file in loose.values():
        if rank_of_file(file) == NO_SOLUTION:
            in_folder = offered[PurePosixPath(file.place).parent]
            in_folder.setdefault(name_used_for(file.name), {})[file.name] = file
    used: set[File] = set()
    for submission, file in loose.items():
        in_folder = offered[PurePosixPath(file.place).parent]
        if in_folder and rank_of_file(file) > NO_SOLUTION:
            helpers = helpers_of(source_in(file, file.name), in_folder.get)
            submission.files |= helpers
            used.update(helpers.values())
    return {submission for submission, file in loose.items() if file in used}


def _work_in(submission: Submission, rank_of_file: RankOfFile) -> StudentWork:
    """Return a student's work, with the files that may be their solution put in order."""
    files = submission.files
    ranks = {
        own_path: rank_of_file(file)
        for own_path, file in files.items()
        if name_as_code(PurePosixPath(own_path)) or rank_of_file(file) > NO_SOLUTION
    }
    # A file that replaces a solution is meant as one, even if it is too broken to look like it.
    for earlier, later in submission.replaced_by.items():
        if earlier in ranks and later in ranks:
            ranks[later] = max(ranks[later], ranks[earlier])

    def likelihood(own_path: str) -> tuple[object, ...]:
        """Return a key by which the file that is likeliest to be the solution is the greatest."""
        words = NEW_WORD.sub(" ", own_path).lower()
        return (
            own_path not in submission.replaced_by,
            ranks[own_path].name >= NameRank.TELLING,
            -len(UNLIKELY_WORD.findall(words)),
            ranks[own_path],
            bool(LIKELY_WORD.search(words)),
            -own_path.count("/"),
            files[own_path].size,  # a starter that was never filled in is short
        )

    best = max(ranks.values(), default=NO_SOLUTION)
    possible = [it for it, rank in ranks.items() if rank == best or rank.name >= NameRank.TELLING]
    possible.sort(key=likelihood, reverse=True)
    candidates = _without_copies_or_helpers(possible, files) if best > NO_SOLUTION else possible[:1]
    if candidates:
        place = files[candidates[0]].place
    else:
        is_a_file = any(file.place == submission.place for file in files.values())
        place = submission.place if is_a_file else f"{submission.place}/"
    return StudentWork(submission.student, place, files, (*candidates,), (*submission.problems,))


def _without_copies_or_helpers(possible: list[str], files: Mapping[str, File]) -> list[str]:
    """Return the possible solutions, less any that repeats a likelier one or is another's helper.

    `possible` are own paths, likeliest first. A test does not make a helper of what it imports.
    """
    if len(possible) == 1:
        return possible
    first_with_text: dict[str, str] = {}
    helpers: set[str] = set()
    for own_path in possible:
        try:
            source = source_in(files[own_path], own_path)
        except BadInput:
            first_with_text[own_path] = own_path
            continue
        first_with_text.setdefault(source.text, own_path)
        if not UNLIKELY_WORD.search(NEW_WORD.sub(" ", own_path).lower()):
            helpers |= names_used_by(source) - {name_used_for(own_path)}
    different = list(first_with_text.values())
    return [it for it in different if name_used_for(it) not in helpers] or different
