import pytest

from game.widgets.frame import Frame


@pytest.fixture
def printed(monkeypatch):
    """Every piece of text that is drawn where it can be seen."""
    frames, build = [], Frame.__init__

    def remember(frame, *args, **options):
        build(frame, *args, **options)
        frames.append(frame)

    monkeypatch.setattr(Frame, "__init__", remember)
    return lambda: [each.text for frame in frames for each in frame.printed]
