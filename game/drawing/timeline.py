"""The playback bars: a scrubber with a dot for each island, and few buttons or many."""

from collections.abc import Sequence
from functools import partial

from game.core.level import StepSize
from game.core.replay.playback import SPEEDS, Playback
from game.widgets.box import Box, Point
from game.widgets.buttons import button
from game.widgets.controls import Command, Control, Drag
from game.widgets.events import Press
from game.widgets.frame import Frame
from game.widgets.theme import BODY, label_colour

HEIGHT, PLAIN_HEIGHT = 54, 38
MOST_DOTS = 40


def draw_timeline(
    frame: Frame, box: Box, playback: Playback, family_of: Sequence[int], size: StepSize
) -> None:
    offer_playback(frame, playback, size)
    frame.panel(box)
    row = box.inset(9)
    for command in _transport(playback, size):
        is_play = command.shortcuts[0] == "space"
        place = row.take_left(row.h, 5)
        button(frame, place, command, "primary" if is_play else "plain", name=command.shortcuts[0])
    speed, (slower, faster) = row.take_right(116, 16), _speeds(playback)
    button(frame, speed.take_left(32), slower, "quiet")
    button(frame, speed.take_right(32), faster, "quiet")
    frame.text(f"{playback.speed:g}×", speed, BODY, align="centre")
    row.take_left(14)
    _scrubber(frame, row, playback, family_of)


def offer_playback(frame: Frame, playback: Playback, size: StepSize) -> None:
    """Every shortcut of the bar, with or without the bar."""
    home = Command("Back to the start", partial(playback.seek, 0), ("home",))
    frame.offer(*_transport(playback, size), *_speeds(playback), home)


def draw_plain_timeline(
    frame: Frame, row: Box, playback: Playback, family_of: Sequence[int]
) -> None:
    """Only pause has a button. Stepping and speed keep their keys."""
    offer_playback(frame, playback, "cell")
    pause = next(each for each in _transport(playback, "cell") if each.shortcuts == ("space",))
    button(frame, row.take_left(row.h + 6, 20), pause, name="space")
    if playback.speed != 1:
        frame.text(f"{playback.speed:g}×", row.take_right(48), BODY, align="right")
    row.take_right(12)
    _scrubber(frame, row, playback, family_of)


def _speeds(playback: Playback) -> tuple[Command, Command]:
    slower, faster = partial(playback.change_speed, -1), partial(playback.change_speed, 1)
    return (
        Command("Slower", slower, ("-",), playback.speed > SPEEDS[0], "minus"),
        Command("Faster", faster, ("+", "="), playback.speed < SPEEDS[-1], "plus"),
    )


def _transport(playback: Playback, size: StepSize) -> list[Command]:
    def stepper(label: str, by: StepSize, direction: int, key: str, icon: str) -> Command:
        can = playback.time > 0 if direction < 0 else not playback.finished
        return Command(label, partial(playback.advance, by, direction), (key,), can, icon, True)

    label, icon = ("Pause", "pause") if playback.playing else ("Play", "play")
    return [
        stepper("Previous island", "island", -1, "up", "previous"),
        stepper("Step back", size, -1, "left", "left"),
        Command(label, playback.toggle, ("space",), icon=icon),
        stepper("Step forward", size, 1, "right", "right"),
        stepper("Next island", "island", 1, "down", "next"),
        Command("Skip to the end", playback.skip, ("end",), not playback.finished, "skip"),
    ]


def _scrubber(frame: Frame, box: Box, playback: Playback, family_of: Sequence[int]) -> None:
    theme, schedule = frame.theme, playback.schedule
    track = box.middle(box.w, 6)
    y = track.centre[1]

    def scrub(point: Point) -> None:
        playback.seek((point[0] - track.x) / max(1, track.w) * playback.schedule.duration)

    def grab(press: Press) -> Drag:
        scrub(press.point)
        return Drag(scrub, playback.settle)

    def x_of(time: float) -> float:
        return track.x + track.w * time / schedule.duration

    frame.add(Control("scrubber", box.inset(-8, 0), press=grab))
    frame.panel(track, theme.panel if theme.is_open_sea else theme.raised, 3)
    frame.panel(Box(track.x, track.y, x_of(playback.time) - track.x, track.h), theme.accent, 3)
    if len(schedule.flights) <= MOST_DOTS:
        # Only islands already filed: dots still to come would give the count away.
        for flight, step in enumerate(schedule.flights):
            if schedule.end_of(step) <= playback.time:
                centre = (x_of(schedule.end_of(step)), y)
                frame.disc(centre, 6.5, theme.panel)
                frame.disc(centre, 5, label_colour(family_of[flight * schedule.batch]))
    frame.disc((x_of(playback.time), y), 9, theme.accent)
