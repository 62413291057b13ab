"""The stop on show, its sentences and its questions. No pygame."""
