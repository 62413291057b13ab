"""Collecting hand-ins from files and folders, and noting who sent each one."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from game.core.errors import BadInput, visible
from game.core.words import first_few
from game.features.homework.state.hand_in import HandIn, PackCopy
from game.features.homework.state.search import HOLDS_NO_HAND_IN, Findings, cause_in
from game.features.homework.state.senders import Missing, Sender, Senders
from game.files.downloads.plain import README
from game.files.downloads.students import Submission, read_download
from game.files.downloads.tree import File, files_in
from game.files.reader import read_limited_bytes

WHAT_A_HAND_IN_IS = "A hand-in is a long word that begins ISLE1HANDIN."
MOST_BYTES_UNPACKED = 1 << 30  # from all the zips in one download
MOST_COMPUTERS_EACH = 3  # hand-ins from more are a class's, even under one student's name
MOST_FILES_NAMED = 3  # in saying what a student sent


@dataclass
class Inbox(Findings):
    """The hand-ins that have arrived, with the senders of those that came in a submission."""

    # What was found in each of a sender's files, beside the file's name.
    submitted: dict[Sender, list[tuple[str, Findings]]] = field(default_factory=dict)

    @property
    def copies(self) -> list[PackCopy]:
        """The versions of packs that the hand-ins are for, commonest first."""
        counts = Counter(hand_in.copy for _, hand_in in self.hand_ins)
        return [copy for copy, _ in counts.most_common()]

    @property
    def senders(self) -> Senders:
        """The senders of each hand-in that has any."""
        senders: defaultdict[HandIn, list[Sender]] = defaultdict(list)
        for sender, files in self.submitted.items():
            for hand_in in _hand_ins_in(found for _, found in files):
                senders[hand_in].append(sender)
        return dict(senders)

    def missing(self, copy: PackCopy) -> list[Missing]:
        """Return the senders who have no hand-in for this copy of a pack, with what they sent."""
        return [
            Missing(sender, copy, _files_in_words(files, copy))
            for sender, files in self.submitted.items()
            if all(hand_in.copy != copy for _, found in files for _, hand_in in found.hand_ins)
        ]

    def read_path(self, path: Path) -> None:
        """Add the hand-ins in a file, a folder or a zip. Any trouble goes in `passed_over`."""
        if os.path.isdir(path) or os.path.isfile(path):  # noqa: PTH112, PTH113 - Path's can raise
            try:
                self._read_download(path)
            except BadInput as error:
                self.passed_over.append(visible(str(error)))
        else:  # a pipe, which can be read only once, or nothing at all
            self.read_file(partial(read_limited_bytes, path), visible(str(path)))

    def _read_download(self, path: Path) -> None:
        """Add the hand-ins at a path, and note whose they are. Raises BadInput."""
        searcher = _FileSearcher(path)
        download = read_download([path], lambda file: searcher.findings_in(file).count > 0)
        files_of = {each: searcher.files_of(each) for each in download.submissions}
        strays = [file for entry in download.strays for file in files_in(entry)]
        if download.submissions:  # a hand-in in the class's README is only an example
            strays = [file for file in strays if not README.match(file.name)]
        in_strays = [searcher.findings_in(file) for file in strays]
        for submission, files in files_of.items():
            for _, found in files:
                self.include(found)
            self.passed_over += map(searcher.in_full, submission.problems)
        for found in in_strays:
            self.include(found)
        self.passed_over += map(searcher.in_full, download.problems)

        computers = {
            submission: _count_computers(found for _, found in files)
            for submission, files in files_of.items()
        }
        class_wide_strays = sum(_count_computers([found]) > 1 for found in in_strays)
        for submission in _from_one_student(computers, class_wide_strays):
            sender = Sender(_storable(submission.student.name), submission.student.id)
            self.submitted.setdefault(sender, []).extend(files_of[submission])


class _FileSearcher:
    """Searches the files of one download, each only once, and within a limit for all its zips."""

    def __init__(self, path: Path) -> None:
        """Prepare to search the download at a path."""
        self._path = path
        self._found: dict[File, Findings] = {}
        self._bytes_left = MOST_BYTES_UNPACKED

    def in_full(self, place: str) -> str:
        """Return a place in the download, or a message that begins with one, as a whole path."""
        return visible(os.path.join(self._path, place))  # noqa: PTH118 - Path would tidy a message

    def files_of(self, submission: Submission) -> list[tuple[str, Findings]]:
        """Return the name of each file in a submission, and what was found in it."""
        student = submission.student
        who = f"{student.name} ({student.id})"  # which reads better than the site's path
        return [
            (file.name, self.findings_in(file, f"{who}, {own_path}" if student.id else ""))
            for own_path, file in submission.files.items()
        ]

    def findings_in(self, file: File, source: str = "") -> Findings:
        """Return the hand-ins in a file, or why it has none. Messages give `source` or its path."""
        if file not in self._found:
            if not source:
                is_whole_download = file.path == self._path.absolute()
                source = str(self._path) if is_whole_download else self.in_full(file.place)
            self._found[file] = Findings()
            self._found[file].read_file(partial(self._bytes_of, file), visible(source))
        return self._found[file]

    def _bytes_of(self, file: File) -> bytes:
        """Return a file's bytes. Raises BadInput if it is unreadable, or too much is unpacked."""
        if file.path:
            return file.read()
        if self._bytes_left <= 0:
            limit = f"{MOST_BYTES_UNPACKED >> 20:,} MB"
            raise BadInput(f"the download unpacks to more than the limit of {limit}")
        data = file.read()
        self._bytes_left -= len(data)
        return data


