"""Rounds, scores, hints and playback, with no screen and no files."""
