"""Finding the code in whatever has been pasted, dropped or opened."""

from pathlib import Path

from game.core.errors import BadInput, within
from game.judge.source.class_work import ClassWork, is_a_download, read_class
from game.judge.source.finding import is_a_solution
from game.judge.source.text import Source, name_as_code, pasted_solution, read_solution


def code_in(
    text_or_files: str | list[Path], *, is_wanted: bool, holds_a_grid: bool
) -> Source | ClassWork | None:
    """Return the solution, or the class's solutions, in a paste or dropped files, or else None.

    If `is_wanted`, the screen has asked for code. Then any code will do, and what cannot be read as
    code raises BadInput. `holds_a_grid` says that the same paste or files were read as a grid too.
    """
    try:
        if isinstance(text_or_files, str):
            return _code_in_paste(text_or_files, must_be_code=is_wanted and not holds_a_grid)
        path = text_or_files[0]
        if len(text_or_files) > 1 or is_a_download(path):
            may_be_a_class = is_wanted or not holds_a_grid or all(map(name_as_code, text_or_files))
            return _class_in(text_or_files, is_wanted=is_wanted) if may_be_a_class else None
        with within(str(path)):
            source = read_solution(path)
    except BadInput:
        if is_wanted:
            raise
        return None
    return source if is_wanted or is_a_solution(source) else None


def _class_in(paths: list[Path], *, is_wanted: bool) -> ClassWork | None:
    """Return a class's work, or None if nobody sent code and none is wanted. Raises BadInput."""
    found = read_class(paths)
    return found if is_wanted or any(work.candidates for work in found.students) else None


def _code_in_paste(text: str, *, must_be_code: bool) -> Source | None:
    """Return the solution in a paste, or None.

    If it `must_be_code`, any code will do, and a paste with none raises BadInput.
    """
    is_json = text.lstrip().startswith(("{", "["))
    source = None if is_json else pasted_solution(text)
    if not must_be_code:
        return source if source and is_a_solution(source) else None
    if not source:
        raise BadInput("The clipboard holds no Python, Java or C++, and no grid.")
    return source
