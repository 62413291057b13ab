"""Compiling a C++ solution, and finding the line at which it crashed."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import product
from pathlib import Path

from game.core.errors import BadInput
from game.files.resources import bundled
from game.judge.running.blocked import what_was_blocked
from game.judge.running.compilers import LINKER_ERROR, Compiler, NotCompiled, installed_programs
from game.judge.running.runners import Failure, Host
from game.judge.source.entry import Function
from game.judge.source.outline import Member
from game.judge.source.text import Unrunnable, read_solution
from game.judge.source.trimming import trimmed

SOLUTION_FILE = "submitted.cpp"  # what the compiler is told that the learner's code is called
PROGRAM_FILE = "solution.exe"
FLAGS = (
    *("-g1", "-w", "-Wfatal-errors", "-fno-access-control", "-Wno-narrowing"),
    # With these checks, an index outside a vector fails every time, and not by luck. libc++ says
    # which check failed only in its DEBUG mode.
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"),
    "-DONLINE_JUDGE",
    "-Dfinal=",  # the code that calls the entry derives from the solution's class
)
FLAGS_OF_SYSTEM = {
    "linux": ("-pthread", "-no-pie", "-Wl,--no-as-needed", "-ldl"),  # refusals.h needs libdl
    # Without -static it would load whichever libstdc++ is first on the PATH. host.cpp counts its
    # addresses from this image base, wherever Windows has put the program.
    "win32": ("-static", "-Wl,--stack,67108864", "-Wl,--image-base,0x400000"),
}
TRAP_MISSING_RETURN = ("-fsanitize=return", "-fsanitize-undefined-trap-on-error")
USUAL_HEADERS = "#include <islands_usual.h>\nusing namespace std;\n"
ALL_HEADERS = "#include <bits/stdc++.h>\nusing namespace std;\n"

SOLUTION_LINE = re.compile(r"submitted\.cpp:(\d+)")
NO_SUCH_HEADER = re.compile(rf"{SOLUTION_LINE.pattern}:.*(No such file|file not found)")
REFUSED_HEADER = re.compile(
    r"""fatal[ ]error:[ ]
    (?: cannot[ ]open[ ]file[ ]' )? (?P<path>.*?) '?  # clang has those words, and GCC does not
    :[ ] (Permission[ ]denied | Operation[ ]not[ ]permitted)
    """,
    re.VERBOSE,
)
CODE_SUFFIXES = (".cpp", ".cc", ".cxx")
LOCAL_INCLUDE = re.compile(
    r"""^ [ \t]* \# \s* include \s*
    " ( [\w -]{1,100} \. \w{1,3} ) "  # a name with no folder, as in #include "mine.h"
    """,
    re.MULTILINE | re.VERBOSE,
)
FAILED_CHECK = re.compile(
    r"""[Aa]ssertion \ [`']? (?P<check>.*?) '? \ failed  # as glibc and libc++ put it
    | Assertion\ failed:\  (?P<check_after>.*?) ,\ (file|function)  # as Windows and macOS do
    """,
    re.VERBOSE,
)
LIBRARY_INDEX = re.compile(r"\b__(n|i|pos)\b")  # as in the failed check "__n < this->size()"


class Cpp(Compiler):
    """A C++ compiler, which links a solution with assets/judge/host.cpp."""

    program_names = ("g++", "clang++", "c++")
    what_is_needed = "Testing C++ needs g++ or clang++"

    def check(self) -> None:
        """Check the whole C++ source for errors, without making a program. Raises NotCompiled."""
        self._compile(self.source.text, ["-fsyntax-only"])

    def host(self, members: list[Member], entry: Function) -> Host:
        """Compile the C++ into a program that calls `entry`, and return it as a host, unstarted.

        The `members` that are drivers, tests or earlier attempts are left out. The host can trace a
        crash to its line. Raises NotCompiled.
        """
        text = trimmed(self.source, members, entry)
        # An entry with no `return` would give any answer at all, so it is made to crash instead.
        checks = () if "return" in entry.mentions else TRAP_MISSING_RETURN
        host_file = str(bundled("assets", "judge", "host.cpp"))
        with_call = f"{text}\n\n{_code_calling(entry, members)}"
        self._compile(with_call, [*checks, host_file, "-o", PROGRAM_FILE])
        lines_at = cache(self._look_up_lines)  # shrinking a board meets one crash many times
        program = self.workplace.folder / PROGRAM_FILE
        with suppress(FileNotFoundError):  # the host will then say that it could not be started
            program.chmod(0o700)  # which a confined linker cannot do
        workplace = self.workplace.for_tool(self.program)  # it uses the compiler's own libraries
        return Host([str(program)], workplace, partial(_explain_crash, lines_at), lines_at=lines_at)

    def _compile(self, text: str, arguments: list[str]) -> None:
        """Compile the text under each likely standard until one works. Raises NotCompiled.

        `arguments` go at the end of the compiler's command.
        """
        flags = [*FLAGS, *FLAGS_OF_SYSTEM.get(sys.platform, ())]
        flags += ["-idirafter", str(bundled("assets", "judge", "include"))]
        _copy_headers_used(text, self.source.folders, self.workplace.folder / "beside")
        for folder in ("beside", *self.source.folders):
            flags += ["-iquote", str(folder)]
        lines = text.split("\n")
        errors: list[NotCompiled] = []
        for headers, standard in _ways_to_compile(text):
            whole = f'#include <islands_grid.h>\n{headers}#line 1 "{SOLUTION_FILE}"\n{text}\n'
            (self.workplace.folder / "whole.cpp").write_text(whole, "utf-8")
            command = [self.program, f"-std=gnu++{standard}", *flags, "whole.cpp", *arguments]
            succeeded, printed = self.run(command)
            if LINKER_ERROR.search(printed) and (more_files := self._code_of_headers(headers)):
                succeeded, printed = self.run([*command, *more_files])
            if succeeded:
                return
            self._check_for_blocked_header(printed)
            if missing := NO_SUCH_HEADER.search(printed):
                index = int(missing[1]) - 1
                if 0 <= index < len(lines) and "include" in lines[index]:
                    self._compile_without_header(lines, index, arguments)
                    return
            if errors and f"gnu++{standard}" in printed:  # too new for this compiler, as for MinGW
                break
            errors.append(self.first_error_in(printed, SOLUTION_FILE))
        raise max(errors, key=lambda error: error.line or 0)  # from the attempt that got furthest

    def _code_of_headers(self, usual_headers: str) -> list[str]:
        """Prepare the code that goes with each local header, as grid.cpp does with grid.h.

        Return the names of the files to compile. Each begins with `usual_headers`, and any `main`
        in it is renamed.
        """
        path, folder = self.source.path, self.workplace.folder
        if not path:
            return []
        stems = {header.stem for header in (folder / "beside").glob("*.h*")} - {path.stem}
        names: list[str] = []
        for stem, suffix in product(sorted(stems), CODE_SUFFIXES):
            with suppress(BadInput):
                text = _text_of_nearest(stem + suffix, self.source.folders)
                _copy_headers_used(text, self.source.folders, folder / "beside")
                name = f"part_{len(names)}"
                opening = f'{usual_headers}#define main {name}\n#line 1 "{stem}{suffix}"\n'
                (folder / f"{name}.cpp").write_text(f"{opening}{text}\n", "utf-8")
                names.append(f"{name}.cpp")
        return names

    def _check_for_blocked_header(self, printed: str) -> None:
        """Raise Unrunnable if a compiler's output shows that the sandbox kept it from a file."""
        refused = REFUSED_HEADER.search(printed)
        line = refused and self.first_error_in(printed, SOLUTION_FILE).line
        if not (refused and line):
            return
        if sentences := what_was_blocked(self.workplace, "read", refused["path"], line):
            raise Unrunnable(sentences, line)

    def _compile_without_header(self, lines: list[str], index: int, arguments: list[str]) -> None:
        """Compile the lines with the `#include` at `index` left out. Raises NotCompiled.

        Its header is missing, but it may be only the file's tests that need it.
        """
        try:
            self._compile("\n".join([*lines[:index], "", *lines[index + 1 :]]), arguments)
        except NotCompiled as error:
            include = lines[index].strip()
            error.explanation = f"The header on line {index + 1} was not found: {include}."
            raise

    def _look_up_lines(self, addresses: str) -> list[int]:
        """Return the learner's lines at these addresses, innermost first, or [] if unknown."""
        if not addresses:
            return []
        commands = [[tool, "-e"] for tool in installed_programs("addr2line", "llvm-addr2line")]
        commands += [[tool, "-o"] for tool in installed_programs("atos")]  # a Mac has only this one
        for command in commands:
            with suppress(Unrunnable):
                _, printed = self.run([*command, PROGRAM_FILE, *addresses.split()])
                if lines := SOLUTION_LINE.findall(printed):
                    return list(map(int, lines))
        return []


def _ways_to_compile(text: str) -> list[tuple[str, str]]:
    """Return what to try in turn: the headers to put before the code, and the C++ standard."""
    ways = []
    if "#include" in text:  # it is first tried as it is, since `using namespace std` could break it
        ways.append(("", "17"))
    ways.append((USUAL_HEADERS, "17"))
    # C++20 comes later, since some of its names, such as `ranges`, break older code.
    ways.append((ALL_HEADERS, "2a"))
    if "this auto" in text:  # a lambda that calls itself, which needs C++23
        ways.append((ALL_HEADERS, "2b"))
    return ways


def _copy_headers_used(text: str, own_folders: Sequence[Path], folder: Path) -> None:
    """Copy into `folder`, as UTF-8, each local header that the text includes, directly or not.

    In an older encoding, a comment in one of them could swallow its next line.
    """
    folder.mkdir(exist_ok=True)
    to_search = [text]
    while to_search:
        for name in LOCAL_INCLUDE.findall(to_search.pop()):
            if not (folder / name).exists():
                with suppress(BadInput):
                    header = _text_of_nearest(name, own_folders)
                    (folder / name).write_text(header, "utf-8")
                    to_search.append(header)


def _text_of_nearest(name: str, folders: Sequence[Path]) -> str:
    """Return the code in the first file of this name in these folders. Raises BadInput."""
    for folder in folders:
        if (folder / name).exists():
            return read_solution(folder / name).text
    raise BadInput("there is no such file")


def _explain_crash(lines_at: Callable[[str], list[int]], report: str) -> Failure:
    """Return a failure that says how a C++ solution crashed, and on which line if that is known.

    `report` has three fields parted by tabs: the kind of crash, the addresses of the calls under
    way, and what was printed. `lines_at` turns those addresses into the learner's lines.
    """
    what, addresses, printed = report.split("\t", 2)
    lines = lines_at(addresses)
    line = lines[0] if lines else None
    if what == "A stack overflow" and lines:
        # Where the stack ran out is chance. The line that fills it is not.
        [(line, _)] = Counter(lines).most_common(1)
    if what == "An abort" and (failed := FAILED_CHECK.search(printed)):
        check = failed["check"] or failed["check_after"] or ""
        is_index = "size()" in check and LIBRARY_INDEX.search(check)
        what = "An index out of range" if is_index else f"A failed check ({check[:80]})"
    where = f" on line {line}" if line else ""
    return Failure("error", f"{what}{where}.", line)


def _code_calling(entry: Function, members: list[Member]) -> str:
    """Return the C++ of `islands_entry`, the function through which the host calls the entry.

    It has no word, such as `int`, that the learner may have redefined with a macro.
    """
    code_for = {
        "grid": "islands_board",
        "rows": "islands_judge::rows(islands_text)",
        "columns": "islands_judge::columns(islands_text)",
    }
    arguments = ", ".join(code_for[argument] for argument in entry.arguments)
    owner = "::".join(entry.owners)
    namespaces = {
        member.signature.split("::")[-1] for member in members if member.keyword == "namespace"
    }
    is_method = entry.owners and entry.owners[-1] not in namespaces
    receiver = f"(new {owner}())->" if is_method else f"{owner}::"
    # A type that the class names for itself can be seen only from inside it.
    scope = f"struct islands_scope : {owner}" if is_method else "struct islands_scope"
    return f"""#line 1 "the call"
{scope} {{ using islands_type = {entry.grid_parameter.type}; }};
islands_judge::Count islands_entry(islands_judge::Text islands_text) {{
  auto islands_board = islands_judge::grid<islands_scope::islands_type>(islands_text);
  return {receiver}{entry.name}({arguments});
}}"""
