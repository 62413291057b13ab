"""Compiling Java and C++. What is added goes where the learner's lines keep their numbers."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from shutil import which

from game.judge.state.process import Child, Workplace
from game.judge.state.runners import OVER_A_LIMIT, Failure, Host
from game.storage.code.braces import Member, code_of, members_of
from game.storage.code.entry import Function
from game.storage.code.source import Source, Unrunnable, blanked, read_solution
from game.storage.code.trimming import trimmed
from game.storage.errors import BadInput
from game.storage.resources import bundled

COMPILING_SECONDS, MOST_OUTPUT = 90, 8 << 20
ERROR = re.compile(r"^(.*?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)", re.M)

JAVA_IMPORTS = "".join(
    f"import {package}.*; "
    for package in (
        *("java.util", "java.util.function", "java.util.stream"),
        *(
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.io",
            "java.math",
            "javafx.util",
        ),
    )
)
# A package line would move the classes, and no library is here, nor its annotations. Lombok's that
# write methods are left to fail, since the code would be wrong without them.
NOT_FOR_JAVAC = re.compile(
    r"\bpackage\s+[\w.]+\s*;|\bimport\s+(?!(static\s+)?javaf?x?\.)[^;\n]*;"
    r"|@(?!interface|Data|Value|EqualsAndHashCode|ToString)[\w.]+(\([^()]*\))?"
)
MOST_BESIDE = 200  # files
JAVAC_FLAGS = (
    *("-encoding", "UTF-8", "-nowarn", "-proc:none", "-Xmaxerrs", "1", "-J-Duser.language=en"),
    *("-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
    "-XDstringConcat=inline",  # the usual kind takes milliseconds to set up, at each fresh load
)
JAVA_FLAGS = ("-Xmx700m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow")

# With these checks, an index outside a vector fails every time, and not by luck.
CPP_FLAGS = (
    *("-g1", "-w", "-Wfatal-errors", "-fno-access-control", "-Wno-narrowing", "-pthread"),
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"),
    "-DONLINE_JUDGE",
    "-Dfinal=",  # the call derives from the solution's class
    *{"linux": ["-no-pie"], "win32": ["-Wl,--stack,67108864"]}.get(sys.platform, []),
)
TRAP_AT_THE_END = ("-fsanitize=return", "-fsanitize-undefined-trap-on-error")
CPP_USUAL = "#include <islands_usual.h>\nusing namespace std;\n"
NO_SUCH_HEADER = re.compile(r"submitted\.cpp:(\d+):.*(No such file|file not found)")
CPP_LINE = re.compile(r"submitted\.cpp:(\d+)")


def _tool(*names: str, needed: str) -> str:
    if not (found := next(filter(None, map(which, names)), None)):
        raise Unrunnable(f"{needed} on the PATH, and there is none.")
    return str(Path(found).absolute())


def _run(command: Sequence[str], workplace: Workplace) -> tuple[bool, str]:
    """Whether it succeeded, and all that it printed."""
    with Child(command, workplace) as child:
        child.send("")
        try:
            printed = list(child.lines(COMPILING_SECONDS, MOST_OUTPUT))
        except OVER_A_LIMIT:
            raise Unrunnable("The compiler ran out of time or memory.") from None
    return child.status == 0, "\n".join([*printed, child.errors])


def _refusal(source: Source, printed: str, own_file: str) -> Unrunnable:
    """An error inside a library is put down to the learner's line that led there."""
    error = ERROR.search(printed)
    lines = re.findall(
        rf"{re.escape(own_file)}:(\d+)", printed[: error.end()] if error else printed
    )
    last = next((line for line in reversed(printed.splitlines()) if line.strip()), "")
    missing = re.search(r"undefined reference.*", printed)
    said = error[3] if error else missing[0] if missing else last
    if symbol := re.search(r"^ +symbol: +(.*)", printed, re.M):
        said += f" ({symbol[1]})"
    line = min(int(lines[-1]), len(source.lines)) if lines else None
    where = f" on line {line}" if line else ""
    return source.refusal(f"It does not compile{where}: {said.strip()[:300]}", line)


class Java:
    def __init__(self, source: Source, workplace: Workplace) -> None:
        self._source, self._workplace = source, workplace
        self._javac = _tool("javac", needed="Testing Java needs a JDK, with javac")

    def check(self) -> None:
        self._compile(self._source.text)

    def host(self, members: list[Member], entry: Function) -> Host:
        self._compile(trimmed(self._source.text, members, entry))
        beside = str(Path(self._javac).resolve().with_name("java"))  # of the same version
        java = _tool(beside, "java", needed="Testing Java needs java")
        owner = "$".join(entry.owners) or "Solution"
        call = ["islandsjudge.IslandsHost", owner, entry.name, ",".join(entry.arguments)]
        return Host([java, *JAVA_FLAGS, "-cp", "classes", *call], self._workplace)

    def _compile(self, text: str) -> None:
        folder, path = self._workplace.folder, self._source.path
        (folder / "Submitted.java").write_text(_as_one_file(text), "utf-8")
        (folder / "classes").mkdir()
        ours = [str(bundled("assets", "judge", name)) for name in ("IslandsHost.java", "Pair.java")]
        command = [self._javac, *JAVAC_FLAGS, "-d", "classes", "Submitted.java", *ours]
        is_done, printed = _run([*command, "-cp", "classes"], self._workplace)
        if not is_done and path and "cannot find symbol" in printed:
            _copy_classes_beside(path, folder / "beside")
            is_done, _ = _run([*command, "-sourcepath", "beside"], self._workplace)
        if not is_done:
            raise _refusal(self._source, printed, "Submitted.java")


