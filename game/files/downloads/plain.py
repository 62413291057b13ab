"""Finding the students in a plain layout, where each has a file or a folder that bears their name.

No name says which folders are students, so this goes by the folders' contents. *Work* is whatever
the caller is looking for, such as a solution.
"""

import re
from collections.abc import Callable, Sequence

from game.files.downloads.sites import NAMES_NO_ONE
from game.files.downloads.tree import Entry, File, Folder

HoldsWork = Callable[[Entry], bool]

# What a teacher, a course site or this game leaves among the students' files.
STRAY_NAME = re.compile(
    r"""(read_?me | licen[cs]e | notes? | instructions? | assignment | rubric | index
        | grades | marks | results | requirements) (\.\w+)? $
    | (.* [\W_])? feedback [0-9]* $                  # the folder of pages that the game saves
    | .* \. (md | csv | xlsx? | ods | json | log) $
    """,
    re.IGNORECASE | re.VERBOSE,
)


def students_entries(
    entries: Sequence[Entry], holds_work: HoldsWork, opened: Callable[[Entry], Entry]
) -> list[Entry]:
    """Return the entries at the level where the students are, with any strays from above it.

    A folder or a zip that only wraps the class, such as "Week 3", is replaced by what is in it. So
    are folders that part a class into groups. `opened` gives a zip as a folder.
    """
    with_work = {entry: entry for entry in entries if holds_work(entry)}
    if len(with_work) == 1:
        with_work = {entry: opened(entry) for entry in with_work}
    if not _are_groups(list(with_work.values()), holds_work):
        return list(entries)
    found: list[Entry] = []
    for entry in entries:
        if isinstance(group := with_work.get(entry), Folder):
            found += students_entries(group.entries, holds_work, opened)
        else:
            found.append(entry)
    return found


def _are_groups(with_work: list[Entry], holds_work: HoldsWork) -> bool:
    """Return whether the folders among these entries hold students, and are not students."""
    folders = [entry for entry in with_work if isinstance(entry, Folder)]
    contents = [list(filter(holds_work, folder.entries)) for folder in folders]
    if any(map(_is_one_students_work, contents)):
        return False
    if len(with_work) == len(folders) == 1:
        others = [entry for entry in folders[0].entries if not STRAY_NAME.match(entry.name)]
        return len(others) > 1 or isinstance(contents[0][0], Folder)

    def may_be_a_group(inner: list[Entry]) -> bool:
        """Return whether a folder's work is all in subfolders, or else is in several files.

        Beside a student's loose file, several files are more likely one student's drafts.
        """
        if not any(isinstance(entry, File) for entry in inner):
            return True
        return len(inner) > 1 and len(with_work) == len(folders)

    return all(map(may_be_a_group, contents)) and any(len(inner) > 1 for inner in contents)


def _is_one_students_work(entries: list[Entry]) -> bool:
    """Return whether at least half of these have names such as "solution.py" or "src"."""
    return 2 * sum(bool(NAMES_NO_ONE.match(entry.name)) for entry in entries) >= len(entries)
