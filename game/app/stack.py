"""The open screens, one over another, and how requests change them."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from game.app.waiting import UNNOTICED, OpeningScreen, Running
from game.core.jobs import Job, Steps
from game.features.title.screen import TitleScreen
from game.files.saves.save_file import Unsaved
from game.screens import requests
from game.screens.screen import Delivery, Screen
from game.screens.services import Services
from game.widgets.controls import Request
from game.widgets.input_state import InputState

# How many seconds of a frame go to long work. Most work is over within its first slice.
FIRST_SLICE, SLICE = 0.010, 0.016


@dataclass(eq=False, repr=False)
class Layer:
    """An open screen, with its own pointer and keyboard focus."""

    screen: Screen
    input_state: InputState


@dataclass(eq=False, repr=False)
class _ScreenReady(Request):
    """The screen that a request asked for is ready."""

    screen: Screen
    request: Request


def _run_notes(services: Services) -> tuple[str, str]:
    """Return the few words that the title shows on its Today's voyage and Endless buttons."""
    from game.features.daily.state import daily, endless  # the first frame does not wait for them

    days = services.save_file(daily.DAYS_FILE, daily.SavedDays())
    saved_run = services.save_file(endless.ENDLESS_FILE, endless.SavedEndless())
    return daily.title_note(days.value), endless.title_note(saved_run, services.progress)


