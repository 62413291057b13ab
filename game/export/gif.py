"""An animation of a reveal or a stop, drawn as the game draws it and kept to a small file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

import pygame
from PIL import Image

from game.core.jobs import Steps, run_in_thread, scale_progress
from game.core.level import Level, Search, stage_of
from game.core.replay.narration import commentary
from game.core.replay.schedule import Moment, Schedule, reveal_schedule
from game.core.search import Algorithm
from game.core.trace import Trace
from game.core.words import SEARCHES
from game.drawing.board import BoardView
from game.drawing.screen_picture import drawn_whole
from game.drawing.search_animation import SearchAnimation
from game.drawing.shelf import families_among
from game.drawing.stage.lettering import ZOOMS, Lettering
from game.drawing.stage.stage import StageView, draw_slide
from game.drawing.stage.state.analysis import analyse
from game.drawing.stage.state.presenter import Presenter
from game.drawing.task_marks import draw_task_marks, draw_unsolved
from game.export import poster
from game.export.gif_file import GifFile, shared_palette
from game.export.order import ExportOrder
from game.export.stops import is_exported_as_stop
from game.puzzles.staging import with_words_of
from game.puzzles.table import printing_of
from game.widgets.box import Box
from game.widgets.easing import between
from game.widgets.frame import Frame
from game.widgets.theme import GAP, LABEL_COLOURS, THEMES

Draw = Callable[[Frame], None]

SIDE_WIDTH = 300  # design units, for the counts and the shelf
# The most seconds that the search may last. A longer one is played faster.
LONGEST_REVEAL = 24
LONGEST_STOP = 48
LONGEST_HASHING = 80  # longer, since each of its sentences has a sum or an argument to follow

MOST_BYTES = 4_800_000  # in the whole file
LAST_FRAME_BYTES = 800_000  # kept for the closing frames; a frame of noise takes under half of this
STARTING_SHARE = 0.15  # of the bytes, which may be spent from the very first frame
FRAME_MS = 40
CLOSING_MS = 3400  # how long each closing frame is held, so that the answer can be read
USUAL_WIDTH = 1152  # pixels
LARGE_BOARD_WIDTH = 1440  # pixels
LARGE_BOARD = 28  # cells; a board with a longer side than this is drawn at the greater width
PALETTE_SAMPLES = 7  # how many frames the palette is taken from, besides the closing ones


class Film(Protocol):
    """What an animation shows: its size, its timing, and how to draw its frames."""

    size: tuple[int, int]  # design units
    opening_ms: int  # how long the first frame is held, so that the question can be read
    seconds: float  # how long the search lasts

    def shots(self, count: int) -> tuple[list[Draw], list[Draw]]:
        """Return two lists of functions, each of which draws one frame.

        The first has `count` frames, evenly spaced from the start. The second has the closing ones.
        """


def animation(level: Level, order: ExportOrder) -> Steps[bytes]:
    """Return the bytes of a GIF that shows a level being searched, from question to answer.

    `order` gives the theme, any search to use in place of the usual one, and a stop's text size.
    """
    film = yield from scale_progress(_film_of(level, order), 0, 0.02)
    theme = THEMES[order.theme]
    is_large = max(level.grid.height, level.grid.width) > LARGE_BOARD
    unit = (LARGE_BOARD_WIDTH if is_large else USUAL_WIDTH) / film.size[0]
    surface = pygame.Surface([round(side * unit) for side in film.size])

    def image_of(shot: Draw) -> Steps[Image.Image]:
        """Return the picture that `shot` draws."""
        yield from drawn_whole(shot, surface, theme, unit)
        return poster.image_of(surface)

    samples = []
    for shots in film.shots(PALETTE_SAMPLES):
        for shot in shots:
            samples.append((yield from image_of(shot)))
            yield 0.02
    theme_colours = [value for value in vars(theme).values() if isinstance(value, tuple)]
    exact_colours = [*theme_colours, *LABEL_COLOURS]
    palette = yield from run_in_thread(lambda: shared_palette(samples, exact_colours), 0.04)

    frame_count = max(1, int(film.seconds * 1000 / FRAME_MS))
    (opening, *middle), closing = film.shots(frame_count)
    file = GifFile(palette, (yield from image_of(opening)), film.opening_ms)
    # The file's allowance grows steadily, and a frame that would exceed it is dropped.
    first_allowance = MOST_BYTES * STARTING_SHARE
    last_allowance = MOST_BYTES - LAST_FRAME_BYTES
    for done, shot in enumerate(middle, 1):
        share = done / len(middle)
        yield 0.05 + 0.94 * share
        image = yield from image_of(shot)
        file.add(image, FRAME_MS, between(first_allowance, last_allowance, share))
    for shot in closing:
        file.add((yield from image_of(shot)), CLOSING_MS)
    return file.finish()


def _film_of(level: Level, order: ExportOrder) -> Steps[Film]:
    """Return the film of a stop as the stage shows it, or of any other level's reveal."""
    if is_exported_as_stop(level):
        return (yield from _stop_film(level, order))
    search = level.task.search or Search(order.algorithm or "dfs", stage_of(level).order)
    answer = yield from scale_progress(poster.answer_to(level), 0, 0.5)
    directions = level.rules.directions(search.order)
    trace = yield from scale_progress(
        Trace.recorded(answer.grid, directions, search.algorithm), 0.5, 1
    )
    schedule = yield from scale_progress(reveal_schedule(trace), 1, 1)
    return _RevealFilm(level, answer, schedule)


