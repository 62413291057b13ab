"""Reading the names that Moodle and Canvas give to what a student hands in."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

# A folder, or with Moodle's option "Download submissions in folders" off, the start of a file.
MOODLE_NAME = re.compile(
    r"""(?P<student> .+? ) _ (?P<id> [0-9]+ )
    _assignsubmission_ [a-z]+   # "file", or "onlinetext"
    (?: _ (?P<original> .* ) )?
    """,
    re.VERBOSE | re.DOTALL,
)
CANVAS_NAME = re.compile(
    r"""(?P<student> .*? ) (?: _LATE | _late )?  # Canvas may have dropped every letter of a name
    _ (?P<id> [0-9]+ )
    _ (?: (?P<number> [0-9]{1,30} ) _ (?P<original> .+ )  # a file, and Canvas's number for it
        | (?: text | link ) \.html )                      # what was typed into the page
    """,
    re.VERBOSE | re.DOTALL,
)
# What Canvas adds to the name of a file that is sent again: the "-2" in "main-2.py", or a UUID.
SENT_AGAIN = re.compile(
    r"""- (?: (?P<times> [1-9][0-9]? ) | [0-9a-f]{8} (-[0-9a-f]{4}){3} - [0-9a-f]{12} )
    (?= (\.[A-Za-z]\w*)+ $ )  # just before the ending
    """,
    re.VERBOSE,
)
# What a student is likelier than Canvas to have put where its number goes: "2026", "3" or "03".
YEAR_OR_SMALL_NUMBER = {*range(100), *range(2020, 2040)}


@dataclass(frozen=True)
class Student:
    """Whose a submission is: as the course site wrote it, or else its folder's or file's name."""

    name: str
    id: str = ""  # the site's, if a site named them


class SiteName(NamedTuple):
    """What the name of a file or a folder from a course site says."""

    student: Student
    original: str  # the name that the student gave it, or "" for the student's whole folder
    is_certain: bool  # Moodle's names are, since nobody else would write them
    order: tuple[int, int] = (0, 0)  # of two with one original name, the greater was sent later


def site_name_of(name: str) -> SiteName | None:
    """Return what a file's or a folder's name says, or None if no course site gave that name."""
    name = unicodedata.normalize("NFC", name)  # a Mac keeps an accent apart from its letter
    if moodle := MOODLE_NAME.fullmatch(name):
        student = Student(moodle["student"], moodle["id"])
        return SiteName(student, moodle["original"] or "", is_certain=True)
    canvas = CANVAS_NAME.fullmatch(name)
    if not canvas:
        return None
    original = canvas["original"] or name.rpartition("_")[2]
    again = SENT_AGAIN.search(original)
    order = (int(canvas["number"] or 0), int(again["times"] or 0) if again else 0)
    student = Student(canvas["student"] or canvas["id"], canvas["id"])
    return SiteName(student, SENT_AGAIN.sub("", original), is_certain=False, order=order)


def are_from_canvas(names: Collection[SiteName]) -> bool:
    """Return whether the Canvas-like names in one folder are really Canvas's.

    Such a name can be a student's own choice, as lab_3_2026_islands.py is. So they must name
    several students, or else have numbers that a student would not choose.
    """
    has_several_students = len({name.student.name for name in names}) > 1
    has_a_files_number = any(name.order[0] not in YEAR_OR_SMALL_NUMBER for name in names)
    return has_several_students or has_a_files_number or all(not name.order[0] for name in names)


def short_name(place: str) -> str:
    """Return the name that a student gave to a file, from its path within a download."""
    folders, _, name = place.rpartition("/")
    is_inside_a_submission = any(map(site_name_of, folders.split("/")))
    site_name = None if is_inside_a_submission else site_name_of(name)
    return site_name.original if site_name and site_name.original else name
