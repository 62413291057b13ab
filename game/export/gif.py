"""The reveal as an animation, drawn by the views that the game itself uses."""

from functools import partial

import pygame
from PIL import Image

from game.core.jobs import Steps, portion, run_in_thread
from game.core.level import Level, Search, stage_of
from game.core.trace import Trace
from game.core.words import SEARCHES
from game.export import poster
from game.export.gif_file import GifFile, shared_palette
from game.export.order import ExportOrder
from game.kinds.table import kind_of
from game.play.narration import commentary
from game.play.schedule import Moment, Schedule, reveal_schedule
from game.ui.frame import Frame
from game.ui.theme import GAP, LABEL_COLOURS, THEMES, Theme
from game.views.screen_picture import drawn_whole
from game.views.search_animation import SearchAnimation
from game.views.shelf import families_among

MOST_BYTES = 4_800_000
LAST_FRAME_BYTES = 800_000  # kept back; a whole frame of noise takes under half of this
HEAD_START = 0.15  # the share of the bytes that may be spent at once
FRAME_MS = 40
OPENING_MS, CLOSING_MS = 1600, 3400  # time to read the question, and then the answer
LONGEST_MS = 29_000
DESIGN_SIZE = (960, 560)
FINE_GRID = 28  # a board with a longer side than this is drawn larger
SIDE = 300
SAMPLES = 8  # frames that the palette is taken from


class _Stage:
    """Draws any moment of one reveal."""

    def __init__(self, level: Level, answer: poster.Solved, theme: Theme) -> None:
        self._level, self._answer, self._theme = level, answer, theme
        self._animation = SearchAnimation(answer.solution, level.rules)
        self._unit = 1.2 if max(answer.grid.height, answer.grid.width) <= FINE_GRID else 1.5
        self._surface = pygame.Surface([round(side * self._unit) for side in DESIGN_SIZE])

    def picture(self, moment: Moment) -> Steps[Image.Image]:
        yield from drawn_whole(partial(self._draw, moment), self._surface, self._theme, self._unit)
        return poster.image_of(self._surface)

    def _draw(self, moment: Moment, frame: Frame) -> None:
        level, answer, animation = self._level, self._answer, self._animation
        note = f"{SEARCHES[moment.trace.algorithm].capitalize()}  ·  {level.rules.describe()}"
        box = poster.draw_surround(frame, level.name, note, self._caption(moment))
        side = box.take_right(SIDE, GAP)
        with animation.board_drawn(frame, box, moment, zooms=False):
            animation.board.flips(frame, level.grid, answer.flips)
            for number, cell in enumerate(answer.found if moment.is_last else (), 1):
                animation.board.number(frame, cell, number)
            animation.board.flags(frame, kind_of(level).flags or ())
        shapes = families_among(answer.solution, moment.landed)
        cards = poster.draw_side(frame, side, moment.landed, shapes, final=moment.is_last)
        animation.draw_shelf(frame, cards, moment)
        animation.draw_flights(frame, moment)

    def _caption(self, moment: Moment) -> str:
        if moment.is_last:
            return self._answer.caption
        if not moment.step:
            return kind_of(self._level).question
        return commentary(moment, self._answer.solution, self._level.rules)


def animation(level: Level, order: ExportOrder) -> Steps[bytes]:
    search = kind_of(level).search or Search(order.algorithm, stage_of(level).order)
    theme, directions = THEMES[order.theme], level.rules.directions(search.order)
    answer = yield from portion(poster.answer_to(level), 0, 0.01)
    trace = yield from portion(
        Trace.recorded(answer.grid, directions, search.algorithm), 0.01, 0.02
    )
    schedule = yield from portion(reveal_schedule(trace), 0.02, 0.02)

    rehearsal, samples = _Stage(level, answer, theme), []
    for moment in _spread(schedule, SAMPLES):
        samples.append((yield from rehearsal.picture(moment)))
        yield 0.02
    exact = [*(it for it in vars(theme).values() if isinstance(it, tuple)), *LABEL_COLOURS]
    palette = yield from run_in_thread(lambda: shared_palette(samples, exact), 0.04)

    playing_ms = min(schedule.duration * 1000, LONGEST_MS - OPENING_MS - CLOSING_MS)
    first, *between, last = _spread(schedule, max(2, int(playing_ms / FRAME_MS)))
    stage = _Stage(level, answer, theme)
    file = GifFile(palette, (yield from stage.picture(first)), OPENING_MS)
    # Frames are dropped wherever the file would outgrow its share so far. The last frame never is.
    start, end = MOST_BYTES * HEAD_START, MOST_BYTES - LAST_FRAME_BYTES
    for done, moment in enumerate(between, 1):
        share = done / len(between)
        yield 0.05 + 0.94 * share
        file.add((yield from stage.picture(moment)), FRAME_MS, start + (end - start) * share)
    file.add((yield from stage.picture(last)), CLOSING_MS)
    return file.finish()


def _spread(schedule: Schedule, count: int) -> list[Moment]:
    """Evenly spaced moments, from the very start to the very end."""
    return [schedule.moment_at(schedule.duration * (n / (count - 1))) for n in range(count)]
