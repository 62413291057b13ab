"""A player who plays as a person does: by real pygame events, and by reading the screen."""

from contextlib import contextmanager

import pygame

from game.app.input import NAMED_KEYS
from game.app.loop import App
from game.app.window import Window
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level
from game.files.levels.writer import dumps
from game.files.reader import read_path
from game.puzzles.context import LevelContext
from game.puzzles.scoring import Record
from game.puzzles.table import playing_of
from game.screens.requests import Play
from tests.bounded import until

KEY_CODES = {name: code for code, name in reversed(NAMED_KEYS.items())}
MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
FRAME = 1 / 60  # seconds


def level_of(picture, **fields):
    """Return a level with these fields, whose board is written like "110/001"."""
    return Level(Grid.parse(picture), **fields)


def save(path, content):
    """Write a level or a pack straight to a file, as another program would."""
    path.write_text(dumps(content), "utf-8")


def opened(path):
    """Return the level or pack in a file, and the version of the file that was read.

    The version is None if the game may not save back to that file.
    """
    reading = read_path(path)
    return reading.content, reading.json_file


def started(level, record=None):
    """Return a round of the level, of whatever kind, with no screen. It resumes any `record`."""
    return finish(playing_of(level).start(LevelContext.alone(level), record or Record()))


def key_events(name):
    """Return the pygame events for pressing and releasing a key, such as "h" or "ctrl+z"."""
    *held, last = name[:-1].split("+")
    last += name[-1]
    mod = sum(MODIFIERS[each] for each in held)
    character = " " if last == "space" else last
    code = KEY_CODES.get(last) or ord(character)
    events = [pygame.Event(pygame.KEYDOWN, key=code, mod=mod)]
    if last not in KEY_CODES and "ctrl" not in held:
        events.append(pygame.Event(pygame.TEXTINPUT, text=character))
    return [*events, pygame.Event(pygame.KEYUP, key=code, mod=mod)]


