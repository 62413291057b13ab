"""What a screen can ask the app to do.

An action returns one of these requests, and the app carries it out. The first frame waits for this
module, and each method that `dataclass` writes takes time, so the classes ask only for `__init__`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from game.widgets.controls import Action, Request

if TYPE_CHECKING:  # the title screen opens without these
    from game.core.jobs import Steps
    from game.core.level import Level, Pack
    from game.core.search import Algorithm
    from game.files.literals import Language
    from game.files.reading import FileVersion, Reading
    from game.judge.problems import Variant
    from game.judge.source.class_work import ClassWork
    from game.judge.source.text import Source
    from game.puzzles.attempt import Miss
    from game.puzzles.context import LevelContext, Run
    from game.puzzles.round import Round
    from game.puzzles.scoring import Outcome
    from game.widgets.frame import Frame

Wanted = Literal["level", "code", "hand-ins"]


class Back(Request):
    """Close this screen, and return to the one below."""


class Quit(Request):
    """Save everything and close the game."""


class ShowHelp(Request):
    """Show the help for this screen."""


class OpenSettings(Request):
    """Open the Settings screen."""


class OpenEndless(Request):
    """Take up the Endless run in hand, or start one."""


class OpenDaily(Request):
    """Open Today's voyage."""


class OpenMyLevels(Request):
    """Open the list of the player's own levels and packs."""


class OfferDrafts(Request):
    """Ask about any work that an earlier editor left unsaved."""


@dataclass(eq=False, repr=False)
class OpenFile(Request):
    """Ask the player for a file, and hand what it holds to the screen that asked."""

    wants: Wanted = "level"


@dataclass(eq=False, repr=False)
class Instead(Request):
    """Close this screen, then carry out another request."""

    request: Request


@dataclass(eq=False, repr=False)
class Work(Request):
    """Do long work between frames, and then carry out the request that it returns.

    The screen takes no input meanwhile. Progress is shown, and Esc stops it.
    """

    title: str
    steps: Steps[Request | None]
    stopped: Action | None = lambda: None  # None for brief work that Esc must not stop
    detail: str = ""


@dataclass(eq=False, repr=False)
class SeeAnswers(Request):
    """Do something that gives these levels away, once the player has been warned."""

    levels: Sequence[Level]
    action: Action


@dataclass(eq=False, repr=False)
class Read(Request):
    """Read a paste or some files, and deliver what they hold to the screen on top."""

    text_or_files: str | list[Path]
    source: str  # where it came from, in words
    refuse: Callable[[str], None] | None = None  # is given any error; by default a dialog shows it


@dataclass(eq=False, repr=False)
class OpenJudge(Request):
    """Open Test my code, on a solution or a class's if one is given."""

    code: Source | ClassWork | None = None
    variant: Variant | None = None  # the problem and the rules, if the player has just chosen them


class ResumeJudge(Request):
    """Open Test my code on the player's last solution or, with none, on its first screen."""


class OpenProgram(Request):
    """Open the ending of Write it, which shows the player's whole program."""


@dataclass(eq=False, repr=False)
class OpenStarter(Request):
    """Open Test my code on the starter for Number of Distinct Islands in a language."""

    language: Language


@dataclass(eq=False, repr=False)
class OpenHandIn(Request):
    """Open the screen on which a student hands in a pack."""

    context: LevelContext  # any level of the pack


class OpenResults(Request):
    """Open a class's homework results."""


@dataclass(eq=False, repr=False)
class ChooseLevel(Request):
    """Let the player choose any level, and do something that gives its answer away."""

    title: str
    verb: str
    then: Callable[[Level], Request]


@dataclass(eq=False, repr=False)
class Preview(Request):
    """Show what was read from a paste or a file, and ask what to do with it."""

    reading: Reading
    source: str


@dataclass(eq=False, repr=False)
class OpenMap(Request):
    """Open the map of chapters and packs."""

    pack: Pack | None = None  # the chapter to open on; by default, the one being played
    then: LevelContext | None = None  # a level to open at once, with the map behind it


@dataclass(eq=False, repr=False)
class Play(Request):
    """Open a level's puzzle screen."""

    context: LevelContext


@dataclass(eq=False, repr=False)
class PlayNextBoard(Request):
    """Open the next board of a run."""

    run: Run


@dataclass(eq=False, repr=False)
class Reveal(Request):
    """Show how a round went, and play the search."""

    context: LevelContext
    round: Round
    outcome: Outcome
    completes_pack: bool = False


@dataclass(eq=False, repr=False)
class Celebrate(Request):
    """Show the screen that ends a chapter or a pack."""

    context: LevelContext


@dataclass(eq=False, repr=False)
class Edit(Request):
    """Open the editor on a level, or on a blank board. Without a file, it saves to My levels."""

    level: Level | None = None
    file: FileVersion | None = None
    index: int | None = None  # which level of the file, where that is a pack
    draft: Path | None = None  # a waiting draft to take up, in place of all the above


@dataclass(eq=False, repr=False)
class EditPack(Request):
    """Open the pack editor on a pack, or on a new one."""

    pack: Pack | None = None
    file: FileVersion | None = None


@dataclass(eq=False, repr=False)
class Teach(Request):
    """Open the classroom on a level or a lesson, or else on the ready-made lesson."""

    content: Level | Pack | None = None
    file: FileVersion | None = None
    miss: Miss | None = None  # a wrong answer to the level, which its walkthrough shows first


@dataclass(eq=False, repr=False)
class Export(Request):
    """Open the screen that exports a level or a pack as a picture, a worksheet or JSON."""

    content: Level | Pack
    algorithm: Algorithm = "dfs"
    moment: Callable[[Frame], None] | None = None  # draws the screen as it is, for a picture
    lesson: Pack | None = None  # that the level is a stop of; a worksheet may be of all of it
    hides_answers: bool = False  # so only the puzzle itself can be exported
