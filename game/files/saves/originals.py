"""Knowing which level in My levels a pack's level was copied from, and whether that has changed.

A pack holds a *copy* of each level, and the level in My levels is its *original*. The links between
them are kept in originals.json, so a pack that is shared says nothing of its maker's files. A copy
is known by a digest of its content, so its link holds wherever in whichever pack it is moved.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.files.levels.writer import to_data
from game.files.reader import level_files, read_path_in_thread
from game.files.reading import FileVersion, Reading, digest_of
from game.files.saves.documents import Origin, Stamp, my_levels_folder, stamp_of
from game.files.saves.save_file import SaveFile, Tell
from game.puzzles.staging import with_rings

UNKNOWN_VERSION = ""


@dataclass(frozen=True)
class Link:
    """Where a copy came from."""

    file: str  # the original's path inside My levels
    version: str  # the original's digest when the copy was taken, or UNKNOWN_VERSION


@dataclass(frozen=True)
class SavedLinks:
    """The contents of originals.json."""

    links: dict[str, Link] = field(default_factory=dict)  # by the copy's digest


@dataclass(frozen=True)
class StaleCopy:
    """A pack's copy of a level whose original has changed."""

    copy: Level
    original: Level  # as it is now
    may_have_own_changes: bool  # which an update would replace

    @property
    def updated(self) -> Level:
        """The original, with any classroom settings and notes that the copy has."""
        copy, original = self.copy, self.original
        level = replace(original, stage=copy.stage or original.stage)
        has_same_islands = (copy.grid, copy.rules) == (original.grid, original.rules)
        return level if has_same_islands or not copy.stage else with_rings(level, ())


@dataclass(frozen=True)
class StalePack:
    """A pack in My levels that holds stale copies of one level."""

    pack: Pack
    file: FileVersion
    copies: dict[int, StaleCopy]  # by their index in the pack

    @property
    def may_have_own_changes(self) -> bool:
        """Whether updating the pack might replace changes that were made inside it."""
        return any(stale.may_have_own_changes for stale in self.copies.values())

    @property
    def updated(self) -> Pack:
        """The pack with those copies brought up to date."""
        levels = list(self.pack.levels)
        for index, stale in self.copies.items():
            levels[index] = stale.updated
        return replace(self.pack, levels=tuple(levels))


