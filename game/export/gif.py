"""An animation of a reveal or a stop, drawn as the game draws it and kept to a small file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

import pygame
from PIL import Image

from game.core.jobs import Steps, portion, run_in_thread
from game.core.level import Level, Search, stage_of
from game.core.replay.narration import commentary
from game.core.replay.schedule import Moment, Schedule, reveal_schedule
from game.core.search import Algorithm
from game.core.trace import Trace
from game.core.words import SEARCHES
from game.drawing.screen_picture import drawn_whole
from game.drawing.search_animation import SearchAnimation
from game.drawing.shelf import families_among
from game.drawing.stage.lettering import ZOOMS, Lettering
from game.drawing.stage.stage import StageView, draw_slide
from game.drawing.stage.state.analysis import analyse
from game.drawing.stage.state.presenter import Presenter
from game.drawing.task_marks import draw_task_marks
from game.export import poster
from game.export.gif_file import GifFile, shared_palette
from game.export.order import ExportOrder
from game.puzzles.staging import with_words_of
from game.puzzles.table import printing_of
from game.widgets.frame import Frame
from game.widgets.theme import GAP, LABEL_COLOURS, THEMES

Draw = Callable[[Frame], None]

SIDE = 300
LONGEST_REVEAL, LONGEST_STOP = 24, 48  # seconds of searching

MOST_BYTES = 4_800_000
LAST_FRAME_BYTES = 800_000  # kept back; a whole frame of noise takes under half of this
HEAD_START = 0.15  # the share of the bytes that may be spent at once
FRAME_MS = 40
CLOSING_MS = 3400  # time to read the answer
WIDTH, FINE_WIDTH = 1152, 1440  # pixels
FINE_GRID = 28  # a board with a longer side than this is drawn larger
SAMPLES = 7  # frames that the palette is taken from, besides the last


class Film(Protocol):
    size: tuple[int, int]  # design units
    opening_ms: int  # time to read the question
    seconds: float

    def shots(self, count: int) -> tuple[list[Draw], list[Draw]]:
        """So many from the start on, evenly spaced; and the last few, which are held."""


def film_of(level: Level, order: ExportOrder) -> Steps[Film]:
    if level.is_stop:
        return (yield from _stop_film(level, order))
    search = level.task.search or Search(order.algorithm or "dfs", stage_of(level).order)
    answer = yield from portion(poster.answer_to(level), 0, 0.5)
    directions = level.rules.directions(search.order)
    trace = yield from portion(Trace.recorded(answer.grid, directions, search.algorithm), 0.5, 1)
    return _RevealFilm(level, answer, (yield from portion(reveal_schedule(trace), 1, 1)))


def _stop_film(level: Level, order: ExportOrder) -> Steps[Film]:
    analysis = yield from portion(analyse(_searched_by(order.algorithm, level)), 0, 0.9)
    presenter = yield from portion(Presenter.of(analysis), 0.9, 1)
    if presenter.schedule.duration > LONGEST_STOP:  # so no step could be read: tell of islands
        presenter = Presenter(
            analysis, (yield from portion(reveal_schedule(analysis.trace), 1, 1)), predicts=False
        )
        presenter.size = "island"
    return _StopFilm(presenter, Lettering(ZOOMS[order.text_size]))


def _searched_by(algorithm: Algorithm | None, level: Level) -> Level:
    """As on the stage, a stop's words may be untrue of another search."""
    if not algorithm or algorithm == stage_of(level).algorithm:
        return level
    other = replace(level, stage=replace(stage_of(level), algorithm=algorithm))
    return with_words_of(Level(level.grid), other)


