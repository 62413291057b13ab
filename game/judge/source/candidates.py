"""Choosing which of one student's files is likeliest to be meant as their solution."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from game.core.errors import BadInput
from game.files.downloads.students import Submission
from game.files.downloads.tree import File
from game.judge.source.entry import NameRank, Rank
from game.judge.source.finding import NO_SOLUTION, entry_of
from game.judge.source.own_files import name_used_for, names_used_by
from game.judge.source.starter import is_unchanged_starter
from game.judge.source.text import Source, Unrunnable, name_as_code, source_in

RankOfFile = Callable[[File], Rank]

# Words in a path that make a file less likely, or more likely, to be the one that is meant.
UNLIKELY_WORDS = {
    *("old", "bak", "backup", "copy", "draft", "scratch", "broken", "unused"),
    *("starter", "template", "test", "tests"),
}
LIKELY_WORDS = {"final", "fixed"}
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")  # which parts SolutionOld too
VERSION = re.compile(r"(?:(?<![a-z])v|version ?|\()([0-9]{1,4})", re.IGNORECASE)  # "v2" or "(2)"
HEADER_ENDINGS = (".h", ".hpp")


def candidates_in(submission: Submission, rank_of_file: RankOfFile) -> list[str]:
    """Return the own paths of the files that may be a student's solution, likeliest first.

    If none looks like one, return a source file, so that testing it can say what is wrong.
    """
    files = submission.files
    ranks = _ranks_of_code(submission, rank_of_file)
    best = max(ranks.values(), default=NO_SOLUTION)
    possible = [it for it, rank in ranks.items() if rank == best or rank.name >= NameRank.TELLING]
    if len(possible) < 2:
        return possible
    sources = {own_path: _source_or_none(files[own_path], own_path) for own_path in possible}

    def likelihood(own_path: str) -> tuple[object, ...]:
        """Return a key by which the file that is likeliest to be the solution is the greatest."""
        source, words = sources[own_path], _words_in(own_path)
        return (
            own_path not in submission.replaced_by,
            bool(source and not is_unchanged_starter(source)),
            ranks[own_path].name >= NameRank.TELLING,
            -len(words & UNLIKELY_WORDS),
            ranks[own_path],
            not own_path.endswith(HEADER_ENDINGS),
            bool(words & LIKELY_WORDS),
            max(map(int, VERSION.findall(own_path)), default=0),
            -own_path.count("/"),
            files[own_path].size,
        )

    possible.sort(key=likelihood, reverse=True)
    return _without_copies_or_helpers(possible, sources) if best > NO_SOLUTION else possible[:1]


def _ranks_of_code(submission: Submission, rank_of_file: RankOfFile) -> dict[str, Rank]:
    """Return how much each of a student's source files looks like a solution, by its own path.

    Text files count only if no source file is a solution, since a report may quote the code.
    """
    files = submission.files
    ranks = {it: rank_of_file(files[it]) for it in files if name_as_code(PurePosixPath(it))}
    for earlier, later in submission.replaced_by.items():
        if earlier in ranks and _is_a_later_version(files, earlier, later):
            ranks[later] = max(ranks[later], ranks[earlier])  # even if it is too broken to tell
    if not any(rank > NO_SOLUTION for rank in ranks.values()):
        every_rank = {own_path: rank_of_file(file) for own_path, file in files.items()}
        ranks |= {own_path: rank for own_path, rank in every_rank.items() if rank > NO_SOLUTION}
    return ranks


def _is_a_later_version(files: Mapping[str, File], earlier: str, later: str) -> bool:
    """Return whether a file mentions the entry of one that it replaces, as part-2.py may not."""
    with suppress(BadInput, Unrunnable):
        entry = entry_of(source_in(files[earlier], earlier))
        return entry.function.name in source_in(files[later], later).text
    return False


def _source_or_none(file: File, own_path: str) -> Source | None:
    """Return the code in a file, or None if it cannot be read."""
    try:
        return source_in(file, own_path)
    except BadInput:
        return None


def _words_in(own_path: str) -> set[str]:
    """Return the words in a path, in small letters."""
    return {word.lower() for word in WORD.findall(own_path)}


def _without_copies_or_helpers(
    possible: list[str], sources: Mapping[str, Source | None]
) -> list[str]:
    """Return the possible solutions, less any that repeats a likelier one or is another's helper.

    `possible` are own paths, likeliest first. A test does not make a helper of what it imports.
    """
    first_with_text: dict[str, str] = {}
    helpers: set[str] = set()
    for own_path in possible:
        source = sources[own_path]
        first_with_text.setdefault(source.text if source else own_path, own_path)
        if source and not _words_in(own_path) & UNLIKELY_WORDS:
            names = names_used_by(source)
            helpers.update(it for it in possible if _is_used(it, names, by=own_path))
    different = list(first_with_text.values())
    return [own_path for own_path in different if own_path not in helpers] or different


def _is_used(own_path: str, names: set[str], by: str) -> bool:
    """Return whether a file goes by one of the `names` that the file `by` uses.

    Of the files that share that one's name, only a header can be what it means.
    """
    name = name_used_for(own_path)
    return name in names and (name != name_used_for(by) or own_path.endswith(HEADER_ENDINGS))
