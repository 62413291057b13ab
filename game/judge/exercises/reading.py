"""What can be told about a step's code from its text alone, and plain words for Python's errors."""

import ast
import builtins
import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from game.judge.exercises.program import WORD, Program
from game.judge.explaining.exceptions import plain_cause_of
from game.judge.imitations import Cause
from game.judge.source import python
from game.judge.source.text import Source, Unrunnable
from game.puzzles.exercises import BLANK, COMMENT

# Each row has a pattern for Python's message followed by the line at fault, and the words for it.
SYNTAX_SENTENCES = (
    (r"&&|\|\||!(?!=)", "Python writes “and”, “or” and “not” as words."),
    (r"\belse +if\b", "Python writes “else if” as one word: elif."),
    (r"\+\+", "Python has no ++. Write += 1 to add one."),
    (r"=<|=>", "The = comes second, in both <= and >=."),
    (r"\n.*(\b(and|or) +[<>=]|\bis not in\b|\bnot in *:)", "A test needs something on each side."),
    (r"expected ':'", "A line that begins with def, for, while, if or else ends with a colon."),
    (
        r"expected an indented block .* line (\d+)",
        r"Line \1 ends with a colon, so at least one line of code must follow it, indented "
        "further. A comment does not count. Tab indents a line.",
    ),
    (
        r"unexpected indent",
        "It is indented further than the line above, and only a colon allows that. Move the line, "
        "or take an indent away with Shift+Tab.",
    ),
    (
        r"unindent does not match|inconsistent use of tabs",
        "Its indent lines up with no line above. Change the indent, or move the line.",
    ),
    (r"'(.)' was never closed", r"It opens a bracket, \1, that is never closed."),
    (r"unmatched '(.)'", r"It closes a bracket, \1, that was never opened."),
    (r"closing parenthesis '(.)' .* '(.)'", r"It opens a bracket with \2, but closes it with \1."),
    (r"'return' outside", "This return is not in the function. Indent it, with Tab."),
    (r"'(break|continue)' (outside|not properly)", r"\1 belongs in a loop, and this is in none."),
    (r"\n *(if|elif|while|return)\b.*[^=!<>]=[^=]", "One = stores a value. To compare, write ==."),
    (r"around the comprehension target", "A pair before “for” needs round brackets of its own."),
    (r"\w, *\w+ (not )?in seen", "A cell needs round brackets of its own: (r, c) not in seen"),
    (r"forgot a comma", "Something is missing between two values: a comma, perhaps."),
    (r"invalid (non-printable )?character", "It has a character that is no part of Python."),
    (r"unterminated", "It opens a quotation mark that is never closed."),
    (r"\n *(else|elif)\b", "An else or an elif must line up with its if, just after that block."),
)


class Flaw(NamedTuple):
    """A reason why a step's code is not worth running yet."""

    cause: Cause
    line: int | None = None


def flaw_in(program: Program) -> Flaw | None:
    """Return why a step's own code cannot be tested as it stands, or None if it can."""
    exercise, lines = program.exercise, program.text.split("\n")
    if not exercise.is_written_in(program.text):
        words = f"{exercise.function} has no code yet. Type it under the def line, indented."
        if "#" in program.text:
            words += " A line that begins with # is only a comment: write its code below it."
        return Flaw(Cause("unfinished", words))
    for number, line in enumerate(lines, 1):
        if BLANK in COMMENT.sub("", line):
            words = f"Line {number} still has a blank, {BLANK}. Type over it."
            return Flaw(Cause("unfinished", words), number)
    try:
        module = python.parse(Source(program.text + "\n", "python", ""))
    except Unrunnable as error:
        return Flaw(Cause("syntax", _syntax_in_words(error, lines)), error.line)
    return _flaw_in_layout(program, module)


