"""Compiling a C++ solution, and finding the line at which it crashed."""

import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from game.core.errors import BadInput
from game.files.resources import bundled
from game.judge.running.compilers import Compiler, NotCompiled, installed
from game.judge.running.runners import Failure, Host
from game.judge.source.entry import Function
from game.judge.source.outline import Member
from game.judge.source.text import Unrunnable, read_solution
from game.judge.source.trimming import trimmed

OWN_FILE, PROGRAM = "submitted.cpp", "solution.exe"
FLAGS = (
    *("-g1", "-w", "-Wfatal-errors", "-fno-access-control", "-Wno-narrowing"),
    # With these checks, an index outside a vector fails every time, and not by luck. libc++ says
    # which check failed only in its DEBUG mode.
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"),
    "-DONLINE_JUDGE",
    "-Dfinal=",  # the call derives from the solution's class
)
FLAGS_OF_SYSTEM = {
    "linux": ("-pthread", "-no-pie"),
    # Without -static it would load whichever libstdc++ is first on the PATH. host.cpp counts its
    # addresses from this image base, wherever Windows has put the program.
    "win32": ("-static", "-Wl,--stack,67108864", "-Wl,--image-base,0x400000"),
}
TRAP_AT_THE_END = ("-fsanitize=return", "-fsanitize-undefined-trap-on-error")
USUAL_HEADERS = "#include <islands_usual.h>\nusing namespace std;\n"
ALL_HEADERS = "#include <bits/stdc++.h>\nusing namespace std;\n"
NO_SUCH_HEADER = re.compile(r"submitted\.cpp:(\d+):.*(No such file|file not found)")
OWN_HEADER = re.compile(r'^[ \t]*#\s*include\s*"([\w -]{1,100}\.\w{1,3})"', re.M)
OWN_LINE = re.compile(r"submitted\.cpp:(\d+)")
FAILED_CHECK = re.compile(
    r"""[Aa]ssertion \ [`']? (?P<check>.*?) '? \ failed  # as glibc and libc++ put it
    | Assertion\ failed:\  (?P<check_after>.*?) ,\ (file|function)  # as Windows and macOS do
    """,
    re.X,
)


class Cpp(Compiler):
    names = ("g++", "clang++", "c++")
    needed = "Testing C++ needs g++ or clang++"

    def check(self) -> None:
        self._compile(self.source.text, ["-fsyntax-only"])

    def host(self, members: list[Member], entry: Function) -> Host:
        text = trimmed(self.source, members, entry)
        # With no return it would answer anything at all.
        checks = () if "return" in entry.mentions else TRAP_AT_THE_END
        ours = str(bundled("assets", "judge", "host.cpp"))
        self._compile(f"{text}\n\n{_call_of(entry, members)}", [*checks, ours, "-o", PROGRAM])
        lines_at = cache(self._look_up_lines)  # shrinking a board meets one crash many times
        program = str(self.workplace.folder / PROGRAM)
        return Host([program], self.workplace, partial(_explain_crash, lines_at))

    def _compile(self, text: str, rest: list[str]) -> None:
        """Compile the text under each likely standard until one works. Raises NotCompiled."""
        path = self.source.path
        flags = [*FLAGS, *FLAGS_OF_SYSTEM.get(sys.platform, ())]
        flags += ["-idirafter", str(bundled("assets", "judge", "include"))]
        if path:
            _copy_headers_used(text, path.parent, self.workplace.folder / "beside")
            flags += ["-iquote", "beside", "-iquote", str(path.parent)]
        # A file that has headers is first tried as it is: `using namespace std` could break it.
        # C++20 comes later, since some of its names, such as `ranges`, break older code.
        attempts = [("", "17")] if "#include" in text else []
        attempts += [(USUAL_HEADERS, "17"), (ALL_HEADERS, "2a")]
        attempts += [(ALL_HEADERS, "2b")] if "this auto" in text else []
        errors: list[NotCompiled] = []
        for headers, standard in attempts:
            whole = f'#include <islands_grid.h>\n{headers}#line 1 "{OWN_FILE}"\n{text}\n'
            (self.workplace.folder / "whole.cpp").write_text(whole, "utf-8")
            command = [self.program, f"-std=gnu++{standard}", *flags, "whole.cpp", *rest]
            is_done, printed = self.run(command)
            if is_done:
                return None
            lines, missing = text.split("\n"), NO_SUCH_HEADER.search(printed)
            if missing and "include" in "".join(lines[(at := int(missing[1]) - 1) : at + 1]):
                return self._compile_without_header(lines, at, rest)
            if errors and f"gnu++{standard}" in printed:  # an old compiler, such as MinGW's
                break
            errors.append(self.error_in(printed, OWN_FILE))
        located = [each for each in errors if each.line] or errors
        raise max(located, key=lambda each: each.line or 0)  # the one that got furthest

    def _compile_without_header(self, lines: list[str], at: int, rest: list[str]) -> None:
        """Compile without a header that is missing, since only the file's tests may need it."""
        try:
            self._compile("\n".join([*lines[:at], "", *lines[at + 1 :]]), rest)
        except NotCompiled as error:
            error.explanation = f"The header on line {at + 1} was not found: {lines[at].strip()}."
            raise

    def _look_up_lines(self, addresses: str) -> list[int]:
        """Return the learner's lines at these addresses, innermost first, if a tool can tell."""
        commands = [[tool, "-e"] for tool in installed("addr2line", "llvm-addr2line")]
        commands += [[tool, "-o"] for tool in installed("atos")]  # a Mac has only this one
        for command in commands if addresses else ():
            with suppress(Unrunnable):
                _, printed = self.run([*command, PROGRAM, *addresses.split()])
                if lines := OWN_LINE.findall(printed):
                    return list(map(int, lines))
        return []


