"""Test my code, in the window."""
