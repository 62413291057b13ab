"""Recognising languages that the judge cannot run, so that they are named, not compiled as Java.

A *sign* of a language is a short pattern that is common in its code and rare in the others.
"""

import re
from pathlib import PurePath
from typing import NamedTuple

from game.files.literals import LANGUAGES


class OtherLanguage(NamedTuple):
    """How to recognise a language that the judge does not run."""

    endings: tuple[str, ...]  # of its files' names
    signs: tuple[str, ...]  # patterns that Python, Java and C++ seldom have


JAVASCRIPT_SIGNS = (
    *(r"\bfunction\b *\w* *\(", r"\b(const|let) +(\w+|\[[\w, ]+\]) *(=|of\b)", r"[=!]=="),
    *(r"=>", r"\bnew (Set|Map|Array)\(", r"\bconsole\.log\b", r"\.size\b(?! *\()", r"\.push\(\["),
    *(r"\bconstructor\(", r"\.join\([\"'`]"),
)
OTHER_LANGUAGES = {
    "C#": OtherLanguage(
        (".cs",),
        (
            *(r"^using System", r"\.Length\b", r"\.GetLength\(", r"\.Count\b", r"\bforeach *\("),
            *(r"\.(Add|Append|Enqueue|Push|ToString)\(", r"\bint\[,\]", r"\bHashSet<string>"),
            *(r"\bpublic (static )?int [A-Z]\w+\(", r"\bConsole\.Write"),
        ),
    ),
    "Go": OtherLanguage((".go",), (r"^func ", r"\[\]\[\]\w", r"^package \w+$", r":= *range\b")),
    "JavaScript": OtherLanguage((".js", ".mjs", ".cjs"), JAVASCRIPT_SIGNS),
    "TypeScript": OtherLanguage((".ts",), (*JAVASCRIPT_SIGNS, r": *number\b")),
    "Kotlin": OtherLanguage((".kt",), (r"\bfun \w+\(", r"\bval \w+", r"\bIntArray\b")),
    "Rust": OtherLanguage((".rs",), (r"\bfn \w+\(", r"\blet mut\b", r"\bVec<", r"\b[iu]32\b")),
    "Swift": OtherLanguage((".swift",), (r"\bfunc \w+\(", r"\[\[Int\]\]", r"-> *Int\b", r"\.\.<")),
    "Scala": OtherLanguage((".scala",), (r"^object \w+", r"\bArray\[", r"\): *Int *=", r"\bval ")),
    "Ruby": OtherLanguage((".rb",), (r"^ *end$", r"\bdo \|", r"^ *def \w+\(.*\)$")),
    "PHP": OtherLanguage((".php",), (r"<\?php", r"\bfunction \w+\(&?\$", r"\$\w+ = ", r"\$this->")),
}
PYTHON_SIGNS = (
    *(r"^ *def \w+\(.*\).*:$", r"^ *for .* in .*:$", r"^ *(if|while) .*:$", r"\bself\."),
    *(r"\blen\(", r"\brange\(", r"^ *(import \w+$|from \w+ import)"),
)
JAVA_SIGNS = (
    *(r"^import java", r"\b(boolean|String|Integer) +\w|<(String|Integer)>", r"<>"),
    *(r"\bint ?\[\] ?\[\]", r"\.size\(\)", r"\bSystem\.out\b", r"\b(public|private) int [a-z]"),
)
CPP_SIGNS = (
    *(r"^#include", r"\bvector ?<", r"\bpublic:"),
    *(r"\.size\(\)", r"\.push_back\(", r"\bauto\b"),
)
COMMENT = re.compile(
    r"""(?s: ("{3}|'{3}) .*? \1  # a docstring
           | /\* .*? \*/ )       # a block comment
    | //.*
    | \# (?!include) .*
    """,
    re.VERBOSE,
)
LONGEST_LINE = 300  # characters of each line that are looked at; some patterns are slow on more
FEWEST_SIGNS = 2  # different ones, before a language is named


def other_language_in(text: str) -> str | None:
    """Return the name of the language that this code is in, or None if it may be the judge's own.

    Another language must show at least `FEWEST_SIGNS` of its signs, and more than any of Python,
    Java and C++ does.
    """
    lines = COMMENT.sub("", text).split("\n")
    code = "\n".join(line[:LONGEST_LINE].rstrip() for line in lines)

    def count_found(signs: tuple[str, ...]) -> int:
        """Return how many of these patterns appear in the code."""
        return sum(1 for sign in signs if re.search(sign, code, re.MULTILINE))

    counts = {name: count_found(language.signs) for name, language in OTHER_LANGUAGES.items()}
    likeliest = max(counts, key=lambda name: counts[name])
    best_of_ours = max(map(count_found, (PYTHON_SIGNS, JAVA_SIGNS, CPP_SIGNS)))
    is_clear = counts[likeliest] >= FEWEST_SIGNS and counts[likeliest] > best_of_ours
    return likeliest if is_clear else None


def other_language_of(path: PurePath) -> str | None:
    """Return the language, such as "Go", that a file's ending stands for, or None.

    Only languages that the judge does not run are named.
    """
    for name, language in OTHER_LANGUAGES.items():
        if path.suffix.lower() in language.endings:
            return name
    return None


def what_the_judge_runs() -> str:
    """Return the sentences that tell someone with code in another language what to do."""
    *first, last = LANGUAGES.values()
    return (
        f"The judge runs {', '.join(first)} and {last}. To test a function in any other language, "
        "wrap it in a program that reads ROWS COLUMNS and the rows from standard input, calls it, "
        'and prints the count. Then use: islands test --run "COMMAND". The manual has an example, '
        "under Test my code."
    )
