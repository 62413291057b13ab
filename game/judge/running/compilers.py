"""Finding compilers, what Java and C++ share, and telling a broken compiler from bad code."""

import os
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from shutil import which
from tempfile import mkdtemp

from game.core.rules import SLIDE_ONLY, Rules
from game.files.paths import is_windows
from game.judge.running.process import Child, Workplace
from game.judge.running.runners import OVER_A_LIMIT, Host
from game.judge.running.starter import starter_source
from game.judge.source.entry import Entry, Function, choose_entry
from game.judge.source.outline import Member, members_of
from game.judge.source.text import Source, Unrunnable

# An app that is opened from Finder does not get the PATH of its owner's terminal.
HOMEBREW = tuple(
    f"{prefix}/{folder}"
    for prefix in ("/opt/homebrew", "/usr/local")
    for folder in ("bin", "opt/openjdk/bin")
)

COMPILING_SECONDS, MOST_OUTPUT = 90, 8 << 20
ERROR = re.compile(r"^(?P<file>.*?):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: (?P<words>.*)", re.M)
LINKER_ERROR = re.compile(r"undefined (reference|symbol).*|\S.*, referenced from", re.I)
LONGEST_QUOTE = 300


def find_program(name: str, folder: str | None = None) -> str | None:
    """Return the absolute path of a program, given its name or its path, or None if there is none.

    A bare name is looked for in `folder`, or else on the PATH.
    """
    # Python 3.11 adds no ".exe" to a name that has a folder in it.
    names = [f"{name}.exe", name] if is_windows() else [name]
    found = next(filter(None, (which(each, path=folder) for each in names)), None)
    return os.path.abspath(found) if found else None  # noqa: PTH100 - a link keeps its own name


def installed(*names: str) -> list[str]:
    """Return each different program that has one of these names, the PATH's own first."""
    folders = [None, *HOMEBREW] if sys.platform == "darwin" else [None]
    programs: dict[Path, str] = {}
    for folder in folders:
        for program in filter(None, (find_program(name, folder) for name in names)):
            programs.setdefault(Path(program).resolve(), program)
    return list(programs.values())


class NotCompiled(Exception):
    """The compiler refused the code. The text is the compiler's own words."""

    def __init__(self, words: str, line: int | None = None, explanation: str = "") -> None:
        super().__init__(words)
        self.line, self.explanation = line, explanation


class Compiler(ABC):
    """One installed compiler, at work on one solution."""

    names: tuple[str, ...]  # of the programs that will do, best first
    needed: str  # a sentence, without its end, that says what to install

    def __init__(self, program: str, source: Source, workplace: Workplace) -> None:
        self.program, self.source, self.workplace = program, source, workplace

    @abstractmethod
    def check(self) -> None:
        """Compile the file as it stands. Raises NotCompiled."""

    @abstractmethod
    def host(self, members: list[Member], entry: Function) -> Host:
        """Compile the solution into a host that calls `entry`. Raises NotCompiled."""

    def run(self, command: Sequence[str]) -> tuple[bool, str]:
        """Run a tool, and return whether it succeeded and all that it printed."""
        try:
            with Child(command, self.workplace) as child:
                child.send("")
                printed = list(child.lines(COMPILING_SECONDS, MOST_OUTPUT))
        except OVER_A_LIMIT:
            raise Unrunnable("The compiler ran out of time or memory.") from None
        except OSError as error:
            return False, f"it cannot be started: {error.strerror}"
        return child.status == 0, "\n".join([*printed, child.errors])

    def error_in(self, printed: str, own_file: str) -> NotCompiled:
        """Return the first error, at the learner's line that has it or that led to it."""
        own_line = re.compile(rf"{re.escape(own_file)}:(\d+)")
        error = ERROR.search(printed)
        # For an error inside a library, GCC names the learner's line before it, and clang after.
        before = own_line.findall(printed, 0, error.end()) if error else []
        numbers = before[::-1] or own_line.findall(printed)
        line = min(int(numbers[0]), len(self.source.lines)) if numbers else None
        if not error:
            linking = LINKER_ERROR.search(printed)
            words = linking[0] if linking else " ".join(printed.split())
            return NotCompiled(words or "it printed nothing", line)
        words = error["words"].strip()
        if symbol := re.search(r"^ +symbol: +(.*)", printed, re.M):
            words += f" ({symbol[1].strip()})"
        name, path = Path(error["file"]).name, self.source.path
        if name != own_file and path and path.with_name(name or "-").is_file():
            words += f" (in {name}, line {error['line']})"
        return NotCompiled(words, line)


def compiled_host(
    kind: type[Compiler], source: Source, rules: Rules, wanted: str, workplace: Workplace
) -> tuple[Host, Entry]:
    """Return a started host and its entry, from the first compiler that works.

    Raises Unrunnable, which blames the solution only once the compiler is known to work.
    """
    faults = []
    for program in installed(*kind.names):
        compiler = kind(program, source, _new_folder_in(workplace))
        try:
            host, entry = _built(compiler, rules, wanted)
        except NotCompiled as error:
            if not (fault := _fault_of(compiler)):
                raise _refusal(source, error) from None
        else:
            # A C++ solution's own globals can crash it before it is asked anything.
            fault = _fault_of(compiler) if host.start() else ""
            if not fault:
                return host, entry
        faults.append(f"{program} does not work, even on a correct file ({fault.rstrip('.')})")
    reason = f", but {faults[0]}" if faults else ", and there is none"
    raise Unrunnable(f"{kind.needed} on the PATH{reason}. The code was not tested.")


def _new_folder_in(workplace: Workplace) -> Workplace:
    return replace(workplace, folder=Path(mkdtemp(dir=workplace.folder)))


def _built(compiler: Compiler, rules: Rules, wanted: str) -> tuple[Host, Entry]:
    members = members_of(compiler.source.text, compiler.source.language)
    try:
        entry = choose_entry([each.function for each in members if each.function], rules, wanted)
    except Unrunnable:
        compiler.check()  # a missing brace may be what hides the entry
        raise
    return compiler.host(members, entry.function), entry


def _fault_of(compiler: Compiler) -> str:
    """Return what goes wrong when this compiler is given our own starter file, or "" if nothing."""
    starter = starter_source(compiler.source.language)
    on_starter = type(compiler)(compiler.program, starter, _new_folder_in(compiler.workplace))
    try:
        host, _ = _built(on_starter, SLIDE_ONLY, "")
    except NotCompiled as error:
        return str(error)[:LONGEST_QUOTE]
    with closing(host):
        failure = host.start()
    return failure.message if failure else ""


def _refusal(source: Source, error: NotCompiled) -> Unrunnable:
    where = f" on line {error.line}" if error.line else ""
    message = f"It does not compile{where}: {str(error)[:LONGEST_QUOTE]}"
    if error.explanation:
        message = f"{error.explanation} {message}"
    return source.refusal(message, error.line)
