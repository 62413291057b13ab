"""Rounds, scores, hints, playback and editing, with no screen and no files."""
