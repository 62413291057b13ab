"""Test my code: the screens that run a learner's solution, or a class's, and explain it."""
