"""Trace: be the search, and click each cell that it finds."""
