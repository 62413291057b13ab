"""A lesson, its changes, its playback and its file. Nothing here needs pygame."""