def _copy_classes_beside(path: Path, folder: Path) -> None:
    folder.mkdir()
    for other in islice(path.parent.glob("*.java"), MOST_BESIDE):
        with suppress(BadInput):
            text = read_solution(other).text
            (folder / other.name).write_text(JAVA_IMPORTS + "".join(_for_javac(text)), "utf-8")


def _for_javac(text: str) -> list[str]:
    letters = list(text)
    for found in NOT_FOR_JAVAC.finditer(code_of(text)):
        letters[found.start() : found.end()] = blanked(found[0])
    return letters


def _as_one_file(text: str) -> str:
    """With no public class, it compiles under any name. Bare methods get a class round them."""
    letters = _for_javac(text)
    outermost = [each for each in members_of(text) if not each.owners]
    for member in outermost:
        if member.keyword and (public := re.search(r"\bpublic\b", member.heading)):
            start = member.span.start + public.start()
            letters[start : start + len(public[0])] = blanked(public[0])
    if any(each.function for each in outermost):
        first = next(it for it in outermost if not re.match(r"\s*(import|package) ", it.heading))
        letters.insert(first.span.start, " class Solution { ")
        letters.append("\n}")
    return JAVA_IMPORTS + "".join(letters)


class Cpp:
    def __init__(self, source: Source, workplace: Workplace) -> None:
        self._source, self._workplace = source, workplace
        self._compiler = _tool("g++", "clang++", "c++", needed="Testing C++ needs g++ or clang++")
        self._lines_at = cache(self._lines_at_addresses)

    def check(self) -> None:
        self._compile(self._source.text, ["-fsyntax-only"])

    def host(self, members: list[Member], entry: Function) -> Host:
        text = trimmed(self._source.text, members, entry)
        # With no return it would answer anything at all. A helper with none does no harm.
        checks = () if "return" in entry.mentions else TRAP_AT_THE_END
        ours = str(bundled("assets", "judge", "host.cpp"))
        self._compile(
            f"{text}\n\n{_cpp_call(entry, members)}", [*checks, ours, "-o", "solution.exe"]
        )
        program = str(self._workplace.folder / "solution.exe")
        return Host([program], self._workplace, self._explain_crash)

    def _compile(self, text: str, rest: list[str]) -> None:
        """A file that has headers is first tried as it is: `using namespace std` could break it."""
        path = self._source.path
        folders = ["-idirafter", str(bundled("assets", "judge", "include"))]
        folders += ["-iquote", str(path.parent)] if path else []
        # Some names of C++20, such as `ranges`, break older code.
        attempts = [("", "17")] * ("#include" in text) + [(CPP_USUAL, "17"), (CPP_USUAL, "2a")]
        attempts += [(CPP_USUAL, "2b")] * ("this auto" in text)
        refusals: list[Unrunnable] = []
        for usual, standard in attempts:
            whole = f'#include <islands_grid.h>\n{usual}#line 1 "submitted.cpp"\n{text}\n'
            (self._workplace.folder / "whole.cpp").write_text(whole, "utf-8")
            command = [self._compiler, f"-std=gnu++{standard}", *CPP_FLAGS, *folders, "whole.cpp"]
            is_done, printed = _run([*command, *rest], self._workplace)
            if is_done:
                return None
            # A test library's header, or one of their own that did not come along, is left out.
            lines, missing = text.split("\n"), NO_SUCH_HEADER.search(printed)
            if missing and "include" in "".join(lines[(at := int(missing[1]) - 1) : at + 1]):
                return self._compile("\n".join([*lines[:at], "", *lines[at + 1 :]]), rest)
            if refusals and f"-std=gnu++{standard}" in printed:  # an old compiler, such as MinGW's
                break
            refusals.append(_refusal(self._source, printed, "submitted.cpp"))
        raise max(refusals, key=lambda it: it.line or len(text))  # the one that got furthest

    def _explain_crash(self, report: str) -> Failure:
        what, addresses, printed = report.split("\t", 2)
        lines = self._lines_at(addresses)
        line = next(iter(lines), None)
        if what == "A stack overflow" and lines:
            line = Counter(lines).most_common(1)[0][0]
        if what == "An abort" and (failed := re.search(r"[Aa]ssertion .(.*). failed", printed)):
            is_index = "size()" in failed[1] and ("__n" in failed[1] or "__pos" in failed[1])
            what = "An index out of range" if is_index else f"A failed check ({failed[1][:80]})"
        return Failure("error", f"{what}{f' on line {line}' if line else ''}.", line)

    def _lines_at_addresses(self, addresses: str) -> list[int]:
        """Innermost first. It takes addr2line, which comes with GCC."""
        with suppress(Unrunnable):
            if addresses and (finder := which("addr2line")):
                command = [finder, "-e", "solution.exe", *addresses.split()]
                return list(map(int, CPP_LINE.findall(_run(command, self._workplace)[1])))
        return []


def _cpp_call(entry: Function, members: list[Member]) -> str:
    """It has no word that a contest's macros redefine, such as `int`."""
    values = {"grid": "islands_board"}
    values |= {size: f"islands_judge::{size}(islands_text)" for size in ("rows", "columns")}
    owner = "::".join(entry.owners)
    namespaces = {each.signature for each in members if each.keyword == "namespace"}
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
