"""Remembering the player's last solution and their starter files, so that they can come back."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Literal

from game.core.errors import BadInput, within
from game.files.literals import Language
from game.files.reading import digest_of
from game.judge.problems import Problem, Variant
from game.judge.source.text import Source, pasted_solution, read_solution

OWN_WORK_FILE = "solutions.json"  # within the data folder


def origin_of(text: str) -> str:
    """Return the digest by which a paste is still known once it has been typed in."""
    return digest_of(text.encode())


@dataclass(frozen=True)
class OwnWork:
    """The solution that was open last, and where each starter was saved."""

    holds: ClassVar = "last solution"

    path: str = ""  # of the last solution, or "" if it was pasted
    pasted: str = ""  # its code, if it has no file
    variant: Variant = field(default_factory=Variant)  # that it is tested on
    starters: dict[str, str] = field(default_factory=dict)  # paths, by problem and language
    # These are of the pasted code. Earlier releases saved neither.
    language: Language | Literal[""] = ""
    origin: str = ""  # the digest of the code before it was typed in

    def __post_init__(self) -> None:
        """Raise ValueError if a path has a NUL in it, which no real path can."""
        if any("\0" in path for path in (self.path, *self.starters.values())):
            raise ValueError("no file has such a name")

    @property
    def last_name(self) -> str:
        """What to call the last solution, or "" if there has been none."""
        return "pasted code" if self.pasted and not self.path else Path(self.path).name

    @property
    def is_typed_in(self) -> bool:
        """Whether the pasted code has been changed here, so that there is no other copy of it."""
        return bool(self.pasted and self.origin) and origin_of(self.pasted) != self.origin

    def read_last(self) -> Source:
        """Return the last solution: as its file is now, or as it was kept here. Raises BadInput."""
        if self.path:
            with within(self.path):
                return read_solution(Path(self.path))
        if self.language:
            return Source(self.pasted, self.language, "Pasted code")
        if source := pasted_solution(self.pasted):
            return source
        raise BadInput("What was kept of it holds no Python, Java or C++.")

    def variant_for(self, source: Source) -> Variant:
        """Return what to test some code on: the default, unless its file is the last solution."""
        is_the_last = source.path and str(source.path.absolute()) == self.path
        return self.variant if is_the_last else Variant()

    def with_last(self, source: Source, variant: Variant, origin: str) -> "OwnWork":
        """Return a copy in which this is the last solution. `origin` counts if it has no file."""
        if source.path:
            return OwnWork(str(source.path.absolute()), "", variant, self.starters)
        return OwnWork("", source.text, variant, self.starters, source.language, origin)

    def without_paste(self, text: str) -> "OwnWork":
        """Return a copy that has no pasted code, if this text is what it holds."""
        return replace(self, pasted="", origin="") if self.pasted == text else self

    def starter_for(self, problem: Problem, language: Language) -> Path | None:
        """Return where the latest such starter was saved, or None if none has been."""
        path = self.starters.get(_key_of(problem, language))
        return Path(path) if path else None

    def with_starter(self, problem: Problem, language: Language, path: Path) -> "OwnWork":
        """Return a copy in which this is the latest starter for a problem in a language."""
        return replace(self, starters=self.starters | {_key_of(problem, language): str(path)})


def _key_of(problem: Problem, language: Language) -> str:
    """Return the key under which a starter's path is saved, such as "count python"."""
    return f"{problem.name} {language}"
