"""Steer: flip cells until the search finds the flags in order."""
