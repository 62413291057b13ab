"""Gathering a download's files into one submission for each student."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from game.core.errors import BadInput, within
from game.core.words import numbers_padded
from game.files.downloads.plain import README, by_student, is_stray, students_entries
from game.files.downloads.sites import SiteName, Student, are_from_canvas, site_name_of
from game.files.downloads.tree import DiskLister, Entry, File, Folder, Unzipper
from game.files.limits import MAX_BYTES

MOST_STUDENTS = 5000
# The limits on what is read of one student's submission, with its zips unpacked.
MOST_FILES_EACH = 2000
MOST_BYTES_EACH = 64 << 20
MOST_ZIPS_EACH = 20  # whether side by side or one inside another

OVER_THE_LIMIT = (
    f"it is over the limit of {MOST_FILES_EACH:,} files, {MOST_ZIPS_EACH} zips or "
    f"{MOST_BYTES_EACH >> 20} MB for one student"
)


@dataclass(eq=False)
class Submission:
    """All that one student handed in, with their zips opened and Canvas's renaming undone."""

    student: Student
    place: str  # of their folder or first file, within the download
    is_loose: bool  # whether it is a bare file in a plain layout, with no folder or zip of its own
    files: dict[str, File] = field(default_factory=dict)  # by their own paths, as "src/main.py"
    # For each file that they sent again, the path of the later one, by the path of the earlier.
    replaced_by: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # what was left out, and why


@dataclass
class Download:
    """What a class has handed in."""

    submissions: list[Submission]  # one for each student, in order of their names
    strays: list[Entry]  # the files and folders that are nobody's, such as a README
    problems: list[str]  # what was left out that is nobody's, and why


def read_download(paths: Sequence[Path], is_work: Callable[[File], bool]) -> Download:
    """Return who handed in what, in one folder or zip, or in several files and folders.

    `is_work` says whether a file is what was asked for. It settles who is a student where no course
    site has named them. Raises BadInput if a lone zip cannot be opened, or there are too many files
    or students.
    """
    with within(str(paths[0] if len(paths) == 1 else paths[0].parent)):
        return _Sorter(is_work).download_of(paths)


class _Sorter:
    """Sorts the entries of one download into students' submissions and strays."""

    def __init__(self, is_work: Callable[[File], bool]) -> None:
        """Prepare to sort a download, in which `is_work` tells the files that were asked for."""
        self._is_work = is_work
        self._holds_work = cache(self._look_for_work)
        self._opened = cache(self._open)
        self._unzipper = Unzipper()
        self._named_by_site: defaultdict[Student, list[tuple[SiteName, Entry]]] = defaultdict(list)
        self._problems: list[str] = []

    def download_of(self, paths: Sequence[Path]) -> Download:
        """Return the submissions and strays at these paths. Raises BadInput."""
        others = self._without_site_names(self._top_folder(paths))
        submissions = [self._from_site(*named) for named in self._named_by_site.items()]
        strays: list[Entry] = []
        others = students_entries(others, self._holds_work, self._opened)
        for entries in by_student(others, self._holds_work):
            first = entries[0]
            # A site gives every student its own kind of name, so there only work makes another.
            may_be_a_student = not (self._named_by_site or is_stray(first))
            if may_be_a_student or self._holds_work(first):
                submissions.append(self._from_plain(entries))
            else:
                strays += entries
        if len(submissions) > MOST_STUDENTS:
            raise BadInput(f"it holds more than the limit of {MOST_STUDENTS:,} students")
        return Download(_told_apart(submissions), strays, self._problems)

    def _top_folder(self, paths: Sequence[Path]) -> Folder:
        """Return the one folder or zip that was given, or else a folder of all that was given."""
        lister = DiskLister()
        if len(paths) > 1:
            return Folder("", "", [lister.entry_at(path, path.name, depth=1) for path in paths])
        entry = lister.entry_at(paths[0], "")
        if isinstance(entry, File):
            if entry.is_zip:
                entry = self._unzipper.folder_of(entry)
            else:
                return Folder("", "", [replace(entry, place=entry.name)])
        site_name = site_name_of(entry.name)
        if site_name and site_name.is_certain:  # one student's own folder was given
            return Folder("", "", [entry])
        return entry

    def _open(self, entry: Entry) -> Entry:
        """Return a zip as a folder. Anything else, or a damaged zip, is returned as it is."""
        if isinstance(entry, File) and entry.is_zip:
            with suppress(BadInput):  # the damage is reported in its student's own row
                return self._unzipper.folder_of(entry)
        return entry

    def _without_site_names(self, folder: Folder, may_open_zips: bool = True) -> list[Entry]:
        """Set aside all that a site has named in a folder, at any depth, and return what is left.

        With `may_open_zips`, a zip is looked into, in case it is the site's own.
        """
        self._problems += folder.problems
        site_names = self._site_names_in(folder)
        left: list[Entry] = []
        for entry in folder.entries:
            if site_name := site_names.get(entry):
                self._named_by_site[site_name.student].append((site_name, entry))
            elif self._has_site_names(entry, may_open_zips):
                inner = self._opened(entry)
                assert isinstance(inner, Folder)
                left += self._without_site_names(inner, may_open_zips and inner is entry)
            else:
                left.append(entry)
        return left

    def _site_names_in(self, folder: Folder) -> dict[Entry, SiteName]:
        """Return what a course site's names say, for each entry of a folder that has one.

        A name like Canvas's can come about by chance, as grid_5_5_small.txt does. So such names
        count only where one of them is the name of some work.
        """
        named = {entry: name for entry in folder.entries if (name := site_name_of(entry.name))}
        doubtful = {entry: name for entry, name in named.items() if not name.is_certain}
        if are_from_canvas(doubtful.values()) and any(map(self._holds_work, doubtful)):
            return named
        return {entry: name for entry, name in named.items() if name.is_certain}

    def _has_site_names(self, entry: Entry, may_open_zips: bool) -> bool:
        """Return whether a course site has named anything inside a folder or a zip."""
        folder = self._opened(entry) if may_open_zips else entry
        if isinstance(folder, File):
            return False
        return bool(self._site_names_in(folder)) or any(
            self._has_site_names(inner, may_open_zips and folder is entry)
            for inner in folder.entries
        )

    def _look_for_work(self, entry: Entry) -> bool:
        """Return whether a file is work, or a folder or a zip has any in it.

        A README never counts as work, even if it quotes some.
        """
        if isinstance(entry, Folder):
            return any(map(self._holds_work, entry.entries))
        if entry.is_zip:
            return any(map(self._is_work, self._from_plain([entry]).files.values()))
        return not README.match(entry.name) and self._is_work(entry)

    def _from_site(self, student: Student, named: list[tuple[SiteName, Entry]]) -> Submission:
        """Return the submission that is made of the entries which a site named for one student."""
        gatherer = _Gatherer(Submission(student, named[0][1].place, False), self._unzipper)
        latest_first = sorted(named, key=lambda pair: pair[0].order, reverse=True)
        for site_name, entry in latest_first:
            is_file = isinstance(entry, File)
            gatherer.add(entry, site_name.original or (entry.name if is_file else ""))
        return gatherer.finished()

    def _from_plain(self, entries: list[Entry]) -> Submission:
        """Return the submission that is made of one student's entries in a plain layout."""
        first = entries[0]
        student = Student(unicodedata.normalize("NFC", first.name))
        is_loose = isinstance(first, File) and not first.is_zip
        gatherer = _Gatherer(Submission(student, first.place, is_loose), self._unzipper)
        for entry in entries:
            gatherer.add(entry, entry.name if isinstance(entry, File) else "")
        return gatherer.finished()