class ScreenStack:
    """The open screens, from the title up, and the long work that is in hand, if any."""

    def __init__(self, services: Services) -> None:
        """Start with the title screen alone, and no work in hand."""
        self._services = services
        self.layers = [Layer(TitleScreen(services, partial(_run_notes, services)), InputState())]
        self.running: Running | None = None
        self.is_asking_to_quit = False  # because something could not be saved

    @property
    def top(self) -> Layer:
        """The screen on show, with the state of its input."""
        return self.layers[-1]

    @property
    def is_between_screens(self) -> bool:
        """Whether a screen is about to open so soon that showing its placeholder would flicker."""
        screen, running = self.top.screen, self.running
        is_brief = running is not None and running.seconds < UNNOTICED
        return is_brief and isinstance(screen, OpeningScreen) and not screen.is_urgent

    @property
    def unsaved(self) -> list[Unsaved]:
        """All the work that could not be saved, on any screen or on none."""
        of_screens = (layer.screen.unsaved for layer in self.layers[::-1])
        return [*filter(None, of_screens), *self._services.unsaved]

    def save_again(self) -> None:
        """Try again to save whatever is unsaved."""
        self._services.flush()
        for layer in self.layers:
            if layer.screen.unsaved and not self.running:  # the work in hand may be that very save
                layer.screen.save_again()

    def stay(self) -> None:
        """Close the question about quitting."""
        self.is_asking_to_quit = False

    def carry_out(self, request: Request | None) -> None:
        """Do what a request asks, and then any work that the top screen needs to catch up."""
        self._do(request)
        while self.layers and not self.running and (more := self.top.screen.catch_up()):
            self._do(more)

    def work(self, seconds: float) -> None:
        """Give a slice of this frame to the work in hand. `seconds` have passed since the last.

        If the work finishes, the request that it returns is carried out.
        """
        if running := self.running:
            running.seconds += seconds
            if running.has_just_begun:  # it has had a slice of this frame
                running.has_just_begun = False
            elif running.job.advance(SLICE):
                self.running = None
                self.carry_out(running.job.result)

    def stop_work(self) -> Request | None:
        """Stop the work in hand, and return the request that its `stopped` makes, if any."""
        running = self.running
        self._drop_work()
        return running.work.stopped() if running and running.work.stopped else None

    def _drop_work(self) -> None:
        """Stop the work in hand, without telling the screen that began it."""
        if self.running:
            self.running.job.cancel()
        self.running = None

    def _do(self, request: Request | None) -> None:
        """Carry out one request, or first warn the player if it would give an answer away."""
        from game.app.spoilers import warning_before  # the title screen opens without it

        in_play = [level for layer in self.layers if (level := layer.screen.in_play)]
        if warning := warning_before(request, self._services, in_play):
            self.top.screen.open(warning)
            return
        match request:
            case None:
                pass
            case requests.Quit():
                self._quit()
            case requests.Back():
                self._pop()
            case requests.Instead(following):
                self._pop()
                self._do(following)
            case requests.Work():
                self._start(request)
            case requests.SeeAnswers(_, action):
                self._do(action())
            case requests.ShowHelp():
                from game.widgets.help import Help

                self.top.screen.open(Help(self.top.screen.topics))
            case requests.OfferDrafts():
                from game.features.editor.draft_offer import waiting_draft_dialog

                self.top.screen.dialog = self.top.screen.dialog or waiting_draft_dialog(
                    self._services
                )
            case requests.Read() | Delivery():
                self._do(self._deliver(request))
            case _ScreenReady():
                self._arrive(request)
            case _:
                self._open(request)

    def _deliver(self, request: requests.Read | Delivery) -> Request | None:
        """Return the work of reading a paste or files, or hand the top screen what was read.

        For a delivery, any dialog is closed, and the result is the screen's own request or None.
        """
        from game.app.incoming import take_in  # the title screen opens without the reader

        screen = self.top.screen
        if isinstance(request, requests.Read):
            return take_in(screen, request.text_or_files, request.source, refuse=request.refuse)
        screen.close_dialog()
        return screen.take_delivery(request)

    def _start(self, work: requests.Work, placeholder: Screen | None = None) -> None:
        """Begin some work, and carry out its result at once if it finishes within this frame.

        Otherwise keep it running, and show any `placeholder` meanwhile.
        """
        job = Job(work.steps)
        if job.advance(FIRST_SLICE):
            self._do(job.result)
            return
        self.top.input_state.let_go()  # or a drag would go on changing what the work is about
        if placeholder:
            self._push(placeholder)
        self.running = Running(work, job)

    def _open(self, request: Request) -> None:
        """Begin to open the screen that a request asks for, unless the top screen handles it."""
        from game.app.router import screen_for

        def steps() -> Steps[Request]:
            """Make the requested screen, and return the request that puts it on top."""
            return _ScreenReady((yield from screen_for(request, self._services)), request)

        if self.top.screen.answer(request):
            self._play_if_asked(request)
        else:
            work = requests.Work("Opening…", steps(), requests.Back)
            self._start(work, OpeningScreen(self._services, request, self.top.screen.sea_name))

    def _arrive(self, arrival: _ScreenReady) -> None:
        """Put a screen that has finished opening on top, in place of its placeholder."""
        if isinstance(self.top.screen, OpeningScreen):
            pointer = self.layers.pop().input_state.pointer
            self.top.input_state.pointer = pointer
        self._push(arrival.screen)
        arrival.screen.enter()
        self._play_if_asked(arrival.request)

    def _play_if_asked(self, request: Request) -> None:
        """Open the level that a request for the map wants played straight away, if it names one."""
        if isinstance(request, requests.OpenMap) and request.then:
            self._open(requests.Play(request.then))

    def _push(self, screen: Screen) -> None:
        """Put a screen on top, after saving the work of the one below."""
        below = self.top
        below.input_state.let_go()
        below.screen.autosave()
        screen.behind = below.screen.name
        input_state = InputState(below.input_state.pointer)
        input_state.by_keyboard = below.input_state.by_keyboard
        self.layers.append(Layer(screen, input_state))

    def _pop(self) -> None:
        """Close the top screen and resume the one below. The title is never closed this way."""
        if len(self.layers) > 1:
            closed = self.layers.pop()
            closed.input_state.let_go()
            closed.screen.leave()
            self.top.input_state.pointer = closed.input_state.pointer
            self.top.input_state.forget_press()
            self.top.screen.resume()

    def _quit(self) -> None:
        """Try once more to save everything, and quit unless that fails. Then ask instead."""
        dropped = self.running
        self._drop_work()
        self.stay()
        for layer in self.layers[::-1]:
            layer.input_state.let_go()
            if warning := layer.screen.warning_of_loss(requests.Instead(requests.Quit())):
                while self.top is not layer:
                    self._pop()
                layer.screen.open(warning)
                return
            layer.screen.autosave()
        self._services.flush()
        if not self._services.unsaved:
            self.close_all()
            return
        self.is_asking_to_quit = True
        if dropped and dropped.work.stopped:  # the player may stay, so the screen must hear of it
            self._do(dropped.work.stopped())

    def close_all(self) -> None:
        """Close every screen. Each gets its chance to save, even if one above it fails."""
        self._drop_work()
        with ExitStack() as closing:
            closing.callback(self._services.flush)
            for layer in self.layers:
                closing.callback(layer.screen.leave)
            self.layers = []
