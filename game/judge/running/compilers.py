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

from game.files.paths import is_windows
from game.judge.problems import Variant
from game.judge.running.process import ChildProcess, Workplace
from game.judge.running.runners import OVER_A_LIMIT, Host
from game.judge.source.entry import Entry, Function, choose_entry
from game.judge.source.outline import Member, functions_among, members_of
from game.judge.source.starter import starter_source
from game.judge.source.text import Source, Unrunnable

# An app that is opened from Finder does not get the PATH of its owner's terminal.
HOMEBREW_FOLDERS = tuple(
    f"{prefix}/{folder}"
    for prefix in ("/opt/homebrew", "/usr/local")
    for folder in ("bin", "opt/openjdk/bin")
)

COMPILING_SECONDS = 90
MOST_COMPILER_OUTPUT = 8 << 20  # bytes
LONGEST_QUOTE = 300  # characters of a compiler's words that are shown

# Such as "submitted.cpp:3:12: error: 'n' was not declared". Java gives no column.
COMPILER_ERROR = re.compile(
    r"""^ (?P<file>.*?) : (?P<line>\d+) :
    (?: \d+: )?                    # the column
    [ ] (?: fatal[ ] )? error:[ ]
    (?P<words>.*)
    """,
    re.MULTILINE | re.VERBOSE,
)
LINKER_ERROR = re.compile(
    r"""undefined[ ](reference|symbol) .*  # undefined reference to `f()'
    | \S.* ,[ ]referenced[ ]from           # on a Mac: "f()", referenced from
    """,
    re.IGNORECASE | re.VERBOSE,
)
MISSING_SYMBOL = re.compile(r"^ +symbol: +(.*)", re.MULTILINE)  # javac's "  symbol:   variable n"


def find_program(name: str, folder: str | None = None) -> str | None:
    """Return the absolute path of a program, given its name or its path, or None if there is none.

    A bare name is looked for in `folder`, or else on the PATH.
    """
    # Python 3.11 adds no ".exe" to a name that has a folder in it.
    names = [f"{name}.exe", name] if is_windows() else [name]
    for candidate in names:
        if found := which(candidate, path=folder):
            return os.path.abspath(found)  # noqa: PTH100 - a link keeps its own name
    return None


def installed_programs(*names: str) -> list[str]:
    """Return the path of each different program with one of these names, the PATH's own first."""
    folders = [None, *HOMEBREW_FOLDERS] if sys.platform == "darwin" else [None]
    programs: dict[Path, str] = {}
    for folder in folders:
        for name in names:
            if program := find_program(name, folder):
                programs.setdefault(Path(program).resolve(), program)
    return list(programs.values())


class NotCompiled(Exception):
    """The compiler refused the code. The text is the compiler's own words."""

    def __init__(self, words: str, line: int | None = None, explanation: str = "") -> None:
        """Take the compiler's `words`, the learner's `line` if known, and any plainer sentence."""
        super().__init__(words)
        self.line = line
        self.explanation = explanation  # a plainer sentence, to go before the compiler's words


class Compiler(ABC):
    """One installed compiler, at work on one solution."""

    program_names: tuple[str, ...]  # of the compilers that will do, best first
    what_is_needed: str  # a sentence, without its end, that says what to install

    def __init__(self, program: str, source: Source, workplace: Workplace) -> None:
        """Prepare to compile `source` in the workplace, with the compiler at the path `program`."""
        self.program = program
        self.source = source
        self.workplace = workplace

    @abstractmethod
    def check(self) -> None:
        """Compile the whole file, only to see whether it has an error. Raises NotCompiled."""

    @abstractmethod
    def host(self, members: list[Member], entry: Function) -> Host:
        """Compile the solution, and return a host that calls `entry`. Raises NotCompiled.

        `members` are all that the source declares. The host is not yet started.
        """

    def run(self, command: Sequence[str]) -> tuple[bool, str]:
        """Run a tool, and return whether it succeeded and all that it printed.

        Raises Unrunnable if it runs out of time or memory, or prints too much.
        """
        try:
            with ChildProcess(command, self.workplace.for_tool(command[0])) as child:
                child.end_input()
                printed = list(child.lines(COMPILING_SECONDS, MOST_COMPILER_OUTPUT))
        except OVER_A_LIMIT:
            raise Unrunnable("The compiler ran out of time or memory.") from None
        except OSError as error:
            return False, f"it cannot be started: {error.strerror}"
        return child.status == 0, "\n".join([*printed, child.errors])

    def first_error_in(self, printed: str, solution_file: str) -> NotCompiled:
        """Return the first error in a compiler's output, at the learner's line that led to it.

        `solution_file` is the name under which the learner's code was compiled.
        """
        error = COMPILER_ERROR.search(printed)
        line = self._learners_line(printed, solution_file, error.end() if error else 0)
        if not error:
            linking = LINKER_ERROR.search(printed)
            words = linking[0] if linking else " ".join(printed.split())
            return NotCompiled(words or "it printed nothing", line)
        words = error["words"].strip()
        if symbol := MISSING_SYMBOL.search(printed):
            words += f" ({symbol[1].strip()})"
        file_name = Path(error["file"]).name
        if file_name != solution_file and self._is_own_file(file_name):
            words += f" (in {file_name}, line {error['line']})"
        return NotCompiled(words, line)

    def _learners_line(self, printed: str, solution_file: str, error_end: int) -> int | None:
        """Return the learner's line that a compiler's output blames, or None if it names none.

        That is the last one named before position `error_end`, or else the first named at all. For
        an error inside a library, GCC names the learner's line before it, and clang after.
        """
        mention = re.compile(rf"{re.escape(solution_file)}:(\d+)")
        before_error = mention.findall(printed, 0, error_end)
        numbers = before_error[::-1] or mention.findall(printed)
        return min(int(numbers[0]), len(self.source.lines)) if numbers else None

    def _is_own_file(self, file_name: str) -> bool:
        """Return whether one of the solution's own files has this name."""
        return any((folder / file_name).is_file() for folder in self.source.folders)


