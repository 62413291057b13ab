"""The game's few sounds, made from sine waves when first wanted."""

import os
import sys
from array import array
from functools import cache
from math import exp, sin, tau

import pygame

from game.screens.services import Cue

SAMPLE_RATE = 22_050
# Semitones above middle C, seconds from one note to the next, and loudness.
TUNES: dict[Cue, tuple[tuple[int, ...], float, float]] = {
    Cue.TAP: ((19,), 0.0, 0.07),
    Cue.SPLASH: ((2, 9, 14), 0.03, 0.06),
    Cue.NEW: ((16,), 0.0, 0.11),
    Cue.MATCH: ((12, 19), 0.05, 0.08),
    Cue.RIGHT: ((12, 16, 19), 0.08, 0.13),
    Cue.WRONG: ((2, -3), 0.12, 0.14),
    Cue.STAR: ((24, 28, 31, 36), 0.055, 0.07),
    Cue.FANFARE: ((7, 12, 16, 19, 24), 0.11, 0.13),
}
NOTE_SECONDS = 0.3
MIDDLE_C = 261.63  # hertz


@cache
def samples(cue: Cue) -> bytes:
    """Return a cue's sound as 16-bit samples.

    Each note rises quickly, so that it does not click, and then fades like a marimba's.
    """
    notes, spacing, loudness = TUNES[cue]
    note_seconds = NOTE_SECONDS / 3 if cue in (Cue.TAP, Cue.SPLASH) else NOTE_SECONDS
    wave = [0.0] * round(SAMPLE_RATE * (note_seconds + spacing * len(notes)))
    for number, note in enumerate(notes):
        pitch = MIDDLE_C * 2 ** (note / 12)
        start = int(SAMPLE_RATE * spacing * number)
        for at in range(int(SAMPLE_RATE * note_seconds)):
            time = at / SAMPLE_RATE
            rise, fade = min(1, time * 250), exp(-6 * time / note_seconds)
            wave[start + at] += sin(tau * pitch * time) * rise * fade
    return array("h", (round(32_767 * loudness * level) for level in wave)).tobytes()


class Speaker:
    """Plays the game's sounds. With no audio device, it stays silent."""

    def __init__(self) -> None:
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}
        self._is_broken = False

    def play(self, cue: Cue) -> None:
        """Play a cue's sound, opening the mixer if need be. After any failure, stay silent."""
        if self._is_broken:
            return
        try:
            if not pygame.mixer.get_init():
                if sys.platform == "win32":  # with no speakers, the usual driver stalls for 8 s
                    os.environ.setdefault("SDL_AUDIODRIVER", "directsound")
                pygame.mixer.init(SAMPLE_RATE, -16, 1, 512, allowedchanges=0)
            if cue not in self._sounds:
                self._sounds[cue] = pygame.mixer.Sound(buffer=samples(cue))
            self._sounds[cue].play()
        except (pygame.error, NotImplementedError):
            self._is_broken = True
