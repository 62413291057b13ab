"""Making a solution ready to run, whatever its language."""

import json
import os
import shlex
import sys
from pathlib import Path

from game.core.errors import quoted
from game.core.rules import Rules
from game.files.paths import is_windows
from game.files.resources import AS_JUDGES_PYTHON, PACKAGE
from game.judge.running.compilers import compiled_host, find_program
from game.judge.running.cpp import Cpp
from game.judge.running.java import Java
from game.judge.running.process import Workplace
from game.judge.running.runners import Host, Program
from game.judge.source import python
from game.judge.source.entry import Entry, choose_entry
from game.judge.source.finding import has_a_well_named_entry
from game.judge.source.text import Source, Unrunnable

START_CHILD = (
    "import sys; sys.path.insert(0, sys.argv.pop()); from game.judge.child.serve import main; "
    "del sys.path[0]; main()"
)


def host_for(source: Source, rules: Rules, wanted: str, workplace: Workplace) -> tuple[Host, Entry]:
    """Return a host that holds the solution, and the entry that it calls. Raises Unrunnable."""
    if source.language == "python":
        return _python_host(source, rules, wanted, workplace)
    compiler = Java if source.language == "java" else Cpp
    return compiled_host(compiler, source, rules, wanted, workplace)


def _python_host(
    source: Source, rules: Rules, wanted: str, workplace: Workplace
) -> tuple[Host, Entry]:
    module = python.parse(source)
    entry = choose_entry(list(python.functions_in(module.body)), rules, wanted)
    function = entry.function
    statements = python.statements_to_run(module, function)
    plan = {
        "text": source.text,
        "owners": function.owners,
        "name": function.name,
        "line": function.line,
        "arguments": function.arguments,
        "statements": statements.kept,
        "once": statements.once,
        "needed": statements.needed,
        "left_out": statements.left_out,
        "path": str(source.path or ""),
        "not_helpers": _solutions_named_as_modules(source),
    }
    (workplace.folder / "plan.json").write_text(json.dumps(plan), "ascii")
    command = [sys.executable, "-P", "-W", "ignore", "-c", START_CHILD, str(PACKAGE.parent)]
    if getattr(sys, "frozen", False):
        command = [sys.executable, AS_JUDGES_PYTHON]
    host = Host(command, workplace, is_python=True)
    if failure := host.start():  # nothing of the solution has run yet
        raise Unrunnable(f"The judge's own Python does not start. {failure.message}")
    return host, entry


def _solutions_named_as_modules(source: Source) -> list[str]:
    """Return the names, such as "queue", of solutions here that would hide a standard module.

    In a class's folder, one student's queue.py is not what another's `import queue` means.
    """
    if not source.path:
        return []
    paths = (source.path.with_name(f"{name}.py") for name in sorted(sys.stdlib_module_names))
    return [each.stem for each in paths if each == source.path or has_a_well_named_entry(each)]


def program_for(command: str, workplace: Workplace) -> Program:
    """No shell sees the command. It runs in another folder, so its paths are made absolute."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if is_windows() else command)
    except ValueError:
        raise Unrunnable("The command has a quote that is not closed.") from None
    if not words or not (program := find_program(words[0])):
        raise Unrunnable(f"There is no program {quoted(''.join(words[:1]))} to run.")
    return Program([program, *map(_from_anywhere, words[1:])], workplace)


def _from_anywhere(word: str) -> str:
    """A bare word such as `run` or `Main` is not a path, whatever files there are."""
    is_a_path = set(word) & set("./\\") and os.path.lexists(word)
    return str(Path(word).absolute()) if is_a_path else word
