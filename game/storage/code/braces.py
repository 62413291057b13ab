"""The outline of a Java or C++ file: its classes and functions, and where each stands.

It matches brackets and reads headings, and leaves all else to the compiler.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from game.storage.code.entry import Function, Parameter
from game.storage.code.source import blanked

NOT_CODE = re.compile(
    r"""//.*|(?s:/\*.*?(?:\*/|\Z)|"{3}.*?"{3}|R"\(.*?\)")|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\n])'"""
    r"|^[ \t]*#(?:.*\\\n)*.*",
    re.M,
)
DIRECTIVE = re.compile(r"\s*#\s*(\w+)\s*(\w*)")
PREAMBLE = re.compile(r"@[\w.]+(\s*\([^()]*\))?|\btemplate\s*<[^<>]*>|\b\w+\s*:(?=\s)(?<=[cde]:)")
TYPE_HEADING = re.compile(r"[^(=]*?\b(class|struct|interface|enum|record|namespace)\s+(\w+)[^=]*")
FUNCTION_HEADING = re.compile(r"([^(=]*?)\b((?:\w+::)*\w+)\s*\(([^()]*)\)([\w\s,.>-]*)")
PARAMETER = re.compile(r"(.*?)\b(\w+)\s*((?:\[\w*\]\s*)*)", re.S)
TWO_DEEP = re.compile(r"\]\s*\[|\*\s*\*|(vector|List)\s*<[\w\s:]*(vector|List|\[)")
NUMBER = re.compile(r"\b(int\w*|long|short|ll|size_t|unsigned|auto|Integer|Long)\s*$")
LONGEST_HEADING, DEEPEST = 600, 8


@dataclass(frozen=True)
class Member:
    """A class, a function or a declaration."""

    span: range  # in the text
    owners: tuple[str, ...]
    heading: str
    signature: str = ""  # two with the same owners and signature cannot both be compiled
    keyword: str = ""  # such as "class" or "namespace", if it has members of its own
    function: Function | None = None


def code_of(text: str) -> str:
    """With comments, strings, preprocessor lines and what those switch off blanked."""
    return NOT_CODE.sub(lambda found: blanked(found[0]), "\n".join(_switched_on(text)))


def _switched_on(text: str) -> Iterator[str]:
    """Each line, or blanks. A condition that is not plainly true or false hides nothing."""
    defined, conditions = {"ONLINE_JUDGE", "__cplusplus", "__GNUC__", "1"}, list[bool | None]()
    for line in text.split("\n"):
        found = DIRECTIVE.match(line)
        word, name = found.groups() if found else ("", "")
        if word == "define" and False not in conditions:
            defined.add(name)
        elif word in ("if", "ifdef", "ifndef"):
            is_plain = word != "if" or name in ("0", "1")
            conditions.append((name in defined) != (word == "ifndef") if is_plain else None)
        elif word in ("else", "elif", "endif") and conditions:
            last = conditions.pop()
            if word != "endif":
                conditions.append(not last if word == "else" and last is not None else None)
        yield blanked(line) if False in conditions else line


def members_of(text: str) -> list[Member]:
    code = code_of(text)
    return list(_members(code, range(len(code)), ()))


def _members(code: str, inside: range, owners: tuple[str, ...]) -> Iterator[Member]:
    for span, body in _statements(code, inside):
        heading = code[span.start : body.start - 1 if body else span.stop]
        plain = PREAMBLE.sub(lambda it: blanked(it[0]), heading).rstrip()
        words = plain.lstrip()[-LONGEST_HEADING:]
        if body is None:
            yield Member(span, owners, heading)
        elif words == "namespace":
            yield from _members(code, body, owners)
        elif (function := FUNCTION_HEADING.fullmatch(words)) and "record " not in function[1]:
            name_at = span.start + len(plain) - len(words) + function.start(2)
            line = code.count("\n", 0, name_at) + 1
            found = _function(function, owners, line, code[body.start : body.stop])
            types = ",".join("".join(each.type.split()) for each in found.parameters)
            yield Member(span, owners, heading, f"{found.full_name}({types})", function=found)
        elif (named := TYPE_HEADING.fullmatch(words)) and len(owners) < DEEPEST:
            yield Member(span, owners, heading, named[2], named[1])
            yield from _members(code, body, (*owners, named[2]))
        else:
            yield Member(span, owners, heading)


def _statements(code: str, inside: range) -> Iterator[tuple[range, range | None]]:
    """Each one's span and, if it ends in a block, what is between the braces."""
    start, depth, opened = inside.start, 0, 0
    for mark in re.compile(r"[{}();]").finditer(code, inside.start, inside.stop):
        if mark[0] in "{(":
            opened, depth = opened if depth else mark.end(), depth + 1
            continue
        depth = max(0, depth - (mark[0] != ";"))
        if depth or mark[0] == ")":
            continue
        if mark[0] == ";":
            yield range(start, mark.end()), None
        elif re.search(r"(?<![=<>!+*/-])=(?!=)", code[start:opened].partition("(")[0]):
            continue  # an initialiser, which goes on to its semicolon
        else:
            yield range(start, mark.end()), range(opened, max(opened + 1, mark.start()))
        start = mark.end()


def _function(heading: re.Match[str], owners: tuple[str, ...], line: int, body: str) -> Function:
    returned, path, listed, after = heading.groups()
    *classes, name = path.split("::")
    parameters = []
    for part in _split(listed):
        if "=" not in part and (found := PARAMETER.fullmatch(part.strip())) and found[1]:
            written = found[1] + found[3]
            parameters.append(Parameter(found[2], written, bool(TWO_DEEP.search(written))))
    counts = bool(NUMBER.search(returned) or NUMBER.search(after)) and name != "main"
    mentions = frozenset(re.findall(r"\w+", body))
    return Function(name, (*owners, *classes), line, tuple(parameters), mentions, counts)


def _split(listed: str) -> Iterator[str]:
    """At the commas that are not inside a type such as pair<int, int>."""
    part = ""
    for piece in listed.split(","):
        part += piece
        if part.count("<") == part.count(">"):
            yield part
            part = ""
        else:
            part += ","
