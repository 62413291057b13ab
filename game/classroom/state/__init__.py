"""A lesson, the changes made to it, and its file. No pygame."""
