"""Compiling a Java solution. Whatever is added or removed, its lines keep their numbers."""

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
from game.judge.source.text import Source, read_solution
from game.judge.source.trimming import trimmed

SOLUTION_FILE = "Submitted.java"  # the name under which the learner's code is compiled
HOST_FILES = ("IslandsHost.java", "Pair.java")
# A solution may use these without importing them, as on an online judge.
SUPPLIED_PACKAGES = (
    *("java.util", "java.util.function", "java.util.stream", "java.util.concurrent"),
    *("java.util.concurrent.atomic", "java.io", "java.math", "javafx.util"),
)
SUPPLIED_IMPORTS = "".join(f"import {package}.*; " for package in SUPPLIED_PACKAGES)
# What is blanked before a file is compiled.
NOT_FOR_JAVAC = re.compile(
    r"""\b package \s+ [\w.]+ \s* ;  # "package a.b;", which would move the classes
    # An import from outside the JDK, such as "import org.junit.Test;". No library is here.
    | \b import \s+ (?! (static \s+)? javaf?x? \. ) [^;\n]* ;
    # An annotation, which may be a library's too. Those of Lombok that write methods are left to
    # fail, since the code would be wrong without them.
    | @ (?! interface|Data|Value|EqualsAndHashCode|ToString ) [\w.]+ ( \( [^()]* \) )?
    """,
    re.VERBOSE,
)
JAVAC_VERSION = re.compile(r"javac (?:1\.)?(\d+)")  # "javac 1.8.0" is 8, and "javac 17.0.2" is 17
MOST_FILES_BESIDE = 200  # of the solution's own, that are searched for the classes it uses
JAVAC_FLAGS = (
    *("-encoding", "UTF-8", "-nowarn", "-proc:none", "-Xmaxerrs", "1", "-J-Duser.language=en"),
    *("-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
    "-XDstringConcat=inline",  # the usual kind takes milliseconds to set up, at each fresh load
)
JAVA_FLAGS = ("-Xmx700m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow")
# For each newer feature: the first version of Java with it, its name, and a pattern that finds it.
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
    """A JDK's compiler, which builds a solution together with assets/judge/IslandsHost.java."""

    program_names = ("javac",)
    what_is_needed = "Testing Java needs a JDK, with javac"

    def check(self) -> None:
        """Compile the whole Java source, only to find its errors. Raises NotCompiled."""
        self._compile(self.source.text)

    def host(self, members: list[Member], entry: Function) -> Host:
        """Compile the Java, and return a host, unstarted, that runs `java` to call `entry`.

        The `members` that are drivers, tests or earlier attempts are left out. Raises NotCompiled,
        also if there is no `java` to run.
        """
        self._compile(trimmed(self.source, members, entry))
        # The java beside javac is of the same version. An older one could not run the classes.
        beside_javac = str(Path(self.program).resolve().with_name("java"))
        java = find_program(beside_javac) or find_program("java")
        if not java:
            raise NotCompiled("there is no java to go with it")
        owner = "$".join(entry.owners) or "Solution"
        call = ["islandsjudge.IslandsHost", owner, entry.name, ",".join(entry.arguments)]
        return Host([java, *JAVA_FLAGS, "-cp", "classes", *call], self.workplace.for_tool(java))

    def _compile(self, text: str) -> None:
        """Compile the text, the host and any classes beside it that it uses. Raises NotCompiled."""
        folder = self.workplace.folder
        (folder / SOLUTION_FILE).write_text(_as_one_file(text), "utf-8")
        (folder / "classes").mkdir()
        files = [SOLUTION_FILE, *map(str, _copy_classes_used(text, self.source, folder / "beside"))]
        files += [str(bundled("assets", "judge", name)) for name in HOST_FILES]
        folders = ["-d", "classes", "-cp", "classes"]
        succeeded, printed = self.run([self.program, *JAVAC_FLAGS, *folders, *files])
        if not succeeded:
            error = self.first_error_in(printed, SOLUTION_FILE)
            if error.line:
                error.explanation = self._explain_old_jdk(self.source.lines[error.line - 1])
            raise error

    def _explain_old_jdk(self, line: str) -> str:
        """Return a sentence if this line uses something that this JDK lacks, or else ""."""
        for since, feature, pattern in reversed(NEWER_JAVA):
            if re.search(pattern, line):
                _, printed = self.run([self.program, "-version"])
                version = JAVAC_VERSION.search(printed)
                if version and int(version[1]) < since:
                    return (
                        f"It uses {feature}, which needs JDK {since} or later, and this computer "
                        f"has JDK {version[1]}."
                    )
        return ""


def _copy_classes_used(text: str, source: Source, folder: Path) -> list[Path]:
    """Copy into `folder` each of a source's own files with a class that the text uses at all.

    Return the copies. As with javac itself, the learner's own Queue or Pair then wins over a
    library's. Of two files with one class, the one that is named after it wins, or else the nearer.
    """
    files = (file for it in source.folders for file in sorted(it.glob("*.java")))
    text_of: dict[Path, str] = {}
    for file in islice(files, MOST_FILES_BESIDE):
        with suppress(BadInput):
            if file != source.path:
                text_of[file] = read_solution(file).text
    classes_in = {file: _outer_classes_in(other) for file, other in text_of.items()}
    declared = _outer_classes_in(text)
    copies: list[Path] = []
    to_search = [text]
    while to_search:
        words = set(re.findall(r"\w+", code_of(to_search.pop(), "java")))
        for file in sorted(classes_in, key=lambda file: file.stem not in words):
            if classes_in[file] & words and not classes_in[file] & declared:
                declared |= classes_in[file]
                to_search.append(text_of[file])
                copies.append(folder / str(len(copies)) / file.name)
                copies[-1].parent.mkdir(parents=True)
                copies[-1].write_text(_as_one_file(text_of[file]), "utf-8")
    return copies


def _outer_classes_in(text: str) -> set[str]:
    """Return the names of the classes that Java code declares outside any other class."""
    members = members_of(text, "java")
    return {member.signature for member in members if member.keyword and not member.owners}


def _characters_for_javac(text: str) -> list[str]:
    """Return the text's characters, with its package, annotations and library imports blanked."""
    characters = list(text)
    for found in NOT_FOR_JAVAC.finditer(code_of(text, "java")):
        characters[found.start() : found.end()] = blanked(found[0])
    return characters


def _as_one_file(text: str) -> str:
    """Return Java code changed so that it compiles by itself, in a file of any name.

    The usual imports are added, no outer class is public, and bare methods are put in a class.
    """
    characters = _characters_for_javac(text)
    outermost = [member for member in members_of(text, "java") if not member.owners]
    for member in outermost:
        if member.keyword and (public := re.search(r"\bpublic\b", member.heading)):
            start = member.span.start + public.start()
            characters[start : start + len(public[0])] = blanked(public[0])
    if any(member.function for member in outermost):
        first_after_imports = next(
            member for member in outermost if not member.heading.startswith(("import ", "package "))
        )
        characters.insert(first_after_imports.span.start, " class Solution { ")
        characters.append("\n}")
    return SUPPLIED_IMPORTS + "".join(characters)
