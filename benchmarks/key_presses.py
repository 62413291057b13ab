"""The benchmark of a key press in the code editor: its edit, colours, save and frame."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.frames import SIZES, Frame, timed
from benchmarks.measure import Result
from game.widgets.code_editor import CodeEditor
from tests.judge.judging import RIGHT
from tests.play.writing import open_step
from tests.player import Player, key_events

LINES = 300
# Each quote is open for a while, and the triple one turns all the code below it into a string.
TYPED = 'if seen[r][c] == "land":\nnote = """a long note"""\nreturn key + \'x\'\n'
ROUNDS = 2  # of typing that at each place


def _program() -> str:
    """Return `LINES` lines of Python: copies of a solution, whose lines a comment tells apart."""
    lines = [line for line in RIGHT.splitlines() if line.strip()]
    return "\n".join(f"{lines[number % len(lines)]}  # {number}" for number in range(LINES))


def _key_presses(player: Player, editor: CodeEditor) -> Iterator[Frame]:
    """Yield a frame for each key that is typed at the top, the middle and the end of the code."""
    names = [{"\n": "enter", " ": "space"}.get(character, character) for character in TYPED]
    for line in (1, LINES // 2, LINES) * ROUNDS:
        player.press("ctrl+a")
        player.paste(_program())
        editor.select_next(f"# {line - 1}")
        player.press("end")
        for name in ("enter", *names, *["backspace"] * 10, "ctrl+z"):
            yield partial(player.send, *key_events(name))


def _open_step(player: Player) -> CodeEditor:
    """Start typing in a step of Write it, and return its editor."""
    return open_step(player, "fill").screen.code.editor


def _open_paste(player: Player) -> CodeEditor:
    """Start typing in a paste in Test my code, and return its editor."""
    player.press("j")
    player.paste(RIGHT)
    player.press("c")
    return player.screen.panel.editor_view.editor


def _open_starter(player: Player) -> CodeEditor:
    """Start typing in a starter file in Test my code, and return its editor."""
    player.press("j", "1")
    return player.screen.panel.editor_view.editor


def key_presses(folder: Path) -> Iterator[Result]:
    """Yield the time of a key press in each place that has the editor, at each window size."""
    places = {"Write it": _open_step, "a paste": _open_paste, "a starter": _open_starter}
    for size_name, size in SIZES.items():
        for place, begin in places.items():
            with closing(Player(folder / f"{place} {size_name}", size)) as player:
                editor = begin(player)
                times = timed(player, _key_presses(player, editor))
                assert TYPED.splitlines()[0] in editor.text, "the keys did not reach the editor"
            yield Result(f"A key in {place} {size_name}, 99th percentile / redraw", *times, "ms", 2)
