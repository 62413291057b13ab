"""Making a solution ready to run, whatever its language."""

import json
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from game.core.errors import quoted
from game.core.rules import Rules
from game.files.paths import is_windows
from game.judge.child import serve
from game.judge.problems import DISTINCT, Problem, Variant
from game.judge.running.compilers import compiled_host, find_program
from game.judge.running.cpp import Cpp
from game.judge.running.java import Java
from game.judge.running.own_python import python_command
from game.judge.running.process import Workplace
from game.judge.running.runners import Host, Program
from game.judge.source import python
from game.judge.source.entry import Entry, Function, choose_entry
from game.judge.source.text import Source, Unrunnable


def host_for(
    source: Source, rules: Rules, entry_name: str, workplace: Workplace, problem: Problem = DISTINCT
) -> tuple[Host, Entry]:
    """Return a started host that holds the solution, and the entry that it calls.

    `entry_name` is the function to call, or "" to have one chosen. Raises Unrunnable.
    """
    asked = Variant(problem.name, rules)
    if source.language == "python":
        functions = list(python.functions_in(python.parse(source).body))
        entry = choose_entry(functions, asked, entry_name)
        return python_host(source, entry.function, entry.function.arguments, workplace), entry
    compiler_type = Java if source.language == "java" else Cpp
    return compiled_host(compiler_type, source, asked, entry_name, workplace)


def python_host(
    source: Source,
    function: Function,
    arguments: Sequence[str],
    workplace: Workplace,
    own_lines: int = 0,
) -> Host:
    """Start a child Python that calls a function of the solution, and return it.

    The child learns what to run from plan.json: see `Plan` in child/solution.py, which also
    describes `arguments` and `own_lines`. Raises Unrunnable.
    """
    statements = python.statements_to_run(python.parse(source), function)
    plan = {
        "text": source.text,
        "owners": function.owners,
        "name": function.name,
        "line": function.line,
        "arguments": arguments,
        "statements": statements.kept,
        "once": statements.once,
        "needed": statements.needed,
        "left_out": statements.left_out,
        "path": str(source.path or ""),
        # An editor such as PyCharm lets code import from the top of its project, too.
        "folders": [str(it) for it in source.folders if source.path and it in source.path.parents],
        "own_lines": own_lines,
    }
    (workplace.folder / "plan.json").write_text(json.dumps(plan), "ascii")
    host = Host(python_command(serve), workplace.for_python(), is_python=True)
    if failure := host.start():  # nothing of the solution has run yet
        raise Unrunnable(f"The judge's own Python does not start. {failure.message}")
    return host


def program_for(command: str, workplace: Workplace) -> Program:
    """Return a runner for a command line that a user typed. Raises Unrunnable.

    No shell sees the command. It runs in another folder, so its paths are made absolute.
    """
    if is_windows():  # there, a backslash is part of a path and escapes nothing
        command = command.replace("\\", "\\\\")
    try:
        words = shlex.split(command)
    except ValueError:
        raise Unrunnable("The command has a quote that is not closed.") from None
    name = words[0] if words else ""
    program = find_program(name) if words else None
    if not program:
        raise Unrunnable(f"There is no program {quoted(name)} to run.")
    return Program([program, *map(_absolute_if_path, words[1:])], workplace)


def _absolute_if_path(word: str) -> str:
    """Return a word of a command as an absolute path if it names a file, or else unchanged.

    A word with no dot or slash, such as `run` or `Main`, is no path, whatever files there are.
    """
    is_a_path = set(word) & set("./\\") and os.path.lexists(word)
    return str(Path(word).absolute()) if is_a_path else word