def _copy_headers_used(text: str, source_folder: Path, folder: Path) -> None:
    """Copy, as UTF-8, each file beside the solution that it includes, at any remove.

    In an older encoding, a comment in one of them could swallow its next line.
    """
    folder.mkdir(exist_ok=True)
    texts = [text]
    while texts:
        for name in OWN_HEADER.findall(texts.pop()):
            if not (folder / name).exists():
                with suppress(BadInput):
                    texts.append(read_solution(source_folder / name).text)
                    (folder / name).write_text(texts[-1], "utf-8")


def _explain_crash(lines_at: Callable[[str], list[int]], report: str) -> Failure:
    """Return what a host's report of a crash means: its kind, its addresses and its output."""
    what, addresses, printed = report.split("\t", 2)
    lines = lines_at(addresses)
    line = next(iter(lines), None)
    if what == "A stack overflow" and lines:
        line = Counter(lines).most_common(1)[0][0]
    if what == "An abort" and (failed := FAILED_CHECK.search(printed)):
        check = failed["check"] or failed["check_after"] or ""
        is_index = "size()" in check and re.search(r"\b__(n|i|pos)\b", check)
        what = "An index out of range" if is_index else f"A failed check ({check[:80]})"
    return Failure("error", f"{what}{f' on line {line}' if line else ''}.", line)


def _call_of(entry: Function, members: list[Member]) -> str:
    """Return the code that calls the entry. It has no word that a macro may redefine, as `int`."""
    values = {"grid": "islands_board"}
    values |= {size: f"islands_judge::{size}(islands_text)" for size in ("rows", "columns")}
    owner = "::".join(entry.owners)
    namespaces = {each.signature.split("::")[-1] for each in members if each.keyword == "namespace"}
    is_method = entry.owners and entry.owners[-1] not in namespaces
    before = f"(new {owner}())->" if is_method else f"{owner}::"
    # A type that the class names for itself can be seen only from inside it.
    scope = f"struct islands_scope : {owner}" if is_method else "struct islands_scope"
    return f"""#line 1 "the call"
{scope} {{ using islands_type = {entry.grid.type}; }};
islands_judge::Count islands_entry(islands_judge::Text islands_text) {{
  auto islands_board = islands_judge::grid<islands_scope::islands_type>(islands_text);
  return {before}{entry.name}({", ".join(values[each] for each in entry.arguments)});
}}"""
