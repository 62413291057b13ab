"""Finding the students in a plain layout, where each has a file or a folder that bears their name.

No name says which folders are students, so this goes by the folders' contents. *Work* is whatever
the caller is looking for, such as a solution.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from game.core.errors import BadInput
from game.files.downloads.tree import Entry, File, Folder, files_in

HoldsWork = Callable[[Entry], bool]
Opened = Callable[[Entry], Entry]  # gives a zip as a folder, and anything else as it is

FEEDBACK_MARK = "Feedback from Distinct Islands"  # the subject of each page that the game saves
README = re.compile(r"read_?me (\.\w+)? $", re.IGNORECASE | re.VERBOSE)
# What else a teacher or a course site leaves among the students' files.
STRAY_NAME = re.compile(
    r"""( licen[cs]e | notes? | instructions? | assignment | rubric | index | requirements
        | grades | marks | results | feedback | log | output ) (\.\w+)? $
    | .* \. (csv | xlsx? | ods | json | log) $
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A name that says what a piece of work is, and not whose: "solution_old.py", "src", "hw3.zip".
NAMES_WORK = re.compile(
    r"""(my | num | count | distinct | [\W_])*
    ( solutions? | starter | main | islands? | src | source | code | lib | include | tests? | out
    | build | hw | old | final | draft | backup | attempt | version | v(?=[0-9]) )
    ( [\W\d_] | $ )
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The name of a folder that is likelier to hold several students than to be one.
NAMES_A_GROUP = re.compile(
    r"(late|extensions?|e?-?mailed|submissions|hand-?ins|students|class|section|period)([\W\d_]|$)",
    re.IGNORECASE,
)
DOWNLOADED_AGAIN = re.compile(r" ?\([0-9]+\)$")  # as a browser puts it in "ada (1).py"


def is_stray(entry: Entry) -> bool:
    """Return whether a file or folder that holds no work is no student's, as a README is not."""
    if README.match(entry.name) or STRAY_NAME.match(entry.name):
        return True
    return isinstance(entry, Folder) and bool(entry.entries) and all(map(_is_ours, entry.entries))


def _is_ours(entry: Entry) -> bool:
    """Return whether a file is a page of feedback that the game has saved."""
    if isinstance(entry, File) and entry.name.endswith(".pdf"):
        with suppress(BadInput):
            return FEEDBACK_MARK.encode() in entry.read()
    return False


def students_entries(
    entries: Sequence[Entry], holds_work: HoldsWork, opened: Opened
) -> list[Entry]:
    """Return the entries at the level where the students are, with any strays from above it.

    A folder or a zip that only wraps the class, such as "Week 3", is replaced by what is in it. So
    are folders that part a class into groups.
    """
    folders = {entry.name: entry for entry in entries if isinstance(entry, Folder)}
    entries = [entry for entry in entries if not _is_unzipped_among(folders, entry, opened)]
    with_work = list(filter(holds_work, entries))
    # A loose file such as solution.py is likely to be the teacher's own, and so decides nothing.
    named = [
        entry
        for entry in with_work
        if isinstance(opened(entry), Folder) or not NAMES_WORK.match(entry.name)
    ]
    are_all_groups = _are_groups([opened(named[0])] if len(named) == 1 else named, holds_work)
    found: list[Entry] = []
    for entry in entries:
        is_group = (are_all_groups and entry in named) or NAMES_A_GROUP.match(entry.name)
        folder = opened(entry) if is_group and holds_work(entry) else None
        if isinstance(folder, Folder) and not _is_one_students(folder, holds_work):
            found += students_entries(folder.entries, holds_work, opened)
        else:
            found.append(entry)
    return found


def _is_unzipped_among(folders: dict[str, Folder], entry: Entry, opened: Opened) -> bool:
    """Return whether an entry is a zip that has been unzipped into one of these folders."""
    if isinstance(entry, Folder) or isinstance(archive := opened(entry), File):
        return False
    names = [PurePosixPath(entry.name).stem]
    if len(archive.entries) == 1:  # a Mac then gives the folder no other folder around it
        names.append(archive.entries[0].name)
    zipped = _names_and_sizes(archive)
    return any(zipped <= _names_and_sizes(folders[name]) for name in names if name in folders)


def _names_and_sizes(folder: Folder) -> set[tuple[str, int]]:
    """Return the name and the size of every file in a folder, at any depth."""
    return {(file.name, file.size) for file in files_in(folder)}


def _are_groups(with_work: list[Entry], holds_work: HoldsWork) -> bool:
    """Return whether the folders among these entries hold students, and are not students."""
    folders = [entry for entry in with_work if isinstance(entry, Folder)]
    if any(_is_one_students(folder, holds_work) for folder in folders):
        return False
    contents = [list(filter(holds_work, folder.entries)) for folder in folders]
    if len(with_work) == len(folders) == 1:
        others = [entry for entry in folders[0].entries if not is_stray(entry)]
        return len(others) > 1 or isinstance(contents[0][0], Folder)

    def may_be_a_group(inner: list[Entry]) -> bool:
        """Return whether a folder's work is all in subfolders, or else is in several files.

        Beside a student's loose file, several files are more likely one student's drafts.
        """
        if not any(isinstance(entry, File) for entry in inner):
            return True
        return len(inner) > 1 and len(with_work) == len(folders)

    return all(map(may_be_a_group, contents)) and any(len(inner) > 1 for inner in contents)


def _is_one_students(folder: Folder, holds_work: HoldsWork) -> bool:
    """Return whether at least half of a folder's work has names such as "solution.py" or "src"."""
    with_work = list(filter(holds_work, folder.entries))
    return 2 * sum(bool(NAMES_WORK.match(entry.name)) for entry in with_work) >= len(with_work)


def by_student(entries: list[Entry], holds_work: HoldsWork) -> Iterator[list[Entry]]:
    """Yield each student's entries, with the one that names them first.

    Entries are one student's if only their endings differ, as with ada, ada.zip and ada (1).py.
    """
    namesakes: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        place = PurePosixPath(entry.place)
        is_work_of_no_one = holds_work(entry) and NAMES_WORK.match(entry.name)
        keeps_ending = isinstance(entry, Folder) or is_work_of_no_one
        name = DOWNLOADED_AGAIN.sub("", place.name if keeps_ending else place.stem)
        namesakes[f"{place.parent}/{name}"].append(entry)
    for same_name in namesakes.values():
        yield sorted(same_name, key=lambda entry: (not holds_work(entry), len(entry.name)))
