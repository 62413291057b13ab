"""An animation, drawn by the views that the game itself uses, and kept to a size."""

import pygame
from PIL import Image

from game.core.jobs import Steps, portion, run_in_thread
from game.core.level import Level
from game.drawing.screen_picture import drawn_whole
from game.export import poster
from game.export.films import Draw, film_of
from game.export.gif_file import GifFile, shared_palette
from game.export.order import ExportOrder
from game.widgets.theme import LABEL_COLOURS, THEMES

MOST_BYTES = 4_800_000
LAST_FRAME_BYTES = 800_000  # kept back; a whole frame of noise takes under half of this
HEAD_START = 0.15  # the share of the bytes that may be spent at once
FRAME_MS = 40
CLOSING_MS = 3400  # time to read the answer
WIDTH, FINE_WIDTH = 1152, 1440  # pixels
FINE_GRID = 28  # a board with a longer side than this is drawn larger
SAMPLES = 7  # frames that the palette is taken from, besides the last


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