def inbox_of(text_or_files: str | list[Path], source: str) -> Inbox:
    """Return the hand-ins in a pasted text or in dropped files. Messages call a text `source`.

    It never raises BadInput, since a paste or a drop may well be something else.
    """
    inbox = Inbox()
    if isinstance(text_or_files, str):
        inbox.read_bytes(text_or_files.encode(errors="replace"), source)
    else:
        for path in text_or_files:
            inbox.read_path(path)
    return inbox


def _hand_ins_in(findings: Iterable[Findings]) -> list[HandIn]:
    """Return all the hand-ins that were found, with none repeated."""
    return list(dict.fromkeys(hand_in for found in findings for _, hand_in in found.hand_ins))


def _count_computers(findings: Iterable[Findings]) -> int:
    """Return how many different data folders the hand-ins came from."""
    return len({hand_in.student for hand_in in _hand_ins_in(findings)})


def _from_one_student(computers: dict[Submission, int], class_wide_strays: int) -> list[Submission]:
    """Return the submissions that are one student's, and not a chat, a form or a folder of mail.

    `computers` says how many data folders each submission's hand-ins came from. A plain folder's
    name is taken for a student's only where hand-ins have mostly arrived one student at a time.
    """
    one_at_a_time = sum(count == 1 for count in computers.values())
    class_wide = class_wide_strays + sum(count > 1 for count in computers.values())
    folders_are_students = len(computers) > 1 and one_at_a_time > class_wide

    def is_one_student(submission: Submission) -> bool:
        """Return whether a submission's name is that of the one student who sent it."""
        if submission.student.id:
            return computers[submission] <= MOST_COMPUTERS_EACH
        return folders_are_students and not submission.is_loose and computers[submission] <= 1

    return list(filter(is_one_student, computers))


def _storable(name: str) -> str:
    """Return a file's name with an escape for each byte of it that is not text."""
    return name.encode(errors="backslashreplace").decode()


def _files_in_words(files: Sequence[tuple[str, Findings]], copy: PackCopy) -> str:
    """Return what a student sent in place of a hand-in for `copy`, starting with the nearest."""
    nearest_first = sorted(files, key=lambda pair: -pair[1].count)
    named = [_file_in_words(name, found, copy) for name, found in nearest_first]
    return first_few(named, MOST_FILES_NAMED) or "an empty folder"


def _file_in_words(name: str, found: Findings, copy: PackCopy) -> str:
    """Return a file's name and, unless it simply holds no hand-in, why it does not count."""
    if found.hand_ins:
        _, hand_in = found.hand_ins[-1]
        is_same_pack = hand_in.copy.pack == copy.pack
        which = "another copy of this pack" if is_same_pack else f"“{hand_in.title}”, another pack"
        cause = f"it is for {which}"
    else:
        cause = cause_in([*found.damaged, *found.passed_over][0])
    return _storable(name if cause == HOLDS_NO_HAND_IN else f"{name} ({cause})")
