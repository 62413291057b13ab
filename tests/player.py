"""Plays the game as a person does: by real pygame events, and by reading the screen."""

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
FRAME = 1 / 60


def level_of(picture, **fields):
    return Level(Grid.parse(picture), **fields)


def save(path, content):
    """As another program would."""
    path.write_text(dumps(content), "utf-8")


def opened(path):
    """What a file holds, and the version of it that holds that."""
    reading = read_path(path)
    return reading.content, reading.json_file


def started(level, record=None):
    """A round of any kind, with no screen."""
    return finish(playing_of(level).start(LevelContext.alone(level), record or Record()))


def key_events(name):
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
    def __init__(self, folder, size=(1024, 640)):
        self.window = Window()
        self.window._window.size = size
        self.app = App(self.window, folder)
        self.held = None
        self.is_patient = True
        self.send()
        self.send()

    def close(self):
        self.app.stack.close_all()
        self.window._window.destroy()

    # What is on the screen

    @property
    def screen(self):
        return self.app.stack.top.screen

    @property
    def screen_name(self):
        """The class name of the screen on top."""
        return type(self.screen).__name__

    @property
    def text(self):
        """Everything that can be read, notices included."""
        return " ".join(each.text for each in self.app.frame.printed)

    def control(self, name):
        found = [each for each in self.app.frame.controls if each.name == name]
        assert found, f"no {name!r} among {[each.name for each in self.app.frame.controls]}"
        return found[-1]

    def screenshot(self, path):
        pygame.image.save(self.window.surface, path)

    # What the player does

    def advance(self, events, seconds):
        """One frame."""
        self.app.advance(events, seconds)

    def send(self, *events, seconds=FRAME):
        """A patient player then waits for any work to end, and for the picture to settle."""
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
        """Let frames pass, for work in the background."""
        for _ in until(lambda: words in self.text):
            self.send()

    # Words that must be absent are also seen present, or rewording them would pass the test.

    @contextmanager
    def hiding(self, words):
        assert words in self.text
        yield
        assert words not in self.text

    @contextmanager
    def revealing(self, words):
        assert words not in self.text
        yield
        assert words in self.text

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.send(seconds=0.1)

    def open(self, request):
        self.app.carry_out(request)
        self.send()
        return self

    def open_unwarned(self, request):
        """As someone who has seen every built-in answer."""
        services = self.app.services
        services.progress.mark_shown([each.level for each in services.campaign_levels()])
        return self.open(request)

    def play(self, level):
        return self.open(Play(LevelContext.alone(level)))

    def press(self, *names):
        """Keys such as "enter", "ctrl+z", "h" or "space", at an unhurried pace."""
        for name in names:
            self.pause()
            self.send(*key_events(name))

    def pause(self):
        """Long enough that the next click or Enter is not half of a double one."""
        self.app._now += 1

    def type(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def guess(self, number):
        self.type(str(number))
        self.press("enter")

    def sort(self, letters):
        """Tag the islands in reading order, as "ABAC", and commit that."""
        played, board = self.screen.round, self.screen.board
        for island, letter in enumerate(letters):
            if played.tags.now.get(island) != (tag := ord(letter) - ord("A")):
                self.press(str(tag + 1))
                self.click(at(board, played.truth.first_cells[island]))
        self.press("enter")

    def _pixel(self, target):
        point = self.control(target).box.centre if isinstance(target, str) else target
        return tuple(round(n * self.app.frame.unit) for n in point)

    def move(self, target):
        """A target is a control's name, or a point in design units."""
        buttons = tuple(self.held == button for button in (1, 2, 3))
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self._pixel(target), buttons=buttons))

    def down(self, target, button=1):
        self.move(target)
        self.pause()
        self.held, self._at = button, self._pixel(target)
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self._at, button=button))

    def up(self, target=None):
        at = self._pixel(target) if target else self._at
        button, self.held = self.held, None
        self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=at, button=button))

    def click(self, target, button=1):
        self.down(target, button)
        self.up()

    def drag(self, start, *path, button=1):
        self.down(start, button)
        for point in path:
            self.move(point)
        self.up(path[-1])

    def roll(self, target, steps):
        self.move(target)
        self.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=steps))

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.press("ctrl+v")

    def resize(self, size):
        self.window._window.size = size
        pygame.event.clear()
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))


def at(board, cell):
    """The point in the middle of one of a BoardView's cells."""
    return board.camera.box_of(cell).centre