class Originals:
    """The files of My levels, and the links from packs' copies to the single levels among them."""

    def __init__(self, data_folder: Path, tell: Tell = lambda _: None) -> None:
        """Read the links, but no level until `refresh`. `tell` shows the player a notice."""
        self._folder = my_levels_folder(data_folder).absolute()
        self._saved = SaveFile.load(data_folder / "originals.json", SavedLinks(), tell)
        self._readings: dict[tuple[Path, Stamp], Reading] = {}
        self._levels: dict[str, Level] = {}  # by each file's path inside My levels
        self._digests: dict[Level, str] = {}

    def refresh(self) -> Steps[None]:
        """Reread the links, and the files of My levels that are new or changed."""
        readings = {}
        for path in level_files(self._folder, []):
            key = path, stamp_of(path)
            with suppress(BadInput):  # My levels reports its own bad files
                if key not in self._readings:
                    self._readings[key] = yield from read_path_in_thread(path, is_own=True)
                readings[key] = self._readings[key]
            yield 0
        self._readings = readings
        self._levels = {
            self._name_of(path): reading.content
            for (path, _), reading in readings.items()
            if isinstance(reading.content, Level)
        }
        self._saved.refresh()

    def link(self, copies: Sequence[Level]) -> Steps[None]:
        """Find and remember the original of each level of one pack, where it has one."""
        yield from self._link(copies, self._levels)

    def stale(self, copy: Level) -> StaleCopy | None:
        """Return what is known of a linked copy if its original has changed, or else None."""
        digest = self._digest(copy)
        link = self._links.get(digest)
        original = self._levels.get(link.file) if link else None
        if not link or not original or self._digest(original) in (link.version, digest):
            return None
        return StaleCopy(copy, original, may_have_own_changes=link.version != digest)

    def keep(self, stale: StaleCopy) -> None:
        """Stop counting a copy as stale, until its original changes again."""
        digest = self._digest(stale.copy)
        if link := self._links.get(digest):
            self._store({digest: replace(link, version=self._digest(stale.original))})

    def forget(self, new_file: Path) -> None:
        """Drop any links to a deleted file whose name has now been given to an unrelated one."""
        name = self._name_of(new_file)

        def without(saved: SavedLinks) -> SavedLinks:
            """Return the links to every other file."""
            return SavedLinks({copy: it for copy, it in saved.links.items() if it.file != name})

        if without(self._saved.refresh().value) != self._saved.value:
            self._saved.update(without, is_work=False)

    def follow_change(self, origin: Origin, old: Level, new: Level) -> Steps[list[StalePack]]:
        """Keep the links true now that `new` has been saved over `old`.

        Return the packs in My levels whose copies of that level are stale.
        """
        yield from self.refresh()
        if origin.index is not None:  # a copy was changed, and it still has the same original
            yield from self.link([old])
            if link := self._links.get(self._digest(old)):
                self._store({self._digest(new): link})
            return []
        name = self._name_of(origin.file)
        if name not in self._levels:
            return []
        found = []
        for reading in self._readings.values():
            pack, file = reading.content, reading.json_file
            if isinstance(pack, Pack) and file:
                yield from self._link(pack.levels, self._levels | {name: old})
                copies = {
                    index: stale
                    for index, stale in enumerate(map(self.stale, pack.levels))
                    if stale and stale.original is self._levels[name]
                }
                if copies:
                    found.append(StalePack(pack, file, copies))
        return found

    def _link(self, copies: Sequence[Level], levels: Mapping[str, Level]) -> Steps[None]:
        """Link each level of one pack to its original among `levels`, which are by file.

        A level that is the same as the copy is its original. Failing that, an existing link stands.
        A copy with no link, as in a pack from an earlier version of the game, goes by likeness.
        """
        for level in (*copies, *levels.values()):
            self._digest(level)  # done here, between pauses, since a large pack takes a while
            yield 0
        digests = {name: self._digest(level) for name, level in levels.items()}
        file_with = {digest: name for name, digest in digests.items()}
        in_pack = set(map(self._digest, copies))
        not_in_pack = {name: levels[name] for name in levels if digests[name] not in in_pack}
        found = {}
        for copy in copies:
            digest = self._digest(copy)
            link = self._links.get(digest)
            if link and digests.get(link.file) == digest:
                found[digest] = Link(link.file, digest)
            elif digest in file_with:
                found[digest] = Link(file_with[digest], digest)
            elif not link and (name := _only_one_like(copy, not_in_pack)):
                found[digest] = Link(name, UNKNOWN_VERSION)
            yield 0
        self._store(found)

    @property
    def _links(self) -> Mapping[str, Link]:
        """Every link, by the digest of its copy."""
        return self._saved.value.links

    def _store(self, links: dict[str, Link]) -> None:
        """Save these links, unless all are saved already."""
        if not links.items() <= self._links.items():
            self._saved.update(lambda saved: SavedLinks(saved.links | links), is_work=False)

    def _name_of(self, path: Path) -> str:
        """Return a file's path inside My levels, or "" if it is elsewhere."""
        path = path.absolute()
        is_inside = path.is_relative_to(self._folder)
        return path.relative_to(self._folder).as_posix() if is_inside else ""

    def _digest(self, level: Level) -> str:
        """Return a digest of all of a level but its stage, which each copy has for itself."""
        if level not in self._digests:
            text = json.dumps(to_data(replace(level, stage=None)), sort_keys=True)
            self._digests[level] = digest_of(text.encode())
        return self._digests[level]


def _only_one_like(copy: Level, levels: Mapping[str, Level]) -> str:
    """Return the file of the only level with the copy's puzzle or, failing that, with its title.

    Return "" if there is no such level. Being untitled is no likeness.
    """
    same_puzzle = [name for name, level in levels.items() if level.fingerprint == copy.fingerprint]
    same_title = [name for name, level in levels.items() if level.name == copy.name]
    is_titled = copy.name != Level(copy.grid).name
    alike = same_puzzle or (same_title if is_titled else [])
    return alike[0] if len(alike) == 1 else ""
