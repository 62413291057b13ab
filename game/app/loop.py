"""The main loop: read events, let time pass, and draw when something has changed."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.app.idle import AmbientClock, collect_if_postponed
from game.app.input import Translator
from game.app.speaker import Speaker
from game.app.stack import ScreenStack
from game.app.unsaved import RetryTimer, draw_quit_question, draw_sign
from game.app.waiting import TYPING_AHEAD, Running
from game.app.window import Window
from game.core.jobs import Job, Steps
from game.files.saves.save_file import SaveFile, Unsaved
from game.files.saves.settings import Settings
from game.screens.requests import OpenFile, Quit, Read
from game.screens.screen import HELP, IDLE_SLICE
from game.screens.services import Cue, Services
from game.widgets import clipboard
from game.widgets.backdrop import draw_backdrop
from game.widgets.controls import Command, Request
from game.widgets.events import Event, Interrupt, KeyPress, Move
from game.widgets.frame import Frame
from game.widgets.keys import fullscreen_key
from game.widgets.notices import Notices
from game.widgets.seas import at_sea
from game.widgets.theme import THEMES

FRAME_RATE, RESTING_RATE = 60, 30
RESTS_AFTER = 1  # seconds with nothing to draw
PASTES = {"level": "Paste a level", "code": "Paste code", "hand-ins": "Paste hand-ins"}
LONGEST_STEP = 0.1  # seconds; a laptop that wakes up does not skip the animation
# The seconds that a busy thread may hold up a frame, after each call to a file or to SDL.
THREAD_TURN = 0.0005


class App:
    """The running game: its window, its services and its stack of screens."""

    def __init__(self, window: Window, folder: Path) -> None:
        """Set the game up at its title screen, with its settings and saves kept in `folder`."""
        sys.setswitchinterval(THREAD_TURN)
        self.window = window
        self.notices = Notices()
        self._speaker = Speaker()
        self._translator = Translator()
        self._now = 0.0
        self._shown_at: float | None = None
        self._ambient_clock = AmbientClock()
        self._controls_are_stale = True  # the last frame's controls may be out of date
        self._needs_showing = True  # the picture in the window may be out of date
        self._notices_shown: list[str] = []
        self._unsaved_shown: list[Unsaved] = []
        self._has_had_input = False
        self.services = Services(
            folder,
            SaveFile.load(folder / "settings.json", Settings(), self._tell),
            self._tell,
            self._sound,
        )
        self.stack = ScreenStack(self.services)
        self._retries = RetryTimer(self.stack.save_again)
        self._tidying = Job(self._remove_leftovers())
        self.frame = Frame(window.surface, THEMES["dark"])

    @property
    def is_running(self) -> bool:
        """Whether any screen is still open. The game ends when none is."""
        return bool(self.stack.layers)

    def run(self) -> None:
        """Turn the loop until the last screen has closed.

        It turns more slowly while nothing moves.
        """
        clock, seconds = pygame.Clock(), 0.0
        while self.is_running:
            self.advance(pygame.event.get(), seconds)
            is_resting = self._now - (self._shown_at or 0) > RESTS_AFTER
            seconds = clock.tick(RESTING_RATE if is_resting else FRAME_RATE) / 1000

    def advance(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Do one turn of the loop: handle the events, let `seconds` pass, and draw if need be."""
        seconds = min(seconds, LONGEST_STEP)
        self._now += seconds
        dropped = []
        for event in events:
            if event.type == pygame.DROPFILE:
                dropped.append(Path(event.file))
            elif self.is_running:
                self._handle(event)
        if not self.is_running:
            return
        if dropped:
            self.drop(dropped)
        if self._needs_showing:
            self.stack.top.screen.autosave()
        if self.stack.running:
            self._work(self.stack.running, seconds)
        elif change := self.stack.top.screen.tick(seconds):
            self.carry_out(change if isinstance(change, Request) else None)
        self.notices.tick(seconds)
        if not self.is_running or self.stack.is_between_screens:
            return
        self._look_after_files(seconds)
        is_moving = self._ambient_clock.tick(seconds) or self.frame.is_moving
        if self._needs_showing or is_moving or self._notices_shown != self.notices.shown:
            self._show()
        elif not self.stack.running:
            collect_if_postponed()

    def _tell(self, text: str) -> None:
        """Show a notice. What is found at the start, such as a damaged save, is about no screen."""
        self.notices.post(text, has_screen=self._has_had_input)

    def _look_after_files(self, seconds: float) -> None:
        """Try again to save whatever is unsaved, and go on clearing away temporary files."""
        self._retries.tick(seconds)
        if self.stack.unsaved != self._unsaved_shown:
            self._controls_are_stale = self._needs_showing = True
        if self._shown_at is not None:
            self._tidying.advance(IDLE_SLICE)

    def _remove_leftovers(self) -> Steps[None]:
        """Remove the temporary files that killed saves have left behind."""
        from game.app.leftovers import remove_leftovers  # the first frame does not wait for it

        yield from remove_leftovers(self.services.folder, self.services.tell)

    def carry_out(self, request: Request | None) -> None:
        """Do what a request asks, and have the window drawn again."""
        self.stack.carry_out(request)
        self._controls_are_stale = self._needs_showing = True

    def drop(self, files: list[Path]) -> None:
        """Read files that were dropped on the window, for the screen on top."""
        source = files[0].name if len(files) == 1 else f"{len(files)} files"
        self.carry_out(self._request_to_read(files, source))

    def _handle(self, event: pygame.Event) -> None:
        """Act on one of pygame's events: quit, read dropped text, or pass input to the screen."""
        self._needs_showing = True
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.carry_out(Quit())
        elif event.type == pygame.DROPTEXT:
            self.carry_out(self._request_to_read(event.text, "The dropped text"))
        units = self.window.density / self.frame.unit
        for each in self._translator.translate(event, self._now, units):
            self._dispatch(each)

    def _dispatch(self, event: Event) -> None:
        """Give one of the game's events to the controls on the top screen, and do what they ask.

        While work is in hand, a key may be kept for later instead.
        """
        if not self.is_running:
            return
        is_calm = self.services.reduced_motion or isinstance(event, Interrupt)
        if self.frame.theme.is_open_sea and not is_calm:
            self._ambient_clock.wake()
        self._has_had_input |= not isinstance(event, Move | Interrupt)
        running = self.stack.running
        if running and isinstance(event, KeyPress) and running.keeps_for_later(event):
            return
        # Fast typing can put several events in one frame, and each must meet fresh controls.
        if self._controls_are_stale and not isinstance(event, Move | Interrupt):
            self._draw(hidden=True)
        request = self.stack.top.input_state.handle(event)
        if request or not isinstance(event, Move):
            self.carry_out(request)

    def _work(self, running: Running, seconds: float) -> None:
        """Advance the work in hand. If it ends soon enough, replay the keys typed meanwhile."""
        self.stack.work(seconds)
        self._controls_are_stale = self._needs_showing = True
        if running.job.is_done and running.seconds < TYPING_AHEAD:
            for key in running.typed_ahead:
                self._dispatch(key)

    def _show(self) -> None:
        """Draw a frame and put it in the window."""
        self.window.set_fullscreen(self.services.settings.value.fullscreen)
        is_in_class = any(layer.screen.is_projected for layer in self.stack.layers)
        pygame.display.set_allow_screensaver(not is_in_class)
        self.notices.show_over(self.stack.top.screen, is_waiting=bool(self.stack.running))
        self._draw()
        self._needs_showing = (
            self.frame.needs_redraw or self.frame.is_partial or self._shown_at is None
        )
        self._shown_at = self._now
        self._notices_shown = self.notices.shown
        field = self.stack.top.input_state.focused
        if field and field.compose:
            rect = self.frame.rect(field.box)
            pygame.key.set_text_input_rect([round(n / self.window.density) for n in rect])
        self.window.flip()

    def _draw(self, *, hidden: bool = False) -> None:
        """Draw the top screen with its dialog and notices, which also registers its controls.

        A `hidden` frame changes no pixels. It only brings the controls up to date.
        """
        settings, surface, top = self.services.settings.value, self.window.surface, self.stack.top
        surface.set_clip((0, 0, 0, 0) if hidden else None)
        theme = THEMES[settings.theme]
        self.frame = frame = Frame(
            surface,
            at_sea(theme, top.screen.sea_name) if top.screen.sea_name else theme,
            top.input_state,
            reduced_motion=settings.reduced_motion,
            in_a_hurry=True,
            now=self._now,
            ambient_time=self._ambient_clock.time,
        )
        if self._shown_at is None:  # the menu does not wait for the sea to be shaded
            surface.fill(frame.theme.sea)
        else:
            draw_backdrop(frame, frame.ambient_time)
        everywhere = (
            Command("Fullscreen", self._toggle_fullscreen, (fullscreen_key(),)),
            Command("Quit", Quit, ("ctrl+q",)),
        )
        frame.offer(
            HELP,
            Command(PASTES[top.screen.wants], self._paste, ("ctrl+v",)),
            Command("Open a file…", partial(OpenFile, top.screen.wants), ("ctrl+o",)),
            *everywhere,
        )
        top.screen.draw(frame)
        if top.screen.dialog:
            top.screen.dialog.draw(frame, top.screen.close_dialog)
            frame.offer(*everywhere)
        if self.stack.running:
            self.stack.running.draw(frame, self.stack.stop_work)
            frame.offer(*everywhere)
        self._unsaved_shown = unsaved = self.stack.unsaved
        if self.stack.is_asking_to_quit:
            draw_quit_question(frame, unsaved, self.stack.close_all, self.stack.stay)
            frame.offer(*everywhere)
        frame.finish()
        draw_sign(frame, unsaved)
        self.notices.draw(frame)
        self._controls_are_stale = False

    def _toggle_fullscreen(self) -> None:
        """Turn the fullscreen setting on or off, and save it."""
        settings = self.services.settings
        settings.update(partial(replace, fullscreen=not settings.value.fullscreen))

    def _sound(self, cue: Cue) -> None:
        """Play a sound, unless sound is switched off."""
        if self.services.settings.value.sound:
            self._speaker.play(cue)

    def _paste(self) -> Request | None:
        """Return the request to read the clipboard, or None if other work is in hand."""
        return self._request_to_read(clipboard.paste(), "The clipboard")

    def _request_to_read(self, text_or_files: str | list[Path], source: str) -> Request | None:
        """Return the request to read a paste or files, or None if other work is in hand."""
        self._has_had_input = True
        if self.stack.running:
            self._tell("Wait for this to finish, or cancel it, before opening something.")
            return None
        return Read(text_or_files, source)
