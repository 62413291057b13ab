"""Code is never run, so code that alters an array stops the read."""

import re

from game.storage.errors import BadInput, quoted

WORKED_OUT = "the grid is worked out by code: run it, and give what it prints"
NAMED = re.compile(r"(\w+)(?:\[\w*\])* *+(?:(?::[^=\n]*+)?=|<-|$)(?:[^=\n;]*+|[][{}()\s;]*+)$")
_ADD = "append|push|push_back|emplace_back|add|Add"
_EDIT = rf"{_ADD}|pop\w*|insert|extend|reverse!?|remove|splice|fill|sort|erase|shift|unshift|set"
_TURN = r"zip|transpose|t|cbind|hcat|rot90|flip\w?\w?|reversed?|roll|pad|tile|kron|invert|\w+_not"
_BEFORE = rf"\b(?:{_TURN})\(\*?|\b1 ?- ?|~"
_AFTER = (
    r"(?:,\s*+dtype=[\w.]++)?\)*+"
    rf"(?: *+[*+^] *+[\w[]|\.(?:T|reshape|{_TURN})\b|\[ *(?:::?-?[0-9]|[0-9]+:)|\.?'(?=;|$))"
)
TURNED_BEFORE = re.compile(rf"(?:{_BEFORE}|\] ?\+ ?)(?:[\w.]+\()?[\[{{]?$", re.I)
TURNED_AFTER = re.compile(_AFTER, re.M)
_SAME = r"\b(?P=name)\b"
# A statement that changes what a name holds, or gives the name to something else.
STATEMENT = re.compile(
    r"(?P<call>\bdel |\b(?:fill|reverse|shuffle|swap)\()?"
    r"\b(?![A-Z][a-z]+\.|np\.|random\.)(?P<name>[^\W\d]\w*+)"
    r"(?P<index>(?:\[[^]\n]*+\]|\([^)\n]*+\)(?= *=))*+)(?(call)|(?:"
    rf"\.(?:{_EDIT})\(| *+[-+*^]=|(?<=[])]) *+(?:=(?![=>{{])|<-|\+\+|--)"
    rf"| *+(?:=|<-)(?=.*{_SAME}).*(?:{_BEFORE}|\belse\b|{_SAME}{_AFTER})"
    rf"|(?P<reused> *+=(?!=|.*{_SAME}))))",
    re.M,
)
SOLVING = re.compile(r"\b(?:def|function|void|fn|func?|if|while)\b")
ADDED_ROWS = re.compile(rf"(?<![\w.])(\w++\.(?:{_ADD})\()[^;\n]*\);?(?:\s*+\1[^;\n]*\);?)++")
LITERAL_ROW = re.compile(
    r"""[\w .<>]{0,30}[\[{("']++ *+(?:[01#.][, "']*+[01#.]|true|false)[^-]*+""", re.I
)


def name_before(code: str, start: int) -> str:
    """Of the array that starts here."""
    return found[1] if (found := NAMED.search(code, max(0, start - 120), start)) else ""


def statements_in(code: str) -> dict[str, list[re.Match[str]]]:
    """For each name, those that may change what it holds."""
    statements: dict[str, list[re.Match[str]]] = {}
    for each in STATEMENT.finditer(code):
        statements.setdefault(each["name"], []).append(each)
    return statements


def check_not_turned(code: str, start: int, end: int, line: int) -> None:
    """By what stands round the array that lies between these places."""
    if TURNED_BEFORE.search(code, max(0, start - 60), start + 1) or TURNED_AFTER.match(code, end):
        raise BadInput(f"line {line}: {WORKED_OUT}")


def check_unchanged(statements: list[re.Match[str]], end: int, line: int, notes: list[str]) -> None:
    """By the statements on the name of an array that ends here, on this line."""
    for each in (each for each in statements if each.start() >= end):
        if each["reused"]:
            return
        code, number = each.string, line + each.string.count("\n", end, each.start())
        # A flood fill marks the cells that it has seen, and that is no change to its input.
        if not (re.search("[a-z]", each["index"]) and SOLVING.search(code, end, each.start())):
            said = quoted(code[each.start() : each.start() + 80].partition("\n")[0])
            raise BadInput(f"line {number}, {said}, changes the array, so {WORKED_OUT}")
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
