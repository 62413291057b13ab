"""Saving files that the player will use outside the game, and showing where they went."""

from collections.abc import Callable
from functools import partial
from itertools import chain, count
from os.path import lexists
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps, run_in_thread
from game.files.atomic import write_atomically
from game.files.places import recent_choices_file, starting_folder
from game.files.saves.documents import file_stem
from game.files.sheets import (
    CSV_ENDING,
    WORKBOOK_ENDING,
    Spreadsheet,
    encode_sheet,
    write_encoded_sheet,
)
from game.screens.requests import Work
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets import clipboard
from game.widgets.controls import Command
from game.widgets.dialogs import Question
from game.widgets.file_dialog import show_on_desktop
from game.widgets.note_strip import Page


def show_outside(services: Services, path: Path) -> None:
    """Open a file or folder in the desktop's own program or, failing that, say where it is."""
    if not show_on_desktop(path):
        copied = " The path has been copied." if clipboard.copy(str(path)) else ""
        services.tell(f"No program was found to open {path}.{copied}")


def new_file(services: Services, name: str) -> Path:
    """Return an unused path like `name`, in the folder where exports go. Raises BadInput."""
    recent_choices = recent_choices_file(services.folder, services.tell).value
    path = starting_folder(recent_choices.exported_to, services.folder) / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot save in {path.parent}: {error.strerror}") from None
    numbered = (path.with_stem(f"{path.stem}{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not lexists(each))


def save_new_file(services: Services, name: str, data: bytes) -> Path:
    """Write some bytes to an unused path like `name`, and return that path. Raises BadInput."""
    path = new_file(services, name)
    try:
        write_atomically(path, data)
    except OSError as error:
        raise BadInput(f"Cannot save {path}: {error.strerror}") from None
    return path


def say_saved(screen: Screen, path: Path, what: str, *more_answers: Command) -> None:
    """Show a dialog that says where a file was saved, with a button that opens its folder."""
    show = Command("Show the folder", partial(show_outside, screen.services, path.parent))
    where = f"It is {path.name}, in {path.parent}"
    screen.open(Question(f"Saved {what}", where, [show, *more_answers], "Done"))


def save_sheet(
    screen: Screen,
    title: str,
    make_spreadsheet: Callable[[], Spreadsheet],
    ending: str = WORKBOOK_ENDING,
) -> Work:
    """Return the work of saving a class's results in a new file, named after `title`.

    `make_spreadsheet` is called in a thread. A dialog then says where the file is, or why there is
    none. After a workbook, it offers to save the same results as CSV.
    """
    name = f"{file_stem(title)}-results{ending}"
    save_csv = partial(save_sheet, screen, title, make_spreadsheet, CSV_ENDING)
    offers = [Command("Save as CSV too", save_csv, ("c",))] if ending == WORKBOOK_ENDING else []

    def steps() -> Steps[None]:
        """Make the sheet and write it, then say where it is or why it was not saved."""
        data = yield from run_in_thread(lambda: encode_sheet(make_spreadsheet(), name))
        try:
            path = new_file(screen.services, name)
            write_encoded_sheet(path, data)
        except BadInput as error:
            screen.open(Page("No sheet was saved", str(error)))
        else:
            say_saved(screen, path, "the sheet", *offers)

    return Work("Saving…", steps())
