"""The judge itself, which the command and the window share."""