class _StopFilm:
    size = (1024, 640)
    opening_ms = 4000

    def __init__(self, presenter: Presenter, lettering: Lettering) -> None:
        self._presenter, self._lettering = presenter, lettering
        self.seconds = min(presenter.schedule.duration, LONGEST_STOP)

    def shots(self, count: int) -> tuple[list[Draw], list[Draw]]:
        draw = partial(self._draw, StageView())
        endings = (False, True) if self._presenter.analysis.confused else (False,)
        return (
            [partial(draw, n / count, False) for n in range(count)],
            [partial(draw, 1, is_mended) for is_mended in endings],
        )

    def _draw(self, view: StageView, share: float, is_mended: bool, frame: Frame) -> None:
        presenter = self._presenter
        presenter.seek(presenter.schedule.duration * share)
        presenter.playing, presenter.is_mended = 0 < share < 1, is_mended
        draw_slide(frame, view, presenter, self._lettering)


class _RevealFilm:
    size = (960, 560)
    opening_ms = 1600

    def __init__(self, level: Level, answer: poster.Solved, schedule: Schedule) -> None:
        self._level, self._answer, self._schedule = level, answer, schedule
        self.seconds = min(schedule.duration, LONGEST_REVEAL)

    def shots(self, count: int) -> tuple[list[Draw], list[Draw]]:
        draw = partial(self._draw, SearchAnimation(self._answer.solution, self._level.rules))
        return [partial(draw, n / count) for n in range(count)], [partial(draw, 1)]

    def _draw(self, animation: SearchAnimation, share: float, frame: Frame) -> None:
        level, answer = self._level, self._answer
        moment = self._schedule.moment_at(self._schedule.duration * share)
        note = f"{SEARCHES[moment.trace.algorithm].capitalize()}  ·  {level.rules.describe()}"
        box = poster.draw_surround(frame, level.name, note, self._caption(moment))
        side = box.take_right(SIDE, GAP)
        with animation.board_drawn(frame, box, moment, zooms=False):
            animation.board.flips(frame, level.grid, answer.flips)
            for number, cell in enumerate(answer.found if moment.is_last else (), 1):
                animation.board.number(frame, cell, number)
            draw_task_marks(frame, animation.board, level.task)
        shapes = families_among(answer.solution, moment.landed)
        cards = poster.draw_side(frame, side, moment.landed, shapes, final=moment.is_last)
        animation.draw_shelf(frame, cards, moment)
        animation.draw_flights(frame, moment)

    def _caption(self, moment: Moment) -> str:
        if moment.is_last:
            return self._answer.caption
        if not moment.step:
            return printing_of(self._level).question
        return commentary(moment, self._answer.solution, self._level.rules)


def animation(level: Level, order: ExportOrder) -> Steps[bytes]:
    film, theme = (yield from portion(film_of(level, order), 0, 0.02)), THEMES[order.theme]
    is_fine = max(level.grid.height, level.grid.width) > FINE_GRID
    unit = (FINE_WIDTH if is_fine else WIDTH) / film.size[0]
    surface = pygame.Surface([round(side * unit) for side in film.size])

    def picture(shot: Draw) -> Steps[Image.Image]:
        yield from drawn_whole(shot, surface, theme, unit)
        return poster.image_of(surface)

    samples = []
    for shots in film.shots(SAMPLES):
        for shot in shots:
            samples.append((yield from picture(shot)))
            yield 0.02
    exact = [*(it for it in vars(theme).values() if isinstance(it, tuple)), *LABEL_COLOURS]
    palette = yield from run_in_thread(lambda: shared_palette(samples, exact), 0.04)

    (first, *between), endings = film.shots(max(1, int(film.seconds * 1000 / FRAME_MS)))
    file = GifFile(palette, (yield from picture(first)), film.opening_ms)
    # Frames are dropped wherever the file would outgrow its share so far. The last ones never are.
    start, end = MOST_BYTES * HEAD_START, MOST_BYTES - LAST_FRAME_BYTES
    for done, shot in enumerate(between, 1):
        share = done / len(between)
        yield 0.05 + 0.94 * share
        file.add((yield from picture(shot)), FRAME_MS, start + (end - start) * share)
    for shot in endings:
        file.add((yield from picture(shot)), CLOSING_MS)
    return file.finish()
