"""The starter files: an empty solution in each language, for a learner to begin from."""

from pathlib import Path

from game.core.errors import BadInput
from game.files.literals import Language
from game.files.paths import check_name
from game.files.resources import bundled
from game.judge.source.text import Source, language_of

FILE_NAMES: dict[Language, str] = {
    "python": "solution.py",
    "java": "Solution.java",
    "cpp": "solution.cpp",
}


def _bundled_starter(language: Language) -> Path:
    """Return the path of the game's own copy of the starter for a language."""
    return bundled("assets", "judge", f"starter{Path(FILE_NAMES[language]).suffix}")


def starter_source(language: Language) -> Source:
    """Return the starter as a solution, which any working compiler accepts."""
    return Source(_bundled_starter(language).read_text("utf-8"), language, FILE_NAMES[language])


def is_unchanged_starter(source: Source) -> bool:
    """Return whether some code is the starter, with nothing added to it."""
    return source.text.split() == starter_source(source.language).text.split()


def write_starter(path: Path) -> None:
    """Write an empty solution to a new file, in the language that the file's ending names.

    It never replaces a file. Raises BadInput.
    """
    language = language_of(path)
    if not language:
        raise BadInput(f"{path}: a starter's name must end in .py, .java or .cpp")
    check_name(path)
    text = _bundled_starter(language).read_bytes()
    try:
        with path.open("xb") as file:
            file.write(text)
    except FileExistsError:
        raise BadInput(f"{path}: it already exists, and was left as it is") from None
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None