class _Gatherer:
    """Puts one student's files into their submission, within the limits for one student."""

    def __init__(self, submission: Submission, unzipper: Unzipper) -> None:
        """Prepare to fill an empty submission."""
        self._submission = submission
        self._unzipper = unzipper
        self._zips_left = MOST_ZIPS_EACH

    def add(self, entry: Entry, own_path: str) -> None:
        """Add a file, or all that a folder or a zip holds, at a path among the student's own.

        Where that path is taken, the file that is there counts as the later version.
        """
        submission = self._submission
        if isinstance(entry, File) and entry.is_zip:
            entry = self._opened(entry)
        if isinstance(entry, Folder):
            submission.problems += entry.problems
            for inner in entry.entries:
                self.add(inner, f"{own_path}/{inner.name}" if own_path else inner.name)
            return
        if own_path in submission.files:
            earlier_path = f"earlier {len(submission.replaced_by) + 1}/{own_path}"
            submission.replaced_by[earlier_path] = own_path
            own_path = earlier_path
        submission.files[own_path] = entry

    def _opened(self, archive: File) -> Entry:
        """Return a zip as a folder, or else as a file that says why it cannot be opened."""
        self._zips_left -= 1
        if self._zips_left < 0 or archive.size > MOST_BYTES_EACH:
            return archive.refused(OVER_THE_LIMIT)
        try:
            return self._unzipper.folder_of(archive)
        except BadInput as error:
            return archive.refused(str(error))

    def finished(self) -> Submission:
        """Return the submission, in which the files that are over the limits cannot be read.

        Those are the largest ones, so that a great deal of data does not crowd out the work.
        """
        files = self._submission.files
        readable = [own_path for own_path, file in files.items() if file.size <= MAX_BYTES]
        total = 0
        for number, own_path in enumerate(sorted(readable, key=lambda it: files[it].size), 1):
            total += files[own_path].size
            if number > MOST_FILES_EACH or total > MOST_BYTES_EACH:
                files[own_path] = files[own_path].refused(OVER_THE_LIMIT)
        return self._submission


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    """Return the submissions in order. Any who share a name and have no id are named by place."""
    namesakes: defaultdict[Student, list[Submission]] = defaultdict(list)
    for submission in submissions:
        namesakes[submission.student].append(submission)
    for same_name in namesakes.values():
        if len(same_name) > 1:
            for submission in same_name:
                submission.student = Student(submission.place)
    return sorted(submissions, key=_order_of_names)


def _order_of_names(submission: Submission) -> str:
    """Return a key that sorts students by name, ignoring case and accents, with 2 before 10."""
    letters = unicodedata.normalize("NFD", submission.student.name.casefold())
    return numbers_padded("".join(it for it in letters if not unicodedata.combining(it)))
