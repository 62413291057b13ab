"""A seeded monkey that uses the keyboard and mouse at random, and checks that nothing breaks.

For a long run: `python -m tests.monkey EVENTS SEED`.
"""

import os
import subprocess
import sys
from collections import Counter
from contextlib import chdir, contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from math import ceil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest import mock

import pygame

from game.core.errors import BadInput
from game.core.jobs import finish
from game.core.level import Level, Pack
from game.features.homework.app_hooks import CollectHandIns
from game.features.homework.state.inbox import inbox_of
from game.features.library import folder_list
from game.features.library.state.folders import entries_of, nearest_folder
from game.features.test_code.solution import open_solution
from game.features.test_code.start import open_judge
from game.features.test_code.watch import open_watch
from game.files.levels.share import encode
from game.files.levels.writer import dumps
from game.files.reader import read_path
from game.files.saves.documents import my_levels_folder, save_new
from game.judge.exercises import run as exercise_run
from game.judge.exercises.program import Program
from game.judge.exercises.trial import try_exercise
from game.judge.source.class_work import read_class
from game.judge.testing import Options, on_all_cores, recording_of
from game.play.table import screens_of
from game.puzzles.build.rules import Build
from game.puzzles.clouds.rules import Clouds
from game.puzzles.context import LevelContext
from game.puzzles.exercises import EXERCISES
from game.puzzles.fool.rules import Fool
from game.puzzles.generating.generator import generate_pack
from game.puzzles.steer.rules import Steer
from game.puzzles.terraform.rules import Terraform
from game.puzzles.trace.rules import Tracing
from game.puzzles.write.rules import Write
from game.screens import requests
from game.screens.screen import Show
from tests.features.homework.classes import a_year, code
from tests.judge.judging import FALLS_OFF, NO_BACKTRACK, WRAPS, judged, saved
from tests.layout import layout_faults
from tests.play.writing import NEVER_STOPS, NO_LOWER_BOUND
from tests.player import KEY_CODES, Player, key_events, level_of, started
from tests.screen_classes import on_top
from tests.tours import TOURS

# What the monkey types. With no slash or tilde, any path that it types stays in its own folder.
CHARACTERS = "0123456789abcdefghijklmnopqrstuvwxyzAZ+-=?,.[] é岛🏝\u200b\u0301"
SIZES = [(1024, 640), (1024, 768), (1280, 720), (1100, 1000), (1, 1), (2000, 40), (300, 200)]
LEVELS = [
    level_of("1"),
    level_of("000/000", title="\u200b"),
    level_of("10" * 100, title="x" * 200, author="岛" * 200, intro="word " * 400),
    level_of("/".join(["10" * 8, "01" * 8] * 8), hint="🏝" * 2000, takeaway="y" * 2000),
    level_of("1101/0001", task=Terraform(1, 1)),
    level_of("101", task=Terraform(9, 1)),
    level_of("000/000/000", task=Fool("area")),
    level_of("0", task=Fool("flattened")),
    level_of("1101/0101", task=Tracing("bfs", aids=False, fog=True), raw=True),
    level_of("111/010", task=Tracing("dfs", "ULDR")),
    level_of("111/101/111", task=Steer("dfs", ((2, 0), (2, 2)), 2)),
    level_of("00", task=Steer("bfs", (), 1)),
    level_of("1101", task=Build("bfs", ("row", "move", "leave-mark", "count", "laid-flat"))),
    level_of("110/011", task=Clouds("dfs", ((0, 1), (0, 2), (1, 1)))),
    level_of("10/00", task=Clouds("bfs", ((0, 1), (1, 0), (1, 1)), "ULDR"), raw=True, hint="Look."),
    level_of("1101/0101", task=Write("fill"), intro="word " * 400, hint="🏝" * 2000),
    level_of("1", task=Write("distinct"), takeaway="y" * 2000),
]
PACK = finish(generate_pack(1, 2, 3))
HAND_INS = "\n".join(a_year(PACK, 20))
# What the monkey pastes, and drops as files.
TEXTS = [
    *(
        "",
        "\n",
        "110\n01",
        "[[1,0],[0,1]]",
        "#.#\n.#.",
        "Cove\n110\n001\n\nReef\n10\n01",
        "TTPPT\nQQPRS",
        '{"grid": 3}',
        "CON",
        "aba\nbba",
        "a title",
    ),
    *map(dumps, LEVELS),
    dumps(PACK),
    NO_BACKTRACK,
    finish(encode(PACK)),
    finish(encode(PACK))[:-9],
    HAND_INS,
    HAND_INS[:-9],
    code("岛" * 200, pack=Pack(tuple(LEVELS))),
]
# Requests for the screens that need no level chosen at random.
PLAIN_JOURNEYS = [
    *(requests.OpenMap(), requests.OpenEndless(), requests.OpenSettings(), requests.OpenFile()),
    *(requests.OpenMyLevels(), requests.Edit(), requests.EditPack(PACK), requests.Teach()),
    *(requests.Celebrate(LevelContext(PACK)), requests.Export(PACK), requests.OpenDaily()),
    *(requests.OpenHandIn(LevelContext(PACK)), CollectHandIns(inbox_of(HAND_INS, ""))),
    requests.OpenProgram(),
    requests.Play(LevelContext(Pack(tuple(LEVELS), "Every kind"), 4)),
    requests.Teach(Pack(tuple(level for level in LEVELS if level.names_a_task), "Puzzles")),
]
EVENTS_A_VISIT = 200  # events that are sent before another screen is opened
EVENTS_ON_A_TOUR = 60  # that are sent where a tour has stopped
LEAST_SHARE = 1 / 2000  # of a run's events, that every screen and dialog gets