def compiled_host(
    compiler_type: type[Compiler],
    source: Source,
    asked: Variant,
    entry_name: str,
    workplace: Workplace,
) -> tuple[Host, Entry]:
    """Return a started host and its entry, from the first installed compiler that works.

    Raises Unrunnable, which blames the solution only once the compiler is known to work.
    `entry_name` is the function to call, or "" to have one chosen for what is `asked`.
    """
    faults = []
    for program in installed_programs(*compiler_type.program_names):
        compiler = compiler_type(program, source, _new_folder_in(workplace))
        try:
            host, entry = _build_host(compiler, asked, entry_name)
        except NotCompiled as error:
            fault = _fault_of_compiler(compiler)
            if not fault:
                raise _as_unrunnable(source, error) from None
        else:
            # A failed start need not be the compiler's fault: a C++ solution's globals can crash.
            start_failure = host.start()
            fault = _fault_of_compiler(compiler) if start_failure else ""
            if not fault:
                return host, entry
        faults.append(f"{program} does not work, even on a correct file ({fault.rstrip('.')})")
    reason = f", but {faults[0]}" if faults else ", and there is none"
    message = f"{compiler_type.what_is_needed} on the PATH{reason}. The code was not tested."
    if faults and workplace.guards(program):
        message += (
            " If that compiler works elsewhere, the sandbox may be keeping it from its files."
        )
    raise Unrunnable(message)


def _new_folder_in(workplace: Workplace) -> Workplace:
    """Return a workplace in a new, empty folder inside this one, with the same stop signal."""
    return replace(workplace, folder=Path(mkdtemp(dir=workplace.folder)))


def _build_host(compiler: Compiler, asked: Variant, entry_name: str) -> tuple[Host, Entry]:
    """Choose the entry of the compiler's source, and return a compiled host for it with that entry.

    The host is not yet started. Raises NotCompiled or Unrunnable. `entry_name` is the function to
    call, or "" to have one chosen for what is `asked`.
    """
    members = members_of(compiler.source.text, compiler.source.language)
    try:
        entry = choose_entry(functions_among(members), asked, entry_name)
    except Unrunnable:
        compiler.check()  # a missing brace may be what hides the entry
        raise
    return compiler.host(members, entry.function), entry


def _fault_of_compiler(compiler: Compiler) -> str:
    """Return what goes wrong when this compiler is given our own starter file, or "" if nothing."""
    starter = starter_source(compiler.source.language)
    on_starter = type(compiler)(compiler.program, starter, _new_folder_in(compiler.workplace))
    try:
        host, _ = _build_host(on_starter, Variant(), "")
    except NotCompiled as error:
        return str(error)[:LONGEST_QUOTE]
    with closing(host):
        failure = host.start()
    return failure.message if failure else ""


def _as_unrunnable(source: Source, error: NotCompiled) -> Unrunnable:
    """Return the exception that tells a learner why their code does not compile."""
    where = f" on line {error.line}" if error.line else ""
    message = f"It does not compile{where}: {str(error)[:LONGEST_QUOTE]}"
    if error.explanation:
        message = f"{error.explanation} {message}"
    return source.refusal(message, error.line)
