"""Making a solution ready to run, whatever its language."""

import json
import os
import shlex
import sys
from pathlib import Path
from shutil import which

from game.core.rules import Rules
from game.judge.state import compilers
from game.judge.state.process import Workplace
from game.judge.state.runners import Host, Program
from game.storage.code import braces, python
from game.storage.code.entry import Entry, choose_entry
from game.storage.code.source import Source, Unrunnable
from game.storage.errors import quoted
from game.storage.paths import is_windows
from game.storage.resources import AS_JUDGES_PYTHON, PACKAGE

START_CHILD = (
    "import sys; sys.path.insert(0, sys.argv.pop()); from game.judge.child.serve import main; "
    "del sys.path[0]; main()"
)


def host_for(source: Source, rules: Rules, wanted: str, workplace: Workplace) -> tuple[Host, Entry]:
    """Nothing of the solution runs until the host is asked. Raises Unrunnable."""
    if source.language == "python":
        return _python_host(source, rules, wanted, workplace)
    compiler = (compilers.Java if source.language == "java" else compilers.Cpp)(source, workplace)
    members = braces.members_of(source.text)
    try:
        entry = choose_entry([it.function for it in members if it.function], rules, wanted)
    except Unrunnable:
        compiler.check()  # a missing brace may be what hides the entry
        raise
    return compiler.host(members, entry.function), entry


def _python_host(
    source: Source, rules: Rules, wanted: str, workplace: Workplace
) -> tuple[Host, Entry]:
    module = python.parse(source)
    entry = choose_entry(list(python.functions_in(module.body)), rules, wanted)
    function = entry.function
    statements, once = python.statements_to_run(module, function)
    plan = {
        "text": source.text,
        "owners": function.owners,
        "name": function.name,
        "line": function.line,
        "arguments": function.arguments,
        "statements": statements,
        "once": once,
        "folder": str(source.path.parent) if source.path else "",
    }
    (workplace.folder / "plan.json").write_text(json.dumps(plan), "ascii")
    command = [sys.executable, "-P", "-W", "ignore", "-c", START_CHILD, str(PACKAGE.parent)]
    if getattr(sys, "frozen", False):
        command = [sys.executable, AS_JUDGES_PYTHON]
    return Host(command, workplace, is_python=True), entry


def program_for(command: str, workplace: Workplace) -> Program:
    """No shell sees the command. It runs in another folder, so its paths are made absolute."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if is_windows() else command)
    except ValueError:
        raise Unrunnable("The command has a quote that is not closed.") from None
    if not words or not (program := which(words[0])):
        raise Unrunnable(f"There is no program {quoted(''.join(words[:1]))} to run.")
    return Program([str(Path(program).absolute()), *map(_from_anywhere, words[1:])], workplace)


def _from_anywhere(word: str) -> str:
    """A bare word such as `run` or `Main` is not a path, whatever files there are."""
    is_a_path = set(word) & set("./\\") and os.path.lexists(word)
    return str(Path(word).absolute()) if is_a_path else word
