"""Code is never run, so code that alters an array stops the read."""

import re

from game.storage.errors import BadInput, quoted

WORKED_OUT = "the grid is worked out by code: run it, and give what it prints"
NAMED = re.compile(r"(\w+)(?:\[\w*\])* *+(?:(?::[^=\n]*+)?=|<-|$)(?:[^=\n;]*+|[][{}()\s;]*+)$")
_ADD = "append|push|push_back|emplace_back|add|Add"
_EDIT = rf"{_ADD}|pop\w*|insert|extend|reverse!?|remove|splice|fill|sort|erase|shift|unshift|set"
_TURN = r"zip|transpose|t|cbind|hcat|rot90|flip\w?\w?|reversed?|roll|pad|tile|kron|invert|\w+_not"
_BEFORE = rf"\b(?:{_TURN})\(\*?|\b1 ?- ?|~"
_AFTER = rf"\)*+(?: *+[*+^] *+[\w[]|\.(?:T|{_TURN})\b|\[ *::? *-?[0-9]|\.?'(?=;|$))"
TURNED_BEFORE = re.compile(rf"(?:{_BEFORE}|\] ?\+ ?)(?:[\w.]+\()?[\[{{]?$", re.I)
SOLVING = re.compile(r"\b(?:def|function|void|fn|func?|if|while)\b")
ADDED_ROWS = re.compile(rf"(?<![\w.])(\w++\.(?:{_ADD})\()[^;\n]*\);?(?:\s*+\1[^;\n]*\);?)++")
LITERAL_ROW = re.compile(r"""[\w .<>]{0,30}[\[{("']++ *+(?:[01#.]|true|false)[^-]*+""", re.I)


def name_before(code: str, start: int) -> str:
    """Of the array that starts here."""
    return found[1] if (found := NAMED.search(code, max(0, start - 120), start)) else ""


def check_unchanged(before: str, after: str, line: int, notes: list[str]) -> None:
    """Of the code on each side of an array: up to its first bracket, and on from this line."""
    if TURNED_BEFORE.search(before[-60:]) or re.match(_AFTER, after, re.M):
        raise BadInput(f"line {line}: {WORKED_OUT}")
    if not (name := name_before(before, len(before) - 1)):
        return
    it = rf"(?<![\w.]){name}\b"
    after = re.split(rf"{it} *+=(?!=|.*{it})", after, maxsplit=1)[0]  # until the name is reused
    uses = re.finditer(
        rf"(?:del {it}|{it}(?P<index>(?:\[[^]\n]*+\]|\([^)\n]*+\))*+)(?:\.(?:{_EDIT})\("
        rf"| *+[-+*^]=|(?<=[])]) *+(?:=(?![=>])|<-)| *+(?:=|<-).*(?:{_BEFORE}|{it}{_AFTER}))).*",
        after,
        re.M,
    )
    for use in uses:
        number = line + after.count("\n", 0, use.start())
        # A flood fill marks the cells that it has seen, and that is no change to its input.
        if not (re.search("[a-z]", use["index"] or "") and SOLVING.search(after, 0, use.start())):
            raise BadInput(f"line {number}, {quoted(use[0])}, changes the array, so {WORKED_OUT}")
        notes.append(f"took the array as it is before line {number} writes to it")


def with_added_rows_gathered(code: str) -> str:
    """Rows that are appended one after another, and nowhere else, make an array."""

    def gathered(run: re.Match[str]) -> str:
        rows = [re.sub(r"\);?(\s*)$", r",\1", row) for row in run[0].split(run[1])[1:]]
        if not any(map(LITERAL_ROW.fullmatch, rows)):
            return run[0]
        before = code[: run.start()]
        is_in_loop = re.search(r"\b(?:for|while)\b.*\s*$", before[-200:])
        if is_in_loop or code.count(run[1]) > len(rows):
            raise BadInput(f"line {before.count(chr(10)) + 1}: {WORKED_OUT}")
        return f"[{''.join(rows)}]"

    return ADDED_ROWS.sub(gathered, code, 100)
