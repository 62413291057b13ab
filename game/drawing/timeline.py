"""The bars that control the playback of a search: a full one, a plain one and a small one."""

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

HEIGHT = 54  # of the full bar, in design units
PLAIN_HEIGHT = 38  # of the plain bar
SMALL_HEIGHT = 28  # of the small bar
MOST_DOTS = 40  # on the scrubber; with more flights than this, none gets a dot


def draw_timeline(
    frame: Frame, box: Box, playback: Playback, family_of: Sequence[int], size: StepSize
) -> None:
    """Draw the full playback bar: buttons to play, step and change speed, and a scrubber.

    `family_of` gives each island's family, to colour its dot. `size` is how far one step goes.
    """
    offer_playback(frame, playback, size)
    frame.panel(box)
    row = box.inset(9)
    for command in _play_and_step_commands(playback, size):
        key = command.shortcuts[0]
        place = row.take_left(row.h, 5)
        button(frame, place, command, "primary" if key == "space" else "plain", name=key)
    slower, faster = _speed_commands(playback)
    speed = row.take_right(116, 16)
    button(frame, speed.take_left(32), slower, "quiet")
    button(frame, speed.take_right(32), faster, "quiet")
    frame.text(f"{playback.speed:g}×", speed, BODY, align="centre")
    row.take_left(14)
    _draw_scrubber(frame, row, playback, family_of)


def draw_plain_timeline(
    frame: Frame, row: Box, playback: Playback, family_of: Sequence[int]
) -> None:
    """Draw a playback bar that has only a button to play or pause, and a scrubber.

    The keys that step and change speed still work. `family_of` gives each island's family, which
    colours its dot on the scrubber.
    """
    offer_playback(frame, playback, "cell")
    button(frame, row.take_left(row.h + 6, 20), _play_command(playback), name="space")
    if playback.speed != 1:
        frame.text(f"{playback.speed:g}×", row.take_right(48), BODY, align="right")
    row.take_right(12)
    _draw_scrubber(frame, row, playback, family_of)


def draw_small_timeline(
    frame: Frame, row: Box, playback: Playback, family_of: Sequence[int]
) -> None:
    """Draw a bar for a corner of a screen: buttons to play and to step by a line, and a scrubber.

    `family_of` gives each island's family, which colours its dot on the scrubber.
    """
    offer_playback(frame, playback, "line")
    for command in _play_and_step_commands(playback, "line"):
        if (key := command.shortcuts[0]) in ("left", "space", "right"):
            button(frame, row.take_left(row.h + 2, 4), command, name=key)
    _draw_scrubber(frame, row.inset(12, 0), playback, family_of)


def offer_playback(frame: Frame, playback: Playback, size: StepSize) -> None:
    """Make every shortcut of the playback bar work, whether or not the bar is drawn.

    `size` is how far the left and right arrows step.
    """
    home = Command("Back to the start", partial(playback.seek, 0), ("home",))
    frame.offer(*_play_and_step_commands(playback, size), *_speed_commands(playback), home)


def _speed_commands(playback: Playback) -> tuple[Command, Command]:
    """Return the commands that make the playback slower and faster."""
    slower, faster = partial(playback.change_speed, -1), partial(playback.change_speed, 1)
    return (
        Command("Slower", slower, ("-",), playback.speed > SPEEDS[0], "minus"),
        Command("Faster", faster, ("+", "="), playback.speed < SPEEDS[-1], "plus"),
    )


def _play_command(playback: Playback) -> Command:
    """Return the command that pauses the playback if it is playing, or else plays it."""
    label, icon = ("Pause", "pause") if playback.playing else ("Play", "play")
    return Command(label, playback.toggle, ("space",), icon=icon)


def _play_and_step_commands(playback: Playback, size: StepSize) -> list[Command]:
    """Return the commands that play, step and skip, in the order of their buttons.

    `size` is how far "Step back" and "Step forward" go.
    """

    def step_command(label: str, by: StepSize, direction: int, key: str, icon: str) -> Command:
        """Return a command that steps forward if `direction` is 1, or back if it is -1."""
        can_step = playback.time > 0 if direction < 0 else not playback.finished
        step = partial(playback.advance, by, direction)
        return Command(label, step, (key,), can_step, icon, repeats=True)

    return [
        step_command("Previous island", "island", -1, "up", "previous"),
        step_command("Step back", size, -1, "left", "left"),
        _play_command(playback),
        step_command("Step forward", size, 1, "right", "right"),
        step_command("Next island", "island", 1, "down", "next"),
        Command("Skip to the end", playback.skip, ("end",), not playback.finished, "skip"),
    ]


def _draw_scrubber(frame: Frame, box: Box, playback: Playback, family_of: Sequence[int]) -> None:
    """Draw a track for dragging through the search, with a dot wherever islands have landed.

    `family_of` gives each island's family, which colours its dot.
    """
    theme, schedule = frame.theme, playback.schedule
    track = box.middle(box.w, 6)
    y = track.centre[1]

    def seek_to(point: Point) -> None:
        """Move the playback to the time that a point on the track stands for."""
        share = (point[0] - track.x) / max(1, track.w)
        playback.seek(share * playback.schedule.duration)

    def grab(press: Press) -> Drag:
        """Move the playback to where the track is pressed, and return a drag that moves it on."""
        seek_to(press.point)
        return Drag(seek_to, playback.settle)

    def x_of(time: float) -> float:
        """Return how far across the screen a time is on the track."""
        return track.x + track.w * time / schedule.duration

    frame.add(Control("scrubber", box.inset(-8, 0), press=grab))
    frame.panel(track, theme.panel if theme.is_open_sea else theme.raised, 3)
    frame.panel(Box(track.x, track.y, x_of(playback.time) - track.x, track.h), theme.accent, 3)
    if len(schedule.flights) <= MOST_DOTS:
        # Only islands that have landed get a dot, since the others would give the count away.
        for flight, step in enumerate(schedule.flights):
            if schedule.end_of(step) <= playback.time:
                centre = (x_of(schedule.end_of(step)), y)
                frame.disc(centre, 6.5, theme.panel)
                frame.disc(centre, 5, label_colour(family_of[flight * schedule.batch]))
    frame.disc((x_of(playback.time), y), 9, theme.accent)
