"""The fixture that the export tests share."""

import pytest

from game.widgets.frame import Frame


@pytest.fixture
def printed(monkeypatch):
    """Return a function that lists every text drawn in sight so far, on any frame."""
    frames = []
    build = Frame.__init__

    def remember(frame, *args, **options):
        build(frame, *args, **options)
        frames.append(frame)

    monkeypatch.setattr(Frame, "__init__", remember)
    return lambda: [line.text for frame in frames for line in frame.printed]
