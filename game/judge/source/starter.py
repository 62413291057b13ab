"""The starter files: an empty solution in each language, for a learner to begin from.

Each language has one template in assets/judge/, which is filled in from the table of problems.
"""

from dataclasses import asdict
from functools import cache
from itertools import product
from pathlib import Path
from string import Template
from textwrap import fill, indent

from game.core.errors import BadInput
from game.core.rules import SLIDE_ONLY, Rules
from game.files.literals import Language
from game.files.paths import check_name
from game.files.resources import bundled
from game.judge.problems import DISTINCT, PROBLEMS, Problem, Variant
from game.judge.source.text import Source, language_of

FILE_NAMES: dict[Language, str] = {
    "python": "solution.py",
    "java": "Solution.java",
    "cpp": "solution.cpp",
}
COMMENT_WIDTH = 46  # characters, so that the game can show a starter in a narrow panel
BODY_INDENT = " " * 8
FIRST_STEPS = ("Scan for land not seen yet.", "Flood fill that island.")
HOW_SHAPES_MATCH = {  # by whether turns match, and whether mirrors do
    (False, False): "with no turning and no mirroring",
    (True, False): "perhaps after turning, with no mirroring",
    (False, True): "perhaps after mirroring or a half turn",
    (True, True): "perhaps after turning or mirroring",
}


def starter_source(
    language: Language, problem: Problem = DISTINCT, rules: Rules = SLIDE_ONLY
) -> Source:
    """Return the starter for a problem as a solution, which any working compiler accepts."""
    variant = Variant(problem.name, rules)
    file_name = FILE_NAMES[language]
    comment, character = ("# ", "str") if language == "python" else ("// ", "char")
    steps = (f"{number}. {step}" for number, step in enumerate(FIRST_STEPS + problem.steps, 1))
    template = bundled("assets", "judge", f"starter{Path(file_name).suffix}.template")
    text = Template(template.read_text("utf-8")).substitute(
        statement=indent(_statement(problem, rules), comment),
        command=_command_to_test(variant),
        function=variant.function_name,
        cell=character if problem.has_text_cells else "int",
        steps=indent("\n".join(steps), BODY_INDENT + comment),
    )
    return Source(text, language, file_name)


def _statement(problem: Problem, rules: Rules) -> str:
    """Return the lines at the top of a starter, which say what is asked."""
    land, water = ("'1'", "'0'") if problem.has_text_cells else ("1", "0")
    side = problem.longest_side
    task = (
        f"{problem.task} in a grid of {land} (land) and {water} (water), at most {side} by {side}."
    )
    meanings = f"An island is land joined along edges{' or at corners' if rules.diagonals else ''}."
    if problem.has_keys:
        how = HOW_SHAPES_MATCH[rules.rotations, rules.reflections]
        meanings += f" Two have the same shape if one slides onto the other, {how}."
    return f"{fill(task, COMMENT_WIDTH)}\n{fill(meanings, COMMENT_WIDTH)}"


def _command_to_test(variant: Variant) -> str:
    """Return the command that tests a file on this problem, under these rules."""
    options = [] if variant.problem is DISTINCT else [f"--problem {variant.problem_name}"]
    options += [f"--{switch}" for switch, is_on in asdict(variant.rules).items() if is_on]
    return " ".join(["islands test FILE", *options])


def is_unchanged_starter(source: Source) -> bool:
    """Return whether some code is one of the starters, with nothing added to it."""
    return tuple(source.text.split()) in _words_of_starters(source.language)


@cache
def _words_of_starters(language: Language) -> set[tuple[str, ...]]:
    """Return the words of each starter in a language: for every problem, under any rules."""
    return {
        tuple(starter_source(language, problem, Rules(*switches)).text.split())
        for problem in PROBLEMS.values()
        for switches in product((False, True), repeat=3)
    }


def write_starter(path: Path, problem: Problem = DISTINCT, rules: Rules = SLIDE_ONLY) -> None:
    """Write an empty solution to a new file, in the language that the file's ending names.

    It never replaces a file. Raises BadInput.
    """
    language = language_of(path)
    if not language:
        raise BadInput(f"{path}: a starter's name must end in .py, .java or .cpp")
    check_name(path)
    text = starter_source(language, problem, rules).text.encode()
    try:
        with path.open("xb") as file:
            file.write(text)
    except FileExistsError:
        raise BadInput(f"{path}: it already exists, and was left as it is") from None
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None
