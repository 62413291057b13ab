"""The hand-in and results screens."""
