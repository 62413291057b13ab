"""The rules of each kind of level, a folder each, and the scoring that they share."""
