"""Test my code: the screens that show the judge at work."""