class Monkey:
    """A random player, who keeps to one folder and does the same things for the same seed."""

    def __init__(self, folder, seed):
        self.folder = folder = folder / "monkey"  # so that even ".." holds nothing else
        folder.mkdir()
        self.dice = Random(seed)
        self.sent = Counter()  # events, by the screen or dialog that got them
        self.best = {}  # the best score seen so far, by the level's fingerprint
        self.checked = set()  # versions of files already read, which a long run need not reread
        self.new_homes = (folder / f"home-{number}" for number in count())
        self.home = self.player = None  # the data folder in use, and the game that is open on it
        # A pack with one stale copy, and one whose original may yet be changed.
        for content in (PACK, replace(PACK.levels[0], hint="Mended."), PACK.levels[1]):
            finish(save_new(my_levels_folder(folder / "home"), content))
        for number, text in enumerate(TEXTS):
            (folder / f"drop-{number}.json").write_text(text, "utf-8")
        # The monkey can start no program, so what the judge's screens show is made now.
        self.handed_in = read_class([saved(folder / "class" / "ada.py", NO_BACKTRACK).parent])
        self.reports = [judged(text) for text in (NO_BACKTRACK, FALLS_OFF, WRAPS, "x = (")]
        runs = [(it.source, Options(it.rules), it.grid) for it in self.reports if it.grid]
        runs += [(*runs[0][:2], level.grid) for level in LEVELS[:4]]
        self.recordings = finish(on_all_cores([partial(recording_of, *each) for each in runs]))
        self.step_results = []
        programs = [
            Program.of(EXERCISES["fill"], NEVER_STOPS, {}),
            Program.of(EXERCISES["fill"], EXERCISES["fill"].answer, {"on-board": NO_LOWER_BOUND}),
            Program.of(EXERCISES["key"], EXERCISES["key"].answer, {}),
        ]
        note = self.step_results.append
        finish(on_all_cores([partial(try_exercise, it, LEVELS[4].grid, note) for it in programs]))
        self.step_results.sort(key=lambda result: (result.standing, result.title))

    def run(self, events):
        """Send at least `events` random events, and return how many each screen and dialog got.

        Then the tours lead the monkey to any screen or dialog that has had too few. Meanwhile the
        home folder is the monkey's own.
        """
        with (
            chdir(self.folder),
            mock.patch.dict(os.environ, HOME=str(self.folder), USERPROFILE=str(self.folder)),
            mock.patch.object(folder_list, "entries_of", self._own_entries),
            mock.patch.object(folder_list, "nearest_folder", self._own_start),
        ):
            self._start_afresh()
            with self._let_loose():
                while self.sent.total() < events:
                    self._open_any_screen()
                    self._send_gestures(min(EVENTS_A_VISIT, events - self.sent.total()))
            for tour in TOURS:
                self._follow(tour, enough=ceil(events * LEAST_SHARE))
        return self.sent

    def _follow(self, tour, enough):
        """Take a tour again and again, until each place on it has had `enough` events.

        Each time, the monkey is let loose at the first screen or dialog that has had fewer.
        """
        has_stopped = True
        while has_stopped:
            self._start_afresh()
            has_stopped = any(self.sent[on_top(self.player)] < enough for _ in tour(self.player))
            with self._let_loose():
                self._send_gestures(EVENTS_ON_A_TOUR if has_stopped else 0)

    def _start_afresh(self):
        """Open the game on a new data folder, as a tour expects."""
        self.home, self.best = next(self.new_homes), {}
        self.player = Player(self.home)

    @contextmanager
    def _let_loose(self):
        """Keep any program, such as a file dialog, from starting in the block. Then quit."""
        with (
            mock.patch.object(subprocess, "Popen", side_effect=FileNotFoundError(2, "No programs")),
            mock.patch.object(exercise_run, "try_exercise", self._replay_a_step),
        ):
            yield
            self.player.close()
        self._check_files()

    def _replay_a_step(self, program, board, report, workplace, progress):
        """Stand in for `try_exercise` with a result made earlier. Only our own answer passes."""
        passes = program.text == program.exercise.answer
        results = [it for it in self.step_results if (it.standing != "fail") == passes]
        report(results[len(program.text) % len(results)])

    def _own_start(self, folder):
        """Stand in for `nearest_folder`, returning the monkey's folder for any path outside it.

        The folder list starts above the folder that was opened last, so it could climb to the root.
        """
        return nearest_folder(folder) if folder.is_relative_to(self.folder) else self.folder

    def _own_entries(self, folder):
        """Stand in for `entries_of`, raising BadInput for a folder that is out of bounds.

        Those are the folders outside its own, and the game's drafts and received packs. An export
        into one of the game's stores would be taken for a strange file.
        """
        if not folder.is_relative_to(self.folder) or folder.name in ("drafts", "received"):
            raise BadInput(f"{folder} is not the monkey's")
        return entries_of(folder)

    def _open_any_screen(self):
        """Open a random screen directly, since chance seldom finds its way to the deeper ones."""
        if len(self.player.app.stack.layers) > 5:
            self._restart()
        self.player.is_patient = True
        self.player.send()
        self.player.open(self._journey())

    def _send_gestures(self, least_events):
        """Send random gestures, a few in each frame, until at least so many events have gone."""
        dice, goal = self.dice, self.sent.total() + least_events
        while self.sent.total() < goal:
            events = [each for _ in range(dice.choice((1, 1, 2, 5))) for each in self._gesture()]
            self.sent[on_top(self.player)] += len(events)
            self.player.is_patient = dice.random() < 0.8  # so that some work is interrupted
            self.player.send(*events, seconds=dice.choice((0, 0.016, 0.1, 0.1, 9999)))
            if not self.player.app.is_running:
                self._restart()
            self._check_screen()

    def _journey(self):
        """Return a request that opens a random screen."""
        dice = self.dice
        campaign_levels = [LevelContext.alone(level) for level in LEVELS]
        context = dice.choice(
            campaign_levels + dice.sample(self.player.app.services.campaign_levels(), 8)
        )
        level = context.level
        played = started(level)
        played.give_up()
        reveal = requests.Reveal(context, played, played.outcome)
        if not screens_of(level).reveal:
            reveal = requests.Play(context)
        elsewhere = dice.choice((requests.Edit, requests.Edit, requests.Teach, requests.Export))
        journeys = (requests.Play(context), reveal, elsewhere(level), dice.choice(PLAIN_JOURNEYS))
        return (
            self._to_the_judge()
            if dice.random() < 0.12
            else dice.choices(journeys, (4, 2, 2, 4))[0]
        )

    def _to_the_judge(self):
        """Return a request that shows one of the screens of Test my code, chosen at random."""
        dice, services = self.dice, self.player.app.services
        report, recording = dice.choice(self.reports), dice.choice(self.recordings)
        level, run_again = Level(recording.grid), partial(requests.OpenJudge, report.source)
        screens = (
            open_judge(services, dice.choice((None, self.handed_in))),
            open_solution(services, report.source, report),
            open_watch(services, recording, report.rules, level, run_again),
        )
        return Show(finish(dice.choice(screens)))

    def _restart(self):
        """Close the game, check the files that it wrote, and open it again on the same folder."""
        self.player.close()
        self._check_files()
        self.player = Player(self.home)

    def _gesture(self):
        """Return the events of one random gesture, such as a key press, a click or a drag."""
        kinds = (self._shortcut, self._key, self._click, self._drag, self._odd, self._guess)
        return self.dice.choices(kinds, (30, 20, 28, 14, 6, 2))[0]()

    def _shortcut(self):
        """Return the events of a random shortcut of the present screen.

        Those that quit, go back, open a file or paste are left out. If no other is left, it is Esc.
        """
        keys = [key for each in self.player.app.frame.commands for key in each.shortcuts[:1]]
        leaving = ("ctrl+q", "escape", "ctrl+o", "ctrl+v")
        return key_events(
            self.dice.choice([key for key in keys if key not in leaving] or ["escape"])
        )

    def _key(self):
        """Return the events of a random key, which may have Shift or Ctrl, or be held to repeat."""
        dice = self.dice
        name = dice.choice(list(KEY_CODES)) if dice.random() < 0.6 else dice.choice(CHARACTERS)
        events = key_events(dice.choice(("", "", "", "", "shift+", "ctrl+")) + name)
        return events[:-1] * 4 + events[-1:] if dice.random() < 0.1 else events

    def _guess(self):
        """Return the events that type and enter the round's true count, or 3 if it has none."""
        truth = getattr(getattr(self.player.screen, "round", None), "truth", None)
        number = str(truth.distinct if truth else 3)
        return [pygame.Event(pygame.TEXTINPUT, text=number), *key_events("enter")]

    def _place(self):
        """Return a random pixel. It is usually on a control, and may be just outside the window."""
        dice, frame = self.dice, self.player.app.frame
        area = frame.area.inset(-30)
        box = dice.choice(frame.controls).box if frame.controls and dice.random() < 0.85 else area
        x, y = box.x + dice.random() * box.w, box.y + dice.random() * box.h
        return round(x * frame.unit), round(y * frame.unit)

    def _click(self):
        """Return the events of a click at a random place, with a random button."""
        return self._drag(moves=0)

    def _drag(self, moves=3):
        """Return the events of a press, `moves` random moves and a release.

        The drag is on the board if there is one. With no moves, it is a click anywhere.
        """
        button, place = self.dice.choice((1, 1, 1, 1, 2, 3)), self._place()
        board = [each.box for each in self.player.app.frame.controls if "board" in each.name]
        path = [self._place() for _ in range(moves)] or [place]
        if moves and board:
            unit = self.player.app.frame.unit
            place, *path = (
                (
                    round((box.x + self.dice.random() * box.w) * unit),
                    round((box.y + self.dice.random() * box.h) * unit),
                )
                for box in board[:1] * (moves + 1)
            )
        events = [
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=place, button=button),
            *(pygame.Event(pygame.MOUSEMOTION, pos=each, buttons=(1, 0, 0)) for each in path),
        ]
        if moves and self.dice.random() < 0.25:  # something else happens in the middle of it
            events += self.dice.choice((self._shortcut, self._odd))()
            events.append(pygame.Event(pygame.MOUSEMOTION, pos=self._place(), buttons=(1, 0, 0)))
        return [*events, pygame.Event(pygame.MOUSEBUTTONUP, pos=path[-1], button=button)]

    def _odd(self):
        """Return the events of something unusual, after resizing or filling the clipboard to match.

        It is a resize, a paste, a dropped file, a loss of focus or of the pointer, half-composed
        text or a turn of the wheel.
        """
        dice = self.dice
        number, size = dice.randrange(len(TEXTS)), dice.choices(SIZES, (12, 4, 4, 2, 1, 1, 1))[0]
        match dice.randrange(8):
            case 0:
                self.player.window._window.size = size
                pygame.event.clear()
                return [pygame.Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])]
            case 1:
                pygame.scrap.put_text(TEXTS[number])
                return key_events("ctrl+v")
            case 2:
                name = dice.choice((f"drop-{number}.json", f"drop-{number}.json", "missing", "."))
                return [pygame.Event(pygame.DROPFILE, file=str(self.folder / name))]
            case 3:
                return [pygame.Event(dice.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE)))]
            case 4:
                return [pygame.Event(pygame.TEXTEDITING, text=dice.choice(("", "", "dao")))]
        return [
            pygame.Event(pygame.MOUSEMOTION, pos=self._place(), buttons=(0, 0, 0)),
            pygame.Event(pygame.MOUSEWHEEL, x=0, y=dice.choice((-40, -1, 1, 3, 40))),
        ]

    def _check_screen(self):
        """Assert that some key works, the controls are well laid out, and no best score fell."""
        app = self.player.app
        assert any(each.enabled and each.shortcuts for each in app.frame.commands), (
            "no key does anything"
        )
        faults = [
            each
            for each in layout_faults(app.frame, may_cut=True)
            if "control" in each.split(":")[0]
        ]
        assert not faults, f"{self.player.screen_name}: {faults}"
        if level := getattr(self.player.screen, "context", None) and self.player.screen.level:
            best = app.services.progress.of(level).best
            assert self.best.get(level.fingerprint, 0) <= best <= 100
            self.best[level.fingerprint] = best

    def _check_files(self):
        """Assert that no save was set aside as damaged, and that every saved level or pack reads.

        The game must never write what it would refuse.
        """
        home = self.home
        damaged = list(home.rglob("*.damaged*"))
        assert not damaged, damaged
        for path in (*home.glob("levels/*.json"), *home.glob("received/*.json")):  # not its exports
            if (version := (path, path.stat().st_mtime_ns)) not in self.checked:
                read_path(path)
                self.checked.add(version)


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with TemporaryDirectory() as temporary:
        sent = Monkey(Path(temporary), int(sys.argv[2])).run(int(sys.argv[1]))
    print(f"{sent.total():,} events without a fault: {dict(sent.most_common())}")
