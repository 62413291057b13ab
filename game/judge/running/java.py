"""Compiling a Java solution. What is added goes where the learner's lines keep their numbers."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from game.core.errors import BadInput
from game.files.resources import bundled
from game.judge.running.compilers import Compiler, NotCompiled, find_program
from game.judge.running.runners import Host
from game.judge.source.comments import blanked
from game.judge.source.entry import Function
from game.judge.source.outline import Member, members_of
from game.judge.source.syntax import code_of
from game.judge.source.text import read_solution
from game.judge.source.trimming import trimmed

OWN_FILE = "Submitted.java"
SUPPLIED = (
    *("java.util", "java.util.function", "java.util.stream", "java.util.concurrent"),
    *("java.util.concurrent.atomic", "java.io", "java.math", "javafx.util"),
)
IMPORTS = "".join(f"import {package}.*; " for package in SUPPLIED)
NOT_FOR_JAVAC = re.compile(
    r"""\b package \s+ [\w.]+ \s* ;  # it would move the classes
    | \b import \s+ (?! (static \s+)? javaf?x? \. ) [^;\n]* ;  # no library is here
    # Nor are its annotations. Lombok's that write methods are left to fail, since the code would
    # be wrong without them.
    | @ (?! interface|Data|Value|EqualsAndHashCode|ToString ) [\w.]+ ( \( [^()]* \) )?
    """,
    re.X,
)
MOST_BESIDE = 200  # files
JAVAC_FLAGS = (
    *("-encoding", "UTF-8", "-nowarn", "-proc:none", "-Xmaxerrs", "1", "-J-Duser.language=en"),
    *("-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
    "-XDstringConcat=inline",  # the usual kind takes milliseconds to set up, at each fresh load
)
JAVA_FLAGS = ("-Xmx700m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow")
# The first version of Java that has each thing, and how it looks in a line of code.
NEWER_JAVA = (
    (9, "List.of and the like", r"\b(List|Set|Map)\.of\("),
    (10, "var", r"\bvar \w+ *[=:]"),
    (11, "repeat()", r"\.repeat\("),
    (14, "a switch with arrows", r"\bcase\b[^:]*->|(=|\breturn) *switch\b"),
    (15, "a text block", r'"""'),
    (16, "a record", r"\brecord +\w+ *[(<]"),
    (16, "instanceof with a name", r"\binstanceof +[\w.]+ +\w"),
    (16, "toList()", r"(?<!Collectors)\.toList\(\)"),
    (21, "getLast() and the like", r"\.((get|remove|add)(First|Last)|reversed)\("),
)


class Java(Compiler):
    names = ("javac",)
    needed = "Testing Java needs a JDK, with javac"

    def check(self) -> None:
        self._compile(self.source.text)

    def host(self, members: list[Member], entry: Function) -> Host:
        self._compile(trimmed(self.source, members, entry))
        # The one beside javac is of the same version. An older one could not run the classes.
        beside = str(Path(self.program).resolve().with_name("java"))
        if not (java := find_program(beside) or find_program("java")):
            raise NotCompiled("there is no java to go with it")
        owner = "$".join(entry.owners) or "Solution"
        call = ["islandsjudge.IslandsHost", owner, entry.name, ",".join(entry.arguments)]
        return Host([java, *JAVA_FLAGS, "-cp", "classes", *call], self.workplace)

    def _compile(self, text: str) -> None:
        folder = self.workplace.folder
        (folder / OWN_FILE).write_text(_as_one_file(text), "utf-8")
        (folder / "classes").mkdir()
        (folder / "beside").mkdir()
        if self.source.path:
            _copy_classes_used(text, self.source.path, folder / "beside")
        ours = [str(bundled("assets", "judge", name)) for name in ("IslandsHost.java", "Pair.java")]
        places = ["-d", "classes", "-cp", "classes", "-sourcepath", "beside"]
        is_done, printed = self.run([self.program, *JAVAC_FLAGS, *places, OWN_FILE, *ours])
        if not is_done:
            error = self.error_in(printed, OWN_FILE)
            if error.line:
                error.explanation = self._too_new(self.source.lines[error.line - 1])
            raise error

    def _too_new(self, line: str) -> str:
        """Return a sentence if this line uses something that this JDK lacks, or else ""."""
        for since, feature, looks in reversed(NEWER_JAVA):
            if re.search(looks, line):
                found = re.search(r"javac (?:1\.)?(\d+)", self.run([self.program, "-version"])[1])
                if found and int(found[1]) < since:
                    return (
                        f"It uses {feature}, which needs JDK {since} or later, and this computer "
                        f"has JDK {found[1]}."
                    )
        return ""


def _copy_classes_used(text: str, path: Path, folder: Path) -> None:
    """Copy each file beside `path` that declares a class which the code uses, at any remove.

    As with javac itself, the learner's own Queue or Pair then wins over a library's.
    """
    others = {each.stem: each for each in islice(path.parent.glob("*.java"), MOST_BESIDE)}
    for name in (path.stem, *_classes_in(text)):
        others.pop(name, None)
    texts = [text]
    while texts:
        for name in others.keys() & re.findall(r"\w+", code_of(texts.pop(), "java")):
            with suppress(BadInput):
                other = read_solution(others.pop(name)).text
                if name in _classes_in(other):
                    texts.append(other)
                    copy = IMPORTS + "".join(_for_javac(other))
                    (folder / f"{name}.java").write_text(copy, "utf-8")


def _classes_in(text: str) -> set[str]:
    members = members_of(text, "java")
    return {each.signature for each in members if each.keyword and not each.owners}


def _for_javac(text: str) -> list[str]:
    """Return the characters of the text, with what would not compile here blanked."""
    letters = list(text)
    for found in NOT_FOR_JAVAC.finditer(code_of(text, "java")):
        letters[found.start() : found.end()] = blanked(found[0])
    return letters


def _as_one_file(text: str) -> str:
    """Return the text so that it compiles under any name: no class is public, no method is bare."""
    letters = _for_javac(text)
    outermost = [each for each in members_of(text, "java") if not each.owners]
    for member in outermost:
        if member.keyword and (public := re.search(r"\bpublic\b", member.heading)):
            start = member.span.start + public.start()
            letters[start : start + len(public[0])] = blanked(public[0])
    if any(each.function for each in outermost):
        first = next(it for it in outermost if not re.match(r"(import|package) ", it.heading))
        letters.insert(first.span.start, " class Solution { ")
        letters.append("\n}")
    return IMPORTS + "".join(letters)