def _stop_film(level: Level, order: ExportOrder) -> Steps[Film]:
    """Return the film of a lesson's stop, as the stage shows it."""
    analysis = yield from scale_progress(analyse(_with_algorithm(level, order.algorithm)), 0, 0.9)
    presenter = yield from scale_progress(Presenter.of(analysis), 0.9, 1)
    longest = LONGEST_HASHING if analysis.hashed else LONGEST_STOP
    if presenter.schedule.duration > longest and not analysis.hashed:
        # Its steps would pass too fast to read, so the narration goes an island at a time.
        schedule = yield from scale_progress(reveal_schedule(analysis.trace), 1, 1)
        presenter = Presenter(analysis, schedule, predicts=False)
        presenter.size = "island"
    return _StopFilm(presenter, Lettering(ZOOMS[order.text_size]), longest)


def _with_algorithm(stop: Level, algorithm: Algorithm | None) -> Level:
    """Return a stop set to search with `algorithm`. None keeps its own.

    If that changes the search, the stop's words are removed, since they may be untrue of it.
    """
    if not algorithm or algorithm == stage_of(stop).algorithm:
        return stop
    changed = replace(stop, stage=replace(stage_of(stop), algorithm=algorithm))
    wordless = Level(stop.grid)
    return with_words_of(wordless, changed)


class _StopFilm:
    """A film of a stop on the stage. If a wrong key confuses two islands, it ends with the fix."""

    size = (1024, 640)
    opening_ms = 4000

    def __init__(self, presenter: Presenter, lettering: Lettering, longest: float) -> None:
        """Set up a film as long as the presenter's playback, up to `longest` seconds."""
        self._presenter = presenter
        self._lettering = lettering
        self.seconds = min(presenter.schedule.duration, longest)

    def shots(self, count: int) -> tuple[list[Draw], list[Draw]]:
        """Return functions that draw `count` evenly spaced frames of the stage, and closing ones.

        The closing ones show the end of the search, and then the fix if the key confused two
        islands.
        """
        draw = partial(self._draw, StageView())
        closing: list[Draw] = [partial(draw, 1, False)]
        if self._presenter.analysis.confused:
            closing.append(partial(draw, 1, True))
        return [partial(draw, number / count, False) for number in range(count)], closing

    def _draw(self, view: StageView, share: float, is_mended: bool, frame: Frame) -> None:
        """Draw the stage a `share` of the way through the search, with the right key if mended."""
        presenter = self._presenter
        presenter.seek(presenter.schedule.duration * share)
        presenter.playing = 0 < share < 1
        presenter.is_mended = is_mended
        draw_slide(frame, view, presenter, self._lettering)


class _RevealFilm:
    """A film of a level's reveal: its board being searched, beside the counts and the shelf."""

    size = (960, 560)
    opening_ms = 1600

    def __init__(self, level: Level, answer: poster.Solved, schedule: Schedule) -> None:
        """Set up a film of the search in `schedule`, lasting at most `LONGEST_REVEAL` seconds.

        `answer` is the level solved, which gives the islands, any flips and the closing caption.
        """
        self._level = level
        self._answer = answer
        self._schedule = schedule
        self.seconds = min(schedule.duration, LONGEST_REVEAL)

    def shots(self, count: int) -> tuple[list[Draw], list[Draw]]:
        """Return functions that draw `count` evenly spaced frames, and one for the answer.

        They come as two lists, of which the second holds only that closing frame.
        """
        animation = SearchAnimation(self._answer.solution, self._level.rules)
        animation.board.is_numbered = bool(self._level.task.hidden)
        draw = partial(self._draw, animation)
        return [partial(draw, number / count) for number in range(count)], [partial(draw, 1)]

    def _draw(self, animation: SearchAnimation, share: float, frame: Frame) -> None:
        """Draw the whole picture as it is a `share` of the way through the search."""
        level, answer = self._level, self._answer
        moment = self._schedule.moment_at(self._schedule.duration * share)
        note = f"{SEARCHES[moment.trace.algorithm].capitalize()}  ·  {level.rules.describe()}"
        box = poster.draw_surround(frame, level.name, note, self._caption(moment))
        side = box.take_right(SIDE_WIDTH, GAP)
        if level.task.hidden and not share:  # the first frame is held, and poses the puzzle
            draw_unsolved(frame, BoardView(), box, level, zooms=False)
        else:
            self._draw_search(frame, box, animation, moment)
        shapes = families_among(answer.solution, moment.landed)
        cards = poster.draw_side(frame, side, moment.landed, shapes, final=moment.is_last)
        animation.draw_shelf(frame, cards, moment)
        animation.draw_flights(frame, moment)

    def _draw_search(
        self, frame: Frame, box: Box, animation: SearchAnimation, moment: Moment
    ) -> None:
        """Draw the solved board at a moment of its search, with its flips and its task's marks."""
        level, answer, board = self._level, self._answer, animation.board
        with animation.board_drawn(frame, box, moment, zooms=False):
            board.draw_flips(frame, level.grid, answer.flips)
            if moment.is_last:
                for number, cell in enumerate(answer.found, 1):
                    board.draw_cell_number(frame, cell, number)
            draw_task_marks(frame, board, level, solved=True)

    def _caption(self, moment: Moment) -> str:
        """Return the words under the board: the question, then a commentary, then the answer."""
        if moment.is_last:
            return self._answer.caption
        if not moment.step:
            return printing_of(self._level).question
        return commentary(moment, self._answer.solution, self._level.rules)