class Player:
    """A copy of the game in a window of its own, with the means to work it and to read it.

    Its saves go in `folder`. While `is_patient` is true, each action waits for the work that it
    starts.
    """

    def __init__(self, folder, size=(1024, 640)):
        self.window = Window()
        self.window._window.size = size
        self.app = App(self.window, folder)
        self.held = None
        self.is_patient = True
        self.send()
        self.send()

    def close(self):
        """Close every screen, and then the window."""
        self.app.stack.close_all()
        self.window._window.destroy()

    # What is on the screen

    @property
    def screen(self):
        """The screen on top of the stack."""
        return self.app.stack.top.screen

    @property
    def screen_name(self):
        """The class name of the screen on top."""
        return type(self.screen).__name__

    @property
    def text(self):
        """All the text that can be read in the window, notices included, joined by spaces."""
        return " ".join(each.text for each in self.app.frame.printed)

    def control(self, name):
        """Return the last control drawn with this name. The test fails if there is none."""
        found = [each for each in self.app.frame.controls if each.name == name]
        assert found, f"no {name!r} among {[each.name for each in self.app.frame.controls]}"
        return found[-1]

    def screenshot(self, path):
        """Save a picture of the window to `path`."""
        pygame.image.save(self.window.surface, path)

    # What the player does

    def advance(self, events, seconds):
        """Run one frame with these events, as if `seconds` had passed since the last."""
        self.app.advance(events, seconds)

    def send(self, *events, seconds=FRAME):
        """Run a frame with these events.

        A patient player then waits for any work to end, and for the picture to settle.
        """
        app = self.app
        self.advance(events, seconds)
        for _ in until(lambda: not (self.is_patient and app.stack.running), most=100_000):
            self.advance((), FRAME)
        if self.is_patient and app.is_running:
            if app.frame.needs_redraw:
                self.advance((), 0)
            for _ in until(lambda: not app.frame.is_partial):
                self.advance((), 0)

    def wait_for(self, words):
        """Let frames pass until these words are on the screen, as after work in the background."""
        for _ in until(lambda: words in self.text):
            self.send()

    # A check that words are absent would still pass if they were reworded. So these two also
    # check that the words are present, before or after.

    @contextmanager
    def hiding(self, words):
        """Assert that the words are on the screen before the `with` block, and gone after it."""
        assert words in self.text
        yield
        assert words not in self.text

    @contextmanager
    def revealing(self, words):
        """Assert that the words are not on the screen before the `with` block, and are after it."""
        assert words not in self.text
        yield
        assert words in self.text

    def wait(self, seconds):
        """Let `seconds` of the game's time pass, in frames of a tenth of a second."""
        for _ in range(round(seconds * 10)):
            self.send(seconds=0.1)

    def open(self, request):
        """Carry out a request, such as one to open a screen, and return this player."""
        self.app.carry_out(request)
        self.send()
        return self

    def open_unwarned(self, request):
        """Mark every built-in answer as seen, then carry out the request, and return this player.

        No warning about giving away an answer is then shown.
        """
        services = self.app.services
        services.progress.mark_shown([each.level for each in services.campaign_levels()])
        return self.open(request)

    def play(self, level):
        """Open a round of this level on its own, and return this player."""
        return self.open(Play(LevelContext.alone(level)))

    def press(self, *names):
        """Press keys such as "enter", "ctrl+z", "h" or "space" in turn, at an unhurried pace."""
        for name in names:
            self.pause()
            self.send(*key_events(name))

    def pause(self):
        """Add a second to the game's clock, so that the next click or Enter is not a double."""
        self.app._now += 1

    def type(self, text):
        """Type some text, as one text event with no key presses."""
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def guess(self, number):
        """Type a number and press Enter."""
        self.type(str(number))
        self.press("enter")

    def sort(self, letters):
        """Tag the islands in reading order with letters such as "ABAC", and commit that sorting."""
        played, board = self.screen.round, self.screen.board
        self.press("t")  # digits choose letters only once a letter has been used
        for island, letter in enumerate(letters):
            if played.tags.now.get(island) != (tag := ord(letter) - ord("A")):
                self.press(str(tag + 1))
                self.click(at(board, played.truth.first_cells[island]))
        self.press("enter")

    def _pixel(self, target):
        """Return the window's pixel for a target: a control's name, or a point in design units."""
        point = self.control(target).box.centre if isinstance(target, str) else target
        return tuple(round(n * self.app.frame.unit) for n in point)

    def move(self, target):
        """Move the pointer to a target, which is a control's name or a point in design units."""
        buttons = tuple(self.held == button for button in (1, 2, 3))
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self._pixel(target), buttons=buttons))

    def down(self, target, button=1):
        """Move to a target, and press a mouse button there without releasing it."""
        self.move(target)
        self.pause()
        self.held, self._at = button, self._pixel(target)
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self._at, button=button))

    def up(self, target=None):
        """Release the held mouse button at a target, or by default where it was pressed."""
        at = self._pixel(target) if target else self._at
        button, self.held = self.held, None
        self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=at, button=button))

    def click(self, target, button=1):
        """Click a target, which is a control's name or a point in design units."""
        self.down(target, button)
        self.up()

    def drag(self, start, *path, button=1):
        """Press a mouse button at `start`, move through each target in `path`, and release it."""
        self.down(start, button)
        for point in path:
            self.move(point)
        self.up(path[-1])

    def roll(self, target, steps):
        """Move to a target, and turn the mouse wheel there. Positive steps are upwards."""
        self.move(target)
        self.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=steps))

    def drop(self, path):
        """Drop a file or a folder on the window."""
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def paste(self, text):
        """Put text on the clipboard, and press Ctrl+V."""
        pygame.scrap.put_text(text)
        self.press("ctrl+v")

    def resize(self, size):
        """Resize the window to `size` in pixels, and tell the game."""
        self.window._window.size = size
        pygame.event.clear()
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))


def at(board, cell):
    """Return the point, in design units, in the middle of one of a `BoardView`'s cells."""
    return board.camera.box_of(cell).centre
