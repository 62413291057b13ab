"""Everything that is read from or written to a file, a paste or a share code."""