def _syntax_in_words(error: Unrunnable, lines: list[str]) -> str:
    """Return what is wrong with a line that Python cannot read, in plain words if there are any."""
    line = COMMENT.sub("", lines[error.line - 1]) if error.line else ""
    for pattern, words in SYNTAX_SENTENCES:
        if found := re.search(pattern, f"{error}\n{line}"):
            return f"Python stops at line {error.line}. {found.expand(words)}"
    said = str(error).partition(": ")[2] or str(error)
    return f"Python stops at line {error.line}. Check its brackets and commas. Python says: {said}"


def _flaw_in_layout(program: Program, module: ast.Module) -> Flaw | None:
    """Return a flaw if the function is missing or has other parameters, or a line has left it."""
    exercise = program.exercise
    functions = [it for it in module.body if isinstance(it, ast.FunctionDef)]
    function = next((it for it in reversed(functions) if it.name == exercise.function), None)
    keep_heading = f"Its first line must be {exercise.heading}"
    if not function:
        words = f"There is no function called {exercise.function}. {keep_heading}"
        return Flaw(Cause("call", words), functions[-1].lineno if functions else None)
    taken = len(function.args.args)
    if not taken - len(function.args.defaults) <= len(exercise.parameters) <= taken:
        words = f"{exercise.function} does not take the arguments that it is given. {keep_heading}"
        return Flaw(Cause("call", words), function.lineno)
    outer_names = {name for statement in module.body for name in python.names_set_by(statement)}
    inner_names = python.names_set_by(ast.Module(function.body, []))
    inner_names |= {parameter.arg for parameter in function.args.args}
    for statement in module.body:
        if isinstance(statement, python.DEFINITIONS):
            continue
        if names := sorted(python.names_used(statement) & (inner_names - outer_names)):
            words = (
                f"Line {statement.lineno} is not indented, so it is not part of {function.name}. "
                f"It uses {names[0]}, which exists only in there. Tab indents a line."
            )
            return Flaw(Cause("misplaced", words), statement.lineno)
    return None


def cause_of_error(program: Program, message: str) -> Cause | None:
    """Return what an error means, if the step's other names or functions help to explain it."""
    functions = {it.exercise.function: it.exercise for it in program.callable_parts}
    functions[program.exercise.function] = program.exercise
    if found := re.match(r"(?:NameError|UnboundLocalError): .*? '(\w+)'", message):
        advice = _advice_on_name(program, found[1], functions)
        words = f"Nothing called {found[1]} exists at that point. {advice}"
        return Cause("mixed-up", words) if advice else None
    if "unhashable" in message and "key_of" in functions:
        words = "No set can hold a list or another set. In place of an island, add its key_of()."
        return Cause("unhashable", words)
    cause = plain_cause_of(message)
    for name, exercise in functions.items():
        if cause and cause.name == "call" and f" {name}()" in message:
            words = f"A call must have this form: {exercise.call}."
            if "r" in exercise.parameters:
                words += " If a cell is one pair x, its row is x[0] and its column is x[1]."
            return Cause("call", words)
    return None


def _advice_on_name(program: Program, name: str, functions: Iterable[str]) -> str:
    """Return a sentence on how to mend the use of a name that has no value.

    It is "" if the name is set in another function or outside any, which is a matter of scope.
    """
    if made := re.search(rf"(?m)^( *){name} = (?!.*\b{name}\b)", program.text):
        line = program.text.count("\n", 0, made.start()) + 1
        is_local = made[1] and program.text.count("def ") == 1
        return f"Line {line} makes it, so that line must run first." if is_local else ""
    if name == "deque":
        return "It needs a line at the top: from collections import deque"
    if name == "grid" and name not in program.exercise.parameters:
        return "This function needs no grid, only the cells of island."
    words = WORD.findall(COMMENT.sub("", program.text))
    names = {it.lower(): it for it in (*words, *dir(builtins), *functions) if it != name}
    meant = get_close_matches(name.lower(), names, 1, 0.75)
    if meant and (words.count(name) == 1 or names[meant[0]] not in words):
        return f"Did you mean {names[meant[0]]}?"
    return f"Give it a first value higher up, with a line that begins: {name} ="
