"""Finding each student's solution in what a class has handed in. Nothing is run."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path, PurePosixPath

from game.core.errors import BadInput
from game.core.words import first_few
from game.files.downloads.plain import NAMES_WORK, is_stray
from game.files.downloads.sites import Student
from game.files.downloads.students import Submission, read_download
from game.files.downloads.tree import File
from game.judge.problems import DISTINCT, Problem
from game.judge.source.candidates import RankOfFile, candidates_in
from game.judge.source.entry import Rank
from game.judge.source.finding import NO_SOLUTION, rank_of
from game.judge.source.other_languages import other_language_of
from game.judge.source.own_files import helpers_of, name_used_for
from game.judge.source.starter import is_unchanged_starter
from game.judge.source.text import OwnFiles, Source, name_as_code, source_in

MOST_NAMES_LISTED = 6  # of the files that a student sent
UNOPENED_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
TEXT_ENDINGS = (".txt", ".md", "")  # a file with one of these counts as code if it holds a solution


@dataclass(frozen=True, eq=False)
class StudentWork:
    """What one student has handed in, and which of it may be their solution."""

    student: Student
    place: str  # of the file that will be tested, or else of what they sent, within the download
    files: Mapping[str, File] = field(default_factory=dict)  # by their own paths
    candidates: tuple[str, ...] = ()  # the own paths of what may be the solution, likeliest first
    problems: tuple[str, ...] = ()  # what was left out, and why
    submission: Submission | None = None  # that it was found in

    def for_problem(self, problem: Problem) -> "StudentWork":
        """Return the work with this problem's candidates. As it is read, it has the default's."""
        if problem is DISTINCT or not self.submission:
            return self
        return _work_in(self.submission, partial(_rank_of_file, problem=problem))

    def name_of(self, own_path: str) -> str:
        """Return what to call one of the files: the end of its path in the download."""
        return "/".join(self.files[own_path].place.split("/")[-1 - own_path.count("/") :])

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
            return "it has no file that can be read"
        described = [_described(own_path, file) for own_path, file in self.files.items()]
        listed = first_few(described, MOST_NAMES_LISTED)
        return f"none of it can be run. What was handed in: {listed}"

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
    if own_path.lower().endswith(UNOPENED_ARCHIVES):
        remark = "not opened, since it is not a zip"
    remark = file.problem or remark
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

    Raises BadInput if the download is over a limit, or has neither code nor a course site's names.
    """
    rank_of_file = cache(_rank_of_file)
    download = read_download(paths, lambda file: rank_of_file(file) > NO_SOLUTION)
    no_students = _share_out_helpers(download.submissions, rank_of_file)
    starters = set(filter(_is_the_teachers_starter, download.submissions))
    if len(starters | no_students) < len(download.submissions):
        no_students |= starters
    students = [_work_in(it, rank_of_file) for it in download.submissions if it not in no_students]
    left_out = [entry.place for entry in download.strays] + sorted(it.place for it in no_students)
    found = ClassWork(tuple(paths), tuple(students), (*left_out, *download.problems))
    if not any(work.candidates or work.student.id for work in students):
        reasons = ["there is no .py, .java, .cpp or .ipynb file in it", *download.problems[:1]]
        raise BadInput(f"{found.place}: {'; '.join(reasons)}")
    return found


def _rank_of_file(file: File, problem: Problem = DISTINCT) -> Rank:
    """Return how much a source file, a notebook or a text file looks like a solution."""
    path = PurePosixPath(file.name)
    if name_as_code(path) or (path.suffix.lower() in TEXT_ENDINGS and not is_stray(file)):
        with suppress(BadInput):
            return rank_of(source_in(file, file.name), problem)
    return NO_SOLUTION


def _is_the_teachers_starter(submission: Submission) -> bool:
    """Return whether a submission is only a loose, unchanged starter that bears nobody's name."""
    if submission.is_loose and NAMES_WORK.match(name := submission.student.name):
        with suppress(BadInput):
            return all(
                is_unchanged_starter(source_in(it, name)) for it in submission.files.values()
            )
    return False


def _share_out_helpers(submissions: list[Submission], rank_of_file: RankOfFile) -> set[Submission]:
    """Give each loose solution the loose files that it imports, and return those helpers.

    A helper is no student. Another student's solution is never one, so nobody can import it.
    """
    solutions: list[tuple[Submission, File]] = []
    owner_of: dict[File, Submission] = {}
    # The files that may be helpers: by their folder, then by the name that code uses for them.
    offered: defaultdict[PurePosixPath, dict[str, dict[str, File]]] = defaultdict(dict)
    for submission in (it for it in submissions if it.is_loose):
        files = submission.files.values()
        found = [(submission, file) for file in files if rank_of_file(file) > NO_SOLUTION]
        solutions += found
        for file in () if found else files:
            owner_of[file] = submission
            in_folder = offered[PurePosixPath(file.place).parent]
            in_folder.setdefault(name_used_for(file.name), {})[file.name] = file
    used: set[Submission] = set()
    for submission, file in solutions:
        if in_folder := offered[PurePosixPath(file.place).parent]:
            helpers = helpers_of(source_in(file, file.name), in_folder.get)
            submission.files |= helpers
            used.update(owner_of[helper] for helper in helpers.values())
    return used


def _work_in(submission: Submission, rank_of_file: RankOfFile) -> StudentWork:
    """Return a student's work, with the files that may be their solution put in order."""
    files = submission.files
    candidates = candidates_in(submission, rank_of_file)
    if candidates:
        place = files[candidates[0]].place
    else:
        is_a_file = any(file.place == submission.place for file in files.values())
        place = submission.place if is_a_file else f"{submission.place}/"
    problems = tuple(submission.problems)
    return StudentWork(submission.student, place, files, tuple(candidates), problems, submission)
