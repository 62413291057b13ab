"""A lesson, the changes made to it and its file, which need no pygame."""
