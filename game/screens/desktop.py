"""Files that the player will use outside the game."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from os.path import lexists
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps, run_in_thread
from game.files.places import recent_choices_file, usual_folder
from game.files.saves.documents import file_stem
from game.files.sheets import Value, write_sheet
from game.screens.requests import Work
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets import clipboard
from game.widgets.controls import Command
from game.widgets.dialogs import Question
from game.widgets.file_dialog import show_on_desktop
from game.widgets.note_strip import Page


def show_outside(services: Services, path: Path) -> None:
    """Where no program can open it, the player still learns where it is."""
    if not show_on_desktop(path):
        copied = " The path has been copied." if clipboard.copy(str(path)) else ""
        services.tell(f"No program was found to open {path}.{copied}")


def new_file(services: Services, name: str) -> Path:
    """A name that nothing has yet, where exports usually go. Raises BadInput."""
    recent_choices = recent_choices_file(services.folder, services.tell).value
    path = usual_folder(recent_choices.exported_to, services.folder) / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot save in {path.parent}: {error.strerror}") from None
    names = (path.with_stem(f"{path.stem}{n if n > 1 else ''}") for n in count(1))
    return next(each for each in names if not lexists(each))


def say_saved(screen: Screen, path: Path, what: str) -> None:
    """With the way to it, since it has to be found again outside the game."""
    show = Command("Show the folder", partial(show_outside, screen.services, path.parent))
    screen.open(Question(f"Saved {what}", f"It is {path.name}, in {path.parent}", [show], "Done"))


def save_sheet(
    screen: Screen, title: str, make_rows: Callable[[], Iterable[Sequence[Value]]]
) -> Work:
    """A class's results, in a new file that is named after `title`."""

    def steps() -> Steps[None]:
        rows = yield from run_in_thread(make_rows)
        try:
            path = new_file(screen.services, f"{file_stem(title)}-results.csv")
            write_sheet(path, rows)
        except BadInput as error:
            screen.open(Page("No sheet was saved", str(error)))
        else:
            say_saved(screen, path, "the sheet")

    return Work("Saving…", steps())
